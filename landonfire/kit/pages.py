"""The two kinds of page: columns of text that flow on, and a sheet that is drawn whole."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from .art import stamp
from .shapes import Box, cut_marks

WIDTH, HEIGHT = 180 * mm, 252 * mm  # what is printed, on either paper

Drawing = Callable[[Canvas, Box], None]


class Sheet(NamedTuple):
    draw: Drawing
    note: str = ""  # for the foot of the page


class Part(NamedTuple):
    """A line of the contents. It has either sheets or text."""

    title: str
    sheets: Sequence[Sheet] = ()
    text: Sequence[Flowable] = ()


def cutting_sheets(
    designs: Sequence[tuple[Drawing, int]], size: tuple[float, float], note: str
) -> list[Sheet]:
    """Lay out so many copies of each design, edge to edge so that one cut serves two."""
    pieces = [number for number, (_, copies) in enumerate(designs) for _ in range(copies)]
    each = len(list(Box(0, 0, WIDTH, HEIGHT).cells(*size)))

    def draw(start: int, canvas: Canvas, page: Box) -> None:
        cells = list(page.cells(*size))[: len(pieces) - start]
        for number, cell in zip(pieces[start:], cells, strict=False):
            stamp(canvas, (size, number), size, partial(designs[number][0], canvas), cell)
        cut_marks(canvas, cells)

    return [Sheet(partial(draw, start), note) for start in range(0, len(pieces), each)]
