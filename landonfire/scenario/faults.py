"""Say what is wrong with a file, naming the file, the key and the cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple, Self

from .phrasing import printable

Key = tuple[str | int, ...]


class Fault(NamedTuple):
    file: str
    key: str
    cause: str

    def __str__(self) -> str:
        return printable(": ".join(part for part in self if part))


class BadFile(ValueError):
    """A scenario, situation or save cannot be used. `faults` lists every reason found."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    @classmethod
    def at(cls, file: object, cause: str, key: str = "") -> Self:
        """Return the error for a single fault."""
        return cls([Fault(str(file), key, cause)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def dotted_key(key: Key) -> str:
    """Write `("board", "roads", 0)` as `board.roads[1]`, since people count from one."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in key)
    return "".join(parts).removeprefix(".")


def closest_name(name: str, known: Iterable[str]) -> str | None:
    # Among very many names, only those that begin alike are tried: the rest would take too long.
    typed, names = name[:60].lower(), list(known)
    names = [each for each in names if each[:2] == typed[:2]][:200] if len(names) > 200 else names
    # Three letters in four must match: `bands` is another word than `cards`, not a typo.
    matches = get_close_matches(typed, names, n=1, cutoff=0.72)
    parts = [each for each in names if typed in each.split("-")]  # `grapeshot`, for its card
    return matches[0] if matches else parts[0] if len(parts) == 1 else None


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no such thing, and what may have been meant."""
    names = list(known)
    start = f"unknown {kind} {name[:60]!r}"
    if near := closest_name(name, names):
        return f"{start}; did you mean {near!r}?"
    return f"{start}; choose from {', '.join(names)}" if 0 < len(names) <= 16 else start
