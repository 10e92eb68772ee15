"""The lab's whole report on the open scenario: it is played, written and opened in a browser."""

import webbrowser
from collections.abc import Generator
from dataclasses import replace

from ....lab.batches import play
from ....lab.critic import GAMES
from ....lab.job_runner import JobRunner
from ....lab.tallies import Tally
from ....lab.workers import Workers
from ....saves.user_folder import why_unwritten
from ....scenario.files.safe_write import write_whole
from ....scenario.phrasing import printable
from ....workshop.balance.live import LiveBalance
from ...ui.canvas import Box, Canvas
from ...ui.theme import ASIDE, BODY, GOLD, SHADE
from ...ui.widgets import cut_top
from ..dialog import BACK, Dialog, tell
from .editor_state import EditorState


class Reporting(Dialog):
    figure_height = 60

    def __init__(self, editing: EditorState, balance: LiveBalance, runner: JobRunner) -> None:
        about = f"A bot is playing {GAMES} games, for a page on every part of your war."
        super().__init__(editing.stack, "The report", [(about, BODY.at(15))], [BACK], 560)
        self._draft, self._balance, self._runner = editing.draft, balance, runner
        self._played, self._page = 0, ""
        self._seen: object = None
        runner.begin(self._job)

    def _job(self, workers: Workers) -> Generator[None]:
        from ....lab.report import page

        assert self._draft.scenario
        spec = self._balance.taught(workers, self._draft.scenario)
        tally = Tally(self._draft.scenario.title, replace(spec, with_stats=True))
        for self._played, [result] in enumerate(play(workers, [tally.spec], range(GAMES)), 1):
            tally.add(result)
            yield
        self._page = page([tally], range(GAMES))

    def update(self, now: float) -> bool:
        if self._page:
            self._stack.pop()
            self._show(self._page)
        seen, self._seen = self._seen, (self._played // 10, self._runner.trouble)
        return seen != self._seen

    def _show(self, page: str) -> None:
        path = self._draft.path.with_name(f"{self._draft.path.stem}-report.html")
        try:
            write_whole(path, page)
        except OSError as error:
            tell(self._stack, "It cannot be written", why_unwritten(path, error))
            return
        where = "It is open in your browser." if webbrowser.open(path.as_uri()) else "Open it:"
        tell(self._stack, "The report is written", where, printable(str(path)))

    def figure(self, canvas: Canvas, box: Box) -> None:
        bar = cut_top(box, 10, 8).inflate(-60, 0)
        canvas.fill(bar, SHADE)
        canvas.fill(Box(bar.topleft, (bar.width * self._played / GAMES, bar.height)), GOLD)
        canvas.text(self._runner.trouble, box.center, ASIDE, "centre", room=box.width)
