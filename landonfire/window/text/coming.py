"""What the rest of this turn will bring if the player does nothing, gravest first."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ...rules.queries import (
    Outlook,
    View,
    barring_landings,
    hold,
    is_foiled,
    rising_factions,
    script_words,
    traits_in_force,
    trigger_words,
    turns_from_capital,
    will_march,
)
from ...scenario.words import counted, listed, percent
from ...text import wording
from ...text.story import leader_lines
from ...world.kinds import Piece, PieceKind
from . import ambush

Weight = Literal["grave", "bad", "plain", "good"]
_EACH_TURN = ("turn-begins", "turn-ends", "after-")  # the moments that come whatever is done


class Tiding(NamedTuple):
    key: str
    headline: str
    detail: str
    weight: Weight
    rule: str
    emblem: str = ""
    who: str = ""  # a portrait, in place of the emblem
    town: str | None = None
    more: tuple[str, ...] = ()  # for its tooltip


def tidings(view: View, outlook: Outlook | None) -> list[Tiding]:
    """The outlook is known only while orders are being given."""
    return [
        *(_caught(view, outlook) if outlook else ()),
        *_invaders(view, outlook),
        *_leaders(view),
        *_plots(view),
        *(_losses(view, outlook) if outlook else ()),
        *_laid_up(view),
        *_by_chance(view),
    ]


def _towns(view: View, towns: Iterable[str]) -> str:
    return listed([wording.town(view.scenario, town) for town in towns])


def _caught(view: View, outlook: Outlook) -> Iterator[Tiding]:
    for each in ambush.ambushes(view, outlook):
        yield Tiding(
            f"caught:{each.expedition}:{each.town}",
            *(ambush.headline(view, each), ambush.threat(view, each)),
            "grave" if each.victory < 0.5 else "plain",
            "7.3" if each.lands else "7.2",
            who=each.generals[0],
            town=each.town,
            more=("The odds leave out any card that is still in a hand.",),
        )


def _invaders(view: View, outlook: Outlook | None) -> Iterator[Tiding]:
    scenario = view.scenario
    for name in sorted(view.french, key=lambda name: turns_from_capital(view, name) or 1000):
        spec, army, turns = (
            scenario.expeditions[name],
            view.french[name],
            turns_from_capital(view, name),
        )
        strength = counted(army.regiments, "regiment")
        weight: Weight = "bad"
        if not army.regiments:  # he has lost his last, and is about to leave the map
            continue
        if turns is None:
            ports = " or ".join(wording.town(scenario, p) for p, odds in spec.ports.items() if odds)
            headline = f"{spec.name} is {wording.approach(scenario, name).at_sea}"
            lifts = outlook and barring_landings(view) and not spec.overland
            detail = f"{strength}, for {ports}." + " A new event may let him land." * bool(lifts)
        elif outlook and (odds := outlook.battles.get(army.town or "")):
            headline = f"Battle with {spec.name}: {percent(odds.victory)} to win"
            detail = f"{strength}, at {_towns(view, [army.town or ''])}."
            weight = "grave" if odds.victory < 0.5 else "good"
        else:
            headline = f"{spec.name}: {counted(turns, 'turn')} from {wording.capital(scenario)}"
            tires = spec.march_losses and army.regiments > spec.least
            wear = f", less {spec.march_losses} a link" + f", to {spec.least}" * (spec.least > 1)
            detail = strength + wear * bool(tires) + "."
            weight = "grave" if turns <= scenario.alarms.french_turns else "bad"
        yield Tiding(name, headline, detail, weight, "7", who=name, town=army.town)


def _leader(view: View, leader: Piece) -> tuple[str, str, Weight]:
    scenario, numbers = view.scenario, view.scenario.leadership
    name, town = scenario.leaders[leader.id].name, _towns(view, [leader.town])
    traits = [scenario.traits[trait].name for trait in traits_in_force(view, leader.id)]
    known = "".join(f" {trait}." for trait in traits)
    if not leader.risen:
        return f"{name} rises at {town}", f"With {counted(numbers.bands, 'band')}.{known}", "bad"
    if will_march(view, leader):
        return (
            f"{name} marches on {_towns(view, [leader.next])}",
            f"{counted(numbers.column, 'band')}, from {town}.{known}",
            "grave" if leader.next == scenario.board.capital else "bad",
        )
    if any(army.town == leader.town for army in view.generals.values()):
        bands = counted(len(view.bands.get(leader.town, ())), "band")
        return f"{name} is held at {town}", f"Disperse {bands} to take him.{known}", "plain"
    return f"{name} recruits at {town}", f"{counted(numbers.recruits, 'band')} more.{known}", "bad"


def _leaders(view: View) -> Iterator[Tiding]:
    scenario = view.scenario
    for name, leader in view.leaders.items():
        more = PieceKind.kinds["leader"].words(scenario, leader), *leader_lines(view, name)
        yield Tiding(f"leader:{name}", *_leader(view, leader), "11.2", "", name, leader.town, more)


def _plots(view: View) -> Iterator[Tiding]:
    foiled = [town for town in view.plots if is_foiled(view, town)]
    hatching = [town for town in view.plots if town not in foiled]
    how = ("To foil a plot, end your orders with an army in its town, and no band.",)
    if hatching:
        rising = (view.plots[town].bands - (town in view.garrisons) for town in hatching)
        bands = counted(sum(rising), "band")
        headline = f"{counted(len(hatching), 'plot hatches', 'plots hatch')}: {bands}"
        where = f"{_towns(view, hatching)}."
        yield Tiding("plots", headline, where, "bad", "11.1", "pikes", "", hatching[0], how)
    if foiled:
        headline = counted(len(foiled), "plot is foiled", "plots are foiled")
        where = f"{_towns(view, foiled)}."
        yield Tiding("foiled", headline, where, "good", "11.1", "muskets", "", foiled[0], how)


def _losses(view: View, outlook: Outlook) -> Iterator[Tiding]:
    if towns := outlook.pillage:
        anarchy = len(view.pillaged) + len(towns) >= view.scenario.endings.markers
        headline = (
            f"{wording.rebels(view.scenario)} burn {counted(len(towns), 'town')}"
            + ": anarchy" * anarchy
        )
        weight: Weight = "grave" if anarchy else "bad"
        yield Tiding(
            "burning", headline, f"{_towns(view, towns)}.", weight, "8.6", "flame", "", towns[0]
        )
    if losses := outlook.attrition:
        headline = f"Attrition costs {counted(sum(losses.values()), 'regiment')}"
        where = f"{_towns(view, losses)}."
        yield Tiding("attrition", headline, where, "bad", "5.4", "warning", "", next(iter(losses)))


def _laid_up(view: View) -> Iterator[Tiding]:
    scenario = view.scenario
    for name, trigger in scenario.triggers.items():
        spent = trigger.once and name in view.pieces_of("fired")
        if trigger.when.startswith(_EACH_TURN) and not spent and hold(view, trigger.if_):
            does, more = script_words(scenario, trigger.do), (trigger_words(scenario, name),)
            headline, detail = (trigger.name, does) if trigger.name else (does, "")
            yield Tiding(f"trigger:{name}", headline, detail, "bad", "11.5", "scroll", more=more)
    for name, piece in view.pieces_of("pending").items():
        words = PieceKind.kinds["pending"].words(scenario, piece)
        yield Tiding(f"pending:{name}", "", words, "plain", "11.9", "letter")


def _by_chance(view: View) -> Iterator[Tiding]:
    scenario = view.scenario
    if factions := rising_factions(scenario, view.turn):
        names = [scenario.factions[each].name for each in dict.fromkeys(factions)]
        who = "Every faction." if len(names) > 2 and {*factions} == {*scenario.factions} else ""
        yield Tiding(
            *("risings", counted(len(factions), "unseen rising"), who or f"The {listed(names)}."),
            *("plain", "8.2", "drum"),
            more=("Press R to see where they are likely.",),
        )
    if view.sailing_chance:
        about = (
            f"An expedition lands the turn after it sails, then marches on "
            f"{wording.capital(scenario)}. If it gets there, you lose."
        )
        headline = f"The {scenario.sides.french} set out: {percent(view.sailing_chance)}"
        yield Tiding("sailing", headline, "", "plain", "7.3", "ship", more=(about,))
