"""ferries: crossings that are part of the road network."""

from ...armies.french import event_barring_landings, steps_to_the_capital
from ...core.game_state import GameState
from ...core.modifiers import modifies
from ...core.orders import Order
from ...core.verbs import RefusalReason, Refused, added_refusal
from ..base import OptionalRule
from ..town_control import BRITISH, FRENCH, Control, towns_without_roads
from .road_network import Network, network_of

CLOSED = RefusalReason(
    "ferries", "The ferry to {town} is closed, by the weather or by the enemy at one end"
)


class Ferries(OptionalRule):
    needed_by = ("ferries",)

    @modifies(network_of)
    def add_ferries(
        self, network: Network, state: GameState, ground: Control, side: str
    ) -> Network:
        # Bad weather is whatever keeps an expedition from landing.
        if event_barring_landings(state):
            return network
        closed = network.contested | (ground.enemy_held if side == BRITISH else ground.british)
        for a, b in (ferry.ends for ferry in state.scenario.board.ferries):
            if a != b and closed.isdisjoint((a, b)):
                network.roads |= {a, b}.difference(towns_without_roads(state))
                for end, far in ((a, b), (b, a)):
                    if far not in network.exits(end):
                        network.ferries[end] = (*network.ferries.get(end, ()), far)
        return network

    @modifies(added_refusal)
    def refuse_closed_ferry(self, usual: Refused, state: GameState, order: Order) -> Refused:
        if order.verb == "move":
            here = state.generals[order.general].town or ""
            ferries = state.scenario.board.ferries
            if any(ferry.ends in ((here, order.town), (order.town, here)) for ferry in ferries):
                network = network_of(state, Control.of(state), BRITISH)
                if order.town not in network.exits(here):
                    return CLOSED
        return usual

    @modifies(steps_to_the_capital)
    def add_ferry_steps(
        self, steps: list[str], state: GameState, town: str, _: object
    ) -> list[str]:
        """Add any ferry that brings the French nearer, unless a road leads sooner to a battle."""
        board = state.scenario.board
        if len(steps) < len(board.toward_capital[town]) or not any(
            town in f.ends for f in board.ferries
        ):
            return steps
        crossings = network_of(state, Control.of(state), FRENCH).ferries.get(town, ())
        links = board.from_capital
        return board.in_order([*steps, *(far for far in crossings if links[far] < links[town])])
