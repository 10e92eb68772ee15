"""Whatever `validate` accepts must play: by the rules, for every bot, and in the window."""

import re
from pathlib import Path
from random import Random

import pytest

from landonfire import BadFile, Game, load_scenario
from landonfire.players import BOTS
from landonfire.players.advisor import advise
from tests.harness import play_checked
from tests.positions import some_rules
from tests.window.driver import Driver

ISLAND = Path(__file__).parent / "scenarios" / "island.toml"


def numbers(table, key=()):
    for name, value in table.items():
        if isinstance(value, dict):
            yield from numbers(value, (*key, name))
        elif type(value) is int and key and key[0] != "board":
            yield ".".join((*key, name))


def strange(seed):
    """A scenario with a dozen of its numbers pushed about, as far as they stay valid."""
    random = Random(seed)
    source = random.choice([ISLAND, ISLAND, "the-forty-five"])
    scenario = load_scenario(source)
    settings = {"muster.dice": random.choice(["0", "1d6-3", "2d6", "3d6"])}
    settings["opponent"] = random.choice(["tables", "directory"])
    if seed % 2:
        settings["rules"] = some_rules(seed)
    for key in random.sample(list(numbers(scenario.document())), 12):
        value = random.choice([0, 0, 1, 1, 2, 6])
        try:
            scenario = load_scenario(source, {**settings, key: value})
        except BadFile:
            continue
        settings[key] = value
    return scenario


@pytest.mark.parametrize("share", range(2))
def test_a_strange_scenario_plays(share, seeds):
    for seed in seeds(8)[share::2]:
        print("seed", seed)
        play_strange(seed)


def play_strange(seed):
    scenario = strange(seed)
    play_checked(Game(scenario, seed), seed)
    for name in ("doctrine", "planner", "big-stack", "homebody"):
        game, player = Game(scenario, seed), BOTS[name](seed)
        while game.outcome is None and game.turn < 12:
            if name == "doctrine" and len(game.history) % 40 == 1:
                assert advise(game).reason
            game.apply(player.choose(game))
        assert game.history
    assert re.search("[Tt]urn", Driver(game).words())
