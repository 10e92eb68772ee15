"""What the enemy means to do, worked out for the map and for its tooltips."""

from typing import NamedTuple

from ....rules.queries import View, barring_landings, french_roads, pending, regiments_after
from ...session.controller import Controller

WORTH_A_TAG = 0.15  # the least chance of burning that is written on the map unasked


class Step(NamedTuple):
    origin: str
    town: str
    regiments: int  # left on arriving
    this_turn: bool


def french_steps(view: View, name: str) -> list[Step]:
    """Each link that an army ashore may march, if no battle thins it."""
    army, spec = view.french[name], view.scenario.expeditions[name]
    links, steps = {army.town: 0}, []
    soon = spec.speed + pending(view, "links")
    for origin, town in french_roads(view, name):
        links[town] = gone = links.get(origin, 0) + 1
        steps.append(Step(origin, town, regiments_after(view, name, gone), gone <= soon))
    return steps


def landing_chance(controller: Controller, name: str) -> float:
    """That a fleet lands this turn, as things stand."""
    view, scenario = controller.playback.shown, controller.scenario
    if view.french[name].sailed >= view.turn:
        return 0
    if controller.omens.fresh and not controller.waiting:
        return sum(c for (who, _), c in controller.omens.landings.items() if who == name)
    return float(scenario.expeditions[name].overland or not barring_landings(view))


def port_chances(controller: Controller, name: str) -> dict[str, float | None]:
    """Where a fleet will land, when it does. None where the enemy chooses, and has not yet."""
    scenario = controller.scenario
    weights = {port: w for port, w in scenario.expeditions[name].ports.items() if w}
    if scenario.opponent != "tables" and len(weights) > 1:
        weights = {port: controller.omens.landings.get((name, port), 0) for port in weights}
    total = sum(weights.values())
    return {port: weight / total if total else None for port, weight in weights.items()}


def burning_chances(controller: Controller) -> dict[str, float | None]:
    """None for a town that has the bands for it, until its chance is estimated."""
    if controller.waiting:
        return {}
    view, omens, doomed = controller.playback.shown, controller.omens, controller.outlook.pillage
    if omens.fresh:
        return dict(omens.burning)
    held = {*view.pillaged, *(army.town for army in view.generals.values())}
    chances: dict[str, float | None] = {
        town: chance
        for town, chance in omens.burning.items()
        if town not in held and (chance > 0.5) == (town in doomed)
    }
    return dict.fromkeys(doomed) | chances


def roughly(chance: float) -> str:
    """To the nearest 5%, which is all that the trials can tell."""
    return f"{5 * round(20 * chance)}%"
