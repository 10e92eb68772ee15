"""The terms that the optional rules share: who holds what, hinterlands and supply lines."""

from collections.abc import Collection
from typing import NamedTuple

from ...scenario.board import Board
from ..core.forces import Forces
from ..core.modifiers import modifiable

BRITISH, FRENCH = "british", "french"


class Ground(NamedTuple):
    """The towns that hold each side's forces."""

    british: frozenset[str]
    enemy: frozenset[str]

    @classmethod
    def of(cls, forces: Forces, moved: str = "", to: str = "") -> "Ground":
        """As they stand, or with one army `moved`: `to` a town, or off the board."""
        british = [to if name == moved else a.town for name, a in forces.generals.items()]
        french = [to if name == moved else a.town for name, a in forces.french.items()]
        return cls(
            frozenset(filter(None, british)), frozenset([*forces.bands, *filter(None, french)])
        )

    @property
    def enemy_held(self) -> frozenset[str]:
        return self.enemy - self.british

    def other_than(self, side: str) -> frozenset[str]:
        return self.enemy if side == BRITISH else self.british


@modifiable
def roadless(forces: Forces) -> Collection[str]:
    """Return the towns whose roads serve nobody."""
    return ()


def hinterland(board: Board, cities: Collection[str]) -> set[str]:
    return {town for city in cities for town in board.neighbours[city]}


def supply_lines(forces: Forces, start: str) -> dict[str, str]:
    """Every town to which `start` has a supply line, with the town before it on a shortest one."""
    blocked, neighbours = Ground.of(forces).enemy_held, forces.scenario.board.neighbours
    lines, queue = {start: start}, [start]
    for town in queue:
        for near in neighbours[town]:
            if near not in lines and near not in blocked:
                lines[near] = town
                queue.append(near)
    return lines


def cities_supplied(forces: Forces, start: str) -> list[str]:
    lines = supply_lines(forces, start)
    return [city for city in forces.scenario.board.cities if city in lines]
