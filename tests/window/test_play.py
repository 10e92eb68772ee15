import re
from pathlib import Path
from random import Random

import pygame
import pytest

from landonfire import Game, Order, load_scenario
from landonfire.players import BOTS
from landonfire.rules.core.orders import FORMS
from landonfire.rules.ruleset import parse_order
from landonfire.window.screens.menus.rulebook_passages import anchor_of, rulebook
from tests.positions import first_seed, given, late_game
from tests.window.driver import Driver, Typist

SKIRMISH = """
generals.lake = { at = "kells", ap = 3, hand = ["informer", "royal-navy"] }
generals.moore = { ap = 5 }
bands.kells = { defenders = 4 }
"""


@pytest.fixture
def short():
    """The first French army sails at once, and to beat it is to win."""
    settings = {"endings.victories": 1, "event_deck.piles": 1, "event_deck.pile_size": 0}
    return load_scenario("1796", settings | {"endings.markers": 4})


def play_out(scenario, bot, seed, driver=Driver):
    window, player = driver(Game(scenario, seed), speed="instant"), BOTS[bot](seed)
    while window.game.outcome is None:
        window.give(parse_order(str(player.choose(window.game)), scenario))
    assert window.screen == "Ending"
    return window


def test_a_whole_game_by_keyboard_alone(short):
    window = play_out(short, "doctrine", first_seed(short, "doctrine", won=True), Typist)
    assert window.game.outcome == "victory"
    window.click("home")
    assert window.screen == "Title"


def test_a_whole_game_to_victory_by_mouse(short):
    seed = first_seed(short, "doctrine", won=True)
    window = play_out(short, "doctrine", seed)
    assert window.game.outcome == "victory"
    assert "You have destroyed 1 French army" in window.words()
    window.click("again")
    assert (window.screen, window.game.seed, window.game.outcome) == ("Play", seed, None)


def test_a_whole_game_to_defeat_by_mouse(short):
    window = play_out(short, "random", first_seed(short, "random", won=False))
    assert window.game.outcome not in (None, "victory")
    window.click("look")
    assert "The game is over." in window.words()
    window.click("ending")
    window.click("new-game")
    window.click("begin")
    window.click("back")
    assert (window.screen, window.game.view().turn) == ("Play", 1)


@pytest.mark.parametrize("driver", [Driver, Typist])
def test_every_verb_and_card_can_be_given(scenario, driver):
    wanted = {(verb, "") for verb in FORMS} | {("play", card) for card in scenario.assets}

    def kind(order):
        return order.verb, order.card if order.verb == "play" else ""

    wanted.remove(("play", ""))
    for seed in range(200):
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


def test_one_click_marches_several_links_and_one_undoes_them():
    window = Driver(given(SKIRMISH))
    for above in ("abercromby", "cornwallis"):  # Each click brings the next to the top.
        window.click(f"flag:{above}")
    window.hover("town:cashel")
    assert "Moore will march here for 2 AP, leaving 3." in window.words()
    window.click("town:cashel")
    window.settle()
    assert window.game.view().generals["moore"].town == "cashel"
    window.click("undo")
    assert window.controller.playback.shown.generals["moore"].town == "dublin"
    assert "marches" not in window.words().replace("Marches", "")
    window.click("redo")
    assert window.controller.playback.shown.generals["moore"].town == "cashel"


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
    assert reason in window.controller.notice
    assert reason in window.words()
    assert len(window.game.history) == 1


def test_a_card_that_needs_a_town_offers_only_its_targets_and_can_be_put_down():
    window = Driver(given(SKIRMISH), standing=())
    window.click("general:lake")
    window.click("card:0")
    assert list(window.controller.reach) == ["kells"]
    window.press(pygame.K_ESCAPE)
    assert (window.screen, "cavan" in window.controller.reach) == ("Play", True)


def test_ending_the_turn_warns_of_attrition_and_of_idle_generals():
    window = Driver(given(SKIRMISH))
    window.click("end")
    assert "Attrition will cost you 4 regiments at Kells." in window.words()
    assert "Lake and Moore have had no orders." in window.words()
    doomed = Driver(given('generals.moore.at = "kells"\nbands.kells.defenders = 4'))
    doomed.click("end")
    assert "Attrition will destroy Moore for good at Kells." in doomed.words()
    window.click("back")
    assert len(window.game.history) == 1


def test_hasty_clicks_end_one_turn_and_orders_wait_for_the_enemy():
    window = Driver(given('events = ["harvest", "harvest"]'), standing=())
    place, town = window.position("end"), window.position("town:bantry")
    for _ in range(4):
        window.click_at(place, seconds=0.1)
    window.click_at(town, seconds=0.1)
    assert window.controller.playback.shown.turn == 1
    assert [entry.order for entry in window.game.history[1:]] == [Order("end")]
    while window.controller.waiting:
        window.send(seconds=3)
    assert window.controller.playback.shown == window.game.view()


def test_an_idle_window_does_not_draw():
    window = Driver(given(SKIRMISH))
    assert [window.send() for _ in range(3)] == [False] * 3


def test_the_map_zooms_about_the_mouse_and_clicks_still_land():
    window = Driver(given(SKIRMISH), size=(1600, 1000))
    window.click("general:moore")
    window.hover("town:kildare")
    before = window.position("town:kildare"), window.position("town:tullow")
    window.send(pygame.Event(pygame.MOUSEWHEEL, y=3))
    assert window.position("town:kildare") == pytest.approx(before[0], abs=3)
    assert window.position("town:tullow")[1] > before[1][1] + 30
    window.give(Order("move", "moore", town="kildare"))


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
    assert (window.controller.chosen, window.spot("card:0") is not None) == ("lake", True)


