"""Chits: numbers that optional rules keep on a town or an army."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ...world.reports import ChitSet
from ...world.world import World
from .game_state import GameState
from .modifiers import modifiable

Chits = dict[str, dict[str, int]]  # By kind, and then by town or army.
_NONE: Mapping[str, int] = {}


class ChitKind(NamedTuple):
    lies_on: Literal["town", "city", "army"]
    cleared_by: str = ""  # The rule that takes it off at each muster, if any does.


@modifiable
def usual_chits(world: World) -> Chits:
    """Return the chits that a given position has, of each kind that it does not state."""
    return {}


def chits(state: GameState, kind: str) -> Mapping[str, int]:
    return state.chits.get(kind, _NONE)


def chit(state: GameState, kind: str, on: str) -> int:
    return state.chits.get(kind, _NONE).get(on, 0)


def set_chit(world: World, kind: str, on: str, number: int, rule: str, cause: str = "") -> None:
    """Set a chit's number, and report it. A chit of 0 leaves the board."""
    if chit(world, kind, on) != number:
        world.put_chit(kind, on, number)
        world.report(ChitSet(rule, cause or kind, kind, on, number))


def clear_chits(world: World, kind: str, rule: str) -> None:
    for on in sorted(chits(world, kind)):
        set_chit(world, kind, on, 0, rule)
