"""ferries: crossings that are part of the road network."""

from ...armies.french import barring_landings
from ...core.hooks import Forces
from ...core.orders import Order
from ...core.verbs import RefusalReason
from ..ground import BRITISH, FRENCH, Ground
from .road_network import Network, RoadNetwork

CLOSED = RefusalReason(
    "ferries", "The ferry to {town} is closed, by the weather or by the enemy at one end"
)


class Ferries(RoadNetwork):
    def network(self, forces: Forces, ground: Ground, side: str) -> Network:
        network, scenario = super().network(forces, ground, side), forces.scenario
        # Bad weather is whatever keeps an expedition from landing.
        if barring_landings(forces):
            return network
        closed = network.contested | (ground.enemy_held if side == BRITISH else ground.british)
        for a, b in (ferry.ends for ferry in scenario.board.ferries):
            if a != b and closed.isdisjoint((a, b)):
                network.roads |= {a, b}.difference(self.roadless(forces))
                for end, far in ((a, b), (b, a)):
                    if far not in network.exits(end):
                        network.ferries[end] = (*network.ferries.get(end, ()), far)
        return network

    def bar(self, forces: Forces, order: Order) -> RefusalReason | None:
        if order.verb == "move":
            here = forces.generals[order.general].town or ""
            ferries = forces.scenario.board.ferries
            if any(ferry.ends in ((here, order.town), (order.town, here)) for ferry in ferries):
                network = self.network(forces, Ground.of(forces), BRITISH)
                if order.town not in network.exits(here):
                    return CLOSED
        return super().bar(forces, order)

    def french_steps(self, forces: Forces, town: str, steps: list[str]) -> list[str]:
        """They take one that brings them nearer, unless a road leads sooner to a battle."""
        board = forces.scenario.board
        if len(steps) < len(board.toward_capital[town]) or not any(
            town in f.ends for f in board.ferries
        ):
            return steps
        crossings = self.network(forces, Ground.of(forces), FRENCH).ferries.get(town, ())
        links = board.from_capital
        return board.in_order([*steps, *(far for far in crossings if links[far] < links[town])])
