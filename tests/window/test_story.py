"""Dilemmas, tracks, plots, leaders and moments, in a scenario whose numbers are the test's own."""

import pygame
import pytest

from landonfire import Happening, Order, load_scenario
from landonfire.scenario.resources import shipped_folder
from landonfire.text import warnings
from landonfire.text.announcements import announcement_of
from landonfire.text.forecast import chance_words, forecast_lines
from landonfire.text.log import log_items
from landonfire.text.scenario_rules import (
    objective_words,
    trait_words,
    trigger_words,
    verdict_words,
)
from landonfire.window.screens.menus.rulebook_passages import rulebook
from landonfire.window.ui.sound import OPENING, sound_of
from tests.positions import given, ireland, played
from tests.window.driver import Driver, Typist

WAR = """
format = 2
extends = "1796"
sides = { french = "Émigrés", french_adjective = "royalist" }
plots = { count = 0, unseen = 0 }
tracks.unrest = { name = "Unrest", start = 1, most = 4 }
leaders.rock = { name = "Captain Rock", faction = "whiteboys" }
assets.yeomanry.do = [{ kind = "shift", track = "unrest", by = 1 }]

[triggers.sullen]
name = "Sullen"
when = "turn-ends"
if = [{ count = "track", track = "unrest", at_least = 2 }]
do = [{ kind = "next-muster", ap = -1 }]

[objectives.boiling]
name = "Boiling over"
if = [{ count = "track", track = "unrest", at_least = 4 }]
outcome = "defeat"

[events.proctors]
name = "The proctors"
copies = 1
history = "They want soldiers."
choices.escort = { name = "Send them", do = [{ kind = "shift", track = "unrest", by = 2 }] }
choices.refuse = { name = "Refuse", do = [{ kind = "shift", track = "unrest", by = -1 }] }
"""
ESCORT = "order:choose escort"


@pytest.fixture(scope="module")
def war(tmp_path_factory):
    path = tmp_path_factory.mktemp("war") / "war.toml"
    path.write_text(WAR, encoding="utf-8")
    return load_scenario(path)


def asked(war, driver=Driver):
    game = given('events = ["proctors"]', scenario=war)
    game.apply("end")
    return driver(game, speed="instant")


@pytest.mark.parametrize("driver", [Driver, Typist])
def test_a_dilemma_says_what_each_course_does_and_lets_you_see_the_map(war, driver):
    window = asked(war, driver)
    words = window.words()
    for part in ("They want soldiers.", "Unrest +2.", "Unrest goes from 1 to 3.", "Sullen."):
        assert part in words
    assert window.spot("town:cork") is None
    window.click("look")
    assert (bool(window.spot("town:cork")), window.spot(ESCORT)) == (True, None)
    window.press(pygame.K_k)
    window.click(ESCORT)
    log = [item.text for item in window.controller.playback.log]
    assert log[1:3] == ["You choose: Send them.", "Unrest rises to 3. Sullen."]
    assert "Sullen: Each general musters 1 AP fewer next turn." in log


def test_a_click_that_was_meant_for_something_else_chooses_no_course(war):
    window = asked(war)
    window.click(ESCORT, seconds=0.1)
    assert window.controller.asked == "choice"


def test_the_advisor_names_a_course_on_the_card(war):
    window = asked(war)
    window.click("ask")
    while window.top.advisor.thinking:
        window.send()
    [order] = window.top.advisor.advice.orders
    assert f"{war.events['proctors'].choices[order.option].name} (advised)" in window.words()


def test_a_card_warns_of_a_mark_and_one_that_would_lose_must_be_pressed_twice(war):
    hand = 'generals.abercromby = { ap = 5, hand = ["yeomanry"] }'
    assert "Unrest reaches 2" in Driver(given(hand, scenario=war)).words()
    window = Driver(given(f"{hand}\ntracks.unrest = 3", scenario=war))
    assert "This loses the game" in window.words()
    window.click("card:0")
    assert (window.controller.aim, len(window.game.history)) == (None, 1)
    window.click("card:0")
    assert window.controller.aim or window.game.outcome == "defeat"


TANGLE = """
tracks.unrest = 2
plots = { kildare = "jacobins", cork = "jacobins", sligo = "defenders" }
leaders.rock = { at = "cashel", next = "roscrea" }
bands.cashel.whiteboys = 3
pillaged = ["cashel"]
generals.lake.at = "sligo"
generals.moore.ap = 1
"""


