"""The sheets that lie beside the map: each general's mat, the turn track and the other tracks."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from math import ceil

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..rules.queries import (
    change_words,
    every_effect,
    plotting_factions,
    rising_factions,
    ruleset_of,
)
from ..scenario import Scenario
from ..scenario.language import Condition
from ..scenario.phrasing import counted
from ..scenario.value_types import parse_dice
from ..text import descriptions, glossary
from ..text.rulebook import trigger_name
from ..text.tracks import marks_of
from ..text.vocabulary import date_of
from . import art, grounds
from .counters import TURNS
from .pages import HEIGHT, WIDTH, Drawing, Sheet
from .shapes import COUNTER, CREAM, FAINT, INK, RULE, SHADE, WHITE, Box, panel
from .typesetting import BOLD, DISPLAY, ITALIC, REGULAR, LeadAndText, block, height_of, line

PlayAid = tuple[float, Drawing]  # with its height

_GAP, _TITLE = 4 * mm, 9 * mm
_ACROSS = round(WIDTH / COUNTER)
_LONGEST = 48  # boxes in a track; a longer one is kept in pencil
_MARKED = "#f3cdb4"
_MAT, _MOST_MAT, _MAT_WORDS = 30 * mm, 100 * mm, 79 * mm


def play_aid_sheets(scenario: Scenario) -> list[Sheet]:
    displays: list[PlayAid] = [
        *(_mat(scenario, name) for name in scenario.generals),
        (_TITLE + 10 * mm * TURNS, partial(_turns, scenario)),
        *(_track(scenario, name) for name in scenario.tracks),
        *_day_of_battle(scenario),
        *_records(scenario),
    ]
    pages: list[list[PlayAid]] = []
    for display in displays:  # each goes on the first page that has room
        roomy = (p for p in pages if sum(h + _GAP for h, _ in p) + display[0] <= HEIGHT + 0.1)
        if (page := next(roomy, None)) is None:
            pages.append(page := [])
        page.append(display)
    return [Sheet(partial(_stacked, page), "Lay these beside the map.") for page in pages]


def _stacked(displays: list[PlayAid], canvas: Canvas, page: Box) -> None:
    for height, draw in displays:
        draw(canvas, page.split_top(height)[0])
        page = page.split_top(height + _GAP)[1]


def _titled(canvas: Canvas, title: str, box: Box) -> Box:
    head, rest = box.split_top(_TITLE)
    line(canvas, title, head, 16, DISPLAY, align=0)
    return rest


def _boxes(canvas: Canvas, box: Box, values: range, notes: dict[int, str]) -> None:
    for value, cell in zip(values, box.cells(COUNTER, COUNTER), strict=False):
        panel(canvas, cell, _MARKED if value in notes else CREAM, INK)
        line(canvas, str(value), cell.inset(mm), 16, REGULAR, INK if value in notes else FAINT)
        line(canvas, notes.get(value, ""), cell._replace(height=5 * mm), 7, ITALIC)


def mat_text(scenario: Scenario, name: str) -> list[LeadAndText]:
    """Return what a general's mat says. A draft sets his gifts apart from his weaknesses."""
    general = scenario.generals[name]
    army = counted(general.regiments, "regiment") + "."
    start = f"Starts in {glossary.town(scenario, general.at or scenario.board.capital)}."
    gifts, weaknesses = descriptions.gifts(scenario, name), descriptions.weaknesses(scenario, name)
    if ability := general.ability:
        price = "" if scenario.staff else f", for {ability.cost} AP"  # A draft's words have it.
        gifts = [f"{g} Once a turn{price}." if g.startswith(ability.name) else g for g in gifts]
    if not scenario.staff:
        return [(army, " ".join([start, *gifts, *weaknesses]))]
    text = [(army, start), *(("", each) for each in gifts)]
    return [*text, ("But:", " ".join(weaknesses))] if weaknesses else text


