"""What one click gives, what the generals do unbidden, and how each is switched off."""

import shutil
from pathlib import Path

import pytest

from landonfire import Game, load_scenario
from landonfire.rules.queries import Order
from landonfire.saves.settings import Preferences, Settings
from landonfire.window.session.controller import Controller
from tests.positions import given
from tests.window.clicks import count_clicks
from tests.window.driver import Driver

SAVES = Path(__file__).parents[1] / "saves"
THIN = 'generals.lake = { at = "kildare", ap = 6, regiments = 2 }'
FIELD = """
generals.lake = { at = "cashel" }
generals.moore = { at = "cashel" }
generals.cornwallis = { at = "cashel" }
french.hoche = { at = "cashel", regiments = 12 }
"""


def controlling(toml, *standing, seed=0):
    controller = Controller(given(toml, seed))
    controller.standing = standing
    controller.choose("lake")
    return controller


def verbs(game):
    return [entry.order.verb for entry in game.history[1:]]


def ended(controller):
    controller.give(Order("end"))
    controller.playback.skip()
    return controller


def test_the_bots_first_turns_take_the_clicks_that_were_measured():
    """The count over whole games is in tests/benchmarks/window.py."""
    count = count_clicks(Game(load_scenario("the-rising"), 0), turns=3)
    assert count.clicks["settings"] == 5
    assert (count.clicks.total() - 5) / count.turns <= 23


@pytest.mark.parametrize(
    ("key", "standing", "regiments"),
    [("town", ("recruit",), 5), ("name", ("recruit",), 2), ("town", (), 2)],
)
def test_he_fills_his_ranks_on_his_way_through_the_capital(key, standing, regiments):
    window = Driver(given(THIN), standing=standing)
    before = window.game.view()
    window.click("general:lake")
    told = " ".join(window.spot(f"{key}:drogheda").tip().lines)
    assert ("free recruits" in told) == (regiments == 5)
    window.click(f"{key}:drogheda")
    window.settle()
    army = window.game.view().generals["lake"]
    assert (army.town, army.regiments) == ("drogheda", regiments)
    window.click("undo")
    assert window.game.view() == before


@pytest.mark.parametrize(("town", "regiments"), [("dublin", 5), ("cork", 3)])
def test_one_press_takes_every_free_recruit_but_only_one_that_is_paid_for(town, regiments):
    controller = controlling(THIN.replace("kildare", town), "recruit")
    controller.give_or_aim(Order("recruit", "lake"), "Recruit")
    assert controller.game.view().generals["lake"].regiments == regiments


def test_a_free_draw_is_taken_as_the_turn_opens_unless_it_is_off_or_would_force_a_discard():
    quiet = 'events = ["harvest"]\n'
    assert verbs(ended(controlling(quiet, "draw")).game) == ["end", "ability"]
    assert verbs(ended(controlling(quiet)).game) == ["end"]
    scenario = given("").scenario
    hand = list(scenario.assets)[: scenario.hand.limit]
    full = controlling(f"{quiet}generals.abercromby.hand = {hand}", "draw")
    assert verbs(ended(full).game) == ["end"]


@pytest.mark.parametrize(
    ("standing", "more", "played"),
    [(["aim"], "", True), ([], "", False), (["aim"], "bands.kildare.jacobins = 1", False)],
)
def test_a_card_with_one_target_needs_no_second_click(standing, more, played):
    hand = 'generals.lake = { ap = 3, hand = ["informer"] }\nbands.kells.jacobins = 1\n'
    controller = controlling(hand + more, *standing)
    controller.give_or_aim(Order("play", "lake", "informer"), "Informer")
    assert (verbs(controller.game) == ["play"], controller.aim is None) == (played, played)


def test_rally_brings_all_who_can_come_and_is_one_step_to_undo():
    window = Driver(given('generals = { abercromby.at = "kells", lake.ap = 2, moore.ap = 2 }'))
    before = window.game.view()
    window.click("rally")
    window.settle()
    there = {army.id for army in window.game.view().generals.values() if army.town == "kells"}
    assert there == {"abercromby", "lake", "moore"}
    window.click("undo")
    assert window.game.view() == before


def test_a_battle_is_fought_out_until_it_ends_or_the_odds_fall():
    stopped = set()
    for seed in range(12):
        controller = ended(controlling(FIELD, seed=seed))
        game = controller.game
        least = min(0.5, game.preview("fight").battle.victory)
        controller.fight_it_out()
        question = game.view().question
        stopped.add(paused := bool(question and question.kind == "round"))
        assert (
            game.preview("fight").battle.victory < least
            if paused
            else "hoche" in game.view().destroyed
        )
    assert stopped == {True, False}


@pytest.mark.parametrize(("march_only", "gone"), [(False, 3), (True, 1)])
def test_losses_are_shared_unasked_and_the_armies_retreat_together(march_only, gone):
    controller = ended(controlling(FIELD, "share", "together"))
    for verb in ("fight", "disengage"):
        controller.give(Order(verb))
        controller.playback.skip()
    assert "lose" in verbs(controller.game)
    controller.click_town("roscrea", march_only=march_only)
    assert verbs(controller.game).count("retreat") == gone


def test_a_switch_is_obeyed_at_once_and_kept():
    window = Driver(given(THIN))
    for key in ("menu", "standing", "standing:recruit", "standing:share", "back"):
        window.click(key)
    kept = Preferences().settings.standing
    assert window.controller.standing == kept == ("draw", "aim", "together", "share")


@pytest.mark.parametrize(
    ("version", "standing"), [(1, Settings().standing), (2, Settings().standing), (3, ("share",))]
)
def test_stored_settings_open_with_their_standing_orders(user_folder, version, standing):
    user_folder.mkdir(exist_ok=True)
    shutil.copy(SAVES / f"format-{version}-settings.json", user_folder / "settings.json")
    read = Preferences()
    assert (read.settings.standing, read.settings.format, read.trouble) == (standing, 3, "")


@pytest.mark.parametrize(("ap", "cards"), [(2, 2), (9, 3)])
def test_fill_draws_until_the_hand_is_full_or_the_ap_are_spent(ap, cards):
    scenario = load_scenario("1796", {"hand.draw": 1, "hand.limit": 3, "costs.draw": 1})
    window = Driver(given(f"generals.lake.ap = {ap}", scenario=scenario))
    window.click("general:lake")
    window.click("fill")
    army = window.game.view().generals["lake"]
    assert (len(army.hand), army.ap) == (cards, ap - cards)
