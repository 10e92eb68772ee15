from collections import Counter
from itertools import product

import pytest

from landonfire import Game, load_scenario, reports
from landonfire.rules.queries import french_roads, throws_left, turns_from_capital


def bands(game):
    return {town: len(each) for town, each in game.view().bands.items()}


@pytest.mark.parametrize(
    ("position", "hatched"),
    [
        ("", 2),
        ('generals.lake.at = "kells"', 0),
        ('generals.abercromby.at = "kells"\nbands.kells.whiteboys = 1', 3),
        ('garrisons = ["kells"]', 1),
    ],
    ids=["unanswered", "foiled", "a band keeps it alive", "a garrison cancels one band"],
)
def test_a_plot_hatches_unless_an_army_and_no_band_is_there(quiet, position, hatched):
    game = quiet(f'plots.kells = "defenders"\n{position}')
    assert game.outlook().hatching == ("kells",) * bool(hatched)
    game.apply("end")
    assert (bands(game).get("kells", 0), game.view().plots) == (hatched, {})


def test_the_outlook_foresees_the_town_that_a_plot_will_burn(quiet):
    game = quiet('plots = { kells = "defenders", tuam = "defenders" }\nbands.kells.whiteboys = 1')
    assert game.outlook().pillage == ("kells",)
    game.apply("end")
    assert game.view().pillaged == ("kells",)


@pytest.mark.parametrize("opponent", ["tables", "directory", "council"])
def test_plots_grow_in_number_and_pass_over_armies_and_each_other(quiet, opponent):
    adds = (
        f'opponent = "{opponent}"\nplots = {{ count = 2, more_from = [3], order = ["jacobins"] }}'
    )
    for seed in range(10):
        game = quiet('generals.lake.at = "cork"\ngenerals.moore.at = "belfast"', adds, seed)
        game.apply("end")
        assert 1 <= len(first := game.view().plots) <= 2
        assert len(first) == 2 or opponent == "council"
        assert not first.keys() & {"cork", "belfast", "dublin"}
        told = game.apply("end")
        assert sum(r.cause == "plot" and isinstance(r, reports.PieceSet) for r in told) == 3


def test_the_council_leaves_more_plots_out_of_reach_than_chance_does(quiet):
    def unanswerable(opponent):
        count, adds = 0, f'opponent = "{opponent}"\nplots.count = 4\nmuster.dice = "3"'
        for seed in range(25):
            game = quiet("", adds, seed)
            reasons = [r.reason for r in game.apply("end") if isinstance(r, reports.Picked)]
            assert all(reasons) == (opponent == "council")
            count += sum(town not in game.routes("lake") for town in game.view().plots)
        return count

    assert unanswerable("council") > 1.5 * unanswerable("tables")


def test_a_leader_is_announced_a_turn_before_he_rises_with_three_bands(quiet):
    game = quiet("", "leaders.plain.turn = 2")
    game.apply("end")
    leader = game.view().leaders["plain"]
    assert (leader.town, leader.risen, bands(game)) == ("cavan", False, {})
    game.apply("end")
    leader = game.view().leaders["plain"]
    assert (leader.risen, leader.next, bands(game)) == (True, "kells", {"cavan": 3})
    assert game.view().pillaged == ("cavan",)


AT_CAVAN = 'leaders.plain = { at = "cavan", next = "kells" }\nbands.cavan.defenders = 2\n'


@pytest.mark.parametrize(
    ("position", "after", "town"),
    [
        ("", {"cavan": 3}, "cavan"),
        ('pillaged = ["cavan"]', {"kells": 3}, "kells"),
        ('pillaged = ["cavan"]\ngenerals.abercromby.at = "cavan"', {"cavan": 2}, "cavan"),
        ('pillaged = ["cavan"]\nbands.kells.whiteboys = 4', {"cavan": 3, "kells": 4}, "cavan"),
    ],
    ids=["he recruits", "he marches", "an army holds him", "no room ahead"],
)
def test_a_leader_recruits_and_marches(quiet, position, after, town):
    game = quiet(AT_CAVAN + position)
    game.apply("end")
    assert (bands(game), game.view().leaders["plain"].town) == (after, town)


def test_under_the_council_a_leader_goes_round_an_army(quiet):
    position = AT_CAVAN + 'pillaged = ["cavan"]\ngenerals.abercromby.at = "kells"'
    towns = []
    for opponent in ("tables", "council"):
        game = quiet(position, f'opponent = "{opponent}"')
        game.apply("end")
        towns.append(game.view().leaders["plain"].town)
    assert towns[0] == "kells"
    assert towns[1] in set(game.scenario.board.neighbours["cavan"]) - {"kells"}


INFORMERS = 'generals.lake = { at = "kells", ap = 3, hand = ["informer", "informer"] }\n'


def test_a_leader_is_captured_with_his_last_band(quiet):
    game = quiet(AT_CAVAN + INFORMERS)
    game.apply("play lake informer cavan")
    assert list(game.view().leaders) == ["plain"]
    game.apply("play lake informer cavan")
    assert (game.view().leaders, game.view().captured) == ({}, ("plain",))


