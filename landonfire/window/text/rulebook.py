"""The rulebook as the window shows it."""

from collections.abc import Sequence

from ...scenario import Scenario
from ...text.rulebook import blocks
from ..ui.scrolling import Passage
from ..ui.theme import ASIDE, BODY, HEADING


def rulebook(scenario: Scenario) -> list[Passage]:
    passages = []
    for block in blocks(scenario):
        style = HEADING.at(22) if block.kind == "heading" else BODY.at(15)
        text = f"{block.name}. {block.text}" if block.name else block.text
        passages.append(Passage(text, style, block.anchor))
        passages += [Passage(block.history, ASIDE.at(14), block.anchor)] * bool(block.history)
    return passages


def anchor_of(passages: Sequence[Passage], rule: str) -> str:
    """The rule itself, or else its chapter."""
    anchors = {passage.anchor for passage in passages}
    chapter = rule.partition(".")[0]
    return next((each for each in (rule, chapter, f"{chapter}.1") if each in anchors), "")
