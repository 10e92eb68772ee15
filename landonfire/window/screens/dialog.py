"""A sheet of paper over another screen, with some text and a row of choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..ui.canvas import ROOMY, TIGHT, Box, Canvas, Point
from ..ui.scrolling import Passage, Reader, Scroller
from ..ui.theme import BODY, RULE, TITLE, Style
from ..ui.widgets import button, cut_bottom, cut_top, panel, split_columns
from .screen import Screen, ScreenStack

_FRAME_HEIGHT = 136  # the height of the title, the choices and the margins


class Choice(NamedTuple):
    key: str
    label: str
    action: Callable[[], object] | None = None
    closes: bool = True  # the dialog, before the action


BACK = Choice("back", "Go back")


class Dialog(Screen):
    """Escape takes the first choice, which must be harmless. Enter takes the `main` one."""

    covers = False
    figure_height: float = 0  # or as much as there is room for
    scroller: Scroller | None = None  # of the figure

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        text: Sequence[tuple[str, Style]],
        choices: Sequence[Choice] = (BACK,),
        width: float = 520,
        main: int = -1,
    ) -> None:
        self._main = choices[main]
        self._stack, self._title, self._choices, self._width = stack, title, choices, width
        self._text = [Passage(words, style) for words, style in text if words]
        self._reader = Reader(self._text)

    @property
    def least(self) -> Point:
        """Text wraps and scrolls at any size. A figure needs its room, unless it says otherwise."""
        if not self.figure_height:
            return TIGHT
        return min(ROOMY[0], self._width + 16), min(
            ROOMY[1], self.figure_height + _FRAME_HEIGHT + 70
        )

    def _take(self, choice: Choice) -> None:
        if choice.closes:
            self._stack.pop()
        if choice.action:
            choice.action()

    def key(self, name: str) -> bool:
        if name in ("escape", "return"):
            self._take(self._choices[0] if name == "escape" else self._main)
            return True
        return "page" in name and (self.scroller or self._reader).key(name)

    def wheel(self, at: Point, steps: int) -> None:
        scroller = self.scroller or self._reader
        scroller.scroll(-steps * (3 if isinstance(scroller, Reader) else 1))

    def is_ready(self, choice: Choice) -> bool:
        return True

    def drag(self, start: Point, at: Point, by: Point) -> bool:
        return (self.scroller or self._reader).drag(start, at)

    def figure(self, canvas: Canvas, box: Box) -> None:
        """Draw something between the text and the choices."""

    def draw(self, canvas: Canvas) -> None:
        tight = canvas.cramped
        furniture, margin = (_FRAME_HEIGHT - 44, 6) if tight else (_FRAME_HEIGHT, 16)
        room = canvas.box.height - margin - furniture
        outer = min(self._width, canvas.box.width - margin)
        text = sum(canvas.height_of(p.text, p.style, outer - 100) + 7 for p in self._text)
        text = min(text, room * (0.5 if self.figure_height else 1))
        figure = min(self.figure_height, room - text)
        sheet = Box(0, 0, outer, text + figure + furniture)
        sheet.center = canvas.box.center
        box = panel(canvas, sheet).inflate((-8, 0) if tight else (-40, -16))
        title = cut_top(box, 30, 0) if tight else cut_top(box, 42, 3)
        canvas.text(
            self._title, title.center, TITLE.at(24) if tight else TITLE, "centre", room=box.width
        )
        rule = cut_top(box, 1, 6 if tight else 10)
        canvas.line(rule.topleft, rule.topright, RULE)
        self._reader.draw(canvas, cut_top(box, text + 0.2))
        row = cut_bottom(box, 30 if tight else 34)
        self.figure(canvas, cut_top(box, figure))
        row.inflate_ip(min(0, 190 * len(self._choices) - row.width), 0)
        for choice, place in zip(
            self._choices, split_columns(row, len(self._choices), 10), strict=True
        ):
            take, main = partial(self._take, choice), choice is self._main
            ready = self.is_ready(choice)
            button(canvas, choice.key, place, choice.label, take, primary=main, enabled=ready)


class Page(Dialog):
    """A dialog whose figure lays itself out afresh for the largest text."""

    figure_height = 2000

    @property
    def least(self) -> Point:
        return TIGHT


def tell(stack: ScreenStack, title: str, *lines: str) -> None:
    text = [(line, BODY.at(15)) for line in lines]
    stack.push(Dialog(stack, title, text, [Choice("back", "Very well")], 640))


def confirm(stack: ScreenStack, title: str, lines: Sequence[str], yes: Choice) -> None:
    stack.push(Dialog(stack, title, [(line, BODY.at(16)) for line in lines], [BACK, yes], 580))
