"""A board laid flat: its towns and its coast, in kilometres east and south."""

import json
from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from ..scenario import BadFile, Fault
from ..scenario.board import Board, Place
from ..scenario.documents import read_text, refuse_network_path
from ..scenario.faults import dotted, unknown
from ..scenario.resources import shipped

Point = tuple[float, float]
Ring = tuple[Point, ...]

MOST_BYTES = 5_000_000
_KM_EAST, _KM_NORTH = 111.5, 111.25  # in a degree, at the equator

_Degrees = Annotated[float, Field(ge=-180, le=180)]
_Ring = Annotated[list[Annotated[list[_Degrees], Field(min_length=2)]], Field(min_length=3)]


class _Polygon(BaseModel):
    type: Literal["Polygon"]
    coordinates: list[_Ring]


class _Polygons(BaseModel):
    type: Literal["MultiPolygon"]
    coordinates: list[list[_Ring]]


class _Properties(BaseModel):
    kind: Literal["land", "foreign", "province", "lake"] = "land"
    name: str = ""


class _Feature(BaseModel):
    properties: _Properties = _Properties()
    geometry: _Polygon | _Polygons = Field(discriminator="type")


class _Coast(BaseModel):
    features: list[_Feature]


class Shape(NamedTuple):
    kind: str
    name: str
    rings: tuple[Ring, ...]


class Frame(NamedTuple):
    """Kilometres to pixels: `scale` pixels a kilometre, with the origin at `x`, `y`."""

    scale: float
    x: float
    y: float

    def at(self, point: Point) -> Point:
        return self.x + point[0] * self.scale, self.y + point[1] * self.scale


@dataclass(frozen=True, eq=False)
class Chart:
    board: Board
    towns: dict[str, Point]
    shapes: tuple[Shape, ...]

    def fit(self, width: float, height: float, margin: float) -> Frame:
        """Show the land, and every town with room around it."""
        land = [p for shape in self.shapes if shape.kind == "land" for r in shape.rings for p in r]
        xs, ys = zip(*self.towns.values(), strict=True)
        pad = max(max(xs) - min(xs), max(ys) - min(ys), 1) * (0.03 if land else 0.08)
        corners = [(min(xs) - pad, min(ys) - pad), (max(xs) + pad, max(ys) + pad)]
        xs, ys = zip(*land, *corners, strict=True)
        scale = min(
            (width - 2 * margin) / (max(xs) - min(xs)), (height - 2 * margin) / (max(ys) - min(ys))
        )
        middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        return Frame(scale, width / 2 - middle[0] * scale, height / 2 - middle[1] * scale)


@lru_cache(maxsize=4)
def _coast(name: str) -> _Coast:
    maps = {path.stem: path for path in shipped("assets").glob("maps/*.geojson")}
    if name not in maps and not name.lower().endswith("json"):
        raise BadFile([Fault("", "", unknown("coast", name, sorted(maps)))])
    try:
        refuse_network_path(name)
    except LookupError as error:
        raise BadFile([Fault("", "", str(error))]) from None
    path = maps.get(name, Path(name))
    try:
        return _Coast.model_validate(json.loads(read_text(path, MOST_BYTES)))
    except ValidationError as error:
        first = error.errors()[0]
        raise BadFile([Fault(str(path), dotted(first["loc"]), first["msg"])]) from None
    except BadFile:
        raise
    except (ValueError, RecursionError) as error:
        raise BadFile([Fault(str(path), "", f"is not GeoJSON: {error}")]) from None


def coast_fault(board: Board) -> str | None:
    """Why the board's coastline cannot be drawn. It is only art, so a game goes on without it."""
    try:
        if board.coast:
            _coast(board.coast)
    except BadFile as error:
        return str(error)
    return None


def chart(board: Board) -> Chart:
    towns = board.towns.values()
    centre = board.centre or Place(
        lat=sum(town.lat for town in towns) / len(towns),
        lon=sum(town.lon for town in towns) / len(towns),
    )
    east = _KM_EAST * cos(radians(centre.lat))

    def flat(lon: float, lat: float, shift: Point = (0, 0)) -> Point:
        return (lon - centre.lon) * east + shift[0], (centre.lat - lat) * _KM_NORTH - shift[1]

    shapes = []
    for feature in _coast(board.coast).features if board.coast and not coast_fault(board) else ():
        geometry = feature.geometry
        polygons = [geometry.coordinates] if geometry.type == "Polygon" else geometry.coordinates
        rings = tuple(tuple(flat(p[0], p[1]) for p in ring) for each in polygons for ring in each)
        shapes.append(Shape(feature.properties.kind, feature.properties.name, rings))
    places = {name: flat(town.lon, town.lat, town.shift) for name, town in board.towns.items()}
    return Chart(board, places, tuple(shapes))
