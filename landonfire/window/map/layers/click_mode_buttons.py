"""The map's own buttons, which set how much a click on a rising does."""

from functools import partial

from ...session.controller import ClickMode, Controller
from ...ui.canvas import Box, Canvas, Point, Tip
from ...ui.theme import FAINT, PAPER, SMALL
from ...ui.widgets import split_columns, toggle

BUTTONS_SIZE = (172, 46)
_MODES: dict[ClickMode, tuple[str, str]] = {
    "march": ("March", "He marches there, and waits for your next order."),
    "once": ("Attack", "He marches there and attacks once. With no band there, he pacifies."),
    "clear": (
        "Clear",
        "He marches there, attacks until it is clear, and pacifies it. He stops while he can still "
        "step out of a town that would cost him regiments, unless you click it again.",
    ),
}


def draw_click_mode_buttons(
    canvas: Canvas, controller: Controller, box: Box, corner: Point
) -> None:
    """Draw the buttons in a `corner` of the map, given as shares of its width and height."""
    room = box.inflate(-22 - BUTTONS_SIZE[0], -22 - BUTTONS_SIZE[1])
    desk = Box((0, 0), BUTTONS_SIZE)
    desk.center = room.left + corner[0] * room.width, room.top + corner[1] * room.height
    canvas.fill(desk, PAPER, 4)
    canvas.outline(desk, FAINT, 0.8, 4)
    canvas.text("Sent to a rising, he will", (desk.centerx, desk.top + 10), SMALL, "centre")
    cells = split_columns(Box(desk.left + 4, desk.top + 20, desk.width - 8, 22), len(_MODES), 3)
    for (click_mode, (label, words)), cell in zip(_MODES.items(), cells, strict=True):
        choose, tip = partial(controller.set_click_mode, click_mode), partial(Tip, label, [words])
        down = controller.click_mode == click_mode
        toggle(canvas, f"zeal:{click_mode}", cell, label, choose, down=down, tip=tip)
