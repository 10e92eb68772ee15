"""The colours and decorations that the game's panels share."""

from functools import cache

import pygame

from ...scenario import Scenario
from ..ui.canvas import Box, Canvas, Point
from ..ui.focus import UNREACHED
from ..ui.theme import BRIGHT, GOLD, INK, RULE, STRONG

LEATHER = "#3a281b"
WORN = "#54402c"  # an empty place on the leather
BRASS = "#8f7442"
CREAM = "#f1e5c6"
DIM = "#c0ab84"
FIRE = "#ff9d7a"  # an alarm on the leather
SHADOW = "#140c06"


@cache
def _shaded(colour: str, toward: str, grey: int) -> str:
    """Mix a colour with another until it passes a level of grey."""
    start, lighter = pygame.Color(colour), pygame.Color(toward).grayscale().r > grey
    mixes = (start.lerp(toward, tenths / 10) for tenths in range(11))
    found = next(mix for mix in mixes if (mix.grayscale().r >= grey) == lighter)
    return f"#{found.r:02x}{found.g:02x}{found.b:02x}"


def on_paper(colour: str) -> str:
    return _shaded(colour, INK, 105)


def on_leather(colour: str) -> str:
    return _shaded(colour, "#ffffff", 175)


def invader_colour(scenario: Scenario) -> str:
    return scenario.sides.french_flag[0]


def leather_panel(canvas: Canvas, box: Box) -> Box:
    """Draw a leather panel, and return the room inside it."""
    canvas.fill(box, LEATHER, 3)
    canvas.outline(box, BRASS, 0.8, 3)
    return box.inflate(-18, -10)


def seal(canvas: Canvas, at: Point, radius: float, text: str, *, lit: bool = True) -> None:
    canvas.circle(at, radius, GOLD if lit else WORN)
    canvas.circle(at, radius, SHADOW, 1)
    canvas.circle(at, radius - 2.5, BRASS, 0.8)
    style = STRONG.at(radius * 1.3).in_(INK if lit else DIM)
    canvas.text(text, (at[0], at[1] - radius * 0.08), style, "centre", room=radius * 1.7)


def dim_portrait(canvas: Canvas, oval: Box) -> None:
    """Dim the portrait of someone who is not in the field."""
    shape = f'<ellipse cx="50" cy="60" rx="50" ry="60" fill="{LEATHER}" opacity=".55"/>'
    canvas.svg(shape, oval, "0 0 100 120")


def blank_card(canvas: Canvas, box: Box, colour: str = RULE) -> None:
    """Draw a blank card to lie over the map."""
    canvas.fill(box.move(3, 4), SHADOW, 9)
    canvas.fill(box, BRIGHT, 9)
    canvas.outline(box, INK, 1.2, 9)
    canvas.outline(box.inflate(-11, -11), colour, 1.8, 5)
    canvas.outline(box.inflate(-18, -18), colour, 0.6, 3)


def block_hotspots(canvas: Canvas, box: Box) -> None:
    """Put every hotspot in the box out of reach of the mouse and the keys."""
    canvas.hotspots[:] = [spot for spot in canvas.hotspots if not box.collidepoint(spot.box.center)]
    canvas.hot("cover", box, group=UNREACHED)
