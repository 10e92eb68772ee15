"""What a file must say, so that over its parents it gives the scenario that is wanted."""

from typing import Any

from ...scenario.faults import Key
from ...scenario.files.documents import Document
from ...scenario.value_types import as_id
from .keys import items_at, table_at

_ROADS, _CHANGES = ("roads", "highways"), ("add_roads", "remove_roads")


def updated_overrides(
    own: Document, inherited: Document, before: Document, after: Document
) -> Document:
    """Return what the file must say after an edit, touching only what changed.

    `own` is the file, which with `inherited` gave `before`.
    """
    layer: Document = _override((), own, inherited, before, after)
    old, new = table_at(before, ("board",)), table_at(after, ("board",))
    if any(old.get(kind) != new.get(kind) for kind in _ROADS):
        layer = layer | {"board": _with_roads(table_at(layer, ("board",)), own, inherited, after)}
        if not layer["board"]:
            del layer["board"]
    return layer


def _merges(key: Key, inherited: Any, wanted: Any) -> bool:
    """Tell whether a table here is laid over its parent's key by key, and does not replace it."""
    if not (isinstance(inherited, dict) and isinstance(wanted, dict)):
        return False
    if key[:1] == ("difficulties",) and key[2:] == ("set",):
        return False
    return key[-1:] != ("effect",) or inherited.get("kind") == wanted.get("kind")


def _override(key: Key, own: Any, inherited: Any, before: Any, after: Any) -> Any:
    """Return what a file must write to turn one value into another, or `None` for nothing."""
    if after == before and isinstance(after, bool) == isinstance(before, bool):
        return own
    if after is None:
        return None if inherited is None or inherited is False else False
    if after == inherited and key:
        return None
    if _merges(key, inherited, after):
        if not _merges(key, inherited, before):  # the table was removed, and has been restored
            own, before = {}, inherited
    elif isinstance(own, dict) and isinstance(after, dict) and not _merges(key, inherited, before):
        inherited = {}
    else:
        return after
    table = dict(own) if isinstance(own, dict) else {}
    for name in {**before, **after}:
        table[name] = _override(
            (*key, name), table.get(name), inherited.get(name), before.get(name), after.get(name)
        )
    kept = {name: value for name, value in table.items() if value is not None}
    return kept if kept or not inherited else None


def _links(document: Document, kind: str) -> dict[frozenset[str], Any]:
    links = items_at(document, ("board", kind))
    return {frozenset(map(as_id, link)): link for link in links if isinstance(link, list)}


def _with_roads(board: Document, own: Document, inherited: Document, after: Document) -> Document:
    """Add roads to the parent's, or take some from them, without restating them all."""
    theirs, ours = ({kind: _links(each, kind) for kind in _ROADS} for each in (inherited, after))
    kept = {name: value for name, value in board.items() if name not in (*_ROADS, *_CHANGES)}
    restates = any(kind in table_at(own, ("board",)) for kind in _ROADS)
    if restates or not any(theirs.values()) or ours["highways"].keys() - theirs["highways"].keys():
        lists = {kind: items_at(after, ("board", kind)) for kind in _ROADS}
        return kept | {
            kind: links
            for kind, links in lists.items()
            if kind in table_at(own, ("board",)) or ours[kind] != theirs[kind]
        }
    changes = {
        "add_roads": [link for ends, link in ours["roads"].items() if ends not in theirs["roads"]],
        "remove_roads": [
            link for kind in _ROADS for ends, link in theirs[kind].items() if ends not in ours[kind]
        ],
    }
    return kept | {name: links for name, links in changes.items() if links}
