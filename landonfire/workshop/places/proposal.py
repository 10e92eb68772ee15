"""From a place or a frame to a board: its towns, ports, provinces and roads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from math import dist
from statistics import quantiles
from typing import NamedTuple

from ...atlas.rings import Point
from ...scenario.board import Board, Town
from ...scenario.globe import unwrapped_longitudes, wrap_longitude
from ...scenario.phrasing import counted, listed
from ..creating.spreadsheets import new_id
from .bounds import Bounds
from .gazetteer import NamedPlace, Region, WorldTown, gazetteer
from .land_mask import LandMask
from .land_roads import land_roads

TOWNS = 20
LEAST_TOWNS = 6
WIDEST = 5000  # kilometres. A wider map would be too far from the truth when it is laid flat.
_REACH = 110  # kilometres each way from a town, unless that holds too few others
_LEAST_SPAN = 20
_CROWDED = 16  # Towns that are nearer than this part of the map's span would overlap.
_MAINLAND = 0.7  # the share of the towns on the capital's land, at which the islands are left out
_CITIES, _MOST_PORTS = 4, 7
_MOST_TRIED = 3000  # towns, the largest first


class NoBoard(ValueError):
    """No board can be made here. The message says why."""


class Area(NamedTuple):
    """Where a board is wanted."""

    frame: Bounds
    region: Region = ()  # Only its towns are taken.
    seat: WorldTown | None = None  # the capital, if it is in the frame


class Proposal(NamedTuple):
    board: Board
    notes: list[str]  # what was chosen for the designer


def surroundings(board: Board) -> Bounds:
    """Return a board's own piece of the world, with room around it."""
    towns = board.towns.values()
    frame = Bounds.of(unwrapped_longitudes(towns), [town.lat for town in towns])
    return frame.widened(max(_LEAST_SPAN, frame.span * 0.8))


def towns_near(board: Board, name: str) -> list[tuple[WorldTown, bool]]:
    """Return the towns of this name in or around a board, and whether each is on the sea."""
    found = []
    for town in gazetteer().towns_named(name, surroundings(board).widened(_REACH)):
        mask = LandMask(Bounds.around(town.lon, town.lat, _REACH))
        found.append((town, mask.is_on_the_sea(mask.at(town.lon, town.lat))))
    return found


def area_of(place: NamedPlace) -> Area:
    """Return a region's own area, or else a square around the place that has towns enough."""
    own = [town for town in gazetteer().towns if town.is_in(place.region)]
    seat = place.town or max(own, key=lambda town: town.people)
    if not place.town and len(own) >= LEAST_TOWNS:
        area = Area(_heartland(own, seat), place.region)
        if _LEAST_SPAN <= area.frame.span <= WIDEST and _room_in(area) >= LEAST_TOWNS + 1:
            return area
    squares = (Bounds.around(seat.lon, seat.lat, _REACH * 1.4**step) for step in range(10))
    areas = [Area(square.widened(0), (), seat) for square in squares]
    # A few towns make a better map than twenty that are strewn over an ocean.
    full = (area for area in areas[:5] if _room_in(area) >= 0.8 * TOWNS)
    sparse = (area for area in areas[2:] if _room_in(area) > LEAST_TOWNS)
    return next(chain(full, sparse), areas[-1])


def _heartland(towns: Sequence[WorldTown], chief: WorldTown) -> Bounds:
    """Return the bounds of some towns, without any that lie far overseas."""
    lons = [wrap_longitude(town.lon, chief.lon) for town in towns]
    lats = [town.lat for town in towns]
    across, up = (quantiles(each, n=20, method="inclusive") for each in (lons, lats))
    core = Bounds.of(across, up)
    near = core.widened(core.span * 0.4)
    kept = [point for point in zip(lons, lats, strict=True) if near.holds(*point)]
    frame = Bounds.of(*zip(*kept, strict=True))
    return frame.widened(frame.span * 0.02)


def _candidates(area: Area) -> list[WorldTown]:
    """Return the towns that may be taken, the seat and then the largest first."""
    towns = (town for town in gazetteer().towns_in(area.frame) if town.is_in(area.region))
    return sorted(towns, key=lambda town: (town != area.seat, -town.people))[:_MOST_TRIED]


