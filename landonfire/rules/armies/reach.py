"""The search for the towns that a general can reach, and the cheapest way to each."""

from collections.abc import Collection, Container
from typing import NamedTuple

from ...scenario import Scenario
from ..core.game_state import GameState
from ..core.modifiers import modifiable
from .marching import sea_is_closed

# How a town was reached: the verb, the town, and how the one before it was reached.
Trail = tuple[str, str, "Trail"] | None
Costs = dict[str, int]
Trails = dict[str, Trail]


class Reach(NamedTuple):
    costs: Costs
    trails: Trails


@modifiable
def reach(state: GameState, general: str, start: str, free_links: int, ap: int) -> Reach:
    """Return where a general could get to, if he set out from `start` with so many AP."""
    french = state.french_in
    enemies = {*state.bands, *french} if french else state.bands
    by_sea = not sea_is_closed(state.scenario, state.in_play)
    return _explore(state.scenario, start, free_links, ap, enemies, by_sea=by_sea)


@modifiable
def stopping_places(state: GameState) -> Collection[str]:
    """Return the towns that end a general's marching for the turn."""
    return ()


def _explore(
    scenario: Scenario,
    start: str,
    free_links: int,
    ap: int,
    enemies: Container[str],
    *,
    by_sea: bool,
) -> Reach:
    """Return the AP to each town within `ap`, and the trails there.

    A town with an enemy is a dead end. Of equally cheap ways, a march is taken before a voyage.
    """
    costs: Costs = {start: 0}
    trails: Trails = {start: None}
    board, fare = scenario.board, scenario.costs.sail
    rings = _march(scenario, costs, trails, [start], 0, free_links, ap, enemies)
    if not by_sea or ap < fare:
        return Reach(costs, trails)
    # Every port is as near by sea, so only the first one reached is worth sailing from.
    quay, links = _first_port(board.ports, rings)
    if not quay or (spent := costs[quay] + fare) > ap:
        return Reach(costs, trails)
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
    return Reach(costs, trails)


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
