import json
from functools import reduce
from typing import NamedTuple

import pytest

from landonfire import BadFile, Order
from landonfire.game import from_saved_game, to_saved_game
from landonfire.players import BOTS
from landonfire.rules.queries import apply_report
from landonfire.rules.ruleset import SYSTEMS, world_of
from landonfire.saves.files import dumps, loads
from landonfire.world import components as c
from tests.extension.veterans import Morale, MoraleSystem, VolleySystem
from tests.harness import play_checked
from tests.positions import given
from tests.window.driver import Driver

FACING = 'french.hoche = { at = "kells", regiments = 3 }\ngenerals.lake.at = "kells"\n'
BATTLE = FACING + 'generals.moore.at = "kells"'


@pytest.fixture
def _morale():
    SYSTEMS.append(MoraleSystem())
    yield
    SYSTEMS.pop()


@pytest.fixture
def _volleys():
    SYSTEMS.append(VolleySystem())
    yield
    SYSTEMS.pop()


def morale(game):
    return game.view().components.get("hoche", {}).get("morale")


def reloaded(game):
    return loads(dumps(game), "a save")


@pytest.mark.usefixtures("_morale")
def test_a_component_on_a_french_army_shows_saves_forks_undoes_and_goes():
    game = given(FACING)
    steps = [("boast", Morale(2)), ("taunt", Morale(1)), ("taunt", None)]
    for verb, expected in steps:
        before, was = game.view(), morale(game)
        reports = game.apply(f"{verb} lake")
        assert reduce(apply_report, reports, before) == game.view()
        for twin in (game, game.fork(1), game.copy(), reloaded(game)):
            assert morale(twin) == expected
            assert (Order("taunt", "lake") in twin.legal_orders()) == bool(expected)
        loaded = reloaded(game)
        assert loaded.history == game.history
        assert (loaded.undo(), morale(loaded)) == (True, was)
    assert game.why_not("taunt lake").rule == "v.1"


@pytest.mark.usefixtures("_morale")
def test_the_harness_holds_though_an_army_with_morale_is_destroyed():
    bot, first = BOTS["doctrine"](0), [Order("boast", "lake")]
    seen = play_checked(given(BATTLE), 1, lambda game: first.pop() if first else bot.choose(game))
    assert (seen["FrenchDestroyed"] > 0, seen["ComponentRemoved"] > 0) == (True, True)


def changed(write):
    """Return a game in whose world something has been written."""
    record = to_saved_game(given(FACING + "bands.tuam.defenders = 1"))
    world = world_of(record.scenario, record.state)
    write(world)
    return from_saved_game(record._replace(state=world.snapshot(), history=None))


def entities(game):
    return {name: set(map(repr, parts)) for name, *parts in to_saved_game(game).state.entities}


@pytest.mark.parametrize(
    "write",
    [
        lambda world: world.put("lake", Morale(1)),
        lambda world: world.put(world.bands["tuam"][0].id, Morale(1)),
        lambda world: world.put(world.regiments["hoche"][0].id, c.Faction("jacobins")),
        lambda world: world.put("deck:assets", Morale(1)),
        lambda world: world.put("hoche", c.Advances("dublin", 5)),
        lambda world: world.remove("hoche", c.Advances),
        lambda world: world.remove("hoche", c.At),
        lambda world: world.spawn("banner", c.At("cork"), Morale(3)),
    ],
)
def test_whatever_is_written_to_any_entity_outlasts_a_save(write):
    game = changed(write)
    assert entities(reloaded(game)) == entities(game) != entities(changed(lambda world: None))
    assert reloaded(game).view() == game.view()


def test_a_component_that_is_not_registered_is_refused_and_changes_nothing():
    class Stranger(NamedTuple):
        mood: int

    def write(world):
        with pytest.raises(TypeError, match="Stranger is not registered"):
            world.put("hoche", Stranger(1))

    assert entities(changed(write)) == entities(changed(lambda world: None))


@pytest.mark.parametrize(
    ("amendment", "cause"),
    [
        ({"entity": "hoche", "has": [["morals", {"morale": 1}]]}, "did you mean 'morale'"),
        ({"entity": "hoche", "has": [["morale", {}]]}, "it needs `morale`"),
        ({"entity": "hoche", "has": [["at", {"town": "kels"}]]}, "did you mean 'kells'"),
        ({"entity": "lake", "lacks": ["hand"]}, "no sound piece"),
    ],
)
def test_a_save_with_a_bad_component_is_refused_in_words(amendment, cause):
    save = json.loads(dumps(given(FACING)))
    assert "components" not in save["state"]
    save["state"]["components"] = [amendment]
    with pytest.raises(BadFile, match=cause):
        loads(json.dumps(save), "a save")


def at_the_first_volley(seed=0):
    game = given(BATTLE, seed)
    for order in ("end", "fight"):
        game.apply(order)
    assert [order.option for order in game.legal_orders()] == ["hold-fire", "volley"]
    return game


@pytest.mark.usefixtures("_volleys")
@pytest.mark.parametrize("bot", ["doctrine", "planner"])
def test_a_bot_judges_a_new_question_by_the_battle_that_follows(bot):
    answers = [BOTS[bot](seed).choose(at_the_first_volley(seed)).option for seed in range(10)]
    assert answers == ["volley"] * 10


@pytest.mark.usefixtures("_volleys")
def test_the_window_asks_a_new_question_in_the_middle_of_a_battle():
    window = Driver(at_the_first_volley(), speed="instant")
    assert "Hold fire Volley" in window.words()
    window.give(window.controller.legal[1])
