"""The tooltip, which keeps clear of what is being pointed at."""

from .canvas import ROOMY, Box, Canvas, Tip
from .theme import ALARM, ASIDE, BLUE, BRIGHT, INK, SMALL, STRONG, Style
from .widgets import PAD

_WIDTH = 290
_EMBLEM = 64


def draw_tooltip(canvas: Canvas, tip: Tip, beside: Box, *, by_keys: bool) -> None:
    middle = None if canvas.sight.width < ROOMY[0] - 1 else canvas.map
    on_map = middle is not None and middle.left <= beside.centerx <= middle.right
    outer = middle.left - 10 if middle and on_map else _WIDTH
    width, way = outer - 2 * PAD, "F1" if by_keys else "Right-click"
    parts: list[tuple[str, Style]] = [(tip.title, STRONG.at(15))]
    parts += [(line, SMALL.at(13)) for line in tip.lines]
    parts += [(str(tip.refusal or ""), STRONG.at(13).in_(ALARM)), (tip.aside[:400], ASIDE)]
    parts += [(tip.cited and f"{way} to read rule {tip.cited}", SMALL.in_(BLUE))]
    parts = [(text, style) for text, style in parts if text]
    height = sum(canvas.height_of(text, style, width) + 3 for text, style in parts) + 2 * PAD - 5
    box = Box(beside.left, beside.bottom + 8, outer, height + _EMBLEM * bool(tip.emblem))
    if middle and on_map:
        # Over the order buttons, it hides neither the map nor the meters and the forecast.
        box.bottomleft = canvas.box.left + 4, canvas.box.bottom
    elif middle and beside.centerx < middle.left:
        box.topleft = middle.left + 4, beside.top
    elif middle:
        box.topright = middle.right - 4, beside.top
    elif box.bottom > canvas.sight.bottom:
        box.bottom = beside.top - 8
    box.clamp_ip(canvas.sight.inflate(-8, -8))
    canvas.fill(box.move(2, 2), "#1a110a", 3)
    canvas.fill(box, BRIGHT, 3)
    canvas.outline(box, INK, 1, 3)
    y = box.top + PAD - 2
    if tip.emblem:
        canvas.art(tip.emblem, (box.centerx, y + _EMBLEM / 2), _EMBLEM - 6)
        y += _EMBLEM
    for text, style in parts:
        y = canvas.paragraph(text, (box.left + PAD, y), width, style) + 3
