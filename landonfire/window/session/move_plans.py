"""What one click on a town has a general do: a march, and then perhaps an attack or pacifying."""

from collections.abc import Iterator
from typing import NamedTuple

from ...game import Game
from ...players.giving_orders import try_to_give
from ...rules.queries import Order, Panel, Route
from .order_sequences import attrition_risk, panel_of


class MovePlan(NamedTuple):
    march: tuple[Order, ...]
    cost: int  # The AP for the march alone.
    action: Order | None  # The order that he is given on arriving.
    stop: str = ""  # A town on the way, at which a question would end the march.


def plan_move(game: Game, general: str, route: Route) -> MovePlan:
    """Try the route on a fork, to learn whether he gets there and what he can then do."""
    trial, view = game.fork(seed=0), game.view()
    for order in route.orders:
        if not try_to_give(trial, order) or panel_of(trial) != Panel.ORDERS:
            stop = order.town if order.town != route.town else ""
            return MovePlan(route.orders, route.cost, None, stop)
    action = Order("attack" if route.town in view.bands else "pacify", general)
    meets_french = any(army.town == route.town for army in view.french.values())
    able = trial.allows(action) and not meets_french
    return MovePlan(route.orders, route.cost, action if able else None)


def clear_town(game: Game, action: Order, town: str, *, at_any_risk: bool) -> Iterator[Order]:
    """Yield attacks until the town has no bands, and then the order to pacify it."""
    while town in game.view().bands and action.verb == "attack":
        before = game.view().generals.get(action.general)
        if before and not at_any_risk and attrition_risk(game, action):
            return
        yield action
        if game.view().generals.get(action.general) == before:  # Free attacks might never end.
            return
    yield Order("pacify", action.general)
