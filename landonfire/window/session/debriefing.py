"""A debrief that is worked out in the background, and can be read while it fills in."""

from collections.abc import Generator
from functools import partial

from ...game import Game
from ...lab.debrief import CannotDebrief, Debrief, Decision, Lesson, debriefs, runner_on, second_try
from ...lab.job_runner import JobRunner
from ...lab.workers import LocalWorkers
from .par import Par, is_daily


class Debriefing:
    def __init__(self, game: Game) -> None:
        self.game, self._runner = game.copy(), JobRunner()
        self.found: Debrief | None = None
        self.par = Par(game.scenario, game.seed) if game.outcome and is_daily(game) else None
        self.verdict: Lesson | None = None  # on the last second try, once it has been weighed
        self._is_working = False
        self._refusal = ""

    @property
    def trouble(self) -> str:
        return self._refusal or self._runner.trouble

    @property
    def state(self) -> object:
        """A value that changes whenever there is something new to show."""
        par = self.par and self.par.is_known
        progress = self.found and (self.found.done, self.found.forks)
        return progress, self.verdict is None, self.trouble, par

    def resume(self) -> None:
        """Go on with the debrief, unless it has settled or is under way."""
        if not (self._is_working or self._refusal or (self.found and self.found.done == 1)):
            self._is_working = True
            self._runner.begin(self._debrief)

    def judge(self, decision: Decision) -> None:
        """Put the debrief aside, and weigh a second try at one decision."""
        self.verdict, self._is_working = None, False
        self._runner.begin(partial(self._judge, decision))

    def close(self) -> None:
        self._is_working = False
        self._runner.close()

    def _debrief(self, workers: LocalWorkers) -> Generator[None]:
        try:
            for found in debriefs(self.game, runner_on(workers)):
                # One that was put aside starts afresh, and comes to the same figures.
                if not self.found or found.done >= self.found.done:
                    self.found = found
                yield
                if self.par and not self.par.is_known:
                    yield from self.par.work(workers)
        except CannotDebrief as error:
            self._refusal = f"This game cannot be debriefed: {error}."

    def _judge(self, decision: Decision, workers: LocalWorkers) -> Generator[None]:
        latest = None
        for verdict in second_try(decision, runner_on(workers)):
            latest = verdict
            yield
        self.verdict = latest
