"""A game with a teacher's note beside it. The note has its own place, and so covers nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from typing import NamedTuple

from ....text.warnings import expected_losses
from ...panels.advice import advice_text
from ...ui.canvas import Box, Canvas
from ...ui.theme import ASIDE, BLUE, BODY, BRIGHT, HEADING, STRONG
from ...ui.widgets import button, cut_bottom, cut_top, split_columns
from ..dialog import Choice
from ..game.game_screen import GAP
from ..game.play import Play

_TEXT, _INSTRUCTION = BODY.at(15), STRONG.at(15.5).in_(BLUE)
_RING = "#1f62e0"
_MARGIN, _HEAD, _FOOT = 10, 30, 28


class CoachNote(NamedTuple):
    title: str
    text: str
    instruction: str = ""  # what to do about it
    show: Sequence[str] = ()  # hotspots to ring
    choices: Sequence[Choice] = ()
    main: str = ""  # the key of the choice that N takes
    place: str = ""


class CoachedPlay(Play):
    """A game screen that shows a coach's note, and rings the hotspots that the note names."""

    note: CoachNote | None = None

    def loss_warnings(self) -> list[str]:
        return list(expected_losses(self.controller.game.view(), self.controller.finish_forecast()))

    def keys(self) -> dict[str, Callable[[], object]]:
        note, keys = self.note, super().keys()
        for choice in note.choices if note else ():
            if note and choice.key == note.main and choice.action:
                keys = {"return": choice.action} | keys | {"n": choice.action}
        return keys

    def draw_right(self, canvas: Canvas, column: Box) -> None:
        super().draw_right(canvas, column)
        if (note := self.note) and not advice_text(self.advisor):  # there is room for one voice
            width = column.width - 2 * _MARGIN
            height = _HEAD + canvas.height_of(note.text, _TEXT, width) + _FOOT + 2 * _MARGIN
            if note.instruction:
                height += canvas.height_of(note.instruction, _INSTRUCTION, width) + 4
            state = note._replace(choices=()), [choice[:2] for choice in note.choices]
            self._scene.part("note", cut_bottom(column, height, GAP), state, partial(_draw, note))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.note and not self.controller.waiting:
            spots = {spot.key: spot.box for spot in canvas.hotspots}
            shown = [key for key in self.note.show if key in spots]
            towns = [key.removeprefix("town:") for key in shown if key.startswith("town:")]
            _ring(canvas, [spots[k].inflate(5, 5) for k in shown if not k.startswith("town:")])
            with canvas.clipped(self.board.camera.box):
                for town in () if self.overlay.hides_map else towns:
                    if self.board.town_under(canvas.pointed) != town:  # Its price tag would show.
                        _circle(canvas, self.board.extent(town))


def _circle(canvas: Canvas, boxes: Sequence[Box]) -> None:
    """Draw a circle that clears all of these boxes."""
    centre = boxes[0].unionall(boxes).center
    corners = (at for b in boxes for at in (b.topleft, b.topright, b.bottomleft, b.bottomright))
    radius = max(36, *(dist(centre, corner) + 8 for corner in corners))
    canvas.circle(centre, radius + 2, BRIGHT, 7)
    canvas.circle(centre, radius, _RING, 3)


def _draw(note: CoachNote, canvas: Canvas, sheet: Box) -> None:
    canvas.fill(sheet, BRIGHT, 5)
    canvas.outline(sheet, BLUE, 2.5, 5)
    head = cut_top(sheet, _HEAD)
    canvas.fill(head, BLUE, 5)
    head.inflate_ip(-2 * _MARGIN, 0)
    taken = canvas.text(note.place, head.midright, ASIDE.in_(BRIGHT), "right")
    canvas.text(note.title, head.midleft, HEADING.at(20).in_(BRIGHT), room=head.width - taken - 6)
    box = sheet.inflate(-2 * _MARGIN, -14)
    y = canvas.paragraph(note.text, box.topleft, box.width, _TEXT)
    canvas.paragraph(note.instruction, (box.left, y + 4), box.width, _INSTRUCTION)
    places = split_columns(cut_bottom(box, _FOOT), len(note.choices), 4)
    for (key, label, action, _), place in zip(note.choices, places, strict=True):
        button(canvas, key, place, label, action, primary=key == note.main)


def _ring(canvas: Canvas, boxes: list[Box]) -> None:
    """Draw a ring round each box. Boxes that touch share one."""
    while boxes:
        box = boxes.pop()
        if (touching := box.collidelist(boxes)) >= 0:
            boxes[touching] = box.union(boxes[touching])
        else:
            canvas.outline(box.inflate(2, 2), BRIGHT, 3.5, 6)
            canvas.outline(box, _RING, 2.5, 5)
