"""sieges-by-road: a threatened city can still recruit while one road into it is open."""

from ..points import Forces
from ..verbs import Bar
from .ground import BRITISH, Ground
from .sieges import is_threatened
from .zones_of_control import ZonesOfControl

BESIEGED = Bar("sieges-by-road", "{city} is besieged: every road into it is blocked")


class SiegesByRoad(ZonesOfControl):
    def recruit_bar(self, forces: Forces, city: str) -> Bar | None:
        if is_threatened(forces, city):
            network = self.network(forces, Ground.of(forces), BRITISH)
            if not any(
                t in network.roads and t not in network.zones
                for t in network.board.neighbours[city]
            ):
                return BESIEGED
        return super().recruit_bar(forces, city)
