from random import Random

import pygame
import pytest

from landonfire import Game, Order
from landonfire.players import BOTS
from landonfire.rules.notation import FORMS, parse_order
from landonfire.saves import load
from landonfire.window.map.layout import around, flag_place, gap
from tests.positions import given, late_game, play_on
from tests.window.driver import Driver

SKIRMISH = """
generals.lake = { at = "kells", ap = 3, hand = ["informer", "royal-navy"] }
generals.moore = { ap = 5 }
bands.kells = { defenders = 4 }
"""


def play_out(scenario, bot, seed):
    window, player = Driver(Game(scenario, seed), brief=True), BOTS[bot](seed)
    window.click("begin")
    while window.game.outcome is None:
        window.give(parse_order(str(player.choose(window.game)), scenario))
    assert window.screen == "Ending"
    return window


def first_seed(scenario, bot, won):
    for seed in range(40):
        game, player = Game(scenario, seed, history=False), BOTS[bot](seed)
        while game.outcome is None:
            game.apply(player.choose(game))
        if (game.outcome == "victory") == won:
            return seed
    raise AssertionError("no such game")


def test_a_whole_game_to_victory_by_mouse(scenario):
    seed = first_seed(scenario, "doctrine", won=True)
    window = play_out(scenario, "doctrine", seed)
    assert window.game.outcome == "victory"
    assert "You have destroyed 3 French armies" in window.words()
    assert f"Seed {seed}" in window.words()
    window.click("same-seed")
    assert window.game.view() == Game(scenario, seed).view()


def test_a_whole_game_to_defeat_by_mouse(scenario):
    window = play_out(scenario, "random", first_seed(scenario, "random", won=False))
    assert window.game.outcome not in (None, "victory")
    window.click("look")
    assert "The game is over." in window.words()
    window.click("ending")
    window.click("new-game")
    assert (window.screen, window.game.view().turn) == ("Play", 1)


def test_every_verb_and_card_can_be_given_by_mouse(scenario):
    wanted = {(verb, "") for verb in FORMS} | {("play", card) for card in scenario.assets}

    def kind(order):
        return order.verb, order.card if order.verb == "play" else ""

    wanted.remove(("play", ""))
    for seed in range(200):
        game, random = late_game(scenario, seed), Random(seed)
        while wanted and not game.outcome:
            if new := [order for order in game.legal_orders() if kind(order) in wanted]:
                Driver(game).give(new[0])
                wanted.remove(kind(new[0]))
            else:
                game.apply(random.choice(game.legal_orders()))
    assert wanted == set()


def test_one_click_marches_several_links_and_one_undoes_them():
    window = Driver(given(SKIRMISH))
    window.click("flag:moore")
    window.hover("town:cashel")
    assert "Moore will march here for 2 AP, leaving 3." in window.words()
    window.click("town:cashel")
    window.settle()
    assert window.game.view().generals["moore"].town == "cashel"
    window.click("undo")
    assert window.table.playback.shown.generals["moore"].town == "dublin"
    assert "marches" not in window.words().replace("Marches", "")
    window.click("redo")
    assert window.table.playback.shown.generals["moore"].town == "cashel"


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("attack", "Lake has 3 AP; attacking 4 bands costs 4 (rule 3.7)."),
        ("sail", "Kells is not a port (rule 3.5)."),
        ("card:1", "No expedition is at sea"),
        ("town:cork", "Lake cannot reach Cork on 3 AP"),
    ],
)
def test_an_order_that_cannot_be_given_says_why(key, reason):
    window = Driver(given(SKIRMISH))
    window.click("general:lake")
    window.click(key)
    assert reason in window.table.notice
    assert reason in window.words()
    assert len(window.game.history) == 1


def test_a_card_that_needs_a_town_offers_only_its_targets_and_can_be_put_down():
    window = Driver(given(SKIRMISH))
    window.click("general:lake")
    window.click("card:0")
    assert list(window.table.reach) == ["kells"]
    window.press(pygame.K_ESCAPE)
    assert (window.screen, "cavan" in window.table.reach) == ("Play", True)


def test_ending_the_turn_warns_of_attrition_and_of_idle_generals():
    window = Driver(given(SKIRMISH))
    window.click("end")
    assert "Attrition will cost you 4 regiments at Kells." in window.words()
    assert "Lake and Moore have had no orders." in window.words()
    window.click("back")
    assert len(window.game.history) == 1


def test_hasty_clicks_end_one_turn_and_orders_wait_for_the_enemy():
    window = Driver(given('events = ["harvest", "harvest"]'))
    place = window.position("end")
    for _ in range(4):
        window.click_at(place, seconds=0.1)
    window.click("town:kells", seconds=0.1)
    assert window.table.playback.shown.turn == 1
    assert [entry.order for entry in window.game.history[1:]] == [Order("end")]
    for _ in range(100):
        window.send()
    assert window.table.playback.shown == window.game.view()


