"""Autosaves. Each game has a file of its own, and beside it a copy that is one order behind.

Both are written whole as the game is opened. After that, only what has changed is added.
"""

import os
import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..game import Game
from ..scenario.files.archive import change_stamp
from ..scenario.files.safe_write import is_read_only, write_whole
from .files import MOST_BYTES, ChangeTracker, dumps
from .user_folder import saves_folder

_PREVIOUS = ".previous"
_NAME = re.compile(r"autosave-\d{4}-\d\d-\d\d-\d{4}-[0-9a-f]{4}\.json")


def previous_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}{_PREVIOUS}{path.suffix}")


def current_of(path: Path) -> Path:
    return path.with_name(f"{path.stem.removesuffix(_PREVIOUS)}{path.suffix}")


def is_autosave(path: Path) -> bool:
    return bool(_NAME.fullmatch(current_of(path).name))


def _new_path() -> Path:
    return saves_folder() / f"autosave-{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}.json"


def _append(path: Path, text: str) -> None:
    with path.open("ab") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


class Autosave:
    """Keeps one game saved. It overwrites only the file that it last wrote, or was loaded from."""

    def __init__(self, loaded: Path | None = None) -> None:
        ours = loaded and loaded.parent == saves_folder() and _NAME.fullmatch(loaded.name)
        self.path = loaded if loaded and ours else _new_path()
        self._stamps = self._on_disk()
        self._played, self._opened = bool(ours), False
        self._following: tuple[Game, ChangeTracker] | None = (
            None  # while both files can be added to
        )
        self._behind = ""  # what the previous autosave lacks
        self._room = 0  # bytes that may be added before the file is too large to open

    def _on_disk(self) -> tuple[object, object]:
        return change_stamp(self.path), change_stamp(previous_of(self.path))

    def write(self, game: Game) -> None:
        """Save the game. Call this as it opens, and after every move. Raises OSError."""
        self._played, self._opened = self._played or self._opened, True
        stamps, following, self._following = self._on_disk(), self._following, None
        overtaken = stamps[0] not in (self._stamps[0], None)  # another window has gone on from it
        if overtaken or is_read_only(self.path) or is_read_only(previous_of(self.path)):
            self.path, following = _new_path(), None
        try:
            if following and following[0] is game and stamps == self._stamps:
                self._add(game, following[1].since_last(game))
            else:
                following = game, ChangeTracker(game)
                self._write_whole(game)
            self._following = following
        finally:
            self._stamps = self._on_disk()

    def _write_whole(self, game: Game) -> None:
        text = dumps(game)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, text)
        write_whole(previous_of(self.path), text)
        self._behind, self._room = "", MOST_BYTES - len(text.encode())

    def _add(self, game: Game, change: str) -> None:
        if 0 <= self._room < len(change):
            self._write_whole(game)  # the whole save is shorter than its journal
            return
        _append(self.path, change)
        _append(previous_of(self.path), self._behind)
        self._behind, self._room = change, self._room - len(change)

    def drop_if_unplayed(self) -> None:
        """Delete the autosave of a game in which no move was made, since nothing would be lost."""
        if not self._played and self._on_disk() == self._stamps:
            with suppress(OSError):
                previous_of(self.path).unlink(missing_ok=True)
                self.path.unlink()
