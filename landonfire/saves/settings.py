"""The player's settings, kept in the user's folder."""

from dataclasses import replace
from typing import Any, Literal

from ..scenario import BadFile
from ..scenario.value_types import Name, Text, section
from .json_files import read_json, write_json
from .user_folder import user_folder, why_unwritten

Standing = Literal["recruit", "draw", "aim", "together", "share"]


@section
class Settings:
    format: Literal[1, 2, 3] = 3
    """Version 2 added the text sizes above `largest`, which is 125%; and 3, `standing`."""
    text_size: Literal["small", "normal", "large", "largest", "150%", "175%", "200%"] = "normal"
    speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    motion: Literal["full", "reduced"] = "full"
    sound: Literal["off", "quiet", "louder"] = "quiet"
    display: Literal["window", "full screen"] = "window"
    standing: tuple[Standing, ...] = ("recruit", "draw", "aim", "together")
    # What was last chosen for a new game.
    scenario: Text = ""
    level: Text = "easy"
    players: tuple[Name, ...] = ()


class Preferences:
    """Holds the settings in force. `trouble` says why they could not be read or written."""

    def __init__(self) -> None:
        self._path = user_folder() / "settings.json"
        self.settings, self.trouble = self._stored()
        self._unwritten: dict[str, Any] = {}

    def _stored(self) -> tuple[Settings, str]:
        try:
            return replace(read_json(Settings, self._path), format=3), ""
        except (BadFile, OSError) as error:
            why = error.faults[0] if isinstance(error, BadFile) else error
            return Settings(), f"{why}. The usual settings are in force."

    def change(self, **changes: Any) -> None:
        """Change some settings, keeping any others that another window has written."""
        self.settings = replace(self.settings, **changes)
        self._unwritten |= changes
        stored, unread = self._stored()
        merged = self.settings if unread else replace(stored, **self._unwritten)
        aside = self._path.with_name("settings.unread.json") if unread else None
        try:
            write_json(self._path, merged, indent=1, keep_as=aside)
        except OSError as error:
            self.trouble = f"{why_unwritten(self._path, error)} These last until you quit."
        else:
            self.trouble, self._unwritten = "", {}
