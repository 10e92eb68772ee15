"""Noticing that a general is going round in a circle, as a trigger can make him."""

from ...game import Game
from ...rules.queries import Army, Order
from .evaluation import Worth
from .next_job import Plan, resting_place

_TRIES = 2


class Repeats:
    """Counts, for one turn, how often each order is given to a general in the same state."""

    def __init__(self) -> None:
        self._given = dict[tuple[object, ...], int]()

    def is_futile(self, army: Army, order: Order) -> bool:
        """Count the order, and tell whether he has already tried it and got nowhere."""
        key = order, army.town, army.ap, army.hand, army.regiments
        tries = self._given[key] = self._given.get(key, 0) + 1
        return tries > _TRIES


def plan_after_giving_up(game: Game, worth: Worth, army: Army, post: str | None) -> Plan:
    """Return the march to his post, or to a better town, for a general who has given up."""
    routes = game.routes(army.id)
    town = post or resting_place(worth, army, routes.costs)
    return routes.orders(town) if town and town in routes else []
