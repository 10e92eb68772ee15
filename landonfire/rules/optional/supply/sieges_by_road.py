"""sieges-by-road: a threatened city can still recruit while one road into it is open."""

from ...armies.regiments import recruit_refusal
from ...core.forces import Forces
from ...core.modifiers import modifies
from ...core.verbs import RefusalReason, Refused
from ..ground import BRITISH, Ground
from ..movement.road_network import network_of
from ..rule import OptionalRule
from .sieges import is_threatened

BESIEGED = RefusalReason("sieges-by-road", "{city} is besieged: every road into it is blocked")


class SiegesByRoad(OptionalRule):
    needed_by = ("sieges-by-road",)

    @modifies(recruit_refusal)
    def besieged(self, usual: Refused, forces: Forces, city: str) -> Refused:
        if is_threatened(forces, city):
            network = network_of(forces, Ground.of(forces), BRITISH)
            if not any(
                t in network.roads and t not in network.zones
                for t in network.board.neighbours[city]
            ):
                return BESIEGED
        return usual
