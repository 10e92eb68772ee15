"""Roads that keep to the land, as far as the towns allow."""

from collections.abc import Mapping
from itertools import combinations, product
from math import dist, inf

from ...atlas.rings import Point
from .land_mask import LandMask

_DETOUR = 1.45  # times the straight way, beyond which two towns get a road of their own
_WET = 0.1  # the share of a road that may cut across bays, since a true one would bend round them
_FERRYING = 6  # times as dear as land, for each stretch of water

Link = tuple[str, str]


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    def side(start: Point, end: Point, at: Point) -> float:
        return (end[0] - start[0]) * (at[1] - start[1]) - (end[1] - start[1]) * (at[0] - start[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def land_roads(towns: Mapping[str, Point], mask: LandMask) -> tuple[list[Link], list[Link]]:
    """Return the roads, and those of them that cross water because there is no other way.

    The shortest are built first, and each only if it saves a long way round.
    """
    water = {(a, b): mask.water_between(towns[a], towns[b]) for a, b in combinations(towns, 2)}
    length = {(a, b): dist(towns[a], towns[b]) for a, b in water}
    apart = {(a, b): 0 if a == b else inf for a, b in product(towns, repeat=2)}
    roads: list[Link] = []
    for a, b in sorted(water, key=lambda link: length[link] * (1 + _FERRYING * water[link])):
        crosses = (_cross(towns[a], towns[b], towns[c], towns[d]) for c, d in roads)
        is_short_cut = water[a, b] <= _WET and apart[a, b] > _DETOUR * length[a, b]
        if apart[a, b] == inf or (is_short_cut and not any(crosses)):
            roads.append((a, b))
            for c, d in apart:
                through = min(apart[c, a] + apart[b, d], apart[c, b] + apart[a, d])
                apart[c, d] = min(apart[c, d], through + length[a, b])
    return roads, [link for link in roads if water[link] > 2 * _WET]
