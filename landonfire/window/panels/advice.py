"""The advisor's buttons, and what it says."""

from collections.abc import Callable
from functools import partial

from ..canvas import Box, Canvas, Tip
from ..counsel import Counsel
from ..table import Table
from ..theme import BODY, BRIGHT
from ..widgets import across, button, cut, cut_bottom, panel


def draw_advice(canvas: Canvas, table: Table, counsel: Counsel, column: Box) -> None:
    """Takes what it needs from the bottom of `column`."""
    row, advice, ready = cut_bottom(column, 28, 4), counsel.advice, bool(table.asked)
    if counsel.in_command:
        button(canvas, "stop", row, "Take back command", counsel.dismiss, note="Esc", primary=True)
    else:
        name, follow = table.scenario.generals[table.chosen].name, bool(advice and advice.orders)
        offers: tuple[tuple[str, str, Callable[[], None], str], ...] = (
            (
                "advise",
                "Do it" if follow else "Advise me",
                counsel.ask,
                "Suggests your next step, and says why. Press again to follow it. (A)",
            ),
            (
                "play-general",
                "Play him",
                partial(counsel.command, table.chosen),
                f"The advisor gives the rest of {name}'s orders.",
            ),
            (
                "play-turn",
                "Play turn",
                partial(counsel.command, None),
                "The advisor plays the rest of this turn, battles too.",
            ),
        )
        for (key, label, action, text), box in zip(offers, across(row, 3, 4), strict=True):
            tip = partial(Tip, "The advisor", [text], aside="It sees only what you see.")
            button(
                canvas,
                key,
                box,
                label,
                action,
                tip=tip,
                enabled=ready,
                primary=follow and key == "advise",
            )
    text = advice.reason if advice else "The advisor is thinking…" if counsel.thinking else ""
    if text:
        height = canvas.height_of(text, BODY, column.width - 20)
        box = panel(canvas, cut_bottom(column, height + 18, 4), BRIGHT)
        canvas.paragraph(text, cut(box, height).topleft, box.width, BODY)
