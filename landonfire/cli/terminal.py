"""Writing to the terminal. A user's text is never read as markup."""

from rich.console import Console

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


class BadInput(Exception):
    """What was typed cannot be done. The message says why."""


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def say(text: str = "", style: str | None = None) -> None:
    out.print(printable(text), style=style)


def note(text: str) -> None:
    """An aside, kept out of the results on standard output."""
    err.print(printable(text))


def complain(text: str) -> None:
    err.print(printable(text), style="red")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)
