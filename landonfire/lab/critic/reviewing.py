"""Review a scenario: read its file, have a careful bot play it, then try cheap strategies."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...scenario import Scenario
from ..batches import play
from ..learning import Learner
from ..runs import MOST_TURNS, GameResult, RunSpec
from ..tallies import Tally
from ..workers import Workers
from .cheap_strategies import CheapStrategy, cheap_strategies, idle_strategy, leading_strategies
from .findings import Finding
from .judging import from_games, in_order, is_unplayable, with_cheap_strategies
from .lint_findings import lint_findings

GAMES = 400

_EVERY = 10  # games between judgements
_ENOUGH = 20  # games, if most of them do not finish
# Each heat of the cheap strategies: how many run, and up to what share of the seeds.
_HEATS = ((100, 0.05), (4, 0.125), (2, 0.25), (1, 0.5), (1, 1.0))
_CAREFUL_SHARE = 0.45  # of the work


class Review(NamedTuple):
    findings: tuple[Finding, ...]  # the heaviest first
    done: float  # from 0 to 1, and 1 only in the last
    games: int  # played so far, by every bot


def review(
    scenario: Scenario,
    workers: Workers,
    games: int = GAMES,
    seed: int = 0,
    *,
    bot: str = "doctrine",
    turn_limit: int = MOST_TURNS,
    taught: Callable[[], RunSpec] | None = None,
) -> Iterator[Review]:
    """Yield a review at once, and a firmer one after each seed. The caller may stop at any time.

    `bot` plays `games`, and the cheap strategies about half as many again between them. `taught`
    gives a run whose answers have been learnt already.
    """
    known = list(lint_findings(scenario))
    findings = in_order(known)
    yield Review(findings, 0.0, 0)

    spec = RunSpec.of(scenario, bot, turn_limit, with_stats=True)
    answers = (taught() if taught else Learner().taught(workers, spec)).answers
    tally = Tally(scenario.title, replace(spec, answers=answers))
    careful: list[GameResult] = []
    for [result] in play(workers, [tally.spec], range(seed, seed + games)):
        tally.add(result)
        careful.append(replace(result, stats=Counter()))
        hopeless = len(careful) >= _ENOUGH and tally.unfinished > tally.finished
        if hopeless or len(careful) == games or not len(careful) % _EVERY:
            findings = in_order([*known, *from_games(tally, known)])
        yield Review(findings, _CAREFUL_SHARE * len(careful) / games, len(careful))
        if hopeless:
            break

    last = Review(findings, _CAREFUL_SHARE, len(careful))
    runners = _strategies_to_try(tally, findings)
    for done, played in _race(workers, tally.spec, runners, careful):
        last = Review(
            with_cheap_strategies(findings, runners, bot),
            _CAREFUL_SHARE + (0.99 - _CAREFUL_SHARE) * done,
            len(careful) + played,
        )
        yield last
        if runners[0].proven:  # if idleness wins, the other strategies prove nothing new
            break
    yield last._replace(done=1.0)


def _strategies_to_try(tally: Tally, findings: tuple[Finding, ...]) -> list[CheapStrategy]:
    kinds, scenario = {each.kind for each in findings}, tally.spec.scenario
    if is_unplayable(tally, findings):
        return []
    # Where careful play always wins, nearly any other does, so only idleness is worth testing.
    return (
        [idle_strategy(scenario)]
        if "unlosable" in kinds
        else list(cheap_strategies(scenario, tally.stats))
    )


def _race(
    workers: Workers, spec: RunSpec, runners: list[CheapStrategy], careful: list[GameResult]
) -> Iterator[tuple[float, int]]:
    """Give more seeds to fewer strategies, heat by heat. Yield the share done and the games."""
    start, played, first = 0, 0, careful[0].seed
    for heat, (most, share) in enumerate(_HEATS):
        runners = leading_strategies(runners, most) if start else runners
        if share == 1:  # the dearest heat is only for one that is not behind
            runners = [each for each in runners if each.difference.size >= 0]
        end = min(len(careful), max(_EVERY, round(share * len(careful))))
        specs = [replace(spec, bot=each.bot, with_stats=False) for each in runners]
        seeds = range(first + start, first + end)
        for place, results in enumerate(play(workers, specs, seeds) if specs else (), 1):
            for runner, result in zip(runners, results, strict=True):
                runner.add(careful[result.seed - first], result)
            played += len(results)
            yield (heat + place / len(seeds)) / len(_HEATS), played
        start = end
