"""Read a coast from GeoJSON. A shape that cannot be drawn is left out and reported."""

import json
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from ..scenario import BadFile, Fault
from ..scenario.faults import unknown
from ..scenario.files.documents import file_version, read_text, refuse_network_path
from ..scenario.resources import built_in_coasts
from ..scenario.validation import validate_as
from .rings import Ring, is_clockwise, moved_beside, unwrap_line, unwrap_ring, with_winding

MOST_BYTES = 5_000_000
_KINDS = ("land", "foreign", "province", "lake", "hills", "wood", "bog")
_LINES = ("LineString", "MultiLineString")
_MOST_NAMED = 5
_SLACK = 0.01  # degrees by which an export may overshoot the edge of the world

_Position = Annotated[list[float], Field(min_length=2)]  # a third number is a height
_Polygons = list[list[Annotated[list[_Position], Field(min_length=3)]]]
_Lines = list[Annotated[list[_Position], Field(min_length=2)]]


class Shape(NamedTuple):
    """A feature of the map, such as an island, a lake or a river.

    All outlines of one kind wind the same way, and each is followed by its holes, which wind the
    other way. The non-zero fill rule of SVG and PDF then fills overlaps and leaves holes empty.
    """

    kind: str
    name: str
    rings: tuple[Ring, ...]  # a river's are open, and run from its source


class Coast(NamedTuple):
    shapes: tuple[Shape, ...] = ()  # in degrees east and north
    faults: tuple[str, ...] = ()


def read_coast(name: str) -> Coast:
    return _read(name, file_version(Path(name))) if name else Coast()


@lru_cache(maxsize=4)
def _read(name: str, _version: object) -> Coast:
    maps = built_in_coasts()
    if name not in maps and not name.lower().endswith("json"):
        return Coast(faults=(f"{unknown('coast', name, sorted(maps))}, or a .geojson file",))
    path = maps.get(name, Path(name))
    try:
        refuse_network_path(name)
        parts = list(_geometries(json.loads(read_text(path, MOST_BYTES)), {}))
    except (BadFile, LookupError) as error:
        return Coast(faults=(str(error),))
    except (ValueError, RecursionError) as error:
        return Coast(faults=(str(Fault(str(path), "", f"is not GeoJSON: {error}")),))

    shapes: list[Shape] = []
    left_out: dict[str, list[str]] = {}
    clockwise: dict[str, bool] = {}
    for number, (geometry, properties) in enumerate(parts, 1):
        label = str(properties.get("name") or "")
        try:
            kind = "river" if geometry["type"] in _LINES else _kind(properties)
            shapes.append(Shape(kind, label, tuple(_rings(kind, _polygons(geometry), clockwise))))
        except ValueError as error:
            left_out.setdefault(str(error), []).append(
                repr(label[:40]) if label else f"shape {number}"
            )
    faults = []
    for why, (first, *rest) in list(left_out.items())[:_MOST_NAMED]:
        more = f" and {len(rest):,} more" if rest else ""
        faults.append(f"{path.name}: left out {first}{more}: {why}")
    if not (shapes or faults):
        faults.append(f"{path.name}: holds no polygon or line")
    return Coast(tuple(shapes), tuple(faults))


def _geometries(node: Any, properties: dict[str, Any]) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Yield each geometry under a GeoJSON node, with the properties of its feature."""
    if not isinstance(node, dict):
        return
    if isinstance(own := node.get("properties"), dict):
        properties = own
    if isinstance(inner := node.get("features", node.get("geometries")), list):
        for each in inner:
            yield from _geometries(each, properties)
    elif "geometry" in node:
        yield from _geometries(node["geometry"], properties)
    elif "type" in node:
        yield node, properties


def _kind(properties: dict[str, Any]) -> str:
    if (kind := str(properties.get("kind") or _KINDS[0])) not in _KINDS:
        raise ValueError(unknown("properties.kind", kind, _KINDS))
    return kind


def _polygons(geometry: dict[str, Any]) -> list[list[Ring]]:
    """Return each polygon as its outline and then its holes, or a river as its lines."""
    form, coordinates = geometry["type"], geometry.get("coordinates")
    polygons: _Polygons | None
    if form in _LINES:
        lines, _ = validate_as(_Lines, [coordinates] if form == "LineString" else coordinates, {})
        if lines is None:
            raise ValueError("its coordinates should be lines of two or more [lon, lat] points")
        polygons = [lines]
    elif form in ("Polygon", "MultiPolygon"):
        polygons, _ = validate_as(
            _Polygons, [coordinates] if form == "Polygon" else coordinates, {}
        )
        if polygons is None:
            raise ValueError("its coordinates should be rings of three or more [lon, lat] points")
    else:
        raise ValueError(f"only polygons and lines are drawn, not a {form!s:.40}")
    found = [[tuple((at[0], at[1]) for at in ring) for ring in each] for each in polygons if each]
    points = (at for each in found for ring in each for at in ring)
    if not all(abs(x) <= 360 + _SLACK and abs(y) <= 180 for x, y in points):
        raise ValueError("its coordinates are not degrees; export it in WGS 84 (EPSG:4326)")
    return found


def _rings(kind: str, polygons: list[list[Ring]], clockwise: dict[str, bool]) -> Iterator[Ring]:
    """Yield the rings, wound as `clockwise` says. The first ring of a kind sets its entry."""
    for first, *rest in polygons:
        if kind == "river":
            yield from map(unwrap_line, (first, *rest))
            continue
        outline = unwrap_ring(first)
        way = clockwise.setdefault(kind, is_clockwise(outline))
        yield with_winding(outline, clockwise=way)
        for hole in rest:
            yield with_winding(moved_beside(unwrap_ring(hole), outline), clockwise=not way)
