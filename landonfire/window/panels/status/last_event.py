"""The last event, small in its column."""

from ....rules.queries import View
from ....text import descriptions
from ....text.scenario_rules import event_words
from ...map.portraits import vignette
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ALARM, ASIDE, BRIGHT, INK, SMALL, STRONG
from ...ui.widgets import cut_top

_PICTURE = 82
_TEXT = SMALL.at(12).in_(INK)


def _shown(view: View) -> tuple[str, str]:
    """Return the event in play and what it does, or else the last one drawn and no text."""
    name = (view.in_play or view.events_drawn)[-1]
    event = view.scenario.events[name]
    return name, event_words(view.scenario, event) if name in view.in_play else ""


def event_height(canvas: Canvas, view: View, width: float) -> float:
    return max(52, 27 + canvas.height_of(_shown(view)[1], _TEXT, width - _PICTURE - 18))


def draw_event(canvas: Canvas, sheet: Box, view: View) -> None:
    name, text = _shown(view)
    event = view.scenario.events[name]
    tip = Tip(event.name, [event_words(view.scenario, event)], aside=event.history, rule="9")
    canvas.hot("event", sheet, tip=lambda: tip, group="meters")
    canvas.fill(sheet, BRIGHT, 4)
    picture = Box(sheet.left + 4, sheet.top + 2, _PICTURE, sheet.height - 4)
    vignette(canvas, view.scenario, name, picture, descriptions.emblem_of(event), event.picture)
    box = Box(picture.right + 7, sheet.top + 4, sheet.width - _PICTURE - 18, sheet.height - 8)
    if not text:
        canvas.text("The last event", cut_top(box, 20).midleft, ASIDE)
    style = STRONG.in_(ALARM if text else INK)
    canvas.text(event.name, cut_top(box, 18).midleft, style, room=box.width)
    if text:
        canvas.paragraph(text, box.topleft, box.width, _TEXT)
