"""The bots under optional rules: they stay legal, and they use them."""

import pytest

from landonfire import Game, load_scenario
from landonfire.players import BOTS
from landonfire.players.advisor import advise
from landonfire.scenario.optional import OPTIONAL_RULES
from tests.positions import given, late_game

BATTLE = 'french.hardy.at = "cashel"\ngenerals.cornwallis.at = "cashel"\n'
# A rule, a position that calls for it, and the verb that should then be used.
CASES = [
    ("pillage-attacks", 'generals.lake.at = "kells"\npillaged = ["kells"]', "repair"),
    (
        "pillage-attacks",
        'generals.lake = { ap = 1, hand = ["frigate"] }\npillaged = ["wexford"]',
        "play",
    ),
    (
        "front-line-replacements",
        'generals.lake = { at = "tuam", ap = 2, regiments = 1 }',
        "replace",
    ),
    ("elite-units", "generals.lake.ap = 10", "elite"),
    (
        "infrastructure-damage",
        "generals.abercromby = "
        '{ at = "kilkenny", ap = 1, halted = true }\nbands.kilkenny.jacobins = 3',
        "bombard",
    ),
    ("march-to-the-guns", BATTLE + 'generals.lake = { at = "roscrea", ap = 2 }', "join"),
    (
        "reserves",
        BATTLE + 'generals.lake.at = "cashel"\ngenerals.moore = { at = "cashel", regiments = 1 }',
        "reserve",
    ),
]


@pytest.mark.parametrize("bot", ["doctrine", "planner"])
@pytest.mark.parametrize(("rule", "position", "verb"), CASES, ids=[case[2] for case in CASES])
def test_it_gives_the_order_that_the_position_calls_for(bot, rule, position, verb):
    game, player = given(position, scenario=load_scenario(rules=[rule])), BOTS[bot](0)
    while game.turn == 1 and not game.outcome:
        assert advise(game).reason
        game.apply(player.choose(game))
    assert verb in [entry.order.verb for entry in game.history[1:]]


@pytest.mark.parametrize("rule", OPTIONAL_RULES)
def test_every_order_that_it_gives_is_legal(rule):
    scenario = load_scenario(rules=[rule])
    for bot, game, turns in (
        ("doctrine", Game(scenario, 1), 30),
        ("big-stack", late_game(scenario, 2), 3),
        ("idle", late_game(scenario, 3), 30),
        ("planner", late_game(scenario, 4), 1),
    ):
        player, last = BOTS[bot](0), game.turn + turns
        while game.outcome is None and game.turn < last:
            order = player.choose(game)
            assert game.why_not(order) is None
            game.apply(order)
