"""The forms: which rows each page has. They follow the schema, so a new key needs nothing here."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from ...scenario.faults import Key, dotted_key
from ...scenario.files.documents import Document
from ..document import labels
from ..document.draft import Draft
from ..document.keys import items_at, parse_key, table_at, value_at
from ..document.schema_slots import Slot, root, slot_at, walk
from ..editing.entries import condition_keys, mentions, timing_of
from ..editing.map_edits import TOWNS
from .relevance import is_in_force
from .sentences import players_words

# A key of the scenario that is in no tab is in the last.
TABS = {
    "Map": ("board",),
    "Forces": ("generals", "staff", "factions", "leaders", "expeditions", "traits", "leadership"),
    "Battle": ("battle", "tactics", "intents"),
    "Enemy": ("adversaries", "adversary", "designs"),
    "Cards": ("assets", "events", "event_deck", "reforms"),
    "Story": ("triggers", "objectives", "tracks", "verdicts", "plots"),
    "Words": (
        "title",
        "subtitle",
        "briefing",
        "author",
        "period",
        "nouns",
        "calendar",
        "troops",
        "sides",
    ),
    "Rules": ("muster", "setup", "risings", "endings", "costs", "rebels", "losses", "hand"),
}
CARDS = ("assets", "events")
_UNWRITTEN = ("format", "difficulty")  # the game sets these
_FIRST = ("name", "face", "kind", "choices")
_MOST_NAME = 80  # letters; a text that may be longer is prose
_MOST_LISTED = 12  # entries, beyond which a list has a page of its own


class FormRow(NamedTuple):
    kind: Literal["heading", "subheading", "field", "link"]
    key: Key
    slot: Slot
    label: str
    value: Any = None
    note: str = ""  # its meaning, or for a link, what lies behind it
    removable: bool = False
    inherited: str = ""  # what the parent says, where this file says otherwise
    fault: str = ""

    @property
    def has_room(self) -> bool:
        """It heads a list that can be added to. A town is added on the map."""
        listed = self.slot.kind in ("list", "keyed") and self.key != TOWNS
        return listed and len(self.slot.inside(self.value)) < self.slot.most


def _tab_keys(tab: str) -> list[str]:
    placed = {*_UNWRITTEN, *(name for keys in TABS.values() for name in keys)}
    others = [name for name in root().fields({}) if name not in placed]
    return [*TABS[tab], *others] if tab == [*TABS][-1] else [*TABS[tab]]


def tab_of(key: Key) -> str:
    return next((tab for tab in TABS if key[0] in _tab_keys(tab)), [*TABS][-1])


def page_of(draft: Draft, key: Key) -> Key:
    """Return the page that shows a key: the nearest table around it, or `()` for its tab."""
    while len(key) > 1:
        slot, value = slot_at(draft.document, key), value_at(draft.document, key)
        if slot and slot.nested and value is not None and not _is_on_a_dilemmas_page(key):
            return key
        key = key[:-1]
    return ()


def _is_on_a_dilemmas_page(key: Key) -> bool:
    """Tell whether a key is a course, or one of its effects or conditions."""
    return key[::2][:2] == ("events", "choices") and len(key) <= 6


def page_above(draft: Draft, key: Key) -> Key:
    """Return the page to go back to. A short list is on its table's page, and is skipped."""
    above = key[:-1]
    slot = slot_at(draft.document, above)
    if slot and slot.kind in ("list", "keyed") and _is_short(slot, value_at(draft.document, above)):
        above = above[:-1]
    return page_of(draft, above)


def _is_shown(draft: Draft, key: Key, slot: Slot) -> bool:
    return is_in_force(draft.document, key, slot) or bool(_fault(draft, key, within=True))


def _is_short(slot: Slot, value: Any) -> bool:
    return len(slot.inside(value)) <= _MOST_LISTED


def tab_rows(draft: Draft, tab: str) -> list[FormRow]:
    rows: list[FormRow] = []
    for name in _tab_keys(tab):
        slot, value = root().fields({})[name], value_at(draft.document, (name,))
        if not _is_shown(draft, (name,), slot):
            continue
        if not slot.nested:
            rows.append(_field(draft, (name,), slot))
        elif slot.kind == "table" and value is None and "default" in slot.node:
            rows.append(_link(draft, (name,), slot))
        else:
            optional = slot.kind == "table" and "default" in slot.node
            written = value_at(draft.written, (name,)) is not None
            heading = _heading(draft, (name,), slot)._replace(removable=optional and written)
            # The cards are listed in a table of their own, beside the form.
            is_listed = name in CARDS and draft.scenario
            rows += [heading, *(() if is_listed else _contents(draft, (name,), slot))]
    return rows


