"""Fold away the towns and roads that an edit leaves alone, since tomlkit is slow to read them.

A fold is a run of like entries in a TOML text. One short entry stands in for it while the text
is edited, and then it comes back letter for letter, with its comments.
"""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import tomli

from ...scenario.files.documents import Document

_MARK = "folded-by-the-workshop"
_RUN = 16  # entries in a fold
_GAP = r"(?:\s|#.*+)*+"
_NO_COMMENT = r"""(?:[^#"'\n]|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')*"""
_ENTRY = rf"[\w-]++ *+= *+\{{(?>{_NO_COMMENT}\}})"  # cork = { lat = 51.9, lon = -8.5 }
_ITEM = r"\[[^\[\]\n#]*+\]"  # ["cork", "fermoy"]
_RUNS = re.compile(
    rf"(?m)^[ \t]*+(?P<entries>{_ENTRY}(?:{_GAP}{_ENTRY}){{{_RUN - 1}}})"
    rf"|(?P<items>{_ITEM}(?: *+,{_GAP}{_ITEM}){{{_RUN - 1}}})"
)


class _Fold(NamedTuple):
    start: int
    end: int
    stand_in: str
    says: Any  # a table of its entries, or a list of its items


class Folded(NamedTuple):
    """A text and the document that it should come to say, each with the same stand-ins."""

    text: str
    wanted: Document
    hidden: dict[str, str]  # the text behind each stand-in

    def unfolded(self, changed: str) -> str:
        stand_ins = rf'{_MARK}-\d+ = 0|"{_MARK}-\d+"'
        return re.sub(stand_ins, lambda found: self.hidden.get(found[0], found[0]), changed)


def folded(text: str, wanted: Document) -> Folded:
    """Fold each run of entries that is wanted just as it is."""
    folds = {} if _MARK in text else _folds_in(text)
    try:
        # The patterns know nothing of tables or strings, so the parser says where each fold lies.
        outline = tomli.loads(_with_stand_ins(text, folds))
    except ValueError:
        return Folded(text, wanted, {})
    kept: dict[str, _Fold] = {}
    short = _fold_table(outline, wanted, folds, kept)
    hidden = {fold.stand_in: text[fold.start : fold.end] for fold in kept.values()}
    return Folded(_with_stand_ins(text, kept), short, hidden)


def _folds_in(text: str) -> dict[str, _Fold]:
    folds = {}
    for number, run in enumerate(_RUNS.finditer(text)):
        name = f"{_MARK}-{number}"
        with suppress(ValueError):  # It only looked like a run.
            if run["entries"]:
                says = tomli.loads(run["entries"])
                folds[name] = _Fold(*run.span("entries"), f"{name} = 0", says)
            else:
                says = tomli.loads(f"items = [{run['items']}]")["items"]
                folds[name] = _Fold(*run.span("items"), f'"{name}"', says)
    return folds


def _with_stand_ins(text: str, folds: dict[str, _Fold]) -> str:
    parts: list[str] = []
    done = 0
    for fold in sorted(folds.values()):
        parts += text[done : fold.start], fold.stand_in
        done = fold.end
    return "".join([*parts, text[done:]])


def _fold_table(
    outline: Document, wanted: Document, folds: dict[str, _Fold], kept: dict[str, _Fold]
) -> Document:
    """Return a wanted table with stand-ins for the folds that it leaves alone, and note those."""
    short = dict(wanted)
    for name, inner in outline.items():
        if fold := folds.get(name):
            if all(wanted.get(key) == value for key, value in fold.says.items()):
                for key in fold.says:
                    short.pop(key, None)
                short[name], kept[name] = inner, fold
        elif isinstance(inner, dict) and isinstance(wanted.get(name), dict):
            short[name] = _fold_table(inner, wanted[name], folds, kept)
        elif isinstance(inner, list) and isinstance(wanted.get(name), list):
            short[name] = _fold_list(inner, wanted[name], folds, kept)
    return short


def _fold_list(
    outline: list[Any], wanted: list[Any], folds: dict[str, _Fold], kept: dict[str, _Fold]
) -> list[Any]:
    short, done = list(wanted), 0
    for name in outline:
        if isinstance(name, str) and (fold := folds.get(name)) and fold.says[0] in short[done:]:
            start = short.index(fold.says[0], done)
            if short[start : start + len(fold.says)] == fold.says:
                short[start : start + len(fold.says)] = [name]
                kept[name], done = fold, start + 1
    return short
