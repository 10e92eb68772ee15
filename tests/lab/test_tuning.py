from itertools import islice
from math import exp

import pytest

from landonfire.lab.tuning import search
from landonfire.lab.variations import parse_variation


def tries(varied, rate, trials=8, target=0.5, seed=0, **more):
    return list(search(list(map(parse_variation, varied)), rate, target, trials, seed, **more))


def curve(log_odds):
    return 1 / (1 + exp(-log_odds))


def first_near(tried, target=0.5):
    return next(point for point, rate in tried if rate is not None and abs(rate - target) < 0.04)


@pytest.mark.parametrize("seed", range(3))
def test_a_search_tries_as_many_combinations_as_asked_and_none_twice(seed):
    tried = tries(["a=1..5", "b=x,y,z"], lambda p: p["a"] / 20, 20, 0.2, seed)
    assert len(tried) == len({tuple(point.values()) for point, _ in tried}) == 15


def test_it_begins_in_the_middle_or_where_it_is_told():
    varied = ["a=9,1,5", "dice=2d6+1,3d6,1d6,2d6,6", "b=x,y,z", "c=true,false"]
    assert tries(varied, lambda p: 0, 1)[0][0] == {"a": 5, "dice": "2d6", "b": "x", "c": True}
    start = {"a": 1, "dice": "3d6", "b": "y", "c": False}
    assert tries(varied, lambda p: 0, 1, start=start)[0][0] == start


def test_rolls_are_ordered_by_their_mean():
    assert parse_variation("a=2d6+1,1d6+2,2d6,2d6-1,9").in_order == (
        "1d6+2",
        "2d6-1",
        "2d6",
        "2d6+1",
        9,
    )
    assert parse_variation("a=2d6,2d8").in_order is None


@pytest.mark.parametrize("slope", [0.5, -0.5])
@pytest.mark.parametrize("fair", [3, 14, 23, 38])
def test_one_key_of_41_values_is_found_in_six_tries(fair, slope):
    tried = tries(["a=0..40"], lambda p: curve(slope * (p["a"] - fair)), 6)
    assert first_near(tried) == {"a": fair}


def test_of_many_ways_to_the_target_a_small_change_comes_first():
    tried = tries(
        ["a=-8..8", "b=-8..8", "c=-8..8"], lambda p: curve(0.5 * (sum(p.values()) - 2)), 10
    )
    # The least change is 2 steps, and a combination that is fair by chance has about 11.
    assert sum(map(abs, first_near(tried).values())) <= 4


def test_it_works_round_what_cannot_be_played():
    tried = tries(["a=0..20"], lambda p: curve(p["a"] - 4) if p["a"] < 9 else None, 10)
    assert (tried[0], first_near(tried)) == (({"a": 10}, None), {"a": 4})


def test_a_target_out_of_reach_draws_it_to_the_nearest_end():
    tried = tries(["a=0..30"], lambda p: p["a"] / 100, 4, 0.9)
    assert {"a": 30} in [point for point, _ in tried]


def test_a_vast_grid_is_never_listed():
    variations = [parse_variation(f"{key}=1..200") for key in "abcdefgh"]
    found = search(variations, lambda p: p["a"] / 200, 0.2, 1000, 0)
    assert len(list(islice(found, 3))) == 3
