"""Arithmetic on longitudes, which wrap around: 179° east is two degrees from 179° west."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, hypot, radians

from .board import Place

_LEAST_GAP = 90  # degrees. Towns that leave no such gap are a map of the world.


def wrap_offset(lon: float, other: float) -> int:
    """Return the multiple of 360° that brings a longitude nearest to another."""
    return 360 * round((other - lon) / 360)


def wrap_longitude(lon: float, other: float = 0) -> float:
    """Return the same meridian as a longitude within 180° of another."""
    return lon + wrap_offset(lon, other)


def unwrapped_longitudes(places: Iterable[Place]) -> list[float]:
    """Return the places' longitudes, counted on past 180° if that keeps them together."""
    lons = [place.lon for place in places]
    gap, edge = max(((b - a, a) for a, b in pairwise(sorted(lons))), default=(0, 0))
    if gap <= _LEAST_GAP or gap <= 360 - (max(lons) - min(lons)):
        return lons
    return [lon + 360 if lon <= edge else lon for lon in lons]


def distance_between(a: Place, b: Place) -> float:
    """Return the distance between two places of one country, in degrees of latitude."""
    return hypot(a.lat - b.lat, wrap_longitude(a.lon - b.lon) * cos(radians((a.lat + b.lat) / 2)))
