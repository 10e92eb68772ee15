"""Marks on a seed that was replayed or advised on. They outlast any reloading of a save."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from ..game import Game
from ..scenario import BadFile
from ..scenario.value_types import Text, section
from .json_files import read_json, write_json
from .player_record import record_folder

ADVICE, AUTO, REPLAYED, ALTERED = "advice", "auto", "replayed", "altered"


@section
class _Stored:
    format: Literal[1] = 1
    furthest: int = 0
    marks: tuple[Text, ...] = ()
    taught: tuple[Text, ...] = ()


def _reached(game: Game) -> int:
    """Return how far a game has got. One that is over has gone beyond its last turn."""
    return game.turn + bool(game.outcome)


def _read(path: Path) -> _Stored | None:
    try:
        return read_json(_Stored, path)
    except (BadFile, OSError):
        return None


class SeedMarks:
    """The help had on one seed of a scenario. Going back to an earlier turn marks a replay."""

    def __init__(self, game: Game) -> None:
        name = sha256(f"{game.seed:x} {game.scenario.title}".encode()).hexdigest()[:20]
        self._game, self._path = game, record_folder() / "seeds" / f"{name}.json"
        self._kept = stored = _read(self._path) or _Stored()
        self.marks = set(stored.marks)
        if _reached(game) < stored.furthest:
            self.marks.add(REPLAYED)
        self.taught = set(stored.taught)  # what the coach has said

    def _with(self, stored: _Stored) -> _Stored:
        reached = _reached(self._game)
        return _Stored(
            furthest=max(stored.furthest, reached if reached > 1 else 0),
            marks=tuple(sorted(self.marks.union(stored.marks))),
            taught=tuple(sorted(self.taught.union(stored.taught))),
        )

    def note(self, *, advice: bool, auto: bool) -> None:
        """Record how far the game has got, and what help the player is having."""
        if advice or auto:
            self.marks.add(AUTO if auto else ADVICE)
        if (wanted := self._with(self._kept)) == self._kept:
            return
        self._kept, stored = wanted, _read(self._path)
        aside = None if stored else self._path.with_suffix(".unread")
        with suppress(OSError):  # the autosave has already told the player why
            write_json(self._path, self._with(stored or wanted), keep_as=aside)
