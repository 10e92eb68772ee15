"""The surface that holds the map, which is redrawn only where it has changed."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVarTuple

import pygame

from ...ui.canvas import Canvas, Dress

Args = TypeVarTuple("Args")
_Stamp = tuple[pygame.Surface, tuple[int, int]]
_MOST_PATCHES = 40  # beyond which it is quicker to ink it all
_MOST_KNOWN = 1000


class _Recorder(pygame.Surface):
    """A surface that records what is blitted to it, and draws nothing."""

    def __init__(self) -> None:
        super().__init__((1, 1))
        self.stamps: list[_Stamp] = []

    def blit(self, source: pygame.Surface, dest: Any = (0, 0), *_: Any, **__: Any) -> pygame.Rect:
        self.stamps.append((source, dest))
        return source.get_rect(topleft=dest)


class _Mark(NamedTuple):
    stamps: list[_Stamp]
    area: pygame.Rect


class MapSurface:
    """A surface drawn from marks. A mark is a function, with arguments that decide all it shows.

    It may only stamp: text, art, SVG and circles, but no fills or lines.
    """

    def __init__(
        self, sheet: pygame.Surface, area: pygame.Rect, scale: float, dress: Dress
    ) -> None:
        area = area.clip(sheet.get_rect())
        self._image = sheet.subsurface(area)
        self._corner, self._recorder = area.topleft, _Recorder()
        self._canvas = Canvas(self._recorder, scale, dress=dress)
        self._ground: pygame.Surface | None = None
        self._inked: dict[Hashable, _Mark] = {}
        self._marks: dict[Hashable, _Mark] = {}
        self._known: dict[Hashable, _Mark] = {}

    def add(self, draw: Callable[[Canvas, *Args], object], *args: *Args) -> None:
        self._marks[draw, args] = self.prepare(draw, *args)

    def prepare(self, draw: Callable[[Canvas, *Args], object], *args: *Args) -> _Mark:
        """Return a mark's stamps. They are cached, since most marks soon come back."""
        key = draw, args
        if (mark := self._inked.get(key) or self._known.get(key)) is None:
            self._recorder.stamps = []
            draw(self._canvas, *args)
            left, top = self._corner
            stamps = [(image, (x - left, y - top)) for image, (x, y) in self._recorder.stamps]
            first, *rest = [pygame.Rect(at, image.size) for image, at in stamps] or [pygame.Rect()]
            mark = _Mark(stamps, first.unionall(rest))
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            self._known[key] = mark
        return mark

    def wipe(self) -> None:
        """Have the next frame redraw everything, as something else has drawn over the map."""
        self._ground = None

    def ink(self, ground: pygame.Surface, margin: int) -> None:
        """Show the marks added since the last time, in their order, and no others."""
        image, marks, inked = self._image, self._marks, self._inked
        inner = image.get_rect().inflate(-2 * margin, -2 * margin)
        patches: list[pygame.Rect] = []
        for key in marks.keys() ^ inked.keys():
            patch = (marks.get(key) or inked[key]).area.clip(inner)
            while (hit := patch.collidelist(patches)) >= 0:
                patch.union_ip(patches.pop(hit))
            patches.append(patch)
        if ground is not self._ground or len(patches) > _MOST_PATCHES:
            image.blit(ground)
            patches = [inner]
        else:
            for patch in patches:
                image.blit(ground, patch, patch)
        every = list(marks.values())
        areas = [mark.area for mark in every]
        for patch in patches:
            image.set_clip(patch)
            image.fblits([s for hit in patch.collidelistall(areas) for s in every[hit].stamps])
        image.set_clip(None)
        self._ground, self._inked, self._marks = ground, marks, {}
