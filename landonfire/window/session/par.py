"""The par of today's game: how the planner does on the same seed."""

from collections.abc import Generator
from datetime import date, timedelta
from functools import partial

from ...game import Game
from ...lab.batches import run_all
from ...lab.runs import MOST_TURNS, GameResult, RunSpec, play_seeds
from ...lab.workers import LocalWorkers
from ...rules.queries import View
from ...saves.game_codes import terms_of, todays_terms
from ...scenario import Scenario
from ...scenario.phrasing import counted
from ...world.progress import Outcome

_BOT = "planner"


def is_daily(game: Game) -> bool:
    """Tell whether this is today's game, or yesterday's that went on past midnight."""
    days = [todays_terms(date.today() - timedelta(back)) for back in (0, 1)]
    return any(game.seed == day.seed and terms_of(game) == day for day in days)


def _score(outcome: str, turns: int, pillaged: int) -> tuple[int, int]:
    """Rank victories by their fewest fires, and defeats below them by their length."""
    return (1, -pillaged) if outcome == Outcome.VICTORY else (0, turns)


class Par:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._spec, self._seed = RunSpec.of(scenario, _BOT, MOST_TURNS), seed
        self._result: GameResult | None = None

    @property
    def is_known(self) -> bool:
        return self._result is not None

    def words(self, finished: View | None = None) -> str:
        """Word the par, and say how a finished game compares with it."""
        if not (par := self._result):
            return "Par: the planner bot is playing this game."
        how, burning = (
            "won" if par.outcome == Outcome.VICTORY else "lost",
            counted(par.pillaged, "town"),
        )
        told = f"Par: the planner bot {how} in turn {par.turns}, with {burning} Pillaged."
        if not finished:
            return told
        ours = _score(finished.outcome or "", finished.turn, len(finished.pillaged))
        its = _score(par.outcome, par.turns, par.pillaged)
        verdict = "beat it" if ours > its else "matched it" if ours == its else "fell short"
        return f"{told} You {verdict}."

    def work(self, workers: LocalWorkers) -> Generator[None]:
        """Play the game, as a job for a JobRunner."""
        task = partial(play_seeds, self._spec, range(self._seed, self._seed + 1))
        ((self._result,),) = run_all(workers, [task])
        yield
