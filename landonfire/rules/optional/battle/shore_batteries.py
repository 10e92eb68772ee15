"""shore-batteries: artillery and a city's fort fire first on a ship that attacks them."""

from ....world.progress import Step
from ....world.reports import Volley
from ....world.world import World
from ...core.modifiers import modifies
from ...core.optional_rule_chits import set_chit
from ..arms import ARTILLERY
from ..base import OptionalRule
from ..town_control import BRITISH
from .volleys import Shot, adjusted_shot, british_shots

RULE = "shore-batteries"


class ShoreBatteries(OptionalRule):
    needed_by = (RULE,)

    @modifies(adjusted_shot)
    def fire_on_ship_first(self, shot: Shot, world: World, step: Step, *_: object) -> Shot:
        if shot.ship:
            town, hits = step.town, 0
            hit_on = world.scenario.optional.battery_hit_on
            for count, needed, _ship in british_shots(world, town, ARTILLERY, hit_on):
                dice = world.chance.roll("batteries", count)
                fired = Volley(RULE, "fight", town, BRITISH, ARTILLERY, step.arm, dice, needed)
                world.report(fired)
                hits += len(fired.hits)
            shot = shot._replace(dice=max(1, shot.dice - hits // 2))
            set_chit(world, shot.ship, world.french_in[town][0].id, shot.dice, RULE, "batteries")
        return shot
