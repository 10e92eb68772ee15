"""Panels, buttons, tooltips and the other furniture."""

from collections.abc import Callable, Iterator

from .canvas import Box, Canvas, Point, Tip
from .theme import (
    ALARM,
    ASIDE,
    BRIGHT,
    FAINT,
    GOLD,
    INK,
    PAPER,
    RULE,
    SCARLET,
    SHADE,
    SMALL,
    STRONG,
    Style,
)

PAD = 10
_TIP_WIDTH = 290


def cut(box: Box, height: float, gap: float = 0) -> Box:
    """Take a strip from the top of `box`, which shrinks."""
    strip = Box(box.left, box.top, box.width, height)
    box.update(box.left, box.top + height + gap, box.width, box.height - height - gap)
    return strip


def cut_bottom(box: Box, height: float, gap: float = 0) -> Box:
    box.height -= height + gap
    return Box(box.left, box.bottom + gap, box.width, height)


def across(box: Box, count: int, gap: float = 6) -> Iterator[Box]:
    width = (box.width - gap * (count - 1)) / count
    return (Box(box.left + n * (width + gap), box.top, width, box.height) for n in range(count))


def panel(canvas: Canvas, box: Box, colour: str = PAPER) -> Box:
    """A sheet of paper with a ruled border. Gives the room inside."""
    canvas.fill(box, colour, 2)
    canvas.outline(box.inflate(-6, -6), RULE, 0.6)
    return box.inflate(-2 * PAD, -2 * PAD + 4)


def button(
    canvas: Canvas,
    key: str,
    box: Box,
    label: str,
    action: Callable[[], object] | None,
    *,
    note: str = "",
    tip: Callable[[], Tip] | None = None,
    enabled: bool = True,
    primary: bool = False,
) -> None:
    """A disabled button keeps its action, so that pressing it can say why not."""
    pointed = canvas.hot(key, box, action, tip)
    if not (enabled and action):
        face, edge, ink = SHADE, RULE, "#85734f"
    elif primary:
        face, edge, ink = "#cb3528" if pointed else SCARLET, "#5a1408", BRIGHT
    else:
        face, edge, ink = GOLD if pointed else BRIGHT, FAINT, INK
    canvas.fill(box, face, 3)
    canvas.outline(box, edge, 1, 3)
    if note:
        taken = canvas.text(note, (box.right - 8, box.centery), SMALL.in_(ink), "right")
        canvas.text(
            label, (box.left + 8, box.centery), STRONG.in_(ink), room=box.width - taken - 20
        )
    else:
        canvas.text(label, box.center, STRONG.in_(ink), "centre", room=box.width - 10)


def gauge(canvas: Canvas, box: Box, value: int, limit: int, colour: str) -> None:
    """One cell a unit while they can be counted, and a plain bar beyond that."""
    if limit > 30:
        canvas.fill(box, SHADE)
        canvas.fill(Box(box.topleft, (box.width * min(1, value / limit), box.height)), colour)
    else:
        for place, cell in enumerate(across(box, limit, 1.5 if limit < 20 else 1)):
            canvas.fill(cell, colour if place < value else SHADE)
    canvas.outline(box.inflate(3, 3), RULE, 0.6)


def tooltip(canvas: Canvas, tip: Tip, beside: Box) -> None:
    width = _TIP_WIDTH - 2 * PAD
    parts: list[tuple[str, Style]] = [(tip.title, STRONG.at(15))]
    parts += [(line, SMALL.at(13)) for line in tip.lines]
    parts += [(tip.refusal, STRONG.at(13).in_(ALARM)), (tip.aside, ASIDE)]
    parts += [(tip.rule and f"Rule {tip.rule}", SMALL.in_(FAINT))]
    parts = [(text, style) for text, style in parts if text]
    height = sum(canvas.height_of(text, style, width) + 3 for text, style in parts) + 2 * PAD - 5
    box, middle = Box(beside.right + 14, beside.top, _TIP_WIDTH, height), canvas.map
    if middle and beside.centerx < middle.left:
        box.left = middle.left + 4
    elif middle and beside.centerx > middle.right:
        box.right = middle.right - 4
    elif middle:
        box.bottomleft = middle.right + 14, middle.bottom - 40
    box.clamp_ip(canvas.box.inflate(-8, -8))
    canvas.veil(box.move(3, 3), "#000000", 0.3)
    canvas.fill(box, BRIGHT, 3)
    canvas.outline(box, INK, 1, 3)
    at: Point = (box.left + PAD, box.top + PAD - 2)
    for text, style in parts:
        at = (at[0], canvas.paragraph(text, at, width, style) + 3)
