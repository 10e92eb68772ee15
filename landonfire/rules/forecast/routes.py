"""Where a general can get to this turn, and the cheapest way."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ...scenario.value_types import FrozenDict
from ...world.pieces import General
from ...world.world import World
from ..armies.marching import entry_cost, leaving_refusal
from ..armies.reach import Costs, Trails, reach
from ..core.game_state import GameState
from ..core.orders import Order
from ..core.verbs import added_refusal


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
        """Return the orders of the route to a town that he can reach."""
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


def routes(world: World, general: General) -> Routes:
    """Return the cheapest way to each town that a general can reach now."""
    if leaving_refusal(world, general) or added_refusal(world, Order("move", general.id)):
        return NOWHERE
    if (key := (routes, general.id)) not in world.memo:
        world.memo[key] = _routes(world, general)
    found: Routes = world.memo[key]
    return found


def _routes(world: World, general: General) -> Routes:
    name, free = general.id, world.scenario.generals[general.id].free_links - general.links
    costs, trails = reach(world, name, general.town, free, general.ap)
    del costs[general.town]
    for town in costs.keys() & world.french_in.keys():
        costs[town] += entry_cost(world, town)
        if costs[town] > general.ap or added_refusal(world, Order("sail", name, town=town)):
            del costs[town]
    return Routes(name, FrozenDict(costs), trails)


def blocking_towns(state: GameState, start: str, goal: str) -> list[str]:
    """Return the towns whose enemies close the shortest roads, or none if any such road is open."""
    board = state.scenario.board
    enemies = {*state.bands, *(army.town for army in state.french.values())}
    towns, blocking = [start], []
    while towns:
        ahead = dict.fromkeys(step for town in towns for step in board.toward(goal, town))
        if goal in ahead:
            return []
        blocking += [town for town in ahead if town in enemies]
        towns = [town for town in ahead if town not in enemies]
    return blocking
