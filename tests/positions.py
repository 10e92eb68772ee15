"""Games that start from a position, for tests."""

import tomllib
from collections import Counter
from functools import cache
from random import Random

from landonfire import Game, load_scenario
from landonfire.game import start_from
from landonfire.players import BOTS
from landonfire.rules.positions.position import Position
from landonfire.scenario.optional import OPTIONAL_RULES, why_not_together
from landonfire.scenario.validation import validate_as


@cache
def ireland():
    return load_scenario("1796")


def position(scenario, given):
    made, misfits = validate_as(Position, given, scenario.known)
    assert made, misfits
    return made


def given(toml, seed=0, scenario=None):
    """A game from the [given] table of a situation."""
    scenario = scenario or ireland()
    return start_from(scenario, position(scenario, tomllib.loads(toml)), seed)


def late_game(scenario, seed):
    """A random position with the French about, which random players seldom live to see."""
    random = Random(seed)
    board = scenario.board
    country = [town for town in board.towns if town != board.capital]
    french = {}
    for name in random.sample(list(scenario.expeditions), scenario.event_deck.piles):
        state = random.choice(["out", "out", "sea", "ashore", "ashore", "ashore", "unsailed"])
        strength = random.randint(1, scenario.expeditions[name].regiments)
        if (
            state == "out"
            and sum("out" in army for army in french.values()) < scenario.endings.victories - 1
        ):
            french[name] = {"out": True}
        elif state != "unsailed":
            ashore = [army["at"] for army in french.values() if army.get("at") in board.towns]
            town = random.choice(ashore if ashore and random.random() < 0.4 else country)
            french[name] = {"at": "sea" if state == "sea" else town, "regiments": strength}
    held = [army["at"] for army in french.values() if army.get("at") in board.towns]
    near = [town for each in held for town in (each, each, *board.neighbours[each])] or country

    deck = [name for name, card in scenario.assets.items() for _ in range(card.copies)]
    random.shuffle(deck)
    generals = {
        name: {
            "at": random.choice(near if random.random() < 0.85 else list(board.towns)),
            "ap": random.randint(0, 12),
            "regiments": random.randint(1, commander.regiments),
            "attached": int(random.random() < 0.2),
            "hand": [
                deck.pop() for _ in range(min(len(deck), random.randint(0, scenario.hand.limit)))
            ],
        }
        for name, commander in scenario.generals.items()
    }
    bands = {}
    for name, faction in scenario.factions.items():
        for _ in range(random.randint(0, faction.bands * 3 // 5)):
            town = random.choice(near if random.random() < 0.4 else country)
            there = bands.setdefault(town, {})
            if sum(there.values()) < scenario.rebels.town_room and not (
                faction.rural and board.towns[town].city
            ):
                there[name] = there.get(name, 0) + 1
    stated = {
        "turn": random.randint(5, 14),
        "generals": generals,
        "french": french,
        "bands": bands,
        "pillaged": random.sample(country, random.randint(0, scenario.endings.markers * 2 // 3)),
        "discards": deck[: random.choice([0, len(deck) - 1, len(deck) // 2])],
    }
    return start_from(scenario, position(scenario, stated), seed)


def random_game(scenario, seed):
    """Every other seed starts late."""
    return late_game(scenario, seed) if seed % 2 else Game(scenario, seed)


def play_on(game, seed, decisions=100_000):
    """Give random orders, and return all that was reported."""
    random, reports = Random(seed), []
    for _ in range(decisions):
        if game.outcome:
            break
        reports += game.apply(random.choice(game.legal_orders()))
    return reports


def played(scenario, seed, bot="doctrine", until=lambda game: False):
    game, player = Game(scenario, seed), BOTS[bot](seed)
    while game.outcome is None and not until(game):
        game.apply(player.choose(game))
    return game


def first_seed(scenario, bot, won):
    return next(s for s in range(40) if (played(scenario, s, bot).outcome == "victory") == won)


def crowded(scenario, town):
    """Every general, the French and four bands in one town, and all its neighbours full."""
    board, bands = scenario.board, {}
    for each in (town, *board.neighbours[town]):
        city = board.towns[each].city
        factions = [name for name, f in scenario.factions.items() if not (f.rural and city)]
        bands[each] = Counter((factions * 4)[:4])
    stated = {
        "turn": 9,
        "generals": {name: {"at": town, "ap": 12} for name in scenario.generals},
        "french": {next(iter(scenario.expeditions)): {"at": town}},
        "bands": bands,
        "pillaged": list(bands)[::2],
    }
    return start_from(scenario, position(scenario, stated), 0)


def some_rules(seed):
    """A random legal combination of optional rules."""
    random = Random(seed)
    while why_not_together(rules := random.sample(list(OPTIONAL_RULES), random.randint(2, 12))):
        pass
    return rules


def grid_board(towns):
    """A scenario's text, for the forces of 1796 on a grid of about so many towns."""
    columns = round(towns**0.5 * 0.9)
    names = [f"t{n}" for n in range(towns)]
    lines = ['format = 1\nextends = ["1796"]\nboard.coast = ""\nboard.centre = false']
    lines.append(f'board.capital = "t{columns * (towns // columns // 2) + columns - 1}"')
    roads = [[names[n], names[n + 1]] for n in range(towns - 1) if (n + 1) % columns]
    roads += [[names[n], names[n + columns]] for n in range(towns - columns)]
    lines.append(f"board.roads = {roads}\nboard.highways = []\nboard.ferries = []")
    lines += [f"board.towns.{town} = false" for town in ireland().board.towns]
    for n, name in enumerate(names):
        province, edge = (
            list(ireland().board.provinces)[4 * n // towns],
            n % columns in (0, columns - 1),
        )
        lines.append(
            f'board.towns.{name} = {{ name = "Town {n}", province = "{province}", '
            f"lat = {n // columns * 0.3:.1f}, lon = {n % columns * 0.3:.1f}, "
            f"city = {str(n % 7 == 3).lower()}, pp = 1, port = {str(edge).lower()} }}"
        )
    for name, army in ireland().expeditions.items():
        lines += [f"expeditions.{name}.ports.{port} = false" for port in army.ports]
        lines.append(f"expeditions.{name}.ports.t0 = 1")
    lines.append("events.dublin-plot = false")
    return "\n".join(lines)
