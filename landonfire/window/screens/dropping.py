"""A file that is dropped on the window, or on the app's icon."""

from pathlib import Path

from ...scenario.archive import is_package
from .menus.saved_games import open_file
from .screen import Stage
from .setup.installing import open_package
from .workshop.start_dialog import WorkshopStart

_FOR_THE_WORKSHOP = (".toml", ".csv", ".tsv")


def open_dropped(stage: Stage, path: Path) -> None:
    """The screen on top has the first claim. Whatever cannot be opened gets a message."""
    if stage.screens[-1].take_file(path):
        return
    if is_package(path):
        open_package(stage, path)
    elif path.suffix.lower() in _FOR_THE_WORKSHOP:
        stage.push(entrance := WorkshopStart(stage))
        entrance.take_file(path)
    else:
        open_file(stage, path)