def test_a_held_key_ends_one_turn():
    window = Driver(given('events = ["harvest", "harvest"]'), speed="instant")
    for _ in range(10):
        window.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_e, mod=0))
    assert (window.screen, window.game.turn) == ("Play", 2)


def test_a_double_click_on_a_dialog_does_not_reach_the_map():
    window = Driver(given(SKIRMISH))
    window.click("general:moore")
    under = [
        spot
        for spot in window.app.hotspots
        if spot.key.removeprefix("town:") in window.controller.reach
    ]
    window.click("end")
    back = window.spot("back").box
    place = next(spot.box.clip(back).center for spot in under if spot.box.clip(back).height > 9)
    window.click_at(place)
    window.click_at(place, seconds=0.1)
    assert (window.screen, len(window.game.history)) == ("Play", 1)
    window.click_at(place)
    assert len(window.game.history) > 1


def test_a_click_that_is_too_late_for_skip_does_not_end_the_next_turn():
    window = Driver(given('events = ["harvest"]'))
    window.click("end")
    place = window.position("skip")
    while window.controller.waiting:
        window.send(seconds=0.2)
    window.click_at(place, seconds=0.2)
    assert (window.screen, window.game.turn) == ("Play", 2)


@pytest.mark.parametrize(
    ("position", "warning"),
    [
        (
            'french.tate.at = "kildare"',
            "this turn is >95%, most likely by the fall of Dublin to Tate.",
        ),
        # The United Irishmen rise with two bands, so 24 cannot last.
        (
            "bands = { cavan.united-irishmen = 24 }\nevents = ['harvest']",
            "by the United Irishmen overrunning the country",
        ),
        (
            'french.hoche.at = "cork"\ngenerals.moore.at = "cork"',
            "You will probably lose the battle at Cork: 0% to win.",
        ),
    ],
)
def test_ending_the_turn_warns_of_a_loss(position, warning):
    window = Driver(given(position))
    window.click("end")
    assert warning in window.words()


def test_a_likely_loss_is_given_as_an_estimate():
    window = Driver(given("turn = 9\nbands.dublin.defenders = 4\nevents = ['harvest']"))
    window.click("end")
    assert "%, most likely by a rising in Dublin" in window.words()


def test_a_tooltip_leads_to_its_rule_with_the_numbers_in_play():
    scenario = load_scenario("1796", {"costs.sail": 7})
    window = Driver(given("", scenario=scenario))
    window.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=window.position("sail"), button=3))
    assert window.screen == "Rulebook"
    page = window.words().split("10. Asset cards ")[1]  # the last of the contents
    assert page.startswith("3.5 Sailing from a port to any other costs 7")


def test_every_tooltip_of_a_piece_card_or_meter_names_a_rule_that_is_in_the_book(scenario):
    window, book = Driver(late_game(scenario, 5)), rulebook(scenario)
    kinds = ("town:", "flag:", "general:", "card:", "meter:", "log:", "event")
    rules = {s.tip().rule for s in window.app.hotspots if s.key.startswith(kinds)}
    assert len(rules) > 10
    assert all(anchor_of(book, rule) for rule in rules)


def test_the_rulebook_has_every_rule_of_the_manual(scenario):
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    rules = set(re.findall(r"\*\*(\d+(?:\.\d+)?)(?: ◆)?\*\*", manual))
    assert rules - {passage.anchor for passage in rulebook(scenario)} == set()


@pytest.mark.parametrize(("speed", "frames"), [("instant", 1), ("fast", 40), ("slow", 170)])
def test_the_enemy_moves_at_the_speed_that_is_set(speed, frames):
    """At the normal speed this turn takes about ten seconds."""
    window, taken = Driver(given('events = ["harvest"]'), speed=speed), 1
    window.press(pygame.K_e, seconds=0.1)
    while window.controller.waiting:
        window.send(seconds=0.1)
        taken += 1
    assert taken == pytest.approx(frames, rel=0.4)


@pytest.mark.parametrize(("motion", "moves"), [("full", True), ("reduced", False)])
def test_with_motion_reduced_a_beat_stands_still(motion, moves):
    window = Driver(
        given("generals.abercromby = { at = 'kells', ap = 4 }\nbands.kells.jacobins = 4"),
        motion=motion,
    )
    window.click("attack")
    frames = set()
    for _ in range(5):
        window.send(seconds=0.1)
        frames.add(pygame.image.tobytes(window.app.surface, "RGB"))
    assert (len(frames) > 1) == moves


def test_kept_parts_are_what_drawing_afresh_would_give(scenario):
    window, random = Driver(late_game(scenario, 3)), Random(3)
    while window.game.outcome is None and len(window.game.history) < 20:
        if not window.controller.waiting:
            window.controller.give(random.choice(window.controller.legal))
        window.send(seconds=0.7)
        window.finish_forecast()
        window.send(
            pygame.Event(pygame.MOUSEMOTION, pos=(random.randrange(1280), random.randrange(720))),
            pygame.Event(pygame.WINDOWEXPOSED),
            seconds=0,
        )
        kept = pygame.image.tobytes(window.app.surface, "RGB")
        window.lettering()
        assert pygame.image.tobytes(window.app.surface, "RGB") == kept
