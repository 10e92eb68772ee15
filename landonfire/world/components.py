"""The components. Together they are the whole state of a game."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

T = TypeVar("T")
INFANTRY = "infantry"
ELITE = "elite-"  # before an arm, in the kind of a regiment


class Outcome(StrEnum):
    """How a game ends (section 1)."""

    VICTORY = "victory"
    ANARCHY = "anarchy"
    OVERRUN = "overrun"
    CAPITAL_TAKEN = "capital-taken"
    CAPITAL_RISEN = "capital-risen"
    ARMIES_LOST = "armies-lost"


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


# Pieces that never change are tuples, so copies of a world share them.


class Regiment(NamedTuple):
    id: int
    army: str
    attached: bool = False
    kind: str = INFANTRY
    stance: str = "line"  # in a battle; an optional rule may give it another


class Band(NamedTuple):
    id: int
    faction: str
    town: str


class Marker(NamedTuple):
    """A Pillaged marker."""

    id: int
    town: str


class Garrison(NamedTuple):
    id: int
    town: str


class Chit(NamedTuple):
    """A number that an optional rule keeps on a town or an army."""

    kind: str
    on: str
    number: int


@dataclass(slots=True)
class General:
    id: str
    town: str
    ap: int = 0
    dice: tuple[int, ...] = ()  # this turn's muster
    hand: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()  # combat cards played for his next fight
    ability_used: bool = False
    ability_waiting: bool = False
    halted: bool = False  # by the bands of a town that he entered (3.4)
    links: int = 0  # marched this turn
    acted: bool = False


@dataclass(slots=True)
class FrenchArmy:
    id: str
    town: str | None  # None at sea
    sailed: int  # the turn
    arrival: int  # ranks those at sea by sailing, and those ashore by landing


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


@dataclass(slots=True)
class Decks:
    """The cards that are in no hand. A deck is listed from its top."""

    event_piles: tuple[tuple[str, ...], ...] = ()
    events_drawn: tuple[str, ...] = ()  # since the last shuffle
    in_play: tuple[str, ...] = ()
    assets: tuple[str, ...] = ()
    played: tuple[str, ...] = ()  # until the next muster (3.8)
    discards: tuple[str, ...] = ()
    expeditions: tuple[str, ...] = ()


@dataclass(slots=True)
class Luck:
    seed: int
    drawn: dict[str, int] = field(default_factory=dict)  # from each stream, this turn


Piece = Regiment | Band | Marker | Garrison
Component = Piece | Chit | General | FrenchArmy | Progress | Decks | Luck
Snapshot = tuple[Component, ...]


def copied(component: Component) -> Component:
    """A copy that shares nothing which can change."""
    if isinstance(component, tuple):
        return component
    if isinstance(component, Progress):
        return replace(component, steps=component.steps.copy())
    if isinstance(component, Luck):
        return Luck(component.seed, component.drawn.copy())
    return type(component)(*[getattr(component, name) for name in component.__slots__])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Less one copy of this item."""
    place = items.index(item)
    return items[:place] + items[place + 1 :]
