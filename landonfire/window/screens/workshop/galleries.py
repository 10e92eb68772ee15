"""Choosing a face or an emblem by sight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from ....art.faces import colour_of, face_drawing, faces_of
from ....scenario.faults import Key
from ....scenario.files.documents import Document
from ....scenario.period import FACES
from ....scenario.schema import EMBLEMS, Faction
from ....workshop.document import labels
from ....workshop.document.keys import put, table_at, value_at
from ....workshop.editing.entries import PEOPLE
from ...map.piece_drawing import ink_on
from ...map.portraits import in_oval
from ...ui.canvas import Box, Canvas
from ...ui.scrolling import Scroller
from ...ui.theme import BODY, BRIGHT, RULE
from ...ui.widgets import split_columns, tile
from ..dialog import BACK, Choice, Dialog
from ..screen import ScreenStack
from .editor_state import EditorState

T = TypeVar("T")
_CELL = 84


class Gallery(Dialog, Generic[T]):
    scroller: Scroller

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        about: str,
        rows: Sequence[Sequence[T]],
        draw: Callable[[Canvas, T, Box], object],
        take: Callable[[T], object],
        chosen: object,
        own: Callable[[], object],
    ) -> None:
        choices = [BACK, Choice("own", "A picture of your own…", own)]
        width = max(560, _CELL * len(rows[0]) + 90)
        super().__init__(stack, title, [(about, BODY.at(15))], choices, width, main=0)
        self._rows, self._draw_one, self._on_pick, self._chosen = rows, draw, take, chosen
        self.scroller, self.figure_height = Scroller("gallery"), _CELL * min(5, len(rows)) + 12

    def figure(self, canvas: Canvas, box: Box) -> None:
        for _, row, place in self.scroller.rows(canvas, box, self._rows, lambda _: _CELL):
            for each, cell in zip(row, split_columns(place, len(row), 4), strict=True):
                cell.height -= 4
                pick = partial(self._take, Choice("", "", partial(self._on_pick, each)))
                room = tile(canvas, f"pick:{each}", cell, pick, down=each == self._chosen)
                self._draw_one(canvas, each, room)


def face_gallery(editing: EditorState, key: Key, own: Callable[[], object]) -> Dialog:
    sound, who = editing.draft.last_valid, str(key[1])
    scenario = sound.scenario if sound and who in sound.scenario.people else None
    period, faces = (scenario.period, faces_of(scenario)) if scenario else (None, {})
    colour = colour_of(scenario, who) if scenario else RULE
    worn = {face for name, face in faces.items() if name != who}

    def draw(canvas: Canvas, face: int, box: Box) -> None:
        in_oval(canvas, face_drawing(period, face, colour), colour, box.center, box.height + 6)
        if face in worn:
            canvas.veil(box.inflate(8, 6), BRIGHT, 0.7)

    def wear(face: int, document: Document) -> None:
        for role in PEOPLE:  # The others would be dealt new faces, if theirs were not written.
            for other in faces.keys() & table_at(document, (role,)).keys():
                put(document, (role, other, "face"), faces[other])
        put(document, key, face)
        put(document, (*key[:-1], "portrait"), None)

    def take(face: int) -> None:
        editing.change(f"{name} has a new face", partial(wear, face))

    name = labels.label(editing.draft.document, key[:-1])
    rows = [range(first, first + 10) for first in range(1, FACES, 10)]
    about = "The faded ones are somebody else’s."
    return Gallery(editing.stack, name, about, rows, draw, take, faces.get(who), own)


def emblem_gallery(editing: EditorState, key: Key, own: Callable[[], object]) -> Dialog:
    sound = editing.draft.last_valid
    faction = sound.scenario.factions.get(str(key[1])) if sound else None
    colour = faction.colour if faction else Faction.colour

    def draw(canvas: Canvas, emblem: str, box: Box) -> None:
        canvas.art(emblem, box.center, box.height - 6, ink_on(colour), colour)

    rows = EMBLEMS[: len(EMBLEMS) // 2], EMBLEMS[len(EMBLEMS) // 2 :]
    now = value_at(editing.draft.document, key) or Faction.emblem
    return Gallery(editing.stack, "Emblem", "", rows, draw, partial(editing.set, key), now, own)
