"""Giving orders on a player's behalf, in ways that no scenario can turn into a hang or a crash.

A trigger may put a question after any order, or make an order worth giving for ever. So code that
gives a list of orders, or lets a bot play on, does it through these functions.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile

from ..game import Game, default_answer, has_just_revealed
from ..rules.queries import EndlessChain, Order
from ..world.reports import Report
from .protocol import Bot

MOST_ORDERS = 2000  # in one turn; a turn of 1796 takes about 25
_MOST_ANSWERS = 50  # to the questions that one order sets off


class EndlessTurn(EndlessChain):
    """A turn has taken so many orders that it is presumed never to end."""


def bot_orders(bot: Bot, game: Game, until: int) -> Iterator[Order | str]:
    """Yield the bot's orders until the game is over, or the turn `until` has begun.

    The caller gives each one to the game. Raises EndlessTurn if a turn does not end.
    """
    turn, given = game.turn, list[Order | str]()
    while game.outcome is None and game.turn < until:
        if game.turn != turn:
            turn, given = game.turn, []
        if len(given) == MOST_ORDERS:
            [(commonest, _)] = Counter(map(str, given)).most_common(1)
            raise EndlessTurn(
                f"a turn did not end after {MOST_ORDERS:,} orders, and the commonest was "
                f"`{commonest}`; look for a trigger or a free order that lets it repeat for ever"
            )
        given.append(bot.choose(game))
        yield given[-1]


def play_until(bot: Bot, game: Game, turn: int) -> None:
    """Let the bot play until the game is over, or this turn has begun. Raises EndlessTurn."""
    for order in bot_orders(bot, game, turn):
        game.apply(order)


def try_to_give(trial: Game, order: Order) -> tuple[Report, ...]:
    """Give an order on a fork, and return its reports. It has none if it cannot be given.

    If its triggers would never stop, the player is told when he gives it in earnest.
    """
    with suppress(EndlessChain):
        return trial.apply(order) if trial.allows(order) else ()
    return ()


def give_as_far_as_legal(trial: Game, orders: Iterable[Order]) -> list[Order]:
    """Give orders on a fork, and return those that it took.

    A question that comes up between two of them gets its default answer.
    """
    asked, phase, given = _asked(trial), trial.view().phase, []
    for order in orders:
        if not try_to_give(trial, order):
            break
        given.append(order)
        for _ in range(_MOST_ANSWERS):
            interrupted = _asked(trial) not in (asked, None) and trial.view().phase == phase
            if not (interrupted and try_to_give(trial, default_answer(trial))):
                break
    return given


def fork_after(game: Game, orders: Iterable[Order]) -> Game:
    """Return a fork on which the orders have been given, as by `give_as_far_as_legal`."""
    trial = game.fork(seed=0)
    give_as_far_as_legal(trial, orders)
    return trial


def unbroken_part(game: Game, orders: Iterable[Order]) -> tuple[Order, ...]:
    """Return the first of these orders, as far as they are sure to follow one another.

    The part ends with an order that raises a question, or that chance has a hand in.
    """
    trial, asked, part = game.fork(seed=0), _asked(game), []
    for order in takewhile(trial.allows, orders):
        part.append(order)
        if not try_to_give(trial, order) or _asked(trial) != asked or has_just_revealed(trial):
            break
    return tuple(part)


def _asked(game: Game) -> str | None:
    question = game.view().question
    return question.kind if question else None
