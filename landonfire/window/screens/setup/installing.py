"""Taking in a package."""

from pathlib import Path

from ....saves.folder import scenarios_folder, why_unwritten
from ....saves.scenario_list import Offer, install
from ....scenario import BadFile
from ..dialog import tell
from ..screen import Stage
from .new_game import NewGame


def open_package(stage: Stage, path: Path) -> None:
    """Install it, and offer it for play."""
    try:
        installed = install(path)
    except BadFile as error:
        tell(stage, "Not installed", *map(str, error.faults[:3]), "Nothing has been written.")
    except OSError as error:
        tell(stage, "Not installed", why_unwritten(scenarios_folder(), error))
    else:
        if isinstance(stage.screens[-1], NewGame):
            stage.pop()
        stage.push(NewGame(stage, Offer(installed, None).name))
