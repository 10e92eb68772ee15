"""The tactics of a round, as cards that give their exact effect. They are not ranked."""

from functools import partial

from ....rules.queries import (
    Order,
    Round,
    Today,
    change_words,
    choice_order,
    intent_of,
    is_prevented,
    round_words,
    script_words,
    tactic_words,
    triggers_in_force,
)
from ....scenario import Scenario
from ....scenario.battle_day import Tactic
from ....scenario.phrasing import counted, listed, percent
from ....text.battle_day import onward_words, tactic_owner
from ....text.scenario_rules import reaction_words
from ...map.portraits import vignette
from ...session.controller import Controller
from ...session.order_sequences import FIGHT
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ALARM, ASIDE, GOLD, GREEN, SMALL, STRONG, Style
from ...ui.widgets import button, cut_bottom, cut_right, cut_top, grid, tile

_LEAST_WIDTH = 62  # Of a card, below which they take two rows.
_NARROW, _LOW = 64, 85  # Sizes of a card, below which it says less.
_WORTH_TELLING = 0.05  # The chance of destroying him now, from which every card gives its own.
_DISENGAGE = Order("disengage")


def give_tactic(controller: Controller, now: Today, tactic: str) -> None:
    """Choose a tactic, opening the battle if need be. To risk a general takes two presses."""
    order, fought, rounds = choice_order(tactic), now.rounds()[tactic], now.rounds().values()
    is_needless = controller.allows(_DISENGAGE) or not all(map(now.generals_lost, rounds))
    name = controller.scenario.tactics[tactic].name
    warning = f"Unless it ends the battle, {name} will cost you a general. Press it again to go on."
    if now.generals_lost(fought) and is_needless and controller.notice != warning:
        controller.notice = warning
        return
    controller.give(*([FIGHT, order] if controller.allows(FIGHT) else [order]))


