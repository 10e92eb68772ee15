"""The curve of a road, which is the same wherever it is drawn or travelled."""

from typing import NamedTuple
from zlib import crc32

from .rings import Point


class Road(NamedTuple):
    """A cubic curve."""

    start: Point
    first: Point
    second: Point
    end: Point

    def at(self, share: float) -> Point:
        rest = 1 - share
        a, b, c, d = rest**3, 3 * rest * rest * share, 3 * rest * share * share, share**3
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = self
        return a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy

    def data(self) -> str:
        """Return the curve as SVG path data."""
        return "M{:.1f} {:.1f}C{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}".format(
            *(number for point in self for number in point)
        )


def road(origin: str, town: str, start: Point, end: Point) -> Road:
    """Return the curve between two towns. A hash of their ids decides how it bends."""
    if origin > town:
        return Road(*reversed(road(town, origin, end, start)))
    number = crc32(f"{origin} {town}".encode(errors="replace"))
    dx, dy = end[0] - start[0], end[1] - start[1]

    def control(along: float, byte: int) -> Point:
        aside = (byte % 256 / 255 - 0.5) * 0.3
        return start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside

    return Road(start, control(1 / 3, number), control(2 / 3, number >> 8), end)
