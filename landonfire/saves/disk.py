"""Writing to files safely, and reading JSON."""

import json
import os
from pathlib import Path
from typing import Any

from ..scenario import BadFile, Fault
from ..scenario.writing import write_whole as write_whole

MOST_VALUES = 1_000_000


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
