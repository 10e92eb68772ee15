"""Which part of the map is in sight, and how large its pieces are drawn."""

from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from math import dist, log
from statistics import median

import pygame
from pygame import Vector2

from ...atlas.projection import Frame, chart
from ...scenario import Scenario
from ..ui.canvas import Box, Canvas, Point
from .backdrop import Backdrop, Viewport, is_cached, whole_board
from .layers.lighting import Lighting

_SPACING = 52  # units that the pieces need between two towns of the usual distance apart
_HEADROOM = 58  # units, for a town with two rows of pieces
_REST = 0.2  # seconds without a change, after which the engraving is drawn sharp again
_GLIDE = 0.35  # seconds that the view takes to follow the action
_engraver = ThreadPoolExecutor(1)


def usual_distance(scenario: Scenario, towns: dict[str, Point]) -> float:
    """Return the median distance from a town to its nearest neighbour, in kilometres."""
    links = scenario.board.neighbours.items()
    nearest = [min(dist(towns[a], towns[b]) for b in near) for a, near in links if near]
    return max(0.01, median(nearest or [30]))


class Camera:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self.chart = scenario, chart(scenario.board)
        self._usual = usual_distance(scenario, self.chart.towns)
        self._most_zoom = max(4, (len(self.chart.towns) / 3) ** 0.5)
        self._zoom, self._pan = 1.0, Vector2()
        self.box = Box()
        self._fitted: tuple[object, Frame] | None = None
        self._whole: tuple[object, Backdrop] | None = None
        self._wanted: object = None
        self._sharp_at: float | None = None
        self._engraving: Future[pygame.Surface] | None = None
        self._sharp: Backdrop | None = None  # The sharp backdrop for the current frame.
        self._draft: tuple[Lighting, pygame.Surface] | None = None
        self._glide: tuple[float, Vector2, Vector2] | None = None  # when, from where, and to where

    def zoom(self, steps: float, about: Point) -> None:
        zoom = min(self._most_zoom, max(1, self._zoom * 1.25**steps))
        anchor = Vector2(about) - self.box.center
        pan, self._pan = anchor - (anchor - self._pan) * zoom / self._zoom, Vector2()
        self._zoom = 1 if zoom < 1.01 else zoom
        self.pan((pan.x, pan.y))

    def pan(self, by: Point) -> None:
        x, y = Vector2(self.box.size) * (self._zoom - 1) / 2
        pan, self._glide = self._pan + by, None
        self._pan = Vector2(max(-x, min(x, pan.x)), max(-y, min(y, pan.y)))

    def follow(self, towns: Collection[str], now: float) -> None:
        """Glide to where something is happening, drawing back if it will not all fit."""
        if not (self.zoomed and towns and self._fitted):
            return
        xs, ys = zip(*(self.frame.at(self.chart.towns[town]) for town in towns), strict=True)
        spread = max((max(xs) - min(xs)) / self.box.width, (max(ys) - min(ys)) / self.box.height)
        if spread > 0.8:
            self.zoom(log(0.8 / spread, 1.25), self.box.center)
        start, places = self._pan, zip(*(self.chart.towns[town] for town in towns), strict=True)
        x, y = ((min(each) + max(each)) / 2 for each in places)
        self._show((x, y), 0.4 if len(towns) == 1 else 1)
        if self._pan != start:
            self._pan, self._glide = start, (now, start, self._pan)

    def bring_into_sight(self, town: str) -> None:
        self._show(self.chart.towns[town], 0.4)

    def _show(self, place: Point, margin: float) -> None:
        if self._fitted:
            at = Vector2(self._frame(self._fitted[1]).at(place))
            inner = self.box.inflate(-margin * self.box.width, -margin * self.box.height)
            by = Vector2(Box(at, (0, 0)).clamp(inner).topleft) - at
            self.pan((by.x, by.y))

    def _fit(self, width: float, height: float) -> Frame:
        """Return the frame that fits the board, with room for pieces on its northernmost town."""
        fit = self.chart.fit(width, height, margin=9)
        lacking = max(0, _HEADROOM - min(fit.at(at)[1] for at in self.chart.towns.values()))
        fit = self.chart.fit(width, height - lacking, margin=9)
        return fit._replace(y=fit.y + lacking)

    def _frame(self, fit: Frame) -> Frame:
        box, zoom = self.box, self._zoom
        origin = (Vector2(fit.x, fit.y) - Vector2(box.size) / 2) * zoom + box.center + self._pan
        return Frame(fit.scale * zoom, origin.x, origin.y)

    @property
    def zoomed(self) -> bool:
        return self._zoom > 1

    def sharpening(self) -> bool:
        awaited = self._engraving is not None and not self._engraving.done()
        return (self._sharp_at is not None and not awaited) or self._glide is not None

    @property
    def whole(self) -> Backdrop:
        """The latest backdrop of the whole board."""
        assert self._whole, "nothing has been looked at"
        return self._whole[1]

    def look(self, canvas: Canvas, box: Box, lighting: Lighting) -> None:
        """Set `frame`, the `size` of the pieces' units, and the `image` beneath them."""
        self.box = box
        if self._glide:
            began, start, end = self._glide
            done = max(0, min(1, (canvas.now - began) / _GLIDE))
            self._pan, self._glide = start.smoothstep(end, done), self._glide if done < 1 else None
        if not self._whole:
            self._zoom = 1
        if not self._fitted or self._fitted[0] != box.size:
            self._fitted = box.size, self._fit(*box.size)
            self.pan((0, 0))
        self.frame = self._frame(self._fitted[1])
        self.size = min(self._zoom**0.25, self.frame.scale * self._usual / _SPACING)
        area, scale = canvas.pixels(box), canvas.scale
        zoom, x, y = (each * scale for each in self.frame)
        pixels = Frame(zoom, x - area.x, y - area.y)
        wanted = (area.size, tuple(round(each, 3) for each in pixels))
        if wanted != self._wanted:
            self._wanted, self._sharp_at = wanted, canvas.now + _REST * bool(self._whole)
            if self._engraving:
                self._engraving.cancel()
            self._sharp = self._draft = self._engraving = None
            if self._whole and self._whole[0] == wanted:
                self._sharp, self._sharp_at = self.whole, None
        if self._sharp_at is not None and canvas.now >= self._sharp_at:
            viewport = Viewport(self.chart, pixels, area.size, scale * max(0.4, self.size))
            self._sharpen(viewport, paced=canvas.paced)
        if self._sharp:
            self.image = self._sharp.lit(lighting)
        elif not self._draft or self._draft[0] != lighting:
            self.image = self.whole.stretched(pixels, area.size, lighting)
            self._draft = lighting, self.image

    def _sharpen(self, viewport: Viewport, *, paced: bool) -> None:
        """Render the map sharply. If `paced`, a thread does it while a draft is shown."""
        scenario, job = self._scenario, self._engraving
        if paced and not job and (self.zoomed or not is_cached(scenario, viewport)):
            if not self._whole:
                self._sharp = Backdrop(scenario, viewport, viewport.sketched())
                self._whole = None, self._sharp
                return  # the engraver would only slow the rest of the first frame
            job = self._engraving = _engraver.submit(viewport.engraved)
        if job and not job.done():
            return
        ground, self._engraving, self._sharp_at = job.result() if job else None, None, None
        if self.zoomed:
            self._sharp = Backdrop(scenario, viewport, ground, ornaments=False)
        else:
            self._sharp = whole_board(scenario, viewport, ground)
            self._whole = self._wanted, self._sharp
