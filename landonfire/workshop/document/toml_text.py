"""Change what a TOML text says, and leave its comments, its order and its layout alone."""

from collections.abc import MutableMapping
from difflib import SequenceMatcher
from itertools import product
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item

from ...scenario.files.documents import Document
from .folding import Folded, folded

_LINE = 80  # letters, beyond which a new list has a line for each item


def rewritten(text: str, wanted: Document) -> str:
    """Return TOML text changed to say a new document. Raises ValueError if it cannot be."""
    # Among dotted keys, a new [heading] would capture the keys that follow it.
    for part, headings in product((folded(text, wanted), Folded(text, wanted, {})), (True, False)):
        try:
            document = tomlkit.parse(part.text)
            _change_table(document, tomli.loads(part.text), part.wanted, 1, headings)
            if tomli.loads(changed := part.unfolded(document.as_string())) == wanted:
                return changed
        except (TOMLKitError, ValueError):
            continue
    raise ValueError("its layout is one that cannot be kept; make this change in a text editor")


def _change_table(
    table: MutableMapping[str, Any], old: Document, new: Document, depth: int, headings: bool
) -> None:
    headings &= not isinstance(table, InlineTable)
    for name, value in new.items():
        if name in old and _same(old[name], value):
            continue
        if isinstance(value, dict) and value and isinstance(old.get(name), dict):
            _change_table(table[name], old[name], value, depth + 1, headings)
        elif isinstance(value, list) and value and isinstance(old.get(name), list):
            _change_list(table[name], old[name], value)
        else:
            table[name] = _item(value, depth, headings)
    gone, come = old.keys() - new.keys(), new.keys() - old.keys()
    for name in gone:
        del table[name]
    if len(gone) == len(come) == 1:  # A key that replaces another takes its place in the order.
        for name in [*old][[*old].index(gone.pop()) + 1 :]:
            table[name] = table.pop(name)


def _same(a: object, b: object) -> bool:
    return a == b and isinstance(a, bool) == isinstance(b, bool)


def _change_list(items: Array | AoT, old: list[Any], new: list[Any]) -> None:
    """Change a list in place, so that the items which stay keep their comments."""

    def made(value: Any) -> Any:
        return tomlkit.item(value) if isinstance(items, AoT) else _inline(value)

    matcher = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False)
    for change, start, end, first, last in reversed(matcher.get_opcodes()):
        if change == "equal":
            continue
        if end - start == last - first == 1:
            if isinstance(old[start], dict) and isinstance(new[first], dict):
                _change_table(items[start], old[start], new[first], 0, False)
            else:
                items[start] = made(new[first])
            continue
        for value in reversed(new[first:last]):
            items.insert(end, made(value))
        for place in reversed(range(start, end)):
            del items[place]


def _item(value: Any, depth: int, headings: bool) -> Item:
    if not (headings and isinstance(value, dict) and value):
        item = _inline(value)
        if isinstance(item, Array) and headings and len(item.as_string()) > _LINE:
            item.multiline(True)
        return item
    tables = [isinstance(each, dict) for each in value.values()]
    if depth > 2 and not all(tables):
        return _inline(value)
    inner = {name: _item(each, depth + 1, True) for name, each in value.items()}
    table = tomlkit.table(all(isinstance(each, tomlkit.items.Table) for each in inner.values()))
    table.update(inner)
    return table


def _inline(value: Any) -> Item:
    return tomlkit.value(inline_text(value))


def inline_text(value: Any) -> str:
    """Return a value as TOML writes it after a key."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(k).as_string()} = {inline_text(v)}" for k, v in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline_text, value))}]"
    text: str = tomlkit.item(value).as_string()
    return text
