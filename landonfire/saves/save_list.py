"""List, name, open and delete the saves in the user's folder."""

import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..game import Game
from ..scenario import BadFile
from ..scenario.files.archive import DEVICE
from .autosave import current_of, is_autosave, previous_of
from .files import MOST_BYTES, SaveSummary, load, read_summary
from .user_folder import files_in, saves_folder


class ListedSave(NamedTuple):
    path: Path
    when: datetime

    @property
    def automatic(self) -> bool:
        return is_autosave(self.path)

    @property
    def name(self) -> str:
        name = "Autosave" if self.automatic else self.path.stem
        return (self.path.parent.relative_to(saves_folder()) / name).as_posix()


def list_saves() -> list[ListedSave]:
    """List the saves, newest first. A previous autosave shows only if its successor is gone."""
    paths, found = dict.fromkeys(files_in(saves_folder(), ".json")), []
    for path in paths:
        if path == current_of(path) or current_of(path) not in paths:
            try:
                found.append(ListedSave(path, datetime.fromtimestamp(path.stat().st_mtime)))
            except OSError:
                continue  # a link to nothing
    return sorted(found, key=lambda each: each.when, reverse=True)


class OpenedSave(NamedTuple):
    game: Game
    path: Path
    trouble: str = ""  # why this is the previous autosave, not the file that was asked for


def open_save(path: Path) -> OpenedSave:
    """Load a save, or its previous autosave if it is damaged. Raises BadFile."""
    try:
        if _cut_short(path):
            raise BadFile.at(path, "is cut short")
        return OpenedSave(load(path), path)
    except BadFile as error:
        try:
            return OpenedSave(load(previous_of(path)), previous_of(path), str(error.faults[0]))
        except BadFile:
            raise error from None


def _cut_short(path: Path) -> bool:
    """Tell whether an autosave has lost its end, so that the previous one holds more."""
    previous = previous_of(path)
    try:
        longer = path.stat().st_size < previous.stat().st_size <= MOST_BYTES
        return longer and previous.read_bytes().startswith(path.read_bytes())
    except OSError:
        return False


def summarise_save(path: Path) -> SaveSummary:
    """Summarise the file that `open_save` would open. Raises BadFile."""
    try:
        return read_summary(path)
    except BadFile:
        return read_summary(previous_of(path) if previous_of(path).exists() else path)


def named_path(name: str) -> Path:
    """Return the path for a save of this name, in a form that every system allows."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", name).strip(". ")[:60] or "Saved game"
    if DEVICE.match(stem) or stem.startswith("autosave-"):
        stem = f"_{stem}"
    return current_of(saves_folder() / f"{stem}.json")


def delete(path: Path) -> None:
    """Delete a save, and its previous autosave. Raises OSError."""
    previous_of(path).unlink(missing_ok=True)
    path.unlink(missing_ok=True)
