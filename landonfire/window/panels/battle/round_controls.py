"""The odds of the next round of a battle, and the buttons to fight it or disengage."""

from functools import partial

from ....rules.queries import BattleOdds, Order, ruleset_of
from ....scenario.phrasing import counted, percent
from ....text import descriptions
from ...session.controller import Controller
from ...session.order_sequences import FIGHT, least_odds
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ALARM, ASIDE, SMALL, STRONG
from ...ui.widgets import button, cut_top, split_columns


def draw_round_odds(canvas: Canvas, controller: Controller, box: Box, odds: BattleOdds) -> None:
    scenario, risk = controller.scenario, counted(odds.at_risk, "regiment")
    by_arms = len(ruleset_of(scenario).regiment_kinds) > 1
    risk = f"You would lose about {risk}." if by_arms else f"If not, you lose {risk}."
    lines = []
    if odds.opening_losses:
        first = counted(odds.opening_losses, "regiment")
        warning = f"The {scenario.sides.rebels} here will cost you {first} first."
        lines.append((warning, STRONG.in_(ALARM)))
    dice, chance = counted(odds.dice, "die", "dice"), percent(odds.next_round)
    lines.append((f"This round, {dice}: {chance} to destroy them. {risk}", STRONG))
    lines.append((descriptions.battle(odds), SMALL.at(14)))
    if odds.estimated and (caveat := _left_out(controller)):
        lines.append((caveat, ASIDE))
    lines = lines[: max(1, int(box.height // 16))]
    cut_top(box, (box.height - min(box.height, 20 * len(lines))) / 2)
    step = min(20, box.height / len(lines))
    for text, style in lines:
        fitted = style.at(min(style.size, box.width / 36))
        canvas.text(text, cut_top(box, step).center, fitted, "centre", room=box.width)


def _left_out(controller: Controller) -> str:
    if "march-to-the-guns" in controller.scenario.rules:
        return "Armies next door may yet join, on either side."
    return "As if reserves stood in the line." if "reserves" in controller.scenario.rules else ""


def draw_round_buttons(canvas: Canvas, controller: Controller, row: Box) -> None:
    fight = "Fight on" if controller.takes("disengage") else "Fight"
    row = row.inflate(min(0, 560 - row.width), 0)
    *places, last = split_columns(row, 3, 10)
    choices = (
        ("disengage", "Disengage", "Break off. Each army retreats to an adjacent town.", "6.6"),
        ("fight", fight, "Roll a die for each regiment. (F)", "6.4"),
    )
    for (verb, label, text, rule), box in zip(choices, places, strict=True):
        order = Order(verb)
        give, able = partial(controller.give, order), controller.allows(order)
        tip = partial(Tip, label, [text], controller.refusal(order), rule=rule)
        button(
            canvas, verb, box, label, give, tip=tip, enabled=able, primary=order == FIGHT, size=17
        )
    tip, able = partial(_fight_out_tip, controller), controller.allows(FIGHT)
    action = controller.fight_it_out
    button(canvas, "fight-out", last, "Fight it out", action, tip=tip, enabled=able, size=17)


def _fight_out_tip(controller: Controller) -> Tip:
    lines = ["Fight round after round, with the losses falling on the strongest armies."]
    if controller.allows(FIGHT):
        least = percent(least_odds(controller.game))
        lines.append(f"You are asked again if your chance of winning falls below {least}.")
    return Tip("Fight it out", lines, controller.refusal(FIGHT), rule="6.4")
