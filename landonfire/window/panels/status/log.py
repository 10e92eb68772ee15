"""The log, newest at the bottom. A line, clicked, shows its town."""

from collections.abc import Callable
from functools import partial

from ....scenario import Scenario
from ....text.tone import Tone
from ...session.controller import Controller
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ALARM, ASIDE, GOLD, GREEN, INK, SMALL, STRONG, Style
from ..decorations import (
    BRASS,
    CREAM,
    DIM,
    FIRE,
    WORN,
    invader_colour,
    leather_panel,
    on_leather,
    on_paper,
)

_STYLES = {
    "plain": SMALL.in_(INK),
    "good": SMALL.in_(GREEN),
    "bad": SMALL.in_(ALARM),
    "event": STRONG.at(12.5),
    "motive": ASIDE,
    "turn": STRONG.at(13.5),
}
_ON_LEATHER = {
    "plain": CREAM,
    "good": "#a9dba0",
    "bad": FIRE,
    "event": GOLD,
    "motive": DIM,
    "turn": CREAM,
}


def style_of(scenario: Scenario, tone: Tone) -> Style:
    """Return the style of a log line on paper."""
    return _STYLES.get(tone) or STRONG.at(12.5).in_(on_paper(invader_colour(scenario)))


class LogPanel:
    def __init__(self, controller: Controller, show: Callable[[str], object]) -> None:
        self._controller, self._show = controller, show
        self._back = 0  # lines scrolled back from the newest
        self._length = 0
        self.box = Box()

    def scroll(self, lines: int) -> None:
        self._back = max(0, min(len(self._controller.playback.log) - 4, self._back + lines))

    def state(self) -> object:
        log = self._controller.playback.log
        if len(log) != self._length:
            self._length, self._back = len(log), 0
        return self._length, log[-1:], self._back

    def draw(self, canvas: Canvas, sheet: Box) -> None:
        self.box, box, log = sheet, leather_panel(canvas, sheet), self._controller.playback.log
        y = box.bottom
        if self._back:
            text = f"{self._back} later lines below"
            canvas.text(text, (box.centerx, y - 7), ASIDE.in_(DIM), "centre")
            y -= 16
        for number in reversed(range(len(log) - self._back)):
            item = log[number]
            style = style_of(self._controller.scenario, item.tone)
            style = style.in_(_ON_LEATHER.get(item.tone) or on_leather(style.colour))
            height = canvas.height_of(item.text, style, box.width) + 2
            y -= height
            if y < box.top - 2:
                break
            line = Box(box.left, y, box.width, height)
            show = partial(self._show, item.town) if item.town else None
            tip = partial(Tip, item.text, rule=item.reports[0].rule)
            if canvas.hot(f"log:{number}", line, show, tip, "log"):
                canvas.fill(line.inflate(6, 0), WORN)
            canvas.paragraph(item.text, line.topleft, box.width, style)
            if item.tone == "turn":
                start = line.left + canvas.width_of(item.text, style) + 6
                canvas.line((start, line.centery), line.midright, BRASS)
