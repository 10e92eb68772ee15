"""Make it fair: the search as it goes, and its proposal, to accept or not."""

from ....lab.job_runner import JobRunner
from ....scenario.phrasing import counted
from ....workshop.balance.fairness import CLOSE, FairnessSearch, default_keys
from ....workshop.document import labels
from ...ui.canvas import Box, Canvas
from ...ui.theme import ALARM, ASIDE, BLUE, BODY, FAINT, GREEN, RULE, SHADE, SMALL, STRONG
from ...ui.widgets import cut_top, options
from ..dialog import BACK, Choice, Dialog
from .editor_state import EditorState

_TARGETS = {"0.3": "Hard: 30%", "0.5": "Fair: 50%", "0.7": "Gentle: 70%"}
_NO_GAME = "No value of these numbers gives a game that plays."
MOST_MARKED = 8


class MakeFair(Dialog):
    def __init__(self, editing: EditorState, background: JobRunner) -> None:
        self._editing, self._background = editing, background
        marked = [key for key in editing.marked if labels.is_settable(editing.draft.document, key)]
        self._keys = marked[-MOST_MARKED:] or default_keys(editing.draft.document)
        about = "Bots are trying other values of the numbers that you marked."
        if not marked:
            about = "You have marked no number with ±, so bots are trying the usual ones."
        accept = Choice("confirm", "Accept", self._accept, closes=False)
        super().__init__(editing.stack, "Make it fair", [(about, BODY.at(15))], [BACK, accept], 620)
        self.figure_height = 150 + 22 * len(self._keys)
        self._seen: object = None
        self._begin("0.5")

    def _aim(self, target: str) -> None:
        self.leave()
        self._begin(target)

    def _begin(self, target: str) -> None:
        self.search = FairnessSearch(self._editing.draft.document, self._keys, float(target))
        self._background.begin(self.search.job)

    def leave(self) -> None:
        self.search.done = True

    def is_ready(self, choice: Choice) -> bool:
        return choice is BACK or self.search.best is not None

    def _accept(self) -> None:
        if best := self.search.best:
            self._stack.pop()
            self._editing.change(f"Made it about {best.win_rate:.0%}", best.apply)

    def update(self, now: float) -> bool:
        search = self.search
        seen, self._seen = self._seen, (len(search.tries), search.playing // 10, search.done)
        return seen != self._seen

    def figure(self, canvas: Canvas, box: Box) -> None:
        search, document = self.search, self._editing.draft.document
        best = search.best
        options(canvas, "target", cut_top(box, 27, 10), _TARGETS, str(search.target), self._aim)
        for key, now in search.present.items():
            row, then = cut_top(box, 22), best.values[key] if best else now
            canvas.text(
                labels.breadcrumb(document, key), row.midleft, BODY.at(15), room=row.width - 160
            )
            words = f"stays {now}" if then == now else f"from {now} to {then}"
            style = ASIDE.at(15) if then == now else STRONG.at(15).in_(BLUE)
            canvas.text(words if best else str(now), row.midright, style, "right")
        scale = cut_top(box, 34, 4).inflate(-90, -28)
        canvas.text("0%", (scale.left - 12, scale.centery), SMALL, "right")
        canvas.text("100%", (scale.right + 12, scale.centery), SMALL)
        canvas.fill(scale, SHADE, 2)
        canvas.fill(Box(scale.left + scale.width * search.target - 1, scale.top - 6, 2, 18), FAINT)
        for each in sorted(search.tries, key=lambda each: each is best):
            at = scale.left + scale.width * each.win_rate, scale.centery
            canvas.circle(at, 6 if each is best else 3.5, BLUE if each is best else RULE)
        tried = counted(len(search.tries), "try", "tries")
        status = f"Searching: {tried}, and game {search.playing} of the next."
        if search.done:
            status = f"Finished, after {tried}."
        if best:
            (low, high), near = best.interval, abs(best.win_rate - search.target) <= 2 * CLOSE
            spread = f"{low:.0%} to {high:.0%}, of {best.games} games"
            words = f"A careful bot then wins {best.win_rate:.0%} ({spread})."
            style = STRONG.at(16).in_(GREEN if near else ALARM)
            canvas.text(words, cut_top(box, 22).center, style, "centre", room=box.width)
            if search.done and not near:
                status += " These numbers come no nearer: mark others."
        elif not search.done:
            words = "Nothing near enough to offer yet."
            canvas.text(words, cut_top(box, 22).center, ASIDE.at(16), "centre")
        else:
            status = self._background.trouble or _NO_GAME
        canvas.text(status, cut_top(box, 22).center, SMALL.at(14), "centre", room=box.width)
