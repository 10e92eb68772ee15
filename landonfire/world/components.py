"""The components of the base rules. They never change, so worlds and entities share them."""

from typing import NamedTuple, TypeVar

from ..scenario.value_types import Count, FactionId, TownId
from .entity import component

T = TypeVar("T")
INFANTRY = "infantry"
ELITE = "elite-"  # before an arm, in the kind of a regiment


@component
class At(NamedTuple):
    town: TownId


@component
class Army(NamedTuple):
    rank: int  # generals in the scenario's order; the French by sailing, and then by landing


@component
class ActionPoints(NamedTuple):
    ap: int = 0
    dice: tuple[int, ...] = ()  # this turn's muster
    acted: bool = False


@component
class Hand(NamedTuple):
    hand: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()  # combat cards played for his next fight


@component
class Ability(NamedTuple):
    ability_used: bool = False
    ability_waiting: bool = False


@component
class March(NamedTuple):
    links: int = 0  # marched this turn
    halted: bool = False  # by the bands of a town that he entered (3.4)


@component
class Expedition(NamedTuple):
    sailed: int  # the turn


@component
class Advances(NamedTuple):
    goal: TownId
    speed: Count


@component
class InArmy(NamedTuple):
    army: str
    attached: bool = False


@component
class Arm(NamedTuple):
    kind: str = INFANTRY
    stance: str = "line"  # in a battle; an optional rule may give it another


@component
class Faction(NamedTuple):
    faction: FactionId


@component
class Disperses(NamedTuple):
    precedence: int  # the most disciplined first (5.2)


@component
class Pillage(NamedTuple):
    """A Pillaged marker."""


@component
class Garrison(NamedTuple):
    """A garrison, which cancels the next band to rise in its town."""


@component
class Pile(NamedTuple):
    cards: tuple[str, ...] = ()  # from the top


@component
class Played(NamedTuple):
    played: tuple[str, ...] = ()  # until the next muster (3.8)


@component
class Discards(NamedTuple):
    discards: tuple[str, ...] = ()


@component
class Piles(NamedTuple):
    piles: tuple[tuple[str, ...], ...] = ()  # of events, from the top (2.3)


@component
class Drawn(NamedTuple):
    drawn: tuple[str, ...] = ()  # since the last shuffle


@component
class InPlay(NamedTuple):
    in_play: tuple[str, ...] = ()


@component
class Chit(NamedTuple):
    """A number that an optional rule keeps on a town or an army."""

    kind: str
    on: str
    number: int


@component
class Kind(NamedTuple):
    kind: str  # the name of a PieceKind


# The usual components of each base piece, by the one that marks it as such.
BASE_PIECES: dict[type, set[type]] = {
    ActionPoints: {At, Army, ActionPoints, Hand, Ability, March},  # A general.
    Expedition: {At, Army, Expedition, Advances},  # A French army.
    InArmy: {InArmy, Arm},  # A regiment.
    Disperses: {At, Faction, Disperses},  # A band.
    Pillage: {At, Pillage},
    Garrison: {At, Garrison},
    Pile: {Pile, Played, Discards},  # The asset cards, or the expeditions that have not sailed.
    Piles: {Piles, Drawn, InPlay},  # The events.
    Chit: {Chit},
}


def without_one(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Return the items, less one copy of this one."""
    place = items.index(item)
    return items[:place] + items[place + 1 :]
