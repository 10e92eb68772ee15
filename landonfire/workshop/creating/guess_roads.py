"""Roads for towns that have none."""

from collections.abc import Iterator, Mapping
from heapq import nsmallest
from math import cos, dist, radians
from statistics import mean

from ...scenario.board import Place
from ...scenario.globe import unwrapped_longitudes

Point = tuple[float, float]
_NEAREST = 6


def guess_roads(towns: Mapping[str, Place]) -> list[tuple[str, str]]:
    """Join near neighbours with no town between them, and add what it takes to connect all."""
    squeeze = cos(radians(mean(town.lat for town in towns.values())))
    places = zip(unwrapped_longitudes(towns.values()), towns.values(), strict=True)
    points, names = [(lon * squeeze, town.lat) for lon, town in places], list(towns)
    links = {(min(ends), max(ends)) for ends in (*_unblocked(points), *_spanning(points))}
    return [(names[a], names[b]) for a, b in sorted(links)]


def _unblocked(points: list[Point]) -> Iterator[tuple[int, int]]:
    """Yield the links of the Gabriel graph among each point's nearest. No two of them cross."""
    for a, here in enumerate(points):
        away = [dist(here, there) for there in points]
        near = nsmallest(_NEAREST + 1, range(len(points)), key=away.__getitem__)[1:]
        for place, b in enumerate(near):
            detours = (away[c] ** 2 + dist(points[c], points[b]) ** 2 for c in near[:place])
            if all(detour > away[b] ** 2 * 1.01 for detour in detours):
                yield a, b


def _spanning(points: list[Point]) -> Iterator[tuple[int, int]]:
    """Yield the links of the shortest spanning tree, by Prim's algorithm."""
    gaps = {b: (dist(points[0], points[b]), 0) for b in range(1, len(points))}
    while gaps:
        joined = min(gaps, key=gaps.__getitem__)
        yield gaps.pop(joined)[1], joined
        for b, (gap, _) in gaps.items():
            if (nearer := dist(points[joined], points[b])) < gap:
                gaps[b] = nearer, joined
