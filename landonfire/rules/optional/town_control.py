"""The terms that the optional rules share: who holds what, hinterlands and supply lines."""

from collections.abc import Collection
from typing import NamedTuple

from ...scenario.board import Board
from ..core.game_state import GameState
from ..core.modifiers import modifiable

BRITISH, FRENCH = "british", "french"


class Control(NamedTuple):
    """The towns that hold each side's forces."""

    british: frozenset[str]
    enemy: frozenset[str]

    @classmethod
    def of(cls, state: GameState, moved: str = "", to: str = "") -> "Control":
        """Return the towns held now, or with one army `moved`: `to` a town, or off the board."""
        british = [to if name == moved else a.town for name, a in state.generals.items()]
        french = [to if name == moved else a.town for name, a in state.french.items()]
        return cls(
            frozenset(filter(None, british)), frozenset([*state.bands, *filter(None, french)])
        )

    @property
    def enemy_held(self) -> frozenset[str]:
        return self.enemy - self.british

    def other_than(self, side: str) -> frozenset[str]:
        return self.enemy if side == BRITISH else self.british


@modifiable
def towns_without_roads(state: GameState) -> Collection[str]:
    """Return the towns whose roads serve nobody."""
    return ()


def hinterland(board: Board, cities: Collection[str]) -> set[str]:
    return {town for city in cities for town in board.neighbours[city]}


def supply_lines(state: GameState, start: str) -> dict[str, str]:
    """Return each town to which `start` has a supply line, with the town before it on the line."""
    blocked, neighbours = Control.of(state).enemy_held, state.scenario.board.neighbours
    lines, queue = {start: start}, [start]
    for town in queue:
        for near in neighbours[town]:
            if near not in lines and near not in blocked:
                lines[near] = town
                queue.append(near)
    return lines


def cities_supplied(state: GameState, start: str) -> list[str]:
    lines = supply_lines(state, start)
    return [city for city in state.scenario.board.cities if city in lines]
