"""Text that wraps as it is typed, with a caret that moves."""

from collections.abc import Callable

from .canvas import LEADING, Box, Canvas
from .theme import BODY, GOLD, INK, RULE
from .widgets import Field

STYLE = BODY.at(14.5)
_LINE = STYLE.size * LEADING
_MOST_LINES = 9
_INSET = 7


def box_height(canvas: Canvas, text: str, width: float) -> float:
    return 7 + _LINE * min(_MOST_LINES, len(canvas.lines(text, STYLE, width - 2 * _INSET)))


class TextBox(Field):
    """A short text starts out selected, to be typed over. A long one is added to."""

    def __init__(self, text: str, most: int) -> None:
        super().__init__(text, most=most)
        self.caret, self._fresh = len(text), len(text) <= 80
        self._starts = [0]  # of each line, as last drawn

    @property
    def state(self) -> object:
        return self.text, self.caret, self._fresh

    def _replace(self, start: int, end: int, text: str) -> None:
        start, end = (0, len(self.text)) if self._fresh else (max(0, start), end)
        text = text[: self._most - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self.caret, self._fresh = start + len(text), False

    def type(self, text: str) -> None:
        if kept := "".join(filter(str.isprintable, text)):
            self._replace(self.caret, self.caret, kept)

    def erase(self) -> None:
        self._replace(self.caret - 1, self.caret, "")

    def key(self, name: str) -> bool:
        starts, caret = self._starts, self.caret
        line = sum(start <= caret for start in starts) - 1
        moves = {"left": caret - 1, "right": caret + 1, "home": 0, "end": len(self.text)}
        if len(starts) > 1:
            for way, other in (("up", max(0, line - 1)), ("down", min(len(starts) - 1, line + 1))):
                moves[way] = starts[other] + caret - starts[line]
        if name == "delete":
            self._replace(caret, min(len(self.text), caret + 1), "")
        elif name in moves:
            self.caret, self._fresh = max(0, min(len(self.text), moves[name])), False
        return name in (*moves, "delete")

    def draw(
        self,
        canvas: Canvas,
        key: str,
        box: Box,
        enter: Callable[[], object] | None,
        *,
        active: bool,
    ) -> None:
        pointed = canvas.hot(f"field:{key}", box, enter)
        canvas.fill(box, "#fffdf5", 3)
        canvas.outline(box, INK if active or pointed else RULE, 1.6 if active else 1, 3)
        lines, self._starts = canvas.lines(self.text, STYLE, box.width - 2 * _INSET), []
        place = 0
        for line in lines:
            self._starts.append(place := max(place, self.text.find(line, place)))
            place += len(line)
        here = max(0, sum(start <= self.caret for start in self._starts) - 1) if active else 0
        first = max(0, here - _MOST_LINES + 1)
        for number, line in list(enumerate(lines))[first : first + _MOST_LINES]:
            x, y = box.left + _INSET, box.top + 3.5 + (number - first) * _LINE
            if active and self._fresh:
                canvas.fill(Box(x, y, canvas.width_of(line, STYLE), _LINE), GOLD)
            canvas.text(line, (x, y + _LINE / 2), STYLE)
            if active and number == here:
                before = canvas.width_of(line[: self.caret - self._starts[number]], STYLE)
                canvas.fill(Box(x + before, y + 1, 1.3, _LINE - 2), INK)
