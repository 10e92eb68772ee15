"""A finished game in figures: the campaign turn by turn, and the dice."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ....rules.queries import View
from ....scenario.phrasing import counted
from ....text import grade
from ...map import piece_drawing
from ...ui.canvas import Box, Canvas, Point
from ...ui.theme import ASIDE, BLUE, BODY, BRIGHT, EMBER, FAINT, GREEN, INK, RULE, SMALL, STRONG
from ...ui.widgets import cut_bottom, cut_top, split_columns


def draw_campaign(canvas: Canvas, box: Box, turns: Sequence[View]) -> None:
    scenario = turns[0].scenario
    endings = scenario.endings
    lines = {
        "Pillaged towns": (EMBER, [len(v.pillaged) / endings.markers for v in turns]),
        "Largest faction": (GREEN, [grade.largest_faction(v) for v in turns]),
        "Armies beaten": (BLUE, [len(v.destroyed) / max(1, endings.victories) for v in turns]),
    }

    def mark(label: str, at: Point) -> None:
        """Draw a line's own sign, so that a chart reads without colour."""
        if label == "Pillaged towns":
            canvas.art("flame", at, 13)
        elif label == "Largest faction":
            canvas.circle(at, 4, GREEN)
        else:
            piece_drawing.french_flag(canvas, scenario, Box(at[0] - 7, at[1] - 4, 14, 8))

    legend, axis = cut_top(box, 20, 4), cut_bottom(box, 18)
    canvas.fill(box, BRIGHT)
    canvas.outline(box, RULE)
    plot = box.inflate(-28, -18)
    canvas.line(plot.topleft, plot.topright, RULE)
    canvas.text("the limit", (box.left + 6, box.top + 18), ASIDE)
    xs = [plot.left + plot.width * n / max(1, len(turns) - 1) for n in range(len(turns))]
    for x, view in list(zip(xs, turns, strict=True))[:: 1 + len(turns) // 20]:
        canvas.text(str(view.turn), (x, axis.centery), SMALL.in_(FAINT), "centre")
    left = legend.left
    for label, (colour, shares) in lines.items():
        mark(label, (left + 7, legend.centery))
        left += canvas.text(label, (left + 18, legend.centery), STRONG.at(13)) + 32
        points = [
            (x, plot.bottom - plot.height * min(1, s)) for x, s in zip(xs, shares, strict=True)
        ]
        for a, b in pairwise(points):
            canvas.line(a, b, colour, 2)
        for point in points:
            mark(label, point)
    canvas.text("by turn", legend.midright, ASIDE, "right")


def draw_luck(canvas: Canvas, box: Box, rolls: Mapping[str, grade.DiceTally]) -> None:
    row = cut_top(box, 20, 4)
    canvas.text("Your dice", row.midleft, STRONG.at(13))
    canvas.text("fair dice reach the line, and average 3.5", row.midright, ASIDE, "right")
    faces = cut_bottom(box, 18)
    bars = Box(box.right - 150, 0, 150, 0)
    for purpose, dice in rolls.items():
        row = cut_top(box, (faces.top - box.top) / (len(rolls) - list(rolls).index(purpose)))
        canvas.text(
            f"{purpose}: {dice.luck}", (row.left, row.centery - 9), BODY, room=row.width - 156
        )
        mean = f"{counted(dice.rolled, 'die', 'dice')}, averaging {dice.mean:.2f}"
        canvas.text(mean, (row.left, row.centery + 9), ASIDE, room=row.width - 156)
        unit, floor = (row.height - 10) / max(dice.faces.values()), row.bottom - 2
        for face, bar in enumerate(split_columns(bars, 6, 5), 1):
            height = unit * dice.faces[face]
            canvas.fill(Box(bar.left, floor - height, bar.width, height), RULE)
        expected = floor - unit * dice.rolled / 6
        canvas.line((bars.left - 2, expected), (bars.right + 2, expected), INK, 1.2)
    for face, bar in enumerate(split_columns(bars, 6, 5), 1):
        piece_drawing.die(canvas, Box(bar.centerx - 7.5, faces.top + 2, 15, 15), face)
