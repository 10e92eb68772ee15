"""The coach's hints for the current position, the most pressing first.

Each rule is offered only while it matters, and is worded from the scenario and the view.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..game import Game
from ..rules.queries import (
    Forecast,
    Happening,
    Panel,
    QuestionRules,
    View,
    attack_cost,
    design_afoot,
    disciplines,
    is_foiled,
    ruleset_of,
)
from ..scenario.phrasing import counted, listed
from ..world import reports as r
from . import glossary
from .chronicle import losing_track
from .scenario_rules import goal_words
from .tracks import marks_of

_LIKELY = 0.75  # The least chance at which the coach says that a thing is about to happen.


class Hint(NamedTuple):
    rule: str
    title: str
    text: str
    instruction: str = ""
    show: tuple[str, ...] = ()
    general: str = ""  # The general whom the player must choose first.
    is_task: bool = False  # A task stays until done. Other hints go at the next order.


def _town(view: View, town: str) -> str:
    return glossary.town(view.scenario, town)


def _nearest(game: Game, needs: Mapping[str, int]) -> tuple[str, str] | None:
    """Return the general and town of the cheapest march that leaves the AP that the town `needs`.

    A general who is foiling a plot is left to it.
    """
    view, found = game.view(), []
    french = {army.town for army in view.french.values()}
    for army in view.generals.values():
        if army.town in view.plots and is_foiled(view, army.town):
            continue
        for town, cost in {**game.routes(army.id).costs, army.town: 0}.items():
            if town in needs and town not in french and cost + needs[town] <= army.ap:
                found.append((cost, -army.ap, army.id, town))
    return min(found)[2:] if found else None


def _task(view: View, rule: str, title: str, text: str, general: str, town: str) -> Hint:
    how = f"Click {view.scenario.generals[general].name}, then {_town(view, town)}."
    return Hint(rule, title, text, how, (f"town:{town}",), general, is_task=True)


def _has(game: Game, kind: type[r.Report]) -> bool:
    return any(isinstance(report, kind) for entry in game.history for report in entry.reports)


def _first_steps(game: Game) -> Iterator[Hint]:
    view, costs = game.view(), game.scenario.costs
    foiling = any(is_foiled(view, town) for town in view.plots)
    quiet = _nearest(game, {town: 0 for town in view.plots if town not in view.bands})
    if quiet and not foiling:
        general, town = quiet
        text = (
            f"A plot at {_town(view, town)} will hatch this turn, as "
            f"{counted(view.plots[town].bands, 'band')}. An army that waits there foils it. "
            f"Marching there costs {view.scenario.generals[general].name} "
            f"{game.routes(general).costs.get(town, 0)} of his action points (AP)."
        )
        yield _task(view, "plot", "Foil a plot", text, general, town)
    prices = {town: attack_cost(view, town) for town in view.bands}
    fight = _nearest(game, prices)
    if fight and not _has(game, r.Attacked):
        general, town = fight
        faction = view.scenario.factions[view.bands[town][0].faction]
        text = (
            f"The {faction.name} are out at {_town(view, town)}. An attack costs {costs.attack} AP "
            f"for each band, and rolls a die for each. They scatter on "
            f"{disciplines(view, town)[0]} or more."
        )
        yield _task(view, "attack", "Attack a band", text, general, town)


def _dangers(game: Game, forecast: Forecast) -> Iterator[Hint]:
    view, scenario = game.view(), game.scenario
    for loss in forecast.of(Happening.ATTRITION, _LIKELY)[:1]:
        town, losses = loss.town, round(loss.mean)
        text = (
            f"If you end the turn among the bands at {_town(view, town)}, they will cost you "
            f"{counted(losses, 'regiment')}. Attack again if you have the AP, or march away."
        )
        yield Hint("attrition", "Among enemies", text, show=(f"town:{town}",))
    capital, limit = scenario.board.capital, scenario.endings.capital_bands
    bands = len(view.bands.get(capital, ()))
    if bands and bands + scenario.rebels.capital_room >= limit - 1:
        text = f"With {counted(limit, 'band')} in {_town(view, capital)}, you lose at once."
        yield Hint("capital", "The capital", text, show=(f"town:{capital}", "meter:capital"))
    for name, faction in scenario.factions.items():
        if view.band_count(name) >= min(faction.bands, scenario.alarms.bands):
            text = (
                f"The {faction.name} have {view.band_count(name)} bands out. If they need more "
                f"than {faction.bands}, you lose. Thin them."
            )
            yield Hint("overrun", "Too many", text, show=(f"meter:{name}",))


def _pillage(game: Game, forecast: Forecast) -> Iterator[Hint]:
    view, scenario = game.view(), game.scenario
    for town in [each.town for each in forecast.of(Happening.PILLAGE, _LIKELY)][:1]:
        text = (
            f"{_town(view, town)} is about to be Pillaged: that takes "
            f"{counted(scenario.rebels.pillage_bands, 'band')} and no army. At "
            f"{counted(scenario.endings.markers, 'Pillaged town')}, you lose."
        )
        yield Hint("pillage", "About to burn", text, show=(f"town:{town}", "meter:markers"))
    for town in view.pillaged[:1]:
        text = (
            f"{_town(view, town)} has been Pillaged. A general there can pacify it, for "
            f"{scenario.costs.pacify} AP. {glossary.rebels(scenario)} march out of towns "
            "that are left burning."
        )
        yield Hint("pacify", "Put it out", text, show=(f"town:{town}", "pacify"))


def _leaders(game: Game, forecast: Forecast) -> Iterator[Hint]:
    view, scenario = game.view(), game.scenario
    for name, leader in view.leaders.items():
        who = scenario.leaders[name].name
        where = _town(view, leader.town)
        show = (f"town:{leader.town}",)
        if forecast.chance(Happening.LEADER_MARCH, leader.next, name) >= _LIKELY:
            text = (
                f"{who} means to march his bands to {_town(view, leader.next)} this turn. "
                f"{goal_words(scenario, name)} An army in his town holds him there."
            )
            yield Hint("column", "On the march", text, show=show)
        elif leader.risen:
            text = (
                f"{who} is out at {where}, and gathers bands while he is left alone. Disperse the "
                "last one in his town to take him. Point at him to read what sets him apart."
            )
            yield Hint("leader", "Hunt the leader", text, show=show)
        else:
            bands = counted(scenario.leadership.bands, "band")
            text = f"{who} will rise at {where} this turn, with {bands}. Have an army within reach."
            yield Hint("announced", "A leader", text, show=show)


def _invasion(game: Game) -> Iterator[Hint]:
    view, scenario = game.view(), game.scenario
    for army in view.french.values():
        spec, size = scenario.expeditions[army.id], counted(army.regiments, "regiment")
        if army.town is None:
            way = glossary.approach(scenario, army.id)
            title, port = ("An army", "town") if spec.overland else ("A fleet", "port")
            text = (
                f"{spec.name} is {way.at_sea} with {size}, and may {way.land} this turn at a "
                f"marked {port}."
            )
            if spec.march_losses:
                text += (
                    f" He will lose {spec.march_losses} at each link, down to {spec.least}, so you "
                    "need not meet him on the beach."
                )
            yield Hint("fleet", title, text, show=tuple(f"town:{port}" for port in spec.ports))
            continue
        stop = "An army in his way stops him for the turn; one that waits in the capital does not."
        if scenario.battle:
            stop = "Armies that wait there cannot stop him, so you must fight him on the way."
        text = (
            f"{spec.name} marches {counted(spec.speed, 'link')} a turn toward "
            f"{glossary.town(scenario, army.goal)}. {stop} Put a general on his road, and "
            "press Rally to bring the others."
        )
        yield Hint(
            "ashore", f"The {scenario.sides.french}", text, show=(f"town:{army.town}", "rally")
        )
        if any(army.town in game.routes(general) for general in view.generals):
            text = (
                f"You can also march in on {spec.name}, for {scenario.costs.engage} AP more. All "
                "who do will fight together when you end the turn. Point at his town for the odds."
            )
            yield Hint("engage", "Give battle", text, show=(f"town:{army.town}",))


def _design(view: View) -> Iterator[Hint]:
    if not (design := design_afoot(view)):
        return
    name, show = view.scenario.designs[design.id].name, ("meter:design",)
    if design.due > view.turn:
        text = (
            f"The enemy is working toward “{name}”, in the ringed towns. In turn {design.due} "
            "it will plot in all of them at once, so end the turn before with generals nearby."
        )
        yield Hint("design", "A design", text, show=show)
    else:
        text = (
            f"“{name}” is due. A marked town is yours if you end the turn with an army in it, or "
            "if no band is left there. You may choose to let it succeed."
        )
        yield Hint("design-due", "The day has come", text, show=show)


def _camp(game: Game) -> Iterator[Hint]:
    view = game.view()
    for order in game.legal_orders() if view.turn > 2 else ():
        name = view.scenario.generals[order.general].name if order.general else ""
        if order.verb == "drill":
            text = (
                f"Recruits are raw, and roll half their dice. {name} can drill his with spare AP."
            )
            yield Hint("drill", "Raw regiments", text, "", ("drill",), order.general)
        elif order.verb == "entrench" and view.french_in:
            text = f"If {name} means to fight where he stands, he can entrench with spare AP."
            yield Hint("entrench", "Prepare the ground", text, "", ("entrench",), order.general)


def _day(view: View) -> Iterator[Hint]:
    assert view.scenario.battle
    text = (
        f"You have {counted(view.scenario.battle.rounds, 'round')} to destroy him. The strip shows "
        "what he will do now and next. Each card shows exactly what that tactic does against it."
    )
    yield Hint("tactic", "Choose a tactic", text)
    text = (
        "A round can set up the next. Spare your men while he is hard to hit, and strike when he "
        "is easy. His losses are for good, so a day that is not won is not wasted."
    )
    yield Hint("look-ahead", "Look ahead", text)


def _cards_and_abilities(game: Game) -> Iterator[Hint]:
    view, scenario = game.view(), game.scenario
    for order in game.legal_orders():
        name = scenario.generals[order.general].name if order.general else ""
        if order.verb == "play" and view.turn > 1:
            text = (
                f"{name} can play {scenario.assets[order.card].name} now, for "
                f"{scenario.costs.play} AP. Each card says what it does. A general in a port can "
                "draw more."
            )
            card = f"card:{view.generals[order.general].hand.index(order.card)}"
            yield Hint("cards", "Cards", text, "", (card,), order.general)
        elif order.verb == "recruit":
            text = f"{name} is under strength, and in a city, where he can recruit."
            yield Hint("recruit", "Recruit", text, "", ("recruit",), order.general)
        elif order.verb == "ability" and view.turn > 2:
            text = f"Each general has a gift of his own. {name} can use his now, once a turn."
            how = "Point at it to read it."
            yield Hint("ability", "Abilities", text, how, ("ability",), order.general)


def _track(view: View, *, at_stake: bool) -> Iterator[Hint]:
    if found := losing_track(view.scenario):
        name, limit = found
        track = view.scenario.tracks[name]
        if at_stake or view.tracks[name] != track.start or view.turn > 2:
            steps = [str(m.value) for m in marks_of(view.scenario, name) if m.value < limit]
            grows = f"The rising grows at {listed([*dict.fromkeys(steps)])}. " if steps else ""
            text = (
                f"Harsh measures work at once, and raise {track.name}. {grows}At {limit}, you lose."
            )
            yield Hint("track", track.name, text, show=(f"meter:{name}",))


def _question(game: Game, asked: QuestionRules) -> Iterator[Hint]:
    view, scenario = game.view(), game.scenario
    if asked.panel == Panel.DIALOG:
        dialog = game.dialog()
        if view.question and view.question.kind in ("staff", "reform"):
            yield Hint("reform", "A lasting choice", "This one stands for the rest of the game.")
        elif dialog and dialog.leader:
            text = "His fate is yours to settle. It will be written in the history of this game."
            yield Hint("prisoner", "A prisoner", text)
        else:
            text = "Under each course is exactly what it does."
            yield Hint("dilemma", "A decision", text)
        yield from _track(view, at_stake=True)
    elif asked.panel == Panel.HAND:
        limit = counted(scenario.hand.limit, "card")
        text = f"A general keeps {limit} at most. Click one to give up."
        yield Hint("discard", "A full hand", text)
    elif asked.panel == Panel.ARMY:
        text = "Share them out. A general who loses his last regiment is gone for good."
        yield Hint("lose", "Losses", text)
    elif asked.panel == Panel.MAP:
        text = "Choose a town on the enemy’s road, and you will stop him again."
        if scenario.battle:
            text = "On the enemy’s road you may have to fight him again. Off it, you are safe."
        yield Hint("retreat", "Fall back", text)
    elif scenario.battle:
        yield from _day(view)
    elif "disengage" in asked.army_wide_verb_named:
        text = (
            "The enemy’s losses are for good, and yours can be recruited. If the odds have "
            "turned, disengage, and fight him again next turn."
        )
        yield Hint("round", "Fight on?", text)
    elif asked.panel == Panel.BATTLE:
        text = (
            "Each of your regiments rolls a die in every round. If the enemy still stands, he "
            "strikes back. Play any cards first, and read the odds."
        )
        yield Hint("prelude", "A battle", text)


def hints(game: Game, forecast: Forecast | None) -> Iterator[Hint]:
    """Yield the hints that apply now. Those about what is coming wait for the forecast."""
    forecast = forecast or Forecast({})
    view = game.view()
    if view.question is None:
        return
    asked = ruleset_of(game.scenario).questions[view.question.kind]
    if asked.panel != Panel.ORDERS:
        yield from _question(game, asked)
        return
    yield from _dangers(game, forecast)
    yield from _invasion(game)
    yield from _first_steps(game)
    yield from _design(view)
    yield from _track(view, at_stake=False)
    yield from _looking_closer(view)
    yield from _pillage(game, forecast)
    yield from _leaders(game, forecast)
    yield from _cards_and_abilities(game)
    yield from _camp(game)
    if view.turn == 1:
        text = (
            "There is always more to answer than you can. AP are not kept, so use your other "
            "generals too."
        )
        yield Hint("end", "The rest is yours", text, "Then end the turn.", ("end",), is_task=True)
    else:
        text = "The list above shows all that is coming. If you are unsure, ask for advice."
        yield Hint("advice", "Each turn", text, show=("advise", "meter:plots"))


def _looking_closer(view: View) -> Iterator[Hint]:
    if view.turn > 1:
        text = (
            "Point at a town to open out its pieces. The mouse wheel zooms the map, as do + and "
            "\N{MINUS SIGN}, and you can then drag it."
        )
        yield Hint("zoom", "Look closer", text)
