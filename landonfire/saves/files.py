"""Save files: versioned JSON that holds its own scenario, state and history."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..game import Game, SavedGame, from_saved_game, opening_view, to_saved_game
from ..rules.core.orders import MalformedOrder, Order
from ..rules.positions.validity import crowding_fault
from ..rules.ruleset import parse_order, ruleset_of
from ..rules.turn.history import Checkpoint, Entry, History
from ..rules.view.apply_report import apply_report
from ..scenario import BadFile, Scenario
from ..scenario.faults import Key, dotted_key, unknown
from ..scenario.files.documents import read_text
from ..scenario.files.safe_write import write_whole
from ..scenario.loading import scenario_from
from ..scenario.validation import Known, adapter, fit_or_raise
from ..scenario.value_types import Name, Text, section
from ..world.progress import Outcome
from ..world.reports import KINDS, Report
from ..world.world import Snapshot
from . import journal
from .scenario_list import relink_art
from .state import State, Whole, impossibilities, snapshot_of, state_of

T = TypeVar("T")

GAME = "landonfire"
FORMAT = 2
MOST_BYTES = 20_000_000


@section
class _Entry:
    order: str | None
    sealed: bool
    reports: tuple[dict[str, Any], ...]


@section
class _Checkpoint:
    entries: Whole
    state: State


@section
class _History:
    checkpoints: tuple[_Checkpoint, ...]
    entries: tuple[_Entry, ...]
    undone: tuple[str, ...]


@section
class _Save:
    game: str
    format: int
    scenario: dict[str, Any]
    state: State
    history: _History | None


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game. If this fails, a file that was there is left whole. Raises OSError."""
    write_whole(Path(path), dumps(game))


def dumps(game: Game) -> str:
    scenario, state, history = to_saved_game(game)
    whole = _Save(
        game=GAME,
        format=FORMAT,
        scenario=scenario.document(),
        state=state_of(scenario, state),
        history=_written(scenario, history) if history else None,
    )
    return adapter(_Save).dump_json(whole).decode()


class ChangeTracker:
    """Follows a game, and gives the journal entries that bring its save up to date."""

    def __init__(self, game: Game) -> None:
        scenario, state, self._history = to_saved_game(game)
        self._state = _plain(state_of(scenario, state))

    def since_last(self, game: Game) -> str:
        scenario, snapshot, history = to_saved_game(game)
        state = _plain(state_of(scenario, snapshot))
        edits = list(journal.differences(self._state, state, ("state",)))
        if history and self._history:
            entries = _common_length(self._history.entries, history.entries)
            marks = _common_length(self._history.checkpoints, history.checkpoints)
            new = History(history.checkpoints[marks:], history.entries[entries:], history.undone)
            written = _plain(_written(scenario, new))
            for part, kept in {"entries": entries, "checkpoints": marks, "undone": 0}.items():
                edits.append(journal.splice(("history", part), kept, written[part]))
        self._state, self._history = state, history
        return journal.entry(edits)


def _plain(part: State | _History) -> Any:
    return adapter(type(part)).dump_python(part, mode="json")


def _common_length(old: Sequence[object], new: Sequence[object]) -> int:
    """Count the items that two lists begin with alike, given that only their ends differ."""
    count = min(len(old), len(new))
    while count and old[count - 1] is not new[count - 1]:
        count -= 1
    return count


def _written(scenario: Scenario, history: History) -> _History:
    def plain(report: Report) -> dict[str, Any]:
        kind = type(report)
        return {"kind": kind.__name__, **adapter(kind).dump_python(report, mode="json")}

    return _History(
        checkpoints=tuple(
            _Checkpoint(entries=each.entries, state=state_of(scenario, each.state))
            for each in history.checkpoints
        ),
        entries=tuple(
            _Entry(
                order=str(order) if order else None,
                sealed=sealed,
                reports=tuple(map(plain, reports)),
            )
            for order, reports, sealed in history.entries
        ),
        undone=tuple(map(str, history.undone)),
    )


def load(path: str | os.PathLike[str]) -> Game:
    """Read a game, which then goes on exactly as the one saved would. Raises BadFile."""
    return loads(read_text(Path(path), MOST_BYTES), str(path))


def loads(text: str, origin: str) -> Game:
    game = from_saved_game(_Reader(origin).record(text))
    if game.history and not _leads_to_its_state(game):
        raise BadFile.at(origin, "its reports do not lead to the saved position", key="history")
    return game


