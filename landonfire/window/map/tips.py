"""What pointing at the map tells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...rules.queries import (
    Happening,
    Order,
    View,
    disciplines,
    is_foiled,
    port_chances,
    turns_from_capital,
)
from ...scenario.words import counted, listed, percent
from ...text import glossary, wording
from ...text.forecast import roughly, town_forecast
from ...text.story import leader_lines
from ...world.kinds import Piece, PieceKind
from ..session.controller import Controller, Errand
from ..ui.canvas import Tip
from .optional_rules import army_lines, town_lines


def _piece_lines(view: View, piece: Piece) -> Iterator[str]:
    scenario, kind = view.scenario, PieceKind.kinds[piece.kind]
    yield f"{kind.title(scenario, piece)}. {kind.words(scenario, piece)}".strip()
    if piece.kind == "plot" and is_foiled(view, piece.town):
        yield "As things stand, it is foiled."
    elif piece.kind == "leader":
        yield from leader_lines(view, piece.id)


def _journey(view: View, march: Sequence[Order]) -> str:
    """Return its legs in order, as in "sail to Sligo and march here"."""
    last_of_each = [list(leg)[-1] for _, leg in groupby(march, lambda order: order.verb)]
    legs = [
        ("sail" if order.verb == "sail" else "march")
        + (" here" if order is march[-1] else f" to {glossary.town(view.scenario, order.town)}")
        for order in last_of_each
    ]
    return listed(legs)


def _errand_lines(
    controller: Controller, town: str, errand: Errand, *, march_only: bool = True
) -> Iterator[str]:
    scenario, view = controller.scenario, controller.playback.shown
    general = scenario.generals[controller.chosen].name
    left = view.generals[controller.chosen].ap - errand.cost
    bands, subject = len(view.bands.get(town, ())), f"Click: {general} will"
    recruits = not march_only and controller.recruits_on(errand)
    if errand.march:
        yield f"{subject} {_journey(view, errand.march)} for {errand.cost} AP, leaving {left}."
        if roadblock := controller.roadblock(town):
            yield f"The enemy blocks the shortest road, at {roadblock}."
        if errand.stop:
            yield f"A decision may halt him at {glossary.town(scenario, errand.stop)}."
        subject = "Then he will"
    if errand.deed and errand.deed.verb == "pacify":
        yield f"{subject} pacify it."
    elif errand.deed:
        more = ", and go on until it is cleared and pacified or he must step out"
        price = bands * scenario.costs.attack
        yield f"{subject} attack for {price} AP{more * (controller.click_mode == 'clear')}."
    yield from wording.odds(controller.odds_of(errand))
    if errand.march and recruits:
        yield "He takes any free recruits on the way. Click its name to march and no more."
    elif errand.march and errand.deed:
        yield "Click its name to march and no more."
    elif errand.march and any(army.town == town for army in view.french.values()):
        yield "He stays for the battle, which is fought when you end the turn."
    elif errand.march and bands:
        price = bands * scenario.costs.attack
        short = ", more than he will have" * (price > left)
        yield f"He must attack before he moves on: {price} AP{short}."


def town_tip(controller: Controller, name: str, *, march_only: bool = False) -> Tip:
    scenario, view = controller.scenario, controller.playback.shown
    town = scenario.board.towns[name]
    kind = "capital" if name == scenario.board.capital else "city" if town.city else "town"
    lines = [f"A {kind}{' and port' * town.port} of {scenario.board.provinces[town.province]}."]
    if kind == "capital":
        lines = [
            f"The capital{', and a port' * town.port}. Recruiting costs "
            f"{scenario.costs.recruit_in_capital} AP."
        ]
    here = [scenario.generals[a.id].name for a in view.generals.values() if a.town == name]
    here += [scenario.expeditions[a.id].name for a in view.french.values() if a.town == name]
    if here:
        lines.append(f"{listed(here)} {'is' if len(here) == 1 else 'are'} here.")
    factions = (band.faction for band in view.bands.get(name, ()))
    for (faction, needed), count in Counter(
        zip(factions, disciplines(view, name), strict=True)
    ).items():
        spec = scenario.factions[faction]
        stiff = f" ({spec.discipline}+ without their leader)" * (needed > spec.discipline)
        lines.append(f"{spec.name}: {counted(count, 'band')}, dispersed on {needed}+{stiff}.")
    for each in view.pieces.values():
        lines += (line for p in each.values() if p.town == name for line in _piece_lines(view, p))
    if forecast := controller.fresh_forecast:
        lines += town_forecast(view, forecast, name)
    if name in view.pillaged:
        lines.append("Pillaged. A general here can pacify it.")
    if name in view.garrisons:
        lines.append("Garrisoned: the next band to rise here is cancelled.")
    lines += town_lines(view, name)
    if errand := controller.errand(name, march_only=march_only):
        lines += _errand_lines(controller, name, errand, march_only=march_only)
    elif not controller.waiting and (route := controller.reach.get(name)):
        last, general = route.orders[-1], scenario.generals[controller.chosen].name
        if last.verb == "replace":
            lines.append(f"Click: {general} will replace a regiment from this city's output.")
        elif last.card and (asset := scenario.assets[last.card]).rule:
            deed = "repair" if name in view.pillaged else "pillage"
            lines.append(
                f"Click: {asset.name} will {deed if asset.effect.kind == 'optional' else 'shell'} "
                "it."
            )
        elif controller.aim and last.verb != "sail":
            lines.append(f"Click: {general} will use {controller.aim.name} here.")
        if last.verb in ("move", "sail"):
            lines += _errand_lines(controller, name, Errand(route.orders, route.cost, None))
    refusal = controller.why_not_town(name)
    rule = "3.12" if name in view.pillaged else "5.2" if name in view.bands else "3.3"
    rule = "road-network" if rule == "3.3" and "road-network" in scenario.rules else rule
    rule = "11.2" if any(each.town == name for each in view.leaders.values()) else rule
    rule = "11.1" if name in view.plots else rule
    return Tip(town.name, lines, refusal, rule=rule)


def leader_tip(controller: Controller, name: str) -> Tip:
    """With all that his town's would say, since a click on him is a click on it."""
    leader, view = controller.scenario.leaders[name], controller.playback.shown
    tip = town_tip(controller, view.leaders[name].town)
    return tip._replace(title=f"{leader.name}, at {tip.title}", aside=leader.history)


