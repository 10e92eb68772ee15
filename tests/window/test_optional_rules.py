from random import Random

import pytest

from landonfire import Order, load_scenario
from landonfire.rules.core.orders import FORMS
from landonfire.rules.ruleset import ruleset_of
from tests.positions import given, late_game
from tests.window.driver import Driver, Typist


def test_they_are_chosen_for_a_new_game_with_what_they_need_and_without_what_they_exclude():
    window = Driver()
    for key in ("new-game", "optional", "rule:sieges", "rule:sieges-by-road", "rule:booty"):
        window.click(key)
    assert "Pillage around a city adds regiments to the next landing." in window.words()
    for key in ("rule:pillage-attacks", "back", "begin"):
        window.click(key)
    assert window.game.scenario.rules == ("road-network", "zones-of-control", "sieges-by-road")


@pytest.mark.parametrize("driver", [Driver, Typist])
@pytest.mark.parametrize("swap", [False, True])
def test_every_optional_order_can_be_given(driver, swap):
    rules = load_scenario("grand-campaign").rules
    scenario = load_scenario(rules=[*rules[:-1], "march-to-the-guns"] if swap else rules)
    wanted = {(verb, "", False) for verb in ruleset_of(scenario).forms.keys() - FORMS} | {
        ("play", "frigate", True)
    }
    wanted |= {("play", "mortars", True), ("play", "mortars", False)}

    def kind(order):
        if order.verb == "play":
            return order.verb, order.card, bool(order.town)
        return order.verb * (order.verb != "lose" or bool(order.arm)), "", False

    for seed in range(600):
        game, random = late_game(scenario, seed), Random(seed)
        while wanted and not game.outcome:
            if new := [order for order in game.legal_orders() if kind(order) in wanted]:
                driver(game, size=(640, 360), speed="instant").give(new[0])
                wanted.remove(kind(new[0]))
            else:
                game.apply(random.choice(game.legal_orders()))
        if not wanted:
            break
    assert wanted == set()


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("town:cashel", "Contested: its roads serve nobody."),
        ("town:kildare", "On your roads"),
        ("town:omagh", "On your roads"),
        ("town:enniskillen", "A wood town: entering it ends his marching."),
        ("town:limerick", "Left to the enemy, it will arm a band this turn."),
        ("town:cork", "Output: 1 of 2 PP left."),
        ("town:cork", "1 destruction marker; tally 0 of 6."),
        ("town:galway", "Galway cannot recruit while a town next to it is Pillaged."),
        ("general:lake", "1 artillery, 1 cavalry and 3 infantry."),
        ("meter:hoche", "Escort: frigates of 3 and 3 steps, a bomb vessel of 2."),
    ],
)
def test_their_state_is_shown(key, words):
    position = """
    bands.limerick.jacobins = 1
    pillaged = ["tuam"]
    chits.destruction.cork = 1
    french.hoche.at = "sea"
    """
    window = Driver(given(position, scenario=load_scenario("grand-campaign")))
    window.words()  # The forecast adds a line above the others.
    window.hover(key)
    assert words in window.words()


def test_holding_regiments_back_keeps_the_general_and_the_buttons_and_lowers_the_dice():
    position = """
    generals.cornwallis.at = "cashel"
    generals.lake = { at = "cashel", ap = 1, hand = ["royal-artillery"] }
    french.tate.at = "cashel"
    """
    window = Driver(given(position, scenario=load_scenario(rules=["reserves"])), speed="instant")
    window.give(Order("end"))
    window.click("general:cornwallis")
    place = window.position("order:reserve cornwallis cavalry")
    window.click("order:reserve cornwallis artillery")
    window.click_at(place)
    window.click_at(place)
    held = [r.kind for r in window.game.view().regiments["cornwallis"] if r.stance == "reserve"]
    assert (window.controller.chosen, held) == ("cornwallis", ["artillery", "cavalry"])
    assert "This round, 9 dice" in window.words()


def test_an_army_that_is_cut_off_says_so():
    position = (
        'generals.lake.at = "bantry"\nbands = { macroom.whiteboys = 1, tralee.whiteboys = 1 }'
    )
    window = Driver(given(position, scenario=load_scenario(rules=["city-supply"])))
    assert window.words().count("Cut off from supply") == 1
