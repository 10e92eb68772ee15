"""What the parts of the editor share: the draft, the open page, and what is being typed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ....scenario.faults import Key
from ....scenario.files.documents import Document
from ....workshop.document import labels
from ....workshop.document.draft import EXTERNAL_CHANGE, Draft, Edit, Refused
from ....workshop.document.keys import put, value_at
from ....workshop.document.schema_slots import Slot, slot_at
from ....workshop.editing import renaming
from ....workshop.forms import pages
from ....workshop.forms.number_entry import parse_typed
from ...ui.text_box import TextBox
from ..dialog import Choice, confirm
from ..screen import ScreenStack


class Typing(NamedTuple):
    key: Key
    slot: Slot
    box: TextBox
    before: str


class EditorState:
    def __init__(self, stack: ScreenStack, draft: Draft) -> None:
        self.stack, self.draft = stack, draft
        self.tab = next(iter(pages.TABS))
        self._page: Key = ()
        self.highlighted: Key = ()  # the row that was last pointed to
        self.typing: Typing | None = None
        self.marked: tuple[Key, ...] = ()  # for Make it fair
        self.notice, self.alarmed = "", False
        self.renamed: tuple[Key, Key] | None = None  # the last id to change, and its new key

    @property
    def page(self) -> Key:
        """An undo may have taken away the one that was open."""
        return pages.page_of(self.draft, self._page)

    def say(self, notice: str) -> None:
        self.notice, self.alarmed = notice, False

    def warn(self, notice: str) -> None:
        self.notice, self.alarmed = notice, True

    def open_page(self, page: Key, highlighted: Key = ()) -> None:
        placeholder_key = self.draft.placeholder_key
        # A top-level table has no page of its own, only its tab.
        shown = highlighted if len(placeholder_key) == 1 else page
        if shown[: len(placeholder_key)] != placeholder_key:
            self.draft.drop_placeholder()
        self._page, self.highlighted = page, highlighted

    def open_tab(self, tab: str) -> None:
        self.tab = tab
        self.open_page(())

    def go_to(self, key: Key) -> None:
        if key:
            page = pages.page_of(self.draft, key)
            self.tab = self.tab if page and page == self.page else pages.tab_of(key)
            self.open_page(page, key)

    def go_up(self) -> None:
        self.open_page(pages.page_above(self.draft, self.page), self.page)

    def _attempt(self, act: Callable[[], object], done: str) -> bool:
        try:
            act()
        except Refused as error:
            self.warn(str(error))
            return False
        self.say(done)
        return True

    def change(self, label: str, edit: Edit) -> bool:
        return self._attempt(partial(self.draft.change, label, edit), f"{label}.")

    def make(self, label: str, edit: Callable[..., Key]) -> None:
        """Make a change that returns the key of something new, and open that."""
        made: list[Key] = []
        if self.change(label, lambda document: made.append(edit(document))):
            self.go_to(made[0])

    def set(self, key: Key, value: object) -> bool:
        document = self.draft.document
        slot, label = slot_at(document, key), labels.breadcrumb(document, key)
        unsaid = all(value_at(each, key) is None for each in (document, self.draft.inherited))
        if slot and unsaid and value == slot.default:
            return True  # the form showed it so already
        words = labels.display_value(document, slot, value) if slot and not slot.nested else ""
        label = f"{label} is now {words}" if 0 < len(words) < 40 else f"Changed {label}"
        entry = key[:-1]
        is_name = key[-1] == "name" and len(entry) > 1 and isinstance(value, str)
        moved = renaming.renamed_key(self.draft, entry, str(value)) if is_name else entry
        adjective = renaming.adjective_for(self.draft, key, value)

        def edit(document: Document) -> None:
            put(document, key, value)
            if adjective:
                put(document, *adjective)
            if moved != entry:
                renaming.rename(document, entry, moved)

        if (done := self.change(label, edit)) and moved != entry:
            self._follow(entry, moved)
        return done

    def _follow(self, old: Key, new: Key) -> None:
        """Keep to an entry whose id has changed."""

        def moved(key: Key) -> Key:
            return (*new, *key[len(old) :]) if key[: len(old)] == old else key

        self._page, self.highlighted = moved(self._page), moved(self.highlighted)
        self.marked = tuple(map(moved, self.marked))
        self.renamed = old, new

    def save_placeholder(self) -> None:
        document, key = self.draft.document, self.draft.placeholder_key
        add = partial(put, key=key, value=value_at(document, key))
        self.change(f"Added {labels.breadcrumb(document, key)}", add)

    def inherit(self, key: Key) -> None:
        self.set(key, value_at(self.draft.inherited, key))

    def undo(self) -> None:
        undo = partial(self._attempt, self.draft.undo, f"Undid: {self.draft.undo_label}.")
        if self.draft.undo_label == EXTERNAL_CHANGE:
            lines = [f"Another program made the last change to {self.draft.path.name}."]
            confirm(self.stack, "Undo that too?", lines, Choice("confirm", "Undo it", undo))
        elif self.draft.undo_label:
            undo()

    def redo(self) -> None:
        if self.draft.redo_label:
            self._attempt(self.draft.redo, f"Redid: {self.draft.redo_label}.")

    def mark(self, key: Key) -> None:
        others = tuple(each for each in self.marked if each != key)
        self.marked = others if key in self.marked else (*others, key)

    def begin_typing(self, key: Key, slot: Slot, text: str) -> None:
        if not (self.typing and self.typing.key == key):
            self.typing = Typing(key, slot, TextBox(text, slot.most), text)

    def finish_typing(self) -> bool:
        """Accept what was typed, and tell whether it was valid. If not, it stays to be mended."""
        if self.typing and self.typing.box.text != self.typing.before:
            key, slot, box, _ = self.typing
            try:
                value = parse_typed(slot, box.text)
            except ValueError as error:
                name = labels.label(self.draft.document, key)
                self.warn(f"{name} was not changed: {error}.")
                return False
            if value is None and value_at(self.draft.inherited, key) is not None:
                value = slot.default
            if not self.set(key, value):
                return False
        self.typing = None
        return True

    def leave_typing(self) -> bool:
        """Accept what was typed, and tell whether it was valid. If not, it is dropped."""
        taken, self.typing = self.finish_typing(), None
        return taken
