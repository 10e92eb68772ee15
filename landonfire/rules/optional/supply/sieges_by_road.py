"""sieges-by-road: a threatened city can still recruit while one road into it is open."""

from ...armies.regiments import recruit_refusal
from ...core.game_state import GameState
from ...core.modifiers import modifies
from ...core.verbs import RefusalReason, Refused
from ..base import OptionalRule
from ..movement.road_network import network_of
from ..town_control import BRITISH, Control
from .sieges import is_threatened

BESIEGED = RefusalReason("sieges-by-road", "{city} is besieged: every road into it is blocked")


class SiegesByRoad(OptionalRule):
    needed_by = ("sieges-by-road",)

    @modifies(recruit_refusal)
    def refuse_if_besieged(self, usual: Refused, state: GameState, city: str) -> Refused:
        if is_threatened(state, city):
            network = network_of(state, Control.of(state), BRITISH)
            if not any(
                t in network.roads and t not in network.zones
                for t in network.board.neighbours[city]
            ):
                return BESIEGED
        return usual
