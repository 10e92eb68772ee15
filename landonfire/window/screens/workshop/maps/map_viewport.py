"""The land and the sea under the editor's map, and which part of them is in sight."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import pygame
from pygame import Vector2

from .....atlas.projection import Chart, Frame, centre_of, chart, place_at
from .....atlas.svg_map import LAND
from .....scenario.board import Board, Place
from ....map.backdrop import Viewport
from ....ui.canvas import Box, Canvas, Point

_engraver = ThreadPoolExecutor(1)
_ZOOMS = 0.01, 5000  # units to a kilometre


def _ground_of(board: Board) -> Board:
    """Leave out what is drawn over the ground, so that a change to it needs no new engraving."""
    towns = {
        name: replace(town, name="", city=False, port=False) for name, town in board.towns.items()
    }
    return replace(board, capital="", towns=towns, roads=(), highways=())


class MapViewport:
    """Its projection is fixed when it is fitted, so that moving one town moves nothing else."""

    def __init__(self) -> None:
        self.frame = Frame(1, 0, 0)
        self.box = Box()
        self._fitted: object = None
        self.live = False  # frames come in real time, so none may wait for the engraver
        self._sketched = False
        self._shown: tuple[Viewport, pygame.Surface] | None = None
        self._wanted: Viewport | None = None
        self._coming: tuple[Viewport, Future[pygame.Surface]] | None = None

    def refit(self) -> None:
        self._fitted = None

    def lay_out(self, board: Board, box: Box) -> Chart:
        refit = self._fitted != (wanted := (tuple(box), board.coast))
        if refit:
            self._centre, self._fitted, self.box = centre_of(board), wanted, box.copy()
        self.chart = chart(replace(board, centre=self._centre))
        if refit:
            scale, x, y = self.chart.fit(box.width, box.height, margin=30)
            self.frame = Frame(scale, x + box.left, y + box.top)
        return self.chart

    def place(self, at: Point) -> Place:
        scale, x, y = self.frame
        return place_at(self._centre, ((at[0] - x) / scale, (at[1] - y) / scale))

    def pan(self, by: Point) -> None:
        self.frame = self.frame._replace(x=self.frame.x + by[0], y=self.frame.y + by[1])

    def zoom(self, steps: float, about: Point) -> None:
        scale, *origin = self.frame
        closer = max(_ZOOMS[0], min(_ZOOMS[1], scale * 1.25**steps))
        self.frame = Frame(closer, *(about + (Vector2(origin) - about) * closer / scale))

    @property
    def state(self) -> object:
        engraved = bool(self._coming and self._coming[1].done())
        return self.frame, self._fitted, self._sketched, engraved

    def finish(self) -> bool:
        """Render in full what is only sketched, and tell whether anything was."""
        sketched, self._sketched = self._sketched, False
        if sketched and self._shown:
            self._shown = self._shown[0], self._shown[0].engraved()
        return sketched

    def engrave(self) -> None:
        """Start on the picture that the last drawing lacked, unless one is under way."""
        if self.live and self._wanted and not self._coming:
            self._coming = self._wanted, _engraver.submit(self._wanted.engraved)

    def draw(self, canvas: Canvas) -> None:
        """Draw the map. Until a new picture is rendered, the last one is stretched to fit."""
        area, (scale, x, y) = canvas.pixels(self.box), (each * canvas.scale for each in self.frame)
        bare = replace(self.chart, board=_ground_of(self.chart.board))
        sight = Viewport(bare, Frame(scale, x - area.x, y - area.y), area.size, canvas.scale)
        if self._coming and self._coming[1].done():
            self._shown, self._coming = (self._coming[0], self._coming[1].result()), None
        self._wanted = None
        if not (self._shown and self._shown[0] == sight):
            self._wanted = sight
            if not (self.live and self._shown):
                self._shown, self._sketched = (sight, sight.sketched()), not self.live
        canvas.fill(self.box, LAND)
        if self._shown:
            (_, was, *_), image = self._shown
            ratio = sight.frame.scale / was.scale
            corner = Vector2(was.x, was.y) - Vector2(sight.frame.x, sight.frame.y) / ratio
            if part := image.get_rect().clip(corner, Vector2(area.size) / ratio):
                seen = image.subsurface(part)
                seen = seen if ratio == 1 else pygame.transform.scale_by(seen, ratio)
                canvas.surface.blit(seen, (part.topleft - corner) * ratio + area.topleft)
