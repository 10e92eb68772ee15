"""Earlier work that a designer may mean, when he asks for what would make a new copy."""

import re
from contextlib import suppress
from pathlib import Path

from ...saves.user_folder import files_in, scenarios_folder
from ...scenario import BadFile, load_scenario
from ...scenario.files.archive import contents
from ...scenario.files.documents import Document, read_toml
from ...scenario.package import PART, checked_files
from .spreadsheets import new_id


def _own() -> dict[Path, Document]:
    """Return the user's loose scenarios, faulty ones too, the last to be changed first."""
    found: dict[Path, Document] = {}
    for path in files_in(scenarios_folder(), ".toml"):
        if path.is_file() and not path.name.endswith(PART):
            found[path] = {}
            with suppress(BadFile):
                found[path] = read_toml(path)
    return dict(sorted(found.items(), key=lambda each: -each[0].stat().st_mtime_ns))


def title_of(path: Path) -> str:
    with suppress(BadFile):
        return str(read_toml(path).get("title", path.stem))
    return path.stem


def scenarios_titled(title: str) -> list[Path]:
    wanted = title.casefold()
    return [path for path, own in _own().items() if str(own.get("title")).casefold() == wanted]


def scenarios_extending(name: str) -> list[Path]:
    """Return the user's scenarios that were started from this built-in one."""
    return [path for path, own in _own().items() if own.get("extends") in (name, [name])]


def of_package(package: Path) -> list[Path]:
    """Return a package's copies, and the scenario that it was packed from. Raises BadFile."""
    title, name = load_scenario(package).title, contents(package).scenario
    home = re.compile(re.sub(r"-\d+$", "", new_id(title, (), "scenario")) + r"(-\d+)*")
    return [
        path
        for path, own in _own().items()
        if own.get("title") == title or (path.name == name and home.fullmatch(path.parent.name))
    ]


def is_untouched(copy: Path, package: Path) -> bool:
    """Tell whether a copy is just what unpacking would give. Raises BadFile or OSError."""
    files = {copy.with_name(name): data for name, data in checked_files(package).items()}
    return copy in files and all(p.is_file() and p.read_bytes() == files[p] for p in files)
