"""The map: what it says of the enemy, what a click on it does, and how his turn is shown."""

import pygame
import pytest

from landonfire import Game, Happening, load_scenario
from landonfire.players import BOTS
from landonfire.rules.queries import french_roads
from landonfire.text.forecast import chance_words
from landonfire.window.map.layers.lighting import lighting_of
from landonfire.window.session.controller import Controller
from landonfire.window.session.playback import Playback
from tests.positions import given
from tests.window.driver import Driver

RISING = 'generals.abercromby.ap = 40\nbands.kells.whiteboys = 2\npillaged = ["kells"]'


@pytest.fixture(scope="module")
def rising():
    return load_scenario("the-rising")


def given_since(game):
    return [entry.order.verb for entry in game.history[1:]]


def told(window, key):
    return " ".join(window.spot(key).tip().lines)


def test_one_click_marches_and_attacks_and_the_odds_come_first():
    window = Driver(given(RISING))
    window.hover("town:kells")
    assert "3 AP · 69% to clear" in window.words()
    window.click("town:kells")
    assert given_since(window.game) == ["move", "attack"]


def test_a_click_on_the_name_only_marches():
    window = Driver(given(RISING))
    window.click("name:kells")
    assert given_since(window.game) == ["move"]


def test_if_asked_he_goes_on_until_it_is_cleared_and_pacified():
    window = Driver(given(RISING))
    window.click("zeal:clear")
    window.click("town:kells")
    view = window.game.view()
    assert ("kells" in view.bands, view.pillaged) == (False, ())


def test_he_stops_when_his_ap_run_out_and_the_next_general_is_chosen():
    position = "generals.abercromby.ap = 2\ngenerals.lake.ap = 3\nbands.kells.jacobins = 1"
    controller = Controller(given(position))
    controller.set_click_mode("clear")
    controller.click_town("kells")
    assert (given_since(controller.game), controller.chosen) == (["move", "attack"], "lake")


def test_the_map_the_panel_and_the_tooltip_give_one_chance_of_burning(monkeypatch):
    monkeypatch.setattr("landonfire.rules.forecast.turn.TRIALS", 30)
    window = Driver(given("bands.kells.jacobins = 4\nbands.cavan.whiteboys = 2"))
    while window.top.do_idle_work():
        pass
    assert window.send()
    burning = {each.town: each.chance for each in window.game.forecast().of(Happening.PILLAGE)}
    assert (burning["kells"] > 0.8, 0.15 < burning["cavan"] < 0.8) == (True, True)
    figure = chance_words(burning["cavan"])
    assert f"Cavan {figure}" in window.words()
    assert figure in [text for text, _ in window.lettering()]
    assert f"being Pillaged this turn: {figure}." in told(window, "town:cavan")


def test_a_plot_says_whether_it_is_being_foiled(rising):
    window = Driver(Game(rising, 1))
    view = window.game.view()
    town = next(town for town in view.plots if town not in view.bands)
    assert "it is foiled" not in told(window, f"town:{town}")
    held = given(f'generals.lake.at = "{town}"\nplots.{town} = "defenders"', scenario=rising)
    assert "As things stand, it is foiled." in told(Driver(held), f"town:{town}")


def test_the_french_road_gives_the_regiments_that_really_arrive():
    slow = {"expeditions.hoche.march_losses": 2, "expeditions.hoche.speed": 1}
    scenario = load_scenario("the-rising", slow)
    game = given('french.hoche.at = "bantry"\nevents = ["harvest"]', scenario=scenario)
    steps = {step.town: step for step in french_roads(game.view(), "hoche")}
    while game.turn == 1:
        game.apply("end" if game.view().question.kind == "orders" else game.legal_orders()[0])
    army = game.view().french["hoche"]
    assert steps[army.town].regiments == army.regiments


def test_a_fleet_lies_off_the_coast_with_its_ports_marked():
    scenario = load_scenario("1796", {"expeditions.hoche.ports": {"bantry": 3, "tralee": 1}})
    window = Driver(given('turn = 3\nfrench.hoche.at = "sea"', scenario=scenario))
    assert "Bantry: 75%. Tralee: 25%." in told(window, "flag:hoche")
    assert {"75%", "25%"} <= set(window.words().split())


def test_the_country_darkens_with_a_track_that_can_lose_the_game(rising):
    name, track = next(iter(rising.tracks.items()))
    values = (track.start, track.most - 2)
    calm, dark = (given(f"tracks.{name} = {value}", scenario=rising) for value in values)
    assert lighting_of(calm.view()).gloom == 0 < lighting_of(dark.view()).gloom


def test_a_burning_map_lets_the_window_sleep():
    window = Driver(given(RISING))
    window.click("name:kells")
    window.settle()
    assert not any(window.send(seconds=0.5) for _ in range(4))


def test_a_map_inked_in_patches_is_the_same_as_one_inked_whole(rising):
    window, bot = Driver(Game(rising, 2), speed="instant"), BOTS["doctrine"](2)
    for _ in range(12):
        window.controller.give(bot.choose(window.game))
        window.send()
    window.finish_forecast()
    window.send()
    patched = pygame.image.tobytes(window.app.surface, "RGB")
    window.lettering()
    assert pygame.image.tobytes(window.app.surface, "RGB") == patched


def test_the_enemys_turn_shows_small_things_together_within_ten_seconds():
    game = given("turn = 14\nfrench.hoche.at = 'bantry'\nfrench.tate.at = 'sea'")
    playback, clock, most = Playback(game), 0, 0
    playback.play(game.apply("end"))
    while playback.busy:
        playback.update(clock := clock + 1 / 60)
        most = max(most, sum(bool(item.text) for item in playback.act))
    assert (playback.shown, clock < 10, most > 3) == (game.view(), True, True)
