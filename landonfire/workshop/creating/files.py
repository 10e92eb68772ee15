"""Where a designer's files go: a new scenario in a folder of its own, and its art beside it."""

import filecmp
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import tomlkit

from ...atlas.coast import read_coast
from ...saves.user_folder import scenarios_folder
from ...scenario import BadFile, Fault, load_scenario
from ...scenario.files.archive import DEVICE, is_package
from ...scenario.files.pictures import check_picture
from ...scenario.files.safe_write import write_whole
from ...scenario.package import unpack
from ...scenario.schema import FORMAT
from .spreadsheets import new_id


def new_folder(title: str) -> Path:
    """Make an empty folder with a name not yet taken, and return it. Raises OSError."""
    scenarios_folder().mkdir(parents=True, exist_ok=True)
    taken = {path.stem.lower() for path in scenarios_folder().iterdir()}
    if DEVICE.match(plain := new_id(title, (), "scenario")):
        taken.add(plain)
    folder = scenarios_folder() / new_id(title, taken, "scenario")
    folder.mkdir()
    return folder


def create(title: str, text: str | Callable[[Path], str]) -> Path:
    """Write a new scenario in a folder of its own, and return its path. Raises OSError.

    `text` may be a function of that path.
    """
    folder = new_folder(title)
    path = folder / f"{folder.name}.toml"
    write_whole(path, text(path) if callable(text) else text)
    loose_ids_mark(path).touch()
    return path


def loose_ids_mark(scenario: Path) -> Path:
    """Return the file that stands beside a scenario for as long as its ids follow its names."""
    return scenario.with_name(f".{scenario.stem}.loose-ids")


def fix_ids(scenario: Path) -> None:
    """Keep a scenario's ids as they are, since other files may now refer to them."""
    with suppress(OSError):
        loose_ids_mark(scenario).unlink()


def extension_text(title: str, parent: str | Path) -> str:
    """Return the text of a scenario that only extends another under a new name.

    `parent` is a built-in name, or a file in the user's folder, where the new one will be.
    """
    if isinstance(parent, Path):
        fix_ids(parent)
        parent = f"../{parent.relative_to(scenarios_folder()).as_posix()}"
    return tomlkit.dumps({"format": FORMAT, "extends": parent, "title": title})


def editable_file(path: Path) -> Path:
    """Return a file to edit, unpacking a package to get one. Raises BadFile or OSError."""
    return unpack(path, new_folder(load_scenario(path).title)) if is_package(path) else path


def copy_art_beside(art: Path, kind: str, scenario: Path) -> str:
    """Bring a picture or a coast beside a scenario, and give the name that it has from there.

    Raises BadFile or OSError.
    """
    if kind == "picture":
        check_picture(art)
    elif not (coast := read_coast(str(art))).shapes:
        raise BadFile([Fault("", "", cause) for cause in coast.faults])
    folder = scenario.parent
    if art.resolve().is_relative_to(folder):
        return art.resolve().relative_to(folder).as_posix()
    names = (art.name if n == 1 else f"{art.stem}-{n}{art.suffix}" for n in count(1))
    name = next(
        n for n in names if not (folder / n).exists() or filecmp.cmp(art, folder / n, False)
    )
    if not (folder / name).exists():
        write_whole(folder / name, art.read_bytes())
    return name
