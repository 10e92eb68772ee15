"""ferries: crossings that are part of the road network."""

from ...armies.french import barring_landings, steps_to_the_capital
from ...core.forces import Forces
from ...core.modifiers import modifies
from ...core.orders import Order
from ...core.verbs import RefusalReason, Refused, order_refusal
from ..ground import BRITISH, FRENCH, Ground, roadless
from ..rule import OptionalRule
from .road_network import Network, network_of

CLOSED = RefusalReason(
    "ferries", "The ferry to {town} is closed, by the weather or by the enemy at one end"
)


class Ferries(OptionalRule):
    needed_by = ("ferries",)

    @modifies(network_of)
    def with_ferries(self, network: Network, forces: Forces, ground: Ground, side: str) -> Network:
        # Bad weather is whatever keeps an expedition from landing.
        if barring_landings(forces):
            return network
        closed = network.contested | (ground.enemy_held if side == BRITISH else ground.british)
        for a, b in (ferry.ends for ferry in forces.scenario.board.ferries):
            if a != b and closed.isdisjoint((a, b)):
                network.roads |= {a, b}.difference(roadless(forces))
                for end, far in ((a, b), (b, a)):
                    if far not in network.exits(end):
                        network.ferries[end] = (*network.ferries.get(end, ()), far)
        return network

    @modifies(order_refusal)
    def closed(self, usual: Refused, forces: Forces, order: Order) -> Refused:
        if order.verb == "move":
            here = forces.generals[order.general].town or ""
            ferries = forces.scenario.board.ferries
            if any(ferry.ends in ((here, order.town), (order.town, here)) for ferry in ferries):
                network = network_of(forces, Ground.of(forces), BRITISH)
                if order.town not in network.exits(here):
                    return CLOSED
        return usual

    @modifies(steps_to_the_capital)
    def french_steps(self, steps: list[str], forces: Forces, town: str, _: object) -> list[str]:
        """They take one that brings them nearer, unless a road leads sooner to a battle."""
        board = forces.scenario.board
        if len(steps) < len(board.toward_capital[town]) or not any(
            town in f.ends for f in board.ferries
        ):
            return steps
        crossings = network_of(forces, Ground.of(forces), FRENCH).ferries.get(town, ())
        links = board.from_capital
        return board.in_order([*steps, *(far for far in crossings if links[far] < links[town])])
