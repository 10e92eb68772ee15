"""Read and write the JSON files in the user's folder."""

import json
from pathlib import Path
from typing import Any, TypeVar

from ..scenario import BadFile
from ..scenario.files.documents import read_text
from ..scenario.files.safe_write import write_whole
from ..scenario.validation import adapter, fit_or_raise

T = TypeVar("T")

MOST_VALUES = 1_000_000


def json_document(text: str, origin: str, kind: str = "JSON") -> Any:
    if text.count(",") > MOST_VALUES:
        raise BadFile.at(origin, f"has more than {MOST_VALUES:,} values")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadFile.at(origin, f"is cut short, or is not {kind}: {error}") from None


def read_json(shape: type[T], path: Path) -> T:
    """Read a file as a `shape`, or return the defaults if there is none. Raises BadFile."""
    if not path.exists():
        return shape()
    return fit_or_raise(shape, json_document(read_text(path), str(path)), path)


def write_json(
    path: Path, value: object, *, indent: int | None = None, keep_as: Path | None = None
) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(
        path, adapter(type(value)).dump_json(value, indent=indent).decode(), keep_as=keep_as
    )
