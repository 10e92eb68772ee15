"""Try rival plans on forks, and weigh what the forks show against what was expected."""

from collections.abc import Generator, Mapping, Sequence
from statistics import fmean, variance
from typing import NamedTuple, TypeVar

from ...game import Game
from ...rules.queries import Order
from ...world.chance import stable_hash
from ..doctrine import Doctrine
from ..giving_orders import give_as_far_as_legal, play_until
from .win_chance import win_chance

T = TypeVar("T")
# Work that pauses after each fork, so that a window can stay alive while it goes on.
Thinking = Generator[None, None, T]

_CHANCE_AN_AP = 0.005  # of winning, for each AP of the doctrine's worth
_LEAST_FORKS = 4


class Rival(NamedTuple):
    worth: float  # as expected, in AP
    orders: Sequence[Order]
    posts: Mapping[str, str]


def _played_out(game: Game, rival: Rival, seed: int, turns: int) -> float:
    """Return the chance of winning once the doctrine has played so many turns from a rival."""
    fork = game.fork(seed)
    give_as_far_as_legal(fork, rival.orders)
    play_until(Doctrine(posts=rival.posts), fork, game.turn + turns)
    return win_chance(fork.view())


def best_rival(
    game: Game, rivals: Sequence[Rival], *, turns: int, budget: int, doubt: float, seed: int
) -> Thinking[int]:
    """Return the index of the best rival. The first wins unless the forks say otherwise.

    `budget` is in turns played on forks. `doubt` is how far out, in AP, a rival's worth may be. All
    rivals meet the same forks, and each is judged by its difference from the first.
    """
    forks = budget // (turns * len(rivals))
    if len(rivals) < 2 or forks < _LEAST_FORKS:
        return 0
    results: list[list[float]] = [[] for _ in rivals]
    for number in range(forks):
        for rival, found in zip(rivals, results, strict=True):
            found.append(_played_out(game, rival, stable_hash(f"{seed}/{number}"), turns))
            yield

    def lead(place: int) -> float:
        expected = (rivals[place].worth - rivals[0].worth) * _CHANCE_AN_AP
        gaps = [a - b for a, b in zip(results[place], results[0], strict=True)]
        prior = (doubt * _CHANCE_AN_AP) ** 2
        trust = prior / (prior + variance(gaps) / forks)
        return expected + trust * (fmean(gaps) - expected)

    return max(range(len(rivals)), key=lead)
