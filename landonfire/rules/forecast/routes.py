"""Where a general can get to this turn, and the cheapest way."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from ...scenario import Scenario
from ...scenario.values import FrozenDict
from ...world.pieces import General
from ...world.world import World
from ..armies.marching import entry_cost, held_back, sea_is_closed
from ..core.hooks import Forces, Hooks, hooks_in
from ..core.orders import Order
from ..core.reach import Trail

Costs = dict[str, int]
Trails = dict[str, Trail]


@dataclass(frozen=True, slots=True)
class Route:
    """Orders that take a general to a town without a fight on the way, and their AP."""

    town: str
    cost: int
    orders: tuple[Order, ...]


class Routes(Mapping[str, Route]):
    """Routes by town. `costs` gives their AP alone, without building any orders."""

    def __init__(self, general: str, costs: Costs, trails: Trails) -> None:
        self.costs: Mapping[str, int] = costs
        self._general, self._trails = general, trails

    def __getitem__(self, town: str) -> Route:
        return Route(town, self.costs[town], tuple(self.orders(town)))

    def __contains__(self, town: object) -> bool:
        return town in self.costs

    def orders(self, town: str) -> list[Order]:
        """Those of the route to a town that he can reach."""
        trail, orders = self._trails[town], []
        while trail:
            verb, stop, trail = trail
            orders.append(Order(verb, self._general, "", stop))
        orders.reverse()
        return orders

    def __iter__(self) -> Iterator[str]:
        return iter(self.costs)

    def __len__(self) -> int:
        return len(self.costs)

    def __repr__(self) -> str:
        return repr(dict(self))


NOWHERE = Routes("", {}, {})


def explore(
    scenario: Scenario,
    start: str,
    free_links: int,
    ap: int,
    enemies: Container[str],
    *,
    by_sea: bool,
) -> tuple[Costs, Trails]:
    """The AP to each town within `ap`, and the trails there. A town with an enemy is a dead end.

    Of equally cheap ways, a march is taken before a voyage.
    """
    costs: Costs = {start: 0}
    trails: Trails = {start: None}
    board, fare = scenario.board, scenario.costs.sail
    rings = _march(scenario, costs, trails, [start], 0, free_links, ap, enemies)
    if not by_sea or ap < fare:
        return costs, trails
    # Every port is as near by sea, so only the first one reached is worth sailing from.
    quay, links = _first_port(board.ports, rings)
    if not quay or (spent := costs[quay] + fare) > ap:
        return costs, trails
    # With a free link still in hand, it can pay to sail to a port that is no dearer by road.
    free, to_quay, landings = free_links - links, trails[quay], []
    sea_costs, sea_trails = (Costs(), Trails()) if free > 0 else (costs, trails)
    for port in board.ports:
        if port not in sea_costs or sea_costs[port] > spent:
            sea_costs[port], sea_trails[port] = spent, ("sail", port, to_quay)
            if port not in enemies:
                landings.append(port)
    _march(scenario, sea_costs, sea_trails, landings, spent, free, ap, enemies)
    for town, cost in sea_costs.items() if free > 0 else ():
        if town not in costs or cost < costs[town]:
            costs[town], trails[town] = cost, sea_trails[town]
    return costs, trails


def _march(
    scenario: Scenario,
    costs: Costs,
    trails: Trails,
    towns: list[str],
    spent: int,
    free: int,
    ap: int,
    enemies: Container[str],
) -> list[list[str]]:
    """Spread out link by link, and give the towns passed through at each link."""
    neighbours, price, rings, again = scenario.board.neighbours, scenario.costs.move, [], spent > 0
    while towns:
        rings.append(towns)
        if free > 0:
            free -= 1
        elif (spent := spent + price) > ap:
            break
        reached = []
        for town in towns:
            trail = trails[town]
            for near in neighbours[town]:
                if near not in costs or (again and costs[near] > spent):
                    costs[near] = spent
                    trails[near] = "move", near, trail
                    if near not in enemies:
                        reached.append(near)
        towns = reached
    return rings


def _first_port(ports: Container[str], rings: list[list[str]]) -> tuple[str, int]:
    for links, ring in enumerate(rings):
        for town in ring:
            if town in ports:
                return town, links
    return "", 0


def routes(world: World, general: General) -> Routes:
    hooks, name = hooks_in(world), general.id
    if held_back(world, general) or (hooks.any_on and hooks.bar(world, Order("move", name))):
        return NOWHERE
    if (key := (routes, name)) not in world.memo:
        world.memo[key] = _routes(world, general, hooks)
    found: Routes = world.memo[key]
    return found


def _routes(world: World, general: General, hooks: Hooks) -> Routes:
    scenario, name, start = world.scenario, general.id, general.town
    free = scenario.generals[name].free_links - general.links
    if hooks.any_on and (reach := hooks.explore(world, name, start, free, general.ap)):
        costs, trails = reach
    else:
        enemies = {*world.bands, *world.french_in} if world.french_in else world.bands
        by_sea = not sea_is_closed(scenario, world.events.in_play)
        costs, trails = explore(scenario, start, free, general.ap, enemies, by_sea=by_sea)
    del costs[start]
    for town in world.french_in:
        if town in costs:
            costs[town] += entry_cost(world, town)
            if costs[town] > general.ap or hooks.bar(world, Order("sail", name, "", town)):
                del costs[town]
    return Routes(name, FrozenDict(costs), trails)


def blocking_towns(forces: Forces, start: str, goal: str) -> list[str]:
    """Return the towns whose enemies close the shortest roads, or none if any such road is open."""
    board = forces.scenario.board
    enemies = {*forces.bands, *(army.town for army in forces.french.values())}
    towns, blocking = [start], []
    while towns:
        ahead = dict.fromkeys(step for town in towns for step in board.toward(goal, town))
        if goal in ahead:
            return []
        blocking += [town for town in ahead if town in enemies]
        towns = [town for town in ahead if town not in enemies]
    return blocking
