import pytest

from tests.positions import given
from tests.window.driver import Driver

LAST_AP = """
bands.dublin.jacobins = 1
[generals]
abercromby = { at = "dublin", ap = 1, hand = ["dragoons", "whiff-of-grapeshot"] }
cornwallis = { at = "dublin", ap = 5, hand = ["dragoons", "whiff-of-grapeshot"] }
"""


def orders(window):
    return [str(entry.order) for entry in window.game.history[1:]]


def hurried(window, key, times):
    for _ in range(times):
        window.click(key, seconds=0.3)


@pytest.mark.parametrize(
    ("key", "order"),
    [("card:1", "play {} whiff-of-grapeshot"), ("name:drogheda", "move {} drogheda")],
)
def test_a_run_of_quick_clicks_ends_with_its_generals_ap(key, order):
    window = Driver(given(LAST_AP), speed="instant")
    window.click("general:abercromby")
    hurried(window, key, 6)
    assert window.controller.chosen == "cornwallis"
    assert orders(window) == [order.format("abercromby")]
    window.click(key)
    assert orders(window)[1:] == [order.format("cornwallis")]


def test_a_click_meant_to_aim_a_card_that_has_aimed_itself_marches_nobody():
    position = 'bands.kells.jacobins = 1\ngenerals.lake = { ap = 5, hand = ["informer"] }'
    window = Driver(given(position), speed="instant")
    window.click("general:lake")
    window.click("card:0")
    hurried(window, "town:kells", 1)
    assert orders(window) == ["play lake informer kells"]


@pytest.mark.parametrize("by", ["general", "flag"])
def test_a_general_who_is_dragged_to_a_town_marches_there(by):
    window = Driver(given('generals.lake = { at = "cavan", ap = 5 }'), speed="instant")
    window.drag(f"{by}:lake", "town:cavan")
    assert (window.controller.chosen, orders(window)) == ("lake", [])
    window.drag(f"{by}:lake", "town:kells")
    assert orders(window) == ["move lake kells"]


@pytest.mark.parametrize(
    ("key", "price"),
    [("advise", "with advice"), ("play-general", "no feat"), ("play-turn", "no feat")],
)
def test_the_advisors_buttons_give_their_price_before_they_are_pressed(key, price):
    window = Driver(given(LAST_AP))
    window.hover(key)
    assert price in window.words()
