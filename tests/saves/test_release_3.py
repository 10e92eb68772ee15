"""Real files from release 3.0.0, which hold what its formats gained. Never make them afresh."""

from pathlib import Path

from landonfire import Game, load_scenario, saves
from landonfire.game import start_from
from landonfire.lab.situations import load_situation
from landonfire.players import BOTS
from landonfire.players.giving_orders import play_until
from landonfire.saves.game_codes import Terms, decode
from landonfire.saves.scenario_list import built_in_offer

STORED = Path(__file__).with_name("release-3")


def check_day_of_battle(game):
    view = game.view()
    assert (view.turn, view.question.kind, view.question.town) == (3, "tactic", "cavan")
    assert list(view.generals) == ["abercromby", "lake", "moore", "dundas"]
    day, design = view.pieces["day"]["cavan"], view.pieces["design"]["harbour"]
    assert (day.tactics, day.intents) == (("advance",), ("cannonade", "limbers-up", "firefight"))
    assert (design.towns, design.due) == (("waterford", "bantry", "macroom", "tralee"), 4)
    assert [*view.pieces["adversary"], *view.pieces["reform"]] == ["paris", "coast-batteries"]
    play_until(BOTS["doctrine"](0), game, turn=5)
    assert game.turn > 3


def test_a_save_in_a_day_of_battle_opens_whole_and_plays_on():
    game = saves.load(STORED / "day-of-battle.json")
    assert len(game.history) == 84
    check_day_of_battle(game)


def test_a_situation_of_the_same_position_does_too():
    situation = load_situation(STORED / "day-of-battle.toml", {}, (), to_check=False)
    check_day_of_battle(start_from(situation.scenario, situation.written.given, seed=0))


def test_the_package_of_a_war_made_from_a_place_opens_and_plays():
    scenario = load_scenario(STORED / "new-war.lof")
    board = scenario.board
    assert (scenario.period, board.capital, len(board.towns)) == ("sword", "kyoto", 20)
    play_until(BOTS["doctrine"](0), game := Game(scenario, 1), turn=3)
    assert game.turn == 3


def test_a_code_that_names_an_adversary_keeps_its_meaning():
    terms = Terms(built_in_offer("ninety-eight"), "rung-3", None, 1798, "paris")
    assert decode("JT3F-233Q-13W0").terms == terms
