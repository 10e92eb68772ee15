"""The live figures: each version of a scenario is played on the same seeds as the one before."""

import json
from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ...lab.batches import play
from ...lab.critic import Review, review
from ...lab.intervals import Interval
from ...lab.learning import Learner, learnt_words, must_learn, story_of
from ...lab.runs import MOST_TURNS, GameResult, RunSpec
from ...lab.tallies import Difference, Tally
from ...lab.workers import Workers
from ...scenario import Scenario
from ...scenario.faults import Key
from ...scenario.files.documents import Document
from ..document.keys import put
from ..document.schema_slots import walk

BOT = "doctrine"
GAMES = 1070  # the fewest that hold any win rate to 3 points
_STEP = 8  # games between two sets of figures
_STORY_GAMES = 120  # games that are followed town by town, which is slower
_ENOUGH = 40  # games, for a version to be worth comparing with
_MOST_KEPT = 20  # versions
# A test changes every one of these fields, and checks that the games stay the same.
_WORDS = ("title", "subtitle", "briefing", "name", "history", "description", "sides", "words")
_SPEECH = ("style", "voice")
_ART = ("coast", "background", "colour", "emblem", "portrait", "picture", "formation")
_AGE = ("author", "period", "nouns", "calendar", "troops", "face")
_POSITIONS = ("lat", "lon", "shift", "centre")


class Ending(NamedTuple):
    outcome: str
    objective: str  # its name, if one brings the outcome about
    share: float


class BalanceFigures(NamedTuple):
    games: int = 0
    win_rate: float | None = None
    interval: Interval = (0, 1)
    endings: tuple[Ending, ...] = ()
    lengths: tuple[tuple[int, float], ...] = ()
    mean_turns: float | None = None
    heat: tuple[tuple[str, float], ...] = ()  # the times that each town is Pillaged in a game
    change: Difference | None = None
    problem: str = ""
    learning: bool = False  # The figures wait while the bot learns the dilemmas.
    learnt: str = ""  # what it has learnt, in words

    @property
    def firm(self) -> bool:
        return self.games >= GAMES


@dataclass
class _Run:
    tally: Tally
    results: list[GameResult] = field(default_factory=list)
    learner: Learner = field(default_factory=Learner)

    def add(self, result: GameResult) -> None:
        self.tally.add(result)
        self.results.append(replace(result, stats=Counter()))


def cosmetic_keys(document: Document) -> list[Key]:
    """Return the keys whose values are shown to the player, but change no game."""
    return [
        (*key, name)
        for key, slot, table in walk(document)
        if slot.kind == "table" and isinstance(table, dict)
        for name in table
        if name in (*_WORDS, *_SPEECH, *_ART, *_AGE, *_POSITIONS)
    ]


def gameplay_key(scenario: Scenario) -> str:
    """Return a cache key that stays the same when, say, a town is renamed or moved."""
    document = scenario.document()
    for key in cosmetic_keys(document):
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
        run = self._runs.pop(version, None) or self._new_run(scenario)
        # Nobody looked at a version that was left at once, as when a number is clicked up by three.
        enough = min(_ENOUGH, GAMES)
        earlier = [(key, old) for key, old in self._runs.items() if len(old.results) >= enough]
        self._runs = dict([*earlier[-_MOST_KEPT:], (version, run)])
        before = earlier[-1][1] if earlier else None
        self.figures = _figures(run, before)
        reviews = review(scenario, workers, taught=partial(self.taught, workers, scenario))
        self.review = next(reviews)
        yield from self._play(workers, run, before, _STORY_GAMES, with_stats=True)
        self.figures = self.figures._replace(learning=must_learn(run.tally.spec))
        if (taught := run.learner.taught(workers, run.tally.spec)) != run.tally.spec:
            run.tally, run.results = Tally("", taught), []
            yield from self._play(workers, run, before, _STORY_GAMES, with_stats=True)
        self.figures = _figures(run, before)
        yield from self._play(workers, run, before, GAMES, with_stats=False)
        for self.review in reviews:
            yield

    def taught(self, workers: Workers, scenario: Scenario) -> RunSpec:
        """Return a run of the scenario, with whatever the bot has learnt of this version."""
        run = self._runs.get(gameplay_key(scenario)) or self._new_run(scenario)
        answers = run.learner.taught(workers, run.tally.spec).answers
        return replace(RunSpec.of(scenario, BOT, MOST_TURNS), answers=answers)

    def _new_run(self, scenario: Scenario) -> _Run:
        """Begin with the last version's answers, so that figures come before any learning."""
        spec = RunSpec.of(scenario, BOT, MOST_TURNS)
        last = next(reversed(self._runs.values()), None)
        if last and story_of(last.tally.spec.scenario) == story_of(scenario):
            spec = replace(spec, answers=last.tally.spec.answers)
        return _Run(Tally("", spec))

    def _play(
        self, workers: Workers, run: _Run, before: _Run | None, games: int, *, with_stats: bool
    ) -> Generator[None]:
        spec, end = replace(run.tally.spec, with_stats=with_stats), min(games, GAMES)
        for (result,) in play(workers, [spec], range(len(run.results), end)):
            run.add(result)
            if len(run.results) % _STEP == 0 or len(run.results) == end:
                self.figures = _figures(run, before)
            yield


def _endings(tally: Tally) -> Iterator[Ending]:
    """Yield each objective apart from the other ways to the same outcome."""
    scenario, games = tally.spec.scenario, max(1, tally.finished)
    for outcome in tally.outcomes:
        own = {name: each for name, each in scenario.objectives.items() if each.outcome == outcome}
        if (rest := tally.count(outcome) - sum(tally.objectives[name] for name in own)) or not own:
            yield Ending(str(outcome), "", rest / games)
        for name, objective in own.items():
            yield Ending(str(outcome), objective.name, tally.objectives[name] / games)


def _figures(run: _Run, before: _Run | None) -> BalanceFigures:
    tally, change = run.tally, Difference()
    for pair in zip(before.results if before else (), run.results, strict=False):
        change.add(*pair)
    games, told = max(1, tally.finished), max(1, min(_STORY_GAMES, len(run.results)))
    towns = ((key, times) for key, times in tally.stats.items() if key[::2] == ("town", "pillaged"))
    problems = [f"{tally.unfinished} did not finish: {why}" for _, why in tally.problems]
    return BalanceFigures(
        games=len(run.results),
        win_rate=tally.win_rate if tally.finished >= tally.unfinished else None,
        interval=tally.interval,
        endings=tuple(_endings(tally)),
        lengths=tuple((turn, count / games) for turn, count in tally.lengths().items()),
        mean_turns=tally.mean_turns(),
        heat=tuple((str(key[1]), times / told) for key, times in towns),
        change=change if change.pairs else None,
        problem=next(iter(problems), ""),
        learnt=learnt_words(tally.spec),
    )
