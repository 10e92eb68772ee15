"""The components. They are small and never change, so that worlds and kinds of piece share them.

| Entity           | Components, besides its Id                     |
| General          | At, Army, ActionPoints, Hand, Ability, March   |
| French army      | At (none at sea), Army, Expedition, Advances   |
| Regiment         | InArmy, Arm                                    |
| Band             | At, Faction, Disperses                         |
| Marker, garrison | At, with Pillage or Garrison                   |
| Deck             | Pile, Played, Discards; Piles, Drawn, InPlay   |
| Chit             | Chit                                           |
| Any other piece  | Kind, and those that its PieceKind lists       |
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, ParamSpec, TypeVar, cast

from ..scenario.values import Count, FactionId, TownId

P = ParamSpec("P")
T = TypeVar("T")
INFANTRY = "infantry"
ELITE = "elite-"  # before an arm, in the kind of a regiment


class At(NamedTuple):
    town: TownId


class Army(NamedTuple):
    rank: int  # generals in the scenario's order; the French by sailing, and then by landing


class ActionPoints(NamedTuple):
    ap: int = 0
    dice: tuple[int, ...] = ()  # this turn's muster
    acted: bool = False


class Hand(NamedTuple):
    hand: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()  # combat cards played for his next fight


class Ability(NamedTuple):
    ability_used: bool = False
    ability_waiting: bool = False


class March(NamedTuple):
    links: int = 0  # marched this turn
    halted: bool = False  # by the bands of a town that he entered (3.4)


class Expedition(NamedTuple):
    sailed: int  # the turn


class Advances(NamedTuple):
    goal: TownId
    speed: Count


class InArmy(NamedTuple):
    army: str
    attached: bool = False


class Arm(NamedTuple):
    kind: str = INFANTRY
    stance: str = "line"  # in a battle; an optional rule may give it another


class Faction(NamedTuple):
    faction: FactionId


class Disperses(NamedTuple):
    precedence: int  # the most disciplined first (5.2)


class Pillage(NamedTuple):
    """A Pillaged marker."""


class Garrison(NamedTuple):
    """It cancels the next band."""


class Pile(NamedTuple):
    cards: tuple[str, ...] = ()  # from the top


class Played(NamedTuple):
    played: tuple[str, ...] = ()  # until the next muster (3.8)


class Discards(NamedTuple):
    discards: tuple[str, ...] = ()


class Piles(NamedTuple):
    piles: tuple[tuple[str, ...], ...] = ()  # of events, from the top (2.3)


class Drawn(NamedTuple):
    drawn: tuple[str, ...] = ()  # since the last shuffle


class InPlay(NamedTuple):
    in_play: tuple[str, ...] = ()


class Chit(NamedTuple):
    """A number that an optional rule keeps on a town or an army."""

    kind: str
    on: str
    number: int


class Kind(NamedTuple):
    kind: str  # the name of a PieceKind


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Less one copy of this item."""
    place = items.index(item)
    return items[:place] + items[place + 1 :]


def shared(kind: Callable[P, T]) -> Callable[P, T]:
    """For one that is made hundreds of times a game: finding it is quicker than making it."""
    return cast("Callable[P, T]", lru_cache(maxsize=4096)(kind))


at = shared(At)
