"""Long text, long lists, and anything else that is taller than its place."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import ceil
from typing import NamedTuple, TypeVar

from .canvas import LEADING, Box, Canvas, Point
from .theme import FAINT, GOLD, SHADE, Style
from .widgets import button, cut_bottom, cut_top

T = TypeVar("T")
BAR = 22
_STEP = 24  # units that a pane moves for a row
KEYS = {"up": -1, "down": 1, "page up": -1, "page down": 1}


class Scroller:
    """Which of some rows are in sight."""

    def __init__(self, key: str = "scroll") -> None:
        self._key, self.first = key, 0
        self._page = 1
        self._track: tuple[Box, int] | None = None  # of the bar as last drawn, and its last row

    def scroll(self, rows: int) -> None:
        self.first = max(0, self.first + rows)

    def drag(self, start: Point, at: Point) -> bool:
        """Scroll by a drag, and tell whether it started on the scroll bar."""
        if not (self._track and self._track[0].collidepoint(start)):
            return False
        bar, last = self._track
        self.first = round(last * max(0, min(1, (at[1] - bar.top) / bar.height)))
        return True

    def key(self, name: str) -> bool:
        if name in KEYS:
            self.scroll(KEYS[name] * (self._page if "page" in name else 1))
        return name in KEYS

    def rows(
        self, canvas: Canvas, box: Box, items: Sequence[T], height: Callable[[T], float]
    ) -> Iterator[tuple[int, T, Box]]:
        """Yield the items that fit, with their boxes, and draw a scroll bar if some do not."""
        last, room = len(items), box.height + 0.1
        while last and (room := room - height(items[last - 1])) >= 0:
            last -= 1
        self.first = number = min(self.first, last)
        self._track = None
        page = Box(box.topleft, (box.width - (BAR + 8) * bool(last), box.height))
        while number < len(items) and height(items[number]) <= page.height + 0.1:
            yield number, items[number], cut_top(page, height(items[number]))
            number += 1
        self._page = max(1, number - self.first - 1)
        if last:
            self._bar(canvas, Box(box.right - BAR, box.top, BAR, box.height), last)

    def _bar(self, canvas: Canvas, bar: Box, last: int) -> None:
        share = self.first / last
        for way, box, sign, able in (
            ("up", cut_top(bar, 26, 3), "▲", share > 0),
            ("down", cut_bottom(bar, 26, 3), "▼", share < 1),
        ):
            turn = partial(self.key, f"page {way}")
            button(canvas, f"{self._key}:{way}", box, sign, turn, enabled=able, size=22)
        self._track = bar, last
        canvas.fill(bar.inflate(-14, 0), SHADE, 3)
        canvas.fill(Box(bar.left + 6, bar.top + share * (bar.height - 26), 10, 26), FAINT, 3)


class Passage(NamedTuple):
    text: str
    style: Style
    anchor: str = ""  # a name to scroll to


class Reader(Scroller):
    """Passages of text, wrapped to their box."""

    def __init__(self, passages: Sequence[Passage], anchor: str = "") -> None:
        super().__init__("text")
        self._passages = passages
        self._lines: list[tuple[str, Passage, float]] = []
        self._wrapped_for: object = None
        self.marked = self._wanted = anchor

    def go_to(self, anchor: str) -> None:
        self.marked = self._wanted = anchor

    def _wrap(self, canvas: Canvas, width: float) -> None:
        self._lines = []
        for passage in self._passages:
            if self._wanted and passage.anchor == self._wanted:
                self.first, self._wanted = len(self._lines), ""
            wrapped = canvas.lines(passage.text, passage.style, width)
            step = passage.style.size * LEADING
            self._lines += [(line, passage, step) for line in wrapped[:-1]]
            self._lines.append((wrapped[-1], passage, step + 7))

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self._wanted or self._wrapped_for != (canvas.scale, box.width):
            self._wrapped_for = canvas.scale, box.width
            self._wrap(canvas, box.width - BAR - 18)
        lines = self._lines
        for _, (line, passage, _), row in self.rows(canvas, box, lines, lambda each: each[2]):
            if self.marked and passage.anchor == self.marked:
                canvas.fill(Box(row.topleft, (4, row.height)), GOLD)
            y = row.top + passage.style.size * LEADING / 2
            canvas.text(line, (row.left + 10, y), passage.style)


class Pane(Scroller):
    """Draw in the box that `showing` gives. What lies outside the pane is neither seen nor hit."""

    @contextmanager
    def showing(self, canvas: Canvas, box: Box, height: float) -> Iterator[Box]:
        """Yield a box of at least this height to draw in, scrolled and clipped to the one given."""
        if (hidden := height - box.height) <= 0.5:
            self.first = 0
            yield box.copy()
            return
        last = ceil(hidden / _STEP)
        self.first, self._page = min(self.first, last), max(1, int(box.height * 0.6 / _STEP))
        top = box.top - min(hidden, self.first * _STEP)
        with canvas.clipped(box):
            yield Box(box.left, top, box.width - BAR - 8, height)
        self._bar(canvas, Box(box.right - BAR, box.top, BAR, box.height), last)
