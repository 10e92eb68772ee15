"""Where a game has got to. It is all that lies outside the entities."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple


class Outcome(StrEnum):
    """How a game ends (section 1)."""

    VICTORY = "victory"
    ANARCHY = "anarchy"
    OVERRUN = "overrun"
    CAPITAL_TAKEN = "capital-taken"
    CAPITAL_RISEN = "capital-risen"
    ARMIES_LOST = "armies-lost"
    DEFEAT = "defeat"  # by an objective (11.6)


class Phase(StrEnum):
    """The phases of a turn, in order (2.4)."""

    MUSTER = "muster"
    ORDERS = "orders"
    ATTRITION = "attrition"
    BATTLE = "battle"
    EVENT = "event"
    INVASION = "invasion"
    RISING = "rising"
    PILLAGE = "pillage"


class Step(NamedTuple):
    """Something that the game has yet to do or to ask. Its name says what the rest mean."""

    name: str
    town: str = ""
    who: str = ""
    number: int = 0
    rule: str = ""
    arm: str = ""
    subject: str = ""  # what its moment names, as in "general:lake card:informer"


@dataclass(slots=True)
class Progress:
    """Where the game has got to. The last of `steps` comes next."""

    turn: int = 1
    phase: Phase = Phase.MUSTER
    steps: list[Step] = field(default_factory=list)
    outcome: Outcome | None = None
    destroyed: tuple[str, ...] = ()  # French armies
    capital_room: int = 0  # for new bands this turn (8.4)
    next_id: int = 1

    def copy(self) -> "Progress":
        return replace(self, steps=self.steps.copy())


@dataclass(slots=True)
class Luck:
    seed: int
    drawn: dict[str, int] = field(default_factory=dict)  # from each stream, this turn

    def copy(self) -> "Luck":
        return Luck(self.seed, self.drawn.copy())


def next_events_turn(turn: int, phase: Phase) -> int:
    """Return the turn in which the next event will be drawn."""
    return turn + ([*Phase].index(phase) >= [*Phase].index(Phase.EVENT))
