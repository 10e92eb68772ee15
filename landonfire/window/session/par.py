"""The par of today's game: how the planner does on the same seed."""

from collections.abc import Generator
from datetime import date, timedelta
from functools import partial

from ...game import Game
from ...lab.batches import run_all
from ...lab.runs import MOST_TURNS, RunSpec, play_seeds
from ...lab.workers import LocalWorkers
from ...saves.game_codes import terms_of, todays_terms
from ...scenario import Scenario
from ...scenario.phrasing import counted

_BOT = "planner"


def is_daily(game: Game) -> bool:
    """Tell whether this is today's game, or yesterday's that went on past midnight."""
    days = [todays_terms(date.today() - timedelta(back)) for back in (0, 1)]
    return any(game.seed == day.seed and terms_of(game) == day for day in days)


class Par:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._spec, self._seed = RunSpec.of(scenario, _BOT, MOST_TURNS), seed
        self.words, self.is_known = "Par: the planner bot is playing this game.", False

    def work(self, workers: LocalWorkers) -> Generator[None]:
        """Play the game, as a job for a JobRunner."""
        task = partial(play_seeds, self._spec, range(self._seed, self._seed + 1))
        ((result,),) = run_all(workers, [task])
        how = "won" if result.outcome == "victory" else "lost"
        burning = counted(result.pillaged, "town")
        self.words = f"Par: the planner bot {how} in turn {result.turns}, with {burning} Pillaged."
        self.is_known = True
        yield
