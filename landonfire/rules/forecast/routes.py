"""Where a general can get to this turn, and the cheapest way."""

from dataclasses import dataclass
from heapq import heappop, heappush

from ...world.components import General
from ...world.entities import World
from ..marching import entry_cost, held_back, link_cost, sea_is_closed
from ..notation import Order


@dataclass(frozen=True, slots=True)
class Route:
    """Orders that take a general to a town without a fight on the way, and their AP."""

    town: str
    cost: int
    orders: tuple[Order, ...]


def routes(world: World, general: General) -> dict[str, Route]:
    """Of equally cheap routes, the one with the fewest orders, marching before sailing."""
    if held_back(world, general):
        return {}
    board, name = world.board, general.id
    free_links, fare = world.scenario.generals[name].free_links, world.scenario.costs.sail
    found: dict[str, Route] = {}
    settled: set[tuple[str, int]] = set()
    sailed_with: set[int] = set(range(free_links + 1)) if sea_is_closed(world) else set()
    queue: list[tuple[int, int, tuple[Order, ...], str, int]] = [
        (0, 0, (), general.town, min(general.links, free_links))
    ]
    while queue:
        cost, length, orders, town, links = heappop(queue)
        if (town, links) in settled:
            continue
        settled.add((town, links))
        if town != general.town and town not in found:
            found[town] = Route(town, cost, orders)
        if orders and world.has_enemy(town):
            continue
        ways = [("move", board.neighbours[town], link_cost(world, name, links), links + 1)]
        # Every port is as near by sea, so only the first one reached is worth sailing from.
        if board.towns[town].port and links not in sailed_with:
            sailed_with.add(links)
            ways.append(("sail", board.ports, fare, links))
        for verb, towns, price, marched in ways:
            marched = min(marched, free_links)
            for there in towns:
                total = cost + price + entry_cost(world, there)
                if total <= general.ap and (there, marched) not in settled:
                    longer = (*orders, Order(verb, name, "", there))
                    heappush(queue, (total, length + 1, longer, there, marched))
    return found
