"""The small plates beside a town, which give a chance or a number."""

from typing import NamedTuple

from ...ui.canvas import Box, Canvas, Point
from ...ui.theme import BRIGHT, STRONG
from ..piece_drawing import ink_on

MAY_BURN = "#ffd77a"
HEIGHT = 13
_ICON = 10
_STYLE = STRONG.at(11.5)


class Tag(NamedTuple):
    icon: str
    text: str
    colour: str


def _width(canvas: Canvas, tag: Tag) -> int:
    return round(canvas.width_of(tag.text, _STYLE)) + (_ICON + 1) * bool(tag.icon) + 6


def size_of(canvas: Canvas, tags: tuple[Tag, ...]) -> Point:
    return max(_width(canvas, tag) for tag in tags), HEIGHT * len(tags)


def draw_tag(canvas: Canvas, tag: Tag, at: Point) -> None:
    width, ink = _width(canvas, tag), ink_on(tag.colour)
    box = Box(at[0] - width / 2, at[1] - HEIGHT / 2, width, HEIGHT)
    plate = (
        f'<rect x=".6" y=".6" width="{width - 1.2}" height="{HEIGHT - 1.2}" rx="4" '
        f'fill="{tag.colour}" stroke="{ink}" stroke-width=".9"/>'
    )
    canvas.svg(plate, box, f"0 0 {width} {HEIGHT}")
    if tag.icon:
        fill = tag.colour if ink == BRIGHT else BRIGHT
        canvas.art(tag.icon, (box.left + 2.5 + _ICON / 2, at[1]), _ICON, ink, fill)
    if tag.text:
        canvas.text(tag.text, (box.right - 3, at[1]), _STYLE.in_(ink), "right")


def draw_tags(canvas: Canvas, tags: tuple[Tag, ...], centre: Point) -> None:
    for row, tag in enumerate(tags):
        draw_tag(canvas, tag, (centre[0], centre[1] + HEIGHT * (row - (len(tags) - 1) / 2)))
