"""A bot gives a legal order whoever played before, and whatever happened since it was asked."""

from random import Random

import pytest

from landonfire import Game, load_scenario
from landonfire.players import BOTS, Bot, find_bot
from landonfire.players.advisor import advise
from landonfire.scenario.optional import OPTIONAL_RULES
from tests.positions import given, random_game, some_rules

RULE_SETS = [[], *([rule] for rule in OPTIONAL_RULES), *map(some_rules, range(4))]
QUICK = [name for name in BOTS if name != "planner"] + ["dig-informer"]


def meddle(game, random):
    """Give an order, the rare verbs as often as the common ones, or take some back."""
    if random.random() < 0.2 and game.undo():
        return
    legal = game.legal_orders()
    verb = random.choice(sorted({order.verb for order in legal} - {"end"}) or ["end"])
    game.apply(random.choice([order for order in legal if order.verb == verb]))


def mingle(game, bots, seed, decisions):
    """The bots are asked even when their order is not given."""
    random, planner = Random(seed), BOTS["planner"](0, budget=2)
    for _ in range(decisions):
        if game.outcome:
            break
        asked = random.sample(bots, 3) + [planner] * (random.random() < 0.1)
        orders = [bot.choose(game) for bot in asked]
        assert set(orders) <= set(game.legal_orders())
        if random.random() < 0.01:
            advice = advise(game, random.choice([None, *game.scenario.generals]))
            assert advice.reason
            trial = game.copy()
            for order in advice.orders:
                trial.apply(order)
        if random.random() < 0.5:
            meddle(game, random)
        else:
            game.apply(orders[-1])


@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: "+".join(rules)[:40])
def test_every_bot_orders_legally_among_random_orders(rules, seeds):
    scenario = load_scenario("1796", rules=rules)
    bots = [find_bot(name, scenario)(0) for name in QUICK]  # the same ones, game after game
    for seed in seeds(2):
        mingle(random_game(scenario, seed), bots, seed, 80)


@pytest.mark.parametrize("bot", ["doctrine", "planner"])
def test_a_general_who_has_pillaged_is_not_sent_to_attack(bot):
    game = given(
        'generals.lake = { at = "kells", ap = 6 }\nbands.cavan = { whiteboys = 1 }',
        scenario=load_scenario("grand-campaign"),
    )
    game.apply("pillage lake")
    assert all(order.town != "cavan" for order in advise(game, "lake").orders)
    player, given_orders = BOTS[bot](0), []
    while game.turn == 1:
        given_orders.append(player.choose(game))
        game.apply(given_orders[-1])
    assert "attack lake" not in map(str, given_orders)


def test_a_bot_whose_end_was_not_given_plays_on(scenario):
    game, player = Game(scenario, 3), BOTS["doctrine"](0)
    start = game.copy()
    while (order := player.choose(game)).verb != "end":
        game.apply(order)
    assert player.choose(start).verb != "end"


class Plain(Bot):
    seed = None

    def choose(self, game):
        return game.legal_orders()[-1]


class Grandchild(Plain):
    pass


class Seeded(Plain):
    def __init__(self, seed):
        self.seed = seed


class HandsOn(Seeded):
    def __init__(self, *args, **keywords):
        super().__init__(*args, **keywords)


class OnlyKeywords(Plain):
    def __init__(self, *, depth=2):
        self.depth = depth


@pytest.mark.parametrize(
    ("kind", "seed"),
    [(Plain, None), (Grandchild, None), (OnlyKeywords, None), (Seeded, 5), (HandsOn, 5)],
)
def test_a_bot_of_ones_own_gets_a_seed_only_if_it_takes_one(scenario, kind, seed):
    assert find_bot(f"{__name__}:{kind.__name__}", scenario)(5).seed == seed


@pytest.mark.parametrize("name", ["the-rising", "the-white-rose"])
def test_every_bot_orders_legally_in_the_language(name, seeds):
    for seed in seeds(1):
        scenario = load_scenario(name, rules=some_rules(seed) * (seed % 2))
        mingle(Game(scenario, seed), [BOTS[each](0) for each in QUICK[:-1]], seed, 250)
