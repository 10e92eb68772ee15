"""The record of finished games and solved positions.

Each is a file of its own, written whole and never again, so that two windows need no lock and
damage costs one entry. Version 1 was one file with a line for each game, and is still read.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Literal

from ..scenario import BadFile, Fault
from ..scenario.files.documents import read_text
from ..scenario.validation import fit_or_raise
from ..scenario.value_types import Name, Text, section
from ..world.progress import Outcome
from .files import MOST_BYTES
from .json_files import json_document, write_json
from .user_folder import user_folder

FORMAT = 2
# Version 1 kept only the name of a grade.
_STARS = {"A land in ashes": 1, "A scarred country": 2, "An uneasy quiet": 3}
_STARS |= {"A country at peace": 4}


@section
class LeaderMet:
    leader: Text
    captured: bool


@section
class FinishedGame:
    format: Literal[1, 2] = 2
    date: Name
    scenario: Name
    """The scenario's title."""
    level: Text
    players: tuple[Text, ...]
    seed: int
    outcome: Outcome
    grade: Text
    turns: int
    save: Text
    """The name of its autosave, for the replay."""
    stars: int = 0
    source: Text = ""
    """The scenario's name on the list, unless the game was altered, or is of version 1."""
    level_id: Text = ""
    code: Text = ""
    marks: tuple[Text, ...] = ()
    leaders: tuple[LeaderMet, ...] = ()
    feats: tuple[Text, ...] = ()

    @property
    def won(self) -> bool:
        return self.outcome == Outcome.VICTORY


@section
class SolvedPosition:
    format: Literal[2] = 2
    date: Name
    position: Name


@dataclass
class Record:
    games: list[FinishedGame] = field(default_factory=list)  # the newest first
    solved: set[str] = field(default_factory=set)
    troubles: list[str] = field(default_factory=list)

    def of(self, source: str, title: str) -> list[FinishedGame]:
        return [
            game
            for game in self.games
            if game.source == source or (game.format == 1 and game.scenario == title)
        ]


def record_folder() -> Path:
    return user_folder() / "record"


def add_to_record(entry: FinishedGame | SolvedPosition) -> None:
    """Write an entry as a new file. Raises OSError."""
    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.json"
    write_json(record_folder() / name, entry)


class _NewerFormat(Exception):
    """A later version of the game wrote the entry."""


def _entry(text: str, place: str) -> FinishedGame | SolvedPosition:
    document = json_document(text, place)
    keys = document if isinstance(document, dict) else {}
    if type(keys.get("format")) is int and keys["format"] > FORMAT:
        raise _NewerFormat
    if "position" in keys:
        return fit_or_raise(SolvedPosition, document, place)
    game = fit_or_raise(FinishedGame, document, place)
    return replace(game, stars=_STARS.get(game.grade, 0)) if game.format == 1 else game


def _set_aside(path: Path, fault: Fault) -> str:
    aside = record_folder() / "damaged" / f"{path.stem}-{secrets.token_hex(4)}{path.suffix}"
    try:
        aside.parent.mkdir(parents=True, exist_ok=True)
        path.rename(aside)
    except OSError:
        return f"{fault}. It has been left as it is."
    return f"{fault}. It has been set aside, unchanged, as {aside}."


def _read_format_1(record: Record) -> list[FinishedGame | SolvedPosition]:
    """Read the record of version 1. If it is damaged, rescue its good lines and set it aside."""
    path, sound, faults = user_folder() / "record.jsonl", {}, list[Fault]()
    try:
        with path.open("rb") as file:
            lines = file.read(MOST_BYTES).split(b"\n")
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        record.troubles.append(f"{path} cannot be read: {error.strerror}.")
        return []
    for number, line in enumerate(lines, 1):
        place = f"{path}, line {number}"
        try:
            if line.strip():
                # Two windows that rescue it at once give a line the same name.
                name = f"0-{number:06}-{sha256(line).hexdigest()[:8]}.json"
                sound[name] = _entry(line.decode("utf-8-sig", errors="replace"), place)
        except BadFile as error:
            faults += error.faults
        except _NewerFormat:
            faults.append(Fault(place, "", "is newer than this game reads"))
    if faults:
        try:
            for name, entry in sound.items():
                write_json(record_folder() / name, entry)
        except OSError:
            record.troubles.append(f"{faults[0]}. It has been left as it is.")
        else:
            record.troubles.append(_set_aside(path, faults[0]))
    return [entry for name, entry in sound.items() if not (record_folder() / name).exists()]


def read_record() -> Record:
    """Read the record. A damaged entry is set aside, and reported once in `troubles`."""
    record, paths = Record(), []
    entries = _read_format_1(record)
    with suppress(OSError):
        paths = sorted(record_folder().glob("[!.]*.json"))
    for path in paths:
        try:
            with path.open("rb"):  # a file that cannot be opened is not damaged, so it must stay
                pass
            entries.append(_entry(read_text(path, MOST_BYTES), str(path)))
        except BadFile as error:
            record.troubles.append(_set_aside(path, error.faults[0]))
        except _NewerFormat:
            record.troubles.append(f"{path} is newer than this game reads, and is left as it is.")
        except FileNotFoundError:
            continue  # another window has set it aside
        except OSError as error:
            record.troubles.append(f"{path} cannot be read: {error.strerror}.")
    record.games = [entry for entry in reversed(entries) if isinstance(entry, FinishedGame)]
    record.solved = {entry.position for entry in entries if isinstance(entry, SolvedPosition)}
    return record
