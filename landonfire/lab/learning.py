"""Learn how a war's dilemmas are best answered, by playing it before its batch begins.

The doctrine looks one turn ahead, so it cannot see a purse or a delayed price. Here its own
judgement races some fixed ways of answering, and half of them drop out in each round.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod, sqrt
from random import Random
from statistics import fmean

from ..players import find_bot
from ..players.doctrine import Doctrine
from ..scenario import Scenario, load_scenario
from ..scenario.phrasing import listed
from .batches import play
from .runs import Answers, RunSpec
from .workers import Workers

BUDGET = 280_000  # orders, so that learning always repeats itself
_FIRST_SEED = 900_000_000  # No batch is likely to use these.
_SAMPLE = 8  # games, to find what one costs
_MOST_GAMES = 2400
_FITTED = ("the-rising", "ninety-eight")  # in which a race finds nothing to learn
_WAYS = (16, 7, 3, 1)  # in each round, besides the bot's own and the one that the games suggest
_PRICE = 0.005  # of each fixed answer, since judgement can suit the position and they cannot
_OWN: Answers = ()


def story_of(scenario: Scenario) -> frozenset[str]:
    """Return the rules on which a dilemma's worth depends: its courses, and what reads them."""
    document = scenario.document()
    courses = [c for event in document["events"].values() for c in event["choices"].values()]
    readers = [
        each
        for each in (*document["triggers"].values(), *document["objectives"].values())
        if any("track" in condition or "event" in condition for condition in each["if"])
    ]
    parts = ("when", "if", "do", "outcome")
    return frozenset(json.dumps([*map(each.get, parts)]) for each in (*courses, *readers))


@cache
def _known_story() -> frozenset[str]:
    """Return the story of the scenarios to which the doctrine's weights were fitted."""
    return frozenset().union(*(story_of(load_scenario(name)) for name in _FITTED))


def _dilemmas(scenario: Scenario) -> dict[str, list[str]]:
    return {
        name: [*each.choices] for name, each in scenario.events.items() if len(each.choices) > 1
    }


def must_learn(spec: RunSpec) -> bool:
    scenario = spec.scenario
    is_new = _dilemmas(scenario) and not story_of(scenario) <= _known_story()
    return bool(is_new) and isinstance(find_bot(spec.bot, scenario)(0), Doctrine)


def learnt_words(spec: RunSpec) -> str:
    taken = [
        f"“{event.choices[course].name}” in {event.name}"
        for name, course in spec.answers
        if (event := spec.scenario.events.get(name)) and course in event.choices
    ]
    return f"The bot has learnt to take {listed(taken)}." if taken else ""


class Learner:
    """It learns each scenario once. With `by_story`, those that share a story share one lesson."""

    def __init__(self, *, by_story: bool = False) -> None:
        self._by_story = by_story
        self._learnt: dict[object, Answers] = {}

    def taught(self, workers: Workers, spec: RunSpec) -> RunSpec:
        """Return the run with the answers that its bot is to give. Raises WorkersLost."""
        if not must_learn(spec):
            return spec
        key = story_of(spec.scenario) if self._by_story else spec.document
        if key not in self._learnt:
            self._learnt[key] = best_answers(workers, spec.document)
        return replace(spec, answers=self._learnt[key])


def best_answers(workers: Workers, document: str) -> Answers:
    """Return the fixed answers that beat the doctrine's own in a scenario, given as JSON."""
    return _Race(workers, RunSpec(document, "doctrine")).winner()


def _starters(dilemmas: Mapping[str, list[str]]) -> list[Answers]:
    """Return the first courses and the last, every fixed way if they are few, and some others."""
    fixed = [*dilemmas.values()]
    picks = [tuple(each[0] for each in fixed), tuple(each[-1] for each in fixed)]
    picks += product(*fixed) if prod(map(len, fixed)) <= _WAYS[0] else ()
    chance = Random(0).random
    for _ in range(10 * _WAYS[0]):  # Where "" is picked, the bot is left to judge.
        picks.append(tuple([*each, ""][int(chance() * (len(each) + 0.5))] for each in fixed))
    ways = (tuple(p for p in zip(dilemmas, each, strict=True) if p[1]) for each in picks)
    return [*dict.fromkeys(filter(None, ways))][: _WAYS[0]]


class _Race:
    def __init__(self, workers: Workers, spec: RunSpec) -> None:
        self._workers, self._spec = workers, spec
        self._dilemmas = _dilemmas(spec.scenario)
        self._wins: dict[Answers, list[bool]] = {}  # of each seed that a way has played

    def winner(self) -> Answers:
        seeds = range(_FIRST_SEED, _FIRST_SEED + _SAMPLE)
        sample = [result for [result] in play(self._workers, [self._spec], seeds)]
        if not all(each.finished for each in sample):
            return _OWN  # The batch will say what is wrong.
        games = min(_MOST_GAMES, BUDGET / fmean(each.decisions for each in sample))
        ways, played = _starters(self._dilemmas), 0
        for number, most in enumerate(_WAYS):
            if number:
                ways = sorted(ways, key=self._lead, reverse=True)[:most]
                ways += [self._suggested()] if number < len(_WAYS) - 1 else []
            played += max(1, round(games / len(_WAYS) / (len({*ways, _OWN}) + 1)))
            for way in (_OWN, *ways):
                self._play(way, played)
        differing = sum(a != b for a, b in zip(self._wins[ways[0]], self._wins[_OWN], strict=True))
        return ways[0] if self._lead(ways[0]) > sqrt(differing) / played else _OWN

    def _play(self, way: Answers, games: int) -> None:
        wins = self._wins.setdefault(way, [])
        seeds = range(_FIRST_SEED + len(wins), _FIRST_SEED + games)
        spec = replace(self._spec, answers=way)
        wins += [result.won for [result] in play(self._workers, [spec], seeds)]

    def _lead(self, way: Answers) -> float:
        """Return by how much a way beat the bot's own on the same seeds, less its price."""
        wins = self._wins[way]
        return (sum(wins) - sum(self._wins[_OWN][: len(wins)])) / len(wins) - _PRICE * len(way)

    def _suggested(self) -> Answers:
        """Return each dilemma's best course, judged by all the games in which it was taken."""

        def worth(name: str, course: str) -> float:
            ways = [way for way in self._wins if dict(way).get(name, "") == course]
            weights = [len(self._wins[way]) for way in ways]
            return fmean(map(self._lead, ways), weights) if ways else -1

        best = {
            name: max(["", *courses], key=lambda course: worth(name, course))
            for name, courses in self._dilemmas.items()
        }
        return tuple(pair for pair in best.items() if pair[1])
