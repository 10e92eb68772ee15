"""The chosen general's hand."""

from functools import partial

from ...rules.queries import Order, Panel
from ...text import descriptions
from ...text.tracks import short_warning
from ..map.portraits import vignette
from ..session.controller import Controller
from ..ui.canvas import Box, Canvas, Tip
from ..ui.theme import ALARM, ASIDE, BRIGHT, FAINT, GOLD, INK, PAPER, RULE, SMALL, STRONG
from ..ui.widgets import button, cut_bottom, cut_top, grid
from .commander_profile import draw_profile
from .decorations import on_paper
from .order_buttons import order_tip, press

_LEAST, _MOST = 40, 84  # heights of a card that lies on its side
_UPRIGHT = 190
# The picture's share of the width, and the size of type: the first at which the text fits is taken.
_FITS = ((0.38, 13.5), (0.38, 12), (0.28, 12), (0.28, 11), (0.18, 11), (0, 11))


def draw_hand(canvas: Canvas, controller: Controller, box: Box) -> None:
    """Draw the hand as cards if there is room, and otherwise as buttons."""
    army, scenario = controller.shown.generals.get(controller.chosen), controller.scenario
    if army is None:
        return
    if not army.hand:
        commander = scenario.generals[army.id]
        hint = f"No cards. In a port he can draw {scenario.hand.draw} for {scenario.costs.draw} AP."
        traits = " ".join(descriptions.traits(scenario, army.id))
        parts = [(hint, ASIDE), (traits, SMALL.at(13)), (commander.history, ASIDE)]
        draw_profile(canvas, box, scenario, army.id, parts)
        return
    count = len(army.hand)
    height = (box.height + 4) / count - 4
    if count == 1 and height >= _UPRIGHT:
        places = [cut_bottom(box, min(height, 236))]
    elif height >= _LEAST:
        box.top += max(0, height - _MOST) * count
        places = grid(box, count, min(height, _MOST), 4, columns=1, apart=0)
    else:
        rows = -(-count // 3)
        places = grid(box, rows, min(28, (box.height + 4) / rows - 4), 4, columns=3, apart=5)
    for number, (card, place) in enumerate(zip(army.hand, places, strict=False)):
        order = Order("discard" if controller.panel == Panel.HAND else "play", army.id, card)
        name, key = scenario.assets[card].name, f"card:{number}"
        action, tip = partial(press, controller, order, name), partial(_tip, controller, order)
        enabled = controller.allows(order)
        if height < _LEAST:
            short = canvas.width_of(name, STRONG) > 1.2 * (place.width - 10)
            label = max(name.split(), key=len) if short else name
            button(canvas, key, place, label, action, tip=tip, enabled=enabled)
        else:
            aimed = bool(controller.aim and controller.aim.order == order)
            lifted = (canvas.hot(key, place, action, tip) or aimed) and enabled
            _card(canvas, controller, order, place, enabled=enabled, lifted=lifted)


def _tip(controller: Controller, order: Order) -> Tip:
    asset = controller.scenario.assets[order.card]
    notes = controller.consequences(order).notes(controller.scenario)
    text = descriptions.card(controller.scenario, asset, notes)
    tip = order_tip(controller, order, asset.name, text, asset.rule or "10")
    return tip._replace(aside=asset.history)


def _card(
    canvas: Canvas, controller: Controller, order: Order, box: Box, *, enabled: bool, lifted: bool
) -> None:
    scenario = controller.scenario
    asset, colour = scenario.assets[order.card], on_paper(scenario.sides.british_colour)
    ink, face = (INK, BRIGHT) if enabled else (FAINT, PAPER)
    canvas.fill(box, face, 6)
    canvas.outline(box, GOLD if lifted else colour if enabled else RULE, 3 if lifted else 1.4, 6)
    room, upright = box.inflate(-10, -6), box.height >= _UPRIGHT
    text, style = descriptions.card(scenario, asset), SMALL.at(13.5).in_(ink)
    warning = short_warning(controller.shown, controller.consequences(order))
    if upright:
        room.inflate_ip(-8, -8)
        below = canvas.height_of(text, style, room.width) + 24 + 15 * bool(warning)
        picture = cut_top(room, room.height - below - 2, 2)
    else:
        height = room.height - 17 - 13 * bool(warning) + 2
        # If the text fits at none, the picture comes back.
        for share, size in (*_FITS, _FITS[1]):
            picture = Box(room.topleft, (min(room.height * 1.6, room.width * share), room.height))
            style = style.at(size)
            if canvas.height_of(text, style, room.width - picture.width - 7) <= height:
                break
        room.update(picture.right + 5, room.top, room.right - picture.right - 7, room.height)
    if picture.width:
        vignette(canvas, scenario, order.card, picture, asset.effect.picture(), asset.picture)
        if not enabled:
            canvas.veil(picture, face, 0.4)
    title = cut_top(room, 22 if upright else 17)
    price = "Discard" if order.verb == "discard" else f"{scenario.costs.play} AP"
    price_style = STRONG.at(12).in_(colour if enabled else FAINT)
    taken = canvas.text(price, title.midright, price_style, "right")
    heading = STRONG.at(17 if upright else 14).in_(ink)
    canvas.text(asset.name, title.midleft, heading, room=title.width - taken - 5)
    if warning:
        line = cut_bottom(room, 13)
        canvas.art("warning", (line.left + 6, line.centery), 13)
        at = line.left + 15, line.centery
        canvas.text(warning, at, STRONG.at(12).in_(ALARM), room=line.width - 15)
    for words in (text, "Point at it to read it."):
        if canvas.height_of(words, style, room.width) <= room.height + 2:
            canvas.paragraph(words, room.topleft, room.width, style)
            break
