"""The world's land, lakes and rivers, and the piece of them that lies in a frame."""

import gzip
import json
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby
from typing import Any

import pyclipper

from ...atlas.rings import Ring
from ...scenario.resources import shipped_folder
from .bounds import KM, Bounds

UNIT = 500  # to a degree, in the file
_SPACING = 2.5  # kilometres between the points of a usual shore

Path = list[tuple[int, int]]
Polygon = list[Ring]  # an outline, and then its holes


@cache
def world_file(name: str) -> Any:
    return json.loads(gzip.decompress(shipped_folder(f"assets/world/{name}.json.gz").read_bytes()))


def _paths(kind: str, frame: Bounds, grain: float) -> Iterator[Path]:
    """Yield the lines that touch a frame, without detail finer than `grain` kilometres."""
    west, south, east, north = (edge * UNIT for edge in frame)
    stride = max(1, int(grain / _SPACING)) if kind == "land" else 1
    for (left, bottom, right, top), across, up in world_file("shapes")[kind]:
        if bottom < north and top > south and (right - left + top - bottom) / UNIT * KM > 4 * grain:
            for turn in (-360 * UNIT, 0, 360 * UNIT):
                if left + turn < east and right + turn > west:
                    xs = accumulate(across[1:], initial=across[0] + turn)
                    points = [*zip(xs, accumulate(up), strict=True)]
                    yield points[:: min(stride, 1 + len(points) // 8)]


def _in_degrees(path: Path) -> Ring:
    return tuple((x / UNIT, y / UNIT) for x, y in path)


def polygons_in(kind: str, frame: Bounds, grain: float) -> list[Polygon]:
    """Return the `land` or each `lake`, cut off at the frame's edges."""
    west, south, east, north = (round(edge * UNIT) for edge in frame)
    clipper, found = pyclipper.Pyclipper(), []
    clipper.AddPath([(west, south), (east, south), (east, north), (west, north)], pyclipper.PT_CLIP)
    if not (paths := [path for path in _paths(kind, frame, grain) if pyclipper.Area(path)]):
        return []
    clipper.AddPaths(paths, pyclipper.PT_SUBJECT)
    outlines = [*clipper.Execute2(pyclipper.CT_INTERSECTION, pyclipper.PFT_NONZERO).Childs]
    for outline in outlines:
        found.append([_in_degrees(each.Contour) for each in (outline, *outline.Childs)])
        outlines += (island for hole in outline.Childs for island in hole.Childs)
    return found


def rivers_in(frame: Bounds, grain: float) -> list[Ring]:
    stretches = (
        tuple(points)
        for path in _paths("river", frame, grain)
        for inside, points in groupby(_in_degrees(path), lambda point: frame.holds(*point))
        if inside
    )
    return [each for each in stretches if len(each) > 1]


def coast_text(frame: Bounds) -> str:
    """Return the piece of the world in a frame, as GeoJSON."""
    grain = frame.span / 1500
    layers = {
        "land": ("MultiPolygon", _closed(polygons_in("land", frame, grain))),
        "lake": ("MultiPolygon", _closed(polygons_in("lake", frame, grain))),
        "river": ("MultiLineString", rivers_in(frame, grain)),
    }
    features = [
        {
            "type": "Feature",
            "properties": {"kind": kind},
            "geometry": {"type": form, "coordinates": coordinates},
        }
        for kind, (form, coordinates) in layers.items()
        if coordinates
    ]
    whole = {"type": "FeatureCollection", "source": "Natural Earth", "features": features}
    return json.dumps(whole, separators=(",", ":"))


def _closed(polygons: list[Polygon]) -> list[Polygon]:
    return [[(*ring, ring[0]) for ring in polygon] for polygon in polygons]
