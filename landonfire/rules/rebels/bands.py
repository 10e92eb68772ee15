"""Putting bands on the board and taking them off (8.4)."""

from ...scenario.board import Table, Weighted
from ...scenario.schema import Scenario
from ...world.components import At
from ...world.pieces import Band, a_band
from ...world.progress import Outcome
from ...world.reports import BandDispersed, BandMarched, BandPlaced, GarrisonSpent
from ...world.world import World
from ..core.endings import check_endings, end_game
from ..core.game_state import GameState
from ..core.opponents import Pick, pick
from ..core.scenario_cache import cached_per_scenario

_weighed = cached_per_scenario(lambda _: dict[tuple[int, bool], tuple[Table, Weighted]]())


def weighted_towns(scenario: Scenario, table: Table, *, rural: bool) -> Weighted:
    """Return one of the scenario's own tables as a weighted list to pick from."""
    known, key = _weighed(scenario), (id(table), rural)
    if key not in known:
        known[key] = table, scenario.board.weigh(table, rural=rural)
    return known[key][1]


def room_for_bands(world: World, town: str, faction: str) -> int:
    """Return how many more bands of this faction the town can take now."""
    board, scenario = world.board, world.scenario
    if scenario.factions[faction].rural and board.towns[town].city:
        return 0
    if town == board.capital:
        return world.progress.capital_room
    return max(0, scenario.rebels.town_room - len(world.bands.get(town, ())))


def nearest_with_room(world: World, town: str, faction: str) -> list[str]:
    found: list[str] = []
    distances = world.board.distances(town)
    for other, links in distances.items():
        if found and links > distances[found[0]]:
            break
        if room_for_bands(world, other, faction):
            found.append(other)
    return found


def place_bands(world: World, faction: str, count: int, due: str, rule: str, cause: str) -> None:
    """Place bands one at a time, since each may spill, meet a garrison, or end the game."""
    scenario, capital = world.scenario, world.board.capital
    limit, space = scenario.factions[faction].bands, room_for_bands(world, due, faction)
    for _ in range(count):
        town: str | None = due
        if not space:
            spill = Pick("spill", faction, 1, "8.4", cause)
            town = pick(world, spill, Weighted.evenly(nearest_with_room(world, due, faction)))
        if town is None:
            return
        if town in world.garrisons:
            world.despawn(garrison := world.garrisons[town])
            world.report(GarrisonSpent("10", cause, town, garrison, faction))
            continue
        if world.band_counts.get(faction, 0) >= limit:
            end_game(world, Outcome.OVERRUN, f"faction:{faction}")
        band = world.new_id()
        world.spawn(*a_band(scenario, band, faction, town))
        world.report(BandPlaced(rule, cause, band, faction, town, due))
        if town == due:
            space -= 1
        if town == capital:
            _enter_capital(world, cause)


def march_band(
    world: World, band: Band, town: str, rule: str = "8.5", cause: str = "march"
) -> None:
    world.put(band.id, At(town))
    world.report(BandMarched(rule, cause, band.id, band.faction, band.town, town))
    if town == world.board.capital:
        _enter_capital(world, cause)


def _enter_capital(world: World, cause: str) -> None:
    world.progress.capital_room -= 1
    check_endings(world, cause)


def disperse(world: World, band: Band, rule: str, cause: str) -> None:
    world.despawn(band.id)
    world.report(BandDispersed(rule, cause, band.id, band.faction, band.town))


def bands_nearest_capital(world: World, faction: str | None) -> list[Band]:
    towns = [town for town in world.board.from_capital if town in world.bands]
    return [band for town in towns for band in world.bands[town] if faction in (None, band.faction)]


def leader_towns(state: GameState) -> set[str]:
    return {each.town for each in state.pieces_of("leader").values() if each.risen}


def discipline_bonus(state: GameState, town: str) -> int:
    """Return what the leaders in a town add to its bands' discipline (11.2)."""
    if not (stiff := state.scenario.stiffening):
        return 0
    leaders = state.pieces_of("leader").values()
    return max(
        [stiff.get(each.id, 0) for each in leaders if each.town == town and each.risen], default=0
    )


def disciplines(state: GameState, town: str) -> tuple[int, ...]:
    """Return what a die must show to disperse each band of a town, from high to low."""
    scenario = state.scenario
    factions, more = scenario.factions, scenario.leaders and discipline_bonus(state, town)
    needed = [factions[band.faction].discipline for band in state.bands.get(town, ())]
    return tuple([min(6, each + more) for each in needed] if more else needed)
