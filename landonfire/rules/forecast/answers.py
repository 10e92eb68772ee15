"""Where an answer to a question leads, found by playing on from it on a fork."""

from typing import NamedTuple

from ...world.reports import Attacked, RoundFought, Volley
from ...world.world import World
from ..cards.events import Dilemma
from ..core.orders import Order
from ..turn.phases import STEPS_OF_THE_TURN
from ..turn.questions import default_answer, legal_orders, refusal_for
from ..view.fork import fork_of
from ..view.view import View
from .play_on import play_on

_MOST_ANSWERS = 200
_MOST_RETURNS = 20  # to one dilemma, before it is presumed to come back for ever


class AnswerOutcome(NamedTuple):
    view: View
    had_dice: bool  # A fight was rolled for on the way, so another fork may go otherwise.
    is_endless: bool  # The answer only brings its dilemma back, again and again.


def view_after_effects(world: World, order: Order, seed: int) -> View:
    """Return the board once an order has had its own effects, before the game goes on."""
    fork, floor = fork_of(world, seed), len(world.progress.steps) - 1
    steps = fork.progress.steps
    for _ in range(_MOST_ANSWERS):
        play_on(fork, order, floor=floor)
        if len(steps) <= floor or steps[-1].name == "orders":
            break
        order = legal_orders(fork)[0]
    return View(fork)


def play_out_answer(world: World, answer: Order, seed: int, *, whole_turn: bool) -> AnswerOutcome:
    """Return the board once the business in hand is done, or else at the next turn's orders.

    The business is whatever raised the question, such as a card, an event or a whole battle. A day
    of battle that follows is other business. If the question comes again it gets the same answer,
    and any other gets its default.
    """
    fork = fork_of(world, seed)
    asked = world.progress.steps[-1]
    order, had_dice, returns = answer, False, 0
    steps = fork.progress.steps
    ours = [n for n, step in enumerate(steps, 1) if step.name in (*STEPS_OF_THE_TURN, "orders")]
    floor = 0 if whole_turn else ours[-1]
    for _ in range(_MOST_ANSWERS):
        reports = play_on(fork, order, floor=floor)
        had_dice |= any(isinstance(each, Attacked | RoundFought | Volley) for each in reports)
        if len(steps) <= floor or (steps[-1].name == "orders" and fork.turn != world.turn):
            break
        if not whole_turn and fork.pieces_of("day").keys() - world.pieces_of("day").keys():
            break
        again = steps[-1].name == asked.name and not refusal_for(fork, answer)
        returns += again and asked.name == Dilemma.kind and steps[-1].who == asked.who
        if returns == _MOST_RETURNS:
            break
        order = answer if again else default_answer(fork)
    return AnswerOutcome(View(fork), had_dice, returns == _MOST_RETURNS)
