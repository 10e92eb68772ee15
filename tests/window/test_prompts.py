"""Prompts say what is being asked, and tooltips keep off what is happening."""

import pygame
import pytest

from landonfire import Order
from tests.positions import given
from tests.window.driver import Driver

HAND = """
generals.moore = { ap = 9, hand = ["informer"] }
generals.cornwallis.ap = 9
bands.kildare.whiteboys = 1
pillaged = ["kells"]
"""
TIP = "to read rule"


@pytest.mark.parametrize("more", ["", "bands.dublin.jacobins = 1"])
def test_while_a_card_is_aimed_everything_speaks_of_that_card(more):
    window = Driver(given(HAND + more), standing=())
    for key in ("general:moore", "card:0"):
        window.click(key)
    window.hover("town:kildare")
    words = window.words()
    for part in ("Informer: choose a town", "Informer: click a town", "will use Informer here"):
        assert part in words
    assert "To march" not in words


@pytest.mark.parametrize(("general", "verb"), [("moore", "sail"), ("cornwallis", "ability")])
def test_an_aimed_order_or_ability_does_not_say_how_to_march(general, verb):
    window = Driver(given(HAND), standing=())
    window.click(f"general:{general}")
    assert "To march" in window.words()
    window.click(verb)
    assert f"{window.controller.aim.name}: click a town" in window.words()
    assert "To march" not in window.words()


@pytest.mark.parametrize("speed", ["normal", "instant"])
@pytest.mark.parametrize("key", ["town:cork", "general:lake", "sail"])
def test_no_tooltip_covers_the_enemys_turn_or_what_came_of_it(key, speed):
    window = Driver(given(""), speed=speed)
    window.hover(key)
    assert TIP in window.words()
    window.controller.give(Order("end"))
    if speed == "normal":
        window.hover(key)
    while window.controller.waiting:
        assert TIP not in window.words()
        window.send()
    assert TIP not in window.words()
    window.hover(key)
    assert TIP in window.words()


def test_a_towns_tooltip_leaves_the_map_and_the_right_hand_column_in_sight():
    window = Driver(given(HAND))
    window.give(Order("end"))
    window.hover("town:kildare")
    [foot] = [box for text, box in window.lettering() if TIP in text]
    assert foot.right < window.top.board.camera.box.left


def test_the_log_after_an_undo_is_that_of_the_game_opened_afresh():
    window = Driver(given(HAND))
    for _ in range(2):
        window.give(Order("end"))
        window.give(next(order for order in window.controller.legal if order.verb == "move"))
        for key in (pygame.K_z, pygame.K_y, pygame.K_z):
            window.press(key, pygame.KMOD_CTRL)
            assert (
                window.controller.playback.log == Driver(window.game.copy()).controller.playback.log
            )


@pytest.mark.parametrize(
    ("position", "told"),
    [("", "<5%"), ('french.tate.at = "kildare"', ">95% Most likely by the fall of Dublin to Tate")],
)
def test_the_forecast_opens_with_the_chance_of_losing_this_turn(position, told):
    assert f"If you do nothing You lose the game: {told}" in Driver(given(position)).words()


@pytest.mark.parametrize(("in_play", "when"), [([], "now"), (["bad-weather"], "after the event")])
def test_a_fleets_tag_says_if_an_event_must_first_lift(in_play, when):
    window = Driver(given(f'in_play = {in_play}\nfrench.hoche.at = "sea"'))
    assert f"May land {when}:" in window.words()
