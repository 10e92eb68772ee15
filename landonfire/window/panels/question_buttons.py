"""Buttons for orders that name an arm, and for the questions of the optional rules."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from ...game import prompt_of
from ...rules.queries import Order, full_strength_arms
from ...text.optional_rules import order_help, order_label
from ..session.controller import Controller
from ..ui.canvas import Box, Canvas, Tip
from ..ui.theme import ALARM, STRONG
from ..ui.widgets import button, cut_top, split_columns


def draw_orders_by_general(
    canvas: Canvas,
    controller: Controller,
    box: Box,
    orders: Sequence[Order],
    rule: str,
    title: str = "",
) -> None:
    """Draw a row of buttons for each general, and one for the orders that name no general."""
    grouped = groupby(orders, lambda order: (order.general, bool(order.arm)))
    rows = [(name, list(each)) for (name, _), each in grouped]
    height = min(27, box.height / max(1, len(rows)) - 4)
    for general, offered in rows:
        row = cut_top(box, height, 4)
        if general:
            name = title or controller.scenario.generals[general].name
            canvas.text(name, row.midleft, STRONG.at(13), room=76)
            row.update(row.left + 80, row.top, row.width - 80, row.height)
        places = _places(row, offered, _arms(controller, general, offered))
        for order, place in zip(offered, places, strict=True):
            text = order_label(controller.scenario, order, raiding=controller.takes("raid"))
            give = partial(controller.give, order)
            tip = partial(Tip, text, [order_help(controller.scenario, order)], rule=rule)
            button(canvas, f"order:{order}", place, text, give, tip=tip, size=13)


def _arms(controller: Controller, general: str, orders: Sequence[Order]) -> list[str]:
    """Return the arms that get a column: all that the general may have, or else those offered."""
    if not general:
        return [order.arm for order in orders]
    held = [each.kind for each in controller.shown.regiments[general]]
    offered = [order.arm for order in orders if order.arm]
    return list(dict.fromkeys([*full_strength_arms(controller.scenario, general), *offered, *held]))


def _places(row: Box, orders: Sequence[Order], arms: Sequence[str]) -> list[Box]:
    """Return each button's box. An arm keeps its column, so a repeated click means the same."""
    cells = dict(zip(arms, split_columns(row, len(arms), 3), strict=True))
    return [cells[order.arm] if order.arm else row for order in orders]


def draw_question(canvas: Canvas, controller: Controller, box: Box) -> None:
    assert controller.question
    text, rule = prompt_of(controller.game, ""), controller.question.refusal.rules[0]
    style = STRONG.at(13.5).in_(ALARM)
    row = cut_top(box, canvas.height_of(text, style, box.width), 5)
    canvas.paragraph(text, row.topleft, row.width, style)
    draw_orders_by_general(canvas, controller, box, controller.legal, rule)
