import pygame
import pytest

from landonfire import Game, saves
from landonfire.saves.files import dumps, loads
from tests.window.driver import Driver
from tests.window.screens import won


def watching(game):
    window = Driver(speed="instant")
    window.stack.watch(game)
    window.send()
    return window


def after(game, orders):
    again = Game(game.scenario, game.seed)
    for entry in game.history[1 : orders + 1]:
        again.apply(entry.order)
    return again


def test_it_steps_forward_and_back_through_the_positions_that_were_played():
    game = won()
    window = watching(game)
    for key, orders in (("step", 1), ("step", 2), ("step", 3), ("step-back", 2)):
        window.click(key)
        assert window.controller.playback.shown == after(game, orders).view()
    window.press(pygame.K_END)
    assert window.controller.playback.shown == game.view()


def test_it_scrubs_by_turn_with_keys_clicks_and_a_drag():
    window = watching(won())
    window.click("stop:4")
    turns = [window.controller.playback.shown.turn]
    for key in (pygame.K_PAGEDOWN, pygame.K_PAGEUP, pygame.K_PAGEUP):
        window.press(key)
        turns.append(window.controller.playback.shown.turn)
    window.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=window.position("stop:3"), button=1))
    window.hover("stop:8")
    assert [*turns, window.controller.playback.shown.turn] == [5, 6, 5, 4, 9]


def test_it_plays_itself_to_the_end():
    game = won()
    window = watching(game)
    window.top.seek(len(game.history) - 20)
    window.click("run")
    while window.send():
        pass
    assert (window.controller.playback.shown, window.top.running) == (game.view(), False)


@pytest.mark.parametrize("orders", [0, 7, 150])
def test_taking_over_goes_on_as_the_game_did_and_leaves_it_alone(orders):
    game = won()
    window, length = watching(game), len(game.history)
    window.top.seek(orders + 1)
    window.click("take-over")
    assert (window.screen, window.game.view()) == ("Play", after(game, orders).view())
    taken = loads(dumps(window.game), "a save")
    for entry in game.history[orders + 1 :]:
        assert taken.apply(entry.order) == entry.reports
    assert len(game.history) == length


def test_a_game_played_under_other_rules_is_shown_and_taken_over_from_a_turns_start():
    text = dumps(won()).replace('"costs":{"move":1', '"costs":{"move":2')
    window = watching(loads(text, "a save"))
    window.click("stop:3")
    for _ in range(12):
        window.click("step")
    window.click("take-over")
    assert "played under other rules" in window.words()
    for key in ("back", "stop:3", "take-over"):
        window.click(key)
    assert (window.screen, window.game.turn) == ("Play", 4)


def test_a_save_with_no_history_says_so(scenario, user_folder):
    (user_folder / "saves").mkdir(parents=True)
    saves.save(Game(scenario, 1, history=False), user_folder / "saves" / "bare.json")
    window = Driver()
    window.go_to("load")
    window.click("replay:0")
    assert "saved without its history" in window.words()
