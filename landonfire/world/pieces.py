"""The pieces of the base rules: how each is composed, and what a rule may read of it."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from ..scenario import Scenario
from . import components as c
from .entity import Component

ASSETS, EVENTS, UNSAILED = "deck:assets", "deck:events", "deck:expeditions"
# An entity's id, and then its components.
Parts = tuple[Any, ...]


class General(Protocol):
    id: str
    town: str
    ap: int
    dice: tuple[int, ...]
    acted: bool
    hand: tuple[str, ...]
    waiting: tuple[str, ...]
    ability_used: bool
    ability_waiting: bool
    links: int
    halted: bool


class FrenchArmy(Protocol):
    id: str
    town: str | None  # None at sea
    rank: int
    sailed: int
    goal: str
    speed: int


# These two are read as they stood, so that a view can hold them.


class Regiment(NamedTuple):
    id: int
    army: str
    attached: bool = False
    kind: str = c.INFANTRY
    stance: str = "line"


class Band(NamedTuple):
    id: int
    faction: str
    town: str


_FRESH = (c.ActionPoints(), c.Hand(), c.Ability(), c.March())


def a_general(scenario: Scenario, name: str, town: str, *state: Component) -> Parts:
    """Return a general's components. Any in `state` replace those with which he starts a game."""
    parts = {type(each): each for each in (*_FRESH, *state)}
    return (name, c.At(town), c.Army(list(scenario.generals).index(name)), *parts.values())


def goal_of(scenario: Scenario, expedition: str, town: str | None) -> str:
    """Return where an expedition is heading, if it has been no further than this town."""
    target = scenario.expeditions[expedition].target
    return target if target and target != town else scenario.board.capital


def a_french_army(
    scenario: Scenario, name: str, town: str | None, sailed: int, rank: int, goal: str | None = None
) -> Parts:
    advances = c.Advances(goal or goal_of(scenario, name, town), scenario.expeditions[name].speed)
    return (name, c.Army(rank), c.Expedition(sailed), advances, *([c.At(town)] if town else ()))


def a_band(scenario: Scenario, number: int, faction: str, town: str) -> Parts:
    return number, c.At(town), c.Faction(faction), c.Disperses(scenario.precedence[faction])


def empty_decks() -> Iterator[Parts]:
    yield ASSETS, c.Pile(), c.Played(), c.Discards()
    yield EVENTS, c.Piles(), c.Drawn(), c.InPlay()
    yield UNSAILED, c.Pile()


def a_chit(kind: str, on: str, number: int) -> Parts:
    return f"chit:{kind}:{on}", c.Chit(kind, on, number)
