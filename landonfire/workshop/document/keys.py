"""Reading and changing one place in a scenario's document."""

import re
from typing import Any

from ...scenario.faults import Key
from ...scenario.files.documents import Document


def _as_list(value: Any, part: str | int) -> Any:
    """Return a value as a list, since a list of one may be written without its brackets."""
    return [value] if isinstance(part, int) and isinstance(value, str | dict) else value


def value_at(document: Any, key: Key) -> Any:
    """Return the value at a key, or `None` if there is nothing there."""
    for part in key:
        document = _as_list(document, part)
        if isinstance(part, int):
            there = isinstance(document, list) and part < len(document)
            document = document[part] if there else None
        else:
            document = document.get(part) if isinstance(document, dict) else None
    return document


def items_at(document: Document, key: Key) -> list[Any]:
    items = _as_list(value_at(document, key), 0)
    return items if isinstance(items, list) else []


def table_at(document: Document, key: Key) -> Document:
    table = value_at(document, key)
    return table if isinstance(table, dict) else {}


def put(document: Document, key: Key, value: Any) -> None:
    """Set the value at a key. `None` removes it, and an index just past a list's end appends."""
    *above, last = key
    if isinstance(last, int):
        items = items_at(document, tuple(above))
        new = [] if value is None else [value]
        put(document, tuple(above), items[:last] + new + items[last + 1 :])
        return
    table = value_at(document, tuple(above))
    if not isinstance(table, dict):
        if value is not None:
            put(document, tuple(above), {last: value})
    elif value is None:
        table.pop(last, None)
    else:
        table[last] = value


def parse_key(text: str) -> Key:
    """Turn a dotted key, such as `muster.dice`, into its parts."""
    parts = re.findall(r"\[(\d+)\]|([^.\[]+)", text)
    return tuple(int(place) - 1 if place else name for place, name in parts)
