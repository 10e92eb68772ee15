"""The user's own folder: saves, scenarios, settings, the record of games and the error log."""

import os
import traceback
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path


def user_folder() -> Path:
    return Path(os.environ.get("LANDONFIRE_HOME") or user_data_path("landonfire", appauthor=False))


def saves_folder() -> Path:
    return user_folder() / "saves"


def scenarios_folder() -> Path:
    return user_folder() / "scenarios"


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """List a folder's files with these suffixes, in subfolders too, and with `.txt` added too."""
    found, seen = [], set()
    for place, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(place)) in seen:  # a link has led back here
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [
            Path(place, name)
            for name in sorted(names)
            if name.lower().removesuffix(".txt").endswith(suffixes) and not name.startswith(".")
        ]
    return found


def log_error(error: BaseException) -> Path:
    """Add a traceback to the error log, and return the log's path. Raises OSError."""
    path, trace = user_folder() / "errors.log", "".join(traceback.format_exception(error))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
        # It starts with a line break, in case the last write was cut short.
        file.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S}\n{trace}")
    return path


def why_unwritten(path: Path, error: OSError) -> str:
    return f"{path} cannot be written: {error.strerror}."
