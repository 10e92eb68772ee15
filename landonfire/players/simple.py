"""Bots that do not think, as floors to measure against."""

from random import Random

from ..game import Game
from ..rules.notation import Order


class RandomBot:
    """Gives any legal order, each as likely as the next."""

    def __init__(self, seed: int) -> None:
        # Of Random's methods, only random() is promised to be the same in every Python.
        self._random = Random(seed).random

    def choose(self, game: Game) -> Order:
        orders = game.legal_orders()
        return orders[int(self._random() * len(orders))]
