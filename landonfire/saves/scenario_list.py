"""The scenarios in the user's folder, told apart from the parts that they are made of."""

import unicodedata
from contextlib import suppress
from functools import cache
from itertools import count
from os.path import lexists, realpath
from pathlib import Path
from typing import NamedTuple

from ..scenario import BadFile, Fault, Scenario, load_scenario
from ..scenario.files.archive import SUFFIX, SUFFIXES, contents, plain_stem
from ..scenario.files.art_references import art_in
from ..scenario.files.documents import (
    Document,
    built_in_scenarios,
    locate,
    read_toml,
    refuse_network_path,
)
from ..scenario.files.safe_write import write_whole
from ..scenario.package import PART, checked_files
from ..scenario.phrasing import printable
from .catalogue import catalogue
from .user_folder import files_in, scenarios_folder


class Offer(NamedTuple):
    """A scenario on the list. A broken one stays on it, with its faults."""

    source: str | Path
    scenario: Scenario | None
    faults: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """Return a name that the settings can hold, whatever bytes the file's name has."""
        if isinstance(self.source, str):
            return self.source
        name = printable(self.source.relative_to(scenarios_folder()).as_posix())
        return unicodedata.normalize("NFC", name.strip())


@cache
def built_in_offer(name: str) -> Offer:
    return _offer(name)


def _built_in() -> list[Offer]:
    names = built_in_scenarios()
    ordered = dict.fromkeys([*(name for name in catalogue().scenarios if name in names), *names])
    return [*map(built_in_offer, ordered)]


def available_scenarios() -> list[Offer]:
    """List the built-in scenarios, and then the user's."""
    files = {path: _offer(path) for path in files_in(scenarios_folder(), ".toml", *SUFFIXES)}
    documents = {path: _document(path) for path in files}
    parents = {realpath(path): _extended(path, documents[path]) for path in files}
    extended = {parent for each in parents.values() for parent in each}
    # Files that only extend each other in a loop are nobody's parts.
    parts = _ancestors(parents.keys() - extended, parents)
    sound = _ancestors({realpath(path) for path, offer in files.items() if offer.scenario}, parents)

    def listed(path: Path) -> bool:
        document = documents[path]
        if files[path].scenario:
            return not (path.name.endswith(PART) and realpath(path) in extended)
        if path.suffix.lower() == ".zip":
            return not any(path.with_suffix("") in other.parents for other in files)
        if "expect" in document or "given" in document:  # a situation, shipped with a scenario
            return path.parent == scenarios_folder()
        return realpath(path) not in (sound if "title" in document else parts)

    return [*_built_in(), *(files[path] for path in files if listed(path))]


def install(path: Path) -> Path:
    """Copy a package to the user's folder, unless it is there. Raises BadFile or OSError.

    Another of the same name is kept, and this one is numbered.
    """
    checked_files(path)
    data, folder = path.read_bytes(), scenarios_folder()
    for other in files_in(folder, SUFFIX):
        with suppress(OSError):
            if other.stat().st_size == len(data) and other.read_bytes() == data:
                return other
    folder.mkdir(parents=True, exist_ok=True)
    stem = plain_stem(path).lstrip(".") or "scenario"  # or it would be hidden
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    places = (folder / f"{name}{SUFFIX}" for name in names)
    write_whole(place := next(each for each in places if not lexists(each)), data)
    return place


def relink_art(scenario: Document) -> None:
    """Point a save's art at an installed package, if the one that it came from has gone."""

    def holds(package: Path, name: str) -> bool:
        with suppress(BadFile, LookupError, ValueError):
            refuse_network_path(str(package))
            return name in contents(package).sizes
        return False

    packed = [a for a in art_in(scenario) if Path(a.path).parent.suffix.lower() in SUFFIXES]
    installed = files_in(scenarios_folder(), *SUFFIXES) if packed else []
    for art in packed:
        path = Path(art.path)
        if found := next((p for p in (path.parent, *installed) if holds(p, path.name)), None):
            art.move((found / path.name).absolute())


def _offer(source: str | Path) -> Offer:
    if isinstance(source, Path) and source.suffix.lower() == ".zip":
        try:
            contents(source)
        except BadFile:
            return Offer(source, None, (str(Fault(str(source), "", "is zipped; unzip it here")),))
    try:
        return Offer(source, load_scenario(source))
    except BadFile as error:
        return Offer(source, None, tuple(map(str, error.faults[:20])))


def _document(path: Path) -> Document:
    try:
        return read_toml(path)
    except BadFile:
        return {}  # its offer says why


def _extended(path: Path, document: Document) -> set[str]:
    names, found = document.get("extends", []), set()
    for name in names if isinstance(names, list) else [names]:
        with suppress(LookupError, OSError):
            refuse_network_path(str(name))
            found.add(realpath(locate(str(name), path.parent)))
    return found


def _ancestors(files: set[str], parents: dict[str, set[str]]) -> set[str]:
    """Return all that these files extend, directly or through others."""
    found: set[str] = set()
    while files := {parent for file in files for parent in parents.get(file, ())} - found:
        found |= files
    return found
