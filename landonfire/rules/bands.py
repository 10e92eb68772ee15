"""Putting bands on the board and taking them off (8.4)."""

from collections.abc import Mapping

from ..scenario.board import Weighted
from ..world.components import Band, Outcome
from ..world.entities import World
from ..world.reports import BandDispersed, BandMarched, BandPlaced, GarrisonSpent
from .endings import check_endings, end_game
from .opponents import Choice, pick


def room(world: World, town: str, faction: str) -> int:
    """How many more bands of this faction the town can take now."""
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
        if room(world, other, faction):
            found.append(other)
    return found


def place_band(world: World, faction: str, due: str, rule: str, cause: str) -> None:
    town: str | None = due
    if not room(world, due, faction):
        spill = Choice("spill", faction, 1, "8.4", cause)
        town = pick(world, spill, Weighted.evenly(nearest_with_room(world, due, faction)))
    if town is None:
        return
    if garrison := world.garrisons.get(town):
        world.remove(garrison)
        world.report(GarrisonSpent("10", cause, town, garrison.id, faction))
        return
    if world.band_counts[faction] >= world.scenario.factions[faction].bands:
        end_game(world, Outcome.OVERRUN, f"faction:{faction}")
    band = Band(world.new_id(), faction, town)
    world.add(band)
    world.report(BandPlaced(rule, cause, band.id, faction, town, due))
    _arrived(world, town, cause)


def place_bands(world: World, bands: Mapping[str, int], due: str, rule: str, cause: str) -> None:
    for faction, count in bands.items():
        for _ in range(count):
            place_band(world, faction, due, rule, cause)


def march_band(world: World, band: Band, town: str) -> None:
    world.move_band(band, town)
    world.report(BandMarched("8.5", "march", band.id, band.faction, band.town, town))
    _arrived(world, town, "march")


def _arrived(world: World, town: str, cause: str) -> None:
    if town == world.board.capital:
        world.progress.capital_room -= 1
        check_endings(world, cause)


def disperse(world: World, band: Band, rule: str, cause: str) -> None:
    world.remove(band)
    world.report(BandDispersed(rule, cause, band.id, band.faction, band.town))


def bands_nearest_capital(world: World, faction: str) -> list[Band]:
    towns = (town for town in world.board.from_capital if town in world.bands)
    return [band for town in towns for band in world.bands[town] if band.faction == faction]
