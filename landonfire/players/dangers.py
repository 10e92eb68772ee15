"""How the turn might end if no more orders were given, estimated by playing it out on forks."""

from collections import Counter

from ..game import Game
from ..world.progress import Outcome
from .doctrine import Doctrine
from .playing import play_until

FORKS = 100


def dangers(game: Game) -> dict[Outcome, float]:
    """The share of forks that each defeat ends, the likeliest first. The doctrine fights."""
    endings = Counter[Outcome | None]()
    for seed in range(FORKS):
        fork = game.fork(seed)
        if not fork.why_not("end"):
            fork.apply("end")
        play_until(Doctrine(), fork, turn=game.turn + 1)
        endings[fork.outcome] += 1
    return {
        outcome: count / FORKS
        for outcome, count in endings.most_common()
        if outcome and outcome != Outcome.VICTORY
    }
