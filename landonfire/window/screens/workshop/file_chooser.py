"""Choosing a file to open, or a place to write one. pygame has no such dialog of its own."""

import os
import sys
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import ClassVar

import platformdirs

from ....saves.user_folder import scenarios_folder
from ....scenario.files.archive import SUFFIX, SUFFIXES
from ....scenario.files.documents import as_stored
from ....scenario.phrasing import printable
from ...ui.canvas import Box, Canvas
from ...ui.scrolling import Scroller
from ...ui.text_box import TextBox, box_height
from ...ui.theme import ALARM, ASIDE, BODY, FAINT, GOLD, STRONG
from ...ui.widgets import button, cut_bottom, cut_top, split_columns
from ..dialog import BACK, Choice, Dialog, confirm
from ..screen import ScreenStack

_MOST_LISTED = 2000
_WRITE_HINT = "Type a name."
_OPEN_HINT = "Click a file, type or paste its path, or drop it on the window."


def _places() -> dict[str, Path]:
    places = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Pictures": platformdirs.user_pictures_path(),
        "Scenarios": scenarios_folder(),
    }
    return {name: path for name, path in places.items() if os.path.isdir(path)} | _drives()


def _drives() -> dict[str, Path]:
    """Return the drives on Windows, where no folder lies above them all."""
    present = 0
    if sys.platform == "win32":
        from ctypes import windll

        present = windll.kernel32.GetLogicalDrives()
    letters = (letter for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1)
    return {f"{letter}:": Path(f"{letter}:/") for letter in letters}


class FileChooser(Dialog):
    """With a `new_name`, it is for writing. A path may be typed or pasted, or a file dropped."""

    figure_height = 370
    scroller: Scroller
    field: TextBox
    _last: ClassVar[list[Path]] = []  # the folder of the last choice

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        endings: Sequence[str],
        take: Callable[[Path], object],
        *,
        new_name: str = "",
        about: str = "",
        others: Sequence[Choice] = (),
    ) -> None:
        enter = Choice("confirm", "Write it" if new_name else "Open", self._enter, False)
        super().__init__(stack, title, [(about, BODY.at(15))], [BACK, *others, enter], 720)
        self._endings, self._on_file, self._writing = tuple(endings), take, bool(new_name)
        if SUFFIX in endings and not new_name:
            self._endings = tuple(dict.fromkeys((*endings, *SUFFIXES)))
        self._places, self.field = _places(), TextBox(new_name, 1000)
        usual = [*self._last, self._places.get("Documents"), Path.home()]
        self._open(next((each for each in usual if each and os.path.isdir(each)), Path.cwd()))

    @property
    def home(self) -> str:
        return "field:path"

    def _open(self, folder: Path) -> None:
        self._folder, self.scroller, self._trouble = folder, Scroller("files"), ""
        try:
            with os.scandir(folder) as entries:
                found = [(not os.path.isdir(each), each.name) for each in entries]
        except OSError as error:
            found, self._trouble = [], f"This folder cannot be read: {error.strerror}."
        kept = [
            (is_file, name)
            for is_file, name in found
            if not name.startswith((".", "__MACOSX"))
            and (not is_file or name.lower().endswith(self._endings))
        ]
        self._entries = sorted(kept, key=lambda each: (each[0], each[1].casefold()))[:_MOST_LISTED]

    def _enter(self) -> None:
        # Windows puts quotation marks around a path that it copies.
        if text := self.field.text.strip().strip('"'):
            path = Path(os.path.abspath(as_stored(self._folder, os.path.expanduser(text))))
            if os.path.isdir(path):
                self.field = TextBox("", 1000)
            self.take_file(path)

    def take_file(self, path: Path) -> bool:
        if os.path.isdir(path):
            self._open(path)
        elif not self._writing and not os.path.exists(path):
            self._trouble = f"There is no file {path}"
        elif not self._writing:
            self._choose(path)
        else:
            if not path.name.lower().endswith(self._endings):
                path = path.with_name(path.name + self._endings[0])
            if os.path.exists(path):
                replace = Choice("confirm", "Replace it", partial(self._choose, path))
                confirm(self._stack, "Replace this file?", [printable(str(path))], replace)
            else:
                self._choose(path)
        return True

    def _choose(self, path: Path) -> None:
        self._last[:] = [path.parent]
        self._stack.pop()
        self._on_file(path)

    def figure(self, canvas: Canvas, box: Box) -> None:
        places = {"Up": self._folder.parent, **self._places}
        cells = split_columns(cut_top(box, 26, 4), max(7, len(places)), 4)
        for (name, path), place in zip(places.items(), cells, strict=False):
            button(canvas, f"place:{name}", place, name, partial(self._open, path), size=13)
        here, line = printable(str(self._folder))[-85:], cut_top(box, 22, 2)
        canvas.text(here, line.midleft, STRONG.in_(FAINT), room=line.width)
        note = cut_bottom(box, 28)
        hint = printable(self._trouble or (_WRITE_HINT if self._writing else _OPEN_HINT))
        style = STRONG.at(13).in_(ALARM) if self._trouble else ASIDE.at(13)
        canvas.text(hint, (note.left, note.top + 11), style, room=note.width)
        entry = cut_bottom(box, min(60, box_height(canvas, self.field.text, box.width)), 6)
        with canvas.clipped(entry):
            self.field.draw(canvas, "path", entry, lambda: None, active=True)
        canvas.fill(box, "#fffdf5", 3)
        if not self._entries:
            nothing = f"No folder here, and no {' or '.join(self._endings)} file."
            canvas.text(nothing, box.center, ASIDE.at(15), "centre", room=box.width - 20)
        for _, (is_file, name), row in self.scroller.rows(canvas, box, self._entries, lambda _: 23):
            take = partial(self.take_file, self._folder / name)
            if canvas.hot(f"file:{name}", row, take, group="files"):
                canvas.fill(row, GOLD, 3)
            words, style = (name, BODY.at(15)) if is_file else (f"{name} ›", STRONG.at(15))
            words = unicodedata.normalize("NFC", words)  # the type has no accents by themselves
            canvas.text(printable(words), (row.left + 8, row.centery), style, room=row.width - 16)
