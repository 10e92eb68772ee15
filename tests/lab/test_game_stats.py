from collections import Counter

from landonfire import Game
from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.players import BOTS


def test_the_counts_agree_with_the_boards_that_the_games_end_on(scenario):
    for result in play_seeds(RunSpec.of(scenario, "doctrine", 200, with_stats=True), range(6)):
        totals = Counter()
        for key, count in result.stats.items():
            totals[key[0], key[2]] += count
        assert totals["town", "pillaged"] - totals["general", "pacified"] == result.pillaged
        assert totals["expedition", "FrenchDestroyed"] == result.french_destroyed
        assert totals["general", "lost"] == 4 - result.generals_left
        assert totals["tension", "markers"] == result.turns
        assert totals["expedition", "wins"] == 3 * result.won
        assert 0 < totals["general", "spent"] <= totals["general", "ap"]
        assert 0 < totals["general", "dispersed"] <= totals["town", "risen"] - result.bands
        assert totals["faction", "risen"] == totals["town", "risen"]
        assert totals["faction", "left"] == result.bands
        assert totals["faction", "largest"] == (not result.won)
        assert totals["port", "landings"] == totals["expedition", "Landed"]
        assert totals["port", "FrenchDestroyed"] == result.french_destroyed
        assert totals["port", "capital"] == (result.outcome == "capital-taken")
        assert totals["expedition", "sure"] <= totals["expedition", "battles"] > 0
        assert totals["musters", "won"] == 2 * result.won


def test_the_tension_is_taken_as_each_turns_orders_begin(scenario):
    [result] = play_seeds(RunSpec.of(scenario, "idle", 200, with_stats=True), range(1))
    game, player, markers = Game(scenario, 0), BOTS["idle"](0), {}
    while game.outcome is None:
        markers.setdefault(game.turn, len(game.view().pillaged))
        game.apply(player.choose(game))
    assert {
        key[1]: key[3] for key in result.stats if key[0::2] == ("tension", "markers")
    } == markers
