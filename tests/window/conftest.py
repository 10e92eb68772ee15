from datetime import date
from functools import lru_cache, wraps
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from landonfire.window.map.backdrop import Viewport
from landonfire.window.screens.workshop.file_chooser import FileChooser
from tests.window.workshop import AtOnce, Waiting

_engrave = Viewport.engraved
_kept = lru_cache(maxsize=32)(_engrave)


@wraps(_engrave)
def _engraved(sight):
    """A picture's file may change, so only a plain map is kept."""
    return _engrave(sight) if sight.chart.picture else _kept(sight)


class _OneDay(date):
    @classmethod
    def today(cls):
        return date(2026, 5, 23)


@pytest.fixture(autouse=True)
def _no_clock_and_no_luck(monkeypatch):
    """The advisor thinks equally far in each frame, and today's game and new seeds never vary."""
    ticks = count()
    clock = SimpleNamespace(perf_counter=lambda: next(ticks) / 400)
    monkeypatch.setattr("landonfire.window.session.advisor.time", clock)
    for module in (
        "screens.title",
        "screens.setup.game_code",
        "screens.learning.positions",
        "session.autosave",
        "session.par",
    ):
        monkeypatch.setattr(f"landonfire.window.{module}.date", _OneDay)
    monkeypatch.setattr("secrets.randbelow", Random(0).randrange)


@pytest.fixture(autouse=True)
def _no_file_manager(monkeypatch):
    monkeypatch.setattr("landonfire.window.screens.menus.saved_games.reveal", lambda folder: None)


@pytest.fixture(autouse=True)
def _room_for_backdrops(monkeypatch):
    """Tests go back and forth among more boards and sizes than a player does."""
    monkeypatch.setattr("landonfire.window.map.backdrop._KEPT_PIXELS", 12_000_000)
    monkeypatch.setattr(Viewport, "engraved", _engraved)


@pytest.fixture(autouse=True)
def _no_wait_for_the_disk(monkeypatch):
    """Every order is autosaved. The tests of saves do wait."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def _few_trials(monkeypatch):
    """The forecast's own tests see to its figures."""
    monkeypatch.setattr("landonfire.rules.forecast.turn.TRIALS", 6)


@pytest.fixture(autouse=True)
def _games_when_asked(monkeypatch):
    monkeypatch.setattr("landonfire.window.screens.workshop.editor.JobRunner", Waiting)
    monkeypatch.setattr("landonfire.window.screens.workshop.export._writer", AtOnce())


@pytest.fixture(autouse=True)
def _chooser_stays_in(tmp_path, monkeypatch):
    """The monkey must not wander about the machine, opening and writing files."""

    def confined(method):
        return lambda self, path: method(self, path) if path.is_relative_to(tmp_path) else True

    for name in ("_open", "take_file"):
        monkeypatch.setattr(FileChooser, name, confined(getattr(FileChooser, name)))
    monkeypatch.setattr(FileChooser, "_last", [tmp_path])