def page_rows(draft: Draft, key: Key) -> list[FormRow]:
    document = draft.document
    slot = slot_at(document, key)
    assert slot
    rows = [] if slot.kind == "table" else [_heading(draft, key, slot)]
    is_dilemma = key[:-1] == ("events",) and table_at(document, (*key, "choices"))
    rows += _dilemma(draft, key) if is_dilemma else _contents(draft, key, slot)
    off_the_map = document | {"board": None}
    users = dict.fromkeys(place[:2] for place in mentions(document, key, off_the_map))
    if users := {user: None for user in users if page_of(draft, user)}:
        rows.append(FormRow("heading", (*key, "named by"), Slot({}), "Named by"))
        for user in users:
            link = _link(draft, user, slot_at(document, user) or slot)
            rows.append(link._replace(label=labels.breadcrumb(document, user), removable=False))
    return rows


def _dilemma(draft: Draft, key: Key) -> Iterator[FormRow]:
    """Yield a whole dilemma: when it comes, and each course with all that it does."""
    document = draft.document

    def row(place: Key, label: str = "") -> FormRow:
        slot = slot_at(document, place)
        assert slot
        made = (_link if slot.nested else _field)(draft, place, slot)
        return made._replace(label=label or made.label, note=made.note * slot.nested)

    def parts(place: Key, label: str) -> Iterator[FormRow]:
        listing = row(place, label)
        yield listing._replace(kind="subheading", note="", fault=_fault(draft, place, within=False))
        for number, item in enumerate(items_at(document, place)):
            entry, at = listing.slot.entry, (*place, number)
            first = "kind" if entry.variants else "count"
            fields = entry.fields(item) if entry.variants else condition_keys(item)
            name = labels.label(document, at)
            yield row((*at, first), name)._replace(
                removable=True, fault=_fault(draft, at, within=False)
            )
            yield from (row((*at, f), "") for f in entry.fields(item) if f in fields and f != first)

    yield from (row((*key, "name")), row((*key, "history")))
    for trigger, number in timing_of(document, str(key[-1])):
        yield row((*trigger, "if", number, "at_least"), "Comes in turn")
    yield row((*key, "copies"), "Copies in the deck")
    for course in table_at(document, (*key, "choices")):
        at = (*key, "choices", course)
        yield row(at)._replace(kind="heading", note="", removable=True, fault="")
        yield row((*at, "name"), "Its button")
        yield from parts((*at, "do"), "What it does")
        yield from parts((*at, "if"), "Open only if")
    yield row((*key, "choices"), "Another course")._replace(kind="heading", note="", fault="")
    yield row((*key, "picture"))
    yield from parts((*key, "if"), "The card comes only if")
    yield from parts((*key, "effects"), "Before the choice")
    yield row((*key, "stays"))


def _contents(draft: Draft, key: Key, slot: Slot) -> Iterator[FormRow]:
    value = value_at(draft.document, key)
    inside = slot.inside(value)
    if slot.kind != "table":
        for part, inner in inside.items():
            row = (_link if inner.nested else _field)(draft, (*key, part), inner)
            note = row.note if inner.nested else ""
            yield row._replace(removable=slot.kind != "row", note=note)
        return
    if "at_least" in inside:
        inside = {part: inside[part] for part in inside if part in condition_keys(value or {})}
    lists = []
    for part in sorted(inside, key=lambda part: part not in _FIRST):
        inner, place = inside[part], (*key, part)
        if not _is_shown(draft, place, inner):
            continue
        if not inner.nested:
            yield _field(draft, place, inner)
        elif inner.kind in ("list", "keyed") and _is_short(inner, value_at(value, (part,))):
            rows = [_heading(draft, place, inner, "subheading"), *_contents(draft, place, inner)]
            if part == "choices" and len(rows) > 1:
                yield from rows
            else:
                lists += rows
        else:
            yield _link(draft, place, inner)
    yield from lists


