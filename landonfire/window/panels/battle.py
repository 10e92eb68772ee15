"""A battle: both lines, the dice, the odds, and what to do next."""

from functools import partial

from ...rules.notation import Order
from .. import pieces, wording
from ..canvas import Box, Canvas, Tip
from ..map.tips import french_tip
from ..table import Table
from ..theme import ALARM, ASIDE, BLUE, GOLD, GREEN, HEADING, SMALL, STRONG
from ..widgets import across, button, cut, cut_bottom
from ..wording import counted, percent
from .cards import draw_hand
from .orders import draw_roll, held_ready, order_button


def draw_battle(canvas: Canvas, table: Table, box: Box, town: str) -> None:
    title = f"The battle of {wording.town(table.scenario, town)}"
    canvas.text(title, cut(box, 24, 3).center, HEADING.at(20), "centre", room=box.width)
    _lines(canvas, table, box, town)
    if table.asked in ("prelude", "round"):
        _choices(canvas, table, cut_bottom(box, 32, 5))
    if table.asked == "prelude":
        _prelude(canvas, table, box, town)
    elif table.playback.roll:
        draw_roll(canvas, table, cut(box, 50, 5))
    if table.asked == "lose":
        draw_losses(canvas, table, box)
    elif table.asked == "retreat":
        text = "Choose each general in turn, and click a town ringed in gold."
        canvas.paragraph(text, box.topleft, box.width, STRONG)
    elif table.asked:
        _odds(canvas, table, box)


def _lines(canvas: Canvas, table: Table, box: Box, town: str) -> None:
    view, scenario = table.playback.shown, table.scenario
    ours = [army for army in view.generals.values() if army.town == town]
    own = scenario.sides.british_colour
    ranks = [c for army in ours for c in [own] * army.regiments + [GOLD] * army.attached]
    row = cut(box, 19, 2)
    canvas.text(f"{scenario.sides.british}: {len(ranks)}", row.midleft, STRONG, room=84)
    pieces.regiments(canvas, Box(row.left + 88, row.top + 3, row.width - 88, 13), ranks)
    for army in view.french.values():
        if army.town == town:
            spec, row = scenario.expeditions[army.id], cut(box, 19, 2)
            canvas.hot(f"line:{army.id}", row, tip=partial(french_tip, view, army.id))
            canvas.text(f"{spec.name}: {army.regiments}", row.midleft, STRONG.in_(BLUE), room=84)
            line = [BLUE] * army.regiments + [None] * (spec.regiments - army.regiments)
            pieces.regiments(canvas, Box(row.left + 88, row.top + 3, row.width - 146, 13), line)
            canvas.text(f"hit on {spec.hit_on}+", row.midright, SMALL, "right")
    cut(box, 4)


def _prelude(canvas: Canvas, table: Table, box: Box, town: str) -> None:
    army = table.playback.shown.generals.get(table.chosen)
    if not army or army.town != town:
        return
    name, row = table.scenario.generals[army.id].name, cut(box, 27, 5)
    left, right = across(row, 2)
    canvas.text(f"{name} has {army.ap} AP left", left.midleft, ASIDE.at(13.5), room=left.width)
    order_button(canvas, table, right, "attack")
    if army.hand:
        draw_hand(canvas, table, cut(box, 122 if box.height > 230 else 28, 4))
    if ready := held_ready(table, army.id):
        canvas.text(ready, cut(box, 17).midleft, SMALL.in_(GREEN), room=box.width)
    if table.playback.roll:
        draw_roll(canvas, table, cut(box, 22, 3))


def _odds(canvas: Canvas, table: Table, box: Box) -> None:
    odds = table.preview((Order("fight"),)).battle
    assert odds
    y = box.top + 2
    if odds.opening_losses:
        text = f"The rebels here will cost you {counted(odds.opening_losses, 'regiment')} first."
        y = canvas.paragraph(text, (box.left, y), box.width, STRONG.at(13).in_(ALARM)) + 4
    text = (
        f"This round, {counted(odds.dice, 'die', 'dice')}: {percent(odds.next_round)} to destroy "
        f"them. If not, you lose {counted(odds.at_risk, 'regiment')}."
    )
    y = canvas.paragraph(text, (box.left, y), box.width, SMALL.at(13.5)) + 4
    canvas.paragraph(wording.battle(odds), (box.left, y), box.width, STRONG.at(13.5))


def _choices(canvas: Canvas, table: Table, row: Box) -> None:
    choices = (
        ("disengage", "Disengage", "Break off. Each army retreats to an adjacent town.", "6.6"),
        (
            "fight",
            "Fight on" if table.asked == "round" else "Fight",
            "Roll a die for each regiment.",
            "6.4",
        ),
    )
    for (verb, label, text, rule), box in zip(choices, across(row, 2), strict=True):
        order = Order(verb)
        button(
            *(canvas, verb, box, label, partial(table.give, order)),
            tip=partial(Tip, label, [text], table.refusal(order), rule=rule),
            enabled=table.allows(order),
            primary=verb == "fight",
        )


def draw_losses(canvas: Canvas, table: Table, box: Box) -> None:
    view = table.playback.shown
    assert view.question
    text = f"{counted(view.question.losses, 'regiment')} to lose. Who takes the next loss?"
    canvas.text(text, cut(box, 22, 4).midleft, STRONG.in_(ALARM), room=box.width)
    places = [place for _ in range(4) for place in across(cut(box, 30, 5), 2)]
    for order, place in zip(table.legal, places, strict=False):
        name, left = (
            table.scenario.generals[order.general].name,
            view.generals[order.general].strength,
        )
        button(
            canvas,
            f"lose:{order.general}",
            place,
            name,
            partial(table.give, order),
            note=f"{left} left",
        )
