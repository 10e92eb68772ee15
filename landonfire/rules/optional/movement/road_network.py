"""road-network: fast marching around the cities of one's side, and rough ground elsewhere."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from typing import ClassVar, NamedTuple

from ....world.pieces import General
from ....world.progress import Phase, Step
from ....world.reports import Moved, Paid, PhaseBegan, Report
from ....world.world import World
from ...armies.french import (
    french_reach_by_turn,
    march_link,
    names_an_expedition,
    next_steps,
    steps_to_the_capital,
)
from ...armies.marching import Move, entry_cost, sea_is_closed
from ...armies.reach import Reach, Trail, reach, stopping_places
from ...core.game_state import GameState
from ...core.language.pending import LINKS, pending
from ...core.modifiers import modifiable, modifies
from ...core.optional_rule_chits import ChitKind, Chits, chit, chits, set_chit, usual_chits
from ...core.orders import Order, orders_for_towns
from ...core.systems import step
from ...core.verbs import RefusalReason, Refused, Verb, added_refusal
from ..base import MARCHES, OptionalRule
from ..town_control import BRITISH, FRENCH, Control, hinterland, towns_without_roads

STOPPED = RefusalReason(
    "road-network.5", "The rough ground at {here} has ended {general}'s marching"
)
ROUGH = ("hill", "wood")
_GUIDES = {BRITISH: "guides", FRENCH: "french-guides"}


class Stride(NamedTuple):
    """One link: whether it must be paid for, and the links of road that are then left."""

    paid: bool
    left: int


class Network:
    """One side's roads, as the board stands."""

    def __init__(self, state: GameState, ground: Control, side: str) -> None:
        scenario, board = state.scenario, state.scenario.board
        self.board, self.numbers = board, scenario.optional
        self.hostile, self.guides = ground.other_than(side), chits(state, _GUIDES[side])
        held = ground.enemy_held.intersection(board.cities)
        free = set(board.cities) - held
        self.contested = (hinterland(board, held) & hinterland(board, free)).difference(self.guides)
        own = free if side == BRITISH else held
        self.roads = hinterland(board, own).union(own) - self.contested
        self.ferries: dict[str, tuple[str, ...]] = {}  # the open ones, from each end
        self.zones: Collection[str] = ()  # where a road move must end

    def exits(self, town: str) -> tuple[str, ...]:
        return self.board.neighbours[town] + self.ferries.get(town, ())

    def stops(self, town: str) -> bool:
        rough = self.board.towns[town].terrain in ROUGH
        return rough and town not in self.roads and town not in self.guides

    def stride(self, origin: str, town: str, left: int) -> Stride:
        ferry = town not in self.board.neighbours[origin]
        if town in self.hostile or not (ferry or (origin in self.roads and town in self.roads)):
            return Stride(True, 0)
        links = self.numbers.ferry_links if ferry else 1
        paid = left < links
        left = max(0, (self.numbers.road_links if paid else left) - links)
        return Stride(paid, 0 if town in self.zones else left)


@modifiable
def network_of(state: GameState, ground: Control, side: str) -> Network:
    network = Network(state, ground, side)
    network.roads.difference_update(towns_without_roads(state))
    return network


class RoadMove(Move):
    """March one link. What is left of a move by road waits in a chit."""

    def _network(self, world: World) -> Network:
        if self not in world.memo:
            world.memo[self] = network_of(world, Control.of(world), BRITISH)
        network: Network = world.memo[self]
        return network

    def _stride(self, world: World, general: General, town: str) -> Stride:
        if general.links < world.scenario.generals[general.id].free_links:
            return Stride(False, 0)
        return self._network(world).stride(general.town, town, chit(world, "road", general.id))

    def _price(self, world: World, general: General, town: str) -> int:
        paid = self._stride(world, general, town).paid
        return paid * world.scenario.costs.move + entry_cost(world, town)

    def targets(self, world: World, general: General) -> Sequence[Order]:
        exits = self._network(world).exits(general.town)
        towns = [town for town in exits if self._price(world, general, town) <= general.ap]
        return orders_for_towns(self.name, general.id, tuple(towns))

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        if order.town in self._network(world).ferries.get(general.town, ()):
            order = order._replace(town=world.board.neighbours[general.town][0])
        return super().target_refusal(world, general, order)

    def cost(self, world: World, general: General, order: Order) -> int:
        return self._price(world, general, order.town)

    def act(self, world: World, general: General, order: Order) -> None:
        left = self._stride(world, general, order.town).left
        stops = self._network(world).stops(order.town)
        super().act(world, general, order)
        set_chit(world, "road", general.id, 0 if stops else left, "road-network.2")
        set_chit(world, "stopped", general.id, int(stops), "road-network.5")


