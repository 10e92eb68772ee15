"""Geometry of rings, which are closed lines of (longitude, latitude) points."""

from collections.abc import Iterator
from itertools import pairwise

from ..scenario.globe import wrap_offset

Point = tuple[float, float]
Ring = tuple[Point, ...]

_LEAP = 270  # degrees. A longer side is taken to go the short way, across the edge of the map.


def sides(ring: Ring) -> Iterator[tuple[Point, Point]]:
    return ((a, b) for a, b in pairwise((*ring, ring[0])) if a != b)


def is_clockwise(ring: Ring) -> bool:
    return sum((bx - ax) * (by + ay) for (ax, ay), (bx, by) in sides(ring)) > 0


def with_winding(ring: Ring, *, clockwise: bool) -> Ring:
    return ring if is_clockwise(ring) == clockwise else ring[::-1]


def extent(ring: Ring) -> tuple[float, float]:
    """Return the ring's least and greatest longitudes."""
    return min(ring)[0], max(ring)[0]


def shifted_east(ring: Ring, east: float) -> Ring:
    return tuple((x + east, y) for x, y in ring) if east else ring


def moved_beside(ring: Ring, other: Ring) -> Ring:
    """Return the ring, moved by whole turns of the globe to lie nearest to the other."""
    return shifted_east(ring, wrap_offset(sum(extent(ring)) / 2, sum(extent(other)) / 2))


def unwrap_line(line: Ring) -> Ring:
    """Return the line with no jump in longitude: from 179° it goes on to 181°, not -179°."""
    points, turns = [line[0]], 0
    for (before, _), (x, y) in pairwise(line):
        if abs(x - before) > _LEAP:
            turns += wrap_offset(x, before)
        points.append((x + turns, y))
    return tuple(points)


def unwrap_ring(ring: Ring) -> Ring:
    """Unwrap a ring's longitudes, unless it circles a pole or is as wide as the world."""
    closed = unwrap_line((*ring, ring[0]))
    west, east = extent(closed)
    return closed[:-1] if closed[0] == closed[-1] and east - west > 1e-6 else ring
