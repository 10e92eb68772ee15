"""The advisor's buttons, and what it says."""

from collections.abc import Callable
from functools import partial

from ..session.advisor import Advisor
from ..session.controller import Controller
from ..ui.canvas import Box, Canvas, Tip
from ..ui.theme import BODY, BRIGHT
from ..ui.widgets import button, panel, split_columns

_ADVISED = "Your result will be marked “with advice”."
_AUTO = "Your result will be marked “with Auto”, and this game will earn no feat."


def draw_advisor(canvas: Canvas, row: Box, controller: Controller, advisor: Advisor) -> None:
    advice, ready = advisor.advice, bool(controller.asked)
    if advisor.in_command:
        button(canvas, "stop", row, "Take back command", advisor.dismiss, note="Esc", primary=True)
        return
    left, middle, right = split_columns(row, 3, 4)
    follow = bool(advice and advice.orders)
    label = "Do it" if follow else "Advise me"
    tip = _tip("Suggests your next step, and says why. Press again to follow it. (A)", _ADVISED)
    button(canvas, "advise", left, label, advisor.ask, tip=tip, enabled=ready, primary=follow)
    tip = _tip("The advisor gives the rest of the chosen general's orders.", _AUTO)
    play = partial(advisor.command, controller.chosen)
    button(canvas, "play-general", middle, "Auto: him", play, tip=tip, enabled=ready)
    tip = _tip("The advisor plays the rest of this turn, battles too.", _AUTO)
    play = partial(advisor.command, None)
    button(canvas, "play-turn", right, "Auto: turn", play, tip=tip, enabled=ready)


def _tip(text: str, price: str) -> Callable[[], Tip]:
    return partial(Tip, "The advisor", [text], price, aside="It sees only what you see.")


def advice_text(advisor: Advisor) -> str:
    if advisor.advice:
        return advisor.advice.reason
    return "The advisor is thinking…" if advisor.thinking else ""


def draw_advice(canvas: Canvas, sheet: Box, text: str) -> None:
    box = panel(canvas, sheet, BRIGHT)
    canvas.paragraph(text, box.topleft, box.width, BODY)
