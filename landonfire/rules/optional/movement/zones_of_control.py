"""zones-of-control: a road move cannot pass through a town next to the other side."""

from ...core.game_state import GameState
from ...core.modifiers import modifies
from ..base import OptionalRule
from ..town_control import Control, hinterland
from .road_network import Network, network_of


class ZonesOfControl(OptionalRule):
    needed_by = ("zones-of-control",)

    @modifies(network_of)
    def add_zones(self, network: Network, state: GameState, ground: Control, side: str) -> Network:
        network.zones = hinterland(network.board, network.hostile) | network.hostile
        return network
