"""Make and unpack packages: one file with a scenario, all that it extends and its art."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from hashlib import sha256
from operator import getitem
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import tomli

from .faults import BadFile, Fault, Key, dotted_key, unknown
from .files import archive, pictures
from .files.archive import DEVICE, MANIFEST, SUFFIX, contents, is_package, read_packed
from .files.art_references import Art, art_in
from .files.documents import (
    Layers,
    as_stored,
    read_bytes,
    read_text,
    read_toml,
    refuse_network_path,
)
from .files.safe_write import write_whole
from .loading import layers_of, load_scenario
from .resources import built_in_coasts
from .schema import EMBLEMS

PART = ".part.toml"  # how a file that is only extended ends
_DIGEST = 12  # figures of its hash in the name of a file of art, so a save finds the very one


def _check_scenario(source: str | Path) -> None:
    for level in load_scenario(source).difficulties:
        load_scenario(source, difficulty=level)


def checked_files(package: Path) -> dict[str, bytes]:
    """Return a package's files, if all are whole and they make a scenario. Raises BadFile."""
    if not is_package(package):
        raise BadFile.at(package, f"is not a package, whose name ends in {SUFFIX}")
    names = contents(package).sizes
    used = {path.name for path in layers_of(package).parents}
    if stray := next((n for n in names if n.lower().endswith(".toml") and n not in used), None):
        raise BadFile.at(package, "is no part of its scenario", key=repr(stray))
    _check_scenario(package)
    return {name: read_packed(package / name) for name in names}


def unpack(package: Path, folder: Path) -> Path:
    """Write its files into a folder, and give the one to edit. Raises BadFile or OSError.

    Nothing is written if the package is unsound, or if a different file is in the way.
    """
    files = {folder / name: data for name, data in checked_files(package).items()}
    for path, data in files.items():
        if path.is_symlink() or (path.exists() and read_bytes(path, archive.MOST_BYTES) != data):
            raise BadFile.at(path, "is in the way; unpack into another folder")
    folder.mkdir(parents=True, exist_ok=True)
    new = [path for path in files if not path.exists()]
    try:
        for path in new:
            path.write_bytes(files[path])
    except OSError:
        for path in new:
            path.unlink(missing_ok=True)
        raise
    return folder / contents(package).scenario


def pack(source: str | Path, out: Path) -> None:
    """Write a package. The same files always give the same bytes. Raises BadFile or OSError."""
    if out.suffix.lower() != SUFFIX:
        raise BadFile.at(out, f"the name of a package ends in {SUFFIX}")
    _check_scenario(source)
    files = _Packer(layers_of(source)).files()
    with TemporaryDirectory() as folder:
        draft = Path(folder, f"draft{SUFFIX}")
        with ZipFile(draft, "w") as zipped:
            for name, data in files.items():
                entry = ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                zipped.writestr(entry, data, ZIP_DEFLATED)
        try:
            checked_files(draft)
        except BadFile as error:
            named = (f._replace(file=f.file.replace(str(draft), str(out))) for f in error.faults)
            raise BadFile(named) from None
        write_whole(out, draft.read_bytes())


def _stem(path: Path) -> str:
    """Return a name that every system allows, without what an earlier packing added to it."""
    stem = re.sub(rf"\.part$|-[0-9a-f]{{{_DIGEST}}}$", "", path.stem)
    letters = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    plain = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40] or "file"
    return f"the-{plain}" if DEVICE.match(plain) else plain


def _names(paths: list[Path]) -> dict[Path, str]:
    """Name each file in the package. The first is the scenario, and the rest are its parts."""
    names = {paths[0].resolve(): f"{_stem(paths[0])}.toml"}
    for number, path in enumerate(paths[1:], 2):
        name = _stem(path)
        while name + PART in names.values():
            name += f"-{number}"
        names[path.resolve()] = name + PART
    return names


