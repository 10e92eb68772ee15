"""The player is told before a general is left where he would lose regiments."""

import pytest

from landonfire import Happening, load_scenario
from landonfire.scenario.phrasing import percent
from landonfire.text import warnings
from landonfire.window.session.controller import Controller
from tests.positions import given
from tests.window.driver import Driver

QUIET = "turn = 4\n"
ROAD = QUIET + 'french.hoche = { at = "roscrea", regiments = 3 }\ngenerals.moore.at = "kildare"'
PORT = QUIET + 'french.hoche.at = "sea"\ngenerals.moore.at = "bantry"'
STUBBORN = "generals.lake.ap = 9\nbands.kells.jacobins = 4"


def battle_met(toml):
    """The odds that the rules give, once the turn is ended and the invader has come."""
    for seed in range(30):
        game = given(toml, seed)
        game.apply("end")
        if game.view().question.kind == "prelude":
            return game.preview("fight").battle.victory
    raise AssertionError("he never came")


@pytest.mark.parametrize(
    ("toml", "how"),
    [
        (ROAD, "attack at Kildare"),
        (PORT, "land and attack at Bantry"),
        ('in_play = ["bad-weather"]\n' + PORT, "land and attack at Bantry"),
    ],
)
def test_the_panel_and_the_warning_give_the_odds_of_a_general_caught_alone(toml, how):
    window, odds = Driver(given(toml)), f"{percent(battle_met(toml))} to win"
    assert f"Moore alone: {odds}" in window.words()
    window.click("end")
    assert (len(window.game.history), bool(window.spot("confirm"))) == (1, True)
    assert f"Hoche may {how} this turn" in window.words()
    assert f"Moore would be caught there alone: {odds}" in window.words()


@pytest.mark.parametrize(
    "toml", [ROAD.replace("kildare", "sligo"), PORT.replace("bantry", "sligo")]
)
def test_a_general_out_of_the_way_is_not_warned_of(toml):
    game = given(toml)
    assert "caught" not in " ".join(warnings.expected_losses(game.view(), game.forecast()))


def test_the_odds_of_being_caught_count_the_optional_rules():
    position = """
    turn = 4
    generals = { lake.at = "limerick", moore.at = "limerick" }
    french.hoche = { at = "newcastle", regiments = 10 }
    """
    game = given(position, scenario=load_scenario("grand-campaign"))
    [battle] = game.forecast().of(Happening.BATTLE)
    for seed in range(10):
        fork = game.fork(seed)
        fork.apply("end")
        while fork.view().question.kind != "prelude":
            fork.apply(fork.legal_orders()[0])
        assert fork.preview("fight").battle.victory == pytest.approx(battle.mean, abs=0.1)


def test_clear_stops_while_he_can_step_out_and_goes_on_if_asked_again():
    stops = 0
    for seed in range(12):
        controller = Controller(game := given(STUBBORN, seed))
        controller.choose("lake")
        controller.set_click_mode("clear")
        controller.click_town("kells")
        controller.playback.skip()
        if "kells" in game.view().bands:
            assert "dublin" in game.routes("lake")
        if "kells" in game.view().bands and game.why_not("attack lake") is None:
            stops, given_so_far = stops + 1, len(game.history)
            assert "Lake can still step out" in controller.notice
            controller.click_town("kells")
            assert game.history[given_so_far].order.verb == "attack"
    assert stops
