"""Have the bot play on from a position, on forks. Workers run this."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...game import Game, SavedGame, from_saved_game, to_saved_game
from ...players.doctrine import Doctrine
from ...players.giving_orders import bot_orders
from ...players.planner.win_chance import win_chance
from ...rules.queries import EndlessChain, Order, View, cached_per_scenario
from ...scenario import Scenario
from ...world import reports as r
from ...world.progress import Outcome
from ...world.world import Snapshot
from ..runs import scenario_of

_FORK = 4  # orders, which is about what a fork and the enemy's turn cost
_MOST_TURNS = 40  # A game that lasts longer than this on a fork counts as not won.

Fact = tuple[str, str]  # a kind, and the id of what it concerns, if anything
Facts = Mapping[Fact, float]


class Task(NamedTuple):
    """Forks to play, as plain data that can be sent to a worker."""

    document: str  # the scenario, as JSON
    state: Snapshot
    first: Order | None  # given before the bot takes over
    seeds: range
    to_the_end: bool  # or else only to the end of the turn


class Playout(NamedTuple):
    guess: float  # at the chance of winning, as the next turn begins
    decided: bool  # The game ended in this very turn, so the guess is its result.
    whole: bool  # It was to be played to the end, so `won` is its result.
    won: bool
    facts: Counter[Fact]  # what this turn left behind
    orders: int  # how many were given, as a measure of the work


def mean_facts(playouts: Sequence[Playout]) -> Facts:
    facts = dict.fromkeys(fact for each in playouts for fact in each.facts)
    return {fact: sum(each.facts[fact] for each in playouts) / len(playouts) for fact in facts}


@cached_per_scenario
def _as_json(scenario: Scenario) -> str:
    return json.dumps(scenario.document())


def task_for(game: Game, first: Order | None) -> Task:
    """Return a task for this position, with no seeds yet."""
    return Task(_as_json(game.scenario), to_saved_game(game).state, first, range(0), False)


def warm_up() -> list[Playout]:
    """Play nothing. A new worker has to import this module to run it."""
    return []


def play_out(task: Task) -> list[Playout]:
    """Play the task's forks. There are none if the scenario's triggers run away on any of them."""
    game = from_saved_game(SavedGame(scenario_of(task.document), task.state, None))
    try:
        return [_play(game.fork(seed), seed, task) for seed in task.seeds]
    except EndlessChain:
        return []


def _play(fork: Game, seed: int, task: Task) -> Playout:
    bot, turn, facts, orders = Doctrine(seed), fork.turn, Counter[Fact](), _FORK
    if task.first:
        _give(fork, task.first, facts)
    for order in bot_orders(bot, fork, turn + 1):
        _give(fork, order, facts)
        orders += 1
    facts.update(_facts_of(fork.view()))
    guess, decided = win_chance(fork.view()), fork.outcome is not None
    for order in bot_orders(bot, fork, turn + _MOST_TURNS) if task.to_the_end else ():
        fork.apply(order)
        orders += 1
    won = fork.outcome == Outcome.VICTORY
    return Playout(guess, decided, task.to_the_end, won, facts, orders)


def _give(fork: Game, order: Order | str, facts: Counter[Fact]) -> None:
    if order == Order("end"):
        facts["unspent", ""] = sum(army.ap for army in fork.view().generals.values())
    for report in fork.apply(order):
        match report:
            case r.PieceRemoved(piece=piece, cause="succeeded") if piece.kind == "design":
                facts["design", piece.id] = 1
            case r.FrenchDestroyed(expedition=name):
                facts["beaten", name] = 1
            case r.GeneralLost(general=name):
                facts["general", name] = 1
            case r.GameEnded(outcome=outcome) if outcome != Outcome.VICTORY:
                facts["defeat", outcome] = 1


def _facts_of(view: View) -> dict[Fact, int]:
    armies = view.generals.values()
    return {
        ("pillaged", ""): len(view.pillaged),
        ("bands", ""): sum(map(len, view.bands.values())),
        ("leaders", ""): sum(leader.risen for leader in view.leaders.values()),
        ("regiments", ""): sum(army.strength for army in armies),
        ("cards", ""): sum(len(army.hand) for army in armies),
        ("invaders", ""): sum(army.regiments for army in view.french.values() if army.town),
        **{("track", name): value for name, value in view.tracks.items()},
    }