def test_the_turn_opens_on_what_will_happen_if_you_do_nothing(war, monkeypatch):
    monkeypatch.setattr("landonfire.rules.forecast.turn.TRIALS", 60)
    game = given('events = ["harvest"]\n' + TANGLE.replace("whiteboys", "jacobins"), scenario=war)
    forecast = game.forecast()
    told = {each.headline: each.detail for each in forecast_lines(game.view(), forecast)}
    marches = chance_words(forecast.chance(Happening.LEADER_MARCH, "roscrea", "rock"))
    assert told[f"Captain Rock marches: {marches}"] == "From Cashel to Roscrea."
    assert told["2 plots may hatch"] == "Cork >95%, Kildare >95%."
    assert told["1 plot is answered"] == "Sligo."
    assert told["Sullen (>95%)"] == "Each general musters 1 AP fewer next turn."


def test_a_general_on_the_invaders_road_is_not_called_away_to_a_plot(war):
    game = given(TANGLE + 'french.hoche.at = "bantry"', scenario=war)
    assert any("Moore" in line for line in warnings.missed_opportunities(game, game.forecast()))
    position = TANGLE + 'french.hoche.at = "longford"\ngenerals.moore.at = "mullingar"'
    game = given(position.replace("ap = 1", "ap = 5"), scenario=war)
    assert not any("Moore" in line for line in warnings.missed_opportunities(game, game.forecast()))


def test_a_card_that_foils_plots_says_that_a_leader_is_none():
    position = 'leaders.holt.at = "kildare"\nplots.kells = "jacobins"\n'
    position += (
        'bands.kildare.defenders = 1\ngenerals.lake = { ap = 3, hand = ["intercepted-letter"] }'
    )
    game = given(position, scenario=load_scenario("the-rising"))
    with pytest.raises(ValueError, match="That is a leader in Kildare"):
        game.apply("play lake intercepted-letter kildare")


def test_auto_leaves_a_dilemma_to_the_player(war):
    window = Driver(given('events = ["proctors"]', scenario=war), speed="instant")
    window.top.advisor.command(None)
    while window.top.advisor.in_command:
        window.send()
    assert (window.game.turn, window.game.view().question.about) == (1, "proctors")


def test_ending_the_turn_stops_for_a_plot_only_while_it_could_still_be_foiled(war):
    game = given(TANGLE, scenario=war)
    assert {
        "Moore can still reach Kildare, and foil its plot.",
        "Plots that may hatch: Cork >95%, Kildare >95%.",
    } <= set(warnings.end_of_turn(game, game.forecast()))
    game.apply("move moore kildare")
    assert warnings.end_of_turn(game, game.forecast()) == []


def test_moments_come_one_at_a_time_and_a_click_ends_only_the_one_in_hand(war):
    position = """
    events = ["harvest"]
    french.tate.at = "sea"
    leaders.rock = { at = "cashel", risen = false }
    bands.cork.jacobins = 3
    """
    window, seen = Driver(given(position, scenario=war)), []
    window.controller.give(Order("end"))
    playback = window.controller.playback
    while playback.busy:
        window.send(seconds=0.01 if window.spot("moment") or not seen else 2)
        if window.spot("moment"):
            seen.append(announcement_of(war, playback.item.reports[0]).title.split(" at ")[0])
            window.click("moment", seconds=0.01)
    assert seen[:3] == ["Harvest", "Tate lands", "Captain Rock rises"]
    assert "Cork burns" in seen


def test_the_rulebook_has_only_the_rules_in_use_and_the_sides_own_adjectives(war):
    def story(scenario):
        return {each.anchor for each in rulebook(scenario) if each.anchor.startswith("11")}

    assert story(ireland()) == set()
    assert story(war) == {"11", "11.1", "11.2", "11.3", "11.4", "11.5", "11.6", "11.9"}
    text = " ".join(passage.text for passage in rulebook(war))
    assert ("3 royalist armies" in text, "Émigrés arm" in text) == (True, False)
    assert "“Send them”: Unrest +2." in text


@pytest.mark.parametrize("name", ["the-rising", "the-white-rose"])
def test_all_that_can_happen_can_be_read_beforehand_and_heard(name):
    scenario = load_scenario(name)
    text = " ".join(passage.text for passage in rulebook(scenario))
    owners = (*scenario.leaders.values(), *scenario.expeditions.values())
    words = [trait_words(scenario, trait, each.name) for each in owners for trait in each.traits]
    words += [trigger_words(scenario, each) for each in scenario.triggers]
    words += [objective_words(scenario, each) for each in scenario.objectives]
    words += [verdict_words(scenario, each) for each in scenario.verdicts]
    assert [each for each in words if each not in text] == []
    reports = [report for entry in played(scenario, 1).history for report in entry.reports]
    sounds = {OPENING, *(sound_of(item.reports[0]) for item in log_items(scenario, reports))} - {
        None
    }
    assert sounds <= {path.stem for path in (shipped_folder("assets") / "sounds").iterdir()}


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "<5%"), (0.025, "<5%"), (0.03, "5%"), (0.52, "50%"), (0.97, "95%"), (0.975, ">95%")],
)
def test_a_sampled_chance_is_never_called_impossible_or_sure(chance, words):
    assert chance_words(chance) == words
