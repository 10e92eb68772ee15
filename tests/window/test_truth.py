"""What the window says is so, in positions where the obvious words would not be."""

import pygame
import pytest

from landonfire import Order, load_scenario
from landonfire.text.rulebook import blocks
from landonfire.window.map.tooltips import town_tip
from landonfire.window.session.controller import Controller
from tests.players.test_tangled_wars import CALL_TOLL, rising_with
from tests.positions import given
from tests.window.driver import Driver

RISING = load_scenario("the-rising")


def tip_of(window, key):
    return " ".join(window.spot(key).tip().lines)


def town_words(position, town, scenario=None):
    controller = Controller(given(position, scenario=scenario))
    controller.choose("lake")
    tip = town_tip(controller, town)
    return " ".join([*tip.lines, str(tip.refusal or "")])


@pytest.mark.parametrize("press", ["mouse", "key"])
def test_only_the_general_with_too_many_cards_is_told_to_discard(press):
    game = given('generals.moore = { ap = 1, hand = ["informer", "informer"] }')
    game.apply("draw moore")
    window = Driver(game)
    window.click("general:lake") if press == "mouse" else window.press(pygame.K_3)
    words = window.words()
    assert ("Moore must discard" in words, "Lake m" in words) == (True, False)
    assert "Moore must first discard down to 3 cards" in words


def test_a_general_who_is_not_in_the_battle_is_not_told_to_retreat():
    game = given('generals.lake.at = "kells"\nfrench.hoche.at = "kells"')
    for order in ("end", "fight", "disengage"):
        game.apply(order)
    window = Driver(game)
    window.click("general:moore")
    assert "Moore is not in Kells" in window.words()
    window.press(pygame.K_ESCAPE)
    assert "for Lake to retreat" in window.words()


BESET = "".join(f"bands.{town}.jacobins = 1\n" for town in RISING.board.neighbours["dublin"])


def test_a_journey_names_its_legs_and_what_blocks_the_road():
    words = town_words(BESET + "generals.lake.ap = 9", "longford")
    assert "will sail to Sligo and march here for" in words
    assert "The enemy blocks the shortest road, at Mullingar." in words


def test_an_open_road_is_not_called_blocked():
    words = town_words("generals.lake.ap = 9", "longford")
    assert ("will march here for" in words, "blocks" in words) == (True, False)


@pytest.mark.parametrize(("bands", "blocked"), [(BESET, True), ("", False)])
def test_a_town_out_of_reach_blames_the_enemy_only_if_he_is_in_the_way(bands, blocked):
    words = town_words(bands + "generals.lake.ap = 1", "longford")
    assert "Lake cannot reach Longford on 1 AP" in words
    assert ("blocks" in words, "fight" in words) == (blocked, False)


def test_a_march_that_a_dilemma_will_halt_says_so_and_promises_no_attack():
    scenario = rising_with({"when": "march", "if": {"town": "kells"}, "do": CALL_TOLL})
    words = town_words("generals.lake.ap = 9\nbands.cavan.jacobins = 1", "cavan", scenario)
    assert "A decision may halt him at Kells." in words
    assert "Then he will" not in words


def test_the_advisor_bears_a_dilemma_on_every_march(user_folder):
    position = 'french.tate.at = "cavan"\ngenerals = { lake.ap = 7, moore.ap = 7 }'
    window = Driver(given(position, scenario=rising_with({"when": "march", "do": CALL_TOLL})))
    window.click("advise")
    while window.top.advisor.thinking:
        window.send()
    assert window.top.advisor.advice.orders
    assert not (user_folder / "errors.log").exists()


def test_one_click_does_not_attack_for_ever(monkeypatch):
    monkeypatch.setattr("landonfire.window.session.controller.MOST_ORDERS", 30)
    more = [{"kind": "gain-ap", "ap": 9}, {"kind": "rise", "faction": "jacobins", "here": True}]
    scenario = rising_with({"when": "attack", "do": more})
    position = 'generals.lake = { at = "kells", ap = 9 }\nbands.kells.jacobins = 1'
    controller = Controller(given(position, scenario=scenario))
    controller.choose("lake")
    controller.set_click_mode("clear")
    controller.click_town("kells")
    assert [entry.order for entry in controller.game.history[1:]] == [Order("attack", "lake")] * 30


def test_a_tracks_tooltip_says_what_moves_it():
    alarm = tip_of(Driver(given("", scenario=load_scenario("the-white-rose"))), "meter:alarm")
    assert "When a town is Pillaged" in alarm
    assert "Alarm in London +1." in alarm
    raised, lowered = tip_of(Driver(given("", scenario=RISING)), "meter:grievance").split("Lowered")
    assert ("Firing Squad" in raised, "Beloved (Fitzgerald)" in raised) == (True, True)
    assert ("Amnesty" in raised, "Amnesty" in lowered) == (False, True)


@pytest.mark.parametrize(
    ("position", "times"),
    [
        ("pieces.awaited.tone = {}", 1),
        ('leaders.tone.at = "kells"\nbands.kells.jacobins = 1', 0),
        ("leaders.tone.captured = true", 0),
    ],
)
def test_tone_is_said_to_come_with_the_french_once_and_only_before_he_does(position, times):
    window = Driver(given(position, scenario=RISING))
    assert tip_of(window, "meter:leaders:0").count("where the French next land") == times


def test_a_trait_that_is_spent_is_no_longer_told():
    position = 'leaders.dwyer.at = "kells"\nbands.kells.jacobins = 1\n'
    game = given(position + 'generals.lake = { ap = 1, hand = ["informer"] }', scenario=RISING)
    assert "slips away" in tip_of(Driver(game), "meter:leaders:0")
    game.apply("play lake informer kells")
    assert "slips away" not in tip_of(Driver(game), "meter:leaders:0")


@pytest.mark.parametrize("term", ["A garrison cancels", "An attached regiment is", "unanswered, "])
def test_the_rulebook_explains_the_terms_on_the_cards(term):
    assert term in " ".join(block.text for block in blocks(RISING))


def test_the_rulebook_for_paper_can_be_made_against_any_opponent():
    assert blocks(load_scenario("the-rising", {"opponent": "council"}), paper=True)
