"""The two questions that lay out cards to choose among: the draft of the staff, and a reform."""

from collections.abc import Callable, Sequence
from functools import partial

from ....rules.queries import Dialog, Order, View, choice_order, staff_of
from ....scenario.phrasing import counted
from ....text import descriptions
from ...map.portraits import WIDTH, medallion, vignette
from ...session.advisor import Advisor
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ALARM, ASIDE, BODY, GOLD, GREEN, HEADING, INK, STRONG, TITLE, Style
from ...ui.widgets import cut_bottom, cut_top, grid, split_columns, tile
from ..decorations import SHADOW, blank_card, block_hotspots, on_paper
from .dilemma import draw_footer

Choose = Callable[[Order], object]


def _sheet(canvas: Canvas, over: Box, view: View, dialog: Dialog, height: float) -> Box:
    """Draw the card that holds the offers, with its heading, and return the room below that."""
    block_hotspots(canvas, over)
    canvas.veil(over, SHADOW, 0.55)
    card = Box(0, 0, min(900, over.width - 12), min(height, over.height - 12))
    card.center = over.center
    blank_card(canvas, card, on_paper(view.scenario.sides.british_colour))
    box = card.inflate(-36, -30)
    canvas.text(dialog.title, cut_top(box, 36).center, TITLE.at(32), "centre")
    canvas.text(dialog.text, cut_top(box, 22, 4).center, ASIDE.at(15), "centre", room=box.width)
    return box


def _paragraphs(canvas: Canvas, box: Box, parts: Sequence[tuple[str, Style]]) -> None:
    """Draw paragraphs in the largest type at which they fit. Any that cannot are left out."""
    for share in (1, 0.93, 0.86, 0.8):
        fitted = [(text, style.at(style.size * share)) for text, style in parts if text]
        if sum(canvas.height_of(*each, box.width) + 4 for each in fitted) <= box.height + 4:
            break
    for text, style in fitted:
        if (height := canvas.height_of(text, style, box.width)) <= box.height:
            canvas.paragraph(text, cut_top(box, height, 4).topleft, box.width, style)


def _offer(
    canvas: Canvas, place: Box, order: Order, choose: Choose | None, advisor: Advisor, tip: Tip
) -> Box:
    action = partial(choose, order) if choose else None
    box = tile(canvas, f"order:{order}", place, action, down=not choose, tip=lambda: tip)
    if advisor.advice and order in advisor.advice.orders:
        canvas.outline(place, GOLD, 3.5, 4)
    return box


def draw_draft(
    canvas: Canvas,
    over: Box,
    view: View,
    dialog: Dialog,
    advisor: Advisor,
    choose: Choose,
    look: Callable[[], object],
) -> None:
    scenario, box = view.scenario, _sheet(canvas, over, view, dialog, 680)
    draw_footer(canvas, cut_bottom(box, 28, 6), advisor, look)
    columns = -(-len(view.generals) // 2)
    places = grid(box, 2, box.height / 2 - 3, 6, columns, 6)
    for name, place in zip(view.generals, places, strict=False):
        general, serves = scenario.generals[name], name in staff_of(view)
        tip = Tip(general.name, descriptions.traits(scenario, name), aside=general.history)
        card = _offer(canvas, place, choice_order(name), None if serves else choose, advisor, tip)
        head = cut_top(card, min(68, card.height * 0.3), 4)
        medallion(
            canvas, scenario, name, (head.left + head.height * WIDTH / 2, head.centery), head.height
        )
        left = head.left + head.height * WIDTH + 8
        size, colour = (
            ("On your staff", GREEN) if serves else (counted(general.regiments, "regiment"), INK)
        )
        heading = HEADING.at(min(21, (head.right - left) / 5))
        canvas.text(general.name, (left, head.centery - 11), heading, room=head.right - left)
        canvas.text(size, (left, head.centery + 11), STRONG.in_(colour), room=head.right - left)
        parts = [(line, BODY) for line in descriptions.gifts(scenario, name)]
        parts += [(line, BODY.in_(ALARM)) for line in descriptions.weaknesses(scenario, name)]
        _paragraphs(canvas, card, parts)
        _paragraphs(canvas, card, [(general.history, ASIDE)])


def draw_reforms(
    canvas: Canvas,
    over: Box,
    view: View,
    dialog: Dialog,
    advisor: Advisor,
    choose: Choose,
    look: Callable[[], object],
) -> None:
    scenario, box = view.scenario, _sheet(canvas, over, view, dialog, 430)
    draw_footer(canvas, cut_bottom(box, 28, 8), advisor, look)
    for option, place in zip(
        dialog.options, split_columns(box, len(dialog.options), 8), strict=True
    ):
        name = option.order.option
        reform, words = scenario.reforms[name], descriptions.reform(scenario, name)
        tip = Tip(reform.name, [words], aside=reform.history, rule="14.2")
        card = _offer(canvas, place, option.order, choose, advisor, tip)
        picture = cut_top(card, min(card.width * 0.6, card.height * 0.4), 2)
        vignette(canvas, view.scenario, name, picture, "scroll", reform.picture)
        heading = HEADING.at(min(20, card.width / 9))
        title = cut_top(card, canvas.height_of(reform.name, heading, card.width), 4)
        canvas.paragraph(reform.name, title.topleft, title.width, heading, "centre")
        _paragraphs(canvas, card, [(words, BODY.at(15)), (reform.history, ASIDE.at(13.5))])
