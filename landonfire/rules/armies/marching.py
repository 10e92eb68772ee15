"""Moving an army by road and by sea (3.3 to 3.6)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from ...scenario import Scenario
from ...world.components import At, Hand, March
from ...world.pieces import General
from ...world.reports import CardsSpent, Moved
from ...world.world import World
from ..core.orders import Order, orders_for_towns
from ..core.verbs import RefusalReason, Verb

ENGAGED = RefusalReason("3.6", "{general} is facing the {french}, and stays until the battle")
HALTED = RefusalReason("3.4", "{general} must attack the {rebels} in {here} before he leaves")
NO_LINK = RefusalReason("3.3", "No road leads straight from {here} to {town}")
MARCH_TOO_DEAR = RefusalReason("3.3", "{general} has {ap} AP; marching costs {cost}")
ENGAGING_TOO_DEAR = RefusalReason(
    "3.6", "{general} has {ap} AP; closing with the {french} costs {cost}"
)
NOT_IN_PORT = RefusalReason("3.5", "{here} is not a port")
NOT_TO_PORT = RefusalReason("3.5", "{town} is not a port")
ALREADY_THERE = RefusalReason("3.5 3.2", "{general} is already in {here}")
SEA_CLOSED = RefusalReason("3.5", "Nobody can sail while {in_play} is in play")
SAIL_TOO_DEAR = RefusalReason("3.5", "{general} has {ap} AP; sailing costs {cost}")


def leaving_refusal(world: World, general: General) -> RefusalReason | None:
    """Return what keeps an army from leaving its town, by land or sea."""
    if general.town in world.french_in:
        return ENGAGED
    return HALTED if general.halted and general.town in world.bands else None


def link_cost(world: World, general: General) -> int:
    scenario = world.scenario
    return 0 if general.links < scenario.generals[general.id].free_links else scenario.costs.move


def entry_cost(world: World, town: str) -> int:
    return world.scenario.costs.engage if town in world.french_in else 0


def sea_is_closed(scenario: Scenario, in_play: Sequence[str]) -> bool:
    return any(stays.no_sailing for event in in_play if (stays := scenario.events[event].stays))


def enter_town(
    world: World, general: General, town: str, way: Literal["march", "sail", "retreat"], rule: str
) -> None:
    if general.waiting:
        world.report(CardsSpent("10", "lapsed", general.id, general.waiting, ability=False))
        world.put(general.id, Hand(general.hand))
    name, origin, halted = general.id, general.town, town in world.bands
    world.put(name, At(town))
    world.put(name, March(general.links + (way == "march"), halted))
    world.report(Moved(rule, way, name, origin, town, way, halted))


def _affordable(world: World, towns: tuple[str, ...], spare_ap: int) -> tuple[str, ...]:
    """Return the towns that he can enter with so many AP left after the journey (3.6)."""
    if spare_ap < world.scenario.costs.engage:
        return tuple([town for town in towns if town not in world.french_in])
    return towns


@lru_cache(maxsize=1024)
def _others(ports: tuple[str, ...], here: str) -> tuple[str, ...]:
    return tuple(port for port in ports if port != here)


class Move(Verb):
    name, rule = "move", "3.3"

    gate = staticmethod(leaving_refusal)

    def targets(self, world: World, general: General) -> Sequence[Order]:
        spare_ap = general.ap - link_cost(world, general)
        if spare_ap < 0:
            return ()
        towns = world.board.neighbours[general.town]
        if world.french_in:
            towns = _affordable(world, towns, spare_ap)
        return orders_for_towns("move", general.id, towns)

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        if order.town not in world.board.neighbours[general.town]:
            return NO_LINK
        return ENGAGING_TOO_DEAR if order.town in world.french_in else MARCH_TOO_DEAR

    def cost(self, world: World, general: General, order: Order) -> int:
        return link_cost(world, general) + entry_cost(world, order.town)

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        enter_town(world, general, order.town, "march", self.rule)


class Sail(Verb):
    name, rule = "sail", "3.5"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if not world.board.towns[general.town].port:
            return NOT_IN_PORT
        closed = sea_is_closed(world.scenario, world.in_play)
        return SEA_CLOSED if closed else leaving_refusal(world, general)

    def targets(self, world: World, general: General) -> Sequence[Order]:
        spare_ap = general.ap - world.scenario.costs.sail
        if spare_ap < 0:
            return ()
        ports = _others(world.board.ports, general.town)
        if world.french_in:
            ports = _affordable(world, ports, spare_ap)
        return orders_for_towns("sail", general.id, ports)

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        if order.town == general.town:
            return ALREADY_THERE
        if order.town not in world.board.ports:
            return NOT_TO_PORT
        return ENGAGING_TOO_DEAR if order.town in world.french_in else SAIL_TOO_DEAR

    def cost(self, world: World, general: General, order: Order) -> int:
        return world.scenario.costs.sail + entry_cost(world, order.town)

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        enter_town(world, general, order.town, "sail", self.rule)
