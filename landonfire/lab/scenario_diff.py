"""List the keys in which two scenarios differ, for a person to read."""

import json
from collections.abc import Iterator, Mapping
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from ..scenario.faults import Key, dotted_key
from .runs import RunSpec

ABSENT = "–"

_LONGEST = 140
_FEW = 3  # things that only one side has, which get a row each
# These change no game, so they come last.
_WORDS = {"name", "history", "description", "picture", "portrait", "emblem", "colour"}
_FOR_SHOW = {
    "title",
    "subtitle",
    "briefing",
    "format",
    "sides",
    "alarms",
    "difficulty",
    "difficulties",
}


class ChangedKey(NamedTuple):
    key: str
    a: str
    b: str


def _written(value: Any) -> str:
    if isinstance(value, dict):
        said = {key: each for key, each in value.items() if each not in ("", [], {})}
        return "{ " + ", ".join(f"{key} = {_written(each)}" for key, each in said.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return " ".join(value.split()) if isinstance(value, str) else json.dumps(value)


def _shown(value: Any) -> str:
    if value is None or value in ("", [], {}):
        return ABSENT
    text = _written(value)
    text = text[1:-1].strip() if isinstance(value, dict | list) else text
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


def _only(items: list[Any]) -> str:
    count = f"{len(items)} " if len(items) > _FEW else ""
    return f"{count}only here: {_shown(items)}" if items else ABSENT


def _of_tables(
    key: Key, a: Mapping[str, Any], b: Mapping[str, Any]
) -> Iterator[tuple[Key, str, str]]:
    only_a, only_b = [name for name in a if name not in b], [name for name in b if name not in a]
    many = key and len(only_a + only_b) > _FEW
    if many:
        yield key, _only(only_a), _only(only_b)
    for name in {**a, **b}:
        if not many or (name in a and name in b):
            yield from _between((*key, name), a.get(name), b.get(name))
    # The order of a table breaks ties, and so can change a game.
    in_a, in_b = [name for name in a if name in b], [name for name in b if name in a]
    if in_a != in_b:
        first, second = _shown_apart(in_a, in_b)
        yield key, f"in order: {first}", f"in order: {second}"


def _of_lists(key: Key, a: list[Any], b: list[Any]) -> Iterator[tuple[Key, str, str]]:
    in_a, in_b = set(map(_written, a)), set(map(_written, b))
    only_a = [item for item in a if _written(item) not in in_b]
    only_b = [item for item in b if _written(item) not in in_a]
    if len(a) == len(b) and all(isinstance(item, dict) for item in (*a, *b)):
        for place, (x, y) in enumerate(zip(a, b, strict=True)):
            yield from _between((*key, place), x, y)
    elif (only_a or only_b) and max(len(_written(a)), len(_written(b))) > _LONGEST:
        yield key, _only(only_a), _only(only_b)
    else:
        yield key, *_shown_apart(a, b)


def _shown_apart(a: Any, b: Any) -> tuple[str, str]:
    """Format two values. Long ones that begin alike are shown from near where they differ."""
    if (shown := (_shown(a), _shown(b)))[0] != shown[1]:
        return shown
    x, y = _written(a), _written(b)
    alike = sum(takewhile(bool, map(eq, x, y)))
    start = max(0, alike - 20)
    skipped = "…" if start else ""
    return skipped + _shown(x[start:]), skipped + _shown(y[start:])


def _between(key: Key, a: Any, b: Any) -> Iterator[tuple[Key, str, str]]:
    if isinstance(a, dict) and isinstance(b, dict):
        yield from _of_tables(key, a, b)
    elif a != b and isinstance(a, list) and isinstance(b, list):
        yield from _of_lists(key, a, b)
    elif a != b:
        yield key, *_shown_apart(a, b)


def _for_show(key: Key) -> bool:
    return bool(key) and (
        key[0] in _FOR_SHOW or key[-1] in _WORDS or key[:2] == ("endings", "words")
    )


def differences(a: RunSpec, b: RunSpec) -> list[ChangedKey]:
    """List what differs: first the bot, then what can change a game, then what is for show."""
    found = list(_between((), json.loads(a.document), json.loads(b.document)))
    found.sort(key=lambda each: _for_show(each[0]))
    bots = [ChangedKey("the bot", a.bot, b.bot)] if a.bot != b.bot else []
    return [*bots, *(ChangedKey(dotted_key(key), old, new) for key, old, new in found)]
