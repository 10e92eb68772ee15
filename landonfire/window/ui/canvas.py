"""Drawing in layout units, and the hotspots that a frame leaves for the mouse and the keys.

A layout is made for 1280 by 720 units or more, and is drawn at however many pixels there are.
A larger text size makes the units larger, and so leaves fewer of them: 640 by 360 at 200%. A screen
says in `Screen.least` how few it needs, and with fewer it is seen through a `Magnifier`. Content
that is too tall goes in a `Pane`. Code that draws a control also registers its hotspot.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import pygame

from ...rules.queries import Refusal
from ...scenario import Scenario
from ...text.vocabulary import Vocabulary, vocabulary_of
from . import sprites
from .theme import BRIGHT, INK, Style

Box = pygame.FRect
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

LEAST_SIZE = (1280, 720)
TEXT_SIZES = {"small": 0.88, "normal": 1.0, "large": 1.12, "largest": 1.25}
TEXT_SIZES |= {"150%": 1.5, "175%": 1.75, "200%": 2.0}
ROOMY = (1024, 576)  # the units that are left at 125%
TIGHT = (640, 360)  # and at 200%
LEADING = 1.2
_SHIFTS = {"left": 0.5, "centre": 0.0, "right": -0.5}


class Tip(NamedTuple):
    title: str
    lines: Sequence[str] = ()
    refusal: Refusal | str | None = None  # Or a warning.
    aside: str = ""
    rule: str = ""
    emblem: str = ""

    @property
    def cited(self) -> str:
        """The rule that a player would want to read about it."""
        return self.refusal.rule if isinstance(self.refusal, Refusal) else self.rule


class Hotspot(NamedTuple):
    key: str  # the same from frame to frame
    box: Box
    action: Callable[[], object] | None = None
    tip: Callable[[], Tip] | None = None
    group: str = ""  # Tab stops once in a group, and the arrows move within it


def scale_for(surface: pygame.Surface, text_size: str = "normal") -> float:
    """Return the pixels to one layout unit."""
    width, height = surface.get_size()
    return min(width / LEAST_SIZE[0], height / LEAST_SIZE[1]) * TEXT_SIZES[text_size]


class Dress(NamedTuple):
    """How a scenario has things drawn and named."""

    period: str | None = None
    vocabulary: Vocabulary = Vocabulary()

    @classmethod
    def of(cls, scenario: Scenario | None) -> "Dress":
        return cls(scenario.period, vocabulary_of(scenario)) if scenario else cls()


_PLAIN = Dress()


class _Worded(str):
    """A line that has its scenario's nouns already. A name may have been broken across two."""


