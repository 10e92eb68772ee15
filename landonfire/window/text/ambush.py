"""Armies on which the invader may fall before the player's next orders, and their odds."""

from collections.abc import Iterator
from typing import NamedTuple

from ...rules.queries import (
    LINKS,
    REGIMENTS,
    AgainstFrench,
    Foe,
    Outlook,
    View,
    battle_odds,
    french_roads,
    pending,
    regiments_after,
    waiting_effects,
)
from ...scenario.words import counted, listed, percent
from ...text import wording


class Ambush(NamedTuple):
    town: str
    generals: tuple[str, ...]
    expedition: str
    regiments: int  # the invader's, on arriving
    lands: bool
    victory: float


def _arrivals(view: View, name: str) -> dict[str, int]:
    """The towns that he may enter this turn, and his regiments there. An army bars the road."""
    army, spec = view.french[name], view.scenario.expeditions[name]
    if not army.town:
        # Bad weather is no safety: the next event comes first, and may lift it.
        if army.sailed >= view.turn:
            return {}
        regiments = max(1, army.regiments + pending(view, REGIMENTS))
        return {port: regiments for port, weight in spec.ports.items() if weight}
    held = {each.town for each in view.generals.values()} - {army.town}
    links, speed = {army.town: 0}, spec.speed + pending(view, LINKS)
    for origin, town in french_roads(view, name):
        if origin not in held and links.get(origin, speed) < speed:
            links.setdefault(town, links[origin] + 1)
    return {t: regiments_after(view, name, n) for t, n in links.items() if n}


def ambushes(view: View, outlook: Outlook) -> Iterator[Ambush]:
    """As things stand: after attrition, and before any event or any card still in hand."""
    scenario = view.scenario
    for name, invader in view.french.items():
        if (first := outlook.battles.get(invader.town or "")) and first.victory >= 0.5:
            continue
        spec = scenario.expeditions[name]
        for town, regiments in _arrivals(view, name).items():
            armies = [army for army in view.generals.values() if army.town == town]
            if not armies:
                continue
            ready = [waiting_effects(scenario, a.id, a.waiting, a.ability_waiting) for a in armies]
            guns = [sum(e.dice for e in held if isinstance(e, AgainstFrench)) for held in ready]
            odds = battle_odds(
                max(0, sum(army.strength for army in armies) - outlook.attrition.get(town, 0)),
                tuple(filter(None, guns)),
                (Foe(regiments, spec.hit_on, spec.consequences),),
                len(view.bands.get(town, ())) * scenario.losses.opening,
            )
            generals = tuple(army.id for army in armies)
            yield Ambush(town, generals, name, regiments, not invader.town, odds.victory)


def _odds(view: View, ambush: Ambush) -> str:
    """These odds leave out the optional rules."""
    return f"{'about ' * bool(view.scenario.rules)}{percent(ambush.victory)} to win"


def headline(view: View, ambush: Ambush) -> str:
    first, *others = ambush.generals
    who = (
        f"{len(others) + 1} armies" if others else f"{wording.general(view.scenario, first)} alone"
    )
    return f"{who}: {_odds(view, ambush)}"


def threat(view: View, ambush: Ambush) -> str:
    scenario, land = view.scenario, wording.approach(view.scenario, ambush.expedition).land
    return (
        f"{scenario.expeditions[ambush.expedition].name} may "
        f"{f'{land} at' if ambush.lands else 'march on'} {wording.town(scenario, ambush.town)} "
        f"this turn, with {counted(ambush.regiments, 'regiment')}."
    )


def warning(view: View, ambush: Ambush) -> str:
    who = listed([wording.general(view.scenario, name) for name in ambush.generals])
    alone = " alone" * (len(ambush.generals) == 1)
    return f"{threat(view, ambush)} {who} would be caught there{alone}: {_odds(view, ambush)}."