def test_an_idle_window_does_not_draw():
    window = Driver(given(SKIRMISH))
    assert [window.send() for _ in range(3)] == [False] * 3


def test_the_keyboard_reaches_the_buttons():
    window = Driver(given("generals.abercromby.ap = 1"))
    for _ in range([spot.key for spot in window.app.hotspots if spot.action].index("draw") + 1):
        window.press(pygame.K_TAB)
    window.press(pygame.K_RETURN)
    assert window.game.history[-1].order == Order("draw", "abercromby")


def test_the_map_zooms_about_the_mouse_and_clicks_still_land():
    window = Driver(given(SKIRMISH), size=(1600, 1000))
    window.click("general:moore")
    window.hover("town:kildare")
    before = window.position("town:kildare"), window.position("town:tullow")
    window.send(pygame.Event(pygame.MOUSEWHEEL, y=3))
    assert window.position("town:kildare") == pytest.approx(before[0], abs=3)
    assert window.position("town:tullow")[1] > before[1][1] + 30
    window.give(Order("move", "moore", town="kildare"))


def test_save_writes_a_game_that_loads(user_folder):
    window = Driver(given(SKIRMISH))
    window.click("save")
    [path] = user_folder.glob("saves/*")
    assert load(path).view() == window.game.view()


def test_a_save_that_fails_is_reported_and_play_goes_on(user_folder):
    user_folder.write_text("a file where the folder should be")
    window = Driver(given(SKIRMISH))
    window.click("save")
    assert "Not saved" in window.words()
    window.click("back")
    assert window.screen == "Play"


@pytest.mark.parametrize("seed", range(4))
def test_a_monkey_cannot_crash_it(scenario, seed):
    window, random = Driver(late_game(scenario, seed)), Random(seed)
    keys = [pygame.K_TAB, pygame.K_ESCAPE, pygame.K_e, pygame.K_2, pygame.K_DOWN, pygame.K_SPACE]
    for _ in range(200):
        spots = [spot for spot in window.app.hotspots if spot.key != "quit"]
        panels = [spot for spot in spots if not spot.key.startswith(("town:", "log:", "meter:"))]
        if random.random() < 0.15:
            window.press(random.choice(keys))
        else:
            spot = random.choice(panels if random.random() < 0.7 else spots)
            window.click_at(spot.box.center, seconds=random.choice([0.05, 2]))
        assert window.app.hotspots


def test_the_last_save_can_be_loaded_from_the_briefing(scenario):
    first = Driver(given(SKIRMISH))
    first.click("save")
    window = Driver(Game(scenario, 1), brief=True)
    window.click("load")
    assert (window.screen, window.game.view()) == ("Play", first.game.view())


def test_one_click_too_many_on_draw_discards_nothing():
    window = Driver(given('generals.abercromby = { ap = 5, hand = ["informer"] }'))
    place = window.position("draw")
    for _ in range(4):
        window.click_at(place)
    assert len(window.game.view().generals["abercromby"].hand) == 5


def test_a_battle_opens_on_the_general_who_has_guns_to_play():
    window = Driver(
        given(
            """
            generals.abercromby.at = "cork"
            generals.lake = { at = "cork", ap = 1, hand = ["royal-artillery"] }
            french.tate.at = "cork"
            """
        )
    )
    window.give(Order("end"))
    assert (window.table.chosen, window.spot("card:0") is not None) == ("lake", True)


def test_a_stack_of_flags_is_nearer_its_own_town_than_any_other(scenario):
    window = Driver(given(""))
    places = {town: window.spot(f"town:{town}").box.center for town in scenario.board.towns}
    for town, at in places.items():
        stack = flag_place(at, (50, 28), [around(p, 20) for p in places.values()], places.values())
        gaps = {t: gap(stack, p) for t, p in places.items()}
        assert min(gaps, key=gaps.get) == town


def test_a_finished_game_can_be_watched_again(scenario):
    play_on(game := Game(scenario, 1), 1)
    window = Driver(game)
    window.send()
    window.click("watch")
    assert (window.screen, window.table.playback.shown.turn) == ("Play", 1)
    window.click("skip")
    assert (window.screen, window.table.playback.shown) == ("Ending", game.view())


def test_a_scenario_and_a_level_can_be_chosen_in_the_window(scenario):
    window = Driver(Game(scenario, 1), brief=True)
    for key in ("new-game", "scenario:bantry-bay", "level:hard"):
        window.click(key)
    assert "Hoche has slipped out of Brest" in window.words()
    window.click("begin")
    assert (window.game.scenario.title, window.game.scenario.opponent) == (
        "Bantry Bay",
        "directory",
    )