def draw_tactics(
    canvas: Canvas, controller: Controller, box: Box, town: str, now: Today, advised: str
) -> None:
    _draw_last_row(canvas, controller, cut_bottom(box, 24, 4), town, now)
    rounds = now.rounds()
    rows = 1 if box.width / len(rounds) >= _LEAST_WIDTH else 2
    columns = -(-len(rounds) // rows)
    box = box.inflate(min(0, 150 * columns - box.width), 0)
    places = grid(box, rows, (box.height + 3) / rows - 3, 3, columns, 3)
    for (tactic, fought), place in zip(rounds.items(), places, strict=False):
        _draw_card(canvas, controller, place, now, tactic, fought)
        if tactic == advised:
            canvas.outline(place, GOLD, 3.5, 4)


def _bearing(scenario: Scenario, now: Today, spec: Tactic, fought: Round) -> list[str]:
    """Return the generals that a tactic would cost, and whether it stops his threat."""
    intent, lines = intent_of(scenario, now.commander, now.stage.intent), []
    if fought.losses < now.stage.british and (lost := now.generals_lost(fought)):
        lines.append(f"It costs {listed([scenario.generals[name].name for name in lost])}.")
    # His threat is written on his own card, so it is not repeated on every one of these.
    if is_prevented(intent, spec) and (intent.do or now.stage.coming):
        lines.append("Stops his threat.")
    return lines


def _aftermath(scenario: Scenario, now: Today, spec: Tactic) -> list[str]:
    """Return what a tactic leads to beyond this round's dice and losses."""
    lines = [script_words(scenario, spec.do, general=True)]
    if now.stage.coming and (then := change_words(spec.next_round)):
        lines.insert(0, f"Then {then}.")
    return list(filter(None, lines))


def _heading_rows(
    box: Box, now: Today, spec: Tactic, owner: str, fought: Round
) -> list[tuple[str, Style, int]]:
    """Return a card's lines down to its losses, each with its height. A small card says less."""
    manner, dice = (
        spec.manner.capitalize(),
        f"{counted(fought.dice, 'die', 'dice')}, {fought.hit_on}+",
    )
    if box.height < _LOW:
        return [(spec.name, STRONG.at(13), 13), (f"{manner}: {dice}", SMALL.at(12.5), 13)]
    hits = f"{fought.dice * (7 - fought.hit_on) / 6:.1f} hits"
    chance = percent(now.finishes(fought)).replace("under ", "<").replace("over ", ">")
    may_end = max(map(now.finishes, now.rounds().values())) >= _WORTH_TELLING
    if box.width < _NARROW:
        first, _, rest = spec.name.partition(" ")
        name = [(line, STRONG.at(12.5), 12) for line in (first, rest)]
        outlook = [f"{chance} ends it" if may_end else hits]
    else:
        name = [(spec.name, STRONG.at(14.5), 16)]
        manner += f" · {owner}" if owner else ""
        outlook = [f"about {hits}", *[f"{chance} to finish"] * may_end]
    return [
        *name,
        (manner, ASIDE.at(12), 13),
        (dice, STRONG.at(14.5), 17),
        *((line, SMALL.at(12).in_(GREEN), 13) for line in outlook),
    ]


def _draw_card(
    canvas: Canvas,
    controller: Controller,
    place: Box,
    now: Today,
    tactic: str,
    fought: Round,
) -> None:
    scenario, spec = controller.scenario, controller.scenario.tactics[tactic]
    owner, finishes = tactic_owner(scenario, tactic, now.generals), now.finishes(fought)
    bearing = _bearing(scenario, now, spec, fought)
    lines = [tactic_words(scenario, spec), f"Here: {round_words(fought)}", *bearing]
    lines += [f"It destroys him now {percent(finishes)} of the time."] if finishes else []
    lines += [f"{owner} can do this once today."] if owner else []
    tip = partial(Tip, spec.name, lines, aside=spec.history, rule="12.3")
    give = partial(give_tactic, controller, now, tactic)
    box = tile(canvas, f"order:choose {tactic}", place, give, tip=tip).inflate(6, 2)
    if box.height > _LOW + 50:
        picture = cut_top(box, min(50, box.width * 0.58))
        vignette(canvas, scenario, tactic, picture, spec.manner, spec.picture)
    rows = [
        *_heading_rows(box, now, spec, owner, fought),
        (
            f"Lose {'all' if fought.losses >= now.stage.british else fought.losses}",
            STRONG.at(14.5).in_(ALARM),
            17,
        ),
    ]
    after = " ".join([*bearing, *_aftermath(scenario, now, spec)])
    room = box.height + 2 - sum(height for _, _, height in rows)
    if 12 * len(wrapped := canvas.lines(after, SMALL.at(11.5), box.width)) > room and after:
        wrapped = ("And more",)  # Half a sentence would mislead, and the tooltip has it all.
    rows += [(line, SMALL.at(11.5), 12) for line in wrapped]
    for text, style, height in rows:
        if box.height >= height - 2:
            canvas.text(text, cut_top(box, height).center, style, "centre", room=box.width)


def _draw_last_row(canvas: Canvas, controller: Controller, row: Box, town: str, now: Today) -> None:
    view, battle = controller.shown, controller.scenario.battle
    assert battle
    day = view.pieces_of("day")[town]
    leaving = "Each army retreats to an adjacent town, and he keeps the field."
    note = "You lose nothing in a round that destroys him."
    if day.links:
        note = onward_words(view, now.commander, day.links)
    carried = change_words(now.stage.carried)
    after = (each for each in triggers_in_force(view) if each.when == "battle-ends")
    lines = [leaving, note, *(reaction_words(view.scenario, each) for each in after)]
    tip = partial(Tip, "Fall back", lines, controller.refusal(_DISENGAGE), rule="12.1")
    if day.tactics:
        give, able = partial(controller.give, _DISENGAGE), controller.allows(_DISENGAGE)
        button(canvas, "disengage", cut_right(row, 96, 6), "Fall back", give, tip=tip, enabled=able)
    if battle.own_tactics and any(each.tactic for each in controller.scenario.generals.values()):
        left = f"Generals' tactics: {battle.own_tactics - len(now.stage.used)} left"
        canvas.text(left, cut_right(row, 140, 6).midright, SMALL.at(13), "right", room=140)
    note = f"From the last round: {carried}." if carried else note
    style = STRONG.at(13).in_(ALARM) if day.links or carried else ASIDE.at(13)
    canvas.text(note, row.midleft, style, room=row.width)
