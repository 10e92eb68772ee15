"""The generals, one strip each."""

from functools import partial

from ...rules.notation import Order
from ...rules.view import Army
from .. import pieces, wording
from ..canvas import Box, Canvas
from ..map.tips import general_tip
from ..table import Table
from ..theme import (
    ALARM,
    ASIDE,
    BRIGHT,
    FAINT,
    GOLD,
    HEADING,
    INK,
    PAPER,
    SHADE,
    SMALL,
    STRONG,
)
from ..widgets import cut

_MOST_HEIGHT = 264


def draw_generals(canvas: Canvas, table: Table, column: Box) -> None:
    """Takes what it needs from the top of `column`."""
    view, commanders = table.playback.shown, table.scenario.generals
    height = min(62, _MOST_HEIGHT / len(commanders) - 4)
    for name, commander in commanders.items():
        box, army = cut(column, height, 4), view.generals.get(name)
        lose = Order("lose", name)
        action = partial(table.give, lose) if table.asked == "lose" else partial(table.choose, name)
        pointed = canvas.hot(
            f"general:{name}", box, action if army else None, partial(general_tip, view, name)
        )
        chosen = army and (table.allows(lose) if table.asked == "lose" else name == table.chosen)
        canvas.fill(box, BRIGHT if chosen else PAPER if army and pointed else SHADE, 2)
        if chosen:
            canvas.outline(box, GOLD, 2.5, 2)
        y = box.top + 15
        style = HEADING.in_(INK if army else FAINT)
        width = canvas.text(commander.name, (box.left + 50, y), style, room=120)
        if army:
            label = f"{pieces.initials(table.scenario, name)}{army.strength}"
            pieces.standard(canvas, table.scenario, Box(box.left + 8, y - 10, 36, 20), label)
            town = wording.town(table.scenario, army.town)
            canvas.text(town, (box.left + 57 + width, y + 1), ASIDE, room=box.width - width - 112)
            canvas.text(f"{army.ap} AP", (box.right - 9, y), STRONG.at(17), "right")
            if height > 55:
                _details(canvas, table, army, box)
        else:
            canvas.text("out of the game", (box.right - 9, y), ASIDE, "right")


def _details(canvas: Canvas, table: Table, army: Army, box: Box) -> None:
    scenario = table.scenario
    gaps = max(0, scenario.generals[army.id].regiments - army.regiments)
    ranks = (
        [scenario.sides.british_colour] * army.regiments + [None] * gaps + [GOLD] * army.attached
    )
    pieces.regiments(canvas, Box(box.left + 9, box.top + 30, 84, 9), ranks)
    width = min(60, 17 * len(army.dice))
    pieces.dice(canvas, Box(box.right - 7 - width, box.top + 27, width, 15), army.dice)

    room = box.width - 108 - width
    loss = 0 if table.waiting else table.outlook.attrition.get(army.town, 0)
    if loss and table.asked == "orders" and scenario.generals[army.id].suffers_attrition:
        warning = f"Attrition: {wording.counted(loss, 'regiment')} at risk"
        canvas.text(warning, (box.left + 98, box.top + 34), STRONG.at(12.5).in_(ALARM), room=room)
    else:
        trait = next(iter(wording.traits(scenario, army.id)), "").split(":")[0].rstrip(".")
        canvas.text(trait, (box.left + 98, box.top + 34), ASIDE, room=room)
    hand = " · ".join(scenario.assets[card].name for card in army.hand) or "No cards"
    canvas.text(
        hand,
        (box.left + 9, box.top + 51),
        SMALL.in_(INK if army.hand else FAINT),
        room=box.width - 18,
    )
