"""Changes to a JSON document, written after it in the same file.

Each entry is a record separator and a line of JSON, as in RFC 7464, and lists some edits.
Nothing here knows what the document holds.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from ..scenario import BadFile
from .json_files import json_document

KeyPath = tuple[str, ...]
Edit = dict[str, Any]
_SEPARATOR = "\x1e"  # JSON never holds it


def differences(old: Any, new: Any, at: KeyPath) -> Iterator[Edit]:
    """Yield the edits that turn one value into another, down to the order of its keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        if [key for key in {**old, **new} if key in new] == list(new):
            yield from ({"at": (*at, key)} for key in old if key not in new)
            for key, value in new.items():
                if key in old:
                    yield from differences(old[key], value, (*at, key))
                else:
                    yield {"at": (*at, key), "put": value}
            return
    elif json.dumps(old) == json.dumps(new):
        return
    yield {"at": at, "put": new}


def splice(at: KeyPath, keep: int, add: Sequence[Any]) -> Edit:
    """Return an edit that keeps a list's first `keep` items, and adds others after them."""
    return {"at": at, "keep": keep, "add": add}


def entry(edits: Sequence[Edit]) -> str:
    """Encode edits as one entry, in ASCII so that a file cut at any byte is still text."""
    return f"{_SEPARATOR}{json.dumps(edits, separators=(',', ':'))}\n"


def read_with_edits(text: str, origin: str, kind: str) -> Any:
    """Return the document with its edits made. Raises BadFile."""
    # A crash may leave the last entry unfinished, or as zeros.
    first, *entries = text.rstrip("\0").split(_SEPARATOR)
    if entries and not entries[-1].endswith("\n"):
        entries.pop()
    document = json_document(first, origin, kind)
    for number, line in enumerate(entries, 1):
        try:
            for edit in json.loads(line):
                _apply_edit(edit, document)
        except (LookupError, TypeError, ValueError, RecursionError):
            raise BadFile.at(origin, "is damaged", key=f"change {number}") from None
    return document


def _apply_edit(edit: Edit, document: Any) -> None:
    *way, key = edit["at"]
    for step in way:
        document = document[step]
    if "put" in edit:
        document[key] = edit["put"]
    elif "keep" in edit:
        document[key][edit["keep"] :] = edit["add"]
    else:
        del document[key]
