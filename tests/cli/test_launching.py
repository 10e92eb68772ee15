"""The app as a system starts it: from its icon, perhaps with files, and with no terminal."""

import shutil
import sys
from pathlib import Path

import pygame
import pytest

from landonfire import Game, load_scenario, saves
from landonfire.saves.user_folder import scenarios_folder, user_folder
from landonfire.window.desktop import NoDisplay
from tests.window.driver import Driver
from tests.window.workshop import Waiting

SCENARIOS = Path(__file__).parent.parent / "scenarios"


@pytest.fixture
def window(monkeypatch):
    window = Driver()
    monkeypatch.setattr("landonfire.window.screens.workshop.editor.JobRunner", Waiting)
    monkeypatch.setattr("landonfire.window.desktop.run", lambda opening: opening(window.stack))
    return window


@pytest.fixture(autouse=True)
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, kind: shown.append(text))
    return shown


@pytest.fixture(params=["argument", "event"])
def give(request, run, window):
    def give(name):
        if request.param == "argument":
            assert run("", name).status == 0
        else:
            window.send(pygame.Event(pygame.DROPFILE, file=name))

    return give


@pytest.mark.parametrize(
    ("name", "screen"),
    [
        ("a (1).LOF", "NewGame"),
        ("a.lof.zip", "NewGame"),
        ("a.toml", "Editor"),
        ("a.csv", "FileChooser"),
    ],
)
def test_a_file_opens_where_it_belongs(give, window, name, screen):
    shutil.copy(SCENARIOS / ("package-1.lof" if screen == "NewGame" else "island.toml"), name)
    give(name)
    assert window.screen == screen


def test_a_save_goes_on(give, window):
    saves.save(Game(load_scenario(SCENARIOS / "island.toml"), 1), "a.json")
    give("a.json")
    assert window.game.scenario == load_scenario(SCENARIOS / "island.toml")


@pytest.mark.parametrize("name", ["a.lof", "a.toml", "a.png", "a"])
def test_a_bad_file_is_named_in_the_window(give, window, name):
    Path(name).write_bytes(b"%PDF-1.4")
    give(name)
    assert f"{name}: is a PDF" in window.words()


def test_a_bad_save_is_refused_as_by_play_and_shown_in_a_box(run, window, write, boxes):
    write("a.json", "{")
    assert run("a.json").status == 2
    assert ["a.json: is cut short" in box for box in boxes] == [True]


def test_each_of_several_files_is_taken(run, window):
    shutil.copy(SCENARIOS / "package-1.lof", "a.lof")
    assert run("gone.json a.lof").status == 0
    assert [path.name for path in scenarios_folder().iterdir()] == ["a.lof"]
    window.stack.pop()
    assert "gone.json: cannot be read" in window.words()


def test_a_command_wins_over_a_file_of_its_name_and_shows_no_box(run, write, boxes):
    write("validate", "")
    assert "a.toml: cannot be read" in run("validate a.toml").err
    assert "No such command" in run("valdate").err
    assert boxes == []


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(NoDisplay("no driver"), 2, "cannot open a window: no driver"), (KeyError(7), 1, "KeyError")],
)
def test_a_failure_to_start_is_shown_in_a_box(run, monkeypatch, boxes, error, status, words):
    def fail(opening):
        raise error

    monkeypatch.setattr("landonfire.window.desktop.run", fail)
    ran = run("")
    assert (ran.status, words in ran.err, [words in box for box in boxes]) == (status, True, [True])
    assert (user_folder() / "errors.log").exists() == (status == 1)


@pytest.mark.parametrize(("line", "words"), [("play --load a.json", "a.json"), ("-x", "-x")])
def test_with_no_console_any_refusal_is_shown_in_a_box(run, monkeypatch, boxes, line, words):
    with monkeypatch.context() as windowed:
        windowed.setattr(sys, "stdout", None)
        windowed.setattr(sys, "stderr", None)
        assert run(line).status == 2
    assert [words in box for box in boxes] == [True]
