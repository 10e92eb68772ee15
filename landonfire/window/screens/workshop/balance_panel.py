"""The right of the editor: the live balance and the critic, or else what keeps it from playing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ....lab.critic import Finding, Review
from ....lab.tallies import Difference
from ....scenario import Fault
from ....scenario.phrasing import counted, percent
from ....workshop.balance.live import GAMES, BalanceFigures
from ....workshop.document import labels
from ....workshop.document.keys import parse_key
from ...ui.canvas import Box, Canvas, Tip
from ...ui.scrolling import BAR, Scroller
from ...ui.theme import (
    ALARM,
    ASIDE,
    BLUE,
    BODY,
    EMBER,
    FAINT,
    GREEN,
    HEADING,
    INK,
    RULE,
    SHADE,
    SMALL,
    STRONG,
    Style,
)
from ...ui.widgets import button, cut_bottom, cut_top, panel, split_columns, tile
from ..dialog import BACK, Choice, Dialog
from .editor_state import EditorState

_ENDINGS = {"overrun": "Overrun by a faction", "defeat": "An objective lost"}
_INKS = {"grave": ALARM, "serious": EMBER, "minor": RULE}
_ABOUT = Tip(
    "The live balance",
    [
        "After each change a careful bot plays the same seeds again, so both versions meet the "
        "same luck.",
        "The band is the 95% interval. A bot shows which way the balance moves, and not how "
        "people will fare.",
    ],
)


class FindingRow(NamedTuple):
    text: str
    ink: str
    open: Callable[[], object]


def _about(figures: BalanceFigures) -> Tip:
    return _ABOUT._replace(aside=figures.learnt)


def _change_words(change: Difference | None) -> tuple[str, Style]:
    if not change:
        return "Change something, to see what it does", ASIDE
    low, high = (100 * end for end in change.interval)
    size = f"Last change {100 * change.size:+.0f} ± {(high - low) / 2:.0f}".replace("-", "−")
    if change.real:
        return f"{size}: {'easier' if change.size > 0 else 'harder'}", STRONG.at(13.5).in_(BLUE)
    words = f"{size}: may be luck" if change.gained or change.lost else "Last change: the same wins"
    return words, STRONG.at(13.5).in_(FAINT)


def draw_balance(
    canvas: Canvas,
    box: Box,
    figures: BalanceFigures,
    make_fair: Callable[[], object],
    report: Callable[[], object],
) -> None:
    box = panel(canvas, box)
    head = cut_top(box, 24)
    canvas.text("Balance", head.midleft, HEADING.at(20))
    count = counted(figures.games, "game") + ("" if figures.firm else ", so far")
    count = "learning the dilemmas" if figures.learning else count
    canvas.text(count, head.midright, ASIDE.at(13), "right")
    done = cut_top(box, 2, 4)
    canvas.fill(done, SHADE)
    canvas.fill(Box(done.topleft, (done.width * min(1, figures.games / GAMES), 2)), FAINT)
    fair, whole = split_columns(cut_bottom(box, 26, 5), 2)
    button(canvas, "fair", fair, "Make it fair…", make_fair)
    button(canvas, "report", whole, "The report", report)
    if figures.win_rate is None:
        words = figures.problem or "The first games are being played."
        canvas.paragraph(words[:300], (box.left, box.top + 30), box.width, ASIDE.at(14), "centre")
        return
    (low, high), rate = figures.interval, cut_top(box, 40)
    about = Box(rate.topleft, (rate.width, 80))
    canvas.hot("about:balance", about, tip=partial(_about, figures), group="mouse")
    taken = canvas.text(f"{figures.win_rate:.0%}", rate.midleft, STRONG.at(38)) + 6
    words = f"± {50 * (high - low):.0f}, won by a careful bot"
    canvas.text(words, (rate.left + taken, rate.centery + 6), SMALL.at(13), room=rate.width - taken)
    left, top, width, _ = scale = cut_top(box, 10, 4)
    canvas.fill(scale, SHADE, 2)
    canvas.fill(Box(left + width * low, top, width * (high - low), 10), "#7d93c4")
    for share, ink, reach in ((0.5, FAINT, 0), (figures.win_rate, INK, 3)):
        canvas.fill(Box(left + width * share - 1, top - reach, 2, 10 + 2 * reach), ink)
    words, style = _change_words(figures.change)
    row = cut_top(box, 20, 2)
    if figures.problem:
        words, style = figures.problem, STRONG.at(13.5).in_(ALARM)
        canvas.hot(
            "about:problem", row, tip=partial(Tip, "Unfinished games", [words]), group="mouse"
        )
    canvas.text(words, row.midleft, style, room=box.width)

    lengths = cut_bottom(box, 40, 2)
    step = min(16, box.height / len(figures.endings))
    for ending, objective, share in figures.endings:
        row = cut_top(box, step)
        name = objective or _ENDINGS.get(ending, labels.humanise(ending))
        canvas.text(name, row.midleft, SMALL.at(min(12.5, step * 0.92)), room=row.width * 0.5)
        bar = Box(row.centerx, row.centery - 4, (row.width / 2 - 32) * share, 8)
        canvas.fill(bar, GREEN if ending == "victory" else ALARM)
        canvas.text(percent(share), row.midright, SMALL.at(min(12.5, step * 0.92)), "right")
    _draw_lengths(canvas, lengths, figures)


def _draw_lengths(canvas: Canvas, box: Box, figures: BalanceFigures) -> None:
    shares, under = dict(figures.lengths), cut_bottom(box, 15)
    last = max(shares)
    for turn, cell in enumerate(split_columns(box, last, 1 if last < 40 else 0), 1):
        height = max(0.6, cell.height * shares.get(turn, 0) / max(shares.values()))
        canvas.fill(Box(cell.left, cell.bottom - height, cell.width, height), RULE)
    canvas.text("1", under.midleft, SMALL.in_(FAINT))
    canvas.text(str(last), under.midright, SMALL.in_(FAINT), "right")
    canvas.text(f"It lasts {figures.mean_turns:.1f} turns", under.center, SMALL, "centre")


class FindingsPanel:
    """A list of findings or of faults. Each leads to its place."""

    def __init__(self, editing: EditorState) -> None:
        self._editing, self.scroller = editing, Scroller("remarks")

    def _plain(self, text: str) -> str:
        return labels.with_names(self._editing.draft.document, text)

    def _explain(self, finding: Finding) -> None:
        editing = self._editing
        text = [
            (self._plain(finding.headline), STRONG.at(17)),
            (self._plain(finding.evidence), BODY.at(15)),
            (self._plain(finding.advice), ASIDE.at(15)),
        ]
        show = Choice("confirm", "Show me", partial(editing.go_to, parse_key(finding.key)))
        editing.stack.push(Dialog(editing.stack, "The critic", text, [BACK, show], 620))

    def draw_review(self, canvas: Canvas, box: Box, review: Review | None, trouble: str) -> None:
        findings, done = (review.findings, review.done) if review else ((), 0)
        remarks = [
            FindingRow(self._plain(f.headline), _INKS[f.gravity], partial(self._explain, f))
            for f in findings
        ]
        status = "" if done == 1 else f"playing: {done:.0%}" if done else "waiting for games"
        empty = "It finds nothing wrong." if done == 1 else "Nothing so far."
        self._draw(canvas, box, "The critic", status, remarks, trouble or empty)

    def draw_faults(self, canvas: Canvas, box: Box) -> None:
        remarks = [*map(self._fault_row, self._editing.draft.faults)]
        self._draw(canvas, box, "It cannot be played yet", "", remarks, "")

    def draw_pack_faults(self, canvas: Canvas, box: Box, faults: Sequence[Fault]) -> None:
        self._draw(canvas, box, "Mend before you pack it", "", [*map(self._fault_row, faults)], "")

    def _fault_row(self, fault: Fault) -> FindingRow:
        words = labels.describe_fault(self._editing.draft.document, fault)
        return FindingRow(words[:300], ALARM, partial(self._editing.go_to, parse_key(fault.key)))

    def _draw(
        self,
        canvas: Canvas,
        box: Box,
        title: str,
        status: str,
        remarks: Sequence[FindingRow],
        empty: str,
    ) -> None:
        box = panel(canvas, box)
        head = cut_top(box, 24, 4)
        canvas.text(title, head.midleft, HEADING.at(20), room=head.width)
        canvas.text(status, head.midright, ASIDE.at(13), "right")
        if not remarks:
            canvas.paragraph(empty[:300], box.topleft, box.width, ASIDE.at(14))
        style, width = SMALL.at(13), box.width - BAR - 26

        def height(remark: FindingRow) -> float:
            return min(box.height, canvas.height_of(remark.text, style, width) + 13)

        for number, remark, row in self.scroller.rows(canvas, box, remarks, height):
            row.height -= 3
            with canvas.clipped(row):
                room = tile(canvas, f"remark:{number}", row, remark.open)
                canvas.fill(Box(row.left + 1, row.top + 3, 3, row.height - 6), remark.ink)
                canvas.paragraph(remark.text, (room.left + 3, room.top), room.width - 4, style)
