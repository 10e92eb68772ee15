"""The chosen general's orders, with their costs."""

from functools import partial

from ...rules.queries import DRILLED, FRENCH, Order, Panel, battle_in, change_words
from ...scenario.phrasing import counted, listed, percent
from ...text import descriptions, glossary
from ...text.optional_rules import OrderWords
from ...text.optional_rules import order_words as optional_offers
from ...text.scenario_rules import card_or_ability_words
from ...text.tracks import mark_warnings, short_warning, track_moves
from ..map import piece_drawing
from ..session.controller import Controller
from ..ui.canvas import Box, Canvas, Tip
from ..ui.theme import ALARM, ASIDE, GREEN, SMALL, STRONG, Style
from ..ui.widgets import button, cut_right, cut_top, split_columns
from .decorations import invader_colour, on_paper

_NARROW = 93  # a button that has no room for its price
KEYS = {"f": "attack", "p": "pacify", "c": "recruit", "d": "draw", "s": "sail", "b": "ability"}
KEYS |= {"t": "entrench", "i": "drill"}


def order_tip(controller: Controller, order: Order, title: str, text: str, rule: str) -> Tip:
    lines = [text]
    if order in controller.legal and not controller.waiting:
        preview = controller.preview((order,))
        lines += descriptions.odds(preview, changes_only=order.verb in ("play", "ability"))
        if preview.attack and order.verb == "attack" and len(preview.attack.dispersed) > 2:
            each = enumerate(map(percent, preview.attack.dispersed))
            lines.append(
                "\n".join(f"   {counted(n, 'band')} dispersed: {chance}" for n, chance in each)
            )
    if whole := controller.only_target(order):
        lines.append(f"Its only target is {glossary.town(controller.scenario, whole.town)}.")
    refusal = controller.refusal(order)
    view, result = controller.shown, controller.consequences(order)
    lines += [str(move) for move in track_moves(view, result)]
    return Tip(title, lines, refusal or " ".join(mark_warnings(view, result)), rule=rule)


def press(controller: Controller, order: Order, name: str) -> None:
    """Give or aim an order. One that would lose the game must be pressed twice."""
    warning = f"{name} would lose you the game. Press it again to go on, or Escape."
    if controller.consequences(order).loses and controller.notice != warning:
        controller.notice = warning
    else:
        controller.give_or_aim(order, name)


def _order_words(controller: Controller) -> dict[str, OrderWords]:
    """Return the words for each of the chosen general's orders, by verb."""
    scenario, commander = controller.scenario, controller.scenario.generals[controller.chosen]
    attack = f"Roll a die for each band in his town, at {scenario.costs.attack} AP a band."
    draw = f"In a port, draw {scenario.hand.draw}. A hand holds {scenario.hand.limit}."
    recruit = "In a city with no enemy, replace a lost regiment."
    offers = {
        "attack": OrderWords("Attack", attack, "3.7"),
        "pacify": OrderWords("Pacify", "Remove the Pillaged marker in his town.", "3.12"),
        "recruit": OrderWords("Recruit", recruit, "3.11"),
        "draw": OrderWords("Draw cards" if scenario.hand.draw > 1 else "Draw a card", draw, "3.9"),
        "sail": OrderWords("Sail", "From a port to any other.", "3.5", needs_target=True),
    }
    if ability := commander.ability:
        notes = controller.consequences(Order("ability", controller.chosen)).notes(scenario)
        text = f"Once a turn. {card_or_ability_words(scenario, ability, notes)}"
        offers["ability"] = OrderWords(ability.name, text, commander.rule)
    if scenario.costs.entrench:
        works = scenario.battle and change_words(scenario.battle.garrison)
        text = "Garrison his town, which cancels the next band to rise there."
        text += f" In a battle there, {works} in every round." if works else ""
        offers["entrench"] = OrderWords("Entrench", text, "12.7")
    if scenario.costs.drill:
        text = f"Season {DRILLED} raw regiments. Until then, they roll half their dice in a battle."
        offers["drill"] = OrderWords("Drill", text, "12.7")
    return offers | optional_offers(scenario)


def press_order(controller: Controller, verb: str) -> None:
    if offer := _order_words(controller).get(verb):
        press(controller, Order(verb, controller.chosen), offer.name)


def _price(controller: Controller, order: Order) -> str:
    cost, ability = controller.cost(order), controller.scenario.generals[order.general].ability
    if order.verb == "attack" and not cost:
        return f"{controller.scenario.costs.attack} AP a band"
    burns = order.verb == "ability" and ability and getattr(ability.effect, "pillages", False)
    return "burns" if burns and not cost else f"{cost} AP"


def order_button(canvas: Canvas, controller: Controller, box: Box, verb: str) -> None:
    _button(canvas, controller, box, verb, _order_words(controller)[verb])


def _button(canvas: Canvas, controller: Controller, box: Box, verb: str, words: OrderWords) -> None:
    name, text, rule, needs_target = words
    order = Order(verb, controller.chosen)
    note = _price(controller, order)
    if box.width < _NARROW:
        text, note = f"{text} {note}.", ""
    text += "".join(f" ({key.upper()})" for key, its in KEYS.items() if its == verb)
    label, action = f"{name}…" if needs_target else name, partial(press_order, controller, verb)
    tip = partial(order_tip, controller, order, name, text, rule)
    able, primary = controller.allows(order), verb in ("attack", "pacify")
    button(canvas, verb, box, label, action, note=note, tip=tip, enabled=able, primary=primary)


