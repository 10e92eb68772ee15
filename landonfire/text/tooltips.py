"""What the map's tooltips say of towns, armies and marches."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..rules.queries import (
    Forecast,
    Order,
    View,
    design_afoot,
    disciplines,
    is_foiled,
    raw_regiments,
    regiments_on_landing,
    turns_from_capital,
)
from ..scenario.phrasing import counted, listed
from ..world.kinds import Piece, PieceKind
from . import descriptions, glossary, optional_rules
from .adversary import date_words
from .battle_day import ground_line
from .forecast import town_forecast


def town_lines(view: View, name: str, forecast: Forecast | None) -> Iterator[str]:
    scenario, town = view.scenario, view.scenario.board.towns[name]
    if name == scenario.board.capital:
        port = ", and a port" if town.port else ""
        yield f"The capital{port}. Recruiting costs {scenario.costs.recruit_in_capital} AP."
    else:
        kind, port = "city" if town.city else "town", " and port" if town.port else ""
        yield f"A {kind}{port} of {scenario.board.provinces[town.province]}."
    if scenario.battle and name != scenario.board.capital:
        only = f"That is only in a battle with the {glossary.french(scenario)}."
        yield f"{ground_line(view, name)} {only}"
    here = [scenario.generals[army.id].name for army in view.generals.values() if army.town == name]
    here += [scenario.expeditions[a.id].name for a in view.french.values() if a.town == name]
    if here:
        yield f"{listed(here)} {'is' if len(here) == 1 else 'are'} here."
    factions = (band.faction for band in view.bands.get(name, ()))
    counts = Counter(zip(factions, disciplines(view, name), strict=True))
    for (faction, needed), count in counts.items():
        spec = scenario.factions[faction]
        stiff = f" ({spec.discipline}+ without their leader)" if needed > spec.discipline else ""
        yield f"{spec.name}: {counted(count, 'band')}, dispersed on {needed}+{stiff}."
    for pieces in view.pieces.values():
        for piece in pieces.values():
            if piece.town == name:
                yield from _piece_lines(view, piece)
    if (design := design_afoot(view)) and name in design.towns:
        yield f"Marked for {scenario.designs[design.id].name}, due {date_words(view, design)}."
    if forecast:
        yield from town_forecast(view, forecast, name)
    if name in view.pillaged:
        yield "Pillaged. A general here can pacify it."
    if name in view.garrisons:
        yield "Garrisoned: the next band to rise here is cancelled."
    yield from optional_rules.town_lines(view, name)


def general_lines(view: View, name: str) -> list[str]:
    state, full = "Out of the game.", view.scenario.generals[name].regiments
    if army := view.generals.get(name):
        attached = f", and {army.attached} attached" if army.attached else ""
        raw = len(raw_regiments(view, name))
        attached += f"; {raw} raw, who roll half their dice" if raw else ""
        state = f"{army.regiments} of {full} regiments{attached}; {army.ap} AP."
    return [
        state,
        *optional_rules.army_lines(view, name),
        *descriptions.traits(view.scenario, name),
    ]


def expedition_lines(view: View, name: str) -> Iterator[str]:
    scenario, turns = view.scenario, turns_from_capital(view, name)
    where = glossary.approach(scenario, name).at_sea
    if turns is not None:
        where = f"{counted(turns, 'turn')} from {glossary.capital(scenario)}"
    yield f"{counted(regiments_on_landing(view, name), 'regiment')}, {where}."
    yield from optional_rules.army_lines(view, name)
    yield from descriptions.expedition(scenario, name, ashore=turns is not None)


def _piece_lines(view: View, piece: Piece) -> Iterator[str]:
    scenario, kind = view.scenario, PieceKind.kinds[piece.kind]
    yield f"{kind.title(scenario, piece)}. {kind.words(scenario, piece)}".strip()
    if piece.kind == "plot" and is_foiled(view, piece.town):
        yield "As things stand, it is foiled."


def march_words(view: View, march: Sequence[Order]) -> str:
    """Return the legs of a march in order, as in "sail to Sligo and march here"."""
    legs = []
    for verb, orders in groupby(march, lambda order: order.verb):
        *_, last = orders
        goal = "here" if last is march[-1] else f"to {glossary.town(view.scenario, last.town)}"
        legs.append(f"{'sail' if verb == 'sail' else 'march'} {goal}")
    return listed(legs)
