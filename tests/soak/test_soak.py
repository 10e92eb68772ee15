"""A slice of the soak, and proof that it can fail."""

from dataclasses import replace

import pytest

from landonfire import Game, IllegalOrder, Order
from landonfire.players.advisor import Advice
from landonfire.saves import files, state
from landonfire.scenario.effects import Effect
from landonfire.scenario.files.documents import built_in_scenarios
from landonfire.scenario.language import MOMENTS
from tests.soak import games, inventing, stories
from tests.soak.__main__ import main
from tests.soak.tally import Tally, blocks, summary, tally_of


def test_the_levels_are_those_of_every_scenario():
    assert {name for name, _ in games.levels()} == set(built_in_scenarios())
    assert {("1796", "easy"), ("the-rising", "rung-10")} <= set(games.levels())


@pytest.mark.parametrize("name", built_in_scenarios())
def test_a_slice_at_the_last_level_of_each_scenario(name):
    block = max(place for place, (each, _) in enumerate(games.levels()) if each == name)
    tally = tally_of(range(block * games.BLOCK, block * games.BLOCK + 2))
    assert (tally.failures, tally.seen["scenario", name]) == ({}, 2)


@pytest.mark.parametrize("seed", range(3))
def test_a_slice_of_invented_scenarios(seed):
    tally = tally_of(range(seed, seed + 1), stories.soak)
    assert tally.failures == {}
    assert (tally.seen["forecast", "made"], tally.seen["advice", "given"] > 0) == (1, True)


def test_an_invented_scenario_has_a_trigger_on_every_moment_and_may_use_every_effect():
    assert set(inventing.invented(0)[1].moments) == set(MOMENTS)
    for_a_card_alone = {"against-rebels", "against-french", "optional"}
    ours = {kind for kind, each in Effect.kinds.items() if each.__module__.startswith("landonfire")}
    assert set(inventing.EFFECTS) == ours - for_a_card_alone


def test_it_catches_advice_that_cannot_be_followed(monkeypatch, scenario):
    advice = Advice((Order("move", "lake", town="cork"),), "It is a long way.")
    monkeypatch.setattr(stories, "advise", lambda game: advice)
    with pytest.raises(IllegalOrder):
        stories.check_advice(Game(scenario, 1))


@pytest.mark.parametrize("check", games.RELOADS)
def test_it_catches_a_save_that_loses_the_dice(monkeypatch, check):
    def forgetful(scenario, saved):
        return state.snapshot_of(scenario, replace(saved, seed=saved.seed + 1))

    monkeypatch.setattr(games, "CHECKS", {check: 1})
    assert tally_of(range(1, 2)).failures == {}
    monkeypatch.setattr(files, "snapshot_of", forgetful)
    tally = tally_of(range(1, 2))
    assert "reloaded at decision" in tally.failures["1"]
    assert "FAILED: python -m tests.soak --seeds 1" in summary([tally])


@pytest.mark.parametrize(
    ("method", "fault", "words"),
    [
        ("legal_orders", lambda game: [], "a dead end"),
        ("apply", lambda game, order: (), "the game does not end"),
        ("apply", lambda game, order: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_it_catches_a_game_that_goes_wrong(monkeypatch, method, fault, words):
    monkeypatch.setattr(games, "MOST_DECISIONS", 50)
    monkeypatch.setattr(Game, method, fault)
    assert words in tally_of(range(1)).failures["0"]


def test_blocks_hold_each_seed_once():
    assert blocks(range(45, 101)) == [range(45, 50), range(50, 100), range(100, 101)]


def test_the_command_goes_on_from_its_log(tmp_path, capsys):
    """The first block's failure is only in the log, so it shows that it was not played again."""
    log, kept = tmp_path / "log", Tally(range(198, 200), {}, {"199": "planted"}, 0)
    log.write_text(kept.line() + "\n")
    assert main(["--seeds", "198:202", "--workers", "1", "--log", str(log)]) == 1
    *_, failure, total = capsys.readouterr().out.splitlines()
    assert failure == "FAILED: python -m tests.soak --seeds 199"
    assert total.startswith("4 games, ")
    played = Tally.read(log.read_text().splitlines()[1])
    assert played[:3] == tally_of(range(200, 202))[:3]
