"""A commander's portrait and character, in whatever room a panel has left."""

from collections.abc import Sequence

from ...scenario import Scenario
from ..map.portraits import medallion
from ..ui.canvas import Box, Canvas
from ..ui.theme import Style
from ..ui.widgets import cut_top

_LEAST_FACE, _MOST_FACE = 60, 190


def draw_profile(
    canvas: Canvas, box: Box, scenario: Scenario, who: str, parts: Sequence[tuple[str, Style]]
) -> None:
    """Draw a portrait over some paragraphs. For room, drop the portrait, then the last of those."""
    parts = [part for part in parts if part[0]]
    heights = [canvas.height_of(*part, box.width) + 4 for part in parts]
    while heights and sum(heights) > box.height:
        heights.pop()
    face = min(_MOST_FACE, box.height - sum(heights) - 14)
    face = face if face > _LEAST_FACE else 0
    cut_top(box, (box.height - sum(heights) - face) / 2)
    if face:
        medallion(canvas, scenario, who, cut_top(box, face, 4).center, face)
    for (text, style), height in zip(parts, heights, strict=False):
        canvas.paragraph(text, cut_top(box, height).topleft, box.width, style, "centre")
