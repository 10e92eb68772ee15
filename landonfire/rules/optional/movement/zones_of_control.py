"""zones-of-control: a road move cannot pass through a town next to the other side."""

from ...core.forces import Forces
from ...core.modifiers import modifies
from ..ground import Ground, hinterland
from ..rule import OptionalRule
from .road_network import Network, network_of


class ZonesOfControl(OptionalRule):
    needed_by = ("zones-of-control",)

    @modifies(network_of)
    def with_zones(self, network: Network, forces: Forces, ground: Ground, side: str) -> Network:
        network.zones = hinterland(network.board, network.hostile) | network.hostile
        return network
