from dataclasses import replace

import pytest

from landonfire import load_scenario
from landonfire.lab import learning
from landonfire.lab.learning import Learner, best_answers, learnt_words, must_learn
from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.scenario.files.documents import built_in_scenarios
from tests.lab.small_wars import course, dilemma, ending, has, later, shift, small_war

# The purse wins the game in turn 3, but only by a course that the bot has no reason to take.
SAVINGS = {
    "tracks.purse": {"name": "Purse", "most": 6},
    "tracks.clock": {"name": "Clock", "most": 6},
    "muster.dice": "1",
    **dilemma("tax", 1, course({"kind": "deal", "cards": 1}), course(shift(2))),
    **dilemma("peace", 2, course(), course(shift(6, "clock"), only_if=[has(2)])),
    **ending("victory", has(6, "clock")),
}


def spec_of(scenario, bot="doctrine"):
    return RunSpec.of(scenario, bot, 30)


def wins(spec, games=6):
    return sum(each.won for each in play_seeds(spec, range(games)))


def test_the_bot_learns_to_save_for_a_later_dilemma_and_repeats_itself(in_process, monkeypatch):
    monkeypatch.setattr(learning, "_MOST_GAMES", 160)
    spec = spec_of(load_scenario("bantry-bay", SAVINGS))
    answers = best_answers(in_process, spec.document)
    assert ("tax", "b") in answers
    assert (wins(spec), wins(replace(spec, answers=answers))) == (0, 6)
    assert best_answers(in_process, spec.document) == answers
    assert "“A course” in tax" in learnt_words(replace(spec, answers=answers))


def test_a_learnt_course_that_loses_on_the_spot_is_not_taken():
    doom = dilemma("tax", 1, course(shift(6)), course()) | ending("defeat", has(6))
    scenario = load_scenario("bantry-bay", {"tracks.purse": SAVINGS["tracks.purse"]} | doom)
    results = play_seeds(replace(spec_of(scenario), answers=(("tax", "a"),)), range(2))
    assert [each.objective for each in results] == ["", ""]


@pytest.mark.parametrize("name", built_in_scenarios())
def test_of_the_built_in_wars_only_the_white_rose_is_learnt_whatever_their_numbers(name):
    war = load_scenario(name, {"muster.dice": "3d6"})
    assert must_learn(spec_of(war)) == (name == "the-white-rose")


def test_a_new_rule_that_reads_a_track_must_be_learnt_but_not_by_a_careless_bot():
    price = later("price", 5, has(3, "grievance"), {"kind": "deal", "cards": 1})
    scenario = load_scenario("the-rising", price)
    assert must_learn(spec_of(scenario))
    assert not must_learn(spec_of(scenario, "random"))


@pytest.mark.parametrize(("by_story", "lessons"), [(False, 2), (True, 1)])
def test_a_search_learns_once_for_each_story(in_process, monkeypatch, by_story, lessons):
    asked = []
    monkeypatch.setattr(learning, "best_answers", lambda *task: asked.append(task) or ())
    learner, war = Learner(by_story=by_story), small_war("treasury")
    for scenario in (war, replace(war, title="Another"), war):
        learner.taught(in_process, spec_of(scenario))
    assert len(asked) == lessons
