"""The live figures: each version of a scenario is played on the same seeds as the one before."""

import json
from collections import Counter
from collections.abc import Generator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...lab.batches import play
from ...lab.critic import Review, review
from ...lab.intervals import Interval
from ...lab.tallies import Difference, Tally
from ...lab.trials import MOST_TURNS, Result, Trial
from ...lab.workers import Workers
from ...scenario import Scenario
from ..document.keys import put
from ..document.slots import slot_at, walk

BOT = "doctrine"
GAMES = 1070  # the fewest that hold any win rate to 3 points
_STEP = 8  # games between two sets of figures
_STORY_GAMES = 120  # games that are followed town by town, which is slower
_ENOUGH = 40  # games, for a version to be worth comparing with
_MOST_KEPT = 20  # versions
_ONLY_SHOWN = (
    *("title", "subtitle", "briefing", "name", "history", "description", "sides", "words"),
    *(
        "lat",
        "lon",
        "shift",
        "centre",
        "coast",
        "background",
        "colour",
        "emblem",
        "portrait",
        "picture",
    ),
)


class BalanceFigures(NamedTuple):
    games: int = 0
    win_rate: float | None = None
    interval: Interval = (0, 1)
    endings: tuple[tuple[str, float], ...] = ()
    lengths: tuple[tuple[int, float], ...] = ()
    mean_turns: float | None = None
    heat: tuple[tuple[str, float], ...] = ()  # the times that each town is Pillaged in a game
    change: Difference | None = None
    problem: str = ""

    @property
    def firm(self) -> bool:
        return self.games >= GAMES


@dataclass
class _Run:
    tally: Tally
    results: list[Result] = field(default_factory=list)

    def add(self, result: Result) -> None:
        self.tally.add(result)
        self.results.append(replace(result, story=Counter()))


def gameplay_key(scenario: Scenario) -> str:
    """Without its words and pictures, so that renaming or moving a town costs no games."""
    document = scenario.document()
    for key, _, _ in [*walk(deepcopy(document))][::-1]:
        if (
            key
            and key[-1] in _ONLY_SHOWN
            and (above := slot_at(document, key[:-1]))
            and above.kind == "table"
        ):
            put(document, key, None)
    return json.dumps(document)


class LiveBalance:
    """`job` writes `figures` and `review`, each as a whole, so any thread may read them."""

    def __init__(self) -> None:
        self.figures = BalanceFigures()
        self.review: Review | None = None
        self._runs: dict[str, _Run] = {}  # the latest last

    def job(self, scenario: Scenario, workers: Workers) -> Generator[None]:
        version = gameplay_key(scenario)
        run = self._runs.pop(version, None) or _Run(Tally("", Trial.of(scenario, BOT, MOST_TURNS)))
        # One that was left at once, as when a number is clicked up by three, was never looked at.
        earlier = [
            each for each in self._runs.items() if len(each[1].results) >= min(_ENOUGH, GAMES)
        ]
        self._runs = dict([*earlier[-_MOST_KEPT:], (version, run)])
        before = earlier[-1][1] if earlier else None
        self.figures = _figures(run, before)
        reviews = review(scenario, workers)
        self.review = next(reviews)
        for told, end in ((True, min(_STORY_GAMES, GAMES)), (False, GAMES)):
            trial = replace(run.tally.trial, stories=told)
            for (result,) in play(workers, [trial], range(len(run.results), end)):
                run.add(result)
                if len(run.results) % _STEP == 0 or len(run.results) == end:
                    self.figures = _figures(run, before)
                yield
        for self.review in reviews:
            yield


def _figures(run: _Run, before: _Run | None) -> BalanceFigures:
    tally, change = run.tally, Difference()
    for pair in zip(before.results if before else (), run.results, strict=False):
        change.add(*pair)
    games, told = max(1, tally.finished), max(1, min(_STORY_GAMES, len(run.results)))
    towns = ((key, times) for key, times in tally.story.items() if key[::2] == ("town", "pillaged"))
    problems = [f"{len(seeds)} did not finish: {why}" for (_, why), seeds in tally.problems.items()]
    return BalanceFigures(
        games=len(run.results),
        win_rate=tally.win_rate,
        interval=tally.interval,
        endings=tuple((str(each), tally.count(each) / games) for each in tally.outcomes),
        lengths=tuple((turn, count / games) for turn, count in tally.lengths().items()),
        mean_turns=tally.mean_turns(),
        heat=tuple((str(key[1]), times / told) for key, times in towns),
        change=change if change.pairs else None,
        problem=next(iter(problems), ""),
    )
