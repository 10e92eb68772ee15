"""The menu, and saving and loading from the window."""

from ... import saves
from ...game import Game
from ...saves.folder import latest_save, save_in_user_folder
from ...scenario import BadFile
from ..theme import BODY
from .dialog import Choice, Dialog
from .new_game import NewGame
from .screen import Stage


def _tell(stage: Stage, title: str, *lines: str) -> None:
    text = [(line, BODY.at(15)) for line in lines]
    stage.push(Dialog(stage, title, text, [Choice("back", "Back to the game")], 760))


def save_game(stage: Stage, game: Game) -> None:
    try:
        path = save_in_user_folder(game)
    except OSError as error:
        _tell(stage, "Not saved", f"{error.filename}: {error.strerror}.")
    else:
        _tell(stage, "Saved", "To come back to it, choose Load last save.", str(path))


def loading(stage: Stage) -> list[Choice]:
    """The choice of going on from the newest save, if there is one."""
    path = latest_save()

    def load() -> None:
        assert path
        try:
            stage.begin(saves.load(path))
        except BadFile as error:
            _tell(stage, "Not loaded", str(error.faults[0]))

    return [Choice("load", "Load last save", load)] if path else []


def menu(stage: Stage, game: Game) -> Dialog:
    choices = [
        Choice("back", "Back to the game"),
        Choice("quit", "Quit", stage.quit),
        Choice("new-game", "New game", lambda: stage.push(NewGame(stage, game.scenario))),
        *loading(stage),
        Choice("save", "Save", lambda: save_game(stage, game)),
    ]
    level = f", {game.scenario.difficulty}" * bool(game.scenario.difficulty)
    text = f"Turn {game.turn}{level}, seed {game.seed}. A game is kept only if you save it."
    return Dialog(stage, game.scenario.title, [(text, BODY.at(15))], choices, 720)
