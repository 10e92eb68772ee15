"""The user's own folder of saves."""

from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from ..game import Game
from .files import save


def _folder() -> Path:
    return user_data_path("landonfire", appauthor=False) / "saves"


def latest_save() -> Path | None:
    """Their names begin with the time at which they were made."""
    return max(_folder().glob("[0-9]*.json"), default=None)


def save_in_user_folder(game: Game) -> Path:
    """Raises OSError."""
    folder = _folder()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-turn-{game.view().turn}.json"
    save(game, path)
    return path
