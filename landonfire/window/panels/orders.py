"""The chosen general's orders, with their costs."""

from functools import partial

from ...rules.notation import Order
from ...world.reports import Attacked, RoundFought
from .. import pieces, wording
from ..canvas import Box, Canvas, Tip
from ..table import Table
from ..theme import ASIDE, GREEN, SMALL
from ..widgets import across, button, cut
from ..wording import counted, listed

KEYS = {"f": "attack", "p": "pacify", "c": "recruit", "d": "draw", "s": "sail", "b": "ability"}


def order_tip(table: Table, order: Order, title: str, text: str, rule: str) -> Tip:
    lines = [text]
    if order in table.legal and not table.waiting:
        preview = table.preview((order,))
        lines += wording.odds(preview, changes_only=order.verb in ("play", "ability"))
        if preview.attack and order.verb == "attack" and len(preview.attack.dispersed) > 2:
            each = enumerate(map(wording.percent, preview.attack.dispersed))
            lines.append(
                "\n".join(f"   {counted(n, 'band')} dispersed: {chance}" for n, chance in each)
            )
    refusal = table.refusal(order)
    return Tip(title, lines, refusal, rule=wording.rule_cited(refusal) or rule)


def _offers(table: Table) -> dict[str, tuple[str, str, str]]:
    """Each verb's label, what it does, and its rule."""
    scenario, commander = table.scenario, table.scenario.generals[table.chosen]
    offers = {
        "attack": (
            "Attack",
            f"Roll a die for each band in his town, at {scenario.costs.attack} AP a band.",
            "3.7",
        ),
        "pacify": ("Pacify", "Remove the Pillaged marker in his town.", "3.12"),
        "recruit": ("Recruit", "In a city with no enemy, replace a lost regiment.", "3.11"),
        "draw": (
            "Draw cards",
            f"In a port, draw {scenario.hand.draw}. A hand holds {scenario.hand.limit}.",
            "3.9",
        ),
        "sail": ("Sail…", "From a port to any other.", "3.5"),
    }
    if ability := commander.ability:
        text = f"Once a turn. {wording.effect(scenario, ability.effect)}"
        offers["ability"] = (ability.name, text, commander.rule)
    return offers


def press_order(table: Table, verb: str) -> None:
    if offer := _offers(table).get(verb):
        table.give_or_aim(Order(verb, table.chosen), f"{offer[0].rstrip('…')}: choose a town.")


def order_button(canvas: Canvas, table: Table, box: Box, verb: str) -> None:
    label, text, rule = _offers(table)[verb]
    text += "".join(f" ({key.upper()})" for key, its in KEYS.items() if its == verb)
    order = Order(verb, table.chosen)
    cost = table.scenario.costs.sail if verb == "sail" else table.game.cost(order)
    button(
        *(canvas, verb, box, label),
        partial(press_order, table, verb),
        note=f"{cost} AP"
        if cost or verb != "attack"
        else f"{table.scenario.costs.attack} AP a band",
        tip=partial(order_tip, table, order, label.rstrip("…"), text, rule),
        enabled=table.allows(order),
        primary=verb in ("attack", "pacify"),
    )


def draw_orders(canvas: Canvas, table: Table, box: Box) -> None:
    """Takes what it needs from the top of `box`."""
    verbs = list(_offers(table))
    for pair in (verbs[:2], verbs[2:4], verbs[4:]):
        for verb, place in zip(pair, across(cut(box, 27, 5), 2), strict=False):
            order_button(canvas, table, place, verb)
    strip = cut(box, 62 if box.height > 200 else 42, 4)
    army, attack = table.playback.shown.generals[table.chosen], Order("attack", table.chosen)
    if table.playback.roll:
        draw_roll(canvas, table, cut(strip, 24, 3))
    if ready := held_ready(table, army.id):
        canvas.text(ready, cut(strip, 17).midleft, SMALL.in_(GREEN), room=box.width)
    if strip.height < 32 or table.asked != "orders":
        return
    if attack in table.legal:
        canvas.paragraph(
            wording.odds(table.preview((attack,)))[0], strip.topleft, box.width, SMALL.at(13)
        )
    elif odds := table.outlook.battles.get(army.town):
        canvas.paragraph(wording.battle(odds), strip.topleft, box.width, SMALL.at(13))
    elif table.reach:
        hint = (
            "To march, click a town ringed in gold. Its number is the cost in action points (AP)."
        )
        canvas.paragraph(hint, strip.topleft, box.width, ASIDE)


def held_ready(table: Table, general: str) -> str:
    army, ability = table.playback.shown.generals[general], table.scenario.generals[general].ability
    names = [table.scenario.assets[card].name for card in army.waiting]
    names += [ability.name] if ability and army.ability_waiting else []
    return f"Ready: {listed(names)}." if names else ""


def draw_roll(canvas: Canvas, table: Table, box: Box) -> None:
    """The last dice. They tumble for the first part of their beat."""
    playback = table.playback
    roll = playback.roll
    assert roll
    if rolling := playback.tumble(canvas.now, type(roll)):
        pieces.dice(canvas, box, pieces.tumbling(len(roll.dice), rolling))
        return
    match roll:
        case Attacked():
            hits = list(roll.hits)
        case RoundFought():
            hits = [place for place, die in enumerate(roll.dice) if die >= roll.hit_on]
    taken = canvas.text(counted(len(hits), "hit"), (box.right, box.top + 12), SMALL, "right")
    pieces.dice(canvas, Box(box.topleft, (box.width - taken - 4, box.height)), roll.dice, hits)