class _Packer:
    def __init__(self, layers: Layers) -> None:
        self._parents, self._names = layers.parents, _names([*layers.parents])
        self._wanted = {art.path for art in art_in(layers.document)}
        self._art: dict[str, bytes] = {}
        self._faults: list[Fault] = []

    def files(self) -> dict[str, bytes]:
        texts = {
            self._names[path.resolve()]: _rewritten(path, dict(self._changes(path))).encode()
            for path in self._parents
        }
        if self._faults:
            raise BadFile(self._faults)
        manifest = {"package": archive.VERSION, "scenario": next(iter(texts))}
        return {MANIFEST: json.dumps(manifest).encode(), **texts, **self._art}

    def _changes(self, file: Path) -> Iterator[tuple[Key, object]]:
        """Yield each key of a file that names another file, with that one's packed name."""
        if parents := [self._names[path.resolve()] for path in self._parents[file]]:
            yield ("extends",), parents if len(parents) > 1 else parents[0]
        for art in art_in(read_toml(file)):
            path = as_stored(file.parent, art.path).absolute()
            built_in = art.kind == "built-in coast"
            if (art.path if built_in else path.as_posix()) not in self._wanted:
                # A later file replaces it, so it is left behind.
                yield art.key, EMBLEMS[0] if art.name == "emblem" else ""
                continue
            try:
                yield art.key, self._add(art, self._coast(art.path) if built_in else path)
            except (BadFile, LookupError) as error:
                cause = f"{error}; mend it or take it out, and pack again"
                self._faults.append(Fault(str(file), dotted_key(art.key), cause))
            if sum(map(len, self._art.values())) > archive.MOST_BYTES:
                cause = f"takes the package past its limit of {archive.MOST_BYTES // 10**6} MB"
                raise BadFile.at(file, cause, key=dotted_key(art.key))

    def _coast(self, name: str) -> Path:
        if name not in (coasts := built_in_coasts()):
            raise LookupError(unknown("coast", name, coasts))
        return coasts[name]

    def _add(self, art: Art, path: Path) -> str:
        refuse_network_path(str(path))
        data = read_bytes(path, pictures.MOST_BYTES)
        if art.kind == "picture":
            pictures.check_picture(path)
            ending = "png" if data.startswith(b"\x89PNG") else "jpg"
        else:
            ending = "geojson"
            self._art |= _licences(path)
        name = f"{_stem(path)}-{sha256(data).hexdigest()[:_DIGEST]}.{ending}"
        self._art[name] = data
        return name


def _licences(coast: Path) -> dict[str, bytes]:
    """Return the licence files that must go with a coast, if it is a built-in one."""
    maps = built_in_coasts()
    if _stem(coast) not in maps:
        return {}
    texts = sorted(maps[_stem(coast)].parent.glob("LICENSE-*.txt"))
    return {path.name: path.read_bytes() for path in texts}


def _changed(document: Any, changes: Mapping[Key, object]) -> Any:
    for (*tables, name), value in changes.items():
        reduce(getitem, tables, document)[name] = value
    return document


def _rewritten(path: Path, changes: Mapping[Key, object]) -> str:
    """Return a file's text with the changes made, keeping its comments where that is safe."""
    import tomlkit

    meant = _changed(read_toml(path), changes)
    with suppress(ValueError, tomlkit.exceptions.TOMLKitError):
        text = tomlkit.dumps(_changed(tomlkit.parse(read_text(path)), changes))
        text = re.sub("#.*", lambda comment: _without_folders(comment[0], path), text)
        if json.dumps(tomli.loads(text), default=str) == json.dumps(meant, default=str):
            return text
    return tomlkit.dumps(meant)


def _without_folders(comment: str, file: Path) -> str:
    """Take local folders out of a comment, since they may tell who the author is."""
    for folder in (file.absolute().parent, Path.home()):
        for spelling in (str(folder), folder.as_posix()) if len(folder.parts) > 1 else ():
            comment = re.sub(re.escape(spelling) + r"[/\\]", "", comment)
    return comment
