"""What every verb has: one gate and one list of targets, shared by listing and refusing."""

from collections.abc import Sequence
from typing import ClassVar

from ...world.components import ActionPoints
from ...world.pieces import General
from ...world.reports import Paid
from ...world.world import World
from .game_state import GameState
from .modifiers import modifiable
from .orders import Order, single_order


class RefusalReason:
    """A reason to refuse. It is a constant: `refusals` fills in the words, and only on demand."""

    __slots__ = ("rules", "words")

    def __init__(self, rules: str, words: str) -> None:
        self.rules = rules.split()
        self.words = words


Refused = RefusalReason | None
_NO_SUCH_ORDER = RefusalReason("3.2", "That order takes no card, town or arm")


@modifiable
def added_refusal(state: GameState, order: Order) -> RefusalReason | None:
    """Return what another rule has against an order to a general, which its verb would allow."""
    return None


class Verb:
    """A kind of order to a general."""

    name: ClassVar[str]
    rule: ClassVar[str]

    def gate(self, world: World, general: General) -> RefusalReason | None:
        """Return what keeps him from any order of this kind, if anything does."""
        return None

    def targets(self, world: World, general: General) -> Sequence[Order]:
        """Return his legal orders of this kind, given that he has passed the gate."""
        return single_order(self.name, general.id)

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        """Return why this order is not among the targets."""
        return _NO_SUCH_ORDER

    def cost(self, world: World, general: General, order: Order) -> int:
        return 0

    def act(self, world: World, general: General, order: Order) -> None:
        raise NotImplementedError

    def pay(self, world: World, general: General, order: Order) -> None:
        cost = self.cost(world, general, order)
        world.put(general.id, ActionPoints(general.ap - cost, general.dice, True))
        world.report(Paid(self.rule, self.name, general.id, cost))


class ArmyWideVerb:
    """An order that names no general: `end`, `fight`, `disengage`."""

    name: ClassVar[str]

    def gate(self, world: World) -> RefusalReason | None:
        return None

    def targets(self, world: World) -> Sequence[Order]:
        return single_order(self.name)

    def act(self, world: World, order: Order) -> None:
        raise NotImplementedError


def asked_town(world: World) -> str:
    """Return the town that the question in hand is about."""
    return world.progress.steps[-1].town