def _leads_to_its_state(game: Game) -> bool:
    """Tell whether the reports replay to the saved position, as the window will trust them."""
    view = opening_view(game)
    for report in (report for entry in game.history for report in entry.reports):
        if hasattr(report, "general") and report.general not in view.generals:
            return False
        try:
            view = apply_report(view, report)
        except (KeyError, ValueError):
            return False
        crowd = view.bands.get(getattr(report, "town", ""), ())
        held = [*view.regiments.values(), *(army.hand for army in view.generals.values())]
        if crowding_fault(band.faction for band in crowd) or any(len(each) > 1000 for each in held):
            return False
    return view == game.view()


class SaveSummary(NamedTuple):
    """What the list of saves shows of one save."""

    title: Name
    difficulty: Text
    turn: Whole
    outcome: Outcome | None


def read_summary(path: Path) -> SaveSummary:
    """Read a save's summary, which is far quicker than loading it. Raises BadFile."""
    reader = _Reader(str(path))
    document = reader.document(read_text(path, MOST_BYTES))
    scenario, state = document["scenario"], document["state"]
    title, difficulty = scenario.get("title"), scenario.get("difficulty", "")
    return reader.fit(SaveSummary, (title, difficulty, state.get("turn"), state.get("outcome")), ())


class _Reader:
    scenario: Scenario

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.known: Known = {}

    def fault(self, key: Key, cause: str) -> BadFile:
        return BadFile.at(self.origin, cause, key=dotted_key(key))

    def fit(self, shape: type[T], document: object, at: Key) -> T:
        return fit_or_raise(shape, document, self.origin, self.known, at)

    def document(self, text: str) -> dict[str, Any]:
        document = journal.read_with_edits(text, self.origin, "a save")
        if not isinstance(document, dict) or document.get("game") != GAME:
            raise self.fault((), "is not a Land on Fire save")
        if (version := document.get("format")) not in (1, FORMAT):  # 2 only adds keys
            newer = type(version) is int and version > FORMAT
            cause = (
                "is newer than this game reads; update Land on Fire" if newer else "is no format"
            )
            raise self.fault(("format",), f"{version!r:.40} {cause}")
        for part in ("scenario", "state"):
            if not isinstance(document.get(part), dict):
                raise self.fault((part,), "is missing")
        return document

    def record(self, text: str) -> SavedGame:
        document = self.document(text)
        relink_art(document["scenario"])
        self.scenario = scenario_from(
            document["scenario"], f"{self.origin}, its scenario", whole=True
        )
        self.known = self.scenario.known
        whole = self.fit(_Save, document, ())
        state = self.snapshot(whole.state, ("state",), at_decision=True)
        return SavedGame(
            self.scenario, state, self.history(whole.history) if whole.history else None
        )

    def snapshot(self, state: State, at: Key, *, at_decision: bool) -> Snapshot:
        for cause in impossibilities(self.scenario, state):
            raise self.fault(at, cause)
        questions = ruleset_of(self.scenario).questions
        if at_decision and state.steps and state.steps[0].name not in questions:
            raise self.fault((*at, "steps"), "the game is not at a decision")
        return snapshot_of(self.scenario, state)

    def history(self, written: _History) -> History:
        places = [each.entries for each in written.checkpoints]
        if places[:2] != [0, 1] or places != sorted(places) or places[-1] > len(written.entries):
            raise self.fault(("history", "checkpoints"), "do not match the entries")
        history = History([], undone=[self.order(o, ("history", "undone")) for o in written.undone])
        for place, each in enumerate(written.checkpoints):
            at: Key = ("history", "checkpoints", place)
            state = self.snapshot(each.state, at, at_decision=place > 0)
            history.checkpoints.append(Checkpoint(each.entries, each.state.turn, state))
        for place, entry in enumerate(written.entries):
            at = ("history", "entries", place)
            reports = (self.report(r, (*at, "reports", n)) for n, r in enumerate(entry.reports))
            order = self.order(entry.order or "", at) if place else None
            history.entries.append(Entry(order, tuple(reports), entry.sealed))
        return history

    def order(self, text: str, at: Key) -> Order:
        try:
            return parse_order(text, self.scenario)
        except MalformedOrder as error:
            raise self.fault(at, str(error)) from None

    def report(self, plain: dict[str, Any], at: Key) -> Report:
        kind = str(plain.get("kind"))
        if kind not in KINDS:
            raise self.fault(at, unknown("report", kind, KINDS))
        report: Report = self.fit(KINDS[kind], plain, at)
        return report
