import importlib
import inspect
import sys

import pytest

from landonfire import BadFile, IllegalOrder, load_scenario, saves
from landonfire.lab.situation_runner import failures
from landonfire.lab.situations import load_situation
from landonfire.players import BOTS
from landonfire.players.advisor import advise
from landonfire.rules.ruleset import SYSTEMS
from landonfire.scenario.effects import Effect
from landonfire.scenario.validation import adapter
from landonfire.world.kinds import PieceKind
from tests.harness import play_checked
from tests.positions import given
from tests.window.driver import Driver

CARD = {"name": "Beacon", "copies": 12, "effect": {"kind": "light-beacon", "fuel": 1}}
START = (
    'generals.lake = { at = "kells", ap = 4, hand = ["beacon", "beacon"] }\nevents = ["harvest"]'
)


@pytest.fixture(scope="module")
def beacons():
    module = importlib.import_module("tests.extension.beacons")
    SYSTEMS.append(module.BeaconSystem())
    yield module
    SYSTEMS.pop()
    del Effect.kinds["light-beacon"], PieceKind.kinds["beacon"], sys.modules[module.__name__]
    adapter.cache_clear()


@pytest.fixture
def game(beacons):
    return given(START, scenario=load_scenario("1796", {"assets.beacon": CARD}))


def burning(game):
    return [(each.town, each.fuel) for each in game.view().pieces.get("beacon", {}).values()]


def asked(game):
    for order in ("play lake beacon", "end"):
        game.apply(order)
    return game


def test_it_takes_under_sixty_lines(beacons):
    assert len(inspect.getsourcelines(beacons)[0]) < 60


def test_the_piece_shows_undoes_and_forks(game):
    game.apply("play lake beacon")
    assert burning(game) == burning(game.fork(1)) == [("kells", 1)]
    assert game.undo()
    assert burning(game) == []
    assert game.redo()
    assert burning(game) == [("kells", 1)]


def test_the_question_is_asked_saved_and_answered(game, tmp_path):
    saves.save(asked(game), tmp_path / "game.json")
    loaded = saves.load(tmp_path / "game.json")
    assert loaded.view() == game.view()
    assert loaded.history == game.history
    assert [option.label for option in loaded.dialog().options] == ["Stoke", "Douse"]
    with pytest.raises(IllegalOrder, match="“Stoke” or “Douse”"):
        loaded.apply("choose wait")
    loaded.apply("choose stoke")
    game.apply("choose douse")
    assert (burning(loaded), burning(game)) == ([("kells", 2)], [])


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_answers_the_question(game, bot):
    assert BOTS[bot](0).choose(asked(game)).option in ("stoke", "douse")


def test_the_advisor_answers_it_by_its_label(game):
    advice = advise(asked(game))
    assert advice.orders[0].option.capitalize() in advice.reason


def test_the_window_asks_it_on_a_card(game):
    window = Driver(asked(game), speed="instant")
    assert "Embers Stoke Douse" in window.words()
    window.give(window.controller.legal[0])


def test_the_harness_holds(game):
    assert play_checked(game, 3)["asked embers"]


def test_a_situation_gives_and_expects_the_piece(beacons, tmp_path):
    text = """
        orders = ["end"]
        until = "battle"
        given.pieces.beacon.north = { town = "%s", fuel = 3 }
        expect.pieces.beacon.north.fuel = %d
    """
    (path := tmp_path / "beacon.toml").write_text(text % ("kells", 2))
    assert failures(load_situation(path)) == []
    path.write_text(text % ("kells", 3))
    assert failures(load_situation(path)) == ["pieces.beacon.north.fuel: expected 3, got 2"]
    path.write_text(text % ("kels", 2))
    with pytest.raises(BadFile, match=r"pieces\.beacon\.north\.town: .*did you mean 'kells'"):
        load_situation(path)
