"""A part of the built-in world on the screen, which can be zoomed from the globe to a county."""

from math import cos, radians

import pygame

from .....atlas.svg_map import LAND, SEA, SEPIA
from .....workshop.places.bounds import KM, Bounds
from .....workshop.places.shapes import polygons_in
from ....ui.canvas import Box, Canvas, Point

_WORLD = 12.0, 12.0, 150.0  # the middle's longitude and latitude, and the height in degrees
_LEAST_HEIGHT = 0.2


class WorldView:
    def __init__(self) -> None:
        self.box = Box(0, 0, 2, 1)
        self.sight = _WORLD
        self._drawn: tuple[object, pygame.Surface] | None = None

    @property
    def _scales(self) -> Point:
        """Units to a degree of longitude, and to one of latitude."""
        _, lat, height = self.sight
        up = self.box.height / height
        return max(up * cos(radians(lat)) if height < 90 else 0, self.box.width / 360), up

    def at(self, lon: float, lat: float) -> Point:
        (across, up), (x, y, _) = self._scales, self.sight
        east = (lon - x + 180) % 360 - 180
        return self.box.centerx + east * across, self.box.centery - (lat - y) * up

    def place(self, at: Point) -> Point:
        """Return the longitude and the latitude under a point."""
        (across, up), (x, y, _) = self._scales, self.sight
        lat = y + (self.box.centery - at[1]) / up
        return x + (at[0] - self.box.centerx) / across, max(-84, min(84, lat))

    def show(self, frame: Bounds) -> None:
        wide = (frame.east - frame.west) * frame.narrowing * self.box.height / self.box.width
        self._look(*frame.middle, 1.45 * max(wide, frame.north - frame.south))

    def zoom(self, steps: float, about: Point) -> None:
        (lon, lat), (x, y, height), share = self.place(about), self.sight, 0.7**steps
        self._look(lon + (x - lon) * share, lat + (y - lat) * share, height * share)

    def _look(self, lon: float, lat: float, height: float) -> None:
        near = (lon + 180) % 360 - 180, max(-70, min(75, lat)), max(_LEAST_HEIGHT, height)
        self.sight = near if height < _WORLD[2] else _WORLD

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.box, area = box, canvas.pixels(box)
        if not self._drawn or self._drawn[0] != (self.sight, area.size):
            self._drawn = (self.sight, area.size), self._picture(area.size, canvas.scale)
        canvas.surface.blit(self._drawn[1], area)

    def _picture(self, size: tuple[int, int], scale: float) -> pygame.Surface:
        picture, (across, up) = pygame.Surface(size), self._scales
        picture.fill(SEA)
        (west, north), (east, south) = map(self.place, (self.box.topleft, self.box.bottomright))
        top = self.sight[1] + self.sight[2] / 2
        for kind, colours in (("land", (LAND, SEA)), ("lake", (SEA, LAND))):
            for polygon in polygons_in(kind, Bounds(west, south, east, north), KM / up):
                for place, ring in enumerate(polygon):
                    points = [
                        ((x - west) * across * scale, (top - y) * up * scale) for x, y in ring
                    ]
                    pygame.draw.polygon(picture, colours[bool(place)], points)
                    pygame.draw.aalines(picture, SEPIA, True, points)
        return picture
