"""Read TOML files, and lay each over those that it extends."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

import tomli

from ..board import MOST_TOWNS, Link
from ..faults import BadFile, Fault, Key, closest_name, dotted_key, unknown
from ..resources import built_in_coasts, shipped_folder
from ..schema import FORMAT, known_ids
from ..validation import MISSING, MOST_FAULTS, validate_as
from ..value_types import BACKSLASH, as_id, as_text
from .archive import SUFFIXES, contents, is_package, is_packed, read_packed
from .art_references import art_in
from .file_types import HEAD, why_not_text
from .syntax_hints import syntax_fault

Document = dict[str, Any]

MOST_BYTES = 1_000_000
MOST_FILES = 32
MOST_DEPTH = 12
MOST_ITEMS = 100_000
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_PART}[ \t]*+\.[ \t]*+){{40}}")

# The tables that format 2 added: those of entries by id, and then all of them.
_LANGUAGE_ENTRY_TABLES = (
    *("tracks", "triggers", "objectives", "verdicts", "traits", "leaders"),
    *("tactics", "intents", "adversaries", "designs", "reforms"),
)
LANGUAGE = (*_LANGUAGE_ENTRY_TABLES, "leadership", "plots", "battle", "staff")

_MOST_IDS = 60  # that a message lists
# In these tables `false` removes an entry that an extended file gave.
_ENTRY_TABLES: tuple[Key, ...] = (
    ("generals",),
    ("expeditions",),
    ("factions",),
    ("events",),
    ("assets",),
    ("difficulties",),
    *((table,) for table in _LANGUAGE_ENTRY_TABLES),
    ("board", "towns"),
    ("board", "provinces"),
)
# `false` also removes any key of an entry, and these other keys, which may be left out.
_OPTIONAL = {
    ("adversary",),
    ("author",),
    ("period",),
    ("calendar", "month"),
    *(("troops", side) for side in ("ours", "theirs", "rebels")),
    *(("nouns", n + s) for n in ("regiment", "band", "general", "town") for s in ("", "s")),
    ("costs", "drill"),
    ("costs", "entrench"),
    ("event_deck", "sailing"),
    ("sides", "british_adjective"),
    ("sides", "french_adjective"),
}


def _backslash_hint(name: str) -> str:
    """Return a hint if a name holds a control character, as `"maps\\new.toml"` does in TOML."""
    return f"; {BACKSLASH}" if re.search(r"[\x00-\x1f]", name) else ""


def read_bytes(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    try:
        if is_packed(path):
            return read_packed(path, most_bytes)
        if path.exists() and not path.is_file():
            cause = "is not a file"
        elif path.stat().st_size > most_bytes:
            cause = f"is larger than the limit of {most_bytes // 1_000_000} MB"
        else:
            return path.read_bytes()
    except OSError as error:
        cause = f"cannot be read: {error.strerror}{_backslash_hint(str(path))}"
    except BadFile:
        raise
    except ValueError:
        cause = "cannot be read: no file can have that name"
    raise BadFile.at(path, cause)


def file_version(path: Path) -> object:
    """Return a value that changes when the file or its package does, to key a cache by."""
    try:
        refuse_network_path(str(path))
        facts = (path.parent if is_packed(path) else path).stat()
    except (LookupError, OSError, ValueError):
        return None
    return facts.st_mtime_ns, facts.st_size


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    try:
        data = read_bytes(path, most_bytes)
    except BadFile:
        _refuse_binary(path, _head(path))  # naming its type helps more than its size
        raise
    _refuse_binary(path, data[:HEAD])
    try:
        return TextIOWrapper(BytesIO(data), encoding="utf-8-sig").read()
    except ValueError:
        cause = "is not UTF-8 text; save it with the encoding UTF-8"
        raise BadFile.at(path, cause) from None


def _head(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(HEAD)
    return b""


def _refuse_binary(path: Path, head: bytes) -> None:
    if cause := why_not_text(head):
        raise BadFile.at(path, cause) from None


def read_toml(path: Path) -> Document:
    parsed = _parsed(read_text(path))
    if isinstance(parsed, str):
        raise BadFile.at(path, parsed)
    document: Document = copied(parsed)
    return document


@lru_cache(maxsize=MOST_FILES)
def _parsed(text: str) -> Document | str:
    """Return the document, or why there is none. Most scenarios share files, hence the cache."""
    if not text.strip():
        return "is empty"
    if sum(map(text.count, "=,[")) > MOST_ITEMS:
        return f"has more than {MOST_ITEMS:,} keys and values"
    if re.search(r"=\s*0[xob]\w{100}|[\[,]\s*0[xob]\w{100}", text):
        return "has a number of more than 100 digits"
    try:
        # The parser would take a very long time over a very long dotted key.
        if not _LONG_KEY.search(text) and not too_deep(document := tomli.loads(text)):
            return document
    except ValueError as error:
        return syntax_fault(text, str(error))
    except RecursionError:
        pass
    return f"is nested more than {MOST_DEPTH} deep"


def copied(value: Any) -> Any:
    """Copy a document, several times quicker than `deepcopy` does."""
    if isinstance(value, dict):
        return {key: copied(each) for key, each in value.items()}
    return [*map(copied, value)] if isinstance(value, list) else value


def too_deep(value: object, levels: int = MOST_DEPTH) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(too_deep(each, levels - 1) for each in inner)


@cache
def built_in() -> Mapping[str, Path]:
    """Return the shipped files by name: `1796`, and parts such as `boards/ireland`."""
    return {
        f"{path.parent.name}/{path.stem}".removeprefix("scenarios/"): path
        for path in sorted(shipped_folder("data").glob("*/*.toml"))
    }


def built_in_scenarios() -> list[str]:
    return [name for name in built_in() if "/" not in name]


def refuse_network_path(name: str) -> None:
    """Raise LookupError for a path to another machine, since Windows would sign in to it."""
    if re.match(r"\s*[/\\]{2}|\s*[/\\]\?\?", name):
        raise LookupError(f"{name[:60]!r} is on another machine; a file may name only local ones")


def as_stored(folder: Path, name: str) -> Path:
    """Return the path as the disk spells it, since a Mac may store accents apart from letters."""
    with suppress(LookupError, OSError, ValueError):
        refuse_network_path(name)
        spellings = (name, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD")))
        for spelling in () if name.isascii() else spellings:
            if (folder / spelling).exists():
                return folder / spelling
    return folder / name


def locate(name: str, folder: Path) -> Path:
    """Return the file that a built-in name, or a path from `folder`, stands for."""
    names = built_in()
    if name in names:
        return names[name]
    named = name.lower().endswith((".toml", *SUFFIXES))
    if "\0" not in name and (named or (folder / name).is_file()):
        return as_stored(folder, name.replace("\\", "/"))
    beside = [path.name for path in folder.glob("*.toml")]
    raise LookupError(unknown("scenario", name, [*names, *beside]))


def _scenario_file(path: Path) -> Path:
    return path / contents(path).scenario if is_package(path) else path


def _outside_package(name: str) -> str:
    return f"{name[:60]!r} is not in the package, which may name nothing outside itself"


def _parent(name: str, child: Path) -> Path:
    if is_packed(child):
        if name not in contents(child.parent).sizes:
            raise LookupError(_outside_package(name))
        return child.parent / name
    if not (path := locate(name, child.parent)).exists():
        raise LookupError(f"there is no file {path}{_backslash_hint(name)}")
    return _scenario_file(path)


def _is_weight(at: Key, old: object) -> bool:
    """Tell whether this is an entry of one of an expedition's lists, or of a faction's table."""
    in_weights = (at[:1], len(at)) in ((("expeditions",), 3), (("factions",), 4))
    return in_weights and type(old) in (int, float)


def _joins(road: object, ends: tuple[str, str]) -> bool:
    return isinstance(road, list) and {*map(as_id, road)} == {*ends}


def _probably_meant(name: str, entry: object, roster: Document) -> str | None:
    """Return the entry that a few keys under an unknown id were probably meant for."""
    nameless = isinstance(entry, dict) and "name" not in entry and not closest_name("name", entry)
    return closest_name(name, roster) if nameless else None


class Layers:
    """Lays files one over another, and remembers which of them gave each key."""

    def __init__(self, document: Document | None = None, origin: str = "") -> None:
        self.document: Document = copied(document or {})
        self.faults: list[Fault] = []
        self._origins: dict[Key, str] = {(): origin} if origin else {}
        self.files: set[Path] = set()
        self.parents: dict[Path, list[Path]] = {}  # by file, in the order of loading
        self._afresh: set[Key] = set()
        self._removed: list[Key] = []  # The entries that were taken away.
        self._bytes = 0

    def fault(self, key: Key, cause: str) -> Fault:
        """Return a fault, blamed on the last file to write that key or the table around it."""
        prefixes = (key[:length] for length in range(len(key), -1, -1))
        file = next(self._origins[prefix] for prefix in prefixes if prefix in self._origins)
        if cause == MISSING and key[:-1] in self._afresh:
            cause = f"must be given with the new `kind`, which replaces the old {key[-2]} whole"
        if gone := self._removal_named_at(key):
            cause += f" ({Path(self._origins[gone]).name} removes {dotted_key(gone)})"
        return Fault(file, dotted_key(key), cause)

    def _removal_named_at(self, key: Key) -> Key | None:
        """Return the removed entry that a key names, by its value or by its own last part."""
        value: Any = self.document
        with suppress(LookupError, TypeError):
            for part in key:
                value = value[part]
        names = (value, *key[-1:])
        return next((gone for gone in self._removed if gone[-1] in names and gone != key), None)

    def add_file(self, path: Path, extending: tuple[Path, ...] = ()) -> None:
        path = _scenario_file(path)
        layer = read_toml(path)
        self.files.add(path.resolve())
        self.parents[path] = []
        if (size := self._bytes + len(read_bytes(path))) > MOST_BYTES:
            raise BadFile.at(path, "takes the scenario's files past 1 MB together")
        self._bytes = size
        if "expect" in layer or "given" in layer:
            raise BadFile.at(path, "is a situation; run it with `landonfire check`")
        version = self._checked_format(path, layer.pop("format", None))
        parents = layer.pop("extends", [])
        for parent in parents[: MOST_FILES + 1] if isinstance(parents, list) else [parents]:
            self._add_parent(as_text(parent), (*extending, path))
        for art in art_in(layer):
            shipped_one = art.kind == "built-in coast"
            if is_packed(path):
                within = built_in_coasts() if shipped_one else contents(path.parent).sizes
                if art.path not in within:
                    raise BadFile.at(path, _outside_package(art.path), key=dotted_key(art.key))
            if not shipped_one:
                art.move(as_stored(path.parent, art.path).absolute())
        version = max(version, self.document.get("format", 1))
        if version < 2 and (table := next((key for key in LANGUAGE if key in layer), None)):
            self.faults.append(Fault(str(path), table, "is not in format 1; write `format = 2`"))
        self.add({"format": version, **layer}, str(path))
        self._origins[()] = str(path)

    def _checked_format(self, path: Path, version: object) -> int:
        if type(version) is int and version > FORMAT:
            cause = f"{version} is newer than this game reads ({FORMAT}); update Land on Fire"
            raise BadFile([*self.faults, Fault(str(path), "format", cause)])
        if str(version) in ("1", "2"):
            return int(str(version))
        cause = "is missing" if version is None else f"{version!r:.40} is no format"
        self.faults.append(Fault(str(path), "format", f"{cause}; write `format = {FORMAT}`"))
        return FORMAT

    def _add_parent(self, name: object, chain: tuple[Path, ...]) -> None:
        try:
            if not isinstance(name, str):
                raise LookupError("should be a name or a path, or a list of them")
            refuse_network_path(name)
            path = _parent(name, chain[-1])
            if path.resolve() in [each.resolve() for each in chain]:
                raise LookupError("loops: " + " extends ".join(p.name for p in (*chain, path)))
            if len(self.files) >= MOST_FILES:
                raise LookupError(f"a scenario is made of at most {MOST_FILES} files")
        except (LookupError, OSError) as error:
            raise BadFile([*self.faults, Fault(str(chain[-1]), "extends", str(error))]) from None
        # A file that two parents share is laid once, so it does not undo the first's changes.
        if path.resolve() not in self.files:
            self.add_file(path, chain)
        self.parents[chain[-1]].append(path)

    def add(self, layer: Mapping[str, Any], origin: str) -> None:
        self._origins.setdefault((), origin)
        self._merge(self.document, layer, (), origin)
        if isinstance(board := self.document.get("board"), dict):
            self._change_roads(board)

    def _change_roads(self, board: Document) -> None:
        """Apply `remove_roads` and `add_roads`, which spare a file from restating every road."""
        for key in ("remove_roads", "add_roads"):
            if key not in board:
                continue
            known = known_ids(self.document)
            if key == "remove_roads" and "town" in known:  # one of its towns may have gone too
                gone = (str(each[-1]) for each in self._removed if each[:-1] == ("board", "towns"))
                known = {**known, "town": {*known["town"], *gone}}
            links, misfits = validate_as(tuple[Link, ...], board.pop(key), known)
            self.faults += [self.fault(("board", key, *at), cause) for at, cause in misfits]
            kinds = [k for k in ("roads", "highways") if isinstance(board.setdefault(k, []), list)]
            for place, link in enumerate((links or ())[:MOST_TOWNS] if len(kinds) == 2 else ()):
                if key == "add_roads":
                    board["roads"] = [*board["roads"], list(link)]
                    continue
                before = sum(len(board[kind]) for kind in kinds)
                for kind in kinds:
                    board[kind] = [each for each in board[kind] if not _joins(each, link)]
                if before == sum(len(board[kind]) for kind in kinds):
                    cause = f"there is no road between {link[0]} and {link[1]}"
                    self.faults.append(self.fault(("board", key, place), cause))

    def set(self, setting: str, value: object, origin: str = "") -> None:
        """Override one dotted key."""
        for part in reversed(setting.split(".")[:MOST_DEPTH]):
            value = {part.strip(): value}
        assert isinstance(value, dict)
        self.add(value, origin or f"setting {setting}")

    def set_all(self, settings: Mapping[str, object], origin: str = "") -> None:
        """Override dotted keys. A new `kind` goes first, or it would wipe the keys beside it."""
        for key in sorted(settings, key=lambda key: not key.strip().endswith("effect.kind")):
            self.set(key, settings[key], origin)

    def _table(self, at: Key) -> Document:
        table: Any = self.document
        for part in at:
            table = table.get(part) if isinstance(table, dict) else None
        return table if isinstance(table, dict) else {}

    def entry_ids(self) -> dict[Key, list[str]]:
        return {at: [*self._table(at)] for at in _ENTRY_TABLES}

    def refuse_strays(self, known: Mapping[Key, list[str]]) -> None:
        """Refuse each nameless entry that is not among the known, since its id is mistaken."""
        for at, ids in known.items():
            table, needed = self._table(at), "when" if at == ("triggers",) else "name"
            for name, entry in [*table.items()]:
                if name not in ids and isinstance(entry, dict) and needed not in entry:
                    listing = ", ".join(ids[:_MOST_IDS]) + ", …" * (len(ids) > _MOST_IDS)
                    cause = f"is new, but has no `{needed}`; the ids are {listing or 'none so far'}"
                    self.faults.append(self.fault((*at, name), cause))
                    del table[name]

    def _merge(self, base: Document, layer: Mapping[str, Any], at: Key, origin: str) -> None:
        for name, value in layer.items():
            if len(self.faults) > MOST_FAULTS:
                raise BadFile(self.faults)
            key, old = (*at, name), base.get(name)
            self._origins[key] = origin
            if key == ("board", "background") and isinstance(old, str):
                old = base[name] = {"picture": old}  # so that its edges can be given later
            if at[:1] == ("difficulties",) and name == "set":
                base[name] = value  # a level is restated whole, never half inherited
            elif (
                value is False
                and (len(key) >= 3 or key in _OPTIONAL)
                and type(old) in (str, int, float, list)
            ):
                base.pop(name, None)
            elif value is False and (
                at in _ENTRY_TABLES or isinstance(old, dict) or _is_weight(at, old)
            ):
                if base.pop(name, None) is None:
                    self.faults.append(self.fault(key, unknown("entry", name, base)))
                elif at in _ENTRY_TABLES:
                    self._removed.append(key)
            elif at in _ENTRY_TABLES and len(base) > MOST_TOWNS:
                raise BadFile([self.fault(at, f"should list at most {MOST_TOWNS}")])
            elif (
                at in _ENTRY_TABLES
                and at != ("triggers",)  # the only entries that need no name
                and old is None
                and len(base) < 200
                and (meant := _probably_meant(name, value, base))
            ):
                cause = f"is new, but has no `name`; did you mean {meant!r}?"
                if origin.startswith("setting ") and len(base) <= _MOST_IDS:
                    cause += f" The ids are {', '.join(base)}"
                self.faults.append(self.fault(key, cause))
            elif isinstance(value, dict):
                # An effect of another kind has other keys, so it starts afresh.
                changed = isinstance(old, dict) and value.get("kind") not in (None, old.get("kind"))
                if afresh := changed and name == "effect":
                    self._afresh.add(key)
                if afresh or not isinstance(old, dict):
                    base[name] = {}
                self._merge(base[name], value, key, origin)
            else:
                base[name] = value
