"""The title, new games, settings, the record, and saves that must not be lost."""

import errno
import os
import re
import time
from pathlib import Path
from random import Random

import pygame
import pytest

from landonfire import Game, Order, Outcome, load_scenario, saves
from landonfire.saves.autosave import previous_of
from landonfire.saves.player_record import read_record
from landonfire.saves.save_list import list_saves, named_path, open_save
from landonfire.saves.settings import Preferences
from landonfire.saves.user_folder import saves_folder, scenarios_folder
from landonfire.text.grade import dice_rolled, grade
from tests.positions import given, play_on, random_game
from tests.window.driver import Driver
from tests.window.screens import won

TESTS = Path(__file__).parent.parent
MARCH = Order("move", "moore", town="kildare"), Order("move", "moore", town="kilkenny")


def marched():
    window = Driver(given("generals.moore.ap = 5"))
    for order in MARCH:
        window.give(order)
    return window


def continued():
    window = Driver()
    window.click("continue")
    return window


def loaded():
    window = Driver()
    window.go_to("load")
    window.click("load:0")
    return window


def test_a_new_game_takes_its_scenario_level_seed_and_players():
    window = Driver()
    for key in ("new-game", "scenario:bantry-bay", "level:hard"):
        window.click(key)
    window.type("17x98")
    for key in ("players", "players:2", "field:player:1"):
        window.click(key)
    window.type("Síle")
    for key in ("command:moore", "back", "begin", "back"):
        window.click(key)
    scenario = continued().game.scenario
    assert (scenario.title, scenario.opponent, window.game.seed) == (
        "Bantry Bay",
        "directory",
        1798,
    )
    players = [general.player for general in scenario.generals.values()]
    assert players == ["Player 1", "Síle", "Player 1", "Player 1"]
    window.click("general:cornwallis")
    assert "Give Cornwallis (Síle) his orders" in window.words()


def test_the_users_scenarios_are_listed_and_a_broken_one_with_its_error():
    scenarios_folder().mkdir(parents=True)
    (scenarios_folder() / "lean.toml").write_text('format = 1\nextends = "1796"\nmuster.dice = "1"')
    (scenarios_folder() / "oops.toml").write_text('format = 1\nextends = "1796"\nmuster.dise = "1"')
    window = Driver()
    window.click("new-game")
    window.press(pygame.K_PAGEDOWN)
    window.click("scenario:oops.toml")
    assert "muster.dise: unknown key 'dise'; did you mean 'dice'?" in window.words()
    for key in ("begin", "back", "scenario:lean.toml", "level:normal", "begin"):
        window.click(key)
    assert window.game.view().generals["lake"].ap == 1


def test_settings_persist():
    window = Driver()
    for key in ("settings", "text_size:largest", "motion:reduced", "sound:off"):
        window.go_to(key)
    settings = Driver().stack.settings
    assert (settings.text_size, settings.motion, settings.sound) == ("largest", "reduced", "off")


def test_unreadable_settings_are_reported_and_kept(user_folder):
    user_folder.mkdir()
    (user_folder / "settings.json").write_text(text := '{"text_size": "vast"}')
    window = Driver()
    assert "text_size: should be" in window.words()
    window.stack.preferences.change(speed="fast")
    assert (user_folder / "settings.unread.json").read_text() == text
    assert (Preferences().settings.speed, Preferences().trouble) == ("fast", "")


def test_stored_settings_and_records_of_format_1_open(user_folder):
    user_folder.mkdir()
    for name in ("settings.json", "record.jsonl"):
        (user_folder / name).write_bytes((TESTS / "saves" / f"format-1-{name}").read_bytes())
    assert (Preferences().settings.players, Preferences().trouble) == (("Aoife", "Síle"), "")
    [game], faults = read_record().games, read_record().troubles
    assert (game.outcome, game.players, game.stars, faults) == ("victory", ("Aoife", "Síle"), 2, [])


def test_a_finished_game_is_recorded_once_and_can_be_watched_from_the_record():
    window = Driver(given('french.tate.at = "kildare"'), speed="instant")
    window.give(Order("end"))
    assert loaded().screen == "Ending"
    window = Driver()
    window.go_to("record")
    assert "1 game, 0 won" in window.words()
    window.click("tab:games")
    assert "Capital taken in turn 1" in window.words()
    window.click("replay:0")
    assert window.screen == "Replay"


def test_every_order_is_autosaved_and_the_one_before_is_kept():
    window = marched()
    [save] = list_saves()
    assert saves.load(previous_of(save.path)).view().generals["moore"].town == "kildare"
    assert continued().game.history == window.game.history
    window.click("undo")
    assert continued().game.view().generals["moore"].town == "kildare"