def _mat(scenario: Scenario, name: str) -> PlayAid:
    general, roll = scenario.generals[name], parse_dice(scenario.muster.dice)
    rows = max(1, min(3, ceil((6 * roll.dice + roll.plus + general.ap + 4) / _ACROSS)))
    text, height = mat_text(scenario, name), _MAT
    around = _TITLE + 4 * mm
    smallest = 9.5 if scenario.staff else 8  # In a draft, the mats are read side by side.
    if around + height_of(text, _MAT_WORDS, smallest) > _MAT:
        height = min(_MOST_MAT, around + height_of(text, _MAT_WORDS, 9.5) + mm)

    def draw(canvas: Canvas, box: Box) -> None:
        head, track = box.split_top(height)
        panel(canvas, head, WHITE, INK)
        portrait, rest = head.inset(2 * mm).split_left(24 * mm)
        art.medallion(canvas, scenario, name, portrait)
        words, camp = rest.inset(2 * mm, 0).split_left(82 * mm)
        words = _titled(canvas, general.name, words.split_left(_MAT_WORDS)[0])
        block(canvas, text, words, 9.5)
        panel(canvas, camp, SHADE, RULE, radius=2 * mm)
        line(canvas, "His regiments", camp, 10, ITALIC, FAINT)
        _boxes(canvas, track, range(rows * _ACROSS), {0: "AP"})

    return height + rows * COUNTER, draw


def _named(scenario: Scenario, factions: list[str]) -> str:
    runs = ((scenario.factions[name].name, len(list(run))) for name, run in groupby(factions))
    return ", ".join(f"{name} ×{times}" if times > 1 else name for name, times in runs)


def _timed(scenario: Scenario, turn: int) -> Iterator[str]:
    """Yield the triggers and the objectives that wait for this turn."""

    def begins_now(conditions: Sequence[Condition]) -> bool:
        return any(each.count == "turn" and each.at_least == turn for each in conditions)

    for name, trigger in scenario.triggers.items():
        if begins_now(trigger.if_):
            called = [event for each in trigger.do for event in each.events_called()]
            title = scenario.events[called[0]].name if called else trigger_name(scenario, name)
            yield title if trigger.once and len(trigger.if_) == 1 else f"{title} (from now)"
    for objective in scenario.objectives.values():
        if begins_now(objective.if_):
            yield objective.name if len(objective.if_) == 1 else f"{objective.name} (from now)"


def turn_notes(scenario: Scenario, turn: int) -> list[LeadAndText]:
    """Return what the enemy does in a turn, which on screen the computer counts out."""
    leaders = [each.name for each in scenario.leaders.values() if each.turn == turn + 1]
    if scenario.leaders and (drawn := scenario.leadership.turns.count(turn + 1)):
        leaders.append(counted(drawn, "drawn leader"))
    sailing = (each.name for each in scenario.expeditions.values() if each.turn == turn)
    notes = [
        ("This turn:", ", ".join(_timed(scenario, turn))),
        ("Sets out:", ", ".join(sailing)),
        ("Plots:", _named(scenario, plotting_factions(scenario, turn))),
        ("Announce:", ", ".join(leaders)),
        ("Risings:", _named(scenario, rising_factions(scenario, turn))),
    ]
    return [note for note in notes if note[1]]