def _inherited(draft: Draft, key: Key, slot: Slot) -> str:
    """Return the inherited value in words. A list is compared whole, since its items may shift."""
    own, theirs = (value_at(each, key) for each in (draft.document, draft.inherited))
    parent_has_it = value_at(draft.inherited, key[:-1]) is not None and bool(draft.inherited)
    if own == theirs or not parent_has_it or any(isinstance(part, int) for part in key):
        return ""
    if theirs is None and (slot.required or own == slot.default):
        return ""
    return labels.display_value(draft.inherited, slot, slot.default if theirs is None else theirs)


def _fault(draft: Draft, key: Key, *, within: bool) -> str:
    for fault in draft.faults:
        if fault.key == dotted_key(key) or (within and parse_key(fault.key)[: len(key)] == key):
            return labels.with_names(draft.document, fault.cause)
    return ""


def _field(draft: Draft, key: Key, slot: Slot) -> FormRow:
    value = value_at(draft.document, key)
    return FormRow(
        kind="field",
        key=key,
        slot=slot,
        label=labels.label(draft.document, key),
        value=slot.default if value is None else value,
        note=slot.meaning,
        inherited=_inherited(draft, key, slot),
        fault=_fault(draft, key, within=False),
    )


def _heading(
    draft: Draft, key: Key, slot: Slot, kind: Literal["heading", "subheading"] = "heading"
) -> FormRow:
    row = _field(draft, key, slot)
    if slot.kind == "list" and slot.default and value_at(draft.document, key) is None:
        default = labels.display_value(draft.document, slot, slot.default)
        row = row._replace(note=f"{row.note} By default: {default}")
    return row._replace(kind=kind, inherited=row.inherited if slot.kind == "list" else "")


def _link(draft: Draft, key: Key, slot: Slot) -> FormRow:
    document, value = draft.document, value_at(draft.document, key)
    words = players_words(draft, key)
    if not words and slot.kind in ("list", "keyed") and not _is_short(slot, value):
        words = f"{len(slot.inside(value))} of them. {slot.meaning}"
    unnamed = value | {"name": None, "history": None} if isinstance(value, dict) else value
    row = _field(draft, key, slot)
    if words and (copies := value_at(value, ("copies",))):
        words = f"{copies} × {words}"
    return row._replace(
        kind="link",
        value=value,
        note=words or labels.display_value(document, slot, unnamed) or slot.meaning,
        removable=value is not None and not slot.required and slot.kind == "table",
        inherited=row.inherited if slot.kind in ("list", "row") or value is None else "",
        fault=_fault(draft, key, within=True),
    )


def search_index(document: Document) -> Iterator[tuple[Key, tuple[str, str]]]:
    """Yield each key that Find can go to, with its label and its meaning."""
    named = dict(_named(document))
    yield from named.items()  # first, so that no entry's many fields hide another's name
    places: list[tuple[Key, Slot]] = [((), root())]
    for key, slot in places:
        value = value_at(document, key)
        present = value or "default" not in slot.node
        if len(key) < 3 and slot.kind in ("table", "keyed") and present:
            for part, inner in slot.inside(value).items():
                if key or part not in _UNWRITTEN:
                    places.append(((*key, part), inner))
        if key and key not in named:
            yield key, (labels.breadcrumb(document, key), slot.meaning)


def _named(document: Document) -> Iterator[tuple[Key, tuple[str, str]]]:
    """Yield all that has a name, such as a course, an ability, a side or a level's own card."""
    for key, slot, value in walk(document):
        if slot.kind == "any":
            name = ", ".join(_names_within(value, str(key[-1])))
        elif slot.kind == "table":
            name = value_at(value, ("name",))
        elif slot.refers == "optional rule" or (slot.kind == "text" and slot.most <= _MOST_NAME):
            name = labels.display_value(document, slot, value) if key[2:][-1:] != ("name",) else ""
        else:
            continue
        if name and key:
            breadcrumb = labels.full_breadcrumb(document, key)
            yield (
                key,
                (breadcrumb if str(name) in breadcrumb else f"{breadcrumb}: {name}", slot.meaning),
            )


def _names_within(value: Any, key: str) -> Iterator[str]:
    if isinstance(value, dict):
        for inner, each in value.items():
            yield from _names_within(each, inner)
    elif key.rpartition(".")[2] == "name":
        yield str(value)
