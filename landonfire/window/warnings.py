"""What ending the turn now would bring, in words."""

from ..players.dangers import FORKS, dangers
from ..rules.forecast.outlook import turns_from_capital
from ..scenario import Scenario
from ..world.components import Outcome
from . import wording
from .table import Table
from .wording import counted, listed, percent

_LIKELY = 0.1  # chance of losing the game that is worth a warning


def defeat(scenario: Scenario, outcome: Outcome) -> str:
    capital = wording.capital(scenario)
    return {
        Outcome.ANARCHY: "anarchy",
        Outcome.OVERRUN: "a faction overrunning the country",
        Outcome.CAPITAL_TAKEN: f"the fall of {capital}",
        Outcome.CAPITAL_RISEN: f"a rising in {capital}",
        Outcome.ARMIES_LOST: "the loss of your last army",
    }[outcome]


def danger(table: Table, least: float = 0) -> str:
    """The chance of losing before the next turn, if it is more than `least`."""
    found = dangers(table.game)
    if (total := sum(found.values())) <= least:
        return ""
    how = defeat(table.scenario, next(iter(found)))
    if total > 1 - 1 / FORKS / 2:
        return f"You would lose the game, by {how}: every one of {FORKS} trials ends so."
    about = f"about {min(95, round(total * 20) * 5)}%" if total >= 0.05 else "under 5%"
    return f"The chance of losing the game this turn is {about} (estimated), most likely by {how}."


def losses_in_sight(table: Table) -> list[str]:
    scenario, view, outlook = table.scenario, table.game.view(), table.outlook
    lines = [
        f"Attrition will cost you {counted(loss, 'regiment')} at {wording.town(scenario, town)}."
        for town, loss in outlook.attrition.items()
    ]
    lines += [
        f"You will probably lose the battle at {wording.town(scenario, town)}: "
        f"{percent(odds.victory)} to win."
        for town, odds in outlook.battles.items()
        if odds.victory < 0.5
    ]
    lines += [
        f"{scenario.expeditions[name].name} will reach {wording.capital(scenario)} this turn "
        "unless he is stopped on the road."
        for name, army in view.french.items()
        if turns_from_capital(view, name) == 1 and army.town not in outlook.battles
    ]
    if len(view.pillaged) + len(outlook.pillage) >= scenario.endings.markers:
        lines.append("Enough towns are about to be Pillaged to bring anarchy.")
    return lines


def end_of_turn(table: Table) -> list[str]:
    """What is worth stopping the player for."""
    lines = [*filter(None, [danger(table, _LIKELY)]), *losses_in_sight(table)]
    armies = table.game.view().generals.values()
    if idle := [wording.general(table.scenario, a.id) for a in armies if a.ap and not a.acted]:
        lines.append(f"{listed(idle)} {'has' if len(idle) == 1 else 'have'} had no orders.")
    return lines
