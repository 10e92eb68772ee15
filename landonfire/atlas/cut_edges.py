"""Extend land that its file cuts off with a straight edge, so that the cut is never seen."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, sin

from .coast import Shape
from .rings import Point, Ring, sides

_ASHORE = ("land", "foreign")
_OUTWARD = ((-1, 0), (1, 0), (0, -1), (0, 1))
_STRAIGHT = 1e-4  # of the file's span: how far from its edge a point of a cut may lie
_LEAST_CUT = 0.04  # of the span. A true shore may run along the edge for less.
_STEPS = tuple(0.012 * step + 1.18**step / 1500 for step in range(1, 56))  # out to six spans


class _Cuts:
    """Finds the edges of the file along which its land is cut straight."""

    def __init__(self, rings: Sequence[Ring]) -> None:
        xs, ys = zip(*(point for ring in rings for point in ring), strict=True)
        self._span = max(max(xs) - min(xs), max(ys) - min(ys))
        edges = zip(_OUTWARD, (-min(xs), max(xs), -min(ys), max(ys)), strict=True)
        self._edges: dict[Point, float] = {way: at - _STRAIGHT * self._span for way, at in edges}
        lengths = dict.fromkeys(self._edges, 0.0)
        for a, b in (link for ring in filter(self._reaches, rings) for link in sides(ring)):
            if way := self._way_out(a, b):
                lengths[way] += dist(a, b)
        least = _LEAST_CUT * self._span
        self._edges = {way: at for way, at in self._edges.items() if lengths[way] > least}

    def _reaches(self, ring: Ring) -> bool:
        """Tell quickly whether a ring comes near an edge, as most do not."""
        xs, ys = zip(*ring, strict=True)
        corners = (min(xs), min(ys)), (max(xs), max(ys))
        return any(self._way_out(corner, corner) for corner in corners)

    def _way_out(self, a: Point, b: Point) -> Point | None:
        for (x, y), edge in self._edges.items():
            if a[0] * x + a[1] * y >= edge and b[0] * x + b[1] * y >= edge:
                return x, y
        return None

    def _shore(self, start: Point, way: Point) -> list[Point]:
        """Invent a shore that runs outward. All bend alike, so that no two cross."""
        (x, y), (dx, dy), span = start, way, self._span
        bends = ((out, 0.016 * sin(17 * out) + 0.007 * sin(53 * out)) for out in _STEPS)
        return [(x + (o * dx + by * dy) * span, y + (o * dy + by * dx) * span) for o, by in bends]

    def run_on(self, ring: Ring) -> Ring:
        links = [(a, self._way_out(a, b)) for a, b in sides(ring)] if self._reaches(ring) else []
        if not any(way for _, way in links):
            return ring
        points: list[Point] = []
        for (_, before), (at, after) in pairwise((links[-1], *links)):
            if before and after:  # a corner, or a point part of the way along a cut
                (x, y), far = at, _STEPS[-1] * self._span
                corner = x + (before[0] + after[0]) * far, y + (before[1] + after[1]) * far
                if before != after:
                    points.append(corner)
            else:
                points += reversed(self._shore(at, before)) if before else ()
                points += [at, *(self._shore(at, after) if after else ())]
        return tuple(points)


@lru_cache(maxsize=4)
def extend_cut_land(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """Return the shapes, with any land that is cut at the file's edge carried out of sight."""
    if not (rings := [ring for shape in shapes if shape.kind in _ASHORE for ring in shape.rings]):
        return shapes
    cuts = _Cuts(rings)
    return tuple(
        shape._replace(rings=tuple(map(cuts.run_on, shape.rings)))
        if shape.kind in _ASHORE
        else shape
        for shape in shapes
    )
