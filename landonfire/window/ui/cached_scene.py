"""A picture that is kept from frame to frame, so that only its changed parts are drawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import pygame

from .canvas import Box, Canvas, Hotspot
from .theme import TABLE

_SHARE = 0.13  # of a paced frame that is drawn afresh, unless one part is more
_PATIENCE = 3  # frames, after which a part that has been put off goes regardless


class _Part(NamedTuple):
    drawn_for: object
    hotspots: dict[str, Hotspot]
    box: Box
    waited: int = 0


class Scene:
    """Its parts must tile whatever they have ever covered: nothing else wipes them."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._parts: dict[str, _Part] = {}

    @contextmanager
    def frame(self, canvas: Canvas) -> Iterator[None]:
        """Collect the parts that are named within this block, and draw them at its end."""
        if self._made_for != (wanted := (canvas.surface.size, canvas.scale)):
            self._made_for, self._parts = wanted, {}
            self._picture = pygame.Surface(canvas.surface.size)
            self._picture.fill(TABLE)
        self._canvas, self._last, self._parts = canvas, self._parts, {}
        self._spent, self._relented = 0.0, False
        yield
        canvas.surface.blit(self._picture)

    def kept(self, name: str) -> bool:
        """Tell whether the last frame had this part, so that its pixels are still there."""
        return name in self._last

    def part(
        self,
        name: str,
        box: Box,
        state: object,
        draw: Callable[[Canvas, Box], object],
        *,
        hover: bool = True,
        urgent: bool = False,
    ) -> None:
        """Draw a part of the scene if its `state`, which is all that `draw` shows, has changed.

        With `hover`, it also shows what is pointed at. Unless it is `urgent`, a change may wait a
        few frames, so that no one frame is slow.
        """
        canvas, part = self._canvas, self._last.get(name)

        def wanted(hotspots: dict[str, Hotspot]) -> object:
            return tuple(box), hover and canvas.pointed in hotspots and canvas.pointed, state

        stale = part is None or part.drawn_for != wanted(part.hotspots)
        share = box.width * box.height / (canvas.box.width * canvas.box.height)
        if part and stale and not urgent and part.box == box and self._must_wait(part, share):
            part, canvas.unfinished = part._replace(waited=part.waited + 1), True
        elif part is None or stale:
            self._spent += share
            pointed = canvas.pointed if hover else ""
            sheet = Canvas(self._picture, canvas.scale, canvas.now, pointed, canvas.dress)
            if hover:
                sheet.fill(box.inflate(4, 4), TABLE)
            draw(sheet, box.copy())
            hotspots = {spot.key: spot for spot in sheet.hotspots}
            part = _Part(wanted(hotspots), hotspots, box.copy())
        self._parts[name] = part
        canvas.hotspots += part.hotspots.values()

    def _must_wait(self, part: _Part, share: float) -> bool:
        if not (self._canvas.paced and self._spent and self._spent + share > _SHARE):
            return False
        if part.waited >= _PATIENCE and not self._relented:
            self._relented = True
            return False
        return True
