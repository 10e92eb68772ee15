"""The rulebook as the window shows it."""

from collections.abc import Sequence

from ....scenario import Scenario
from ....text.rulebook import blocks
from ...ui.scrolling import Passage
from ...ui.theme import ASIDE, BODY, FAINT, HEADING, STRONG, Style

_STYLES = {"heading": HEADING.at(22), "subheading": STRONG.at(17)}
_SMALL_PRINT = Style(BODY.face, 13.5, FAINT)


def rulebook(scenario: Scenario) -> list[Passage]:
    """Return the rulebook, with each rule's finer points in small print beneath it."""
    passages = []
    for block in blocks(scenario):
        text = f"{block.lead} {block.text}" if block.lead else block.text
        passages.append(Passage(text, _STYLES.get(block.kind, BODY.at(15)), block.anchor))
        passages += [Passage(point, _SMALL_PRINT, block.anchor) for point in block.finer_points]
        if block.history:
            passages.append(Passage(block.history, ASIDE.at(14), block.anchor))
    return passages


def anchor_of(passages: Sequence[Passage], rule: str) -> str:
    """Return the rule's own anchor, or else that of its chapter."""
    anchors = {passage.anchor for passage in passages}
    chapter = rule.partition(".")[0]
    return next((each for each in (rule, chapter, f"{chapter}.1") if each in anchors), "")
