"""Bots that do not think, as floors to measure against."""

from random import Random

from ..game import Game
from ..rules.queries import Order


class RandomBot:
    """Gives any legal order, each as likely as the next."""

    def __init__(self, seed: int) -> None:
        # Of Random's methods, only random() is promised to be the same in every Python.
        self._random = Random(seed).random

    def choose(self, game: Game) -> Order:
        orders = game.legal_orders()
        return orders[int(self._random() * len(orders))]


class IdleBot:
    """Ends every turn at once, and gives the first answer to any other question."""

    def __init__(self, seed: int) -> None:
        pass

    def choose(self, game: Game) -> Order:
        orders = game.legal_orders()
        return Order("end") if Order("end") in orders else orders[0]
