"""A scenario's file while it is edited. Every change is on the disk before it is on the screen."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ...saves.user_folder import why_unwritten
from ...scenario import BadFile, Fault, Scenario
from ...scenario.faults import Key
from ...scenario.files.art_references import art_in
from ...scenario.files.documents import (
    MOST_BYTES,
    Document,
    Layers,
    copied,
    locate,
    read_bytes,
    read_text,
    read_toml,
)
from ...scenario.files.safe_write import clear_leftovers, encoded_like, write_whole
from ...scenario.loading import validated
from ...scenario.schema import FORMAT
from .keys import put, value_at
from .overrides import updated_overrides
from .toml_text import rewritten

Edit = Callable[[Document], object]  # changes the whole scenario's document in place

EXTERNAL_CHANGE = "the change made outside the workshop"


class Refused(Exception):
    """The change was not made, and the file is as it was."""


class Version(NamedTuple):
    text: str
    data: bytes  # as it is on the disk, with its byte-order mark and its line ends
    label: str  # of the change that led to it


def _stored(path: Path, label: str) -> Version:
    return Version(read_text(path, MOST_BYTES), read_bytes(path, MOST_BYTES), label)


class ValidVersion(NamedTuple):
    """A version that plays, by which what is unchanged in a faulty one is worded and drawn."""

    scenario: Scenario
    document: Document


def _file_stamps(files: set[Path]) -> object:
    stats = {path: path.stat() for path in files if path.exists()}
    return {path: (each.st_mtime_ns, each.st_size) for path, each in stats.items()}


class Draft:
    def __init__(self, path: Path) -> None:
        """Raises BadFile if it cannot be read at all. Any other fault can be mended here."""
        self.path = path.resolve()
        self.scenario: Scenario | None = None
        self.last_valid: ValidVersion | None = None
        self.faults: tuple[Fault, ...] = ()
        self.revision = 0
        self._past = [_stored(path, "")]
        self._future: list[Version] = []
        self._files = {self.path}
        self._parents: object = None  # as they were when `inherited` was read
        self.placeholder_key: Key = ()
        self._load()
        if not self.readable:
            raise BadFile(self.faults)
        clear_leftovers(self.path.parent)

    @property
    def undo_label(self) -> str:
        return self._past[-1].label

    @property
    def redo_label(self) -> str:
        return self._future[-1].label if self._future else ""

    def _load(self) -> None:
        """Read the file. While it cannot be read, the last good document is still shown."""
        self.revision += 1
        self.scenario, self.faults, self.readable = None, (), False
        try:
            own, whole = read_toml(self.path), Layers()
            whole.add_file(self.path)
            self._own, self._files, self.readable = own, whole.files, True
            self.written: Document = copied(whole.document)  # `document` may add a placeholder.
            self.document, self.placeholder_key = self.written, ()
            self._inherit(own.get("extends", []))
            self.scenario = validated(whole)
            self.last_valid = ValidVersion(self.scenario, self.document)
        except BadFile as error:
            self.faults = error.faults
        self._seen = _file_stamps(self._files)

    def _inherit(self, names: object) -> None:
        if self._parents != (now := (names, _file_stamps(self._files - {self.path}))):
            self._parents, parents = now, Layers()
            for name in names if isinstance(names, list) else [names]:
                if (parent := locate(str(name), self.path.parent)).resolve() not in parents.files:
                    parents.add_file(parent)
            self.inherited: Document = parents.document

    def add_placeholder(self, key: Key, value: object) -> None:
        """Show an optional table as if it were there. It is written once it is changed."""
        self.document, self.placeholder_key = copied(self.document), self.placeholder_key or key
        put(self.document, key, value)
        self.revision += 1

    def drop_placeholder(self) -> None:
        if self.placeholder_key:
            self.document, self.placeholder_key = self.written, ()
            self.revision += 1

    def refresh(self, *, surely: bool = False) -> bool:
        """Take in what another program has done to it, or to its parents. Tells whether any has."""
        touched = _file_stamps(self._files) != self._seen
        if not (touched or surely):
            return False
        try:
            now = (
                _stored(self.path, EXTERNAL_CHANGE)
                if self.path.exists()
                else Version("", b"", EXTERNAL_CHANGE)
            )
        except BadFile:
            now = self._past[-1]  # loading will say why
        if changed := now.data != self._past[-1].data:
            self._past.append(now)
            self._future.clear()
        if changed or touched:
            self._load()
        return changed or touched

    def _write(self, version: Version) -> None:
        try:
            write_whole(self.path, version.data)
        except OSError as error:
            raise Refused(why_unwritten(self.path, error)) from None

    def _refuse_if_changed_outside(self) -> None:
        if self.refresh(surely=True):
            raise Refused(
                f"{self.path.name} has just been changed outside the workshop. Look, and try again."
            )

    def change(self, label: str, edit: Edit) -> None:
        """Make an edit, and write it to the file. Raises Refused."""
        self._refuse_if_changed_outside()
        if not self.readable:
            raise Refused(f"Mend the file first. {self.faults[0]}")
        edit(wanted := copied(self.document))
        if (key := self.placeholder_key) and value_at(wanted, key) == value_at(self.document, key):
            edit(wanted := copied(self.written))
        layer = updated_overrides(copied(self._own), self.inherited, self.written, wanted)
        if layer == self._own:
            return
        for art in art_in(layer):  # a copied entry has the whole path of its picture
            if Path(art.path).is_relative_to(self.path.parent):
                art.move(Path(art.path).relative_to(self.path.parent).as_posix())
        try:
            # Format 2 holds all of format 1, and the forms offer all of it.
            text = rewritten(self._past[-1].text, layer | {"format": FORMAT})
        except ValueError as error:
            raise Refused(f"{self.path.name}: {error}.") from None
        self._write(version := Version(text, encoded_like(self._past[-1].data, text), label))
        self._past.append(version)
        self._future.clear()
        self._load()

    def undo(self) -> None:
        """Put the file back as it was before the last edit. Raises Refused."""
        self._refuse_if_changed_outside()
        if self.undo_label:
            self._restore(self._past[-2])
            self._future.append(self._past.pop())
            self._load()

    def redo(self) -> None:
        """Make the last undone edit again. Raises Refused."""
        self._refuse_if_changed_outside()
        if self._future:
            self._restore(self._future[-1])
            self._past.append(self._future.pop())
            self._load()

    def _restore(self, version: Version) -> None:
        """Write a version from the history, unless that would overwrite an unreadable file."""
        try:
            if self.path.exists():
                read_text(self.path, MOST_BYTES)
        except BadFile as error:
            raise Refused(str(error)) from None
        self._write(version)
