"""The tooltips of the map's towns and pieces, with what a click on each would do."""

from collections.abc import Iterator

from ...rules.queries import (
    Happening,
    View,
    attack_cost,
    port_chances,
)
from ...scenario.phrasing import percent
from ...text import descriptions, glossary, tooltips
from ...text.forecast import chance_words
from ...text.scenario_rules import leader_lines
from ..session.controller import Controller
from ..session.move_plans import MovePlan
from ..ui.canvas import Tip


def _plan_lines(
    controller: Controller, town: str, plan: MovePlan, *, march_only: bool = True
) -> Iterator[str]:
    scenario, view = controller.scenario, controller.shown
    general = scenario.generals[controller.chosen].name
    left = view.generals[controller.chosen].ap - plan.cost
    subject = f"Click: {general} will"
    price = attack_cost(view, town)
    recruits = not march_only and controller.recruits_on(plan)
    if plan.march:
        legs = tooltips.march_words(view, plan.march)
        yield f"{subject} {legs} for {plan.cost} AP, leaving {left}."
        if roadblock := controller.roadblock(town):
            yield f"The enemy blocks the shortest road, at {roadblock}."
        if plan.stop:
            yield f"A decision may halt him at {glossary.town(scenario, plan.stop)}."
        subject = "Then he will"
    if plan.action and plan.action.verb == "pacify":
        yield f"{subject} pacify it."
    elif plan.action:
        more = ", and go on until it is cleared and pacified or he must step out"
        yield f"{subject} attack for {price} AP{more if controller.click_mode == 'clear' else ''}."
    yield from descriptions.odds(controller.odds_of(plan))
    if plan.march and recruits:
        yield "He takes any free recruits on the way. Click its name to march and no more."
    elif plan.march and plan.action:
        yield "Click its name to march and no more."
    elif plan.march and any(army.town == town for army in view.french.values()):
        yield "He stays for the battle, which is fought when you end the turn."
    elif plan.march and town in view.bands:
        short = ", more than he will have" if price > left else ""
        yield f"He must attack before he moves on: {price} AP{short}."


def town_tip(controller: Controller, name: str, *, march_only: bool = False) -> Tip:
    scenario, view = controller.scenario, controller.shown
    lines = list(tooltips.town_lines(view, name, controller.fresh_forecast))
    if plan := controller.plan_for(name, march_only=march_only):
        lines += _plan_lines(controller, name, plan, march_only=march_only)
    elif not controller.waiting and (route := controller.reach.get(name)):
        last, general = route.orders[-1], scenario.generals[controller.chosen].name
        if last.verb == "replace":
            lines.append(f"Click: {general} will replace a regiment from this city's output.")
        elif last.card and (asset := scenario.assets[last.card]).rule:
            action = "repair" if name in view.pillaged else "pillage"
            action = action if asset.effect.kind == "optional" else "shell"
            lines.append(f"Click: {asset.name} will {action} it.")
        elif controller.aim and last.verb != "sail":
            lines.append(f"Click: {general} will use {controller.aim.name} here.")
        if last.verb in ("move", "sail"):
            lines += _plan_lines(controller, name, MovePlan(route.orders, route.cost, None))
    title = glossary.town(scenario, name)
    return Tip(title, lines, controller.why_not_town(name), rule=_rule_for(view, name))


def _rule_for(view: View, town: str) -> str:
    """Return the rule that bears most on a town, for a right-click to open."""
    if town in view.plots:
        return "11.1"
    if any(leader.town == town for leader in view.leaders.values()):
        return "11.2"
    if town in view.pillaged:
        return "3.12"
    if town in view.bands:
        return "5.2"
    return "road-network" if "road-network" in view.scenario.rules else "3.3"


def leader_tip(controller: Controller, name: str) -> Tip:
    """Return his town's tooltip under his name, since a click on him is a click on the town."""
    leader, view = controller.scenario.leaders[name], controller.shown
    tip = town_tip(controller, view.leaders[name].town)
    lines = [*leader_lines(view, name), *tip.lines]
    return tip._replace(title=f"{leader.name}, at {tip.title}", lines=lines, aside=leader.history)


def fleet_tip(controller: Controller, name: str) -> Tip:
    view, forecast = controller.shown, controller.fresh_forecast
    tip, ports = french_tip(view, name), port_chances(view, name, forecast)
    lines = [f"{glossary.town(view.scenario, p)}: {percent(c)}." for p, c in ports.items() if c]
    if forecast:
        lands = forecast.chance(Happening.LANDING, who=name)
        lines.insert(0, f"The chance that he comes this turn: {chance_words(lands)}.")
    return tip._replace(lines=[tip.lines[0], " ".join(lines), *tip.lines[1:]])


def general_tip(view: View, name: str) -> Tip:
    commander, lines = view.scenario.generals[name], tooltips.general_lines(view, name)
    title = commander.name + (f", played by {commander.player}" if commander.player else "")
    return Tip(title, lines, aside=commander.history, rule=commander.rule)


def stack_tip(controller: Controller, name: str) -> Tip:
    """Return the tooltip of a general's face on the map, which is for choosing and not marching."""
    view, scenario = controller.shown, controller.scenario
    tip, town = general_tip(view, name), view.generals[name].town
    how = []
    if name != controller.chosen or len(view.armies_in(town)) > 1:
        how.append(
            f"Click to choose {'the next one here' if name == controller.chosen else 'him'}."
        )
    if controller.plan_for(town, march_only=True):
        who = scenario.generals[controller.chosen].name
        how.append(f"To send {who}, drag him here, or click the town’s name.")
    return tip._replace(lines=[*filter(None, [" ".join(how)]), *tip.lines])


def french_tip(view: View, name: str) -> Tip:
    spec, lines = view.scenario.expeditions[name], list(tooltips.expedition_lines(view, name))
    return Tip(spec.name, lines, aside=spec.history, rule="7")
