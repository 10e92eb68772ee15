"""The panel under the generals: the chosen one's orders and cards, or whatever else is asked."""

from ..canvas import Box, Canvas
from ..optional.choices import draw_orders_by_general, draw_question
from ..table import Table
from ..theme import BODY, HEADING
from ..widgets import button, cut, panel
from .battle import draw_battle, draw_losses
from .cards import draw_hand
from .orders import draw_orders


def draw_command(canvas: Canvas, sheet: Box, table: Table) -> None:
    box = panel(canvas, sheet)
    if table.aim and (choices := table.aim_choices()):
        canvas.text(
            table.aim.prompt.partition(":")[0], cut(box, 26, 8).midleft, HEADING, room=box.width
        )
        draw_orders_by_general(canvas, table, box, choices, "optional")
        if table.reach:
            canvas.paragraph(
                "Or click the city, to declare them against it.",
                cut(box, 40).topleft,
                box.width,
                BODY,
            )
        button(canvas, "cancel", cut(box, 28), "Cancel", table.cancel)
    elif battle := table.playback.battle:
        draw_battle(canvas, table, box, battle)
    elif table.asked == "lose":
        canvas.text("Attrition", cut(box, 26, 4).midleft, HEADING)
        draw_losses(canvas, table, box)
    elif table.asked == "veterans":
        canvas.text("An elite regiment", cut(box, 26, 4).midleft, HEADING)
        draw_question(canvas, table, box)
    elif table.chosen in table.playback.shown.generals:
        name = table.scenario.generals[table.chosen].name
        title = f"{name} must discard" if table.asked == "discard" else f"Orders for {name}"
        canvas.text(title, cut(box, 22, 4).midleft, HEADING, room=box.width)
        if table.asked == "discard":
            # The cards keep clear of where the buttons were, or one click too many loses one.
            limit = table.scenario.hand.limit
            text = f"A hand holds {limit} cards. Click each one that you can best spare."
            canvas.paragraph(text, cut(box, 64).topleft, box.width, BODY)
        else:
            draw_orders(canvas, table, box)
        draw_hand(canvas, table, box)
