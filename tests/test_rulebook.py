"""The one rulebook, in its editions for the screen, for paper and for the manual."""

import re

import pytest

from landonfire.scenario import load_scenario
from landonfire.text.rulebook import blocks
from landonfire.window.screens.menus.rulebook_passages import rulebook

EDITIONS = pytest.mark.parametrize("paper", [False, True], ids=["screen", "paper"])


def words(book):
    return " ".join(" ".join([each.name, each.text, *each.finer_points]) for each in book)


def rule(book, number):
    return next(each for each in book if each.anchor == number)


@EDITIONS
@pytest.mark.parametrize("name", ["1796", "the-rising", "the-white-rose", "grand-campaign"])
def test_no_markup_and_nothing_of_the_manual_is_shown_to_a_player(name, paper):
    book = blocks(load_scenario(name), paper=paper)
    assert re.findall(r"[◆`<>*{}@#]|%\w\w|Our ruling|designer|history:| [.,;]", words(book)) == []
    assert all(each.text for each in book)


@EDITIONS
def test_no_finer_point_brings_ireland_into_another_war(paper):
    rules = load_scenario("grand-campaign").rules
    text = words(blocks(load_scenario("the-forty-five", rules=rules), paper=paper))
    ireland = load_scenario("1796")
    named = (*ireland.generals.values(), *ireland.expeditions.values(), *ireland.factions.values())
    names = ["Dublin", "British", "Grievance", *(each.name for each in named)]
    assert [name for name in names if name in text] == []


def test_the_finer_points_take_their_numbers_from_the_scenario():
    book = blocks(load_scenario("1796", {"risings.extra_every": 4, "event_deck.pile_size": 4}))
    assert "two from turn 6, and three from turn 10" in rule(book, "8.3").finer_points[0]
    assert "turns 1–5, 6–10 and 11–15" in rule(book, "2.3").finer_points[0]


def test_the_window_sets_a_finer_point_beneath_its_rule_in_smaller_type():
    first, finer = (each for each in rulebook(load_scenario("1796")) if each.anchor == "3.11")
    assert first.text.startswith("3.11 In a city with no enemy, he restores a lost regiment for 2")
    assert finer.text.startswith("An attached regiment does not count")
    assert finer.style.size < first.style.size


def test_the_manual_alone_has_the_marks_and_the_notation():
    sailing = rule(blocks(load_scenario("1796"), manual=True), "3.5")
    assert sailing.name == "3.5 ◆"
    assert "(`sail GENERAL PORT`)" in sailing.text


def test_a_line_with_nothing_to_say_does_not_split_its_paragraph():
    assert rule(blocks(load_scenario("1796")), "2.1").text.endswith("dealt 1 asset card.")


@pytest.mark.parametrize(
    "briefing", ["#1 War", "+ more", "*Bold* ◆ (`x`)", "<paper:no> {{ 1 }} 100%25", "One\n\n@two"]
)
def test_a_scenarios_own_words_are_never_read_as_markup(briefing):
    second = blocks(load_scenario("1796", {"briefing": briefing}))[1]
    assert (second.kind, second.name, second.text) == ("rule", "", briefing)
