"""Play many games with a bot, and sum them up."""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import Any

from ..game import Game
from ..players import BOTS
from ..scenario import Scenario
from ..world.chance import stable_hash
from ..world.components import Outcome


def wilson(wins: int, games: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf(0.975)
    centre = wins + z * z / 2
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return max(0, (centre - spread) / (games + z * z)), min(1, (centre + spread) / (games + z * z))


def simulate(scenario: Scenario, bot: str, games: int, seed: int) -> dict[str, Any]:
    outcomes: Counter[Outcome | None] = Counter()
    turns = 0
    for each in range(seed, seed + games):
        game, player = Game(scenario, each, history=False), BOTS[bot](stable_hash(f"bot/{each}"))
        while game.outcome is None:
            game.apply(player.choose(game))
        outcomes[game.outcome] += 1
        turns += game.view().turn
    return {
        "games": games,
        "outcomes": {str(outcome): outcomes[outcome] for outcome in Outcome},
        "win_rate": outcomes[Outcome.VICTORY] / games,
        "win_rate_ci95": wilson(outcomes[Outcome.VICTORY], games),
        "mean_turns": turns / games,
    }
