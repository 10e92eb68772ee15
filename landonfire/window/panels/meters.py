"""How near each ending is, the event in play, and the French."""

from collections.abc import Callable
from functools import partial

from ...rules.forecast.outlook import turns_from_capital
from ...rules.view import View
from .. import pieces, wording
from ..canvas import Box, Canvas, Point, Tip
from ..map.tips import french_tip
from ..theme import ALARM, ASIDE, BLUE, BODY, BRIGHT, FAINT, GREEN, HEADING, INK, SMALL, STRONG
from ..widgets import cut, gauge, panel
from ..wording import counted

_ROW = 21


def _meter(
    canvas: Canvas,
    key: str,
    row: Box,
    icon: Callable[[Point], object],
    tip: Tip,
    level: tuple[int, int, int],
    colour: str = FAINT,
) -> None:
    """`level` is the value, the value that sounds the alarm, and the limit."""
    value, alarm, limit = level
    canvas.hot(f"meter:{key}", row, tip=lambda: tip)
    alarmed = value >= alarm
    if alarmed:
        canvas.fill(row.inflate(6, -1), "#f3cdb4", 3)
    style = STRONG.at(13.5).in_(ALARM) if alarmed else BODY.at(13.5)
    icon((row.left + 8, row.centery))
    canvas.text(tip.title, (row.left + 21, row.centery), style, room=104)
    bar = Box(row.left + 129, row.centery - 4, row.width - 174, 8)
    gauge(canvas, bar, value, limit, ALARM if alarmed else colour)
    canvas.text(f"{value}/{limit}", row.midright, style, "right")


def draw_meters(canvas: Canvas, view: View, column: Box) -> None:
    """Takes what it needs from the top of `column`."""
    scenario = view.scenario
    endings, alarms, french = scenario.endings, scenario.alarms, scenario.sides.french
    capital = wording.town(scenario, scenario.board.capital)
    box = panel(canvas, cut(column, 80 + _ROW * (3 + len(scenario.factions)), 4))
    title = cut(box, 26)
    canvas.text(f"Turn {view.turn}", title.midleft, STRONG.at(20))
    canvas.text(f"{view.phase} phase", title.midright, ASIDE.at(14), "right")

    canvas.text("To win, fill this", cut(box, 18).midleft, ASIDE)
    goal = f"Destroy {counted(endings.victories, f'{french} army', f'{french} armies')} to win."
    _meter(
        *(canvas, "victories", cut(box, _ROW)),
        lambda at: pieces.french_flag(canvas, scenario, Box(at[0] - 9, at[1] - 5, 18, 10)),
        Tip("Armies beaten", [goal], rule="1.1"),
        (len(view.destroyed), endings.victories + 1, endings.victories),
        GREEN,
    )
    canvas.text("Let none of these reach its limit", cut(box, 19).midleft, ASIDE)
    pillage = (
        f"{endings.markers} Pillaged towns bring anarchy. A town with "
        f"{scenario.rebels.pillage_bands} bands and no army is Pillaged at the turn's end."
    )
    _meter(
        *(canvas, "markers", cut(box, _ROW), lambda at: canvas.art("flame", at, 16)),
        Tip("Pillaged towns", [pillage], rule="1.2"),
        (len(view.pillaged), alarms.markers, endings.markers),
    )
    for name, faction in scenario.factions.items():
        overrun = f"You lose if they need more than {faction.bands} bands."
        _meter(
            *(canvas, name, cut(box, _ROW), partial(pieces.band, canvas, scenario, name, size=16)),
            Tip(
                faction.name,
                [overrun, *wording.faction(scenario, name)],
                "",
                faction.history,
                "1.3, 8.1",
            ),
            (view.band_count(name), min(alarms.bands, faction.bands), faction.bands),
        )
    risen = (
        f"You lose with {endings.capital_bands} bands in {capital}. "
        f"At most {scenario.rebels.capital_room} arrive in a turn."
    )
    _meter(
        *(canvas, "capital", cut(box, _ROW), lambda at: canvas.art("capital", at, 17)),
        Tip(f"Bands in {capital}", [risen], rule="1.5"),
        (
            len(view.bands.get(scenario.board.capital, ())),
            alarms.capital_bands,
            endings.capital_bands,
        ),
    )


def draw_french(canvas: Canvas, view: View, column: Box) -> None:
    scenario = view.scenario
    capital, french = wording.town(scenario, scenario.board.capital), scenario.sides.french
    box = panel(canvas, cut(column, 38 + _ROW * len(view.french), 4))
    title = cut(box, 22)
    width = canvas.text(f"The {french}", title.midleft, HEADING.at(17), room=110)
    chance = f"{wording.percent(view.sailing_chance)} to sail at the next event"
    canvas.text(chance, title.midright, ASIDE, "right", room=box.width - width - 6)
    about = (
        f"An expedition lands the turn after it sails, then marches on {capital}. If it gets "
        "there, you lose."
    )
    canvas.hot("meter:sailing", title, tip=lambda: Tip(f"The {french}", [about], rule="1.4, 7"))
    for name, army in view.french.items():
        row, turns = cut(box, _ROW), turns_from_capital(view, name)
        canvas.hot(f"meter:{name}", row, tip=partial(french_tip, view, name))
        alarmed = turns is not None and turns <= scenario.alarms.french_turns
        if alarmed:
            canvas.fill(row.inflate(6, -1), "#f3cdb4", 3)
        pieces.french_flag(
            canvas, scenario, Box(row.left, row.centery - 7, *pieces.FLAG), str(army.regiments)
        )
        spec = scenario.expeditions[name]
        width = canvas.text(spec.name, (row.left + 31, row.centery), STRONG.in_(BLUE), room=90)
        ports = " or ".join(wording.town(scenario, p) for p, weight in spec.ports.items() if weight)
        where = (
            f"at sea, for {ports}" if turns is None else f"{counted(turns, 'turn')} from {capital}"
        )
        style = STRONG.at(13.5).in_(ALARM) if alarmed else BODY.at(13.5)
        canvas.text(where, row.midright, style, "right", room=row.width - width - 37)


def draw_event(canvas: Canvas, view: View, column: Box) -> None:
    if not view.events_drawn:
        return
    name = view.events_drawn[-1]
    event, stays = view.scenario.events[name], name in view.in_play
    text = wording.event(view.scenario, event)
    sheet = cut(column, 40 + canvas.height_of(text, SMALL, column.width - 20), 4)
    box = panel(canvas, sheet, BRIGHT)
    canvas.hot("event", sheet, tip=lambda: Tip(event.name, [text], aside=event.history, rule="9"))
    title = cut(box, 22)
    state = STRONG.at(12.5).in_(ALARM) if stays else ASIDE
    width = canvas.text("in play" if stays else "last event", title.midright, state, "right")
    canvas.text(event.name, title.midleft, HEADING.at(17), room=box.width - width - 6)
    canvas.paragraph(text, box.topleft, box.width, SMALL.in_(INK if stays else FAINT))
