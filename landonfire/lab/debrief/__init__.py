"""The debrief: a game's chance of winning turn by turn, with its luck told from its judgement.

Each decision is played on by a bot from both sides of it: from the position that the player left,
and from the one that he was given. The difference is his judgement, and the rest is luck.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ...game import Game
from ...rules.queries import EndlessChain
from ...text.chronicle import Chronicle
from ...world.progress import Outcome
from ..batches import run_all
from ..workers import LocalWorkers
from . import verdict, words
from .decisions import Decision, decision_at, decisions_of
from .estimates import Estimate, total
from .playouts import warm_up
from .trials import BUDGET, CannotDebrief, Runner, Trial, run_trials

__all__ = ["CannotDebrief", "Decision", "Estimate", "Runner", "decision_at"]

CAVEAT = (
    "These are a bot’s estimates: it played on from each of your decisions, and from its own in "
    "the same position."
)
_MOST_MISTAKES = 3
_MOST_TURNS = 60
_SLIDE = 0.6  # of the greatest fall, in the turn before it, for the slide to have begun there


class Turn(NamedTuple):
    turn: int
    chance: Estimate  # of winning, as it began
    judgement: Estimate  # what the player's decisions gained against the bot's
    luck: Estimate | None  # what the dice and cards then did, if the next turn is known
    review: Callable[[], "Lesson"]  # works out the lesson of its orders


class Lesson(NamedTuple):
    """A decision that is worth a second look."""

    decision: Decision
    gain: Estimate
    bots: Decision  # in place of the player's, with the same dice
    shown: Game  # the game in which the bot made it
    heading: str
    yours: str  # what the player did
    instead: str  # what the bot does
    effect: str  # and the difference that this makes

    @property
    def turn(self) -> int:
        return self.decision.turn

    @property
    def sentence(self) -> str:
        return " ".join(filter(None, (self.yours, self.instead, self.effect)))


class Debrief(NamedTuple):
    turns: tuple[Turn, ...]
    mistakes: tuple[Lesson, ...]  # the worst first
    turning_point: Lesson | None  # where a lost game's chance fell most, unless it is a mistake
    loosest: Lesson | None  # if there is no mistake, the turn that left the most undone
    best: Lesson | None
    summary: str
    habits: str  # how the player's turns differed from the bot's, over the whole game
    forks: int
    done: float  # the share of the work, which is 1 once it has settled

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return (*self.mistakes, *filter(None, (self.turning_point, self.loosest, self.best)))


def runner_on(workers: LocalWorkers) -> Runner:
    """Return a runner on these workers, which start up while the history is being read."""
    for _ in range(workers.count):
        workers.start(warm_up)
    return partial(run_all, workers)


def debriefs(game: Game, run: Runner, budget: float = BUDGET) -> Iterator[Debrief]:
    """Yield ever better debriefs of a game, finished or not. Raises CannotDebrief."""
    if not game.history:
        raise CannotDebrief("it was saved without its history")
    if game.turn > _MOST_TURNS:
        raise CannotDebrief(f"it lasted {game.turn} turns, and the limit is {_MOST_TURNS}")
    try:
        trials = [Trial(each) for each in decisions_of(game)]
        trials = [each for each in trials if game.outcome or each.decision.turn < game.turn]
        if not trials:
            raise CannotDebrief("it has no finished turn that today's rules can play again")
        chronicle = Chronicle(game)
        for done in run_trials(trials, run, budget):
            yield (found := _debrief(game, trials, chronicle, done))
    except EndlessChain as error:
        raise CannotDebrief(str(error)) from None
    yield found._replace(done=1)


def second_try(decision: Decision, run: Runner, budget: float = BUDGET / 4) -> Iterator[Lesson]:
    """Yield ever better verdicts on one decision. Raises CannotDebrief."""
    trial = Trial(decision)
    for _ in run_trials([trial], run, budget):
        yield _lesson(trial)


def _debrief(game: Game, trials: Sequence[Trial], chronicle: Chronicle, done: float) -> Debrief:
    by_turn = {turn: list(each) for turn, each in groupby(trials, lambda t: t.decision.turn)}
    chances = {turn: each[0].chance for turn, each in by_turn.items()}
    if game.outcome:
        chances[game.turn + 1] = Estimate(game.outcome == Outcome.VICTORY, 0)
    turns = []
    for turn, within in by_turn.items():
        judgement, after = total(each.gain for each in within), chances.get(turn + 1)
        luck = total([after, -chances[turn], -judgement]) if after else None
        main = max(within, key=lambda each: each.decision.is_orders)
        turns.append(Turn(turn, chances[turn], judgement, luck, partial(_lesson, main)))

    worst: dict[int, Trial] = {}  # of each turn
    for trial in sorted(trials, key=lambda each: each.gain.value):
        if trial.is_mistake:
            worst.setdefault(trial.decision.turn, trial)
    mistakes = tuple(map(_lesson, list(worst.values())[:_MOST_MISTAKES]))
    orders = [each for each in trials if each.decision.is_orders]
    sound = [each for each in orders if each.decision.turn not in worst]
    changes = {t.turn: t.judgement.value + t.luck.value for t in turns if t.luck}
    fall = _greatest_fall(changes) if game.outcome not in (None, Outcome.VICTORY) else None
    turning = next((each for each in sound if each.decision.turn == fall), None)
    slack = {each: _slack(each) for each in sound if each is not turning}
    loosest = max(slack, key=slack.__getitem__) if not worst and any(slack.values()) else None
    judged = {t.turn: (changes.get(t.turn, 0) > -verdict.SWING, t.judgement.value) for t in turns}
    rest = (each for each in slack if each is not loosest)
    best = max(rest, key=lambda each: judged[each.decision.turn], default=None)
    summary = (
        verdict.turning_point_words(chronicle, fall) if fall else "",
        verdict.judgement_words(len(worst), sum(each.judgement.value for each in turns)),
        verdict.luck_words({each.turn: each.luck for each in turns if each.luck}),
        verdict.enemys_rule(chronicle),
    )
    return Debrief(
        turns=tuple(turns),
        mistakes=mistakes,
        turning_point=_lesson(turning, words.TURNING, better=False) if turning else None,
        loosest=_lesson(loosest, words.LOOSEST, better=False) if loosest else None,
        best=_lesson(best, words.BEST, better=True) if best else None,
        summary=" ".join(filter(None, summary)),
        habits=words.habits(game.scenario, [each.facts() for each in orders]),
        forks=sum(len(each.playouts) for each in trials),
        done=done,
    )


def _greatest_fall(changes: Mapping[int, float]) -> int | None:
    """Return the turn in which the chance fell most, or the first of two in which it slid."""
    turn = min(changes, key=changes.__getitem__, default=None)
    if turn is None or changes[turn] > -verdict.SWING:
        return None
    return turn - 1 if changes.get(turn - 1, 0) < changes[turn] * _SLIDE else turn


def _slack(trial: Trial) -> float:
    """Return what a turn left undone, which counts for more while the game is in the balance."""
    chance = trial.chance.value
    return words.shortfall(*trial.facts()) * chance * (1 - chance)


def _lesson(trial: Trial, title: str = "", *, better: bool | None = None) -> Lesson:
    """Word a trial. It tells what the player did `better`, or worse; by default, as its gain."""
    decision, gain, (shown, bots) = trial.decision, trial.gain, trial.bots_way
    better = gain.is_clear and gain.value > 0 if better is None else better
    heading = words.heading(decision, trial.chance, gain, title)
    effect = words.effect(shown.scenario, *trial.facts(), better=better)
    yours, instead = words.contrast(decision, bots, better=better)
    return Lesson(decision, gain, bots, shown, heading, yours, instead, effect)
