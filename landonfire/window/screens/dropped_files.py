"""A file that is dropped on the window, or on the app's icon."""

from pathlib import Path

from ...scenario.files.archive import is_package
from .menus.saved_games import open_file
from .screen import ScreenStack
from .setup.install_package import open_package
from .workshop.start_dialog import WorkshopStart

_FOR_THE_WORKSHOP = (".toml", ".csv", ".tsv")


def open_dropped(stack: ScreenStack, path: Path) -> None:
    """Open a dropped file, offering it first to the top screen. A bad file gets a message."""
    if stack.screens[-1].take_file(path):
        return
    if is_package(path):
        open_package(stack, path)
    elif path.suffix.lower() in _FOR_THE_WORKSHOP:
        stack.push(entrance := WorkshopStart(stack))
        entrance.take_file(path)
    else:
        open_file(stack, path)
