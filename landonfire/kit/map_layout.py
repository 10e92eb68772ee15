"""Where everything lies on the printed map: how many tiles, each town's space, and the roads."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count, product
from math import cos, dist, hypot, sin, sqrt
from statistics import mean
from typing import NamedTuple

from reportlab.lib.units import mm

from ..atlas.projection import Chart, Frame, Point
from ..atlas.roads import Road, road
from .shapes import COUNTER, Box

SPACE = 2 * COUNTER + 3 * mm, COUNTER + 8 * mm  # two stacks side by side, under the name
_APART = SPACE[0] + 11 * mm, SPACE[1] + 11 * mm  # so that the road between two shows
_EDGE = SPACE[0] / 2 + 5 * mm
_SLIGHT = 2.5 * mm  # on average, for a town to be moved to make room
_ROOMY = 4.5  # times the towns' own area: a larger map would not be worth its paper


class Grid(NamedTuple):
    columns: int
    rows: int
    tile: tuple[float, float]  # upright, or on its side

    @property
    def tiles(self) -> int:
        return self.columns * self.rows

    @property
    def size(self) -> tuple[float, float]:
        return self.columns * self.tile[0], self.rows * self.tile[1]


class Layout(NamedTuple):
    grid: Grid
    frame: Frame
    towns: dict[str, Point]  # in points from the map's top left


def lay_out(chart: Chart, tile: tuple[float, float]) -> Layout:
    """Place the towns on the fewest tiles that leave them about where they belong."""
    need = len(chart.towns) * _APART[0] * _APART[1] / (tile[0] * tile[1])
    for grid in _grids(chart, tile, 1.8 * need):
        frame = chart.fit(*grid.size, _EDGE / 2)
        true = {name: frame.at(point) for name, point in chart.towns.items()}
        towns = _spread(true, grid.size)
        if grid.tiles >= _ROOMY * need or mean(dist(towns[t], true[t]) for t in true) < _SLIGHT:
            break
    return Layout(grid, frame, _without_overlaps(towns, grid.size))


def _grids(chart: Chart, tile: tuple[float, float], least: float) -> Iterator[Grid]:
    """Yield ever larger grids of tiles, each of which shows the board at a larger scale."""
    sides = range(1, int(3 * sqrt(least)) + 5)
    grids = [Grid(a, b, way) for a, b in product(sides, sides) for way in (tile, tile[::-1])]
    scales = {
        grid: chart.fit(*grid.size, _EDGE / 2).scale
        for grid in grids
        if grid.tiles >= least and max(grid.size) <= 3 * min(grid.size)
    }
    largest = 0.0
    for grid in sorted(scales, key=lambda each: (each.tiles, -scales[each])):
        if scales[grid] > 1.1 * largest:
            largest = scales[grid]
            yield grid


class _TownIndex:
    """Towns by the part of the map that they are in, so that near ones are quick to find."""

    def __init__(self, towns: Mapping[str, Point]) -> None:
        self._parts: dict[tuple[int, int], list[str]] = defaultdict(list)
        for name, at in towns.items():
            self.add(name, at)

    def add(self, name: str, at: Point) -> None:
        self._parts[int(at[0] // _APART[0]), int(at[1] // _APART[1])].append(name)

    def near(self, at: Point) -> list[str]:
        x, y = int(at[0] // _APART[0]), int(at[1] // _APART[1])
        around = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        return [name for part in around for name in self._parts.get(part, ())]


def _inside(at: Point, size: tuple[float, float]) -> Point:
    return min(max(at[0], _EDGE), size[0] - _EDGE), min(max(at[1], _EDGE), size[1] - _EDGE)


def _spread(true: Mapping[str, Point], size: tuple[float, float]) -> dict[str, Point]:
    """Return the towns' positions once those that overlap have pushed each other apart."""
    towns = {name: _inside(at, size) for name, at in true.items()}
    for _ in range(max(4, min(40, 4000 // len(towns)))):
        crowd, before = _TownIndex(towns), dict(towns)
        pairs = [(a, b) for a in towns for b in crowd.near(towns[a])[:30] if a < b]
        for a, b in pairs:
            (ax, ay), (bx, by) = towns[a], towns[b]
            across, down = _APART[0] - abs(bx - ax), _APART[1] - abs(by - ay)
            if min(across, down) > 0.1:
                dx = (across if bx > ax else -across) / 2 if across < down else 0
                dy = (down if by > ay else -down) / 2 if across >= down else 0
                towns[a] = _inside((ax - dx, ay - dy), size)
                towns[b] = _inside((bx + dx, by + dy), size)
        if towns == before:
            break
    return towns


def _without_overlaps(towns: Mapping[str, Point], size: tuple[float, float]) -> dict[str, Point]:
    """Move any town that still overlaps to the nearest free place, along a spiral."""
    placed: dict[str, Point] = {}
    crowd, reached = _TownIndex({}), defaultdict[tuple[int, int], int](int)
    for name, (x, y) in towns.items():
        part = int(x // _APART[0]), int(y // _APART[1])
        for step in count():
            step += reached[part] * (step > 0)  # a crowd need not search the same ground again
            far = 5 * mm * sqrt(step)
            at = _inside((x + far * cos(2.4 * step), y + far * sin(2.4 * step)), size)
            if all(
                abs(at[0] - placed[other][0]) > _APART[0] - 2 * mm
                or abs(at[1] - placed[other][1]) > _APART[1] - 2 * mm
                for other in crowd.near(at)
            ):
                break
        reached[part] = max(reached[part], step - 100)
        crowd.add(name, at)
        placed[name] = at
    return placed


def road_curves(links: list[tuple[str, str]], towns: Mapping[str, Point]) -> list[Road]:
    """Return the roads, bent around any other town that they would seem to enter."""
    crowd = _TownIndex(towns)

    def overlap(way: Road, ends: tuple[str, str]) -> int:
        steps = min(60, 2 + int(dist(way.start, way.end) / (4 * mm)))
        spaces = (
            (at, Box.around(towns[name], *SPACE).inset(-2 * mm))
            for at in (way.at(step / steps) for step in range(steps))
            for name in crowd.near(at)
            if name not in ends
        )
        return sum(box.x < x < box.right and box.y < y < box.top for (x, y), box in spaces)

    found = []
    for a, b in links:
        best = plain = road(a, b, towns[a], towns[b])
        least = overlap(plain, (a, b))
        for aside in (8, -8, 16, -16, 26, -26, 38, -38):
            if least and (now := overlap(way := _bent(plain, aside * mm), (a, b))) < least:
                best, least = way, now
        found.append(best)
    return found


def _bent(way: Road, aside: float) -> Road:
    dx, dy = way.end[0] - way.start[0], way.end[1] - way.start[1]
    x, y = -dy * aside / hypot(dx, dy), dx * aside / hypot(dx, dy)
    first, second = ((at[0] + x, at[1] + y) for at in (way.first, way.second))
    return way._replace(first=first, second=second)
