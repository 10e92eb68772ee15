"""Drawing in layout units, and the hotspots that a frame leaves for the mouse and the keys.

A layout is made for 1280 by 720 units or more, and is drawn at however many pixels there are.
Each frame is drawn afresh from the state, and says where it can be pointed at as it goes.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pygame

from . import sprites
from .theme import BRIGHT, INK, Style

Box = pygame.FRect
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

LEAST_SIZE = (1280, 720)
_LEADING = 1.2


class Tip(NamedTuple):
    title: str
    lines: Sequence[str] = ()
    refusal: str = ""
    aside: str = ""
    rule: str = ""


@dataclass(frozen=True)
class Hotspot:
    key: str  # the same from frame to frame
    box: Box
    action: Callable[[], object] | None = None
    tip: Callable[[], Tip] | None = None


class Canvas:
    def __init__(
        self, surface: pygame.Surface, now: float = 0, pointed: str = "", scale: float = 0
    ) -> None:
        self.surface = surface
        self.now = now  # seconds
        self.pointed = pointed  # the key of the hotspot under the mouse, or with the focus
        self.hotspots: list[Hotspot] = []
        self.map: Box | None = None  # tooltips keep off what is being pointed at there
        width, height = surface.get_size()
        self.scale = scale or min(width / LEAST_SIZE[0], height / LEAST_SIZE[1])
        self.box = Box(0, 0, width / self.scale, height / self.scale)

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def pixels(self, box: Box) -> pygame.Rect:
        left, top = self.px(box.left), self.px(box.top)
        return pygame.Rect(left, top, self.px(box.right) - left, self.px(box.bottom) - top)

    def hot(
        self,
        key: str,
        box: Box,
        action: Callable[[], object] | None = None,
        tip: Callable[[], Tip] | None = None,
    ) -> bool:
        """Register a hotspot over any already there. Tells whether it is pointed at."""
        clip = self.surface.get_clip()
        seen = box.clip(Box(*(edge / self.scale for edge in clip)))
        if seen.width and seen.height:
            self.hotspots.append(Hotspot(key, seen, action, tip))
        return key == self.pointed

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(self, box: Box, colour: str, radius: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.pixels(box), border_radius=self.px(radius))

    def outline(self, box: Box, colour: str, width: float = 1, radius: float = 0) -> None:
        pen = max(1, self.px(width))
        pygame.draw.rect(self.surface, colour, self.pixels(box), pen, self.px(radius))

    def veil(self, box: Box, colour: str, opacity: float) -> None:
        area = self.pixels(box)
        sheet = pygame.Surface(area.size)
        sheet.fill(colour)
        sheet.set_alpha(round(255 * opacity))
        self.surface.blit(sheet, area)

    def line(self, a: Point, b: Point, colour: str, width: float = 1) -> None:
        ends = [(x * self.scale, y * self.scale) for x, y in (a, b)]
        pygame.draw.aaline(self.surface, colour, ends[0], ends[1], max(1, self.px(width)))

    def circle(self, at: Point, radius: float, colour: str, width: float = 0) -> None:
        centre = (self.px(at[0]), self.px(at[1]))
        pen = max(1, self.px(width)) if width else 0
        pygame.draw.aacircle(self.surface, colour, centre, max(1, self.px(radius)), pen)

    def stamp(self, image: pygame.Surface, at: Point) -> None:
        """Centre an image on a point."""
        self.surface.blit(image, image.get_rect(center=(self.px(at[0]), self.px(at[1]))))

    def art(self, name: str, at: Point, size: float, ink: str = INK, fill: str = BRIGHT) -> None:
        self.stamp(sprites.art(name, self.px(size), ink, fill), at)

    def svg(self, elements: str, box: Box, view_box: str) -> None:
        size = max(1, self.px(box.width)), max(1, self.px(box.height))
        self.stamp(sprites.drawing(elements, *size, view_box), box.center)

    def width_of(self, text: str, style: Style) -> float:
        return sprites.font(style.face, self.px(style.size)).size(text)[0] / self.scale

    def text(
        self,
        text: str,
        at: Point,
        style: Style,
        align: Align = "left",
        *,
        room: float | None = None,
        halo: str = "",
    ) -> float:
        """One line, centred on `at`'s height, and shrunk or cut to fit `room`. Gives its width."""
        if room is not None and (width := self.width_of(text, style)) > room:
            style = style.at(style.size * max(0.8, room / width) - 0.3)
            while len(text) > 1 and self.width_of(text, style) > room:
                text = text[:-2].rstrip() + "…"
        image = sprites.lettering(text, style.face, self.px(style.size), style.colour, halo)
        anchor = {"left": "midleft", "centre": "center", "right": "midright"}[align]
        self.surface.blit(image, image.get_rect(**{anchor: (self.px(at[0]), self.px(at[1]))}))
        return image.width / self.scale

    def _lines(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        return sprites.wrapped(text, style.face, self.px(style.size), self.px(width))

    def height_of(self, text: str, style: Style, width: float) -> float:
        return len(self._lines(text, style, width)) * style.size * _LEADING

    def paragraph(
        self, text: str, at: Point, width: float, style: Style, align: Align = "left"
    ) -> float:
        """Wrapped text, downward from `at`. Gives the height at which it ends."""
        x = at[0] + {"left": 0, "centre": width / 2, "right": width}[align]
        y, step = at[1], style.size * _LEADING
        for line in self._lines(text, style, width):
            self.text(line, (x, y + step / 2), style, align, room=width + 1)
            y += step
        return y
