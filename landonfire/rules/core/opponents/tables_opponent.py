"""The plain opponent: chance alone, by the weights of the list."""

from ....scenario.board import Weighted
from ....world.world import World
from .pick_request import Pick


def tables(world: World, request: Pick, candidates: Weighted) -> tuple[str, str]:
    return candidates.at(world.chance.fraction(request.stream)), ""
