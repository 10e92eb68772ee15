"""sieges: a city other than the capital cannot recruit with an enemy in its hinterland."""

from ...armies.regiments import recruit_refusal
from ...core.forces import Forces
from ...core.modifiers import modifies
from ...core.verbs import RefusalReason, Refused
from ..ground import Ground
from ..rule import OptionalRule

BESIEGED = RefusalReason("sieges", "{city} is besieged: an enemy is in its hinterland")


def is_threatened(forces: Forces, city: str) -> bool:
    board = forces.scenario.board
    return city != board.capital and not Ground.of(forces).enemy.isdisjoint(board.neighbours[city])


class Sieges(OptionalRule):
    needed_by = ("sieges",)

    @modifies(recruit_refusal)
    def besieged(self, usual: Refused, forces: Forces, city: str) -> Refused:
        return BESIEGED if is_threatened(forces, city) else usual
