"""What is already on its way, as things stand. It leaves out all chance: `turn` has that."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ...scenario import Scenario
from ...scenario.value_types import FrozenDict
from ...world.world import World
from ..armies.odds import battle_in
from ..armies.regiments import attrition_losses, starving_towns
from ..core.game_state import GameState
from ..core.odds import BattleOdds
from ..rebels.leaders import will_march
from ..rebels.pillage import also_pillaged, towns_to_pillage
from ..rebels.plots import is_foiled, plotting_factions
from ..rebels.risings import rising_factions


@dataclass(frozen=True, slots=True)
class Outlook:
    attrition: Mapping[str, int]  # regiments that will be lost, by town
    pillage: tuple[str, ...]  # towns that have the bands for it, or are known to be getting them
    battles: Mapping[str, BattleOdds]  # by town
    starving: tuple[str, ...] = ()  # a town of each group of armies that is out of supply
    hatching: tuple[str, ...] = ()  # towns whose plots nobody is foiling
    marching: tuple[str, ...] = ()  # leaders who will march


def outlook(world: World) -> Outlook:
    towns = world.board.in_order(world.army_towns())
    losses = {town: loss for town in towns if (loss := attrition_losses(world, town))}
    battles = {town: odds for town in towns if (odds := battle_in(world, town, False))}
    hatching = [town for town in world.pieces_of("plot") if not is_foiled(world, town)]
    leaders = world.pieces_of("leader").values()
    pillage = {*towns_to_pillage(world), *also_pillaged(world)}
    if hatching or leaders:
        enough, held = world.scenario.rebels.pillage_bands, {*towns, *world.markers}
        coming = announced_bands(world).items()
        pillage |= {
            t
            for t, more in coming
            if t not in held and len(world.bands.get(t, ())) + more >= enough
        }
    return Outlook(
        attrition=FrozenDict(losses),
        pillage=tuple(world.board.in_order(pillage)),
        battles=FrozenDict(battles),
        starving=tuple(starving_towns(world)),
        hatching=tuple(world.board.in_order(hatching)),
        marching=tuple(each.id for each in leaders if will_march(world, each)),
    )


def announced_bands(state: GameState) -> dict[str, int]:
    """Return the bands that plots and leaders will bring to each town, as things stand."""
    numbers, rising = state.scenario.leadership, Counter[str]()
    marching = Counter[str]()
    for town, plot in state.pieces_of("plot").items():
        rising[town] += 0 if is_foiled(state, town) else plot.bands
    for leader in state.pieces_of("leader").values():
        if will_march(state, leader):
            marching[leader.next] += numbers.column
        elif not (leader.risen and state.armies_in(leader.town)):
            rising[leader.town] += numbers.recruits if leader.risen else numbers.bands
    # A garrison cancels one band that rises, and none that marches in.
    return rising - Counter(list(state.garrisons)) + marching


def expected_risings(scenario: Scenario, turn: int) -> Iterator[tuple[str, int, float]]:
    """Yield each town in which the tables may raise bands, how many, and how often to expect it."""
    neighbours = scenario.board.neighbours
    for name, times in Counter(rising_factions(scenario, turn)).items():
        faction = scenario.factions[name]
        for town, chance in scenario.tables[name].chances().items():
            yield town, faction.rising, times * chance
            if faction.habit and faction.habit.kind == "spread":
                for near in neighbours[town]:
                    yield near, faction.habit.bands, times * chance / len(neighbours[town])


def expected_bands(scenario: Scenario, turn: int) -> dict[str, float]:
    """Return the bands that each faction may be expected to raise this turn, events aside."""
    raised = dict.fromkeys(scenario.factions, 0.0)
    for name in rising_factions(scenario, turn):
        faction, habit = scenario.factions[name], scenario.factions[name].habit
        follows = habit.bands if habit and habit.kind in ("spread", "flock") else 0
        raised[name] += faction.rising + follows
    for name in plotting_factions(scenario, turn):
        raised[name] += 1  # About half of the plots are foiled.
    return raised
