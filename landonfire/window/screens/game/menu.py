"""The menu of a game in play, and saving it under a name."""

from functools import partial

from .... import saves
from ....game import Game
from ....saves.save_list import named_path
from ....saves.user_folder import why_unwritten
from ...ui.canvas import Box, Canvas
from ...ui.theme import ALARM, BODY, STRONG
from ...ui.widgets import Field, button, cut_top, grid
from ..dialog import BACK, Choice, Dialog, confirm, tell
from ..menus.saved_games import SaveList
from ..menus.settings import SettingsDialog
from ..menus.text_screens import open_rulebook
from ..screen import ScreenStack
from ..setup.game_code import share_game
from ..setup.new_game import NewGame
from .standing_orders import StandingOrders


class SaveAs(Dialog):
    figure_height = 40
    field: Field

    def __init__(self, stack: ScreenStack, game: Game) -> None:
        text = [("A named save stays as it is, whatever you play next.", BODY.at(15))]
        super().__init__(stack, "Save the game", text, [BACK, Choice("save", "Save", self._ask)])
        self._game = game
        self.field = Field(f"{game.scenario.title}, turn {game.turn}", "A name", 60)

    def figure(self, canvas: Canvas, box: Box) -> None:
        self.field.draw(canvas, "name", cut_top(box.inflate(-20, 0), 32), lambda: None, active=True)

    def _ask(self) -> None:
        path = named_path(self.field.text)
        try:
            taken = path.exists()
        except OSError:
            taken = False  # writing it will say why
        if taken:
            lines = [f"There is already a save called {path.stem}."]
            confirm(self._stack, "Replace it?", lines, Choice("confirm", "Replace it", self._save))
        else:
            self._save()

    def _save(self) -> None:
        path = named_path(self.field.text)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            saves.save(self._game, path)
        except OSError as error:
            tell(self._stack, "Not saved", why_unwritten(path, error), "You can play on.")
        else:
            where = f"You will find {path.stem} under Load. Its file is:"
            tell(self._stack, "Saved", where, str(path))


class GameMenu(Dialog):
    figure_height = 168

    def __init__(self, stack: ScreenStack, game: Game) -> None:
        scenario, unsaved = game.scenario, stack.unsaved
        level = f", {scenario.difficulty}" if scenario.difficulty else ""
        kept = "" if unsaved or stack.is_trying_out else " Every order is saved as you give it."
        text = [
            (f"Turn {game.turn}{level}, seed {game.seed}.{kept}", BODY.at(15)),
            (unsaved and f"To leave now is to lose this game. {unsaved}", STRONG.in_(ALARM)),
        ]
        code = Choice("share", "Game code", partial(share_game, stack, game), closes=False)
        orders = Choice("standing", "Standing orders", lambda: stack.push(StandingOrders(stack)))
        choices = [Choice("back", "Back to the game"), orders, code]
        super().__init__(stack, scenario.title, text, choices, 560, main=0)
        self._entries = [
            Choice("save", "Save as…", lambda: stack.push(SaveAs(stack, game))),
            Choice("load", "Load…", lambda: stack.push(SaveList(stack))),
            Choice("watch", "Replay so far", partial(stack.watch, game) if game.history else None),
            Choice("new-game", "New game…", lambda: stack.push(NewGame(stack))),
            Choice("rules", "Rules and keys", partial(open_rulebook, stack, scenario)),
            Choice("settings", "Settings", lambda: stack.push(SettingsDialog(stack))),
            Choice("home", stack.home_name, stack.go_home),
            Choice("quit", "Quit", stack.quit),
        ]

    def figure(self, canvas: Canvas, box: Box) -> None:
        places = grid(box.inflate(-20, 0), 4, 34, 8, columns=2, apart=8)
        for entry, place in zip(self._entries, places, strict=True):
            action = partial(self._take, entry) if entry.action else None
            button(canvas, entry.key, place, entry.label, action)
