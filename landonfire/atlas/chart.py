"""Project a board's towns and coast onto a plane, in kilometres east and south."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians
from pathlib import Path
from typing import NamedTuple

from ..scenario.board import Board, Place
from ..scenario.documents import edition
from ..scenario.globe import longitudes, near, turns_to
from .background import placed
from .coast import Shape, read_coast
from .mainland import run_on
from .rings import Point as Point
from .rings import Ring
from .seams import around

_KM_EAST, _KM_NORTH = 111.5, 111.25  # in a degree, at the equator
_MOST_AROUND = 0.6  # of the towns' spread: land that is further off may be left out of sight


class Frame(NamedTuple):
    """Turns kilometres into pixels, at `scale` pixels a kilometre from the origin `x`, `y`."""

    scale: float
    x: float
    y: float

    def at(self, point: Point) -> Point:
        return self.x + point[0] * self.scale, self.y + point[1] * self.scale


class Picture(NamedTuple):
    """The board's background, which is stretched between two corners."""

    path: str
    north_west: Point
    south_east: Point
    edition: object  # makes the chart unequal to an older one once the file has changed


@dataclass(frozen=True)
class Chart:
    board: Board
    towns: dict[str, Point]
    shapes: tuple[Shape, ...]
    islands: tuple[Point, ...] = ()  # the corners of the land, unless it runs on out of sight
    picture: Picture | None = None

    def __hash__(self) -> int:
        return hash(tuple(self.towns.items()))

    def rings(self, *kinds: str) -> list[Ring]:
        return [ring for shape in self.shapes if shape.kind in kinds for ring in shape.rings]

    @property
    def has_coast(self) -> bool:
        return any(shape.kind == "land" for shape in self.shapes)

    def fit(self, width: float, height: float, margin: float) -> Frame:
        """Return the frame that shows the land, and every town with room around it."""
        xs, ys = zip(*self.towns.values(), strict=True)
        spread, land = max(max(xs) - min(xs), max(ys) - min(ys), 1), self.islands
        off = (max(min(xs) - x, x - max(xs), min(ys) - y, y - max(ys)) for x, y in land)
        if max(off, default=0) > _MOST_AROUND * spread:
            land = ()
        pad = spread * (0.03 if land else 0.12 if self.has_coast else 0.08)
        corners = [(min(xs) - pad, min(ys) - pad), (max(xs) + pad, max(ys) + pad)]
        xs, ys = zip(*land, *corners, strict=True)
        scale = min(
            (width - 2 * margin) / (max(xs) - min(xs)), (height - 2 * margin) / (max(ys) - min(ys))
        )
        middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        return Frame(scale, width / 2 - middle[0] * scale, height / 2 - middle[1] * scale)


def _corners(rings: tuple[Ring, ...]) -> tuple[Point, ...]:
    xs, ys = ([point[axis] for ring in rings for point in ring] for axis in (0, 1))
    return ((min(xs), min(ys)), (max(xs), max(ys))) if xs else ()


def coast_fault(board: Board) -> str | None:
    """Say which parts of the coastline cannot be drawn. A game goes on without them."""
    return "; ".join(read_coast(board.coast).faults) or None


def centre_of(board: Board) -> Place:
    towns = board.towns.values()
    return board.centre or Place(
        lat=sum(town.lat for town in towns) / len(towns),
        lon=near(sum(longitudes(towns)) / len(towns)),
    )


def place_at(centre: Place, point: Point) -> Place:
    """Return the place on the globe that a point of the chart stands for."""
    east = _KM_EAST * cos(radians(centre.lat))
    return Place(lat=centre.lat - point[1] / _KM_NORTH, lon=near(centre.lon + point[0] / east))


def chart(board: Board) -> Chart:
    centre, lons = centre_of(board), longitudes(board.towns.values())
    turns = turns_to(sum(lons) / len(lons), centre.lon)
    places = {
        name: _flat(centre, lon + turns, town.lat, town.shift)
        for (name, town), lon in zip(board.towns.items(), lons, strict=True)
    }
    picture = None
    if under := placed(board):
        west, east = under.west or 0, under.east or 0
        if east < west:
            east += 360
        turns = turns_to((west + east) / 2, centre.lon)
        corners = (west, under.north), (east, under.south)
        first, last = (_flat(centre, x + turns, y or 0) for x, y in corners)
        picture = Picture(under.picture, first, last, edition(Path(under.picture)))
    shapes, islands = _flattened(read_coast(board.coast).shapes, centre)
    return Chart(board, places, shapes, islands, picture)


def _flat(centre: Place, lon: float, lat: float, shift: Point = (0, 0)) -> Point:
    east = _KM_EAST * cos(radians(centre.lat))
    return (lon - centre.lon) * east + shift[0], (centre.lat - lat) * _KM_NORTH - shift[1]


@lru_cache(maxsize=4)
def _flattened(
    shapes: tuple[Shape, ...], centre: Place
) -> tuple[tuple[Shape, ...], tuple[Point, ...]]:
    shapes = around(shapes, centre.lon)
    extended = run_on(shapes)
    flat = tuple(
        shape._replace(rings=tuple(tuple(_flat(centre, *at) for at in r) for r in shape.rings))
        for shape in extended
    )
    cut = any(a.kind == "land" and a != b for a, b in zip(shapes, extended, strict=True))
    land = tuple(ring for shape in flat if shape.kind == "land" for ring in shape.rings)
    return flat, () if cut else _corners(land)
