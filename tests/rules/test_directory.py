from collections import Counter

import pytest

from landonfire import Game, load_scenario, reports, saves
from landonfire.rules.core.opponents import OPPONENTS, Pick
from landonfire.rules.core.opponents.directory_opponent import directory
from landonfire.scenario.board import Weighted
from tests.harness import play_checked
from tests.positions import given, late_game, play_on

THINKING = load_scenario("1796", {"opponent": "directory"})
# With this many draws from two towns, it sees both.
THOROUGH = load_scenario("1796", {"opponent": "directory", "candidates": 20})
RISING = Pick("rising", "defenders", 1, "8.2", "rising")


@pytest.mark.parametrize(
    ("position", "choice", "towns", "reason"),
    [
        ("bands.cavan.defenders = 2", RISING, ["cavan", "omagh"], "that tips it into pillage"),
        ('generals.lake.at = "sligo"', RISING, ["bantry", "tobercurry"], "no general is as near"),
        (
            'french.hoche.at = "limerick"',
            RISING,
            ["roscrea", "athlone"],
            "holds the road for the French",
        ),
        ("bands.dublin.jacobins = 1", RISING, ["dublin", "kells"], "builds toward Dublin"),
        (
            'generals.lake.at = "bantry"\ngenerals.moore.at = "bantry"\ngenerals.cornwallis.at = '
            '"macroom"',
            Pick("landing", "hardy", 0, "7.3", ""),
            ["letterkenny", "tralee"],
            "further from the British",
        ),
        # An army in a town keeps it from pillage, so the same bands are better spent elsewhere.
        (
            'generals.lake.at = "cavan"\nbands.cavan.defenders = 2',
            RISING,
            ["ennis", "cavan"],
            "no general",
        ),
    ],
)
def test_it_takes_the_town_that_hurts_most_and_says_why(position, choice, towns, reason):
    for listed in (towns, towns[::-1]):
        world = given(position, scenario=THOROUGH)._world
        town, words = directory(world, choice, Weighted.evenly(listed))
        assert town == towns[0]
        assert reason in words


class Sealed:
    def __getattr__(self, name):
        raise AssertionError(f"the opponent looked at a secret: {name}")


class OnlyItsOwnDraws:
    """Stands in for chance: it has no dice, and gives only the streams of picks."""

    def __init__(self, chance):
        self._chance, self.streams = chance, []

    def fraction(self, stream):
        self.streams.append(stream)
        return self._chance.fraction(stream)


def test_it_sees_no_deck_seed_or_die(monkeypatch):
    purposes = Counter()

    def blindfolded(world, choice, candidates):
        secrets = ("assets", "events", "entities", "luck", "chance")
        real = {name: getattr(world, name) for name in secrets}
        vars(world).update(dict.fromkeys(secrets, Sealed()), chance=OnlyItsOwnDraws(world.chance))
        town, reason = directory(world, choice, candidates)
        assert world.chance.streams == [choice.stream, *[f"{choice.stream}/more"] * 2]
        assert town in candidates.towns
        assert world.board.towns[town].name in reason
        vars(world).update(real)
        purposes[choice.purpose] += 1
        return town, reason

    monkeypatch.setitem(OPPONENTS, "directory", blindfolded)
    for seed in range(40):
        play_on(late_game(THINKING, seed), seed)
    assert set(purposes) == {"rising", "spill", "band-march", "landing", "french-march"}


@pytest.mark.parametrize("seed", range(5))
def test_the_dice_and_the_cards_fall_as_they_do_against_the_tables(scenario, seed):
    luck = (
        reports.Mustered,
        reports.EventDrawn,
        reports.CardsDrawn,
        reports.Attacked,
        reports.RoundFought,
    )
    position = """
        generals.lake = { at = "cork", ap = 9 }
        generals.moore = { at = "cork" }
        bands.cork.jacobins = 1
        french.tate = { at = "cork", regiments = 1 }
    """
    seen = []
    for each in (scenario, THINKING):
        game = given(position, seed, each)
        told = [*game.apply("attack lake"), *game.apply("end")]
        while game.turn < 3 and not game.outcome:
            told += game.apply(game.legal_orders()[-1])
        seen.append([report for report in told if isinstance(report, luck)])
    assert seen[0] == seen[1]
    assert len(seen[0]) > 8


def test_with_one_candidate_it_picks_as_the_tables_do(scenario):
    single = load_scenario("1796", {"opponent": "directory", "candidates": 1})
    assert (
        Game(single, 4).view().bands
        == Game(scenario, 4).view().bands
        != Game(THINKING, 4).view().bands
    )


def test_it_is_saved_with_the_game(tmp_path):
    game = Game(THINKING, 2)
    saves.save(game, tmp_path / "a.json")
    told = play_on(saves.load(tmp_path / "a.json"), 1)
    assert told == play_on(game, 1)
    assert all(report.reason for report in told if isinstance(report, reports.Picked))


@pytest.mark.parametrize("seed", range(3))
def test_the_harness_holds(seed):
    assert play_checked(late_game(THINKING, seed), seed)["decisions"] > 0
