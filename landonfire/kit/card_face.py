"""The face of a card: a band, a name, a picture and its words."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..scenario import Scenario
from . import art
from .pages import Drawing
from .shapes import CREAM, FAINT, INK, RULE, Box, ink_on, panel
from .typesetting import BOLD, DISPLAY, ITALIC, LeadAndText, block, height_of, line

CARD = 60 * mm, 84 * mm
_LARGE, _SIZE, _HISTORY = 11.5, 9.5, 7.5


class Card(NamedTuple):
    kind: str  # as the list of components calls it
    copies: int
    deck: str  # the words across its top
    colour: str
    name: str
    picture: Drawing
    text: list[LeadAndText]
    history: str
    least_picture: float = 0  # its height, if it cannot be left out

    def draw(self, canvas: Canvas, box: Box) -> None:
        """Draw the card. If space is short, its history is dropped, and then its picture."""
        panel(canvas, box, edge=RULE, pen=0.2)
        face = box.inset(2.2 * mm)
        panel(canvas, face, CREAM)
        band, rest = face.split_top(5 * mm)
        panel(canvas, band, self.colour)
        panel(canvas, face, edge=INK, pen=0.8)
        line(canvas, self.deck, band.inset(2 * mm, 0), 8, BOLD, ink_on(self.colour))
        title, rest = rest.inset(2.4 * mm, 1.2 * mm).split_top(10 * mm)
        block(canvas, [("", self.name)], title, 13, DISPLAY, centred=True)
        history = [("", self.history)]
        spare = rest.height - height_of(self.text, rest.width, _SIZE) - 2 * mm
        aside = height_of(history, rest.width, _HISTORY, ITALIC) + 1.5 * mm
        if self.history and spare - aside >= 20 * mm:
            rest, foot = rest.split_top(rest.height - aside)
            block(canvas, history, foot, _HISTORY, ITALIC, FAINT, centred=True)
            spare -= aside
        if spare >= 6 * mm or self.least_picture:
            height = min(max(spare, 14 * mm, self.least_picture), 30 * mm)
            self.picture(canvas, rest.split_top(height)[0])
            rest = rest.split_top(height + 1.5 * mm)[1]
        if len(self.text) == 1 and height_of(self.text, rest.width, _LARGE) < rest.height - 2 * mm:
            block(canvas, self.text, rest, _LARGE, centred=True)
        else:
            block(canvas, self.text, rest, _SIZE, more="… (The rules have the rest.)")


def vignette(scenario: Scenario, name: str, own: str | None, emblem: str) -> Drawing:
    return partial(art.vignette, scenario, name, own, emblem)


def portrait(scenario: Scenario, who: str) -> Drawing:
    return lambda canvas, box: art.medallion(canvas, scenario, who, box)


def invader_with_numbers(scenario: Scenario, who: str, rows: Mapping[str, str]) -> Drawing:
    """Return a picture of an invader's portrait beside a small table."""

    def draw(canvas: Canvas, box: Box) -> None:
        face, table = box.split_left(19 * mm)
        art.medallion(canvas, scenario, who, face.split_left(17 * mm)[0])
        table = Box.around(table.middle, table.width, 5 * mm * len(rows))
        for (label, value), row in zip(rows.items(), table.cells(table.width, 5 * mm), strict=True):
            line(canvas, label, row, 9, align=0)
            line(canvas, value, row, 10, BOLD, align=1)
            panel(canvas, row._replace(height=0), edge=RULE, pen=0.3)

    return draw