def test_a_new_game_does_not_replace_the_last_but_an_unplayed_one_goes(scenario):
    window = marched()
    for seed in (1, 2):
        window.stack.begin(Game(scenario, seed))
        window.send()
    assert sorted(saves.load(save.path).seed for save in list_saves()) == [0, 2]


def spoiled(text):
    return {
        "is cut short": text[:5000],
        "is not a Land on Fire save": '{"game": "chess"}',
        "is newer than this game reads": re.sub(r'"format":\d', '"format":99', text, count=1),
    }


@pytest.mark.parametrize("cause", spoiled("{}"))
def test_a_spoiled_autosave_gets_a_message_and_is_left_and_the_previous_resumes(cause):
    marched()
    [save] = list_saves()
    save.path.write_text(text := spoiled(save.path.read_text("utf-8"))[cause], "utf-8")
    window = continued()
    assert cause in window.words()
    window.click("back")
    assert window.game.view().generals["moore"].town == "kildare"
    window.give(MARCH[1])
    assert save.path.read_text("utf-8") == text


@pytest.mark.parametrize("cause", spoiled("{}"))
def test_a_spoiled_save_is_listed_with_its_fault_and_left(cause):
    saves_folder().mkdir(parents=True)
    saves.save(given(""), path := saves_folder() / "mine.json")
    path.write_text(text := spoiled(path.read_text("utf-8"))[cause], "utf-8")
    window = Driver()
    window.go_to("load")
    assert cause in window.words()
    window.click("load:0")
    assert "has been left as it is" in window.words()
    assert path.read_text("utf-8") == text


def test_a_named_save_stays_as_it_was_and_is_not_replaced_unasked():
    window = Driver(given("generals.moore.ap = 5"))
    for order in MARCH:
        window.press(pygame.K_s, pygame.KMOD_CTRL)
        window.type("Éire 测试")
        window.press(pygame.K_RETURN)
        assert ("Replace it?" in window.words()) == (order is MARCH[1])
        window.press(pygame.K_ESCAPE)
        window.give(order)
    window.send(pygame.Event(pygame.DROPFILE, file=str(saves_folder() / "Éire 测试.json")))
    assert window.game.view().generals["moore"].town == "dublin"


@pytest.mark.parametrize("name", ["../../x", "a\\b:c", "CON", " . ", "autosave-1", "a.previous"])
def test_any_name_makes_a_plain_file_in_the_folder(name):
    path = named_path(name)
    assert path.parent == saves_folder()
    assert not set(path.stem) & set("\\/:")
    assert not path.stem.startswith((".", "CON", "autosave-"))


def test_a_save_is_deleted_only_when_that_is_confirmed():
    marched()
    window = Driver()
    for key in ("load", "delete:0", "back"):
        window.go_to(key)
    assert len(list_saves()) == 1
    for key in ("delete:0", "confirm"):
        window.click(key)
    assert list(saves_folder().iterdir()) == []


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_takes_nothing_is_reported_once_and_play_goes_on(code, monkeypatch):
    window = Driver(given("generals.moore.ap = 5"))

    def refuse(file):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", refuse)
        window.click("general:moore")
        window.click("town:kildare")
        assert os.strerror(code) in window.words()
        window.click("back")
        window.send()
        window.give(MARCH[1])
        assert (window.screen, "Not being saved" in window.words()) == ("Play", True)
        assert {path.suffix for path in saves_folder().iterdir()} == {".json"}
        assert continued().game.view().generals["moore"].town == "kildare"
    window.give(Order("move", "moore", town="cashel"))
    assert "Not being saved" not in window.words()
    assert len(continued().game.history) == 4


def test_a_user_folder_that_cannot_be_made_stops_nothing(user_folder):
    user_folder.write_text("a file where the folder should be")
    window = Driver()
    for key in ("load", "back", "record", "back", "new-game", "begin"):
        window.go_to(key)
    assert "Your game is not being saved" in window.words()
    window.click("back")
    window.click("back")  # from the briefing
    assert window.screen == "Play"


def test_an_unexpected_error_keeps_the_save_and_writes_a_log(user_folder, monkeypatch):
    from landonfire.window import desktop

    marched()
    seen, key = [], pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    script = iter([[], [key], [pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0)], []])

    def events():
        seen.append(type(stages[0].screens[-1]).__name__)
        return next(script, [pygame.Event(pygame.QUIT)])

    stages = []
    monkeypatch.setattr(pygame.event, "get", events)
    monkeypatch.setattr("landonfire.window.screens.game.play.GameMenu", lambda *_: 1 / 0)
    desktop.run(lambda stack: (stages.append(stack), stack.go_home()))
    assert seen == ["Title", "Title", "Play", "Dialog", "Dialog"]
    assert "ZeroDivisionError" in (user_folder / "errors.log").read_text("utf-8")
    assert continued().game.view().generals["moore"].town == "kilkenny"


