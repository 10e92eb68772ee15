"""What the optional rules start from."""

from collections.abc import Sequence
from typing import ClassVar

from ...scenario.schema import Scenario
from ...world.pieces import General
from ...world.world import World
from ..core.orders import Order
from ..core.systems import System
from ..core.verbs import RefusalReason, Verb

MARCHES = ("move", "sail", "join")


class OptionalRule(System):
    """A system that serves a scenario which lists any of the rules in `needed_by`."""

    needed_by: ClassVar[tuple[str, ...]]
    priority = -10  # If it has a phase, it works when the base rules have finished.

    def serves(self, scenario: Scenario) -> bool:
        return any(rule in scenario.rules for rule in self.needed_by)


class WrappedVerb(Verb):
    """A verb that behaves as another does, but for what a subclass overrides."""

    def __init__(self, inner: Verb) -> None:
        self.inner = inner
        vars(self).update(name=inner.name, rule=inner.rule)

    def gate(self, world: World, general: General) -> RefusalReason | None:
        return self.inner.gate(world, general)

    def targets(self, world: World, general: General) -> Sequence[Order]:
        return self.inner.targets(world, general)

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        return self.inner.target_refusal(world, general, order)

    def cost(self, world: World, general: General, order: Order) -> int:
        return self.inner.cost(world, general, order)

    def act(self, world: World, general: General, order: Order) -> None:
        self.inner.act(world, general, order)
