"""Before each round: what it may bring, and whether to fight it."""

from functools import partial

from ....rules.queries import BattleOdds, Order, ruleset_of
from ....scenario.words import counted, percent
from ....text import wording
from ...session.controller import Controller
from ...session.standing import FIGHT, least_odds
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ALARM, ASIDE, SMALL, STRONG
from ...ui.widgets import across, button, cut


def draw_forecast(canvas: Canvas, controller: Controller, box: Box, odds: BattleOdds) -> None:
    scenario, risk = controller.scenario, counted(odds.at_risk, "regiment")
    by_arms = len(ruleset_of(scenario).regiment_kinds) > 1
    risk = f"You would lose about {risk}." if by_arms else f"If not, you lose {risk}."
    first = counted(odds.opening_losses, "regiment")
    lines = [
        (
            f"The {scenario.sides.rebels} here will cost you {first} first."
            * bool(odds.opening_losses),
            STRONG.in_(ALARM),
        ),
        (
            f"This round, {counted(odds.dice, 'die', 'dice')}: {percent(odds.next_round)} to "
            f"destroy them. {risk}",
            STRONG,
        ),
        (wording.battle(odds), SMALL.at(14)),
        (_left_out(controller) * odds.estimated, ASIDE),
    ]
    lines = [line for line in lines if line[0]][: max(1, int(box.height // 16))]
    cut(box, (box.height - min(box.height, 20 * len(lines))) / 2)
    step = min(20, box.height / len(lines))
    for text, style in lines:
        canvas.text(
            text,
            cut(box, step).center,
            style.at(min(style.size, box.width / 36)),
            "centre",
            room=box.width,
        )


def _left_out(controller: Controller) -> str:
    if "march-to-the-guns" in controller.scenario.rules:
        return "Armies next door may yet join, on either side."
    return "As if reserves stood in the line." * ("reserves" in controller.scenario.rules)


def draw_choices(canvas: Canvas, controller: Controller, row: Box) -> None:
    fight = "Fight on" if controller.takes("disengage") else "Fight"
    row = row.inflate(min(0, 560 - row.width), 0)
    *places, last = across(row, 3, 10)
    choices = (
        ("disengage", "Disengage", "Break off. Each army retreats to an adjacent town.", "6.6"),
        ("fight", fight, "Roll a die for each regiment. (F)", "6.4"),
    )
    for (verb, label, text, rule), box in zip(choices, places, strict=True):
        order = Order(verb)
        button(
            *(canvas, verb, box, label, partial(controller.give, order)),
            tip=partial(Tip, label, [text], controller.refusal(order), rule=rule),
            enabled=controller.allows(order),
            primary=verb == "fight",
            size=17,
        )
    button(
        *(canvas, "fight-out", last, "Fight it out", controller.fight_it_out),
        tip=partial(_fight_out_tip, controller),
        enabled=controller.allows(FIGHT),
        size=17,
    )


def _fight_out_tip(controller: Controller) -> Tip:
    lines = ["Fight round after round, with the losses falling on the strongest armies."]
    if controller.allows(FIGHT):
        least = percent(least_odds(controller.game))
        lines.append(f"You are asked again if your chance of winning falls below {least}.")
    return Tip("Fight it out", lines, controller.refusal(FIGHT), rule="6.4")
