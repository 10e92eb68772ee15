"""What a course or a card is said to do is what it then does, and no secret can be taken back."""

from typing import Literal

import pytest

from landonfire import Order, load_scenario
from landonfire.game import consequences_of
from landonfire.scenario.effects import Effect, effect
from landonfire.scenario.validation import adapter
from landonfire.text.tracks import short_warning, track_moves
from tests.positions import given

RISING = load_scenario("the-rising")
SQUAD = Order("play", "lake", "firing-squad", "kells")


def with_prisoner_in_sight(leader="holt", grievance=2):
    position = f"""
    tracks.grievance = {grievance}
    leaders.{leader}.at = "kells"
    bands.kells.jacobins = 2
    generals.lake = {{ at = "kells", ap = 3, hand = ["firing-squad"] }}
    """
    return given(position, scenario=RISING)


def said(game, order):
    return [str(move) for move in track_moves(game.view(), consequences_of(game, [order]))]


def course(game, name):
    return next(each for each in game.dialog().options if each.order.option == name)


@pytest.mark.parametrize(
    ("name", "words", "then"),
    [
        ("spare", "Grievance, also moved by “Firing Squad”, stays at 2.", 2),
        ("hang", "Grievance, also moved by “Firing Squad”, goes from 2 to 5.", 5),
    ],
)
def test_a_course_counts_what_the_card_has_still_to_do(name, words, then):
    game = with_prisoner_in_sight()
    game.apply(SQUAD)
    order = course(game, name).order
    assert said(game, order) == [words]
    game.apply(order)
    assert game.view().tracks["grievance"] == then


def test_a_card_counts_a_trait_and_every_answer_to_its_dilemma():
    # Beloved +1 and the card +1; then -1 to spare him, or +2 to hang him.
    assert said(with_prisoner_in_sight("fitzgerald"), SQUAD) == [
        "Grievance, also moved by “Beloved”, is at 2, and will end between 3 and 6."
    ]


@pytest.mark.parametrize(("leader", "loses"), [("holt", False), ("fitzgerald", True)])
def test_a_card_is_called_fatal_only_if_no_answer_saves_the_game(leader, loses):
    game = with_prisoner_in_sight(leader, grievance=9)
    assert (
        short_warning(game.view(), consequences_of(game, [SQUAD])) == "This loses the game"
    ) == loses


def test_a_course_counts_a_trigger_that_answers_it(quiet):
    adds = """
    events.e.name = "E"
    events.e.copies = 0
    events.e.choices.x = { name = "X", do = { kind = "pillage", table.towns.cork = 1 } }
    triggers.ash.name = "Ash"
    triggers.ash.when = "town-pillaged"
    triggers.ash.do = { kind = "shift", track = "heat", by = 3 }
    triggers.ask = { when = "after-orders", do = { kind = "event", event = "e" } }
    """
    game = quiet("", adds)
    game.apply("end")
    assert said(game, course(game, "x").order) == ["Heat, also moved by “Ash”, goes from 2 to 5."]


ALL_LANDED = 'french = { hoche.out = true, tate.out = true, hardy.at = "sligo" }\n'
HOLT_TAKEN = "leaders.holt.captured = true\n"


@pytest.mark.parametrize(
    ("event", "name", "position", "words"),
    [
        ("orange-lodges", "decline", "", "the band nearest Dublin (no effect now)."),
        ("orange-lodges", "decline", "bands.tuam.jacobins = 1", "Dublin (no effect now)."),
        ("orange-lodges", "decline", "bands.tuam.defenders = 1", "nearest Dublin (Tuam)."),
        ("informers-list", "arrest", "bands.tuam.defenders = 2", "(only 2 now: Tuam). Griev"),
        ("informers-list", "arrest", "bands.tuam.defenders = 3", "Dublin (Tuam). Griev"),
        ("informers-list", "watch", "", "plot nearest Dublin (no effect now)."),
        ("militia-ballot", "bounty", "", "lost regiment (no effect now)."),
        ("militia-ballot", "bounty", "generals.moore.regiments = 3", "lost regiment."),
        ("catholic-relief", "support", "tracks.grievance = 0", "Grievance −2 (no effect now)."),
        ("state-prisoners", "agree", HOLT_TAKEN, "1 regiment fewer."),
        ("state-prisoners", "agree", HOLT_TAKEN + ALL_LANDED, "fewer (no effect now)."),
    ],
)
def test_a_course_says_where_it_would_fall_short(event, name, position, words):
    game = given(f'events = ["{event}"]\n{position}', scenario=RISING)
    game.apply("end")
    assert words in course(game, name).detail


def play_card(does):
    card = {"name": "Mine", "copies": 1, "effect": does}
    scenario = load_scenario("the-rising", {"assets.mine": card})
    game = given('generals.lake = { ap = 1, hand = ["mine"] }', scenario=scenario)
    game.apply("play lake mine")
    return game


@pytest.mark.parametrize(
    ("does", "can_undo"),
    [
        ({"kind": "put-to-sea"}, False),
        ({"kind": "event", "event": "french-at-sea"}, False),
        ({"kind": "draw", "cards": 1}, False),
        ({"kind": "leader"}, False),
        ({"kind": "gain-ap", "ap": 1}, True),
    ],
)
def test_a_card_that_shows_a_secret_cannot_be_undone(does, can_undo):
    assert play_card(does).can_undo == can_undo


@pytest.mark.parametrize(
    ("look", "can_undo"),
    [
        (lambda world: world.assets.cards[0], False),
        (lambda world: world.events.piles[0], False),
        (lambda world: world.unsailed[0], False),
        (lambda world: (world.assets.size, world.assets.discards, world.events.drawn), True),
    ],
)
def test_a_new_effect_cannot_look_at_a_secret_and_be_undone(look, can_undo):
    @effect
    class Spy(Effect):
        kind: Literal["spy"] = "spy"

        def act(self, world, occasion):
            look(world)

    try:
        assert play_card({"kind": "spy"}).can_undo == can_undo
    finally:
        del Effect.kinds["spy"]
        adapter.cache_clear()