def _room_in(area: Area) -> int:
    frame = area.frame
    points = {t: (frame.beside(t.lon) * frame.narrowing, t.lat) for t in _candidates(area)}
    return len(_well_spaced(points))


def _well_spaced(points: Mapping[WorldTown, Point]) -> list[WorldTown]:
    """Return about twenty of the towns, as far apart as can be. The first ones are preferred."""
    span = max((max(axis) - min(axis) for axis in zip(*points.values(), strict=True)), default=0)
    taken: dict[str, WorldTown] = {}
    gap = span / 3
    while len(taken) < TOWNS and gap > span / _CROWDED:
        taken, gap = {}, gap * 0.95
        for town, at in points.items():
            if town.name not in taken and all(dist(at, points[t]) > gap for t in taken.values()):
                taken[town.name] = town
    return [*taken.values()][: TOWNS + 2]


def propose(area: Area) -> Proposal:
    """Raises NoBoard."""
    if area.frame.span > WIDEST * 1.01:
        raise NoBoard(f"A map can be {WIDEST:,} km across at most.")
    mask = LandMask(area.frame.widened(max(10, area.frame.span * 0.05)))
    points = {town: mask.at(town.lon, town.lat) for town in _candidates(area)}
    chosen = _well_spaced(points)
    masses = Counter(mask.mass_at(points[town]) for town in chosen)
    home = mask.mass_at(points[chosen[0]]) if chosen else 0
    if len(masses) > 1 and masses[home] >= _MAINLAND * len(chosen):
        chosen = _well_spaced({t: at for t, at in points.items() if mask.mass_at(at) == home})
    if len(chosen) < LEAST_TOWNS:
        found = counted(len(chosen), "town")
        raise NoBoard(f"This has room for {found}, and a war needs {LEAST_TOWNS}.")
    ids: dict[str, WorldTown] = {}
    for town in chosen:
        ids[new_id(town.name, ids)] = town
    return _proposal(ids, {name: points[town] for name, town in ids.items()}, mask)


def _proposal(
    towns: Mapping[str, WorldTown], points: Mapping[str, Point], mask: LandMask
) -> Proposal:
    provinces = _provinces(towns, points)
    ids = {name: new_id(f"{name} province", towns, "province") for name in provinces.values()}
    ports = [name for name in towns if mask.is_on_the_sea(points[name])][:_MOST_PORTS]
    roads, crossings = land_roads(points, mask)
    capital = next(iter(towns))
    board = Board(
        name=towns[capital].name,
        capital=capital,
        provinces={key: name for name, key in ids.items()},
        towns={
            name: Town(
                name=town.name,
                province=ids[provinces[name]],
                lat=town.lat,
                lon=town.lon,
                city=rank < _CITIES * len(towns) / TOWNS,
                port=name in ports,
            )
            for rank, (name, town) in enumerate(towns.items())
        },
        roads=tuple(roads),
    )
    notes = [f"The capital is {towns[capital].name}. The towns and their names are today’s."]
    if crossings:
        ways = [f"{towns[a].name} to {towns[b].name}" for a, b in crossings]
        notes.append(f"These roads cross water, since there is no other way: {listed(ways)}.")
    return Proposal(board, notes)


def _provinces(towns: Mapping[str, WorldTown], points: Mapping[str, Point]) -> dict[str, str]:
    """Return each town's province: its real one if those are few, or else a quarter of the map."""
    for depth in (1, 2, 3):
        real = {name: town.region[:depth][-1] for name, town in towns.items()}
        sizes = Counter(real.values())
        is_even = max(sizes.values()) <= len(towns) / 2 and min(sizes.values()) > 1
        if len(sizes) <= 6 and is_even and all(new_id(each, (), "") for each in sizes):
            return real
    xs, ys = zip(*points.values(), strict=True)
    is_wide = max(xs) - min(xs) > max(ys) - min(ys)
    along = sorted(points, key=lambda name: points[name][not is_wide])
    found = {}
    for first, half in enumerate((along[: len(along) // 2], along[len(along) // 2 :])):
        for place, name in enumerate(sorted(half, key=lambda each: points[each][is_wide])):
            sides = bool(first), place >= len(half) // 2
            is_east, is_south = sides if is_wide else sides[::-1]
            found[name] = f"{'South' if is_south else 'North'}-{'East' if is_east else 'West'}"
    return found
