"""What the window makes of the files in the user's folder."""

import os
import sys
from pathlib import Path
from unittest.mock import Mock, patch

import pygame
import pytest

from landonfire import saves
from landonfire.saves.scenario_list import available_scenarios
from landonfire.saves.settings import Preferences
from landonfire.saves.user_folder import saves_folder, scenarios_folder
from landonfire.window.screens.menus.file_manager import reveal
from tests.positions import given
from tests.window.driver import Driver
from tests.window.screens import SCREENS

VARIANT = 'format = 1\nextends = "1796"\n'
PART = 'format = 1\nmuster.dice = "1"\n'
linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, a name is always Unicode")


def listed(files):
    """Whether each of the user's files that is listed can be played."""
    for name, text in files.items():
        (path := scenarios_folder() / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return {
        each.name: bool(each.scenario)
        for each in available_scenarios()
        if isinstance(each.source, Path)
    }


def test_scenarios_are_found_in_subfolders_and_under_an_editors_suffix():
    names = ["x.toml.txt", "Y.TOML", "a/mine.toml", "b/b/mine.toml"]
    litter = {"README.txt": "", "__MACOSX/a/._mine.toml": "", ".git/x.toml": "", "a.zip": ""}
    litter |= {"a/check.toml": "[given]\nturn = 2", "c.zip": ""}
    found = listed(dict.fromkeys(names, VARIANT) | litter)
    assert found == dict.fromkeys(names, True) | {"c.zip": False}
    window = Driver()
    window.click("new-game")
    window.press(pygame.K_PAGEDOWN)
    for key in ("scenario:b/b/mine.toml", "begin"):
        window.click(key)
    assert Preferences().settings.scenario == "b/b/mine.toml"


@linux
def test_a_link_that_leads_back_lists_nothing_twice():
    listed({"a/mine.toml": VARIANT})
    (scenarios_folder() / "a" / "up").symlink_to(scenarios_folder())
    assert listed({}) == {"a/mine.toml": True}


@pytest.mark.parametrize(("slip", "sound"), [("", True), ("muster.dise = 1", False)])
def test_a_part_is_not_listed_whether_or_not_its_scenario_is_sound(slip, sound):
    files = {
        "mine.toml": f'format = 1\nextends = ["1796", "parts/a.toml"]\n{slip}',
        "parts/a.toml": 'format = 1\nextends = "b.toml"',
        "parts/b.toml": PART,
    }
    assert listed(files) == {"mine.toml": sound}


def test_a_scenario_is_listed_though_another_extends_it():
    files = {"good.toml": VARIANT, "bad.toml": f'{VARIANT}title = "Bad"\nmuster.dise = 1'}
    pairs = {"a": "good", "b": "bad", "loop": "pool", "pool": "loop"}
    files |= {f"{a}.toml": f'format = 1\nextends = "{b}.toml"' for a, b in pairs.items()}
    assert listed(files) == {name: name in ("good.toml", "a.toml") for name in files}


@linux
def test_names_that_are_not_utf_8_are_shown_opened_and_remembered(tmp_path, monkeypatch):
    odd = os.fsdecode(b"caf\xe9\x01")
    monkeypatch.setenv("LANDONFIRE_HOME", str(tmp_path / odd))
    listed({f"{odd}.toml": VARIANT, f"{odd}/broken.toml": "?"})
    saves_folder().mkdir()
    saves.save(given(""), saves_folder() / f"{odd}.json")
    window = Driver()
    for key in ("load", "folder", "back", "delete:0"):
        window.go_to(key)
        assert "caf" in window.words()
    for key in ("back", "load:0", "menu", "save", "save", "back", "menu", "new-game"):
        window.click(key)
    window.press(pygame.K_PAGEDOWN)
    for key in (r"scenario:caf\udce9\x01/broken.toml", r"scenario:caf\udce9\x01.toml", "begin"):
        window.click(key)
    assert (Preferences().settings.scenario, Preferences().trouble) == (r"caf\udce9\x01.toml", "")


def test_a_save_in_a_subfolder_or_under_an_editors_suffix_is_listed():
    (saves_folder() / "old").mkdir(parents=True)
    for name in ("old/Bantry.json", "Mailed.json.txt"):
        saves.save(given(""), saves_folder() / name)
    window = Driver()
    window.go_to("load")
    assert {"old/Bantry", "Mailed.json"} <= set(window.words().split())


@pytest.mark.parametrize("screen", ["continue", "saves", "record", "broken scenario", "settings"])
def test_a_redraw_touches_no_file(screen):
    window, touched = Driver(), Mock(side_effect=OSError)
    SCREENS[screen](window)
    with (
        patch.multiple(os, stat=touched, scandir=touched, listdir=touched),
        patch("io.open", touched),
    ):
        assert window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert touched.call_args_list == []


def test_the_title_knows_when_the_last_save_is_deleted():
    Driver(given(""))
    window = Driver()
    assert window.spot("continue")
    for key in ("load", "delete:0", "confirm", "back"):
        window.go_to(key)
    assert not window.spot("continue")


def test_two_windows_keep_each_others_settings():
    first, second = Preferences(), Preferences()
    first.change(sound="off", speed="slow")
    second.change(speed="fast")
    first.change(text_size="large")
    kept = Preferences().settings
    assert (kept.sound, kept.speed, kept.text_size) == ("off", "fast", "large")


def test_settings_that_were_mended_by_another_window_are_not_set_aside(user_folder):
    user_folder.mkdir()
    (user_folder / "settings.json").write_text("spoiled")
    first, second = Preferences(), Preferences()
    first.change(sound="off")
    second.change(speed="fast")
    assert (user_folder / "settings.unread.json").read_text() == "spoiled"
    assert Preferences().settings.sound == "off"


@pytest.mark.parametrize(
    ("platform", "program"), [("darwin", "open"), ("linux", "xdg-open"), ("win32", None)]
)
def test_a_folder_opens_in_the_file_manager(platform, program, tmp_path):
    with (
        patch("subprocess.Popen") as start,
        patch("os.startfile", start, create=True),
        patch("sys.platform", platform),
    ):
        reveal(tmp_path)
    assert start.call_args.args == ([program, str(tmp_path)] if program else tmp_path,)


def test_the_file_manager_is_not_handed_the_apps_libraries(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "app")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "system")
    with patch("subprocess.Popen") as start, patch("sys.platform", "linux"):
        reveal(tmp_path)
    assert start.call_args.kwargs["env"]["LD_LIBRARY_PATH"] == "system"
