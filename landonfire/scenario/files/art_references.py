"""Find where a document names a file of art: a picture, or a coast."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..faults import Key
from ..value_types import is_path

# In the entries of each of these tables, the key that may name a picture.
PICTURE_KEYS = {
    "generals": "portrait",
    "expeditions": "portrait",
    "leaders": "portrait",
    "adversaries": "portrait",
    "tactics": "picture",
    "reforms": "picture",
    "events": "picture",
    "assets": "picture",
    "factions": "emblem",
}


class Art(NamedTuple):
    key: Key
    kind: str  # `picture`, `coast`, or `built-in coast`
    table: dict[str, Any]
    name: str  # of its key in `table`

    @property
    def path(self) -> str:
        return str(self.table[self.name]).strip().replace("\\", "/")

    def move(self, path: object) -> None:
        self.table[self.name] = str(path)


def art_in(document: dict[str, Any]) -> list[Art]:
    """List the art that a document names, its levels' too. The document need not be valid."""
    return list(_art_in_table(document, (), (), in_level=False))


def _art_in_table(table: dict[str, Any], key: Key, at: Key, *, in_level: bool) -> Iterator[Art]:
    """Search a table that is written at `key`, and that sets the part of the scenario `at`."""
    for name, value in table.items():
        place, level = at, in_level
        for part in map(str.strip, name.split(".")) if in_level else (name,):
            place = (*place, part)[:5]
            if place[::2] == ("difficulties", "set"):
                place, level = (), True
        if isinstance(value, dict):
            if len(place) < 3 and place != ("board", "towns"):
                yield from _art_in_table(value, (*key, name), place, in_level=level)
        elif isinstance(value, str) and (kind := _kind(place, value.strip())):
            yield Art((*key, name), kind, table, name)


def _kind(at: Key, value: str) -> str:
    match at:
        case _ if not value:
            return ""
        case ("board", "coast"):
            return "coast" if value.lower().endswith("json") else "built-in coast"
        case ("board", "background") | ("board", "background", "picture") | ("troops", _):
            return "picture"
        case (str(table), _, name) if PICTURE_KEYS.get(table) == name:
            return "picture" if name != "emblem" or is_path(value) else ""
    return ""
