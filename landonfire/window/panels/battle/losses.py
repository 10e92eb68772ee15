"""Sharing out a loss among the armies of a town."""

from functools import partial

from ....rules.queries import Panel
from ....scenario.phrasing import counted
from ...session.controller import Controller
from ...session.order_sequences import even_losses
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ALARM, STRONG
from ...ui.widgets import button, cut_top, grid


def share_out(controller: Controller) -> None:
    if controller.panel == Panel.ARMY:
        controller.give(*even_losses(controller.game))


def draw_losses(canvas: Canvas, controller: Controller, box: Box, columns: int) -> None:
    view = controller.shown
    assert view.question
    text = f"{counted(view.question.losses, 'regiment')} to lose. Who takes the next loss?"
    canvas.text(text, cut_top(box, 20, 3).center, STRONG.in_(ALARM), "centre", room=box.width)
    columns = min(columns, len(controller.legal))
    rows = -(-len(controller.legal) // columns)
    height = min(30, box.height / (rows + 1) - 4)
    for order, place in zip(controller.legal, grid(box, rows, height, 4, columns, 5), strict=False):
        name, army = controller.scenario.generals[order.general].name, view.generals[order.general]
        give = partial(controller.give, order)
        button(canvas, f"lose:{order.general}", place, name, give, note=str(army.strength))
    # Clear of where Disengage will be, or one click too many would give up the field.
    width = min(180, box.width / (3 if box.width > 400 else 2))
    place = Box(box.centerx - width / 2, box.top, width, height)
    how = ["Each loss falls on whichever army is then the strongest. (F)"]
    share, tip = partial(share_out, controller), partial(Tip, "Share them out", how, rule="4.6")
    button(canvas, "share", place, "Share them out", share, tip=tip, primary=True)
