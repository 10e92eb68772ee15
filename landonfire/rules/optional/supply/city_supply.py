"""city-supply: output needs lines to other cities, and armies that are cut off waste away."""

from typing import ClassVar

from ....world.pieces import General
from ....world.progress import Phase, Step
from ....world.world import World
from ...armies.regiments import armies_sharing_loss, starving_towns
from ...core.game_state import GameState
from ...core.modifiers import modifies
from ...core.systems import step
from ..base import OptionalRule
from ..town_control import cities_supplied, supply_lines
from .production import full_output, is_supplied

STARVING = "city-supply.2"


class CitySupply(OptionalRule):
    needed_by, phase = ("city-supply",), Phase.ATTRITION
    loss_causes: ClassVar = {STARVING: "supply"}

    @modifies(full_output)
    def limit_by_supply_lines(self, usual: int, state: GameState, city: str) -> int:
        return min(usual, len(cities_supplied(state, city)) - 1)

    @modifies(is_supplied)
    def require_supply_line(self, usual: bool, state: GameState, city: str) -> bool:
        return len(cities_supplied(state, city)) > 1

    @modifies(armies_sharing_loss)
    def share_across_pocket(
        self, usual: list[General], world: World, town: str, rule: str
    ) -> list[General]:
        if rule != STARVING:
            return usual
        pocket = supply_lines(world, town)
        return [general for general in world.generals.values() if general.town in pocket]

    @modifies(starving_towns)
    def cut_off_pockets(self, usual: object, world: World) -> list[str]:
        towns, counted = [], set[str]()
        for town in world.board.in_order(world.army_towns()):
            if town not in counted:
                armies = armies_sharing_loss(world, town, STARVING)
                cities = cities_supplied(world, town)
                counted.update(general.town for general in armies)
                regiments = sum(len(world.regiments[general.id]) for general in armies)
                if len(cities) < 2 and regiments > sum(world.board.towns[c].pp for c in cities):
                    towns.append(town)
        return towns

    def process(self, world: World) -> None:
        world.schedule(Step("city-supply"))

    @step("city-supply")
    def starve(self, world: World, step: Step) -> None:
        world.schedule(*(Step("losses", town, "", 1, STARVING) for town in starving_towns(world)))
