"""Write to the terminal, never reading a user's text as markup."""

from rich.console import Console

from ..scenario.phrasing import printable

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


class BadInput(Exception):
    """What was typed cannot be done. The message says why."""


def _lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def say(text: str = "", style: str | None = None) -> None:
    out.print(_lines(text), style=style)


def note(text: str) -> None:
    """Print to standard error, so that standard output holds only the results."""
    err.print(_lines(text))


def complain(text: str) -> None:
    err.print(_lines(text), style="red")
