"""Pillaged markers: placing them and removing them (3.12, 8.6)."""

from ...scenario import Scenario
from ...world.components import At, Pillage
from ...world.pieces import General
from ...world.progress import Phase
from ...world.reports import Pacified, Pillaged
from ...world.world import World
from ..core.endings import check_endings
from ..core.game_state import GameState
from ..core.modifiers import modifiable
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


def towns_to_pillage(state: GameState) -> list[str]:
    """Return the towns that have enough bands, no British army and no marker yet (8.6)."""
    enough = state.scenario.rebels.pillage_bands
    ripe = [town for town, bands in state.bands.items() if len(bands) >= enough]
    free = [town for town in ripe if town not in state.pillaged and not state.armies_in(town)]
    return state.scenario.board.in_order(free)


@modifiable
def also_pillaged(state: GameState) -> list[str]:
    """Return the towns that bands will pillage as things stand, beyond those of rule 8.6."""
    return []


@modifiable
def bands_to_pillage(state: GameState) -> dict[str, int]:
    """Return how many bands it takes to pillage each town, under any rule."""
    return dict.fromkeys(state.scenario.board.towns, state.scenario.rebels.pillage_bands)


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
