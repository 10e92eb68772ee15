"""The card that announces an event, a landing or the like over the map."""

from collections.abc import Callable

from ....art.faces import colour_of
from ....art.vignettes import vignette_drawing
from ....scenario import Scenario
from ....text.announcements import Announcement
from ...map.portraits import WIDTH, medallion, vignette
from ...ui.canvas import Box, Canvas
from ...ui.theme import ASIDE, BODY, INK, RULE, TITLE
from ...ui.widgets import cut_top
from ..decorations import blank_card, block_hotspots, on_paper

_WIDTH, _PICTURE = 440, 176


def draw_picture(
    canvas: Canvas,
    box: Box,
    scenario: Scenario,
    picture: str,
    emblem: str,
    who: str,
    own: str | None,
) -> None:
    """Draw a vignette, beside the portrait of whoever it is about."""
    if who:
        picture = picture if vignette_drawing(scenario, picture, emblem) or own else ""
        face = min(box.height * 0.9, box.width * 0.34)
        scene = min(box.width - face * WIDTH - 8, box.height * 240 / 140) * bool(picture)
        left = box.centerx - (scene + face * WIDTH + 8 * bool(picture)) / 2
        medallion(canvas, scenario, who, (left + face * WIDTH / 2, box.centery), face)
        box = Box(left + face * WIDTH + 8, box.top, scene, box.height)
    if box.width:
        vignette(canvas, scenario, picture, box, emblem, own)


def draw_announcement(
    canvas: Canvas,
    over: Box,
    scenario: Scenario,
    announcement: Announcement,
    clear_of: float | None,
    skip: Callable[[], object],
) -> None:
    """Draw the card in the half of the map that is further from the height `clear_of`."""
    width = min(_WIDTH, over.width - 24)
    body = ASIDE.at(19).in_(INK) if announcement.is_letter else BODY.at(15)
    parts = [(announcement.text, body), (announcement.history[:300], ASIDE.at(13.5))]
    parts = [(text, style) for text, style in parts if text]
    words = sum(canvas.height_of(text, style, width - 44) + 5 for text, style in parts)
    room = _PICTURE if clear_of is None else max(90, over.height / 2 - words - 100)
    picture = min(_PICTURE, room)
    card = Box(0, 0, width, picture + words + 68)
    card.center = over.center
    if clear_of is not None:
        card.top = over.top + 10 if clear_of > over.centery else over.bottom - card.height - 10
    block_hotspots(canvas, card)
    canvas.hot("moment", card, skip)
    who = announcement.who
    blank_card(canvas, card, on_paper(colour_of(scenario, who)) if who else RULE)
    box = card.inflate(-44, -30)
    frame = cut_top(box, picture)
    vignette_name, emblem, own = announcement.picture, announcement.emblem, announcement.own
    draw_picture(canvas, frame, scenario, vignette_name, emblem, who, own)
    canvas.text(announcement.title, cut_top(box, 38).center, TITLE.at(29), "centre", room=box.width)
    for text, style in parts:
        box.top = canvas.paragraph(text, box.topleft, box.width, style, "centre") + 5
