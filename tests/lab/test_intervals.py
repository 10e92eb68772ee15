from random import Random

import pytest

from landonfire import BadFile
from landonfire.lab.intervals import paired_interval, wilson_interval
from landonfire.lab.runs import GameResult
from landonfire.lab.tallies import Difference
from landonfire.lab.variations import parse_variation


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    # 50 of 100: 0.5 ± 1.96 * sqrt(25 + 0.96) / 103.84. None of n: up to 3.84 / (n + 3.84).
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (0, 0, (0, 1))],
)
def test_wilson(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("up", "down"), [(0.15, 0.15), (0.2, 0.1), (0.04, 0.01)])
def test_the_paired_interval_covers_the_truth_about_95_times_in_100(up, down):
    random, covered = Random(1), 0
    for _ in range(1000):
        draws = [random.random() for _ in range(200)]
        low, high = paired_interval(
            sum(d < up for d in draws), sum(d > 1 - down for d in draws), 200
        )
        covered += low <= up - down <= high
    assert 930 <= covered <= 985


@pytest.mark.parametrize(
    ("difference", "words"),
    [
        (Difference(200, 10, 50), "is real: B wins 20.0 points less often than A"),
        (Difference(200, 30, 26), "+2.0 points may be only luck"),
        (Difference(200, 0, 0), "exactly the same seeds"),
        (Difference(), "nothing can be said"),
    ],
)
def test_the_verdict(difference, words):
    assert words in difference.verdict()


def test_a_seed_that_either_side_crashed_on_is_no_pair():
    difference = Difference()
    difference.add(GameResult(1, "victory"), GameResult(1, "crashed"))
    difference.add(GameResult(2, "anarchy"), GameResult(2, "victory"))
    assert difference == Difference(pairs=1, gained=1, lost=0)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("k=2..5", (2, 3, 4, 5)),
        ("k = 0.1 .. 0.3 : 0.1", (0.1, 0.2, 0.3)),
        ("k=2d6, 1d6+2,", ("2d6", "1d6+2")),
        ('k=["a","b"],["b"]', (["a", "b"], ["b"])),
        ("k=true,false", (True, False)),
    ],
)
def test_variations(text, values):
    assert parse_variation(text) == ("k", values)


@pytest.mark.parametrize("text", ["k", "k=", "k=,", "k=5..2", "k=1..2:0", "k=1..999999999"])
def test_a_bad_variation_names_itself(text):
    with pytest.raises(BadFile, match="--vary k"):
        parse_variation(text)
