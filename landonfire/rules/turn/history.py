"""The record of a game: its orders, their reports, and a checkpoint each turn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...scenario import Scenario
from ...world.reports import Report
from ...world.world import Snapshot, World
from ..core.orders import Order
from ..core.ruleset import Ruleset
from .questions import refusal_for
from .scheduler import advance


class Entry(NamedTuple):
    """An order and what came of it. The first entry is the opening, and has no order."""

    order: Order | None
    reports: tuple[Report, ...]
    sealed: bool  # it rolled or revealed something, so it cannot be undone


class Checkpoint(NamedTuple):
    entries: int  # how many came before it
    turn: int
    state: Snapshot


@dataclass(slots=True)
class History:
    checkpoints: list[Checkpoint]
    entries: list[Entry] = field(default_factory=list)
    undone: list[Order] = field(default_factory=list)  # the last is redone first

    def copy(self) -> "History":
        return History(list(self.checkpoints), list(self.entries), list(self.undone))

    def mark(self, world: World) -> None:
        self.checkpoints.append(
            Checkpoint(len(self.entries), world.progress.turn, world.snapshot())
        )

    def record(self, world: World, order: Order | None, reports: tuple[Report, ...]) -> None:
        self.entries.append(Entry(order, reports, world.chance.revealed or order is None))
        if self.undone and self.undone.pop() != order:
            self.undone.clear()
        if order is None or world.progress.turn != self.checkpoints[-1].turn:
            self.mark(world)

    @property
    def can_undo(self) -> bool:
        return len(self.entries) > self.checkpoints[-1].entries and not self.entries[-1].sealed

    def replay(self, scenario: Scenario, ruleset: Ruleset, entries: int) -> World | None:
        """Return the world after so many entries, played again from the checkpoint before.

        Chance is keyed, so this repeats itself. `None` means that the rules have since changed.
        """
        start = next(each for each in reversed(self.checkpoints) if each.entries <= entries)
        world = World(scenario, ruleset, start.state)
        for order, reports, _ in self.entries[start.entries : entries]:
            if order is None or refusal_for(world, order) or advance(world, order) != reports:
                return None
        return world
