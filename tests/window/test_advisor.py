import pygame
import pytest

from landonfire import Game, Order
from landonfire.players.advisor import Advice
from tests.positions import given
from tests.window.driver import Driver

WORK = """
generals.moore.ap = 5
generals.lake.ap = 6
bands.tullow.whiteboys = 3
bands.cavan.jacobins = 2
"""
INVASION = """
generals = { abercromby.ap = 7, cornwallis.ap = 7, lake.ap = 7, moore.ap = 7 }
french.tate.at = "cashel"
bands.cavan.jacobins = 2
"""


def wait(window):
    advisor, frames = window.app.stack.screens[0].advisor, 0
    while advisor.thinking or advisor.in_command or window.controller.waiting:
        window.send()
        frames += 1
        assert frames < 5000
    return advisor


def test_one_key_gives_advice_and_the_same_key_follows_it():
    window = Driver(given("generals.moore.ap = 5\nbands.tullow.whiteboys = 3"))
    for _ in range(2):  # Abercromby's free card comes first
        window.press(pygame.K_a)
        advice = wait(window).advice
        assert advice.reason.split(":")[0] in window.words()
        before = len(window.game.history)
        window.press(pygame.K_a)
        assert tuple(entry.order for entry in window.game.history[before:]) == advice.orders
        assert wait(window).advice is None


def test_it_thinks_in_slices_and_an_order_cuts_it_short(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(
        "landonfire.window.session.advisor.time.perf_counter", lambda: next(ticks) / 100
    )
    window = Driver(given(INVASION))
    window.give(Order("ability", "abercromby"))
    window.click("advise")
    assert "The advisor is thinking" in window.words()
    window.give(Order("move", "lake", town="kells"))
    assert wait(window).advice is None


def test_it_plays_one_general_and_hands_back():
    window = Driver(given(WORK))
    window.click("general:moore")
    window.click("play-general")
    wait(window)
    orders = [entry.order for entry in window.game.history[1:]]
    assert {order.general for order in orders} == {"moore"}
    assert Order("attack", "moore") in orders
    assert (window.game.turn, window.controller.asked) == (1, "orders")


def test_it_plays_one_turn_with_its_battle_and_no_more():
    window = Driver(given(INVASION))
    window.click("play-turn")
    wait(window)
    orders = [entry.order for entry in window.game.history[1:]]
    assert (window.game.turn, orders.count(Order("end")), Order("fight") in orders) == (2, 1, True)


def test_the_player_can_take_back_command(scenario):
    window = Driver(Game(scenario, 1))
    window.click("play-turn")
    window.press(pygame.K_ESCAPE)
    wait(window)
    assert (window.screen, window.game.turn) == ("Play", 1)


def crashing(*_):
    yield
    raise KeyError("pillage")


def illegal(*_):
    yield
    return Advice((Order("move", "moore", town="kildare"), Order("pacify", "moore")), "Do it.")


@pytest.mark.parametrize("key", ["advise", "play-general", "play-turn"])
@pytest.mark.parametrize("advising", [crashing, illegal, lambda *_: 1 / 0])
def test_when_advice_fails_the_game_goes_on(key, advising, monkeypatch, user_folder):
    monkeypatch.setattr("landonfire.window.session.advisor.advising", advising)
    window = Driver(given(WORK))
    window.click(key)
    assert (wait(window).advice, len(window.game.history)) == (None, 1)
    assert "The advisor is at a loss" in window.words()
    assert "Traceback" in (user_folder / "errors.log").read_text("utf-8")
    window.give(Order("move", "moore", town="kildare"))