def test_an_elusive_leader_slips_away_only_once(quiet):
    hemmed = 'leaders.eel.at = "kells"\nbands.kells.defenders = 1\n' + INFORMERS
    game = quiet(hemmed + 'generals.moore.at = "drogheda"')
    game.apply("play lake informer kells")
    refuge = game.view().leaders["eel"].town
    assert refuge in ("newry", "cavan", "mullingar")
    assert bands(game) == {refuge: 1}
    game.apply(f"play lake informer {refuge}")
    assert game.view().captured == ("eel",)


def test_a_leader_stiffens_the_bands_of_his_town(quiet):
    position = 'generals.lake = { at = "kells", ap = 3 }\nbands.kells.defenders = 1\n'
    plain, led = quiet(position), quiet(position + 'leaders.stiff.at = "kells"')
    # Defenders go on 3 or more, and with him on 5 or more.
    odds = [game.preview("attack lake").attack.clears for game in (plain, led)]
    assert odds == pytest.approx([4 / 6, 2 / 6])
    for seed in range(12):
        game = quiet(position + 'leaders.stiff.at = "kells"', seed=seed)
        [die] = next(r.dice for r in game.apply("attack lake") if isinstance(r, reports.Attacked))
        assert bool(game.view().captured) == (die >= 5)


def test_a_leader_who_sails_rises_where_the_french_land(quiet):
    adds = "leaders.exile.turn = 2\nexpeditions.tate.ports = { cork = false, tralee = false }"
    game = quiet('french.tate = { at = "sea", sailed = 1 }', adds)
    game.apply("end")
    assert game.view().leaders == {}
    game.apply("end")
    assert game.view().leaders["exile"].town == "dungarvan"


def test_the_french_lose_regiments_at_each_link_down_to_their_least(quiet):
    adds = "expeditions.hardy = { march_losses = 2, least = 4 }"
    game = quiet('french.hardy = { at = "letterkenny", regiments = 9 }', adds)
    left = []
    for _ in range(2):
        game.apply("end")
        left.append(game.view().french["hardy"].regiments)
    assert left == [5, 4]


def test_an_army_marches_on_its_target_first(quiet):
    game = quiet('french.hardy.at = "cavan"', 'expeditions.hardy.target = "sligo"')
    game.apply("end")
    army = game.view().french["hardy"]
    assert (army.town, army.goal) == ("sligo", "dublin")


def test_the_forecast_stops_at_a_capital_that_lies_on_the_way_to_the_target(quiet):
    game = quiet('french.hardy.at = "drogheda"', 'expeditions.hardy.target = "wexford"')
    assert french_roads(game.view(), "hardy") == [("drogheda", "dublin", 9)]
    assert turns_from_capital(game.view(), "hardy") == 1
    game.apply("end")
    assert game.outcome == "capital-taken"


def test_an_army_that_comes_overland_minds_no_weather(quiet):
    ports = "ports = { letterkenny = false, coleraine = false, omagh = 1 }"
    position = 'events = ["bad-weather"]\nfrench = { hardy.at = "sea", tate.at = "sea" }'
    game = quiet(position, f"expeditions.hardy = {{ overland = true, {ports} }}")
    game.apply("end")
    assert {name: army.town for name, army in game.view().french.items()} == {
        "hardy": "omagh",
        "tate": None,
    }


def test_even_dice_deal_every_throw_once_in_nine_turns(quiet):
    game, throws = quiet(f"events = {['calm'] * 12}", 'muster = { dice = "2d6", even = true }'), []
    for turn in range(9):
        assert len(throws_left(game.view())) == 36 - 4 * turn
        throws += [r.dice for r in game.apply("end") if isinstance(r, reports.Mustered)]
    assert Counter(throws) == Counter(product(range(1, 7), repeat=2))
    assert len(throws_left(game.view())) == 36


def test_a_fork_deals_other_throws_and_draws_other_leaders():
    game = Game(load_scenario("the-rising"), 1)
    seen = set()
    for seed in range(8):
        fork = game.fork(seed)
        while fork.turn < 3 and not fork.outcome:
            fork.apply(fork.legal_orders()[-1])
        view = fork.view()
        seen.add((tuple(view.leaders), tuple(army.dice for army in view.generals.values())))
    assert min(len({each[part] for each in seen}) for part in (0, 1)) > 3


def test_bands_that_evade_fall_back_from_an_army(quiet):
    position = 'generals.lake.at = "cork"\nbands.macroom.whiteboys = 2\nbands.tuam.whiteboys = 1'
    game = quiet(position, 'factions.whiteboys.habit = { kind = "evade", bands = 1 }')
    game.apply("end")
    after = bands(game)
    assert (after.pop("macroom"), after.pop("tuam")) == (1, 1)
    assert list(after.items()) in [[(town, 1)] for town in ("bantry", "tralee", "newcastle")]
