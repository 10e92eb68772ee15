"""The forecast in a player's words: what the rest of the turn will bring, the gravest first."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..rules.queries import (
    Estimate,
    Forecast,
    Happening,
    View,
    is_foiled,
    regiments_on_landing,
    rising_factions,
    script_words,
    traits_in_force,
    turns_from_capital,
)
from ..scenario import Scenario
from ..scenario.phrasing import counted, listed, odds_words, percent
from ..world.kinds import Piece, PieceKind
from ..world.progress import Outcome, next_events_turn
from . import glossary
from .scenario_rules import leader_lines, trigger_words

Severity = Literal["grave", "bad", "plain", "good"]
LEAST_SHOWN = 0.15  # The least chance that is shown unasked, in the panel or on the map.
_WIDE = 0.15  # Odds that vary more than this from trial to trial are given as a range.
_RARE = 0.1  # The range leaves out this share of the trials at each end.


class ForecastLine(NamedTuple):
    key: str
    headline: str
    detail: str
    severity: Severity
    rule: str
    emblem: str = ""
    who: str = ""  # A portrait, in place of the emblem.
    town: str | None = None
    more: tuple[str, ...] = ()  # For its tooltip.


def chance_words(chance: float) -> str:
    """Word a chance to the nearest 5%. Trials can tell no more, and can prove nothing certain."""
    nearest = 5 * round(20 * chance)
    return {0: "<5%", 100: ">95%"}.get(nearest, f"{nearest}%")


def _defeat(scenario: Scenario, forecast: Forecast) -> str:
    """Name the likeliest way to lose."""
    capital = glossary.capital(scenario)
    match next(iter(forecast.defeats)):
        case Outcome.ANARCHY:
            return "anarchy"
        case Outcome.OVERRUN:
            faction = scenario.factions[forecast.of(Happening.OVERRUN)[0].who]
            return f"the {faction.name} overrunning the country"
        case Outcome.CAPITAL_TAKEN:
            for march in forecast.of(Happening.FRENCH_MARCH):
                if march.town == scenario.board.capital:
                    return f"the fall of {capital} to {scenario.expeditions[march.who].name}"
            return f"the fall of {capital}"
        case Outcome.CAPITAL_RISEN:
            return f"a rising in {capital}"
        case Outcome.ARMIES_LOST:
            return "the loss of your last army"
    lost = (each for each in scenario.objectives.values() if each.outcome == "defeat")
    return " or ".join(f"“{each.name}”" for each in lost)


def likeliest_defeat(view: View, forecast: Forecast) -> str:
    fighting = forecast.of(Happening.BATTLE) or any(map(view.armies_in, view.french_in))
    fought = ", if every battle is fought out" if fighting else ""
    return f"by {_defeat(view.scenario, forecast)}{fought}"


def to_win(battle: Estimate) -> str:
    """Word the odds with which a battle will open. An event may come first, and change them."""
    low, usual, high = (battle.quantile(share) for share in (_RARE, 0.5, 1 - _RARE))
    if high - low > _WIDE:
        return f"{percent(low)} to {percent(high)} to win"
    always = percent(battle.amounts[0]) == percent(battle.amounts[-1])
    return f"{odds_words(usual, estimated=not always)} to win"


def attacks_on_us(view: View, forecast: Forecast) -> list[Estimate]:
    """Return the battles that the invader may bring on, by marching or landing on an army."""
    return [
        battle
        for battle in forecast.of(Happening.BATTLE, 0.025)
        if view.armies_in(battle.town)
        and battle.who in view.french
        and view.french[battle.who].town != battle.town
    ]


def threat(view: View, forecast: Forecast, battle: Estimate) -> str:
    scenario, lands = view.scenario, view.french[battle.who].town is None
    deed = f"{glossary.approach(scenario, battle.who).land} and attack" if lands else "attack"
    strength = next(each for each in forecast.of(Happening.FOE_STRENGTH) if each[:2] == battle[:2])
    varies = "" if strength.amounts[0] == strength.amounts[-1] else "about "
    return (
        f"{scenario.expeditions[battle.who].name} may {deed} at "
        f"{glossary.town(scenario, battle.town)} this turn ({chance_words(battle.chance)}), with "
        f"{varies}{counted(round(strength.mean), 'regiment')}."
    )


def destroyed_by(view: View, forecast: Forecast, attrition: Estimate) -> list[str]:
    """Return the names of the generals whom the attrition in a town destroys, if it comes."""
    if forecast.chance(Happening.WIPED_OUT, attrition.town) < attrition.chance:
        return []
    generals = [view.scenario.generals[army.id] for army in view.armies_in(attrition.town)]
    return [general.name for general in generals if general.suffers_attrition]


def with_chances(view: View, chances: Iterable[tuple[str, float]]) -> str:
    ranked = sorted(chances, key=lambda each: -each[1])
    return (
        ", ".join(f"{glossary.town(view.scenario, t)} {chance_words(c)}" for t, c in ranked) + "."
    )


def forecast_lines(view: View, forecast: Forecast | None) -> list[ForecastLine]:
    """Return the lines of the forecast panel. With no forecast, they only say how things stand."""
    if view.question and view.question.kind == "staff":  # The board is not yet set up.
        return []
    return [
        *(_dangers(view, forecast) if forecast else ()),
        *_invaders(view, forecast),
        *(_leader(view, forecast, leader) for leader in view.leaders.values()),
        *_plots(view, forecast),
        *(_losses(view, forecast) if forecast else ()),
        *_pending_effects(view),
        *_by_chance(view),
    ]


def _dangers(view: View, forecast: Forecast) -> Iterator[ForecastLine]:
    chance = sum(forecast.defeats.values())
    headline = f"You lose the game: {chance_words(chance)}"
    detail = f"Most likely {likeliest_defeat(view, forecast)}." if chance else ""
    yield ForecastLine("defeat", headline, detail, "grave" if chance else "good", "1", "warning")
    for battle in attacks_on_us(view, forecast):
        first, *others = view.armies_in(battle.town)
        alone = f"{glossary.general(view.scenario, first.id)} alone"
        yield ForecastLine(
            key=f"caught:{battle.who}:{battle.town}",
            headline=f"{f'{len(others) + 1} armies' if others else alone}: {to_win(battle)}",
            detail=threat(view, forecast, battle),
            severity="grave" if battle.mean < 0.5 else "plain",
            rule="7.2" if view.french[battle.who].town else "7.3",
            who=first.id,
            town=battle.town,
            more=("The odds leave out any card that is still in a hand.",),
        )


def _invaders(view: View, forecast: Forecast | None) -> Iterator[ForecastLine]:
    scenario = view.scenario
    battles = {each[:2]: each for each in forecast.of(Happening.BATTLE)} if forecast else {}
    for name in sorted(view.french, key=lambda name: turns_from_capital(view, name) or 1000):
        spec, army = scenario.expeditions[name], view.french[name]
        strength, turns = counted(army.regiments, "regiment"), turns_from_capital(view, name)
        severity: Severity = "bad"
        if not army.regiments:  # He has lost his last, and is about to leave the map.
            continue
        if army.town is None or turns is None:
            ports = " or ".join(glossary.town(scenario, p) for p, w in spec.ports.items() if w)
            headline = f"{spec.name} is {glossary.approach(scenario, name).at_sea}"
            detail = f"{counted(regiments_on_landing(view, name), 'regiment')}, for {ports}."
            if forecast:
                detail += (
                    f" This turn: {chance_words(forecast.chance(Happening.LANDING, who=name))}."
                )
        elif battle := battles.get((army.town, view.french_in[army.town][0].id)):
            foes = view.french_in[army.town]
            if name != battle.who:  # One line tells of all who are in a battle.
                continue
            names = listed([scenario.expeditions[each.id].name for each in foes])
            strength = counted(sum(each.regiments for each in foes), "regiment")
            # Once a day has dawned, its own bar has better odds, for his intents are known.
            dawned = scenario.battle and view.question and view.question.town == army.town
            headline = f"Battle with {names}" + ("" if dawned else f": {to_win(battle)}")
            detail = f"{strength}, at {glossary.town(scenario, army.town)}."
            if not dawned and any(each.hand for each in view.armies_in(army.town)):
                detail += " That is before any card."
            severity = "grave" if battle.mean < 0.5 else "good"
        else:
            headline = f"{spec.name}: {counted(turns, 'turn')} from {glossary.capital(scenario)}"
            wear = f", less {spec.march_losses} a link, to {spec.least}"
            wears = spec.march_losses and army.regiments > spec.least
            detail = f"{strength}{wear if wears else ''}."
            falls = forecast and forecast.defeats.get(Outcome.CAPITAL_TAKEN, 0) >= 0.5
            if falls and turns <= 1 and view.armies_in(scenario.board.capital):
                headline = f"Armies in {glossary.capital(scenario)} cannot stop {spec.name}"
                detail += " He is 1 turn from it. Attack him, or stand in his road."
            severity = "grave" if turns <= scenario.alarms.french_turns else "bad"
        yield ForecastLine(name, headline, detail, severity, "7", who=name, town=army.town)


def _leader(view: View, forecast: Forecast | None, leader: Piece) -> ForecastLine:
    scenario, numbers = view.scenario, view.scenario.leadership
    name, town = scenario.leaders[leader.id].name, glossary.town(scenario, leader.town)
    marches = forecast.of(Happening.LEADER_MARCH, LEAST_SHOWN) if forecast else []
    severity: Severity = "bad"
    if not leader.risen:
        headline, detail = f"{name} rises at {town}", f"With {counted(numbers.bands, 'band')}."
    elif march := next((each for each in marches if each.who == leader.id), None):
        headline = f"{name} marches: {chance_words(march.chance)}"
        detail = f"From {town} to {glossary.town(scenario, march.town)}."
        severity = "grave" if march.town == scenario.board.capital else "bad"
    elif view.armies_in(leader.town):
        bands = counted(len(view.bands.get(leader.town, ())), "band")
        headline, detail = f"{name} is held at {town}", f"Disperse {bands} to corner him."
        severity = "plain"
    else:
        headline = f"{name} is out at {town}"
        detail = f"He gains {counted(numbers.recruits, 'band')} a turn."
    if traits := [scenario.traits[each].name for each in traits_in_force(view, leader.id)]:
        detail += f" {'Traits' if len(traits) > 1 else 'Trait'}: {', '.join(traits)}."
    more = PieceKind.kinds["leader"].words(scenario, leader), *leader_lines(view, leader.id)
    key = f"leader:{leader.id}"
    return ForecastLine(key, headline, detail, severity, "11.2", "", leader.id, leader.town, more)


def _plots(view: View, forecast: Forecast | None) -> Iterator[ForecastLine]:
    how: tuple[str, ...] = (
        "To foil a plot, end your orders with an army in its town, and no band.",
    )
    if any(not each.risen and each.town in view.plots for each in view.leaders.values()):
        how += ("A leader who rises in that town comes first, and then the plot hatches too.",)
    chances = {t: forecast.chance(Happening.HATCHING, t) if forecast else 0 for t in view.plots}
    answered = [t for t in view.plots if is_foiled(view, t) and chances[t] < LEAST_SHOWN]
    if hatching := [town for town in view.plots if town not in answered]:
        headline = f"{counted(len(hatching), 'plot')} may hatch"
        where = f"{glossary.towns(view.scenario, hatching)}."
        where = with_chances(view, ((t, chances[t]) for t in hatching)) if forecast else where
        yield ForecastLine("plots", headline, where, "bad", "11.1", "pikes", "", hatching[0], how)
    if answered:
        headline = counted(len(answered), "plot is answered", "plots are answered")
        where, first = f"{glossary.towns(view.scenario, answered)}.", answered[0]
        yield ForecastLine("foiled", headline, where, "good", "11.1", "muskets", "", first, how)


def _losses(view: View, forecast: Forecast) -> Iterator[ForecastLine]:
    scenario = view.scenario
    if burning := forecast.of(Happening.PILLAGE, LEAST_SHOWN):
        headline = f"{counted(len(burning), 'town')} may be Pillaged"
        where = with_chances(view, ((each.town, each.chance) for each in burning))
        yield ForecastLine("burning", headline, where, "bad", "8.6", "flame", town=burning[0].town)
    if losses := forecast.of(Happening.ATTRITION, LEAST_SHOWN):
        costs = "costs" if all(each.is_certain for each in losses) else "may cost"
        headline = f"Attrition {costs} {counted(round(sum(e.mean for e in losses)), 'regiment')}"
        towns = [each.town for each in losses]
        doomed = [name for each in losses for name in destroyed_by(view, forecast, each)]
        where = f"{glossary.towns(scenario, towns)}."
        where += f" That is the end of {listed(doomed)}." if doomed else ""
        severity: Severity = "grave" if doomed else "bad"
        yield ForecastLine("attrition", headline, where, severity, "5.4", "warning", town=towns[0])
    for fired in forecast.of(Happening.TRIGGER, LEAST_SHOWN):
        trigger, more = scenario.triggers[fired.who], (trigger_words(scenario, fired.who),)
        if trigger.when in ("battle-ends", "french-destroyed"):  # The battle has its own line.
            continue
        headline = f"{trigger.name or 'A trigger'} ({chance_words(fired.chance)})"
        key, does = f"trigger:{fired.who}", script_words(scenario, trigger.do)
        yield ForecastLine(key, headline, does, "plain", "11.5", "scroll", more=more)


def _pending_effects(view: View) -> Iterator[ForecastLine]:
    # A fleet's own line counts the regiments that will land with it.
    at_sea = any(army.town is None for army in view.french.values())
    landed = len(view.destroyed) + len(view.french) >= view.scenario.endings.victories
    for name, piece in view.pieces_of("pending").items():
        if name == "regiments" and (at_sea or (landed and not view.sailing_chance)):
            continue
        words = PieceKind.kinds["pending"].words(view.scenario, piece)
        yield ForecastLine(f"pending:{name}", "", words, "plain", "11.9", "letter")


def _by_chance(view: View) -> Iterator[ForecastLine]:
    scenario = view.scenario
    if factions := rising_factions(scenario, view.turn):
        names = [scenario.factions[each].name for each in dict.fromkeys(factions)]
        every = len(names) > 2 and {*factions} == {*scenario.factions}
        who = "Every faction." if every else f"The {listed(names)}."
        headline = counted(len(factions), "unseen rising")
        more = "Point at a town for its own chance of a rising."
        yield ForecastLine("risings", headline, who, "plain", "8.2", "drum", more=(more,))
    if view.sailing_chance:
        how = (
            f"An expedition arrives the turn after it sets out, then marches on "
            f"{glossary.capital(scenario)}. If it gets there, you lose."
        )
        headline = f"The {scenario.sides.french} set out: {percent(view.sailing_chance)}"
        turn = next_events_turn(view.turn, view.phase)
        when = "With next turn's event." if turn > view.turn else ""
        if due := [each.name for each in scenario.expeditions.values() if each.turn == turn]:
            when = f"Under {listed(due)}. {when}".strip()
        emblem = "ship" if scenario.board.ports else "boot"
        yield ForecastLine("sailing", headline, when, "plain", "7.3", emblem, more=(how,))


def town_forecast(view: View, forecast: Forecast, town: str) -> Iterator[str]:
    """Yield what may happen in one town this turn, for its tooltip."""
    scenario = view.scenario
    for name, army in view.french.items():
        happening = Happening.FRENCH_MARCH if army.town else Happening.LANDING
        if chance := forecast.chance(happening, town, name):
            deed = "march" if army.town else glossary.approach(scenario, name).land
            who = scenario.expeditions[name].name
            yield f"{who} may {deed} here this turn: {chance_words(chance)}."
    if town in view.plots:
        chance = forecast.chance(Happening.HATCHING, town)
        yield f"The chance that the plot hatches: {chance_words(chance)}."
    for march in forecast.of(Happening.LEADER_MARCH):
        leader = view.leaders.get(march.who)
        if leader and town in (leader.town, march.town):
            name, there = scenario.leaders[march.who].name, glossary.town(scenario, march.town)
            yield f"{name} may march on {there} this turn: {chance_words(march.chance)}."
    if town not in view.plots and (chance := forecast.chance(Happening.RISING, town)) >= 0.025:
        yield f"The chance that bands rise here this turn: {chance_words(chance)}."
    if town not in view.pillaged:
        chance = forecast.chance(Happening.PILLAGE, town)
        yield f"Its chance of being Pillaged this turn: {chance_words(chance)}."
