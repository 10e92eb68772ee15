"""Autosaves. Each game has a file of its own, and beside it the one that it replaced."""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..game import Game
from .disk import write_whole
from .files import dumps
from .folder import saves_folder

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


def _stamp(path: Path) -> object:
    with suppress(OSError):
        state = path.stat()
        return state.st_mtime_ns, state.st_size, state.st_ino
    return None


class Autosave:
    """It writes over no file but the very one that it last wrote, or that was loaded whole."""

    def __init__(self, loaded: Path | None = None) -> None:
        ours = loaded and loaded.parent == saves_folder() and _NAME.fullmatch(loaded.name)
        self.path = loaded if loaded and ours else _new_path()
        self._stamp = _stamp(self.path)
        self._played, self._opened = bool(ours), False

    def write(self, game: Game) -> None:
        """As the game is opened, and whenever it moves. Raises OSError."""
        self._played, self._opened = self._played or self._opened, True
        if _stamp(self.path) not in (self._stamp, None):  # another window has gone on from it
            self.path = _new_path()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, dumps(game), keep_as=previous_of(self.path))
        self._stamp = _stamp(self.path)

    def drop_if_unplayed(self) -> None:
        """A game that was opened and left can be had again from wherever it came."""
        if not self._played and _stamp(self.path) == self._stamp:
            with suppress(OSError):
                self.path.unlink()
