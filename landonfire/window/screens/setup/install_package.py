"""Taking in a package."""

from pathlib import Path

from ....saves.scenario_list import Offer, install
from ....saves.user_folder import scenarios_folder, why_unwritten
from ....scenario import BadFile
from ..dialog import tell
from ..screen import ScreenStack
from .new_game import NewGame


def open_package(stack: ScreenStack, path: Path) -> None:
    """Install it, and offer it for play."""
    try:
        installed = install(path)
    except BadFile as error:
        tell(stack, "Not installed", *map(str, error.faults[:3]), "Nothing has been written.")
    except OSError as error:
        tell(stack, "Not installed", why_unwritten(scenarios_folder(), error))
    else:
        if isinstance(stack.screens[-1], NewGame):
            stack.pop()
        stack.push(NewGame(stack, Offer(installed, None).name))