class Canvas:
    def __init__(
        self,
        surface: pygame.Surface,
        scale: float,
        now: float = 0,
        pointed: str = "",
        dress: Dress = _PLAIN,
    ) -> None:
        self.dress = dress
        self.surface = surface
        self.now = now  # seconds
        self.pointed = pointed  # the key of the hotspot under the mouse, or with the focus
        self.hotspots: list[Hotspot] = []
        self.map: Box | None = None  # tooltips keep off what is being pointed at there
        self.scale = scale
        self.box = Box(0, 0, surface.width / scale, surface.height / scale)
        self.sight = self.box  # the part that the window shows
        self.paced = False  # another frame can follow at once, so some work may be left to it
        self.unfinished = False  # and some was
        self._to_frame = 1.0

    @property
    def cramped(self) -> bool:
        """The text is so large that a layout must give something up."""
        return self.box.width < ROOMY[0] - 1 or self.box.height < ROOMY[1] - 1

    def scaled(self, factor: float) -> "Canvas":
        """Return this canvas in units `factor` times as large. The two share their hotspots."""
        other = Canvas(self.surface, self.scale * factor, self.now, self.pointed, self.dress)
        other.hotspots, other._to_frame = self.hotspots, self._to_frame * factor
        return other

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def pixels(self, box: Box) -> pygame.Rect:
        (x, y, width, height), scale = box, self.scale
        left, top = round(x * scale), round(y * scale)
        return pygame.Rect(
            left, top, round((x + width) * scale) - left, round((y + height) * scale) - top
        )

    def hot(
        self,
        key: str,
        box: Box,
        action: Callable[[], object] | None = None,
        tip: Callable[[], Tip] | None = None,
        group: str = "",
    ) -> bool:
        """Register a hotspot over any already there. Tells whether it is pointed at."""
        seen = self.surface.get_clip().clip(self.pixels(box))
        if seen:
            (x, y, width, height), unit = seen, self._to_frame / self.scale
            area = Box(x * unit, y * unit, width * unit, height * unit)
            self.hotspots.append(Hotspot(key, area, action, tip, group))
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
        area, corner = self.pixels(box), self.px(radius)
        if not radius:
            self.surface.fill(colour, area)
        elif area.height < 8 * corner + 8:
            pygame.draw.rect(self.surface, colour, area, 0, corner)
        else:  # rounded shapes are slow to fill, so only its two ends are
            end = 2 * corner + 2
            for top in (area.top, area.bottom - end):
                pygame.draw.rect(self.surface, colour, (area.x, top, area.width, end), 0, corner)
            self.surface.fill(colour, area.inflate(0, -end).clip(self.surface.get_rect()))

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
        pen = max(1, self.px(width)) if width else 0
        self.stamp(sprites.circle(max(1, self.px(radius)), colour, pen), at)

    def stamp(self, image: pygame.Surface, at: Point) -> None:
        """Centre an image on a point."""
        (width, height), scale = image.size, self.scale
        corner = round(at[0] * scale - width / 2), round(at[1] * scale - height / 2)
        self.surface.blit(image, corner)

    def art(self, name: str, at: Point, size: float, ink: str = INK, fill: str = BRIGHT) -> None:
        self.stamp(sprites.art(name, self.px(size), ink, fill, self.dress.period), at)

    def svg(self, elements: str, box: Box, view_box: str) -> None:
        size = max(1, self.px(box.width)), max(1, self.px(box.height))
        self.stamp(sprites.drawing(elements, *size, view_box), box.center)

    def _worded(self, text: str) -> str:
        return text if isinstance(text, _Worded) else self.dress.vocabulary.say(text)

    def width_of(self, text: str, style: Style) -> float:
        return sprites.width(self._worded(text), style.face, self.px(style.size)) / self.scale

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
        """Draw one line, shrunk or cut to fit `room`, and return its width."""
        text = _Worded(self._worded(text))
        if room is not None and (width := self.width_of(text, style)) > room:
            least = style.size * 0.8
            style = style.at(max(least, style.size * room / width))
            while style.size > least and self.width_of(text, style) > room:
                style = style.at(style.size - 0.3)
            text = sprites.cut_to(text, style.face, self.px(style.size), self.px(room))
        image = sprites.lettering(text, style.face, self.px(style.size), style.colour, halo)
        width = image.width / self.scale
        self.stamp(image, (at[0] + width * _SHIFTS[align], at[1]))
        return width

    def lines(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        lines = sprites.wrapped(self._worded(text), style.face, self.px(style.size), self.px(width))
        return tuple(map(_Worded, lines))

    def height_of(self, text: str, style: Style, width: float) -> float:
        return len(self.lines(text, style, width)) * style.size * LEADING

    def paragraph(
        self, text: str, at: Point, width: float, style: Style, align: Align = "left"
    ) -> float:
        """Draw wrapped text downward from `at`, and return the height at which it ends."""
        x = at[0] + {"left": 0, "centre": width / 2, "right": width}[align]
        y, step = at[1], style.size * LEADING
        for line in self.lines(text, style, width):
            self.text(line, (x, y + step / 2), style, align)
            y += step
        return y
