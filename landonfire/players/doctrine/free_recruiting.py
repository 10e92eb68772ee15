"""Filling the ranks in the capital, where it is free, between one battle and the next."""

from ...game import Game
from ...rules.planning import recruit_cost
from ...rules.queries import Army, Order, View
from .evaluation import Worth
from .next_job import Plan


def detour_to_recruit(game: Game, worth: Worth, army: Army, field: str) -> Plan | None:
    """Return a march to the capital to recruit, if he can still reach the battle afterwards."""
    scenario, capital = worth.scenario, worth.scenario.board.capital
    if army.regiments == scenario.generals[army.id].regiments or capital in worth.enemy_towns:
        return None
    routes, onward = game.routes(army.id), worth.costs_from(army.id, field, army.ap).get(capital)
    if onward is None or capital not in routes or recruit_cost(scenario, capital):
        return None
    needed = routes.costs[capital] + onward + scenario.costs.engage * (field in worth.french_towns)
    return routes.orders(capital) if needed <= army.ap else None


def stop_to_recruit(view: View, army: Army, plan: Plan) -> Plan:
    """Cut a march short at the capital, if it passes through and he has ranks to fill."""
    scenario, towns = view.scenario, [order.town for order in plan]
    if army.regiments < scenario.generals[army.id].regiments and scenario.board.capital in towns:
        return plan[: towns.index(scenario.board.capital) + 1]
    return plan


def free_recruit(game: Game, view: View, army: Army) -> Order | None:
    """Return an order to recruit for nothing, which is best given before any plan is made."""
    scenario = view.scenario
    short = army.regiments < scenario.generals[army.id].regiments
    if (
        short
        and not recruit_cost(scenario, army.town)
        and game.allows(order := Order("recruit", army.id))
    ):
        return order
    return None
