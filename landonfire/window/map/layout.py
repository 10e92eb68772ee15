"""Where names, pieces and tags go, so that none covers another.

Each has a list of places, the best first. What is in the way of something else moves, and a pair
that keeps clashing is made to matter more each round, until one of them gives way.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import cos, dist, pi, sin
from typing import NamedTuple

from ..ui.canvas import Box, Point

SCALES = {1.0: 0, 0.86: 70, 0.72: 190, 0.6: 420}  # of a town's pieces, and the penalty of each
_FOOT = 7  # units below the town's middle, at which its pieces stand
_NEAR = 150  # units, beyond which two towns' pieces cannot meet
_STRAY = 3  # units by which a thing must be nearer its own town than any other
_ROUNDS = 40
_MOVES = 250  # in one settling, besides one for each item


class Placement(NamedTuple):
    """A possible box for an item, relative to its town, with a penalty for how poor it is."""

    penalty: float
    box: Box


def box_around(at: Point, width: float, height: float | None = None) -> Box:
    box = Box(0, 0, width, height or width)
    box.center = at
    return box


def nearest_in(box: Box, point: Point) -> Point:
    x, y = point
    return max(box.left, min(box.right, x)), max(box.top, min(box.bottom, y))


def gap(box: Box, point: Point) -> float:
    return dist(point, nearest_in(box, point))


def _ranked(places: Iterable[Placement]) -> tuple[Placement, ...]:
    return tuple(sorted(places, key=lambda place: place.penalty))


def _ring(size: Point, reach: float) -> Iterable[tuple[int, Box]]:
    """Yield boxes all round the origin, pushed out to a square so that their corners clear it."""
    for step in range(24):
        turn = -pi / 4 + step * pi / 12
        dx, dy = (max(-1, min(1, 1.5 * each)) for each in (cos(turn), sin(turn)))
        yield step, box_around((dx * (reach + size[0] / 2), dy * (reach + size[1] / 2)), *size)


@lru_cache(maxsize=512)
def _name_places(width: float, height: float, symbol: float) -> tuple[Placement, ...]:
    below = max(_FOOT, symbol / 2) + height / 2 + 0.6
    places = [
        Placement(abs(slide) * 3, box_around((slide * width / 10, below), width, height))
        for slide in range(-6, 7)
    ]
    rings = (symbol / 2 + 0.6, 20), (13, 45), (19, 65), (27, 130), (38, 240), (50, 400)
    for reach, cost in rings:
        for _, box in _ring((width, height), reach):
            places.append(Placement(cost - box.centery / 3, box))
    return _ranked(places)


@lru_cache(maxsize=256)
def _stack_places(width: float, height: float) -> tuple[Placement, ...]:
    """Return the places for a stack. Each covers its town, so there is no doubt where it stands."""
    places = []
    for scale, cost in SCALES.items():
        wide, high = width * scale, height * scale
        for slide in (0, -0.13, 0.13, -0.26, 0.26, -0.4, 0.4):
            for drop in (0, 6, 12)[: 2 + (high > 36)]:
                box = Box((slide - 0.5) * wide, _FOOT + drop - high, wide, high)
                places.append(Placement(cost + 190 * abs(slide) + 5 * drop, box))
    return _ranked(places)


@lru_cache(maxsize=64)
def _tag_places(width: float, height: float) -> tuple[Placement, ...]:
    return _ranked(
        Placement(7 * reach + abs(box.centery + 4) / 2, box)
        for reach in (8, 13, 18, 24, 31, 40, 52)
        for _, box in _ring((width, height), reach)
    )


class _Item:
    def __init__(self, town: str, kind: str, places: Sequence[Placement]) -> None:
        self.town, self.kind, self.places = town, kind, places
        self.box, self.penalty = Box(), 0.0


class MapLayout:
    """The positions of everything on one board at one scale. Nothing moves unless it must."""

    def __init__(
        self, towns: Mapping[str, Point], symbols: Mapping[str, float], names: Mapping[str, Point]
    ) -> None:
        """`symbols` are the sizes of the towns' signs, and `names` those of their names."""
        self.towns = towns
        self._near = _neighbourhoods(towns)
        self._items: dict[str, dict[str, _Item]] = {town: {} for town in towns}
        self._sizes: dict[str, Mapping[str, Point]] = {"host": {}, "tags": {}}
        for town, size in symbols.items():
            self._put(town, "symbol", [Placement(0, box_around((0, 0), size * 0.9))])
        # Names first settle round the commonest group of bands, so that they seldom have to move.
        for town in symbols:
            self._put(town, "host", _stack_places(26, 19)[:1])
        for town, size in symbols.items():
            self._put(town, "name", _name_places(*names[town], size))
        self._settle(towns)
        self._homes = {town: items["name"].penalty for town, items in self._items.items()}
        for items in self._items.values():
            del items["host"]

    def box(self, town: str, kind: str) -> Box:
        """Return the box of a town's "symbol", "name", "tags" or "host" (its stack), if any."""
        item = self._items[town].get(kind)
        return item.box if item else Box()

    def arrange(self, stacks: Mapping[str, Point], tags: Mapping[str, Point]) -> None:
        """Find room for each town's stack and tags, given their sizes."""
        changed, eased = [], []
        for kind, sizes, places in (("host", stacks, _stack_places), ("tags", tags, _tag_places)):
            had, self._sizes[kind] = self._sizes[kind], sizes
            for town in (town for town in had if had[town] != sizes.get(town)):
                del self._items[town][kind]
                eased.append(town)
            for town in (town for town in sizes if had.get(town) != sizes[town]):
                self._put(town, kind, places(*sizes[town]))
                changed.append(town)
        self._settle(changed)
        for town in dict.fromkeys(near for each in eased for near in self._near[each][:5]):
            for item in self._items[town].values():
                home = self._homes[town] if item.kind == "name" else item.places[0].penalty
                if item.penalty > home:
                    self._ease(item)

    def _put(self, town: str, kind: str, places: Sequence[Placement]) -> None:
        item = self._items[town][kind] = _Item(town, kind, places)
        self._move(item, Counter())

    def _others(self, item: _Item) -> tuple[list[_Item], list[Box]]:
        """Return the items that this one must not cover. A stack may cover its own town's sign."""
        others = [other for town in self._near[item.town] for other in self._items[town].values()]
        others.remove(item)
        beneath = {"host": "symbol", "symbol": "host"}.get(item.kind, "")
        if own := self._items[item.town].get(beneath):
            others.remove(own)
        return others, [other.box for other in others]

    def _clashes(self, item: _Item) -> list[_Item]:
        others, boxes = self._others(item)
        return [others[hit] for hit in item.box.inflate(-1, -1).collidelistall(boxes)]

    def _strays(self, item: _Item, box: Box) -> float:
        """Return the penalty for a box that seems to belong to another town."""
        rivals = [self.towns[town] for town in self._near[item.town][1:6]]
        own, centre = self.towns[item.town], box.center
        astray = dist(centre, own) + _STRAY - min((dist(centre, at) for at in rivals), default=99)
        penalty = 900 + 40 * astray if astray > 0 else 0
        if item.kind != "host":
            nearest = min((gap(box, at) for at in rivals), default=99)
            penalty += 9 * max(0, gap(box, own) + _STRAY - nearest)
        return penalty

    def _ease(self, item: _Item) -> None:
        """Move an item to a better place, if one has come free."""
        (_, boxes), at = self._others(item), self.towns[item.town]
        for penalty, place in item.places:
            if penalty >= item.penalty:
                return
            box = place.move(at)
            if box.inflate(-1, -1).collidelist(boxes) < 0 and not self._strays(item, box):
                item.box, item.penalty = box, penalty

    def _move(self, item: _Item, clash_counts: Mapping[tuple[_Item, _Item], int]) -> None:
        """Move an item to the place that costs least, counting its overlaps."""
        (others, boxes), at = self._others(item), self.towns[item.town]
        least, best = float("inf"), item.places[0]
        weights: dict[int, int] = {}
        for place in item.places:
            if (cost := place.penalty) >= least:
                break
            box = place.box.move(at).inflate(-1, -1)
            for hit in box.collidelistall(boxes):
                if hit not in weights:
                    firm = 20 * (len(others[hit].places) == 1) + 3 * (others[hit].kind == "host")
                    weights[hit] = 1 + firm + clash_counts.get((item, others[hit]), 0)
                _, _, width, height = box.clip(boxes[hit])
                cost += weights[hit] * (60 + width * height / 3)
            if cost < least and (cost := cost + self._strays(item, box)) < least:
                least, best = cost, place
        item.box, item.penalty = best.box.move(at), best.penalty

    def _settle(self, towns: Iterable[str]) -> None:
        suspects = [item for town in towns for item in self._items[town].values()]
        clash_counts, moves = Counter[tuple[_Item, _Item]](), _MOVES + len(suspects)
        for _ in range(_ROUNDS):
            pairs = dict.fromkeys((a, b) for a in suspects for b in self._clashes(a))
            suspects = list(dict.fromkeys(item for pair in pairs for item in reversed(pair)))
            clash_counts.update(dict.fromkeys([*pairs, *((b, a) for a, b in pairs)], 1))
            for item in suspects:
                if len(item.places) > 1 and self._clashes(item) and (moves := moves - 1) > 0:
                    self._move(item, clash_counts)
            if moves <= 0 or not pairs:
                return


def _neighbourhoods(towns: Mapping[str, Point]) -> dict[str, list[str]]:
    """Return each town followed by its nearest others. A grid keeps this quick on a large board."""
    cells: dict[Point, list[str]] = defaultdict(list)
    for town, (x, y) in towns.items():
        cells[x // _NEAR, y // _NEAR].append(town)
    near = {}
    for town, at in towns.items():
        column, row = at[0] // _NEAR, at[1] // _NEAR
        close = [t for x in (-1, 0, 1) for y in (-1, 0, 1) for t in cells[column + x, row + y]]
        close.sort(key=lambda other: (other != town, dist(towns[other], at)))
        near[town] = [other for other in close[:16] if dist(towns[other], at) < _NEAR]
    return near
