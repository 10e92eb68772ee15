"""Play on in a fork. A look ahead must not fail because a scenario's triggers run away."""

from ...world.progress import Phase
from ...world.reports import Report
from ...world.world import World
from ..core.orders import Order
from ..turn.scheduler import EndlessChain, advance


def play_on(
    fork: World, order: Order | None, until: Phase | None = None, floor: int = 0
) -> tuple[Report, ...]:
    """Advance a fork. If it would never stop, it is left with no steps and no outcome.

    The player is told of the fault when he gives the order in earnest.
    """
    try:
        return advance(fork, order, until, floor)
    except EndlessChain:
        fork.progress.steps.clear()
        return ()