def _fill_button(canvas: Canvas, controller: Controller, box: Box) -> None:
    tip = partial(Tip, "Fill his hand", ["Draw until his hand is full, or his AP are spent."])
    button(canvas, "fill", box, "Fill", controller.fill_hand, tip=tip, size=13)


def rally_button(canvas: Canvas, controller: Controller, box: Box) -> None:
    tip, able = partial(_rally_tip, controller), bool(controller.generals_in_reach())
    button(canvas, "rally", box, "Rally", controller.rally, tip=tip, enabled=able, size=13)


def _rally_tip(controller: Controller) -> Tip:
    scenario, town = controller.scenario, controller.shown.generals[controller.chosen].town
    lines = [f"Every general who can reach {glossary.town(scenario, town)} marches there."]
    lines += [
        f"{glossary.general(scenario, name)}: {controller.game.routes(name).costs[town]} AP."
        for name in controller.generals_in_reach()
    ]
    refusal = "" if controller.generals_in_reach() else "No other general can."
    return Tip("Rally to him", lines, refusal, rule="3.3")


def _status_line(controller: Controller) -> tuple[str, Style]:
    """Return the line under the buttons: how to aim, the odds in his town, or how to march."""
    if controller.aim:
        return f"{controller.aim.name}: click a town in a gold ring. Escape cancels.", SMALL.at(13)
    attack = Order("attack", controller.chosen)
    town = controller.shown.generals[controller.chosen].town
    if odds := battle_in(controller.shown, town, False):
        return descriptions.battle(odds), SMALL.at(13)
    if attack in controller.legal:
        return descriptions.odds(controller.preview((attack,)))[0], SMALL.at(13)
    hint = "To march, click a town, or drag any general to it. Point first for the odds and the AP."
    return hint if controller.reach else "", ASIDE


def draw_orders(canvas: Canvas, controller: Controller, box: Box) -> None:
    """Draw the order buttons, and cut the room that they take from the top of `box`."""
    optional = optional_offers(controller.scenario)
    # The buttons stay while the enemy moves, so they cannot go by the question in hand.
    asked = next(q for q in controller.rules.questions.values() if q.panel == Panel.ORDERS)
    extra = [verb for verb in optional if verb in asked.verb_named]
    words = _order_words(controller)
    useless = () if controller.scenario.board.ports else ("draw", "sail")
    verbs = [verb for verb in words if verb not in (*optional, *useless)]
    height, gap = (26, 4) if box.height > 340 else (23, 3)
    for group, columns in ((verbs, 2), (extra, 3 if len(extra) > 2 else 2)):
        for first in range(0, len(group), columns):
            places = split_columns(cut_top(box, height, gap), columns, gap)
            for verb, place in zip(group[first : first + columns], places, strict=False):
                if verb == "draw" and controller.can_draw_twice():
                    _fill_button(canvas, controller, cut_right(place, 34))
                    words[verb] = words[verb]._replace(name="Draw")
                _button(canvas, controller, place, verb, words[verb])
    strip, roll = cut_top(box, 58 if box.height > 200 else 50, 2), controller.playback.roll
    if roll and getattr(roll, "general", controller.chosen) == controller.chosen:
        draw_roll(canvas, controller, cut_top(strip, 21 if strip.height > 55 else 17, 2))
    _warn_of_ability(canvas, controller, strip)
    if ready := ready_cards_line(controller, controller.chosen):
        canvas.text(ready, cut_top(strip, 16).midleft, SMALL.in_(GREEN), room=box.width)
    text, style = _status_line(controller) if controller.panel == Panel.ORDERS else ("", ASIDE)
    if canvas.height_of(text, style, box.width) <= strip.height + 2:
        canvas.paragraph(text, strip.topleft, box.width, style)


def _warn_of_ability(canvas: Canvas, controller: Controller, box: Box) -> None:
    order = Order("ability", controller.chosen)
    ability, view = controller.scenario.generals[order.general].ability, controller.shown
    if ability and (warning := short_warning(view, controller.consequences(order))):
        row, text = cut_top(box, 15), f"{ability.name}: {warning}."
        canvas.art("warning", (row.left + 6, row.centery), 13)
        style = STRONG.at(12.5).in_(ALARM)
        canvas.text(text, (row.left + 16, row.centery), style, room=row.width - 16)


def ready_cards_line(controller: Controller, general: str) -> str:
    army = controller.shown.generals[general]
    ability = controller.scenario.generals[general].ability
    names = [controller.scenario.assets[card].name for card in army.waiting]
    names += [ability.name] if ability and army.ability_waiting else []
    return f"Ready: {listed(names)}." if names else ""


def draw_roll(canvas: Canvas, controller: Controller, box: Box) -> None:
    """Draw the last dice, which tumble for a moment before they show their faces."""
    playback = controller.playback
    roll = playback.roll
    assert roll
    if rolling := playback.tumble(canvas.now, type(roll)):
        piece_drawing.dice(canvas, box, piece_drawing.tumbling(len(roll.dice), rolling))
        return
    scenario, theirs = controller.scenario, getattr(roll, "side", "") == FRENCH
    colour = on_paper(invader_colour(scenario) if theirs else scenario.sides.british_colour)
    corner = box.right, box.top + min(12, box.height / 2)
    taken = canvas.text(counted(len(roll.hits), "hit"), corner, SMALL, "right")
    room = Box(box.topleft, (box.width - taken - 4, box.height))
    piece_drawing.dice(canvas, room, roll.dice, roll.hits, colour)