def fleet_tip(controller: Controller, name: str) -> Tip:
    view, forecast = controller.playback.shown, controller.fresh_forecast
    tip, ports = french_tip(view, name), port_chances(view, name, forecast)
    lines = [f"{glossary.town(view.scenario, p)}: {percent(c)}." for p, c in ports.items() if c]
    if forecast:
        lands = forecast.chance(Happening.LANDING, who=name)
        lines.insert(0, f"The chance that he comes this turn: {roughly(lands)}.")
    return tip._replace(lines=[tip.lines[0], " ".join(lines), *tip.lines[1:]])


def general_tip(view: View, name: str) -> Tip:
    commander, army = view.scenario.generals[name], view.generals.get(name)
    state = "Out of the game."
    if army:
        attached = f", and {army.attached} attached" * bool(army.attached)
        state = f"{army.regiments} of {commander.regiments} regiments{attached}; {army.ap} AP."
    lines = [state, *army_lines(view, name), *wording.traits(view.scenario, name)]
    title = commander.name + f", played by {commander.player}" * bool(commander.player)
    return Tip(title, lines, aside=commander.history, rule=commander.rule)


def french_tip(view: View, name: str) -> Tip:
    scenario, turns = view.scenario, turns_from_capital(view, name)
    spec, capital = scenario.expeditions[name], glossary.capital(scenario)
    at_sea = glossary.approach(scenario, name).at_sea
    where = at_sea if turns is None else f"{counted(turns, 'turn')} from {capital}"
    lines = [
        f"{counted(view.french[name].regiments, 'regiment')}, {where}.",
        *army_lines(view, name),
    ]
    return Tip(
        spec.name,
        lines + wording.expedition(scenario, name, ashore=turns is not None),
        aside=spec.history,
        rule="7",
    )
