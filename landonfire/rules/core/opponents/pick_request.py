"""What an opponent is told when it is asked to pick a town."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ....scenario.board import Weighted
from ....world.world import World


@dataclass(slots=True)
class Pick:
    """What a town is being picked for."""

    purpose: Literal[
        "rising",
        "spill",
        "band-march",
        "landing",
        "french-march",
        "plot",
        "leader",
        "leader-march",
        "effect",
    ]
    who: str  # the faction or the expedition
    bands: int
    rule: str
    cause: str

    @property
    def stream(self) -> str:
        return f"{self.purpose}/{self.who}"


# An opponent keeps no state and never forks. It returns a town and its reason, if it has one.
Opponent = Callable[[World, Pick, Weighted], tuple[str, str]]
