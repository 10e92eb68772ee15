import pytest

from landonfire import BadFile, load_scenario
from landonfire.art.faces import faces_of, portrait_drawing
from landonfire.art.vignettes import vignette_drawing
from landonfire.kit.play_aids import turn_notes
from landonfire.scenario.period import PERIODS, Calendar
from landonfire.text.scenario_rules import trigger_words
from landonfire.text.vocabulary import date_of, vocabulary_of
from landonfire.world import reports as r
from tests.positions import given, played

AGE = {
    "nouns": {"regiment": "company", "general": "earl", "town": "fortress", "band": "war band"},
    "calendar": {"year": 1405, "month": 11},
    "board.towns.cork.name": "Cape Town",
    "assets.dragoons.name": "General Alarm",
}


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("A general loses 2 regiments.", "An earl loses 2 companies."),
        ("Towns hold a band, or 3 bands.", "Fortresses hold a war band, or 3 war bands."),
        ("The town of Cape Town", "The fortress of Cape Town"),
        (
            "Play a General Alarm on the general's bandage.",
            "Play a General Alarm on the earl's bandage.",
        ),
        ("Turn 1", "November 1405"),
        ("in turns 2 and 3", "in December 1405 and January 1406"),
        ("End the turn. It strikes next turn 50% of the time.", None),
    ],
)
def test_a_war_has_its_own_nouns_and_dates_but_its_names_are_left_alone(written, said):
    assert vocabulary_of(load_scenario("1796", AGE)).say(written) == (said or written)


def test_there_is_no_year_zero():
    dates = [date_of(Calendar(year=-2), turn) for turn in (1, 2, 3)]
    assert dates == ["2 BC", "1 BC", "AD 1"]


@pytest.mark.parametrize("period", PERIODS)
def test_no_two_people_share_a_face_and_none_is_of_1798(period):
    crowd = {f"leaders.l{n}": {"name": "L", "faction": "defenders"} for n in range(30)}
    war = load_scenario("ninety-eight", {"period": period, "generals.moore.face": 1} | crowd)
    faces = faces_of(war)
    assert len(set(faces.values())) == len(war.people) > 50
    assert faces["moore"] == 1
    irish = load_scenario("ninety-eight")
    assert portrait_drawing(war, "lake") != portrait_drawing(irish, "lake")
    assert vignette_drawing(war, "volley", "fire") != vignette_drawing(irish, "volley", "fire")


def test_an_age_changes_no_game():
    plain, dressed = (
        load_scenario("bantry-bay"),
        load_scenario("bantry-bay", AGE | {"period": "rifle"}),
    )
    assert played(plain, 1).history == played(dressed, 1).history


def test_an_expedition_sails_in_its_own_turn_and_the_events_pass_it_over(seeds):
    war = load_scenario("1796", {"expeditions.tate.turn": 5, "muster.dice": "20"})
    for seed in seeds(3):
        game = played(war, seed, until=lambda game: game.turn > 5)
        turn, sailed = 1, {}
        for report in (each for entry in game.history for each in entry.reports):
            turn = report.turn if isinstance(report, r.PhaseBegan) else turn
            sailed |= {report.expedition: turn} if isinstance(report, r.Sailed) else {}
        assert sailed["tate"] == 5
        assert len(sailed) > 1
    assert ("Sets out:", "Tate") in turn_notes(war, 5)


def test_an_expedition_that_has_its_own_turn_is_foretold_in_that_turn():
    war = load_scenario("1796", {"expeditions.tate.turn": 2, "muster.dice": "20"})
    game = played(war, 0, until=lambda game: game.turn > 1)
    reports = [each for entry in game.history for each in entry.reports]
    assert [each.sailing_chance for each in reports if isinstance(each, r.EventDrawn)] == [1]
    assert game.view().sailing_chance == 1


@pytest.mark.parametrize(("captive", "outcome"), [("holt", "victory"), ("dwyer", None)])
def test_a_condition_may_name_a_captured_leader(captive, outcome):
    taken = {"count": "captured", "leader": "holt", "at_least": 1}
    war = load_scenario(
        "the-rising",
        {
            "objectives.taken": {"name": "Taken", "if": taken, "outcome": "victory"},
            "triggers.news": {"when": "turn-ends", "if": taken, "do": {"kind": "deal", "cards": 1}},
        },
    )
    game = given(f"leaders.{captive}.captured = true", scenario=war)
    if not game.outcome:
        game.apply("end")
    assert game.outcome == outcome
    assert "if Holt has been captured" in trigger_words(war, "news")


def test_a_count_of_one_leader_that_says_nothing_is_refused():
    always = {"count": "captured", "leader": "holt", "at_most": 1}
    with pytest.raises(BadFile, match="if he is taken"):
        load_scenario("the-rising", {"events.gold.if": always})


def test_the_kits_turn_track_shows_timed_events():
    war = load_scenario("the-white-rose")
    assert ("This turn:", "The Prince at Derby") in turn_notes(war, 4)
    assert ("This turn:", "The army is wanted in Flanders") in turn_notes(war, 13)
