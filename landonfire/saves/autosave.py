"""Autosaves. Each game has a file of its own, and beside it the one that it replaced."""

import secrets
from datetime import datetime
from pathlib import Path

from ..game import Game
from .files import dumps, write_whole
from .folder import saves_folder

PREFIX = "autosave-"
_PREVIOUS = ".previous"


def previous_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}{_PREVIOUS}{path.suffix}")


def current_of(path: Path) -> Path:
    return path.with_name(f"{path.stem.removesuffix(_PREVIOUS)}{path.suffix}")


class Autosave:
    """It writes over no file but its own, and one that was loaded whole."""

    def __init__(self, loaded: Path | None = None) -> None:
        ours = (
            loaded is not None
            and loaded.parent == saves_folder()
            and loaded.name.startswith(PREFIX)
            and loaded == current_of(loaded)
        )
        name = f"{PREFIX}{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}.json"
        self.path = loaded if loaded and ours else saves_folder() / name
        self._writes = 2 * ours

    def write(self, game: Game) -> None:
        """Raises OSError."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, dumps(game), keep_as=previous_of(self.path))
        self._writes += 1

    def drop_if_unplayed(self) -> None:
        """A game that was opened and left can be had again from wherever it came."""
        if self._writes == 1:
            self.path.unlink(missing_ok=True)
