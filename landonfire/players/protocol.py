"""What a bot is."""

from collections.abc import Callable
from typing import Protocol

from ..game import Game
from ..rules.queries import Order


class Bot(Protocol):
    """A player for one game, made as `Class(seed)` with a seed of its own, or as `Class()`."""

    def choose(self, game: Game) -> Order | str:
        """Return the next order. A bot may look at the game and fork it, but gives no orders."""
        ...


BotMaker = Callable[[int], Bot]
