"""Saved games: continuing, loading, watching and deleting them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from ....saves.autosave import Autosave
from ....saves.save_list import (
    ListedSave,
    OpenedSave,
    delete,
    list_saves,
    open_save,
    summarise_save,
)
from ....saves.user_folder import saves_folder, why_unwritten
from ....scenario import BadFile, Fault
from ....text import descriptions
from ...session.debriefing import Debriefing
from ...ui.canvas import Box, Canvas, Tip
from ...ui.scrolling import Scroller
from ...ui.theme import ALARM, ASIDE, BODY, RULE, SMALL, STRONG
from ...ui.widgets import button, split_columns
from ..dialog import BACK, Choice, Page, confirm, tell
from ..screen import ScreenStack
from .file_manager import reveal

_UNTOUCHED = "The file has been left as it is."


def summary(path: Path) -> str:
    """Describe a save in one line. Raises BadFile."""
    title, level, turn, outcome = summarise_save(path)
    state = f"{descriptions.outcome(outcome).lower()} in " if outcome else ""
    return f"{title}, {level}: {state}turn {turn}" if level else f"{title}: {state}turn {turn}"


def _fault_in_short(error: BadFile) -> str:
    fault = error.faults[0]
    return str(fault._replace(file="") if fault.key else Fault("", "", f"It {fault.cause}"))


def resume(stack: ScreenStack, opened: OpenedSave) -> None:
    stack.begin(opened.game, Autosave(opened.path))


def watch(stack: ScreenStack, opened: OpenedSave) -> None:
    if opened.game.history:
        stack.watch(opened.game)
    else:
        tell(stack, "Nothing to replay", "This game was saved without its history.")


def debrief(stack: ScreenStack, opened: OpenedSave) -> None:
    stack.debrief(Debriefing(opened.game))


def open_file(
    stack: ScreenStack, path: Path, use: Callable[[ScreenStack, OpenedSave], None] = resume
) -> None:
    try:
        opened = open_save(path)
    except BadFile as error:
        tell(stack, "Not loaded", *map(str, error.faults[:3]), _UNTOUCHED)
        return
    use(stack, opened)
    if opened.trouble:
        instead = "This is the autosave from just before it."
        tell(stack, "An earlier autosave", opened.trouble, f"{_UNTOUCHED} {instead}")


def show_folder(stack: ScreenStack, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        tell(stack, "No such folder", why_unwritten(folder, error))
    else:
        with suppress(OSError):  # there may be no file manager
            reveal(folder)
        words = "If it has not opened beside the game, you will find it at:"
        tell(stack, "The folder", words, str(folder))


class SaveList(Page):
    scroller: Scroller

    def __init__(self, stack: ScreenStack) -> None:
        show = partial(show_folder, stack, saves_folder())
        folder = Choice("folder", "Open the folder", show, closes=False)
        words = "A save from elsewhere opens when you drop its file on this window."
        super().__init__(stack, "Saved games", [(words, ASIDE.at(14))], [BACK, folder], 860, main=0)
        self._saves, self.scroller = list_saves(), Scroller()
        self._summaries: dict[Path, tuple[str, bool]] = {}

    def _summary(self, path: Path) -> tuple[str, bool]:
        """Describe a save, and tell whether it can be opened."""
        if path not in self._summaries:
            try:
                self._summaries[path] = summary(path), True
            except BadFile as error:
                self._summaries[path] = _fault_in_short(error), False
        return self._summaries[path]

    def _delete(self, save: ListedSave) -> None:
        try:
            delete(save.path)
        except OSError as error:
            tell(self._stack, "Not deleted", why_unwritten(save.path.parent, error))
        self._saves = list_saves()

    def _ask_to_delete(self, save: ListedSave) -> None:
        yes = Choice("confirm", "Delete it", partial(self._delete, save))
        confirm(
            self._stack, "Delete this save?", [save.path.name, "It cannot be brought back."], yes
        )

    def figure(self, canvas: Canvas, box: Box) -> None:
        if not self._saves:
            canvas.text("No game has been saved yet.", box.center, BODY.at(16), "centre")
        for number, save, row in self.scroller.rows(canvas, box, self._saves, lambda _: 50):
            (text, sound), room = self._summary(save.path), row.width - 310
            left = row.left + 10
            width = canvas.text(save.name, (left, row.top + 15), STRONG.at(15), room=room - 150)
            when = f"{save.when.day} {save.when:%B %Y, %H:%M}"
            canvas.text(when, (left + width + 10, row.top + 16), ASIDE)
            brief = text.partition(":")[0] if canvas.cramped and not sound else text
            canvas.text(brief, (left, row.top + 34), BODY if sound else SMALL.in_(ALARM), room=room)
            canvas.line(row.move(10, 0).bottomleft, row.bottomright, RULE, 0.6)
            if not sound:
                canvas.hot(f"fault:{number}", row, tip=partial(Tip, "It cannot be opened", [text]))
            actions = {
                "Load": partial(open_file, self._stack, save.path),
                "Replay": partial(open_file, self._stack, save.path, watch),
                "Debrief": partial(open_file, self._stack, save.path, debrief),
                "Delete": partial(self._ask_to_delete, save),
            }
            places = split_columns(Box(row.right - 286, row.top + 10, 286, 30), 4)
            for (label, action), place in zip(actions.items(), places, strict=True):
                key, able = f"{label.lower()}:{number}", sound or label == "Delete"
                button(canvas, key, place, label, action, enabled=able)
