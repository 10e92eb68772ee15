"""Where names, bands and flags go, so that as little as possible is covered."""

from collections.abc import Iterable, Mapping, Sequence
from math import cos, dist, pi, sin

from ..canvas import Box, Point

BAND = 14.5
# Bands stand in an arc above their town, so there is no doubt whose they are.
_ARCS: dict[int, tuple[Point, ...]] = {
    1: ((0, -12.5),),
    2: ((-7, -11), (7, -11)),
    3: ((-12.5, -5), (0, -13), (12.5, -5)),
    4: ((-13.5, -1), (-7, -14), (7, -14), (13.5, -1)),
}


def band_places(town: Point, count: int) -> list[Point]:
    offsets = _ARCS.get(count) or [
        (-cos(turn) * (10 + count * 1.6), -sin(turn) * (10 + count * 1.6))
        for turn in (pi * n / max(1, count - 1) for n in range(count))
    ]
    return [(town[0] + dx, town[1] + dy) for dx, dy in offsets]


def around(at: Point, width: float, height: float | None = None) -> Box:
    box = Box(0, 0, width, height or width)
    box.center = at
    return box


def _covered(box: Box, obstacles: Sequence[Box]) -> float:
    overlaps = (box.clip(obstacles[place]) for place in box.collidelistall(obstacles))
    return sum(overlap.width * overlap.height for overlap in overlaps)


def _best(candidates: Iterable[tuple[Box, float]], obstacles: Sequence[Box]) -> Box:
    """Each candidate comes with a cost for being where it is."""
    return min(candidates, key=lambda each: _covered(each[0], obstacles) + each[1])[0]


def name_places(towns: Mapping[str, Point], widths: Mapping[str, float]) -> dict[str, Box]:
    """Clear of every town, of any bands that may rise, and of each other."""
    fixed = [around(at, 16) for at in towns.values() for _ in range(3)]
    fixed += [around((x + 11.5, y + 1), 12) for x, y in towns.values() for _ in range(2)]  # costs
    fixed += [around((x, y - 8), 38, 25) for x, y in towns.values()]

    def candidates(town: str) -> Iterable[tuple[Box, float]]:
        (x, y), width = towns[town], widths[town]
        for slide in (0, -0.2, 0.2, -0.4, 0.4, -0.55, 0.55):
            yield around((x + slide * width, y + 12.5), width, 10), abs(slide) * 30
        for side in (-1, 1):
            yield around((x + side * (width / 2 + 8), y + 9), width, 10), 25
            yield around((x + side * (width / 2 + 21), y - 1), width, 10), 70

    placed: dict[str, Box] = {}
    for _ in range(3):
        for town in towns:
            others = [box.inflate(4, 0) for other, box in placed.items() if other != town]
            placed[town] = _best(candidates(town), fixed + others * 2)
    return placed


def cost_place(town: Point, bands: int, names: Sequence[Box]) -> Point:
    """Beside the town, or outside its arc of bands when that reaches down so far."""
    x, y = town
    if bands < 3:
        return x + 11.5, y + 1
    return _best(((around((x + dx, y - 2), 12), 0) for dx in (24.5, -24.5)), names).center


def gap(box: Box, point: Point) -> float:
    return dist(
        point, (max(box.left, min(box.right, point[0])), max(box.top, min(box.bottom, point[1])))
    )


def flag_place(town: Point, size: Point, obstacles: Sequence[Box], towns: Iterable[Point]) -> Box:
    """A stack of flags, as near its town as there is room, and never seeming to be another's."""
    width, height = size
    others = [other for other in towns if 0 < dist(other, town) < 150]

    def candidates() -> Iterable[tuple[Box, float]]:
        for reach in (7, 12, 18, 24):
            for step in range(16):
                turn = -pi / 4 + step * pi / 8
                # Pushed out to a square, so that the corner of the stack clears the town too.
                dx, dy = (max(-1, min(1, 1.5 * each)) for each in (cos(turn), sin(turn)))
                at = town[0] + dx * (reach + width / 2), town[1] + dy * (reach + height / 2)
                box = around(at, width, height)
                rival = min((gap(box, other) for other in others), default=99)
                yield box, reach * 6 + step * 0.1 + 90 * max(0, gap(box, town) + 4 - rival)

    return _best(candidates(), obstacles)
