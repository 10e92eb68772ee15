"""Pack, and print: each asks where to write, says that it is working, and says what came of it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ....saves.user_folder import why_unwritten
from ....scenario import BadFile, Fault, Scenario
from ....scenario.loading import files_of
from ....scenario.package import pack
from ....scenario.phrasing import counted, printable
from ....workshop.creating.files import fix_ids
from ...ui.theme import BODY
from ..dialog import BACK, Choice, Dialog, tell
from ..screen import ScreenStack
from .file_chooser import FileChooser

Write = Callable[[Path], list[str]]  # gives what is then to be said

_PAPERS = {"a4": "A4", "letter": "US Letter"}
_writer = ThreadPoolExecutor(1)


class ExportProgress(Dialog):
    """A large kit takes seconds, so another thread writes it. That cannot be called off."""

    def __init__(self, stack: ScreenStack, write: Write, path: Path) -> None:
        words, wait = f"Writing {printable(path.name)}.", Choice("back", "Wait", closes=False)
        super().__init__(stack, "One moment", [(words, BODY.at(15))], [wait])
        self._path, self.written = path, _writer.submit(write, path)

    def is_ready(self, choice: Choice) -> bool:
        return False

    def update(self, now: float) -> bool:
        if not self.written.done():
            return False
        stack, path = self._stack, self._path
        stack.pop()
        try:
            tell(stack, "It is written", *self.written.result(), printable(str(path)))
        except BadFile as error:
            tell(stack, "It cannot be written", *map(str, error.faults[:5]))
        except OSError as error:
            tell(stack, "It cannot be written", why_unwritten(path, error))
        return True


def _ask_where(stack: ScreenStack, title: str, name: str, write: Write) -> None:
    def take(path: Path) -> None:
        stack.push(ExportProgress(stack, write, path))

    stack.push(FileChooser(stack, title, [Path(name).suffix], take, new_name=name))


def offer_package(stack: ScreenStack, source: Path) -> None:
    def write(path: Path) -> list[str]:
        if path.resolve() in files_of(source):
            cause = "the scenario is made from this file; choose another name"
            raise BadFile([Fault(str(path), "", cause)])
        pack(source, path)
        fix_ids(source)
        return ["Send this one file to a friend, who has only to drop it on the game’s window."]

    _ask_where(stack, "Pack it", f"{source.stem}.lof", write)


def offer_kit(stack: ScreenStack, source: Path, scenario: Scenario) -> None:
    def write(paper: str, path: Path) -> list[str]:
        from ....kit import write_kit
        from ....kit.print_warnings import print_warnings

        pages = counted(write_kit(scenario, path, paper), "page")
        warnings = (f"Warning: {each}." for each in print_warnings(scenario, source.name))
        return [f"{pages}. Print them at their actual size, on one side.", *warnings]

    def ask_where(paper: str) -> None:
        _ask_where(stack, "Print it", f"{source.stem}.pdf", partial(write, paper))

    papers = [Choice(paper, name, partial(ask_where, paper)) for paper, name in _PAPERS.items()]
    about = (
        "A PDF with the map, the counters, the cards and the rules, to play with dice. On which "
        "paper?"
    )
    stack.push(Dialog(stack, "Print it", [(about, BODY.at(15))], [BACK, *papers], 600, main=1))
