"""Scatter signs for mountains, woods and bogs, clear of towns, roads and water."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, dist, floor
from random import Random

from .projection import Chart, Frame
from .rings import Point, Ring

_ROW, _STEP = 5.5, 10.0  # between the places where a sign may stand, in pens
_AROUND = 27  # pens from a town, within which the country has its terrain
_THICKEST = 0.55  # the share of the places in a range, a wood or a bog that have a sign
_INK = "#5b4229"
_OF_TOWN = {"hill": "hills", "wood": "wood", "bog": "bog"}


class Area:
    """Tells whether a point on one of the rows lies within some rings, by the non-zero rule."""

    def __init__(self, rings: Iterable[Ring], frame: Frame, row: float, rows: range) -> None:
        crossings: dict[int, list[tuple[float, int]]] = defaultdict(list)
        for ring in rings:
            for (ax, ay), (bx, by) in pairwise(map(frame.at, (*ring, ring[0]))):
                low, high = ceil((min(ay, by) - frame.y) / row), ceil((max(ay, by) - frame.y) / row)
                for line in range(max(low, rows.start), min(high, rows.stop)):
                    share = (frame.y + line * row - ay) / (by - ay)
                    crossings[line].append((ax + (bx - ax) * share, 1 if by > ay else -1))
        self._crossings: dict[int, list[float]] = defaultdict(list)  # where a row enters or leaves
        for line, found in crossings.items():
            depth = 0
            for x, way in sorted(found):
                if 0 in (depth, depth + way):
                    self._crossings[line].append(x)
                depth += way

    def holds(self, x: float, line: int) -> bool:
        return bisect(self._crossings.get(line, ()), x) % 2 == 1

    def shared(self, other: "Area") -> Iterator[tuple[int, float, float]]:
        """Yield the row, start and end of each stretch that lies within both areas."""
        for line, crossings in other._crossings.items():
            for a, b in pairwise(sorted(crossings + self._crossings.get(line, []))):
                if self.holds((a + b) / 2, line) and other.holds((a + b) / 2, line):
                    yield line, a, b


def _mountain(chance: Random, tall: float) -> str:
    """Draw a mountain that is lit from the left, and hatched on the right."""
    w, h = chance.uniform(7.5, 10.5), tall * chance.uniform(0.8, 1.25)
    lean = chance.uniform(-1.4, 1)
    rise = f"M{-w:.1f} 1Q{-w / 2:.1f} {-h / 4:.1f} {lean:.1f} {-h:.1f}"
    fall = f"Q{w / 2:.1f} {-h / 3:.1f} {w:.1f} 1"
    hatching = "".join(
        f"M{lean + (w - lean) * n / 6:.1f} {-h * (1 - n / 5) ** 1.3:.1f}L{w * n / 6 - 1:.1f} .6"
        for n in range(1, 5)
    )
    return (
        f'<path d="{rise}{fall}" fill="#e9dab2"/>'
        f'<path d="M{lean:.1f} {-h:.1f}{fall}H-1Z" fill="#c9b07e" stroke="none"/>'
        f'<path d="{hatching}" stroke-width=".35"/>'
    )


def _sign(kind: str, chance: Random) -> str:
    if kind in ("mountains", "hills"):
        return _mountain(chance, 10.5 if kind == "mountains" else 5)
    if kind == "wood":
        return "".join(
            f'<path d="M{x} {y}v-2m0 0c-3.6 0-3-4.8 0-4.8s3.6 4.8 0 4.8" fill="#93a56a" '
            'stroke-width=".45"/>'
            for x, y in ((-2.6, -0.6), (2.2, 1))[: chance.choice((1, 2, 2))]
        )
    if kind == "bog":
        return (
            '<path d="M-4.5 0h9M-2.5 1.6h6" stroke="#4f7477"/>'
            '<path d="M0-.4v-3M-1.2-.4l-1-2.2M1.2-.4l1-2.2" stroke="#5d6a3a"/>'
        )
    return '<path d="M-2 0h1.2M0 0h2.4M-.6 1.2h1.6" stroke-width=".4" opacity=".6"/>'


def scenery(
    chart: Chart, frame: Frame, size: tuple[int, int], pen: float, clear: Iterable[Point]
) -> Iterator[str]:
    """Yield signs from north to south, so that near ones hide far ones, avoiding `clear`."""
    row, step = _ROW * pen, _STEP * pen
    rows = range(floor(-frame.y / row), ceil((size[1] - frame.y) / row) + 2)

    def area(kind: str) -> Area:
        return Area(chart.rings(kind), frame, row, rows)

    def cell(x: float, y: float, side: float) -> Point:
        return x // (side * pen), y // (side * pen)

    land, lakes = area("land"), area("lake")
    has_coast = chart.has_coast
    marked = {"mountains": area("hills"), "wood": area("wood"), "bog": area("bog")}
    taken = {cell(x, y + 2 * pen, 5) for x, y in clear}
    towns: dict[Point, list[tuple[Point, str]]] = defaultdict(list)
    for name, town in chart.board.towns.items():
        at = frame.at(chart.towns[name])
        column, line = cell(at[0], at[1], _AROUND)
        for near in ((column + dx, line + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            towns[near].append((at, _OF_TOWN.get(town.terrain, "")))

    for number in rows:
        chance, y = Random(number), frame.y + number * row
        for place in range(floor(-frame.x / step), ceil((size[0] - frame.x) / step)):
            x, luck = frame.x + (place + number / 2 % 1) * step, chance.random()
            x += (luck * 97 % 1 - 0.5) * step / 2
            if luck >= _THICKEST or (has_coast and not land.holds(x, number)):
                continue
            corners = ((x - 7 * pen, number), (x + 7 * pen, number), (x, number - 2))
            ashore = not has_coast or all(land.holds(*corner) for corner in corners)
            if not ashore or cell(x, y, 5) in taken or lakes.holds(x, number):
                continue
            close = ((dist(at, (x, y)) / pen, own) for at, own in towns[cell(x, y, _AROUND)])
            away, own = min(close, default=(_AROUND, ""))
            kind = next((kind for kind, where in marked.items() if where.holds(x, number)), "")
            kind = kind or (own if away < _AROUND and luck < 0.22 else "")
            if away > 17 and (kind or luck < 0.13):
                move = f"translate({x:.1f} {y:.1f}) scale({pen:.2f})"
                yield (
                    f'<g transform="{move}" fill="none" stroke="{_INK}" stroke-width=".55" '
                    f'opacity=".85">{_sign(kind, chance)}</g>'
                )
