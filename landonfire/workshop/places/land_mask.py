"""A coarse picture of a frame's land, for asking what is wet and what is dry."""

from itertools import product
from math import ceil, dist

from PIL import Image, ImageDraw

from ...atlas.rings import Point
from .bounds import KM, Bounds
from .shapes import polygons_in

_SEA, _LAKE = 0, -1  # Each mass of land has a number above these.
_PIXELS = 420
_SHORE = 5  # kilometres from the sea, within which a town is a port


class LandMask:
    """Its points are in pixels, which are as wide as they are high."""

    def __init__(self, frame: Bounds) -> None:
        self._frame, self._grain = frame, frame.span / _PIXELS
        self._image = Image.new("I", (_PIXELS + 1, _PIXELS + 1), _SEA)
        pen = ImageDraw.Draw(self._image)
        for kind in ("land", "lake"):
            for number, (outline, *holes) in enumerate(polygons_in(kind, frame, self._grain), 1):
                pen.polygon([self.at(*p) for p in outline], number if kind == "land" else _LAKE)
                for hole in holes if kind == "land" else ():
                    pen.polygon([self.at(*point) for point in hole], _SEA)

    def at(self, lon: float, lat: float) -> Point:
        frame, scale = self._frame, KM / self._grain
        east = frame.beside(lon) - frame.west
        return east * frame.narrowing * scale, (frame.north - lat) * scale

    def _ground(self, x: float, y: float) -> int:
        found = self._image.getpixel((min(_PIXELS, max(0, int(x))), min(_PIXELS, max(0, int(y)))))
        assert isinstance(found, int)
        return found

    def _around(self, point: Point) -> list[int]:
        """Return the ground within a short walk of a point, the nearest first."""
        reach = max(2, min(20, round(_SHORE / self._grain)))
        steps = sorted(product(range(-reach, reach + 1), repeat=2), key=lambda s: dist(s, (0, 0)))
        return [self._ground(point[0] + across, point[1] + down) for across, down in steps]

    def is_on_the_sea(self, point: Point) -> bool:
        return _SEA in self._around(point)

    def mass_at(self, point: Point) -> int:
        """Return the number of the land that a point is on or beside, or 0 if there is none."""
        return next((ground for ground in self._around(point) if ground > _SEA), _SEA)

    def water_between(self, a: Point, b: Point) -> float:
        """Return the share of a straight line that is over water."""
        steps = max(2, ceil(dist(a, b)))
        shares = (step / steps for step in range(1, steps))
        line = ((a[0] + (b[0] - a[0]) * s, a[1] + (b[1] - a[1]) * s) for s in shares)
        return sum(self._ground(*point) <= _SEA for point in line) / steps
