"""Handle a start from the app's icon, which may bring files and has no terminal."""

import io
import os
import sys
import traceback
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..saves.user_folder import log_error
from ..scenario.phrasing import printable
from .play import show_window
from .terminal import FAILED

if TYPE_CHECKING:
    from ..window.screens.screen import ScreenStack


def dropped_files(arguments: Sequence[str], commands: Container[str]) -> list[Path]:
    """Return the files dropped on the icon, which the system passes as the only arguments."""

    def is_file(word: str) -> bool:
        return not word.startswith("-") and bool(Path(word).suffix or os.path.exists(word))

    if arguments and arguments[0] not in commands and all(map(is_file, arguments)):
        return [*map(Path, arguments)]
    return []


def open_files(paths: Sequence[Path]) -> None:
    def opening(stack: "ScreenStack") -> None:
        from ..window.screens.dropped_files import open_dropped

        stack.go_home()
        for path in paths:
            open_dropped(stack, path)

    show_window(opening, None)


def stderr_is_hidden(*, opens_window: bool) -> bool:
    """Tell whether nobody would see standard error. A script's command does not count."""
    return sys.stderr is None or (opens_window and not sys.stderr.isatty())


@contextmanager
def failures_shown() -> Iterator[None]:
    """Show the block's error output in a message box too, if the block fails."""
    said, message = io.StringIO(), ""
    try:
        with redirect_stderr(said):
            yield
    except SystemExit as ended:
        message = said.getvalue() if ended.code else ""
        raise
    except Exception as error:
        traceback.print_exception(error, file=said)
        message = f"Land on Fire has had to stop: {error!r:.300}"
        with suppress(OSError):
            message += f"\nThe details are in {log_error(error)}"
        sys.exit(FAILED)
    finally:
        if sys.stderr:
            sys.stderr.write(said.getvalue())
        if message:
            from ..window.ui.system_alert import alert

            alert("\n".join(map(printable, message.splitlines())))
