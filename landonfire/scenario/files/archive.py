"""Read a package: a zip of a scenario's files, which a stranger may have made.

A file in one has a path like `vendee.lof/board.toml`, so nothing need be unpacked to play it.
It may have been unzipped and zipped again, or put in a zip of its own, on its way.
"""

import json
import re
import stat
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BufferedReader, BytesIO, FileIO
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from ..faults import BadFile
from .file_types import HEAD, WORKBOOK, ZIP, file_type

SUFFIX = ".lof"
SUFFIXES = (SUFFIX, ".zip")
VERSION = 1
MANIFEST = "manifest.json"
MOST_BYTES = 100_000_000  # packed, and unpacked too
MOST_FILES = 600
_MOST_INDEX = 200_000  # bytes of its list of files
_MOST_MANIFEST = 10_000
_PLAIN_NAME = re.compile(r"(?ai)[a-z0-9][\w.-]{0,99}\.(toml|json|geojson|png|jpe?g|txt)")
_OUTSIDE = re.compile(r"^/|:|(^|/)\.\.(/|$)")
# Folders, and what a file manager or an editor leaves in them. None of these is ever read.
_IGNORED = re.compile(
    r"(?i)(/|~|\.bak)$|(^|/)(__MACOSX/|(\.[^/]*|(eh)?thumbs\.db|desktop\.ini|Icon\r)$)"
)
DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # Windows keeps these for devices
_STORED, _DEFLATED, _ENCRYPTED = 0, 8, 1
_TOO_MANY = f"holds more than the limit of {MOST_FILES} files"
_NO_PACKAGE = "is a zip, but not a package; unzip it, or make one with `landonfire pack`"
_DAMAGED = "is cut short or damaged, or is not a package; ask for it again"


class Contents(NamedTuple):
    scenario: str  # the file to load
    sizes: Mapping[str, int]  # of every file but the manifest


class _Index(NamedTuple):
    contents: Contents
    entries: Mapping[str, ZipInfo]
    inner: ZipInfo | None  # the package itself, if it is in another zip


def is_package(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.is_dir()


def plain_stem(path: Path) -> str:
    """Return a package's name without its suffixes: `Vendée.lof.zip` gives `Vendée`."""
    return unicodedata.normalize("NFC", re.sub(r"(?i)(\.lof)+$", "", path.stem))


def is_packed(path: Path) -> bool:
    """Tell whether a path leads into a package, which is then its `parent`."""
    return is_package(path.parent)


def _refusal(package: Path, cause: str, name: str = "") -> BadFile:
    return BadFile.at(package, cause, key=repr(name[:80]) if name else "")


class _LimitedReader(BufferedReader):
    """Refuses a huge read, since `zipfile` would spend seconds on a vast list of files."""

    def __init__(self, raw: Any, package: Path) -> None:
        super().__init__(raw)
        self.most, self._package = _MOST_INDEX, package

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > self.most:
            raise _refusal(self._package, _TOO_MANY)
        return super().read(size)


def change_stamp(path: Path) -> object:
    """Return a value that changes when the file does, or None if it cannot be read."""
    with suppress(OSError):
        facts = path.stat()
        return facts.st_ino, facts.st_mtime_ns, facts.st_size
    return None


@contextmanager
def _opened(package: Path, inner: ZipInfo | None = None) -> Iterator[ZipFile]:
    try:
        if package.stat().st_size > MOST_BYTES:
            raise _refusal(package, f"is larger than the limit of {MOST_BYTES // 1_000_000} MB")
        if not package.is_file():
            raise _refusal(package, "is not a file")
        file = _LimitedReader(
            BytesIO(_unzipped(package, inner)) if inner else FileIO(package), package
        )
        kind = file_type(file.read(HEAD))
    except OSError as error:
        raise _refusal(package, f"cannot be read: {error.strerror}") from None
    try:
        with file, ZipFile(file) as archive:
            if kind == WORKBOOK:  # which is a zip too
                raise BadZipFile
            file.most = 2 * MOST_BYTES
            yield archive
    except BadFile:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, RuntimeError):
        cause = _DAMAGED if kind in ("", ZIP) else f"is {kind}, not a package"
        raise _refusal(package, cause) from None


