"""A frame on the globe."""

from collections.abc import Sequence
from math import cos, radians
from typing import NamedTuple

from ...scenario.globe import wrap_longitude

KM = 111.3  # in a degree of latitude
_POLE = 84


class Bounds(NamedTuple):
    """Its longitudes are counted on past 180°, so `east` is always the greater."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def around(cls, lon: float, lat: float, reach: float) -> "Bounds":
        """Return a square that reaches so many kilometres each way."""
        up, across = reach / KM, reach / KM / cos(radians(lat))
        return cls(lon - across, lat - up, lon + across, lat + up)

    @classmethod
    def of(cls, lons: Sequence[float], lats: Sequence[float]) -> "Bounds":
        return cls(min(lons), min(lats), max(lons), max(lats))

    @property
    def middle(self) -> tuple[float, float]:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    @property
    def narrowing(self) -> float:
        """The length of a degree of longitude here, against one of latitude."""
        return cos(radians(self.middle[1]))

    @property
    def span(self) -> float:
        """Its longer side, in kilometres."""
        return KM * max((self.east - self.west) * self.narrowing, self.north - self.south)

    def widened(self, kilometres: float) -> "Bounds":
        up = kilometres / KM
        across = min(up / self.narrowing, (350 - self.east + self.west) / 2)
        south, north = max(-_POLE, self.south - up), min(_POLE, self.north + up)
        return Bounds(self.west - across, south, self.east + across, north)

    def beside(self, lon: float) -> float:
        """Return a longitude as this frame counts it."""
        return wrap_longitude(lon, self.middle[0])

    def holds(self, lon: float, lat: float) -> bool:
        return self.south <= lat <= self.north and self.west <= self.beside(lon) <= self.east
