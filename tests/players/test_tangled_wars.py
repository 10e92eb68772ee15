"""Triggers that undo an order, repay it, or put a question in the middle of a march."""

from itertools import islice

import pytest

from landonfire import Game, Order, load_scenario
from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.players import BOTS, giving_orders
from landonfire.players.advisor import advise
from landonfire.players.doctrine import trial_answers
from landonfire.players.giving_orders import EndlessTurn, bot_orders, fork_after, play_until
from landonfire.players.planner import Planner
from tests.positions import given

TOLL = {"name": "Toll", "copies": 0, "choices": {"pay": {"name": "Pay"}, "not": {"name": "Do not"}}}
CALL_TOLL = {"kind": "event", "event": "toll"}
RELAPSE = {"when": "town-pacified", "do": {"kind": "pillage"}}
CORNWALLIS = 'generals.cornwallis = { at = "kells", ap = 3 }\npillaged = ["kells"]'


def rising_with(trigger, toll=TOLL, **settings):
    return load_scenario("the-rising", {"triggers.mine": trigger, "events.toll": toll, **settings})


@pytest.mark.parametrize("bot", ["doctrine", "planner"])
def test_a_bot_gives_up_a_free_order_that_a_trigger_undoes(bot):
    game = given(CORNWALLIS, scenario=rising_with(RELAPSE))
    play_until(BOTS[bot](0), game, turn=2)
    orders = [entry.order for entry in game.history]
    assert (game.turn, orders.count(Order("pacify", "cornwallis"))) == (2, 2)


def test_the_advisor_does_not_advise_an_order_that_a_trigger_undoes():
    advice = advise(given(CORNWALLIS, scenario=rising_with(RELAPSE)), "cornwallis")
    assert Order("pacify", "cornwallis") not in advice.orders


def test_a_batch_of_such_games_finishes():
    results = play_seeds(RunSpec.of(rising_with(RELAPSE), "doctrine", 200), range(2))
    assert [each.finished for each in results] == [True, True]


AGAIN = {"name": "Again", "do": CALL_TOLL, "if": {"count": "turn", "at_most": 99}}
RIDDLE = TOLL | {"choices": {"again": AGAIN}}


@pytest.mark.parametrize("bot", ["doctrine", "planner", "first-choice", "advisor"])
@pytest.mark.parametrize("gain", [[], [{"kind": "shift", "track": "grievance", "by": -1}]])
def test_a_bot_leaves_a_dilemma_that_one_course_brings_back_for_ever(bot, gain):
    courses = {"again": AGAIN | {"do": [*gain, CALL_TOLL]}, "leave": {"name": "Leave"}}
    scenario = rising_with({"when": "turn-begins", "do": CALL_TOLL}, TOLL | {"choices": courses})
    game = Game(scenario, 1)
    order = advise(game).orders[0] if bot == "advisor" else BOTS[bot](0).choose(game)
    assert str(order) == "choose leave"


def test_a_dilemma_on_every_march_is_followed_to_the_next_turn_only_once(monkeypatch):
    followed, outcome_of_answer = [], trial_answers.outcome_of_answer

    def counted(game, answer, seed, *, whole_turn):
        followed.extend([len(game.history)] * whole_turn)
        return outcome_of_answer(game, answer, seed, whole_turn=whole_turn)

    monkeypatch.setattr(trial_answers, "outcome_of_answer", counted)
    game = given(FAR_JOB, scenario=rising_with({"when": "march", "do": CALL_TOLL}))
    play_until(BOTS["doctrine"](0), game, turn=2)
    assert [str(entry.order) for entry in game.history].count("choose pay") > 2
    assert len(set(followed)) == 1


def test_a_turn_that_never_ends_is_stopped_and_reported(monkeypatch):
    monkeypatch.setattr(giving_orders, "MOST_ORDERS", 20)
    scenario = rising_with({"when": "turn-begins", "do": CALL_TOLL}, RIDDLE)
    [result] = play_seeds(RunSpec.of(scenario, "random", 200), range(1))
    assert (result.finished, result.turns, result.decisions) == (False, 1, 20)
    assert result.problem.startswith(
        "a turn did not end after 20 orders, and the commonest was `choose again`"
    )


def test_the_limit_is_for_each_turn_and_not_for_the_game(scenario, monkeypatch):
    monkeypatch.setattr(giving_orders, "MOST_ORDERS", 1)
    game = given('events = ["harvest", "bad-weather", "bad-weather"]')
    play_until(BOTS["idle"](0), game, turn=3)
    assert game.turn == 3
    with pytest.raises(EndlessTurn):
        list(islice(bot_orders(BOTS["idle"](0), game, until=9), 2))


def test_the_planner_advises_though_its_forks_never_end(monkeypatch):
    monkeypatch.setattr(giving_orders, "MOST_ORDERS", 20)
    position = (
        'french.tate = { at = "mullingar", regiments = 6 }\n'
        "generals = { abercromby.ap = 7, cornwallis.ap = 7, lake.ap = 7, moore.ap = 7 }"
    )
    game = given(position, scenario=rising_with({"when": "after-orders", "do": CALL_TOLL}, RIDDLE))
    assert game.allows(advise(game).orders[0])


FAR_JOB = "generals.moore.at = 'kells'\ngenerals.moore.ap = 9\nbands.wexford.whiteboys = 3"


def test_advice_ends_where_a_question_will_come_up():
    game = given(FAR_JOB, scenario=rising_with({"when": "march", "do": CALL_TOLL}))
    advice = advise(game, "moore")
    [order] = advice.orders
    assert order.town in game.scenario.board.neighbours["kells"]
    assert advice.reason.startswith("Send Moore to Wexford: ")
    assert "Something may come up at " in advice.reason


def test_advice_ends_where_chance_may_raise_a_question():
    somewhere = {"kind": "rise", "faction": "whiteboys", "table": {"provinces": {"connaught": 1}}}
    game = given(FAR_JOB, scenario=rising_with({"when": "march", "do": somewhere}))
    assert [order.verb for order in advise(game, "moore").orders] == ["move"]


def test_a_trial_march_answers_the_questions_on_its_way():
    game = given(FAR_JOB, scenario=rising_with({"when": "march", "do": CALL_TOLL}))
    view = fork_after(game, game.routes("moore").orders("wexford")).view()
    assert (view.generals["moore"].town, view.question.kind) == ("wexford", "orders")


@pytest.mark.parametrize("when", ["march", "attack", "card-played", "town-pacified"])
def test_advice_can_always_be_followed_whatever_raises_a_question(when, seeds, monkeypatch):
    monkeypatch.setattr("landonfire.players.advisor.Planner", lambda: Planner(budget=0))
    scenario = rising_with({"when": when, "do": CALL_TOLL})
    for seed in seeds(1):
        game = Game(scenario, seed)
        for _ in range(300):
            if game.turn < 3:
                for order in advise(game).orders:
                    game.apply(order)
        assert game.turn == 3
