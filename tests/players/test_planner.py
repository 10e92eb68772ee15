import re

import pytest

from landonfire import Game, Order
from landonfire.players.advisor import advise
from landonfire.players.doctrine.evaluation import Weights, Worth
from landonfire.players.planner import Planner, run_to_end
from landonfire.players.planner.itinerary import Itinerary
from landonfire.players.planner.lookahead import Rival, best_rival
from landonfire.players.planner.win_chance import win_chance
from landonfire.rules.planning import expected_bands
from tests.harness import state, with_other_secrets
from tests.positions import given, late_game

ELEVEN = [
    "armagh",
    "omagh",
    "cavan",
    "sligo",
    "tuam",
    "cashel",
    "fermoy",
    "macroom",
    "tralee",
    "bantry",
    "ennis",
]


def best_move(position):
    view = given(position).view()
    return Itinerary(
        Worth(view, Weights(), expected_bands(view.scenario, 1)), view.generals["lake"], None
    ).actions()[0]


def test_an_itinerary_prefers_a_good_round_to_the_nearest_job():
    # Drogheda is nearer, but leads nowhere. Three towns of easy bands lie in a row by Tullow.
    move = best_move(
        """
        generals.lake.ap = 7
        bands.drogheda.jacobins = 1
        bands.tullow.whiteboys = 1
        bands.wexford.whiteboys = 1
        bands.kilkenny.defenders = 1
        """
    )
    assert (move.kind, move.town) in (("march", "tullow"), ("march", "kilkenny"))


def test_an_itinerary_will_not_spend_the_ap_that_saves_a_weak_army():
    move = best_move(
        'generals.lake = { at = "kells", ap = 2, regiments = 1 }\nbands.kells.jacobins = 2'
    )
    assert move.kind in ("leave", "march")


def test_forks_overturn_a_favourite_that_loses_the_game():
    game = given(
        f"pillaged = {ELEVEN}\ngenerals.abercromby.ap = 1\nbands.kells.whiteboys = 3\nfrench = "
        f'{{ hoche.out = true, tate.out = true, hardy.at = "sea" }}'
    )
    away, hold = (Order("move", "abercromby", town=town) for town in ("drogheda", "kells"))
    rivals = [Rival(1.0, [away], {}), Rival(0.0, [hold], {})]
    assert run_to_end(best_rival(game, rivals, turns=1, budget=80, doubt=20, seed=1)) == 1
    assert run_to_end(best_rival(game, rivals, turns=1, budget=0, doubt=20, seed=1)) == 0


def test_the_budget_is_counted_in_forks(monkeypatch):
    forks, fork = [], Game.fork
    monkeypatch.setattr(Game, "fork", lambda game, seed: forks.append(seed) or fork(game, seed))
    rivals = [Rival(0, [], {}), Rival(0, [], {})]
    run_to_end(best_rival(given(""), rivals, turns=2, budget=20, doubt=1, seed=1))
    assert (len(forks), len(set(forks))) == (10, 5)


def test_prospects_fall_as_the_country_burns():
    calm, burning = (
        win_chance(given(f"turn = 9\npillaged = {ELEVEN[:n]}").view()) for n in (2, 11)
    )
    assert 0 < burning < calm < 1


@pytest.mark.parametrize("seed", [1, 3, 5])
def test_the_planner_repeats_itself_and_cannot_see_secrets(scenario, seed):
    game = late_game(scenario, seed)
    before = state(game)
    plans = [run_to_end(Planner(7).think(each)) for each in (game, game, with_other_secrets(game))]
    assert plans[0] == plans[1] == plans[2]
    assert state(game) == before


def test_the_advice_names_the_town_the_danger_and_the_odds():
    advice = advise(given("generals.moore.ap = 4\nbands.tullow.whiteboys = 3"), "moore")
    assert advice.orders[-1] == Order("move", "moore", town="tullow")
    # Three dice must each show 2 or more: (5/6)^3.
    assert advice.reason == (
        "Send Moore to Tullow: it has bands enough to be Pillaged, and his first attack clears it "
        "58% of the time."
    )


def test_advice_for_a_general_with_nothing_to_do():
    assert advise(given(""), "lake").orders == ()


@pytest.mark.parametrize("seed", range(1, 12, 2))
def test_following_the_advice_alone_finishes_a_game(scenario, seed, monkeypatch):
    monkeypatch.setattr("landonfire.players.advisor.Planner", lambda: Planner(budget=0))
    game = late_game(scenario, seed)
    for _ in range(2000):
        advice = advise(game)
        if game.outcome:
            break
        assert re.fullmatch(r"[A-Z][^:]+: [^:]+\.", advice.reason)
        for order in advice.orders:
            game.apply(order)
    assert game.outcome
