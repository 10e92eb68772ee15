"""What the forecast's sentences say agrees with the forecast, and with what then happens."""

import pytest

from landonfire import Happening, load_scenario
from landonfire.rules.queries import Estimate
from landonfire.scenario.phrasing import about
from landonfire.text.forecast import forecast_lines, to_win, town_forecast
from landonfire.text.warnings import expected_losses
from tests.positions import given
from tests.window.driver import Driver

RISING = load_scenario("the-rising")
AT_CAVAN = """
turn = 5
[generals]
abercromby.at = "cavan"
cornwallis.at = "cavan"
lake.at = "cavan"
moore.at = "cavan"
"""


def panel(position):
    game = given(position, scenario=RISING)
    return [
        f"{line.headline}. {line.detail}" for line in forecast_lines(game.view(), game.forecast())
    ]


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        ([0.41] * 100, "41% to win"),
        ([0.27] + [0.41] * 94 + [0.8] * 5, "about 41% to win"),
        ([0.41] * 70 + [0.8] * 30, "41% to 80% to win"),
        ([0.9] + [0.999] * 99, "over 99% to win"),
    ],
)
def test_rare_trials_do_not_set_the_odds_that_are_told(odds, words):
    assert to_win(Estimate("kells", "hoche", 1, False, tuple(odds))) == words


def test_an_estimate_is_never_called_certain():
    assert [about(chance) for chance in (0, 0.5, 1)] == ["under 1%", "about 50%", "over 99%"]


def test_the_chance_of_an_attack_is_not_told_as_that_of_a_march():
    # Tate marches into Cavan for sure, and finds an army only if it has beaten Hardy.
    french = '[french]\nhardy = { at = "cavan", regiments = 16 }\ntate.at = "enniskillen"'
    game = given(AT_CAVAN + french, scenario=RISING)
    view, forecast = game.view(), game.forecast()
    assert "Tate may march here this turn: >95%." in town_forecast(view, forecast, "cavan")
    assert not any("may march" in line.detail for line in forecast_lines(view, forecast))


def test_a_battle_with_two_armies_counts_both():
    french = 'hardy = { at = "cavan", regiments = 4 }\ntate = { at = "cavan", regiments = 13 }'
    [line] = [each for each in panel(f"{AT_CAVAN}[french]\n{french}") if "Tate" in each]
    assert line.startswith("Battle with Hardy and Tate")
    assert line.endswith("17 regiments, at Cavan.")


def test_the_panel_says_that_attrition_destroys_a_general():
    position = 'generals.moore = { at = "wexford", regiments = 2 }\nbands.wexford.jacobins = 3'
    assert "Attrition costs 2 regiments. Wexford. That is the end of Moore." in panel(position)


def test_attrition_that_two_armies_share_is_not_charged_to_each():
    position = 'generals = { lake.at = "kells", moore.at = "kells" }\nbands.kells.defenders = 2'
    assert "Attrition: 2, shared" in Driver(given(position, scenario=RISING)).words()


def test_an_overrun_names_its_faction():
    scenario = load_scenario("1796", {"factions.defenders.bands": 2})
    game = given("bands.cavan.defenders = 2", scenario=scenario)
    line = forecast_lines(game.view(), game.forecast())[0]
    assert line.detail == "Most likely by the Defenders overrunning the country."


def test_a_general_who_is_all_but_sure_to_win_alone_is_not_warned():
    position = (
        'french.hoche = { at = "roscrea", regiments = 1 }\ngenerals.cornwallis.at = "kildare"'
    )
    game = given(position)
    [battle] = game.forecast().of(Happening.BATTLE)
    assert battle.mean > 0.9
    assert list(expected_losses(game.view(), game.forecast())) == []


@pytest.mark.parametrize(
    ("french", "card", "warning"),
    [
        (
            'tate.out = true\nhardy.out = true\nhumbert.at = "killala"',
            "royal-navy",
            "No effect now",
        ),
        # He loses 2 a link, down to 14.
        (
            'hardy = { at = "omagh", regiments = 16 }',
            "drive-the-cattle",
            "His march loses them anyway",
        ),
        ('hardy = { at = "omagh", regiments = 20 }', "drive-the-cattle", None),
    ],
)
def test_a_card_says_when_its_own_effect_would_be_wasted(french, card, warning):
    position = f'generals.abercromby = {{ ap = 3, hand = ["{card}"] }}\n[french]\n{french}'
    words = Driver(given(position, scenario=RISING)).words()
    said = [each for each in ("No effect now", "His march loses them anyway") if each in words]
    assert said == ([warning] if warning else [])


def test_a_course_that_loses_the_game_must_be_pressed_twice():
    game = given('events = ["tithes"]\ntracks.grievance = 9', scenario=RISING)
    game.apply("end")
    [fatal] = [order for order in game.legal_orders() if game.try_out(order).outcome]
    window = Driver(game)
    window.click(f"order:{fatal}")
    assert (window.game.outcome, "would lose you the game" in window.words()) == (None, True)
    window.click(f"order:{fatal}")
    assert window.game.outcome == "defeat"
