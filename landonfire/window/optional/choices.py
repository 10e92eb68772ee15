"""Buttons for orders that name an arm, and for the questions of the optional rules."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from ...rules.notation import Order
from ..canvas import Box, Canvas, Tip
from ..seat import Seat
from ..theme import ALARM, STRONG
from ..widgets import across, button, cut
from .words import arm_name, label, question


def draw_orders_by_general(
    canvas: Canvas, seat: Seat, box: Box, orders: Sequence[Order], rule: str, title: str = ""
) -> None:
    """A row for each general, and one for the orders that name none."""
    rows = [(name, list(each)) for name, each in groupby(orders, lambda order: order.general)]
    height = min(27, box.height / max(1, len(rows)) - 4)
    for general, offered in rows:
        row = cut(box, height, 4)
        if general:
            name = title or seat.scenario.generals[general].name
            canvas.text(name, row.midleft, STRONG.at(13), room=76)
            row.update(row.left + 80, row.top, row.width - 80, row.height)
        for order, place in zip(offered, _places(row, offered), strict=True):
            text, give = label(seat.scenario, order, seat.asked), partial(seat.give, order)
            tip = partial(Tip, arm_name(order.arm).capitalize() or text, rule=rule)
            button(canvas, f"order:{order}", place, text, give, tip=tip, size=13)


def _places(row: Box, orders: Sequence[Order]) -> list[Box]:
    """An order in words gets the room of two that name an arm."""
    cells = list(across(row, sum(1 if order.arm else 2 for order in orders), 3))
    return [cells.pop(0) if order.arm else cells.pop(0).union(cells.pop(0)) for order in orders]


def draw_question(canvas: Canvas, seat: Seat, box: Box) -> None:
    asked = seat.playback.shown.question
    assert asked
    (text, rule), style = question(seat.scenario, asked), STRONG.at(13.5).in_(ALARM)
    canvas.paragraph(
        text, cut(box, canvas.height_of(text, style, box.width), 5).topleft, box.width, style
    )
    draw_orders_by_general(canvas, seat, box, seat.legal, rule)
