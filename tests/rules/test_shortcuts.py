"""What the rules keep, or pass by, to save time must change nothing."""

import gc
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from landonfire import Game, load_scenario
from landonfire.rules.core.scenario_cache import cached_per_scenario
from tests.positions import given, play_on

RING = 'generals.lake = { at = "kells", ap = 9, regiments = 1 }\npillaged = ["kells"]\n'


def won_if(condition):
    goal = {"name": "The goal", "if": [condition], "outcome": "victory"}
    return load_scenario("the-rising", {"objectives.goal": goal})


@pytest.mark.parametrize(
    ("condition", "order"),
    [
        ({"count": "generals", "in": ["kildare"], "at_least": 1}, "move moore kildare"),
        ({"count": "regiments", "in": ["kildare"], "at_least": 1}, "move moore kildare"),
        ({"count": "regiments", "in": ["dublin"], "at_least": 12}, "recruit moore"),
        ({"count": "pillaged", "at_most": 0}, "pacify lake"),
    ],
)
def test_a_routine_order_reaches_an_objective_at_once(condition, order):
    stated = 'generals.moore = { at = "dublin", ap = 9, regiments = 1 }\n'
    stated += "generals.cornwallis.regiments = 5\ngenerals.abercromby.regiments = 5"
    game = given(RING + stated, scenario=won_if(condition))
    game.apply("move lake cavan")
    game.apply("move lake kells")
    assert game.outcome is None
    game.apply(order)
    assert game.outcome == "victory"


def test_the_attack_that_clears_a_town_reaches_an_objective_at_once():
    scenario = won_if({"count": "bands", "at_most": 0})
    game = given(RING + "bands.kells.whiteboys = 1", scenario=scenario)
    game.apply("pacify lake")
    while game.view().bands:
        game.apply("attack lake")
    assert game.outcome == "victory"


@pytest.mark.parametrize("name", ["1796", "the-rising", "grand-campaign"])
def test_what_is_kept_is_what_a_fresh_world_works_out(name):
    game = Game(load_scenario(name), 2, history=False)
    for seed in range(30):
        fresh = Game.__new__(Game)
        fresh.__setstate__(game.__getstate__())
        view, expected = game.view(), pickle.loads(pickle.dumps(fresh.view()))
        assert game.legal_orders() == fresh.legal_orders()
        for general in game.scenario.generals:
            assert view.army(general) == expected.generals.get(general)
            assert dict(game.routes(general)) == dict(fresh.routes(general))
        for faction in game.scenario.factions:
            assert view.band_count(faction) == expected.band_count(faction)
        assert view == expected
        play_on(game, seed, 2)


def test_games_in_different_threads_do_not_meet(scenario):
    def told(seed):
        game = Game(scenario, seed, history=False)
        return play_on(game, seed), game.__getstate__().state

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(told, range(8)))
    finally:
        sys.setswitchinterval(usual)
    assert together == [told(seed) for seed in range(8)]


def test_work_for_a_scenario_is_done_once_and_dies_with_it(scenario):
    class Result:
        alive = 0

        def __init__(self, scenario):
            Result.alive += 1

        def __del__(self):
            Result.alive -= 1

    work, other = cached_per_scenario(Result), replace(scenario, title="Another")
    assert work(scenario) is work(scenario) is not work(other)
    del other
    gc.collect()
    assert Result.alive == 1


def test_a_march_can_take_away_the_use_of_another_generals_card():
    rising = load_scenario("the-rising")
    card = next(name for name, each in rising.assets.items() if hasattr(each.effect, "plots"))
    stated = f'generals.moore = {{ ap = 3, hand = ["{card}"] }}\n'
    stated += 'plots.cavan = "defenders"'
    game = given(RING + stated, scenario=rising)
    assert f"play moore {card}" in map(str, game.legal_orders())
    game.apply("move lake cavan")  # which answers the only plot
    assert f"play moore {card}" not in map(str, game.legal_orders())