def _turns(scenario: Scenario, canvas: Canvas, box: Box) -> None:
    box = _titled(canvas, "The turn track", box)
    cells = sorted(box.cells(box.width / 2, box.height / (TURNS // 2)), key=lambda cell: cell.x)
    for turn, cell in enumerate(cells, 1):
        panel(canvas, cell, WHITE, INK)
        number, notes = cell.split_left(COUNTER + 2 * mm)
        panel(canvas, number, CREAM, INK)
        line(canvas, str(turn), number, 18, REGULAR, FAINT)
        if scenario.calendar:
            foot = number._replace(height=5 * mm).inset(mm / 2, 0)
            line(canvas, date_of(scenario.calendar, turn), foot, 8, ITALIC)
        block(canvas, turn_notes(scenario, turn), notes.inset(2 * mm, 1.2 * mm), 9, more="… (8.3)")


def _track(scenario: Scenario, name: str) -> PlayAid:
    track, marks = scenario.tracks[name], marks_of(scenario, name)
    values = range(track.least, track.most + 1)
    notes = {mark.value: "" for mark in marks} | {track.start: "start"}
    text = [(f"At {mark.value}.", str(mark)) for mark in marks]
    boxes = COUNTER * ceil(len(values) / _ACROSS)
    if len(values) > _LONGEST:
        boxes = COUNTER
        note = f"Keep it in pencil: {track.least} to {track.most}, from {track.start}."
        text.insert(0, ("", note))

    def draw(canvas: Canvas, box: Box) -> None:
        row, words = _titled(canvas, track.name, box).split_top(boxes)
        if len(values) > _LONGEST:
            panel(canvas, row, WHITE, INK)
        else:
            _boxes(canvas, row, values, notes)
        block(canvas, text, words.inset(0, 1.5 * mm), 9.5, more="… (11.3)")

    return _TITLE + boxes + min(60 * mm, height_of(text, WIDTH, 9.5) + 3.5 * mm), draw


def _day_of_battle(scenario: Scenario) -> Iterator[PlayAid]:
    """Yield the key to the ground, over a track of rounds under which his intents are laid."""
    if not (battle := scenario.battle):
        return
    key_height = max(4, len(grounds.terrains(scenario))) * grounds.KEY_ROW
    works = change_words(battle.garrison)
    notes = [("A garrison:", f"{works}.")] if works else []
    notes += [
        ("Dice:", "one for each regiment in the front, or for two raw ones. Halve, then add."),
        ("Limits:", "at least one die, hitting on 2+ at best and on 6 at worst."),
    ]

    def draw(canvas: Canvas, box: Box) -> None:
        upper, track = _titled(canvas, "The day of battle", box).split_top(key_height + 2 * mm)
        key, words = upper.split_left(WIDTH / 2)
        grounds.key(canvas, scenario, key)
        block(canvas, notes, words.inset(2 * mm, 1.5 * mm), 9.5)
        for number, cell in enumerate(track.cells(WIDTH / battle.rounds, COUNTER), 1):
            panel(canvas, cell, CREAM, INK)
            night = ", then night" if number == battle.rounds else ""
            line(canvas, f"Round {number}{night}", cell.inset(mm), 13, REGULAR, FAINT)

    yield _TITLE + key_height + 2 * mm + COUNTER, draw


def _pencil_table(title: str, names: list[str], columns: list[str]) -> PlayAid:
    def draw(canvas: Canvas, box: Box) -> None:
        rows = _titled(canvas, title, box).cells(box.width, 6 * mm)
        for place, (name, row) in enumerate(zip(["", *names], rows, strict=False)):
            label, rest = row.split_left(54 * mm)
            panel(canvas, label, CREAM, RULE)
            line(canvas, name, label.inset(1.5 * mm, 0), 9, align=0)
            cells = rest.cells(rest.width / len(columns), rest.height)
            for column, cell in zip(columns, cells, strict=True):
                panel(canvas, cell, WHITE if place else CREAM, RULE)
                line(canvas, "" if place else column, cell, 8, BOLD)

    return _TITLE + 6 * mm * (len(names) + 1), draw


def _records(scenario: Scenario) -> Iterator[PlayAid]:
    """Yield the tables for numbers that are easier to keep in pencil than with counters."""
    board, kinds = scenario.board, {each.kind for each in every_effect(scenario)}
    names = [f"New bands in {glossary.capital(scenario)}"]
    for kind, words in (("muster", "AP"), ("march", "links"), ("landing", "regiments")):
        if f"next-{kind}" in kinds or (kind == "landing" and "reinforce" in kinds):
            what = "invader" if kind == "landing" and not board.ports else kind
            names.append(f"Next {what}: {words}, + or −")
    if scenario.adversaries and "hinder" in kinds:
        names.append("Towns that the design needs")
    turns = [str(turn) for turn in range(1, TURNS + 1)]
    yield _pencil_table("In pencil, turn by turn", names, turns)
    if "output" in ruleset_of(scenario).chits:
        cities = [f"{board.towns[city].name} ({board.towns[city].pp} PP)" for city in board.cities]
        for start in range(0, len(cities), 36):
            yield _pencil_table("Output left", cities[start : start + 36], turns)
