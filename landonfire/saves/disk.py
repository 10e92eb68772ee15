"""Writing to files safely, and reading JSON."""

import json
import os
import secrets
from pathlib import Path
from typing import Any

from ..scenario import BadFile, Fault

MOST_VALUES = 1_000_000


def write_whole(path: Path, content: str | bytes, *, keep_as: Path | None = None) -> None:
    """The file that was there goes to `keep_as`, but only once the new one is on the disk."""
    draft = path.with_name(f".{secrets.token_hex(4)}.part")
    binary = isinstance(content, bytes)
    try:
        with draft.open("wb" if binary else "w", encoding=None if binary else "utf-8") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if keep_as and path.exists():
            path.replace(keep_as)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def append(path: Path, text: str) -> None:
    """It is on the disk when this returns."""
    with path.open("ab") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


def json_document(text: str, origin: str, kind: str = "JSON") -> Any:
    if text.count(",") > MOST_VALUES:
        raise BadFile([Fault(origin, "", f"has more than {MOST_VALUES:,} values")])
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadFile([Fault(origin, "", f"is cut short, or is not {kind}: {error}")]) from None
