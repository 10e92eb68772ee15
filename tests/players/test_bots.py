import copy
from collections import Counter
from pathlib import Path

import pytest

from landonfire import Game, load_scenario, reports
from landonfire.players import BOTS, UnknownBot, find_bot
from landonfire.rules.core.orders import FORMS
from tests.harness import play_checked, with_other_secrets
from tests.positions import given, late_game, random_game

ISLAND = Path(__file__).parent.parent / "scenarios" / "island.toml"


def play(game, bot, seed=0):
    player, orders = find_bot(bot, game.scenario)(seed), []
    while game.outcome is None:
        orders.append(player.choose(game))
        game.apply(orders[-1])
    return orders


def one_turn(game):
    player, told, turn = BOTS["doctrine"](0), [], game.turn
    while game.outcome is None and game.turn == turn:
        told += game.apply(player.choose(game))
    return told


def test_idle_only_ends_turns_and_answers_questions(scenario):
    verbs = {order.verb for seed in range(20) for order in play(Game(scenario, seed), "idle")}
    assert "end" in verbs
    assert verbs <= {"end", "discard", "lose", "fight"}


def test_doctrine_uses_every_order_card_and_ability(scenario):
    orders = [o for seed in range(60) for o in play(random_game(scenario, seed), "doctrine")]
    assert {order.verb for order in orders} == set(FORMS)
    assert {order.card for order in orders if order.verb == "play"} == set(scenario.assets)
    able = {name for name, general in scenario.generals.items() if general.ability}
    assert {order.general for order in orders if order.verb == "ability"} == able


def test_doctrine_gathers_generals_against_the_french():
    game = given(
        """
        generals = { abercromby.ap = 7, cornwallis.ap = 7, lake.ap = 7, moore.ap = 7 }
        french.hoche.at = "limerick"
        """
    )
    battle = next(report for report in one_turn(game) if isinstance(report, reports.BattleBegan))
    assert len(battle.generals) >= 3


def test_doctrine_bars_the_last_road_even_with_one_weak_general():
    game = given(
        """
        generals.moore = { at = "mullingar", ap = 1, regiments = 1 }
        generals.lake.at = "cork"
        generals.abercromby.at = "cork"
        generals.cornwallis.at = "cork"
        french.hardy.at = "cavan"
        events = ["harvest"]
        """
    )
    one_turn(game)
    assert game.outcome is None


def test_doctrine_turns_from_easier_work_to_guard_the_capital():
    game = given(
        """
        generals.lake = { at = "kells", ap = 5 }
        bands.dublin = { jacobins = 3 }
        bands.cavan = { whiteboys = 2 }
        """
    )
    attack = next(report for report in one_turn(game) if isinstance(report, reports.Attacked))
    assert attack.town == "dublin"


@pytest.mark.parametrize("seed", range(10))
def test_doctrine_marches_out_of_attrition(seed):
    game = given('generals.lake = { at = "kells", ap = 2 }\nbands.kells = { jacobins = 4 }', seed)
    assert not [report for report in one_turn(game) if report.cause == "attrition"]


@pytest.mark.parametrize("seed", range(3))
def test_doctrine_chooses_alike_whatever_the_secrets(scenario, seed):
    game, player = Game(scenario, seed, history=False), BOTS["doctrine"](0)
    while game.outcome is None:
        twin = copy.deepcopy(player, {id(scenario): scenario})
        order = player.choose(game)
        assert twin.choose(with_other_secrets(game)) == order
        game.apply(order)


@pytest.mark.parametrize("bot", [*list(BOTS)[:7], "dig-informer", "dig-royal-artillery"])
def test_every_bot_finishes_games_from_any_position(scenario, bot, seeds):
    for seed in seeds(1 if bot == "planner" else 4):
        game = Game(scenario, seed) if seed % 4 == 3 else late_game(scenario, seed + 1)
        play(game, bot, seed)
        assert game.turn < 40


def test_doctrine_is_far_better_than_chance_on_another_board():
    island = load_scenario(ISLAND)
    wins = Counter()
    for seed in range(60):
        for bot in ("doctrine", "random"):
            play(game := Game(island, seed, history=False), bot, seed)
            wins[bot] += game.outcome == "victory"
    assert wins["doctrine"] >= wins["random"] + 20


def test_the_harness_holds_on_another_board_and_under_good_play(scenario, seeds):
    for seed in seeds(2):
        assert play_checked(Game(load_scenario(ISLAND), seed), seed)["decisions"] > 0
        game = late_game(scenario, seed)
        assert play_checked(game, seed, BOTS["doctrine"](0).choose)["decisions"] > 0


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("doctrin", "did you mean 'doctrine'"),
        ("no_such_module:Bot", "No module named"),
        ("json:Missing", "has no attribute"),
        ("json:JSONDecoder", "is no bot"),
    ],
)
def test_a_bot_that_cannot_be_made(scenario, name, message):
    with pytest.raises(UnknownBot, match=message):
        find_bot(name, scenario)


STORY = Path(__file__).parent.parent / "scenarios" / "quiet-country.toml"


@pytest.mark.parametrize("bot", ["doctrine", "planner"])
def test_a_bot_foils_a_plot_that_it_can_reach(bot):
    position = 'generals.lake.ap = 3\nplots.roscrea = "jacobins"\nevents = ["calm"]'
    game, player = given(position, scenario=load_scenario(STORY)), BOTS[bot](0)
    while game.turn == 1:
        game.apply(player.choose(game))
    assert game.view().bands == {}


@pytest.mark.parametrize(("start", "course"), [(0, "harsh"), (8, "mild")])
@pytest.mark.parametrize("bot", ["doctrine", "planner", "always-terror"])
def test_a_bot_values_a_course_by_the_position_and_not_its_name(bot, start, course):
    harsh = [{"kind": "shift", "track": "heat", "by": 1}, {"kind": "disperse-nearest", "bands": 2}]
    lost = {"count": "track", "track": "heat", "at_least": 9}
    settings = {
        "events.calm.choices": {"mild": {"name": "A"}, "harsh": {"name": "B", "do": harsh}},
        "objectives.a": {"name": "A", "if": lost, "outcome": "defeat"},
    }
    position = f'phase = "event"\nevents = ["calm"]\ntracks.heat = {start}\nbands.tuam.jacobins = 2'
    game = given(position, scenario=load_scenario(STORY, settings))
    assert BOTS[bot](0).choose(game).option == course
