"""One whole game of a built-in scenario, by thinking bots. Its seed decides everything about it."""

from collections import Counter
from functools import cache, lru_cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from landonfire import Game, load_scenario, saves
from landonfire.players import BOTS, find_bot
from landonfire.saves.files import ChangeTracker, dumps, loads
from landonfire.scenario.files.documents import built_in_scenarios
from landonfire.scenario.optional import OPTIONAL_RULES, changes_battles, why_not_together
from tests.harness import MOST_DECISIONS, state

BLOCK = 50  # seeds in a row that share a scenario, which is dear to load
CASTS = {"doctrine alone": 139, "with a cheap strategy": 60, "with the planner": 1}
CHECKS = {"save": 4, "autosave": 1}
CHANGE_HANDS = 0.05  # the chance of it, at each decision
STRAY_ORDER = 0.015  # likewise


class Table(NamedTuple):
    scenario: str
    level: str
    rules: tuple[str, ...]


@cache
def levels():
    """Every built-in scenario, at each of its levels and rungs."""
    names = built_in_scenarios()
    return [(name, level) for name in names for level in load_scenario(name).difficulties]


@lru_cache(maxsize=1)
def table_of(block):
    """The levels come round in turn, a quarter of the time with some optional rules."""
    name, level = levels()[block % len(levels())]
    random, plain, rules = Random(f"table {block}"), load_scenario(name), []
    count = random.randint(1, 8) if random.random() < 0.25 else 0
    for rule in random.sample(list(OPTIONAL_RULES), count):
        barred = plain.battle and changes_battles(rule)
        if not (barred or why_not_together([*plain.rules, *rules, rule])):
            rules.append(rule)
    return Table(name, level, tuple(rules)), load_scenario(name, difficulty=level, rules=rules)


def one_of(mix, random):
    return random.choices(list(mix), list(mix.values()))[0]


def bots_of(cast, scenario, random):
    """The names of those who share a game."""
    cheap = [name for name in BOTS if name not in ("random", "idle", "planner", "doctrine")]
    other = random.choice([*cheap, f"dig-{random.choice(list(scenario.assets))}"])
    return {
        "doctrine alone": ["doctrine"],
        "with a cheap strategy": ["doctrine", "doctrine", other],
        "with the planner": ["planner", "doctrine"],
    }[cast]


class Hands:
    """Bots that pass a game among them. Now and then, a random order is given in their place."""

    def __init__(self, names, scenario, random):
        quick = {"planner": partial(BOTS["planner"], budget=4)}
        makers = [quick.get(name) or find_bot(name, scenario) for name in names]
        self.bots = [make(random.randrange(10**6)) for make in makers]
        self.random, self.playing, self.strays = random, self.bots[0], 0

    def choose(self, game):
        random = self.random
        if random.random() < STRAY_ORDER:
            self.strays += 1
            # Sailings and marches outnumber the other orders, so the verb is chosen first.
            legal = game.legal_orders()
            verb = random.choice(sorted({order.verb for order in legal}))
            return random.choice([order for order in legal if order.verb == verb])
        if random.random() < CHANGE_HANDS:
            self.playing = random.choice(self.bots)
        return self.playing.choose(game)


def through_save(opening, game):
    with TemporaryDirectory() as folder:
        saves.save(game, path := Path(folder) / "game.json")
        return saves.load(path)


def through_autosave(opening, game):
    return loads(dumps(opening) + ChangeTracker(opening).since_last(game), "an autosave")


RELOADS = {"save": through_save, "autosave": through_autosave}


def play_and_resume(game, hands, check, random):
    """Play to the end; then reload one decision, and give the same orders from there."""
    opening, played, weights, seen = game.copy(), [], 0, Counter()
    while game.outcome is None:
        assert len(played) < MOST_DECISIONS, "the game does not end"
        question = game.view().question.kind
        seen["decisions", question] += 1
        # Any decision may be the one that is kept, and the rarer questions more often.
        weights += (weight := 1 if question == "orders" else 4)
        if random.random() * weights < weight:
            kept = len(played), question, game.copy(), game.legal_orders()
            assert kept[-1], "a dead end"
        order = hands.choose(game)
        played.append((order, game.apply(order)))
    assert not game.legal_orders()

    at, question, saved, legal = kept
    twin = RELOADS[check](opening, saved)
    assert twin.legal_orders() == legal, f"reloaded at decision {at}, it lists other orders"
    for order, told in played[at:]:
        assert twin.apply(order) == told, f"reloaded at decision {at}, `{order}` goes otherwise"
    assert twin.history == game.history
    assert state(twin) == state(game)
    seen.update({("saved at", question): 1, ("random orders", "in all"): hands.strays})
    seen.update([("check", check), ("ending", str(game.outcome)), ("last turn", f"{game.turn:02}")])
    return seen


def soak(seed):
    """Play one game, and count what it covered, by heading and item. Raises if it fails."""
    table, scenario = table_of(seed // BLOCK)
    random = Random(f"game {seed}")
    cast, check = one_of(CASTS, random), one_of(CHECKS, random)
    names, game = bots_of(cast, scenario, random), Game(scenario, seed)
    try:
        seen = play_and_resume(game, Hands(names, scenario, random), check, random)
    except Exception as error:
        error.add_note(f"{table}, played by {names}, checked by {check}")
        raise
    level = f"{table.scenario} {table.level}"
    seen.update([("scenario", table.scenario), ("level", level), ("cast", cast)])
    seen.update(("adversary", f"{a} {table.level}") for a in game.view().pieces_of("adversary"))
    seen.update(("bot", "dig-" if name.startswith("dig-") else name) for name in set(names))
    seen.update(("optional rule", rule) for rule in scenario.rules or ["none"])
    return seen
