"""Filling the ranks in the capital, where it is free, between one battle and the next."""

from ...game import Game
from ...rules.planning import recruit_cost
from ...rules.queries import Army, Order, View
from .evaluation import Worth
from .policing import Plan


def to_the_depot_first(game: Game, worth: Worth, army: Army, field: str) -> Plan | None:
    """On his way to a battle he fills his ranks in the capital, if he can and still be there."""
    scenario, capital = worth.scenario, worth.scenario.board.capital
    if army.regiments == scenario.generals[army.id].regiments or capital in worth.enemy_towns:
        return None
    routes, onward = game.routes(army.id), worth.ways_from(army.id, field, army.ap).get(capital)
    if onward is None or capital not in routes or recruit_cost(scenario, capital):
        return None
    needed = routes.costs[capital] + onward + scenario.costs.engage * (field in worth.french_towns)
    return routes.orders(capital) if needed <= army.ap else None


def by_way_of_the_depot(view: View, army: Army, plan: Plan) -> Plan:
    """A march that passes through the capital stops there, if he has ranks to fill."""
    scenario, towns = view.scenario, [order.town for order in plan]
    if army.regiments < scenario.generals[army.id].regiments and scenario.board.capital in towns:
        return plan[: towns.index(scenario.board.capital) + 1]
    return plan


def free_recruit(game: Game, view: View, army: Army) -> Order | None:
    """Before any plan is made, so that it counts the regiments."""
    scenario = view.scenario
    short = army.regiments < scenario.generals[army.id].regiments
    if (
        short
        and not recruit_cost(scenario, army.town)
        and game.allows(order := Order("recruit", army.id))
    ):
        return order
    return None