class RoadNetwork(OptionalRule):
    needed_by = ("road-network",)
    chits: ClassVar = {
        "road": ChitKind("army", "road-network.2"),
        "stopped": ChitKind("army", "road-network.5"),
        **dict.fromkeys(_GUIDES.values(), ChitKind("town", "road-network.6")),
    }

    def adapt(self, verb: Verb) -> Verb:
        return RoadMove() if verb.name == "move" else verb

    @modifies(added_refusal)
    def refuse_if_stopped(self, usual: Refused, state: GameState, order: Order) -> Refused:
        stopped = order.verb in MARCHES and chit(state, "stopped", order.general)
        return STOPPED if stopped else usual

    def _guides(self, world: World) -> dict[str, dict[str, int]]:
        sides = {BRITISH: world.army_towns(), FRENCH: world.french_in.keys()}
        return {
            _GUIDES[side]: {t: 1 for t in sorted(towns) if world.board.towns[t].terrain in ROUGH}
            for side, towns in sides.items()
        }

    @modifies(usual_chits)
    def add_guides(self, usual: Chits, world: World) -> Chits:
        return usual | self._guides(world)

    def hear(self, world: World, report: Report) -> None:
        match report:
            case PhaseBegan(phase=Phase.MUSTER):
                for kind, towns in self._guides(world).items():
                    for town in towns:
                        set_chit(world, kind, town, 1, "road-network.6")
            case Paid() if report.cost and report.cause != "move":
                set_chit(world, "road", report.general, 0, "road-network.2")
            case Moved(way="sail") if report.town in stopping_places(world):
                set_chit(world, "stopped", report.general, 1, "road-network.5")

    @modifies(stopping_places)
    def rough_towns(self, usual: Collection[str], state: GameState) -> Collection[str]:
        return set(
            filter(network_of(state, Control.of(state), BRITISH).stops, state.scenario.board.towns)
        )

    @modifies(reach)
    def reach_by_road(
        self, usual: Reach, state: GameState, general: str, start: str, free_links: int, ap: int
    ) -> Reach:
        """Search as Dijkstra did, over states of a town, the road left and the free links left."""
        scenario, board, prices = state.scenario, state.scenario.board, state.scenario.costs
        # A city with an enemy in it is his only while he stands there.
        setting_out = network_of(state, Control.of(state, general, start), BRITISH)
        away = network_of(state, Control.of(state, general), BRITISH)
        there = general in state.generals and state.generals[general].town == start
        left = chit(state, "road", general) if there else 0
        queue: list[tuple[int, int, int, int, str, int, Trail]] = []
        heappush(queue, (0, -left, 0, 0, start, max(0, free_links), None))
        found, best, serial = Reach({}, {}), dict[tuple[str, int], int](), 0
        by_sea, sailed = not sea_is_closed(scenario, state.in_play), set[int]()
        while queue:
            cost, left, orders, _, town, free, trail = heappop(queue)
            if best.get((town, free), -1) >= (left := -left):
                continue
            best[town, free] = left
            if town not in found.costs:
                found.costs[town], found.trails[town] = cost, trail
            network, onward = away if trail else setting_out, []
            if trail and town in away.hostile:
                continue
            if trail and (setting_out if orders == 1 and trail[0] == "move" else away).stops(town):
                continue
            for near in network.exits(town):
                paid, rest = Stride(False, 0) if free else network.stride(town, near, left)
                onward.append((cost + paid * prices.move, rest, max(0, free - 1), "move", near))
            if by_sea and board.towns[town].port and free not in sailed:
                sailed.add(free)
                onward += [
                    (cost + prices.sail, 0, free, "sail", p) for p in board.ports if p != town
                ]
            for spent, rest, still_free, verb, near in onward:
                if spent <= ap and best.get((near, still_free), -1) < rest:
                    # A voyage counts as many orders, so that a march is taken where it is as cheap.
                    length, serial = orders + (1 if verb == "move" else 100), serial + 1
                    heappush(
                        queue, (spent, -rest, length, serial, near, still_free, (verb, near, trail))
                    )
        return found

    def _french_strides(
        self, state: GameState, name: str, town: str, speed: int, left: int, *, bound: bool = False
    ) -> dict[str, tuple[int, int]]:
        """Return each next town that he can afford, with the speed and the road left after it.

        He heads for the capital, or if `bound`, for any goal that he has on the way.
        """
        ground = Control.of(state, name, town)
        network, found = network_of(state, ground, FRENCH), {}
        goal = state.french[name].goal if bound else network.board.capital
        steps = next_steps(network.board, town, ground.british, goal)
        for onward in (
            steps_to_the_capital(state, town, steps) if goal == network.board.capital else steps
        ):
            paid, rest = network.stride(town, onward, left)
            if paid <= speed:
                found[onward] = (0, 0) if network.stops(onward) else (speed - paid, rest)
        return found

    @step("march", names_an_expedition)
    def french_march(self, world: World, step: Step) -> None:
        army, left = world.french.get(step.who), 0
        if army and army.town:
            road = chit(world, "road", army.id)
            strides = self._french_strides(world, army.id, army.town, step.number, road, bound=True)
            if strides and (town := march_link(world, army, strides)):
                speed, left = strides[town]
                if speed or left:
                    world.schedule(step._replace(number=speed))
        set_chit(world, "road", step.who, left, "road-network.2")

    @modifies(french_reach_by_turn)
    def french_reach_by_road(
        self, usual: object, state: GameState, expedition: str
    ) -> list[dict[str, int]]:
        scenario, turns = state.scenario, list[dict[str, int]]()
        camps = [state.french[expedition].town or ""]
        while scenario.board.capital not in camps:
            entered, resting = dict[str, int](), []
            speed = scenario.expeditions[expedition].speed + (0 if turns else pending(state, LINKS))
            marches = [(town, 0, speed, 0) for town in camps]
            for town, links, speed, left in marches:
                strides = self._french_strides(state, expedition, town, speed, left)
                resting += [] if strides else [town]
                for entering, (slower, rest) in strides.items():
                    entered.setdefault(entering, links + 1)
                    if (onward := (entering, links + 1, slower, rest)) not in marches:
                        marches.append(onward)
            turns.append(entered)
            camps = list(dict.fromkeys(resting))
        return turns
