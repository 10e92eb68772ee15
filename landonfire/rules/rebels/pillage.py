"""Pillaged markers: placing them and removing them (3.12, 8.6)."""

from ...scenario import Scenario
from ...world.components import At, Pillage
from ...world.pieces import General
from ...world.progress import Phase
from ...world.reports import Pacified, Pillaged
from ...world.world import World
from ..core.endings import check_endings
from ..core.orders import Order
from ..core.systems import System
from ..core.verbs import RefusalReason, Verb

NO_MARKER = RefusalReason("3.12 3.2", "{here} is not Pillaged")
TOO_DEAR = RefusalReason("3.12", "{general} has {ap} AP; pacifying costs {cost}")


def pillage(world: World, town: str, rule: str, cause: str) -> None:
    if town not in world.markers:
        world.spawn(marker := world.new_id(), At(town), Pillage())
        world.report(Pillaged(rule, cause, town, marker))
        check_endings(world, cause)


def pacify(world: World, town: str, rule: str, cause: str) -> None:
    world.despawn(marker := world.markers[town])
    world.report(Pacified(rule, cause, town, marker))


def towns_to_pillage(world: World) -> list[str]:
    """Those with enough bands, no British army and no marker yet (8.6)."""
    enough, held = world.scenario.rebels.pillage_bands, world.army_towns()
    return world.board.in_order(
        [
            town
            for town, bands in world.bands.items()
            if len(bands) >= enough and town not in held and town not in world.markers
        ]
    )


def pacify_cost(scenario: Scenario, general: str) -> int:
    own = scenario.generals[general].pacify_cost
    return scenario.costs.pacify if own is None else own


class Pacify(Verb):
    name, rule = "pacify", "3.12"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if general.town not in world.markers:
            return NO_MARKER
        return TOO_DEAR if general.ap < pacify_cost(world.scenario, general.id) else None

    def cost(self, world: World, general: General, order: Order) -> int:
        return pacify_cost(world.scenario, general.id)

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        pacify(world, general.town, self.rule, self.name)


class PillageSystem(System):
    """Towns left to the rebels are Pillaged (8.6)."""

    phase = Phase.PILLAGE

    def process(self, world: World) -> None:
        for town in towns_to_pillage(world):
            pillage(world, town, "8.6", "pillage")
