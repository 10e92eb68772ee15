"""The ground of a battle on paper: its sign on each town, and the key to those signs."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..rules.queries import ground_of, ground_words, terrain_of
from ..scenario import Scenario
from . import art
from .shapes import INK, WHITE, Box, panel
from .typesetting import BOLD, block, line

KEY_ROW = 7.5 * mm
BADGE = 12 * mm, 6 * mm


def terrains(scenario: Scenario) -> list[str]:
    """Return the kinds of ground that the board has, or none if ground does not matter."""
    if not scenario.battle:
        return []
    return sorted({terrain_of(scenario, town) for town in scenario.board.towns})


def badge(canvas: Canvas, scenario: Scenario, terrain: str, box: Box) -> None:
    """Draw a ground's sign beside its front."""
    panel(canvas, box, WHITE, INK, 0.5, 1.2 * mm)
    sign, front = box.inset(0.5 * mm).split_left(5.6 * mm)
    art.sign(canvas, terrain, sign)
    line(canvas, str(ground_of(scenario, terrain).front), front, 9, BOLD)


def key(canvas: Canvas, scenario: Scenario, box: Box) -> None:
    """Draw a row for each kind of ground, from the top of the box."""
    for terrain, row in zip(terrains(scenario), box.cells(box.width, KEY_ROW), strict=False):
        ground = ground_of(scenario, terrain)
        sign, words = row.split_left(BADGE[0] + 2 * mm)
        badge(canvas, scenario, terrain, Box.around(sign.middle, *BADGE)._replace(x=row.x))
        text = [(f"{ground.name}:", f"{ground_words(ground)}.")]
        block(canvas, text, words.split_top(1.6 * mm)[1], 9.5)
