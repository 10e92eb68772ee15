"""What ending the turn now would bring, in words."""

from contextlib import suppress

from ...players.dangers import FORKS, dangers
from ...rules.queries import announced_bands, turns_from_capital
from ...saves.folder import log_error
from ...scenario import Scenario
from ...scenario.words import counted, listed, percent
from ...text import wording
from ...world.progress import Outcome
from ..text import ambush
from .controller import Controller

_LIKELY = 0.1  # chance of losing the game that is worth a warning


def defeat(scenario: Scenario, outcome: Outcome) -> str:
    capital = wording.capital(scenario)
    return {
        Outcome.ANARCHY: "anarchy",
        Outcome.DEFEAT: " or ".join(
            f"“{each.name}”" for each in scenario.objectives.values() if each.outcome == "defeat"
        ),
        Outcome.OVERRUN: "a faction overrunning the country",
        Outcome.CAPITAL_TAKEN: f"the fall of {capital}",
        Outcome.CAPITAL_RISEN: f"a rising in {capital}",
        Outcome.ARMIES_LOST: "the loss of your last army",
    }[outcome]


def danger(controller: Controller, least: float = 0) -> str:
    """The chance of losing before the next turn, if it is more than `least`."""
    try:
        found = dangers(controller.game)
    except Exception as error:  # a bot plays the trials, and the game needs no bot to go on
        with suppress(OSError):
            log_error(error)
        return "The chance of losing the game this turn could not be estimated."
    if (total := sum(found.values())) <= least:
        return ""
    how = defeat(controller.scenario, next(iter(found)))
    if total > 1 - 1 / FORKS / 2:
        return f"You would lose the game, by {how}: every one of {FORKS} trials ends so."
    about = f"about {min(95, round(total * 20) * 5)}%" if total >= 0.05 else "under 5%"
    return f"The chance of losing the game this turn is {about} (estimated), most likely by {how}."


def destroyed_by_attrition(controller: Controller, town: str) -> list[str]:
    """The generals of a town, if attrition will take every regiment that they have."""
    scenario, loss = controller.scenario, controller.outlook.attrition.get(town, 0)
    armies = [
        army for army in controller.game.view().generals.values() if loss and army.town == town
    ]
    exposed = [army for army in armies if scenario.generals[army.id].suffers_attrition]
    doomed = loss >= sum(army.strength for army in exposed)
    return [scenario.generals[army.id].name for army in exposed if doomed]


def losses_in_sight(controller: Controller) -> list[str]:
    scenario, view, outlook, lines = (
        controller.scenario,
        controller.game.view(),
        controller.outlook,
        [],
    )
    for town, loss in outlook.attrition.items():
        doomed = listed(destroyed_by_attrition(controller, town))
        harm = f"destroy {doomed} for good" if doomed else f"cost you {counted(loss, 'regiment')}"
        lines.append(f"Attrition will {harm} at {wording.town(scenario, town)}.")
    lines += [
        f"You are cut off at {wording.town(scenario, town)}, and will lose a regiment."
        for town in outlook.starving
    ]
    lines += [
        f"You will probably lose the battle at {wording.town(scenario, town)}: "
        f"{percent(odds.victory)} to win."
        for town, odds in outlook.battles.items()
        if odds.victory < 0.5
    ]
    lines += [
        ambush.warning(view, each)
        for each in (ambush.ambushes(view, outlook) if controller.asked == "orders" else ())
        if len(each.generals) == 1 or each.victory < 0.5
    ]
    lines += [
        f"{scenario.expeditions[name].name} will reach {wording.capital(scenario)} this turn "
        "unless he is stopped on the road."
        for name, army in view.french.items()
        if turns_from_capital(view, name) == 1 and army.town not in outlook.battles
    ]
    if len(view.pillaged) + len(outlook.pillage) >= scenario.endings.markers:
        lines.append("Enough towns are about to be Pillaged to bring anarchy.")
    capital = scenario.board.capital
    coming = min(announced_bands(view).get(capital, 0), view.capital_room)
    if coming and len(view.bands.get(capital, ())) + coming >= scenario.endings.capital_bands:
        lines.append(f"Enough bands are on their way to {wording.capital(scenario)} to take it.")
    return lines


def chances_missed(controller: Controller) -> list[str]:
    """Plots and leaders that a general could still deal with where he stands, or for nothing."""
    scenario, view, lines = controller.scenario, controller.game.view(), []
    posts = {*view.plots, *(leader.town for leader in view.leaders.values())}
    posts |= {*controller.outlook.battles}
    posts |= {each.town for each in ambush.ambushes(view, controller.outlook)}
    attackers = {order.general for order in controller.legal if order.verb == "attack"}
    open_plots = [town for town in controller.outlook.hatching if town not in view.bands]
    for name, army in view.generals.items():
        who, here = scenario.generals[name].name, wording.town(scenario, army.town)
        if name in attackers and army.town in view.plots:
            lines.append(f"The plot at {here} will hatch, unless {who} clears the town of bands.")
        lines += [
            f"{who} can still attack at {here}, and may take {scenario.leaders[leader.id].name}."
            for leader in view.leaders.values()
            if leader.risen and leader.town == army.town and name in attackers
        ]
        holding = army.town in posts or army.town in view.bands
        routes = controller.game.routes(name) if open_plots and not holding else ()
        if town := next((town for town in open_plots if town in routes), None):
            open_plots.remove(town)
            lines.append(
                f"{who} can still reach {wording.town(scenario, town)}, and foil its plot."
            )
    return lines


def unanswered(controller: Controller) -> list[str]:
    scenario, view = controller.scenario, controller.game.view()
    towns = sorted(wording.town(scenario, town) for town in controller.outlook.hatching)
    lines = [f"{counted(len(towns), 'plot')} will hatch, at {listed(towns)}."] * bool(towns)
    return lines + [
        f"{scenario.leaders[name].name} will march on "
        f"{wording.town(scenario, view.leaders[name].next)}."
        for name in controller.outlook.marching
    ]


def end_of_turn(controller: Controller) -> list[str]:
    """What is worth stopping the player for."""
    lines = [*filter(None, [danger(controller, _LIKELY)]), *losses_in_sight(controller)]
    armies = controller.game.view().generals.values()
    if idle := [wording.general(controller.scenario, a.id) for a in armies if a.ap and not a.acted]:
        lines.append(f"{listed(idle)} {'has' if len(idle) == 1 else 'have'} had no orders.")
    lines += chances_missed(controller)
    # Some plots hatch in every turn, so they alone are no reason to stop him.
    return lines and lines + unanswered(controller)
