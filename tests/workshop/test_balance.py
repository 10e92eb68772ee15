import os
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path
from threading import Event

import psutil
import pytest

from landonfire import load_scenario
from landonfire.lab.batches import play
from landonfire.lab.job_runner import JobRunner
from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.lab.tallies import Tally
from landonfire.scenario.loading import scenario_from
from landonfire.workshop.balance import fairness, live
from landonfire.workshop.balance.fairness import FairnessSearch
from landonfire.workshop.balance.live import LiveBalance, cosmetic_keys, gameplay_key
from landonfire.workshop.document.keys import put, value_at
from landonfire.workshop.document.schema_slots import slot_at
from tests.window.workshop import Here

SMALL = "tests/scenarios/island.toml"


def run(balance, scenario, games):
    list(islice(balance.job(scenario, Here()), games))
    return balance.figures


def wins(scenario, games):
    return [each.won for each in play_seeds(RunSpec.of(scenario, "doctrine", 200), range(games))]


def test_the_figures_are_those_of_a_plain_batch_and_the_change_is_on_the_same_seeds():
    balance, (before, after) = (
        LiveBalance(),
        (load_scenario(SMALL, {"muster.dice": d}) for d in ("2d6", "2")),
    )
    first, second = wins(before, 40), wins(after, 40)
    assert sum(first) > sum(second)
    assert run(balance, before, 40).win_rate == sum(first) / 40
    run(balance, load_scenario(SMALL, {"muster.dice": "3"}), 8)  # clicked past, on the way
    figures = run(balance, after, 40)
    assert figures.change.size == pytest.approx((sum(second) - sum(first)) / 40)
    assert sum(each.share for each in figures.endings) == pytest.approx(1)
    undone = run(balance, before, 1)
    assert (undone.games, undone.change.size) == (40, -figures.change.size)


def test_words_and_places_on_the_map_cost_no_games_and_change_none():
    plain = load_scenario("bantry-bay")
    dressed = load_scenario(
        "bantry-bay", {"title": "A", "board.towns.cork.lat": 54, "board.towns.cork.name": "Z"}
    )
    assert gameplay_key(dressed) == gameplay_key(plain)
    assert play_seeds(RunSpec.of(dressed, "doctrine", 99), range(4)) == play_seeds(
        RunSpec.of(plain, "doctrine", 99), range(4)
    )
    named_like_a_key = {"board.provinces.centre": "Centre"}
    assert gameplay_key(load_scenario("bantry-bay", named_like_a_key)) != gameplay_key(plain)


@pytest.mark.parametrize("name", ["1796", "the-rising"])
def test_no_field_that_the_cache_ignores_changes_a_game(name):
    plain = load_scenario(name, rules=["road-network", "ferries"])
    document = plain.document()
    for number, key in reversed([*enumerate(cosmetic_keys(document))]):
        slot, value = slot_at(document, key), value_at(document, key)
        if slot.kind == "text":
            put(document, key, f"Text {999 - number}")
        elif slot.kind == "number":
            put(document, key, value / 2 + number % 7)
        elif slot.kind == "colour":
            put(document, key, "#123456")
        elif key == ("sides",):
            put(document, key, {"british": "Reds", "french": "Blues"})
        else:
            put(document, key, None)
    changed = scenario_from(document, "", whole=True)
    games = (play_seeds(RunSpec.of(each, "doctrine", 99), range(4)) for each in (plain, changed))
    assert next(games) == next(games)


def test_make_it_fair_changes_only_what_is_marked_and_comes_nearer(monkeypatch):
    monkeypatch.setattr(fairness, "GAMES", 40)
    document = load_scenario(SMALL, {"muster.dice": "1d6-1"}).document()
    search = FairnessSearch(document, [("muster", "dice")])
    list(search.job(Here()))
    assert search.done
    assert list(search.best.values) == [("muster", "dice")]
    assert abs(search.best.win_rate - 0.5) < abs(search.tries[0].win_rate - 0.5)
    assert document["muster"]["dice"] == "1d6-1"


def until(done):
    deadline = time.monotonic() + 120
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_newer_job_ends_the_older_and_an_error_is_told():
    background, balance, ended = JobRunner(), LiveBalance(), []

    def endless(workers):
        try:
            while True:
                ended.append(False)
                yield
        finally:
            ended.append(True)

    background.begin(endless)
    until(lambda: ended)
    background.begin(lambda workers: balance.job(load_scenario(SMALL), workers))
    until(lambda: balance.figures.games)
    assert ended[-1]
    background.begin(lambda workers: 1 / 0)
    until(lambda: background.trouble)
    assert "division by zero" in background.trouble
    background.close()


class Stuck:
    """A bot that says which process it is in, and then never answers."""

    def choose(self, game):
        (Path(os.environ["LANDONFIRE_HOME"]) / f"{os.getpid()}.stuck").touch()
        Event().wait()


@pytest.mark.parametrize("stop", ["edit", "close"])
def test_an_edit_or_closing_stops_a_game_that_never_ends(stop, user_folder):
    user_folder.mkdir()
    background, balance, scenario = JobRunner(), LiveBalance(), load_scenario(SMALL)
    spec = RunSpec.of(scenario, "tests.workshop.test_balance:Stuck", 200)
    background.begin(lambda workers: (None for _ in play(workers, [spec], range(1))))
    until(lambda: list(user_folder.glob("*.stuck")))
    worker = int(next(user_folder.glob("*.stuck")).stem)
    if stop == "edit":
        background.begin(lambda workers: balance.job(scenario, workers))
        until(lambda: balance.figures.games)
    else:
        background.close()
    until(lambda: not psutil.pid_exists(worker))
    assert (background.trouble, list(user_folder.glob("errors.log"))) == ("", [])
    background.close()


@pytest.mark.parametrize(("stuck", "win_rate"), [(1, 1.0), (3, None)])
def test_games_that_do_not_finish_are_told_beside_those_that_do(stuck, win_rate):
    [whole] = play_seeds(spec := RunSpec.of(load_scenario(SMALL), "doctrine", 99), range(1))
    run = live._Run(Tally("", spec))
    for seed in range(4):
        outcome, problem = ("turn-limit", f"`pacify {seed}`") if seed < stuck else ("victory", "")
        run.add(replace(whole, seed=seed, outcome=outcome, problem=problem))
    figures = live._figures(run, None)
    assert (figures.win_rate, figures.problem) == (win_rate, f"{stuck} did not finish: `pacify 0`")
