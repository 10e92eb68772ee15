"""A track, with its marks."""

from functools import partial

from ....rules.queries import View, verdict
from ....scenario import Scenario
from ....text.tracks import TrackMark, marks_of, movers_of
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ASIDE, EMBER, GOLD, HEADING, INK, STRONG
from ...ui.widgets import cut_top, split_columns
from ..decorations import CREAM, DIM, FIRE, WORN

TRACK_HEIGHT = 54
_MOST_CELLS = 21


def _tip(view: View, name: str) -> Tip:
    track, value = view.scenario.tracks[name], view.tracks[name]
    lines = [
        f"{'In force, from' if mark.holds(value) else 'At'} {mark.value}: {mark}"
        for mark in marks_of(view.scenario, name)
    ]
    lines += movers_of(view.scenario, name)
    judged = any(c.track == name for each in view.scenario.verdicts.values() for c in each.if_)
    if judged and (peace := verdict(view)):
        lines.append(f"A victory now would be judged “{peace.name}”.")
    return Tip(f"{track.name}: {value}", lines, aside=track.history, rule="11.3")


def draw_track(canvas: Canvas, box: Box, view: View, name: str) -> None:
    track, value = view.scenario.tracks[name], view.tracks[name]
    canvas.hot(f"meter:{name}", box.copy(), tip=partial(_tip, view, name), group="meters")
    title, marks = cut_top(box, 18), marks_of(view.scenario, name)
    width = canvas.text(track.name, title.midleft, HEADING.at(16).in_(CREAM), room=title.width - 40)
    canvas.text(str(value), (title.left + width + 6, title.centery - 1), STRONG.at(17).in_(GOLD))
    _draw_scale(canvas, cut_top(box, 16, 1), view.scenario, name, value)
    ahead = [mark for mark in marks if not mark.holds(value)]
    if mark := min(ahead, key=lambda mark: abs(mark.value - value), default=None):
        near = abs(mark.value - value) <= 1
        style = STRONG.at(12).in_(FIRE) if near else ASIDE.at(12).in_(DIM)
        ends = {"defeat": ", and you lose", "victory": ", and you win"}.get(mark.outcome, "")
        text = f"At {mark.value}: {mark.name or 'see its rule'}{ends}"
        canvas.text(text, cut_top(box, 15).midleft, style, room=box.width)


def _draw_scale(canvas: Canvas, box: Box, scenario: Scenario, name: str, value: int) -> None:
    """Draw a cell for each step of a track, with a numbered disc on each mark."""
    track, marks = scenario.tracks[name], marks_of(scenario, name)
    span = max(1, track.most - track.least)
    if span <= _MOST_CELLS:
        for step, cell in enumerate(split_columns(box.inflate(0, -4), span, 2), track.least + 1):
            canvas.fill(cell, EMBER if step <= value else WORN, 2)
    else:
        bar = box.inflate(0, -4)
        canvas.fill(bar, WORN)
        canvas.fill(Box(bar.topleft, (bar.width * (value - track.least) / span, bar.height)), EMBER)
    for mark in {mark.value: mark for mark in marks}.values():
        x = box.left + box.width * (mark.value - track.least - 0.5) / span
        _mark(canvas, (min(box.right - 8, max(box.left + 8, x)), box.centery), mark, value)


def _mark(canvas: Canvas, at: tuple[float, float], mark: TrackMark, value: int) -> None:
    held = mark.holds(value)
    canvas.circle(at, 9, GOLD if held else INK)
    canvas.circle(at, 9, INK if held else FIRE if mark.outcome == "defeat" else GOLD, 1.2)
    style = STRONG.at(12).in_(INK if held else CREAM)
    canvas.text(str(mark.value), (at[0], at[1] - 1), style, "centre")
