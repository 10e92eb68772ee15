"""The two kinds of page: columns of text that flow on, and a sheet that is drawn whole."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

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
    pieces: Sequence[Drawing], width: float, height: float, note: str
) -> list[Sheet]:
    """Pieces of one size, edge to edge so that one cut serves two."""
    each = len(list(Box(0, 0, WIDTH, HEIGHT).cells(width, height)))

    def sheet(some: Sequence[Drawing]) -> Sheet:
        def draw(canvas: Canvas, page: Box) -> None:
            cells = list(page.cells(width, height))[: len(some)]
            for piece, cell in zip(some, cells, strict=True):
                piece(canvas, cell)
            cut_marks(canvas, cells)

        return Sheet(draw, note)

    return [sheet(pieces[start : start + each]) for start in range(0, len(pieces), each)]
