"""Screens that are for reading: the rulebook, the credits and the whole log."""

import re
from collections.abc import Sequence
from functools import partial

from ....scenario import Scenario
from ....scenario.resources import shipped_folder
from ...ui.canvas import Box, Canvas
from ...ui.scrolling import Passage, Reader, Scroller
from ...ui.theme import BODY, HEADING
from ...ui.widgets import cut_top, toggle
from ..dialog import Choice, Page
from ..screen import ScreenStack
from .rulebook_passages import anchor_of, rulebook


class Reading(Page):
    scroller: Reader

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        text: Sequence[Passage],
        anchor: str = "",
        width: float = 720,
    ) -> None:
        super().__init__(stack, title, [], [Choice("back", "Close")], width)
        self.scroller = Reader(text, anchor)

    def key(self, name: str) -> bool:
        return self.scroller.key(name) or super().key(name)

    def figure(self, canvas: Canvas, box: Box) -> None:
        self.scroller.draw(canvas, box)


class Rulebook(Reading):
    def __init__(self, stack: ScreenStack, scenario: Scenario, rule: str) -> None:
        text = rulebook(scenario)
        super().__init__(stack, f"The rules of {scenario.title}", text, anchor_of(text, rule), 960)
        self._contents = Scroller("contents")
        self._chapters = [passage for passage in text if passage.style.face == HEADING.face]

    def figure(self, canvas: Canvas, box: Box) -> None:
        contents = Box(box.topleft, (190, box.height))
        step = max(17, min(32, box.height / len(self._chapters)))
        chapters = self._contents.rows(canvas, contents, self._chapters, lambda _: step)
        for _, (text, _, anchor), row in chapters:
            turn, down = partial(self.scroller.go_to, anchor), anchor == self.scroller.marked
            toggle(canvas, f"chapter:{anchor}", cut_top(row, step - 3), text, turn, down=down)
        self.scroller.draw(canvas, Box(box.left + 204, box.top, box.width - 204, box.height))


def open_rulebook(stack: ScreenStack, scenario: Scenario, rule: str = "") -> None:
    stack.push(Rulebook(stack, scenario, rule))


def open_credits(stack: ScreenStack) -> None:
    """Show CREDITS.md, with each row of a table as a sentence."""
    text, passages = shipped_folder("CREDITS.md").read_text(encoding="utf-8"), []
    for block in re.sub(r"\[(.*?)\]\(.*?\)", r"\1", text).replace("`", "").split("\n\n")[1:]:
        if block.startswith("#"):
            passages.append(Passage(block.strip("# "), HEADING.at(21)))
        elif block.startswith("|"):
            for row in block.strip().split("\n")[2:]:
                what, source, licence = (cell.strip(" .") for cell in row.strip("|").split("|"))
                passages.append(Passage(f"{what}: {source}. Licence: {licence}.", BODY.at(15)))
        else:
            passages.append(Passage(" ".join(block.split()), BODY.at(15)))
    stack.push(Reading(stack, "Credits", passages))
