"""A sheet of paper over the game, with some text and a row of choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..canvas import Box, Canvas
from ..theme import RULE, TITLE, Style
from ..widgets import across, button, cut, cut_bottom, panel
from .screen import Screen, Stage


class Choice(NamedTuple):
    key: str
    label: str
    action: Callable[[], object] | None = None  # beyond closing the dialog


class Dialog(Screen):
    """Escape takes the first choice, which must be harmless. Enter takes the `main` one."""

    covers = False
    figure_height: float = 0

    def __init__(
        self,
        stage: Stage,
        title: str,
        text: Sequence[tuple[str, Style]],
        choices: Sequence[Choice],
        width: float = 520,
        main: int = -1,
    ) -> None:
        self._main = choices[main]
        self._stage, self._title, self._choices, self._width = stage, title, choices, width
        self._text = [(words, style) for words, style in text if words]

    def _take(self, choice: Choice) -> None:
        self._stage.pop()
        if choice.action:
            choice.action()

    def key(self, name: str) -> None:
        if name == "escape":
            self._take(self._choices[0])
        elif name == "return":
            self._take(self._main)

    def figure(self, canvas: Canvas, box: Box) -> None:
        """Draw something between the text and the choices."""

    def draw(self, canvas: Canvas) -> None:
        canvas.veil(canvas.box, "#120a05", 0.55)
        width, spare = self._width - 60, canvas.box.height - 170 - self.figure_height
        for shrink in (1, 0.9, 0.8, 0.7, 0.6):
            text = [(words, style.at(style.size * shrink)) for words, style in self._text]
            height = sum(canvas.height_of(words, style, width) + 9 for words, style in text)
            if height <= spare:
                break
        sheet = Box(0, 0, self._width, min(height, spare) + self.figure_height + 150)
        sheet.center = canvas.box.center
        box = panel(canvas, sheet).inflate(-40, -24)
        canvas.text(self._title, cut(box, 44, 4).center, TITLE, "centre", room=width)
        rule = cut(box, 1, 12)
        canvas.line(rule.topleft, rule.topright, RULE)
        row = cut_bottom(box, 34, 10)
        row.inflate_ip(min(0, 190 * len(self._choices) - row.width), 0)
        for choice, place in zip(self._choices, across(row, len(self._choices), 10), strict=True):
            main = choice is self._main
            button(
                canvas, choice.key, place, choice.label, partial(self._take, choice), primary=main
            )
        self.figure(canvas, cut_bottom(box, self.figure_height))
        with canvas.clipped(box):
            y = box.top
            for words, style in text:
                y = canvas.paragraph(words, (box.left, y), width, style) + 9
