"""Project a board's towns and coast onto a plane, in kilometres east and south."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians
from pathlib import Path
from typing import NamedTuple

from ..scenario.board import Board, Place
from ..scenario.files.documents import file_version
from ..scenario.globe import unwrapped_longitudes, wrap_longitude, wrap_offset
from .antimeridian import shapes_around
from .background import placed_background
from .coast import Shape, read_coast
from .cut_edges import extend_cut_land
from .rings import Point as Point
from .rings import Ring

_KM_EAST, _KM_NORTH = 111.5, 111.25  # in a degree, at the equator
_MOST_AROUND = 0.6  # of the towns' spread: land that is further off may be left out of sight


class Frame(NamedTuple):
    """Turns kilometres into pixels, at `scale` pixels a kilometre from the origin `x`, `y`."""

    scale: float
    x: float
    y: float

    def at(self, point: Point) -> Point:
        return self.x + point[0] * self.scale, self.y + point[1] * self.scale


class BackgroundPicture(NamedTuple):
    """The board's background, which is stretched between two corners."""

    path: str
    north_west: Point
    south_east: Point
    file_version: object  # makes the chart unequal to an older one once the file has changed


@dataclass(frozen=True)
class Chart:
    board: Board
    towns: dict[str, Point]
    shapes: tuple[Shape, ...]
    islands: tuple[Point, ...] = ()  # the corners of the land, unless it runs on out of sight
    picture: BackgroundPicture | None = None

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
        lon=wrap_longitude(sum(unwrapped_longitudes(towns)) / len(towns)),
    )


def place_at(centre: Place, point: Point) -> Place:
    """Return the place on the globe that a point of the chart stands for."""
    east = _KM_EAST * cos(radians(centre.lat))
    return Place(
        lat=centre.lat - point[1] / _KM_NORTH, lon=wrap_longitude(centre.lon + point[0] / east)
    )


def chart(board: Board) -> Chart:
    centre, lons = centre_of(board), unwrapped_longitudes(board.towns.values())
    turns = wrap_offset(sum(lons) / len(lons), centre.lon)
    places = {
        name: _project(centre, lon + turns, town.lat, town.shift)
        for (name, town), lon in zip(board.towns.items(), lons, strict=True)
    }
    picture = None
    if under := placed_background(board):
        west, east = under.west or 0, under.east or 0
        if east < west:
            east += 360
        turns = wrap_offset((west + east) / 2, centre.lon)
        corners = (west, under.north), (east, under.south)
        first, last = (_project(centre, x + turns, y or 0) for x, y in corners)
        picture = BackgroundPicture(under.picture, first, last, file_version(Path(under.picture)))
    shapes, islands = _project_shapes(read_coast(board.coast).shapes, centre)
    return Chart(board, places, shapes, islands, picture)


def _project(centre: Place, lon: float, lat: float, shift: Point = (0, 0)) -> Point:
    east = _KM_EAST * cos(radians(centre.lat))
    return (lon - centre.lon) * east + shift[0], (centre.lat - lat) * _KM_NORTH - shift[1]


@lru_cache(maxsize=4)
def _project_shapes(
    shapes: tuple[Shape, ...], centre: Place
) -> tuple[tuple[Shape, ...], tuple[Point, ...]]:
    shapes = shapes_around(shapes, centre.lon)
    extended = extend_cut_land(shapes)
    flat = tuple(
        shape._replace(rings=tuple(tuple(_project(centre, *at) for at in r) for r in shape.rings))
        for shape in extended
    )
    cut = any(a.kind == "land" and a != b for a, b in zip(shapes, extended, strict=True))
    land = tuple(ring for shape in flat if shape.kind == "land" for ring in shape.rings)
    return flat, () if cut else _corners(land)
