"""Outline provinces that the coast file lacks, by giving each town the land nearest to it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, cos, dist, sin, tau
from statistics import median
from typing import NamedTuple

from .projection import Chart
from .rings import Point, Ring

_CORNERS = 20  # of the country around a town that stands alone
_Corner = tuple[Point, str]  # a point, and the town beyond the side that starts there, or ""


class Province(NamedTuple):
    """A province's shape in kilometres. Its `patches` are closed, and the rest are open lines."""

    patches: list[Ring]
    borders: list[Ring]  # with a later province
    outline: list[Ring]  # with any province, or none


def _nearer_part(patch: list[_Corner], own: Point, other: Point, name: str) -> list[_Corner]:
    """Return the part of a patch that is nearer to its own town than to the other."""

    def beyond(at: Point) -> float:
        return dist(at, own) ** 2 - dist(at, other) ** 2

    kept: list[_Corner] = []
    for (a, side), (b, _) in pairwise((*patch, *patch[:1])):
        here, there = beyond(a), beyond(b)
        if here <= 0:
            kept.append((a, side))
        if (here <= 0) != (there <= 0):
            share = here / (here - there)
            crossing = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
            kept.append((crossing, name if here <= 0 else side))
    return kept


def _patch(town: str, near: Iterable[str], places: dict[str, Point], reach: float) -> list[_Corner]:
    x, y = own = places[town]
    turns = (tau * step / _CORNERS for step in range(_CORNERS))
    patch = [((x + reach * cos(turn), y + reach * sin(turn)), "") for turn in turns]
    for away, other in sorted((dist(own, places[other]), other) for other in near):
        if away > 2 * max((dist(own, at) for at, _ in patch), default=0):
            break
        patch = _nearer_part(patch, own, places[other], other) if away else patch
    return patch


def _wavy_line(a: Point, b: Point, reach: float) -> Ring:
    """Return a wavy line. The waves depend only on position, so a border's two sides match."""
    steps = max(1, ceil(9 * dist(a, b) / reach))
    shares = (step / steps for step in range(steps + 1))
    points = (
        ((a[0] + (b[0] - a[0]) * s) / reach, (a[1] + (b[1] - a[1]) * s) / reach) for s in shares
    )

    def stray(u: float, v: float) -> float:
        return 0.07 * sin(4.1 * v + 1.3 * u) + 0.025 * sin(11 * v - 5 * u)

    return tuple(((x + stray(x, y)) * reach, (y + stray(y + 2, x)) * reach) for x, y in points)


@lru_cache(maxsize=4)
def provinces(chart: Chart) -> dict[str, Province]:
    board, places = chart.board, chart.towns
    lengths = [dist(places[a], places[b]) for a, b in board.roads + board.highways]
    reach = max(0.01, 0.85 * median(lengths or [30]))
    squares: dict[Point, list[str]] = defaultdict(list)
    for town, (x, y) in places.items():
        squares[x // (2 * reach), y // (2 * reach)].append(town)
    found = {name: Province([], [], []) for name in board.provinces}
    for (x, y), towns in squares.items():
        around = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        near = [other for square in around for other in squares.get(square, ())]
        for town in towns:
            patch, own = _patch(town, near, places, reach), board.towns[town].province
            ring: list[Point] = []
            for (a, beyond), (b, _) in pairwise((*patch, *patch[:1])):
                ring += (side := _wavy_line(a, b, reach))
                other = board.towns[beyond].province if beyond else ""
                if other != own:
                    found[own].outline.append(side)
                if other > own:
                    found[own].borders.append(side)
            if ring:
                found[own].patches.append(tuple(ring))
    return found
