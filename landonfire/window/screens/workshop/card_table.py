"""The middle of the editor while cards are in hand: a table of them, or one as it is played."""

from collections.abc import Mapping
from functools import partial

from ....scenario import Scenario
from ....scenario.faults import Key, dotted_key
from ....scenario.schema import Asset, Event
from ....text import descriptions, scenario_rules
from ....text.announcements import Announcement
from ....workshop.forms.pages import CARDS
from ...map.portraits import vignette
from ...panels.story.announcement import draw_announcement
from ...panels.story.dilemma import preview_dilemma
from ...ui.canvas import Box, Canvas, Dress
from ...ui.scrolling import Scroller
from ...ui.theme import ASIDE, HEADING, SHADE, SMALL, STRONG
from ...ui.widgets import button, cut_bottom, cut_left, cut_right, cut_top, panel, tile
from .editor_state import EditorState

_ROW, _HEAD = 50, 28
_BESIDE = 200  # the width of all in a row but its words
_WORDS = SMALL.at(13)
_DECKS = {"assets": "The player’s cards", "events": "Events and dilemmas"}


def _face_of(scenario: Scenario, name: str, card: Asset | Event) -> Announcement:
    if isinstance(card, Asset):
        words, emblem = descriptions.card(scenario, card), card.effect.picture()
    else:
        words, emblem = scenario_rules.event_words(scenario, card), descriptions.emblem_of(card)
    return Announcement(card.name, words, name, emblem, 0, history=card.history, own=card.picture)


class CardTable:
    def __init__(self, editing: EditorState) -> None:
        self._editing, self.scroller = editing, Scroller("cards")

    @property
    def _open(self) -> Key:
        page = self._editing.page
        return page[:2] if len(page) > 1 and page[0] in CARDS else ()

    @property
    def is_shown(self) -> bool:
        editing = self._editing
        is_wanted = self._open or (editing.tab == "Cards" and not editing.page)
        return bool(is_wanted and editing.draft.last_valid)

    @property
    def state(self) -> object:
        return self._editing.draft.revision, self._open, self.scroller.first

    def draw(self, canvas: Canvas, box: Box) -> None:
        assert self._editing.draft.last_valid
        scenario, box = self._editing.draft.last_valid.scenario, panel(canvas, box)
        canvas.dress = Dress.of(scenario)
        decks: dict[str, Mapping[str, Asset | Event]] = {
            "assets": scenario.assets,
            "events": scenario.events,
        }
        if self._open:
            deck, name = map(str, self._open)
            self._preview(canvas, box, scenario, name, decks[deck].get(name))
            return
        rows = [(deck, name) for deck, cards in decks.items() for name in ("", *cards)]
        faces = {row: _face_of(scenario, row[1], decks[row[0]][row[1]]) for row in rows if row[1]}

        def height(row: tuple[str, str]) -> float:
            if row not in faces:
                return _HEAD
            lines = canvas.height_of(faces[row].text, _WORDS, box.width - _BESIDE)
            return min(box.height, max(_ROW, lines + 33))

        for _, (deck, name), row in self.scroller.rows(canvas, box, rows, height):
            if name:
                cut_bottom(row, 3)
                with canvas.clipped(row.inflate(2, 2)):
                    face, card = faces[deck, name], decks[deck][name]
                    self._row(canvas, row, scenario, (deck, name), face, card.copies)
            else:
                canvas.text(_DECKS[deck], row.midleft, HEADING.at(19))
                canvas.text("Copies", (row.right - 38, row.centery), ASIDE.at(13), "centre")

    def _row(
        self, canvas: Canvas, row: Box, scenario: Scenario, key: Key, face: Announcement, held: int
    ) -> None:
        copies, name = (*key, "copies"), dotted_key(key)
        more, count, less = (cut_top(cut_right(row, 23, 2), _ROW).inflate(0, -25) for _ in range(3))
        for way, place, sign, number in (("less", less, "−", -1), ("more", more, "+", 1)):
            able = 0 <= (wanted := held + number) <= 100
            press = partial(self._editing.set, copies, wanted) if able else None
            button(canvas, f"{way}:{name}.copies", place, sign, press, size=16)
        canvas.text(str(held), count.center, STRONG.at(15), "centre")
        room = tile(canvas, f"open:{name}", row, partial(self._editing.go_to, key))
        picture = cut_top(cut_left(room, 74), _ROW - 13).inflate(-6, 6)
        vignette(canvas, scenario, face.picture, picture, face.emblem, face.own)
        canvas.text(face.title, cut_top(room, 19).midleft, STRONG.at(15), room=room.width)
        canvas.paragraph(face.text, room.topleft, room.width, _WORDS)

    def _preview(
        self, canvas: Canvas, box: Box, scenario: Scenario, name: str, card: Asset | Event | None
    ) -> None:
        words = "As the player will see it" if card else "It will be shown once it is in the deck"
        if not self._editing.draft.scenario:
            words = "As it was before the faults on the right"
        canvas.text(words, cut_top(box, 22, 2).center, ASIDE.at(14), "centre")
        canvas.fill(box, SHADE, 3)
        with canvas.clipped(box):
            if isinstance(card, Event) and card.choices:
                preview_dilemma(canvas, box, scenario, name)
            elif card:
                face = _face_of(scenario, name, card)
                draw_announcement(canvas, box, scenario, face, None, lambda: None)
