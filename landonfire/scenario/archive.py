"""Reading a package: a zip of a scenario's files, which a stranger may have made.

A file in one has a path like `vendee.lof/board.toml`, so nothing need be unpacked to play it.
"""

import json
import re
import stat
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from io import BufferedReader, FileIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .faults import BadFile, Fault

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

SUFFIX = ".lof"
VERSION = 1
MANIFEST = "manifest.json"
MOST_BYTES = 100_000_000  # packed, and unpacked too
MOST_FILES = 600
_MOST_INDEX = 200_000  # bytes of its list of files
_MOST_MANIFEST = 10_000
_PLAIN_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,99}\.(toml|json|geojson|png|jpe?g|txt)", re.ASCII)
DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # no file on Windows
_STORED, _DEFLATED, _ENCRYPTED = 0, 8, 1
_TOO_MANY = f"holds more than the limit of {MOST_FILES} files"
_DAMAGED = "is cut short or damaged, or is not a package; ask for it again"


class Contents(NamedTuple):
    scenario: str  # the file to load
    sizes: Mapping[str, int]  # of every file but the manifest


def is_package(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and not path.is_dir()


def is_packed(path: Path) -> bool:
    """Whether it is a file in a package, which is then its `parent`."""
    return is_package(path.parent)


def _refusal(package: Path, cause: str, name: str = "") -> BadFile:
    return BadFile([Fault(str(package), repr(name[:80]) if name else "", cause)])


class _Wary(BufferedReader):
    """`zipfile` takes in a list of files at one read, and would spend seconds on a vast one."""

    most = _MOST_INDEX

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > self.most:
            raise _refusal(Path(self.name), _TOO_MANY)
        return super().read(size)


@contextmanager
def _opened(package: Path) -> Iterator["ZipFile"]:
    from zipfile import BadZipFile, ZipFile

    try:
        if package.stat().st_size > MOST_BYTES:
            raise _refusal(package, f"is larger than the limit of {MOST_BYTES // 1_000_000} MB")
        if not package.is_file():
            raise _refusal(package, "is not a file")
        file = _Wary(FileIO(package))
    except OSError as error:
        raise _refusal(package, f"cannot be read: {error.strerror}") from None
    try:
        with file, ZipFile(file) as archive:
            file.most = 2 * MOST_BYTES
            yield archive
    except BadFile:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, RuntimeError):
        raise _refusal(package, _DAMAGED) from None


def _why_unfit(entry: "ZipInfo") -> str:
    name = entry.orig_filename
    if re.search(r"^[/\\]|:|(^|[/\\])\.\.([/\\]|$)", name):
        return "is a path outside the package"
    if DEVICE.match(name):
        return "is the name of a device on Windows"
    if not _PLAIN_NAME.fullmatch(name) or name != entry.filename:
        return "is not the plain name of a scenario, a picture or a coast, in no folder"
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
        return "is a link, or not a plain file"
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (_STORED, _DEFLATED):
        return "is encrypted, or compressed in an unusual way"
    return ""


def _read(archive: "ZipFile", name: str) -> bytes:
    """No more than the size that it claims, whatever it would unpack to."""
    with archive.open(entry := archive.getinfo(name)) as file:
        return file.read(entry.file_size + 1)


def _scenario_named(package: Path, archive: "ZipFile", sizes: Mapping[str, int]) -> str:
    if not 0 < sizes.get(MANIFEST, 0) <= _MOST_MANIFEST:
        raise _refusal(package, "is a zip, but not a package; make one with `landonfire pack`")
    match json.loads(_read(archive, MANIFEST)):
        case {"package": int(version)} if version > VERSION:
            raise _refusal(package, "is newer than this game reads; update Land on Fire")
        case {"package": 1, "scenario": str(name)} if name in sizes and name.endswith(".toml"):
            return name
    raise _refusal(package, "does not name a scenario in the package", MANIFEST)


@lru_cache(maxsize=64)
def _contents(package: Path, _edition: object) -> Contents:
    with _opened(package) as archive:
        entries, seen = archive.infolist(), set()
        if len(entries) > MOST_FILES:
            raise _refusal(package, _TOO_MANY)
        for entry in entries:
            if cause := _why_unfit(entry) or "is there twice" * (entry.filename.lower() in seen):
                raise _refusal(package, cause, entry.orig_filename)
            seen.add(entry.filename.lower())
        sizes = {entry.filename: entry.file_size for entry in entries}
        if sum(sizes.values()) > MOST_BYTES:
            raise _refusal(package, f"unpacks to more than the limit of {MOST_BYTES // 10**6} MB")
        scenario = _scenario_named(package, archive, sizes)
    del sizes[MANIFEST]
    return Contents(scenario, sizes)


def contents(package: Path) -> Contents:
    """From its list of files alone, so it is quick. Raises BadFile."""
    try:
        facts = package.stat()
    except OSError as error:
        raise _refusal(package, f"cannot be read: {error.strerror}") from None
    return _contents(package, (facts.st_ino, facts.st_mtime_ns, facts.st_size))


def read_packed(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    """Raises BadFile."""
    size = contents(path.parent).sizes.get(path.name)
    if size is None or size > most_bytes:
        too_large = f"is larger than the limit of {most_bytes // 1_000_000} MB"
        raise BadFile([Fault(str(path), "", too_large if size else "is not in the package")])
    with _opened(path.parent) as archive:
        return _read(archive, path.name)
