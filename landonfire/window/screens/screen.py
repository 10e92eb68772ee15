"""The base class of every screen, and the stack that holds the open ones."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from ...game import Game
from ...saves.autosave import Autosave
from ...saves.settings import Preferences, Settings
from ...scenario import Scenario
from ..session.debriefing import Debriefing
from ..ui.canvas import ROOMY, Canvas, Point
from ..ui.sound import Speaker
from ..ui.widgets import Field


class Screen:
    covers: ClassVar[bool] = True  # If false, the screen below shows through.
    field: Field | None = None  # takes what is typed

    @property
    def least(self) -> Point:
        """The smallest size that it can be laid out in. One that reflows to 200% gives TIGHT."""
        return ROOMY

    @property
    def war(self) -> Scenario | None:
        """The scenario whose nouns and period it is drawn in, and any dialog over it."""
        return None

    @property
    def home(self) -> str:
        """The hotspot that the keyboard's focus starts from."""
        return ""

    @property
    def busy(self) -> bool:
        """Whether it is showing an animation, which no tooltip may cover."""
        return False

    @property
    def news(self) -> object:
        """A value whose every change hides tooltips until the player points again."""
        return None

    def uncovered(self) -> None:
        """React to the closing of the screen above this one."""

    def leave(self) -> None:
        """Clean up on being taken off the stack."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, now: float) -> bool:
        """Advance to the time `now`. Return whether anything is moving."""
        return False

    def do_idle_work(self) -> bool:
        """Do a little work while no frame is needed. Return whether there was any."""
        return False

    def save_changes(self) -> bool:
        """Save what has changed, between frames. Return whether there was anything."""
        return False

    def key(self, name: str) -> bool:
        """Handle a key with a name such as "escape" or "ctrl+z". Return whether it was used."""
        return False

    def accepts(self, key: str) -> bool:
        """Tell whether a press on this hotspot was meant, and is not a stray one."""
        return True

    def read(self, rule: str) -> None:
        """Open the rulebook, at a rule if one is given."""

    def wheel(self, at: Point, steps: int) -> None:
        pass

    def drag(self, start: Point, at: Point, by: Point) -> bool:
        """Handle a drag. Return whether there is anything at `start` to drag."""
        return False

    def let_go(self) -> None:
        """Handle the end of a drag."""

    def pick_up(self, key: str) -> bool:
        """Handle the start of a drag from a hotspot. Return whether it is now being carried."""
        return False

    def put_down(self, key: str) -> None:
        """Handle the dropping of what was picked up, on a hotspot or on none."""

    def point(self, at: Point) -> bool:
        """Handle a move of the mouse. Return whether the screen must be redrawn."""
        return False

    def take_file(self, path: Path) -> bool:
        """Handle a file that was dropped on the window. Return whether it was used."""
        return False


PlayScreenMaker = Callable[["ScreenStack", Game, Autosave | None], Screen]


class ScreenStack:
    """The stack of screens, and what they share. The window closes when it is empty."""

    def __init__(
        self,
        title: Callable[["ScreenStack"], Screen],
        play: PlayScreenMaker,
        replay: Callable[["ScreenStack", Game], Screen],
        debrief: Callable[["ScreenStack", Debriefing], Screen],
    ) -> None:
        self._title, self._play, self._replay, self._debrief = title, play, replay, debrief
        self.screens: list[Screen] = []
        self.focus = ""  # The hotspot that has the keyboard's focus, until the mouse moves.
        self.preferences = Preferences()
        self.keeps_games = True
        self.unsaved = ""  # why the last autosave of the game in play failed
        self._speaker = Speaker()
        self._autosave: Autosave | None = None
        self._foci: list[str] = []
        self._back: Screen | None = None

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def war(self) -> Scenario | None:
        return next(filter(None, (screen.war for screen in reversed(self.screens))), None)

    def sound(self, name: str | None) -> None:
        self._speaker.play(name, self.settings.sound, self.war.period if self.war else None)

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._foci.append(self.focus)
        self.focus = ""

    def pop(self) -> None:
        self.screens.pop().leave()
        self.focus = self._foci.pop()
        if self.screens:
            self.screens[-1].uncovered()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().leave()
        self._foci.clear()
        self.unsaved = ""

    def show(self, screen: Screen) -> None:
        """Replace all the open screens with this one."""
        self.quit()
        self.push(screen)

    def go_home(self) -> None:
        back, self._back = self._back, None
        self.show(back or self._title(self))
        if back:
            back.uncovered()

    @property
    def home_name(self) -> str:
        return "The workshop" if self._back else "Title screen"

    @property
    def is_trying_out(self) -> bool:
        return self._back is not None and self._autosave is None

    def try_out(self, game: Game) -> None:
        """Play a game that is neither saved nor recorded, and come back to this screen after."""
        self._back, self._autosave = self.screens[-1], None
        self.show(self._play(self, game, None))

    def begin(
        self, game: Game, autosave: Autosave | None = None, play: PlayScreenMaker | None = None
    ) -> None:
        last = self._autosave
        self._autosave = (autosave or Autosave()) if self.keeps_games else None
        if last and self._autosave and last.path != self._autosave.path:
            last.drop_if_unplayed()
        self.show((play or self._play)(self, game, self._autosave))

    def watch(self, game: Game) -> None:
        self.push(self._replay(self, game))

    def debrief(self, debriefing: Debriefing) -> None:
        self.push(self._debrief(self, debriefing))
