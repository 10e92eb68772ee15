"""Risings, and the factions' habits (8.1 to 8.3, 8.5)."""

from collections.abc import Iterator
from itertools import cycle, islice

from ...scenario import Scenario
from ...scenario.board import Weighted
from ...world.progress import Phase
from ...world.world import World
from ..core.game_state import GameState
from ..core.language.effects import schedule_script
from ..core.opponents import Pick, pick
from ..core.systems import System
from .bands import leader_towns, march_band, place_bands, room_for_bands


def rise(
    world: World, faction: str, bands: int, table: Weighted, rule: str, cause: str
) -> str | None:
    """Pick a town and place bands there, one at a time (8.2)."""
    town = pick(world, Pick("rising", faction, bands, rule, cause), table)
    if town:
        place_bands(world, faction, bands, town, rule, cause)
    return town


def rising_factions(scenario: Scenario, turn: int) -> list[str]:
    """Return the factions that rise unseen this turn, in order (8.3, 11.1)."""
    if scenario.plots:
        factions, each = list(scenario.factions), scenario.plots.unseen
        return [factions[((turn - 1) * each + place) % len(factions)] for place in range(each)]
    pace = scenario.risings
    extra = max(0, (turn - pace.extra_from) // pace.extra_every + 1)
    return [*scenario.factions, *islice(cycle(pace.extra_order), extra)]


def rise_with_habit(world: World, name: str) -> None:
    faction = world.scenario.factions[name]
    town = rise(world, name, faction.rising, world.scenario.tables[name], "8.2", "rising")
    habit = faction.habit
    if town is None or habit is None:
        return
    schedule_script(world, f"habit:{name}", town, f"faction:{name}")
    if habit.kind == "spread":
        near = world.board.neighbours[town]
        rise(world, name, habit.bands, Weighted.evenly(near), "8.1", "spread")
    elif habit.kind == "flock":
        rise(world, name, habit.bands, Weighted.evenly(_most_crowded(world, name)), "8.1", "flock")


def _most_crowded(world: World, faction: str) -> list[str]:
    bands, towns = world.bands, world.board.towns
    for size in sorted(set(map(len, bands.values())), reverse=True):
        crowded = [town for town in bands if len(bands[town]) == size and not towns[town].city]
        if found := [town for town in crowded if room_for_bands(world, town, faction)]:
            return world.board.in_order(found)
    return []


def column_towns(state: GameState, faction: str, column: int) -> Iterator[str]:
    """Yield the towns from which a faction sends a column, nearest the capital first (8.5)."""
    towns = [town for town in state.pillaged if len(state.bands.get(town, ())) >= column]
    free = {town for town in towns if not state.armies_in(town)} - leader_towns(state)
    for town in filter(free.__contains__, state.scenario.board.from_capital) if free else ():
        if sum(band.faction == faction for band in state.bands[town]) >= column:
            yield town


def march_on_capital(world: World, faction: str, column: int) -> None:
    """March a faction's columns (8.5). Nearer towns go first, so no band can march twice."""
    board = world.board
    for town in column_towns(world, faction, column):
        marchers = [band for band in world.bands[town] if band.faction == faction]
        steps = Weighted.evenly(
            s for s in board.toward_capital[town] if room_for_bands(world, s, faction)
        )
        if step := pick(world, Pick("band-march", faction, column, "8.5", "march"), steps):
            for band in marchers[: min(column, room_for_bands(world, step, faction))]:
                march_band(world, band, step)


def evade(world: World, faction: str, most: int) -> None:
    """Move bands back a link from an army in or next to their town, if that takes them clear."""
    board, armies = world.board, world.army_towns()
    near = armies.union(*(board.neighbours[town] for town in armies))
    standing = dict(world.bands)  # so that none falls back twice
    for town in board.in_order(near.intersection(world.bands) - leader_towns(world)):
        if fleeing := [band for band in standing[town] if band.faction == faction][:most]:
            unsafe = armies if town in armies else near
            ways = (
                t
                for t in board.neighbours[town]
                if t not in unsafe and room_for_bands(world, t, faction)
            )
            choice = Pick("band-march", faction, len(fleeing), "8.1", "evade")
            if step := pick(world, choice, Weighted.evenly(ways)):
                for band in fleeing[: room_for_bands(world, step, faction)]:
                    march_band(world, band, step, "8.1", "evade")


class RisingSystem(System):
    """The factions rise (8.3), and then those whose habit it is march on the capital (8.5)."""

    phase = Phase.RISING

    def process(self, world: World) -> None:
        for name in rising_factions(world.scenario, world.progress.turn):
            rise_with_habit(world, name)
        for name, faction in world.scenario.factions.items():
            if faction.habit and faction.habit.kind == "march":
                march_on_capital(world, name, faction.habit.bands)
            elif faction.habit and faction.habit.kind == "evade":
                evade(world, name, faction.habit.bands)