@pytest.mark.skipif(os.name == "nt", reason="there, it kills only the launcher of a venv")
def test_after_a_kill_at_any_moment_continue_resumes(python):
    program = (
        "from tests.positions import *\n"
        "from landonfire.saves.autosave import Autosave\n"
        "game, autosave = Game(ireland(), 1), Autosave()\n"
        "autosave.write(game); print(flush=True)\n"
        "game.apply('move moore kildare')\n"
        "while True: game.undo() or game.redo(); autosave.write(game)"
    )
    random = Random(1)
    for _ in range(4):
        game = python("-c", program, cwd=TESTS.parent, stdout=-1)
        game.stdout.readline()
        time.sleep(random.random() / 20)
        game.kill()
        game.wait()
        assert open_save(list_saves()[0].path).game.seed == 1


def test_a_kill_between_the_two_renames_leaves_the_previous_autosave():
    marched()
    [save] = list_saves()
    save.path.replace(previous_of(save.path))
    assert continued().game.view().generals["moore"].town == "kilkenny"


def test_no_sound_device_is_harmless(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    assert marched().game.view().generals["moore"].town == "kilkenny"
    assert pygame.mixer.get_init() is None


@pytest.mark.parametrize(
    ("markers", "bands", "stars"), [(0, 0, 3), (6, 12, 3), (8, 15, 2), (11, 20, 2)]
)
def test_a_victory_is_graded_by_the_state_of_the_country(scenario, markers, bands, stars):
    game = given(
        f"""
        french = {{ tate.out = true, hoche.out = true, hardy.out = true }}
        pillaged = {list(scenario.board.towns)[:markers]}
        bands.cork.jacobins = {bands}
        """
    )
    assert grade(game.view())[0] == stars


def test_the_end_screen_sets_the_dice_against_expectation():
    game = won()
    dice = dice_rolled(report for entry in game.history for report in entry.reports)["Muster"]
    assert dice.rolled <= 8 * game.turn
    window = Driver(game)
    window.click("debrief")
    window.click("figures")
    assert f"{dice.rolled} dice, averaging {dice.mean:.2f}" in window.words()
    # 100 dice have a spread of 0.17, so a mean of 3.9 is more than two spreads out.
    assert type(dice)(type(dice.faces)({3: 10, 4: 90})).luck == "very lucky"
    assert type(dice)(type(dice.faces)({3: 55, 4: 45})).luck == "as expected"


@pytest.mark.parametrize("outcome", [o for o in Outcome if o not in ("victory", "defeat")])
def test_a_lost_game_of_any_kind_can_be_opened_again(scenario, outcome):
    games = (random_game(scenario, seed) for seed in range(400))
    game = next(game for game in games if play_on(game, 0) and game.outcome == outcome)
    saves_folder().mkdir(parents=True)
    saves.save(game, saves_folder() / "lost.json")
    window = loaded()
    assert "Defeat" in window.words()
    window.click("look")
    assert "The game is over." in window.words()


def test_two_windows_on_one_game_keep_a_save_each():
    first = marched()
    second = continued()
    first.give(Order("move", "moore", town="cashel"))
    for town in ("tullow", "arklow"):
        second.give(Order("move", "moore", town=town))
    towns = {saves.load(save.path).view().generals["moore"].town for save in list_saves()}
    assert towns == {"cashel", "arklow"}


def test_a_players_copy_of_an_autosave_is_not_written_over():
    marched()
    [save] = list_saves()
    (copy := save.path.with_stem(f"{save.path.stem} - Copy")).write_bytes(save.path.read_bytes())
    window = Driver()
    window.send(pygame.Event(pygame.DROPFILE, file=str(copy)))
    window.give(Order("move", "moore", town="cashel"))
    assert copy.read_bytes() == save.path.read_bytes()


def test_a_game_that_was_saved_only_once_is_not_taken_for_unplayed(scenario, user_folder):
    user_folder.write_text("a file where the folder should be")
    window = Driver(given("generals.moore.ap = 5"))
    window.click("back")
    window.send(pygame.Event(pygame.QUIT))
    assert "Quit, and lose this game?" in window.words()
    window.click("back")
    user_folder.unlink()
    window.give(MARCH[0])
    window.stack.begin(Game(scenario, 9))
    window.send()
    assert sorted(saves.load(save.path).seed for save in list_saves()) == [0, 9]


def test_text_that_takes_no_room_is_drawn_as_nothing():
    scenario = load_scenario("1796", {"briefing": "Hello\n\u200b\nworld", "subtitle": "\u200b"})
    window = Driver(Game(scenario, 1))
    window.press(pygame.K_F1)
    assert "Hello" in window.words()
