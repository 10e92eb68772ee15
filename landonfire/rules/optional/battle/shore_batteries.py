"""shore-batteries: artillery and a city's fort fire first on a ship that attacks them."""

from ....world.progress import Step
from ....world.reports import Volley
from ....world.world import World
from ...core.chits import set_chit
from ...core.modifiers import modifies
from ..arms import ARTILLERY
from ..ground import BRITISH
from ..rule import OptionalRule
from .volleys import Shot, as_fired, british_shots

RULE = "shore-batteries"


class ShoreBatteries(OptionalRule):
    needed_by = (RULE,)

    @modifies(as_fired)
    def once_fired_on(self, shot: Shot, world: World, step: Step, *_: object) -> Shot:
        if shot.ship:
            town, hits = step.town, 0
            hit_on = world.scenario.optional.battery_hit_on
            for battery in british_shots(world, town, ARTILLERY, hit_on):
                dice = world.chance.roll("batteries", battery.dice)
                world.report(
                    Volley(RULE, "fight", town, BRITISH, ARTILLERY, step.arm, dice, battery.hit_on)
                )
                hits += sum(die >= battery.hit_on for die in dice)
            shot = shot._replace(dice=max(1, shot.dice - hits // 2))
            set_chit(world, shot.ship, world.french_in[town][0].id, shot.dice, RULE, "batteries")
        return shot