@lru_cache(maxsize=1)
def _unzipped(package: Path, inner: ZipInfo) -> bytes:
    """Return a package from inside a zip. The cache saves inflating it for each of its files."""
    with _opened(package) as archive:
        return _read(archive, inner)


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Read no more than the size that an entry claims, whatever it would unpack to."""
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _files(package: Path, archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    """List the entries by name, without the folders that wrap them all."""
    paths = [(entry.orig_filename.replace("\\", "/"), entry) for entry in archive.infolist()]
    for path, entry in paths:
        if _OUTSIDE.search(path):
            raise _refusal(package, "is a path outside the package", entry.orig_filename)
    files = [(path, entry) for path, entry in paths if not _IGNORED.search(path)]
    if len(files) > MOST_FILES:
        raise _refusal(package, _TOO_MANY)
    if sum(entry.file_size for _, entry in files) > MOST_BYTES:
        raise _refusal(package, f"unpacks to more than the limit of {MOST_BYTES // 10**6} MB")
    folders = zip(*(path.split("/")[:-1] for path, _ in files), strict=False)
    wrapping = len([*takewhile(lambda names: len(set(names)) == 1, folders)])
    return [(path.split("/", wrapping)[-1], entry) for path, entry in files]


def _why_misnamed(name: str) -> str:
    if DEVICE.match(name):
        return "is the name of a device on Windows"
    if not _PLAIN_NAME.fullmatch(name):
        return "is not the plain name of a scenario, a picture or a coast, in no folder"
    return ""


def _why_unreadable(entry: ZipInfo) -> str:
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
        return "is a link, or not a plain file"
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (_STORED, _DEFLATED):
        return "is encrypted, or compressed in an unusual way"
    return ""


def _inner_package(package: Path, files: list[tuple[str, ZipInfo]]) -> ZipInfo:
    """Find the one package inside a zip that is not a package itself."""
    match [entry for name, entry in files if name.lower().endswith(SUFFIX)]:
        case []:
            raise _refusal(package, _NO_PACKAGE)
        case [inner]:
            if cause := _why_unreadable(inner):
                raise _refusal(package, cause, inner.orig_filename)
            return inner
        case several:
            raise _refusal(package, f"holds {len(several)} packages; unzip it, and open each")


def _checked_entries(package: Path, files: list[tuple[str, ZipInfo]]) -> dict[str, ZipInfo]:
    seen = set()
    for name, entry in files:
        twice = "is there twice" if name.lower() in seen else ""
        if cause := _why_misnamed(name) or _why_unreadable(entry) or twice:
            raise _refusal(package, cause, entry.orig_filename)
        seen.add(name.lower())
    return dict(files)


def _scenario_named(package: Path, archive: ZipFile, entries: Mapping[str, ZipInfo]) -> str:
    if MANIFEST not in entries or not 0 < entries[MANIFEST].file_size <= _MOST_MANIFEST:
        raise _refusal(package, _NO_PACKAGE)
    match json.loads(_read(archive, entries[MANIFEST])):
        case {"package": int(version)} if version > VERSION:
            raise _refusal(package, "is newer than this game reads; update Land on Fire")
        case {"package": 1, "scenario": str(name)} if name in entries and name.endswith(".toml"):
            return name
    raise _refusal(package, "does not name a scenario in the package", MANIFEST)


@lru_cache(maxsize=64)
def _index(package: Path, _stamp: object) -> _Index:
    with _opened(package) as archive:
        files = _files(package, archive)
    whole = any(name.rpartition("/")[2] == MANIFEST for name, _ in files)
    inner = None if whole else _inner_package(package, files)
    with _opened(package, inner) as archive:
        entries = _checked_entries(package, _files(package, archive))
        scenario = _scenario_named(package, archive, entries)
    sizes = {name: entry.file_size for name, entry in entries.items() if name != MANIFEST}
    return _Index(Contents(scenario, sizes), entries, inner)


def contents(package: Path) -> Contents:
    """Say what a package holds, from its list of files alone. Raises BadFile."""
    return _index(package, change_stamp(package)).contents


def read_packed(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    """Read a file inside a package. Raises BadFile."""
    index = _index(path.parent, change_stamp(path.parent))
    size = index.contents.sizes.get(path.name)
    if size is None or size > most_bytes:
        too_large = f"is larger than the limit of {most_bytes // 1_000_000} MB"
        raise BadFile.at(path, too_large if size else "is not in the package")
    with _opened(path.parent, index.inner) as archive:
        return _read(archive, index.entries[path.name])
