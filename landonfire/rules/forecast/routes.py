"""Where a general can get to this turn, and the cheapest way."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from ...scenario import Scenario
from ...world.components import General
from ...world.entities import World
from ..marching import entry_cost, held_back, link_cost, sea_is_closed
from ..notation import Order

# How a town was reached: the verb, the town, and how the one before it was.
Trail = tuple[str, str, "Trail"] | None


@dataclass(frozen=True, slots=True)
class Route:
    """Orders that take a general to a town without a fight on the way, and their AP."""

    town: str
    cost: int
    orders: tuple[Order, ...]


class Routes(Mapping[str, Route]):
    """Routes by town. `costs` gives their AP alone, without building any orders."""

    def __init__(self, general: str, costs: dict[str, int], trails: dict[str, Trail]) -> None:
        self.costs: Mapping[str, int] = costs
        self._general, self._trails = general, trails

    def __getitem__(self, town: str) -> Route:
        cost, trail, orders = self.costs[town], self._trails[town], []
        while trail:
            verb, stop, trail = trail
            orders.append(Order(verb, self._general, "", stop))
        return Route(town, cost, tuple(reversed(orders)))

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
    link_costs: Iterator[int],
    ap: int,
    enemies: Container[str],
    *,
    by_sea: bool,
) -> tuple[dict[str, int], dict[str, Trail]]:
    """The AP to each town within `ap`, and the trails there. A town with an enemy is a dead end.

    `link_costs` gives the price of the first link marched, then of the second, and so on.
    Of equally cheap ways, a march is taken before a voyage.
    """
    board, fare = scenario.board, scenario.costs.sail
    neighbours = board.neighbours
    costs: dict[str, int] = {start: 0}
    trails: dict[str, Trail] = {start: None}
    marching: list[str] = [start]
    landed: list[tuple[str, Trail]] = []
    spent = 0
    while marching or landed:
        # Every port is as near by sea, so only the first one reached is worth sailing from.
        if by_sea and (quay := next((t for t in marching if board.towns[t].port), None)):
            by_sea = False
            landed = [(port, ("sail", port, trails[quay])) for port in board.ports]
        onward = []
        if spent + fare <= ap:
            for town, trail in landed:
                if town not in costs:
                    costs[town], trails[town] = spent + fare, trail
                    if town not in enemies:
                        onward += [(near, ("move", near, trail)) for near in neighbours[town]]
        landed = list(onward)
        spent += next(link_costs)
        if spent > ap:
            break
        reached = []
        for town in marching:
            for near in neighbours[town]:
                if (
                    near not in costs
                    or costs[near] > spent
                    or (costs[near] == spent and _sailed(trails[near]))
                ):
                    costs[near], trails[near] = spent, ("move", near, trails[town])
                    if near not in enemies:
                        reached.append(near)
        marching = reached
    return costs, trails


def _sailed(trail: Trail) -> bool:
    while trail and trail[0] != "sail":
        trail = trail[2]
    return trail is not None


def routes(world: World, general: General) -> Routes:
    if held_back(world, general):
        return NOWHERE
    marched = range(general.links, general.links + len(world.board.towns) + 1)
    costs, trails = explore(
        world.scenario,
        general.town,
        (link_cost(world, general.id, links) for links in marched),
        general.ap,
        {*world.bands, *world.french_in},
        by_sea=general.ap >= world.scenario.costs.sail and not sea_is_closed(world),
    )
    del costs[general.town]
    for town in world.french_in:
        if town in costs:
            costs[town] += entry_cost(world, town)
            if costs[town] > general.ap:
                del costs[town]
    return Routes(general.id, costs, trails)
