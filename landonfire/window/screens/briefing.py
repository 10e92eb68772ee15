"""What a newcomer needs to know before the first order."""

from ...scenario import Scenario
from .. import wording
from ..theme import ASIDE, BODY, STRONG
from ..wording import counted
from .dialog import Choice, Dialog
from .menu import loading
from .new_game import NewGame
from .screen import Stage


def briefing(stage: Stage, scenario: Scenario, *, opening: bool) -> Dialog:
    french, capital = scenario.sides.french, wording.town(scenario, scenario.board.capital)
    armies = counted(scenario.endings.victories, f"{french} army", f"{french} armies")
    body = BODY.at(15)
    level = next((d for d in scenario.difficulties.values() if d.name == scenario.difficulty), None)
    text = [
        (scenario.briefing, ASIDE.at(15.5)),
        (f"Difficulty: {level.name}. {level.description}" if level else "", STRONG.at(15)),
        (
            f"Destroy {armies} to win. You lose if they reach {capital}, or if the rising passes "
            "a limit "
            "on the right.",
            STRONG.at(15),
        ),
        (
            "Each turn your generals roll for action points (AP). Choose one, then click a town "
            "ringed in gold to march there. Attack the rebels that you find.",
            body,
        ),
        (
            f"{scenario.rebels.pillage_bands} bands in a town with no army will pillage it. An "
            f"army that ends its turn among rebels loses regiments. Against the {french}, bring "
            "several generals together.",
            body,
        ),
        (
            "Point at anything to learn what it is, or why it cannot be done. You can undo back "
            "to the last roll. If in doubt, press Advise me.",
            body,
        ),
    ]
    choices = [Choice("begin", "Take command" if opening else "Back to the game")]
    if opening:
        other = Choice(
            "new-game", "Scenario and level…", lambda: stage.push(NewGame(stage, scenario))
        )
        choices += [other, *loading(stage)]
    return Dialog(stage, scenario.title, text, choices, width=620, main=0)
