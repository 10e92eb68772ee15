"""The turn, and how near each ending is."""

from collections import Counter
from functools import partial

from ....rules.queries import View, count_for, throws_left
from ....scenario.phrasing import counted
from ....scenario.value_types import parse_dice
from ....text import descriptions, glossary
from ....text.scenario_rules import objective_words
from ...map import piece_drawing
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ASIDE, BODY, GOLD, STRONG, TITLE
from ...ui.widgets import cut_top, split_columns
from ..decorations import CREAM, DIM, FIRE, LEATHER, WORN, leather_panel
from .enemy_portraits import PORTRAITS_HEIGHT, draw_enemy_portraits
from .tracks import TRACK_HEIGHT, draw_track

_TITLE, _ROW, _BANDS = 30, 21, 26
_MOST_OBJECTIVES = 3


def _objectives(view: View) -> list[str]:
    """Return the objectives that no track shows as a mark."""
    objectives = view.scenario.objectives
    plain = [name for name, each in objectives.items() if not any(c.track for c in each.if_)]
    return plain[:_MOST_OBJECTIVES]


def _band_rows(view: View) -> int:
    return -(-(len(view.scenario.factions) + 1) // 5)


def meters_height(view: View) -> float:
    rows = _ROW * (
        1 + len(_objectives(view)) + bool(view.pieces_of("reform"))
    ) + _BANDS * _band_rows(view)
    return 12 + _TITLE + PORTRAITS_HEIGHT + rows + TRACK_HEIGHT * len(view.scenario.tracks)


def meters_state(view: View) -> object:
    counts = [view.band_count(name) for name in view.scenario.factions]
    in_capital = len(view.bands.get(view.scenario.board.capital, ()))
    pieces_shown = [
        view.pieces_of(kind) for kind in ("track", "throws", "captive", "awaited", "reform")
    ]
    objectives = [_progress(view, name) for name in _objectives(view)]
    rebels = counts, in_capital, len(view.pillaged), view.leaders
    return view.turn, view.phase, view.french, view.destroyed, rebels, pieces_shown, objectives


def draw_meters(canvas: Canvas, sheet: Box, view: View) -> None:
    box = leather_panel(canvas, sheet)
    title = cut_top(box, _TITLE)
    heading, room = f"Turn {view.turn}", title.width - 82
    width = canvas.text(heading, title.midleft, TITLE.at(27).in_(GOLD), room=room)
    if width < room * 0.65 or not view.scenario.calendar:  # A month leaves no room for the phase.
        at = title.left + width + 8, title.centery + 3
        canvas.text(view.phase, at, ASIDE.at(13.5).in_(DIM))
    if view.scenario.muster.even:
        _throws(canvas, Box(title.right - 78, title.top + 2, 78, title.height - 6), view)
    draw_enemy_portraits(canvas, cut_top(box, PORTRAITS_HEIGHT), view)
    for name in _objectives(view):
        _objective(canvas, cut_top(box, _ROW), view, name)
    if view.pieces_of("reform"):
        _reforms(canvas, cut_top(box, _ROW), view)
    for name in view.scenario.tracks:
        draw_track(canvas, cut_top(box, TRACK_HEIGHT), view, name)
    _markers(canvas, cut_top(box, _ROW), view)
    _bands(canvas, box, view)


def _throws(canvas: Canvas, box: Box, view: View) -> None:
    roll, left = parse_dice(view.scenario.muster.dice), throws_left(view)
    counts = Counter(sum(throw) + roll.plus for throw in left)
    totals = range(roll.dice + roll.plus, 6 * roll.dice + roll.plus + 1)
    lines = [
        f"Musters are dealt without repeats. {counted(len(left), 'throw is', 'throws are')} left, "
        f"worth {sum(counts.elements()) / len(left):.1f} AP on average.",
        "\n".join(f"   {total} AP: {counts[total]}" for total in totals if counts[total]),
    ]
    tip = partial(Tip, "Musters to come", lines, rule="11.8")
    canvas.hot("meter:throws", box, tip=tip, group="meters")
    style = ASIDE.at(11).in_(DIM)
    canvas.text("AP dice to come", (box.centerx, box.bottom - 3), style, "centre", room=box.width)
    chart = Box(box.topleft, (box.width, box.height - 10))
    for total, bar in zip(totals, split_columns(chart, len(totals), 1.5), strict=True):
        height = max(1, bar.height * counts[total] / max(counts.values()))
        colour = DIM if counts[total] else WORN
        canvas.fill(Box(bar.left, bar.bottom - height, bar.width, height), colour)


def _reforms(canvas: Canvas, row: Box, view: View) -> None:
    scenario, made = view.scenario, view.pieces_of("reform")
    lines = [f"{scenario.reforms[n].name}. {descriptions.reform(scenario, n)}" for n in made]
    canvas.hot(
        "meter:reforms", row, tip=partial(Tip, "Reforms", lines, rule="14.2"), group="meters"
    )
    *earlier, latest = (scenario.reforms[name].name for name in made)
    names = (
        " · ".join([*earlier, latest]) if len(made) < 3 else f"{latest}, and {len(earlier)} more"
    )
    canvas.art("scroll", (row.left + 7, row.centery), 15)
    canvas.text(names, (row.left + 19, row.centery), BODY.at(13).in_(GOLD), room=row.width - 19)


def _progress(view: View, name: str) -> str:
    conditions = [each for each in view.scenario.objectives[name].if_ if each.count]
    return ", ".join(
        f"{count_for(view, each)}/{each.at_most if each.at_least is None else each.at_least}"
        for each in conditions[:2]
    )


def _objective(canvas: Canvas, row: Box, view: View, name: str) -> None:
    objective = view.scenario.objectives[name]
    lines, wins = [objective_words(view.scenario, name)], objective.outcome == "victory"
    tip = partial(Tip, objective.name, lines, aside=objective.history, rule="11.6")
    canvas.hot(f"meter:objective:{name}", row, tip=tip, group="meters")
    style = STRONG.at(13).in_(GOLD if wins else CREAM)
    taken = canvas.text(_progress(view, name), row.midright, style, "right")
    label = f"{'Win' if wins else 'Lose'}: {objective.name}"
    canvas.text(label, row.midleft, BODY.at(13).in_(style.colour), room=row.width - taken - 6)


def _markers(canvas: Canvas, row: Box, view: View) -> None:
    scenario, count = view.scenario, len(view.pillaged)
    limit, alarmed = scenario.endings.markers, count >= scenario.alarms.markers
    about = (
        f"{limit} Pillaged towns bring anarchy. A town with "
        f"{scenario.rebels.pillage_bands} bands and no army is Pillaged at the turn's end."
    )
    tip = partial(Tip, "Pillaged towns", [about], rule="1.2")
    canvas.hot("meter:markers", row, tip=tip, group="meters")
    style = STRONG.at(13.5).in_(FIRE if alarmed else CREAM)
    canvas.text("Pillaged", row.midleft, style if alarmed else BODY.at(13.5).in_(CREAM))
    canvas.text(f"{count}/{limit}", row.midright, style, "right")
    flames, shown = Box(row.left + 56, row.top, row.width - 98, row.height), min(limit, 20)
    for number, cell in enumerate(split_columns(flames, shown, 0)):
        if number < count * shown / limit:
            canvas.art("flame", cell.center, 17)
        else:
            canvas.circle(cell.center, 3.2, WORN)
    if alarmed:
        canvas.outline(row.inflate(8, 0), FIRE, 1, 3)


def _bands(canvas: Canvas, box: Box, view: View) -> None:
    """Draw a meter of the bands of each faction, and one of the bands in the capital."""
    scenario, capital = view.scenario, glossary.capital(view.scenario)
    columns = min(5, len(scenario.factions) + 1)
    cells = [
        c for _ in range(_band_rows(view)) for c in split_columns(cut_top(box, _BANDS), columns, 3)
    ]
    for (name, faction), cell in zip(scenario.factions.items(), cells, strict=False):
        overrun = (
            f"They have {faction.bands} bands. Once all are out, the next to rise loses you the "
            "game."
        )
        lines = [overrun, *descriptions.faction(scenario, name)]
        level = view.band_count(name), min(scenario.alarms.bands, faction.bands), faction.bands
        _meter(canvas, name, cell, Tip(faction.name, lines, "", faction.history, "1.3"), level)
        piece_drawing.band(canvas, scenario, name, (cell.left + 8, cell.top + 11), 17)
    risen = (
        f"You lose with {scenario.endings.capital_bands} bands in {capital}. "
        f"At most {scenario.rebels.capital_room} arrive in a turn."
    )
    cell, there = cells[len(scenario.factions)], len(view.bands.get(scenario.board.capital, ()))
    level = there, scenario.alarms.capital_bands, scenario.endings.capital_bands
    _meter(canvas, "capital", cell, Tip(f"Bands in {capital}", [risen], rule="1.5"), level)
    canvas.art("capital", (cell.left + 8, cell.top + 11), 17)


def _meter(canvas: Canvas, key: str, cell: Box, tip: Tip, level: tuple[int, int, int]) -> None:
    """Draw one meter. `level` holds its value, the value that sounds the alarm, and the limit."""
    value, alarm, limit = level
    canvas.hot(f"meter:{key}", cell, tip=lambda: tip, group="meters")
    if alarmed := value >= alarm:
        canvas.fill(Box(cell.left - 2, cell.top + 1, cell.width + 3, 20), FIRE, 3)
    style = STRONG.at(12.5).in_(LEATHER) if alarmed else BODY.at(12.5).in_(CREAM)
    canvas.text(f"{value}/{limit}", (cell.left + 18, cell.top + 11), style, room=cell.width - 18)
    bar = Box(cell.left, cell.bottom - 4, cell.width - 2, 3)
    canvas.fill(bar, WORN)
    canvas.fill(Box(bar.topleft, (bar.width * min(1, value / limit), 3)), FIRE if alarmed else DIM)
