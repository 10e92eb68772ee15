"""Cut a game's history into the decisions that can be judged apart from the dice."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ...game import Game, has_just_revealed, rewound_game
from ...players.doctrine import Doctrine
from ...players.giving_orders import bot_orders
from ...players.planner.win_chance import win_chance
from ...rules.queries import Order
from ...world import reports as r

_REROLLS = 8  # of each attack, to learn how it goes on average
_BOTS_ASKED = 8


class Decision(NamedTuple):
    """All of a turn's orders, or the answers to other questions as far as the next die or card."""

    start: int  # the length of the history before it
    orders: tuple[Order, ...]
    reports: tuple[r.Report, ...]
    before: Game
    before_last: Game  # the position in which the last of the orders was given
    attack_luck: float  # what the dice of its attacks added to the chance of winning

    @property
    def turn(self) -> int:
        return self.before.turn

    @property
    def is_orders(self) -> bool:
        return _gives_orders(self.before)

    @property
    def met_luck(self) -> bool:
        """Whether a die was rolled or a card drawn before the last of a turn's orders."""
        lucky = (isinstance(report, r.Attacked | r.CardsDrawn) for report in self.own_reports)
        return self.is_orders and any(lucky)

    @property
    def own_reports(self) -> Iterator[r.Report]:
        """The reports of the orders themselves, without those of the phases that follow."""
        return takewhile(lambda report: not isinstance(report, r.PhaseBegan), self.reports)


def _gives_orders(game: Game) -> bool:
    question = game.view().question
    return question is not None and question.kind == "orders"


def decision_at(game: Game, start: int) -> Decision | None:
    """Return the decision that begins after so many entries of the history.

    It is `None` if the decision is unfinished, or if today's rules do not play it as it was played.
    """
    if not (before := rewound_game(game, start)):
        return None
    now, orders, luck, is_orders = before.copy(), [], 0.0, _gives_orders(before)
    told: list[r.Report] = []
    for order, reports, _ in game.history[start:]:
        if order is None or not now.allows(order):
            return None
        last = now.copy()
        if now.apply(order) != reports:
            return None
        orders.append(order)
        told += reports
        answered = not is_orders and (has_just_revealed(now) or _gives_orders(now))
        if answered or order.verb == "end" or now.outcome or now.turn != before.turn:
            return Decision(start, tuple(orders), tuple(told), before, last, luck)
        if any(isinstance(report, r.Attacked) for report in reports):
            luck += win_chance(now.view()) - _usual_chance_after(last, order)
    return None


def _usual_chance_after(game: Game, order: Order) -> float:
    forks = [game.fork(seed) for seed in range(_REROLLS)]
    for fork in forks:
        fork.apply(order)
    return sum(win_chance(fork.view()) for fork in forks) / _REROLLS


def is_the_bots_answer(decision: Decision) -> bool:
    """Tell whether these are answers that the bot may give, since it varies among close ones."""
    if decision.is_orders:
        return False
    fork = decision.before.fork(seed=0)
    for given in decision.orders:
        if fork.outcome or all(Doctrine(seed).choose(fork) != given for seed in range(_BOTS_ASKED)):
            return False
        fork.apply(given)
    return True


def decisions_of(game: Game) -> Iterator[Decision]:
    """Yield the first decision of each turn, its orders, and any answer that was not the bot's."""
    start, turn = 1, 0
    while start < len(game.history):
        if decision := decision_at(game, start):
            if decision.turn > turn or decision.is_orders or not is_the_bots_answer(decision):
                yield decision
            turn = decision.turn
        start += len(decision.orders) if decision else 1


def bots_version(decision: Decision) -> tuple[Game, Decision]:
    """Return the game with the bot in command for the rest of the turn, and its own decision."""
    game = decision.before.copy()
    for order in bot_orders(Doctrine(), game, decision.turn + 1):
        game.apply(order)
    instead = decision_at(game, decision.start)
    assert instead
    return game, instead
