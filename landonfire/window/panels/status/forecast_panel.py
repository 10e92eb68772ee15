"""The panel that says what will happen if the player does nothing."""

from collections.abc import Callable, Sequence
from functools import partial

from ....rules.queries import View
from ....text.forecast import ForecastLine
from ...map.portraits import medallion
from ...map.tooltips import french_tip
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import (
    ALARM,
    ASIDE,
    FAINT,
    GREEN,
    HEADING,
    INK,
    PAPER,
    RULE,
    SHADE,
    SMALL,
    STRONG,
    WARNING,
)
from ...ui.widgets import PAD, cut_top, panel

_TITLE, _LINE, _MARGIN, _INDENT = 22, 17, 14, 31
_DETAIL = SMALL.at(12)
_INKS = {"grave": ALARM, "bad": INK, "plain": FAINT, "good": GREEN}


class ForecastPanel:
    """The forecast's lines, fitted to a height. The least grave lose their detail, then go."""

    def __init__(
        self, canvas: Canvas, lines: Sequence[ForecastLine], width: float, room: float
    ) -> None:
        self._width = width - 2 * PAD - _INDENT
        self._rows, self._left_out = list(lines), 0
        for place in reversed(range(len(lines))):
            spared = lines[place].key == "defeat" and room > 4 * _TITLE
            if self._height(canvas) > room and lines[place].headline and not spared:
                self._rows[place] = lines[place]._replace(detail="")
        while self._rows and self._height(canvas) > room:
            self._rows.pop()
            self._left_out += 1
        self._lines, self.height = lines, self._height(canvas)

    def _row(self, canvas: Canvas, line: ForecastLine) -> float:
        detail = canvas.height_of(line.detail, _DETAIL, self._width) if line.detail else 0
        return _LINE * bool(line.headline) + detail + 2.5

    def _height(self, canvas: Canvas) -> float:
        return _TITLE + _MARGIN + sum(self._row(canvas, line) for line in self._rows)

    def draw(
        self,
        canvas: Canvas,
        sheet: Box,
        *,
        view: View,
        title: str,
        show: Callable[[str], object],
        read_all: Callable[[], object],
        stale: bool = False,
    ) -> None:
        """Draw the lines, faded if they are `stale`: those of the board before the last order."""
        box = panel(canvas, sheet)
        head = cut_top(box, _TITLE - 2, 2)
        tip = partial(Tip, title, ["Click to read all that is coming, in full. (W)"])
        if canvas.hot("coming", head, read_all, tip, "meters"):
            canvas.fill(head.inflate(6, 0), SHADE, 3)
        more = f"{self._left_out} more" if self._left_out else ""
        taken = canvas.text("updating…" if stale else more, head.midright, ASIDE, "right")
        canvas.text(title, head.midleft, HEADING.at(17).in_(ALARM), room=head.width - taken - 4)
        canvas.line(head.bottomleft, head.bottomright, RULE, 0.6)
        rows = box.inflate(10, 0)
        for line, whole in zip(self._rows, self._lines, strict=False):
            row = cut_top(box, self._row(canvas, line))
            action = partial(show, line.town) if line.town else None
            tip = partial(_tip, view, whole)
            pointed = canvas.hot(f"meter:{line.key}", row, action, tip, "meters")
            if line.severity == "grave" or (pointed and action):
                canvas.fill(row.inflate(8, -1), SHADE if pointed else WARNING, 3)
            if line.severity == "grave":
                canvas.outline(row.inflate(8, -1), ALARM, 0.8, 3)
            self._draw_row(canvas, row, view, line)
        if stale:
            canvas.veil(rows, PAPER, 0.55)

    def _draw_row(self, canvas: Canvas, row: Box, view: View, line: ForecastLine) -> None:
        size, x = min(31, row.height - 2), row.left + _INDENT
        at = row.left + 13, row.top + 1 + size / 2
        if line.who:
            medallion(canvas, view.scenario, line.who, at, size)
        else:
            canvas.art(line.emblem, at, min(22, size))
        if line.headline:
            style = STRONG.at(13.5).in_(_INKS[line.severity])
            at = cut_top(row, _LINE).move(_INDENT, 1).midleft
            canvas.text(line.headline, at, style, room=self._width)
        if line.detail:
            canvas.paragraph(line.detail, (x, row.top), self._width, _DETAIL)


def _tip(view: View, line: ForecastLine) -> Tip:
    if line.key in view.french:
        return french_tip(view, line.key)
    lines = [line.detail, *line.more]
    return Tip(line.headline or "Laid up", lines, rule=line.rule)
