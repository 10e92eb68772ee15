"""Spend a budget of forks on a game's decisions: a little on each, and the rest on the worst."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from ...game import Game
from ...scenario import Scenario
from .decisions import Decision, bots_version, is_the_bots_answer
from .estimates import Estimate, Estimator, total
from .playouts import Facts, Playout, Task, mean_facts, play_out, task_for

# It runs some tasks, on workers or otherwise, and returns their results in order.
Runner = Callable[[Sequence[Callable[[], list[Playout]]]], Sequence[list[Playout]]]

BUDGET = 115_000  # orders given on forks, so that a debrief always repeats itself
LEAST_MISTAKE = 0.08
_LEAST_GAMES = 16  # whole games from each side of a decision, before it is called a mistake
_SURVEY = 0.35  # share of the budget
_MOST_SURVEYED = 96  # forks
_MOST_GAMES = 240
_BATCH = 4  # forks in a task


class CannotDebrief(Exception):
    """The game cannot be analysed. The message says why."""


def _cost_of_an_order(scenario: Scenario) -> float:
    """Return how slowly the bot plays this kind of war, against one with plots."""
    return 2.4 if scenario.battle else 1.5 if scenario.rules else 1


def _after(decision: Decision) -> Task:
    return task_for(decision.before_last, decision.orders[-1])


class Trial:
    """One decision, with the forks played on from the player's side of it and from the bot's.

    If luck came among the player's orders, it is also set against what the bot made of the same
    dice and cards. It is then judged by whichever of the two finds the smaller difference.
    """

    def __init__(self, decision: Decision) -> None:
        self.decision = decision
        self.ours: list[Playout] = []
        self.bots: list[Playout] = []
        self._same_dice: list[Playout] = []
        self._sides = [(_after(decision), self.ours), (task_for(decision.before, None), self.bots)]
        if decision.met_luck:
            self._sides.append((_after(self.bots_way[1]), self._same_dice))
        self._forks = 0
        self.chance = self.gain = Estimate(0, 1)

    @property
    def playouts(self) -> list[Playout]:
        return self.ours + self.bots + self._same_dice

    @property
    def games(self) -> int:
        return sum(each.whole for each in self.bots)

    @property
    def is_mistake(self) -> bool:
        costly = self.gain.is_clear and -self.gain.value >= LEAST_MISTAKE
        return costly and self.games >= _LEAST_GAMES and not self._is_blameless

    @property
    def suspicion(self) -> float:
        """How much it may have cost, or 0 if more games would not change the verdict."""
        cost, error = -self.gain.value, self.gain.error
        proven = self.is_mistake and cost > 3 * error
        if proven or self.games >= _MOST_GAMES or cost + error < LEAST_MISTAKE:
            return 0
        return 0 if self._is_blameless else cost + error / 2

    @cached_property
    def _is_blameless(self) -> bool:
        return is_the_bots_answer(self.decision)

    @cached_property
    def bots_way(self) -> tuple[Game, Decision]:
        return bots_version(self.decision)

    def facts(self) -> tuple[Facts, Facts]:
        """Return what the turn leaves on average, after the player's decision and the bot's."""
        return mean_facts(self.ours), mean_facts(self._same_dice or self.bots)

    def more(self, forks: int, *, to_the_end: bool) -> list[tuple[Task, list[Playout]]]:
        """Return the tasks for further forks, each with the list that its results belong in."""
        seeds, self._forks = range(self._forks, self._forks + forks), self._forks + forks
        return [(t._replace(seeds=seeds, to_the_end=to_the_end), into) for t, into in self._sides]

    def weigh(self, estimator: Estimator) -> None:
        self.chance = estimator.chance(self.bots)
        luck = self.decision.attack_luck
        self.gain = _less_luck(estimator.gain(self.ours, self.bots), luck)
        if self._same_dice:
            luck -= self.bots_way[1].attack_luck
            other = _less_luck(estimator.gain(self.ours, self._same_dice), luck)
            self.gain = min(self.gain, other, key=lambda gain: abs(gain.value))


def _less_luck(gain: Estimate, luck: float) -> Estimate:
    """Take from a gain what dice gave it. That is only a guess, and may be out by as much again."""
    return total([gain, Estimate(-luck, abs(luck))])


def run_trials(trials: Sequence[Trial], run: Runner, budget: float) -> Iterator[float]:
    """Play forks in rounds, and yield the share of the work that is done after each."""
    budget /= _cost_of_an_order(trials[0].decision.before.scenario)
    for work in _rounds(trials, budget):
        results = run([partial(play_out, task) for task, _ in work])
        for (_, into), playouts in zip(work, results, strict=True):
            if not playouts:
                raise CannotDebrief("its scenario has a turn that the bot can never end")
            into += playouts
        estimator = Estimator(each for trial in trials for each in trial.playouts)
        for trial in trials:
            trial.weigh(estimator)
        yield min(0.99, _spent(trials) / budget)


def _spent(trials: Sequence[Trial]) -> int:
    return sum(each.orders for trial in trials for each in trial.playouts)


def _rounds(trials: Sequence[Trial], budget: float) -> Iterator[list[tuple[Task, list[Playout]]]]:
    """Yield each round's tasks. They depend on what the rounds before have found."""
    turns = [trial for trial in trials if trial.decision.is_orders] or trials
    yield [task for trial in trials for task in trial.more(1, to_the_end=False)]
    while _spent(trials) < _SURVEY * budget and len(trials[0].bots) < _MOST_SURVEYED:
        yield [task for trial in trials for task in trial.more(_BATCH, to_the_end=False)]
    yield [task for trial in turns for task in trial.more(2, to_the_end=True)]
    while _spent(trials) < budget:
        worst = sorted(trials, key=lambda trial: -trial.suspicion)[:2]
        if suspects := [each for each in worst if each.suspicion > worst[0].suspicion * 0.6]:
            chosen = (suspects * 2)[:2]
        else:  # The rest goes to the curve.
            chosen = sorted(turns, key=lambda trial: trial.games)[:2]
            if chosen[0].games >= _MOST_GAMES / 4:
                return
        yield [task for trial in chosen for task in trial.more(_BATCH, to_the_end=True)]
