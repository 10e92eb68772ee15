import gc
from random import Random
from typing import Literal

import esper
import pytest

from landonfire import Game, load_scenario
from landonfire.game import to_saved_game
from landonfire.players import BOTS
from landonfire.rules.armies.french import FrenchMarchSystem
from landonfire.rules.cards.effects.armies import GainAp
from landonfire.rules.core.systems import System
from landonfire.rules.ruleset import SYSTEMS, world_of
from landonfire.rules.turn.questions import legal_orders
from landonfire.rules.turn.scheduler import advance
from landonfire.saves.files import dumps, loads
from landonfire.scenario.effects import Effect, effect
from landonfire.scenario.validation import adapter
from landonfire.world import components as c
from landonfire.world.entity import Id
from landonfire.world.indexes import INDEXES
from landonfire.world.world import CHITS
from tests.positions import given, random_game


def world_in(game):
    return world_of(game.scenario, to_saved_game(game).state)


def test_every_piece_is_an_entity_of_shared_components():
    given(
        """
        generals.lake.at = "kells"
        french = { hoche = { at = "cork", regiments = 2 }, tate = { at = "sea", regiments = 1 } }
        bands.cavan = { defenders = 2 }
        pillaged = ["tuam"]
        garrisons = ["sligo"]
        """
    )

    def towns(*kinds):
        return sorted(parts[0].town for _, parts in esper.get_components(c.At, *kinds))

    assert towns(Id) == ["cavan", "cavan", "cork", *["dublin"] * 3, "kells", "sligo", "tuam"]
    assert towns(c.Army) == ["cork", *["dublin"] * 3, "kells"]
    assert [towns(kind) for kind in (c.Advances, c.Pillage, c.Garrison)] == [
        ["cork"],
        ["tuam"],
        ["sligo"],
    ]
    assert towns(c.Faction) == ["cavan", "cavan"]
    assert len(esper.get_components(c.InArmy, c.Arm)) == 20 + 2 + 1


def test_a_system_finds_its_pieces_by_their_components():
    world = world_in(given('french = { hoche.at = "cork", tate.at = "sea" }'))
    world.spawn("raider", c.At("sligo"), c.Army(0), c.Expedition(1), c.Advances("dublin", 3))
    FrenchMarchSystem().process(world)
    marches = [(step.who, step.number) for step in world.progress.steps if step.name == "march"]
    assert marches == [("hoche", 2), ("raider", 3)]


def test_a_reacting_system_hears_every_report_through_esper(scenario):
    heard = []

    class Chronicler(System):
        reacts = True

        def process(self, world):
            assert esper.get_processor(Chronicler) is self
            heard.extend(world.news)

    SYSTEMS.append(Chronicler())
    try:
        game = Game(scenario, 1)
    finally:
        SYSTEMS.pop()
    heard.clear()
    *told, asked = game.apply("end")
    assert heard == told != []
    assert asked.question.kind == "orders"


def test_an_entity_is_changed_only_by_put():
    with pytest.raises(AttributeError, match=r"world\.put"):
        world_in(given("")).generals["lake"].town = "kells"


@pytest.mark.parametrize("seed", range(6))
def test_the_writes_keep_every_index_as_a_fresh_world_would_have_it(seed):
    scenario = load_scenario("grand-campaign" if seed % 3 else "1796")
    world, random = world_in(random_game(scenario, seed)), Random(seed)
    while not world.progress.outcome:
        advance(world, random.choice(legal_orders(world)))
        world, fresh = random.choice([world, world.copy()]), world_of(scenario, world.snapshot())
        for index in INDEXES:
            kept, built = (
                {key: repr(value) for key, value in each.index(index).items() if value != 0}
                for each in (world, fresh)
            )
            assert kept == built or index is CHITS
        assert (list(world.french), world.chits) == (list(fresh.french), fresh.chits)


@pytest.fixture
def rally():
    """1796, with a card that gives every general 3 AP."""

    @effect
    class Rally(GainAp):
        kind: Literal["rally"] = "rally"

        def act(self, world, occasion):
            for general in world.generals.values():
                super().act(world, occasion._replace(general=general))

    card = {"name": "Rally", "copies": 30, "effect": {"kind": "rally", "ap": 3}}
    yield load_scenario("1796", {"assets.rally": card})
    del Effect.kinds["rally"]
    adapter.cache_clear()


@pytest.mark.parametrize("seed", range(4))
def test_what_is_listed_and_viewed_is_what_a_loaded_save_gives(seed, rally):
    game, random, player = Game(rally, seed), Random(seed), BOTS["doctrine"](0)
    for _ in range(30):
        legal, before = game.legal_orders(), game.view()
        rallies = [order for order in legal if order.card == "rally" and order.verb == "play"]
        game.apply(random.choice(rallies or [player.choose(game), random.choice(legal)]))
        if rallies:
            gains = [game.view().generals[name].ap - a.ap for name, a in before.generals.items()]
            assert sorted(gains) == [2, 3, 3, 3]
        loaded = loads(dumps(game), "a save")
        assert (game.view(), game.legal_orders()) == (loaded.view(), loaded.legal_orders())
    assert any(entry.order and entry.order.card == "rally" for entry in game.history)


@pytest.mark.parametrize("make", [lambda game: game.copy(), lambda game: game.fork(seed=1)])
def test_a_world_is_freed_with_its_game(scenario, make):
    gc.collect()
    game = Game(scenario, 1)
    before = len(esper.list_worlds())
    for _ in range(50):
        make(game).apply("end")
    assert len(esper.list_worlds()) <= before + 2
