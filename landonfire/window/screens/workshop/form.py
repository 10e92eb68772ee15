"""The left of the editor: tabs, and the rows of the open page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from re import fullmatch

from ....scenario.faults import Key, dotted_key
from ....scenario.value_types import COLOUR
from ....workshop.document import labels
from ....workshop.document.keys import value_at
from ....workshop.document.schema_slots import slot_at
from ....workshop.editing import entries
from ....workshop.forms import pages
from ....workshop.forms.number_entry import nudged
from ....workshop.forms.pages import FormRow
from ....workshop.forms.sentences import players_words
from ...map import portraits
from ...map.piece_drawing import band
from ...ui.canvas import Box, Canvas, Tip
from ...ui.scrolling import BAR, Scroller
from ...ui.text_box import TextBox, box_height
from ...ui.theme import (
    ALARM,
    ASIDE,
    BLUE,
    BODY,
    BRIGHT,
    FAINT,
    GOLD,
    HEADING,
    INK,
    RULE,
    SMALL,
    STRONG,
)
from ...ui.widgets import (
    button,
    cut_bottom,
    cut_right,
    cut_top,
    options,
    panel,
    split_columns,
    tile,
    toggle,
)
from . import commands
from .editor_state import EditorState

_LINE = 25  # the height of a control
_GAP = 6  # above a heading
_NOTE = ASIDE.at(12.5)
_FAULT = STRONG.at(12.5).in_(ALARM)
_PLACEHOLDER = ASIDE.at(14).in_(BLUE)
_SHORT = 22  # letters of a text that fit beside its label
_MOST_NOTE = 150
_MARK_TIP = Tip("Mark this number", ["Make it fair may change the numbers that you mark."])


def _shortened(text: str, most: int = _MOST_NOTE) -> str:
    return text if len(text) <= most else text[:most].rpartition(" ")[0] + " ..."


class Form:
    def __init__(self, editing: EditorState, trace: Callable[[], object]) -> None:
        """`trace` asks for a picture to go under the map."""
        self._editing, self._trace = editing, trace
        self._scrollers: dict[object, Scroller] = {}
        self._rows: tuple[object, list[FormRow]] = None, []
        self._highlighted: Key = ()

    @property
    def scroller(self) -> Scroller:
        return self._scrollers.setdefault(self._editing.page or self._editing.tab, Scroller("form"))

    @property
    def rows(self) -> list[FormRow]:
        draft, tab, page = self._editing.draft, self._editing.tab, self._editing.page
        if self._rows[0] != (wanted := (draft.revision, tab, page)):
            rows = pages.page_rows(draft, page) if page else pages.tab_rows(draft, tab)
            self._rows = wanted, rows
        return self._rows[1]

    @property
    def state(self) -> object:
        editing = self._editing
        typing = editing.typing and (editing.typing.key, editing.typing.box.state)
        place = editing.tab, editing.page, editing.highlighted, self.scroller.first
        return editing.draft.revision, place, editing.marked, typing

    def take_picture(self, path: Path) -> bool:
        """Give a dropped picture to the open page, and tell whether it had a place for one."""
        for row in self.rows:
            if row.kind == "field" and row.slot.node.get("file") == "picture":
                commands.import_art(
                    self._editing, "picture", path, partial(self._editing.set, row.key)
                )
                return True
        return False

    def draw(self, canvas: Canvas, box: Box) -> None:
        editing, box = self._editing, panel(canvas, box)
        names, half = [*pages.TABS], len(pages.TABS) // 2
        for tabs, gap in ((names[:half], 3), (names[half:], 7)):
            strip, shown = cut_top(box, 23, gap), {tab: tab for tab in tabs}
            options(canvas, "tab", strip, shown, editing.tab, editing.open_tab)
        if editing.page:
            self._head(canvas, box, editing.page)
        elif editing.tab == "Map":
            suit = partial(commands.suit_the_map, editing)
            button(canvas, "suit", cut_bottom(box, 26, 6), "Suit the war to the map…", suit)
        elif editing.tab == "Story":
            dilemma, limit = split_columns(cut_top(box, 27, 6), 2)
            button(
                canvas, "dilemma", dilemma, "Add a dilemma", partial(commands.add_dilemma, editing)
            )
            add_limit = partial(commands.add_turn_limit, editing)
            button(canvas, "turn-limit", limit, "Add a turn limit", add_limit)
        if editing.draft.placeholder_key:
            self._placeholder_note(canvas, box, editing.draft.placeholder_key)
        width, rows = box.width - BAR - 8, self.rows
        heights = [min(box.height, self._height(canvas, row, width)) for row in rows]
        self._bring_into_sight(heights, box.height)
        for _, place, at in self.scroller.rows(canvas, box, range(len(rows)), heights.__getitem__):
            row = rows[place]
            if row.key == editing.highlighted:
                canvas.fill(Box(at.left - 6, at.top, 3, at.height - 4), GOLD)
            {"field": self._field, "link": self._link}.get(row.kind, self._heading)(canvas, row, at)

    def _bring_into_sight(self, heights: list[float], room: float) -> None:
        highlighted = self._editing.highlighted
        if highlighted != self._highlighted:
            self._highlighted, scroller = highlighted, self.scroller
            place = next((n for n, row in enumerate(self.rows) if row.key == highlighted), None)
            if place is not None and not (
                scroller.first <= place and sum(heights[scroller.first : place + 1]) <= room
            ):
                scroller.first = max(0, place - 1)

    def _head(self, canvas: Canvas, box: Box, page: Key) -> None:
        editing, document = self._editing, self._editing.draft.document
        scenario, line = editing.draft.scenario, cut_top(box, 28, 4)
        button(canvas, "up", Box(line.topleft, (30, 26)), "‹", editing.go_up, size=22)
        line.left, line.width = line.left + 38, line.width - 38
        if scenario and len(page) == 2 and page[0] in entries.PEOPLE:
            face = cut_right(line, 28)
            canvas.hot("face", face, partial(commands.choose_face, editing, (*page, "face")))
            portraits.medallion(canvas, scenario, str(page[1]), face.center, 33)
        canvas.text(
            labels.breadcrumb(document, page), line.midleft, HEADING.at(20), room=line.width
        )
        # An effect or a condition is read back within the whole rule that it belongs to.
        depths = 4 if page[2:3] == ("choices",) else 2, 3, len(page)
        whole = [players_words(editing.draft, page[:n]) for n in depths]
        is_previewed = scenario and len(page) == 2 and page[0] in pages.CARDS
        if not is_previewed and (words := _shortened(next(filter(None, whole), ""), 260)):
            note = cut_top(box, canvas.height_of(words, BODY, box.width - 20) + 10, 6)
            canvas.fill(note, BRIGHT, 3)
            canvas.fill(Box(note.topleft, (3, note.height)), BLUE)
            canvas.paragraph(words, (note.left + 11, note.top + 5), box.width - 20, BODY)
        above = slot_at(document, page[:-1])
        if above and above.kind in ("keyed", "list"):
            copy, delete = split_columns(cut_bottom(box, 26, 6), 2)
            if above.name.kind == "text" and above.kind == "keyed" and page[0] != "board":
                again = partial(editing.make, "Made a copy", partial(entries.duplicate, key=page))
                button(canvas, "duplicate", copy, "Make a copy", again)
            button(canvas, "delete", delete, "Delete", partial(commands.remove, editing, page))

    def _placeholder_note(self, canvas: Canvas, box: Box, key: Key) -> None:
        document = self._editing.draft.document
        name = labels.label(document, key)
        words = f"“{name}” is not in the scenario yet. To add it, change any part of it."
        note = cut_top(box, canvas.height_of(words, _PLACEHOLDER, box.width), 6)
        canvas.paragraph(words, note.topleft, box.width, _PLACEHOLDER)
        if value_at(document, key):
            place = cut_top(box, 26, 6)
            button(
                canvas, "add-supposed", place, "Add it as it stands", self._editing.save_placeholder
            )

    def _text(self, row: FormRow) -> str:
        typing = self._editing.typing
        if typing and typing.key == row.key:
            return typing.box.text
        return labels.display_value(self._editing.draft.document, row.slot, row.value)

    def _is_long(self, row: FormRow) -> bool:
        """Tell whether a value goes under its label, at full width."""
        return row.slot.kind in ("text", "any") and len(self._text(row)) > _SHORT

    def _height(self, canvas: Canvas, row: FormRow, width: float) -> float:
        inset = 14 + 25 * row.removable if row.kind == "link" else 0
        notes = (_shortened(row.note), _NOTE), (row.fault, _FAULT)
        below = sum(canvas.height_of(text, style, width - inset) for text, style in notes if text)
        if row.kind == "field" and self._is_long(row):
            below += box_height(canvas, self._text(row), width)
        return _LINE + below + 17 * bool(row.inherited) + 7 + _GAP * (row.kind == "heading")

    def _tip(self, row: FormRow) -> Callable[[], Tip]:
        return lambda: Tip(
            row.label, [row.slot.meaning], aside=dotted_key(row.key), rule=row.slot.rule
        )

    def _notes(self, canvas: Canvas, row: FormRow, box: Box) -> None:
        for text, style in ((_shortened(row.note), _NOTE), (row.fault, _FAULT)):
            if text:
                box.top = canvas.paragraph(text, box.topleft, box.width, style)
        if row.inherited:
            line = Box(box.topleft, (box.width, 17))
            inherit = partial(self._editing.inherit, row.key)
            pointed = canvas.hot(f"inherit:{dotted_key(row.key)}", line, inherit)
            words = f"Inherited: {_shortened(row.inherited, 30)}. Go back to that"
            canvas.text(words, line.midleft, SMALL.in_(ALARM if pointed else BLUE), room=line.width)

    def _heading(self, canvas: Canvas, row: FormRow, box: Box) -> None:
        cut_top(box, _GAP * (row.kind == "heading"))
        line = cut_top(box, _LINE, 1)
        if row.kind == "heading":
            canvas.line(line.bottomleft, line.bottomright, RULE)
        self._remove(canvas, row, line)
        if row.has_room:
            add = partial(commands.add, self._editing, row.key, row.slot)
            place = cut_right(line, 62)
            button(
                canvas, f"add:{dotted_key(row.key)}", place.inflate(0, -4), "+ Add", add, size=13
            )
        canvas.hot(f"about:{dotted_key(row.key)}", line, tip=self._tip(row), group="mouse")
        style = HEADING if row.kind == "heading" else STRONG
        canvas.text(row.label, line.midleft, style, room=line.width)
        self._notes(canvas, row, box)

    def _remove(self, canvas: Canvas, row: FormRow, line: Box) -> None:
        if row.removable:
            remove = partial(commands.remove, self._editing, row.key)
            place, tip = cut_right(line, 22), partial(Tip, f"Remove {row.label}")
            button(canvas, f"remove:{dotted_key(row.key)}", place, "×", remove, size=16, tip=tip)

    def _link(self, canvas: Canvas, row: FormRow, box: Box) -> None:
        line = Box(box.topleft, (box.width, _LINE - 2))
        absent = row.value is None and row.slot.default is None
        self._remove(canvas, row, line)
        follow: Callable[[], object] = partial(commands.follow, self._editing, row.key, row.slot)
        if row.key == ("board", "background") and absent:
            follow = self._trace
        card = Box(line.topleft, (line.width, box.height - 3))
        room = tile(canvas, f"open:{dotted_key(row.key)}", card, follow)
        room.top -= 3
        line = cut_top(room, _LINE - 4)
        canvas.text("+" if absent else "›", line.midright, STRONG.at(18).in_(FAINT), "right")
        canvas.text(row.label, line.midleft, STRONG, room=line.width - 16)
        self._notes(canvas, row, room)

    def _field(self, canvas: Canvas, row: FormRow, box: Box) -> None:
        editing, name, slot = self._editing, dotted_key(row.key), row.slot
        line, text = cut_top(box, _LINE, 1), self._text(row)
        self._remove(canvas, row, line)
        if slot.kind == "flag":
            flip, words = partial(editing.set, row.key, not row.value), "Yes" if row.value else "No"
            toggle(canvas, f"flag:{name}", cut_right(line, 56), words, flip, down=bool(row.value))
        elif slot.kind == "face":
            ask = partial(commands.choose_face, editing, row.key)
            button(canvas, f"choose:{name}", cut_right(line, 130), "Choose…", ask, size=13)
        elif slot.kind in ("choice", "file"):
            listed = "refers" in slot.node or "enum" in slot.node
            ask = partial(
                commands.choose if listed else commands.choose_file, editing, row.key, slot
            )
            words = text.replace(" ap", " AP") or ("None" if slot.kind == "choice" else "Choose…")
            width = min(line.width - 70, max(130, canvas.width_of(words, STRONG.at(13)) + 16))
            button(canvas, f"choose:{name}", cut_right(line, width), words, ask, size=13)
            if slot.refers == "emblem" and (scenario := editing.draft.scenario):
                band(canvas, scenario, str(row.key[1]), cut_right(line, _LINE).center, _LINE)
        elif slot.kind in ("number", "dice"):
            self._number(canvas, row, line)
        elif self._is_long(row):
            self._entry(canvas, row, cut_top(box, box_height(canvas, text, box.width)))
        else:
            self._entry(canvas, row, place := cut_right(line, line.width * 0.58))
            if slot.kind == "colour" and fullmatch(COLOUR, text):
                swatch = Box(place.right - 64, place.top + 3, 61, place.height - 6)
                choose = partial(commands.choose_colour, editing, row.key)
                pointed = canvas.hot(f"colour:{name}", swatch, choose)
                canvas.fill(swatch, text)
                canvas.outline(swatch, GOLD if pointed else INK, 1 + pointed)
        canvas.hot(f"about:{name}", line, tip=self._tip(row), group="mouse")
        canvas.text(row.label, line.midleft, STRONG, room=line.width)
        self._notes(canvas, row, box)

    def _entry(self, canvas: Canvas, row: FormRow, place: Box) -> None:
        editing, text = self._editing, self._text(row)
        typing = editing.typing if editing.typing and editing.typing.key == row.key else None
        begin = partial(editing.begin_typing, row.key, row.slot, text)
        text_box = typing.box if typing else TextBox(text, 0)
        with canvas.clipped(place):
            text_box.draw(canvas, dotted_key(row.key), place, begin, active=bool(typing))

    def _number(self, canvas: Canvas, row: FormRow, line: Box) -> None:
        editing, name, slot = self._editing, dotted_key(row.key), row.slot
        degrees = slot.node.get("type") == "number" and slot.bounds[0] < 0
        if not degrees and row.value is not None:
            mark, marked = partial(editing.mark, row.key), row.key in editing.marked
            place = cut_right(line, 24, 5)
            toggle(canvas, f"mark:{name}", place, "±", mark, down=marked, tip=lambda: _MARK_TIP)
        more = cut_right(line, 23, 1)
        entry = cut_right(line, 84 if degrees else 58, 1)
        less = cut_right(line, 23)
        for way, place, sign, steps in (("less", less, "−", -1), ("more", more, "+", 1)):
            nudge = partial(self._nudge, row.key, steps)
            can_move = nudged(slot, row.value, steps) != row.value
            button(canvas, f"{way}:{name}", place, sign, nudge, enabled=can_move, size=16)
        self._entry(canvas, row, entry)

    def _nudge(self, key: Key, steps: int) -> None:
        """Step a number up or down from its present value, which may just have been typed."""
        row = next(row for row in self.rows if row.key == key and row.kind == "field")
        self._editing.set(key, nudged(row.slot, row.value, steps))
