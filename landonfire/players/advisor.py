"""The advisor: the planner's next plan, with its reason in a sentence."""

from dataclasses import dataclass

from ..game import Game
from ..rules.queries import Order
from .giving_orders import fork_after, unbroken_part
from .planner import Plan, Planner, run_to_end
from .planner.lookahead import Thinking
from .reasons import drawback, reason


@dataclass(frozen=True)
class Advice:
    """Orders up to the next roll or choice. They are empty if the general asked about is done."""

    orders: tuple[Order, ...]
    reason: str


def advise(game: Game, general: str | None = None) -> Advice:
    """Return what to do next, with one general or with any. The game is not changed."""
    return run_to_end(advising(game, general))


def advising(
    game: Game, general: str | None = None, planner: Planner | None = None
) -> Thinking[Advice]:
    """Work out advice in slices, for a window. The game must not move until it is done."""
    if game.outcome:
        return Advice((), "The game is over.")
    planner = planner or Planner()
    plan = yield from planner.think(game, general)
    while _achieves_nothing(game, plan):  # The planner gives an order up once it has repeated it.
        plan = yield from planner.think(game, general)
    if not plan.orders:
        return Advice(
            (), f"{game.scenario.generals[general or ''].name} has nothing useful left to do."
        )
    why = yield from reason(game, plan)
    orders, sentences = unbroken_part(game, plan.orders), [why, drawback(game, plan)]
    if orders != plan.orders:
        town = game.scenario.board.towns[orders[-1].town].name
        sentences.append(f"Something may come up at {town}, so ask again there.")
    return Advice(orders, " ".join(filter(None, sentences)))


def _achieves_nothing(game: Game, plan: Plan) -> bool:
    """Tell whether he would pacify a town only for a trigger to pillage it again."""
    if [order.verb for order in plan.orders] != ["pacify"]:
        return False
    return game.view().generals[plan.orders[0].general].town in (
        fork_after(game, plan.orders).view().pillaged
    )
