"""What follows a new name: an id, until the scenario is first packed, and a side's adjective."""

from ...scenario.faults import Key
from ...scenario.files.documents import Document
from ..creating.files import loose_ids_mark
from ..creating.spreadsheets import new_id
from ..document.draft import Draft
from ..document.keys import put, table_at, value_at
from ..document.schema_slots import slot_at
from .entries import PEOPLE, mentions


def renamed_key(draft: Draft, entry: Key, name: str) -> Key:
    """Return the key that an entry is to have under a new name, which may be the one it has."""
    document, table = draft.document, entry[:-1]
    slot = slot_at(document, table)
    is_free = slot and slot.kind == "keyed" and slot.name.kind == "text"
    # A level's settings name ids in their dotted keys, and a parent's file cannot be changed.
    levels = str(document.get("difficulties"))
    is_held = value_at(draft.inherited, entry) is not None or f".{entry[-1]}" in levels
    if not is_free or is_held or not loose_ids_mark(draft.path).exists():
        return entry
    rivals: list[Key] = [(each,) for each in PEOPLE] if entry[0] in PEOPLE else [table]
    rivals += [("board", "provinces")] if entry[0] == "board" else []
    taken = {each for rival in rivals for each in table_at(document, rival)} - {entry[-1]}
    taken |= {*table_at(draft.inherited, table), "capital", "city", "french"}
    return (*table, new_id(name, taken, str(entry[-1])))


def rename(document: Document, old: Key, new: Key) -> None:
    """Give an entry another id, in its place in the order, and wherever it is named."""
    for place in (*reversed([*mentions(document, old)]), old):
        holder = value_at(document, place[:-1])
        above = slot_at(document, place[:-1])
        if above and above.kind == "keyed" and place[-1] == old[-1]:
            entries = {new[-1] if key == old[-1] else key: each for key, each in holder.items()}
            put(document, place[:-1], entries)
        else:
            put(document, place, new[-1])


def adjective_for(draft: Draft, key: Key, name: object) -> tuple[Key, str] | None:
    """Return the adjective that follows a side's new name, unless the designer wrote his own."""
    if key not in (("sides", "british"), ("sides", "french")) or not isinstance(name, str):
        return None
    adjective, old = ("sides", f"{key[1]}_adjective"), str(value_at(draft.document, key))
    follows = value_at(draft.written, adjective) in (None, old.removesuffix("s"))
    return (adjective, name.removesuffix("s") or name) if follows else None
