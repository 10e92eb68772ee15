import random
from collections import Counter
from itertools import product

import pytest

from landonfire import load_scenario
from landonfire.kit.dice import rolls_for
from landonfire.kit.dice_tables_index import Picks


def odds(rolls):
    """As a player would find them: by looking up every throw."""
    rows = [(text.split("–"), town) for text, town in rolls.rows()]
    found = Counter()
    for throw in map("".join, product("123456", repeat=rolls.dice)):
        (town,) = [town for ends, town in rows if ends[0] <= throw <= ends[-1]]
        found[town] += 1
    del found[""]
    return {town: count / found.total() for town, count in found.items()}


def test_a_small_table_takes_one_die():
    assert rolls_for({"a": 1, "b": 2, "c": 0}).rows() == [("1–2", "a"), ("3–6", "b")]
    assert rolls_for({"a": 0.2, "b": 0.3}).rows() == [("1–2", "a"), ("3–5", "b"), ("6", "")]
    assert rolls_for({"a": 6, "b": 1}).rows() == [("11–56", "a"), ("61–65", "b"), ("66", "")]


@pytest.mark.parametrize("name", ["1796", "the-white-rose"])
def test_a_factions_table_has_the_very_odds_of_the_computer(name):
    scenario = load_scenario(name)
    picks = Picks(scenario)
    tables = {f"table {table.number}": table.rolls for table in picks.tables}
    for faction, weighted in scenario.tables.items():
        assert odds(tables[picks.faction(faction)]) == pytest.approx(weighted.chances())


def test_any_weights_are_exact_or_else_close_and_said_to_be_rounded():
    rng, seen = random.Random(1), set()
    for _ in range(30):
        sizes = rng.choice([(1, 2, 3), (0.5, 1.25), (0.37, 1, 1000), (0.001, 9.99)])
        weights = {f"t{n}": rng.choice(sizes) for n in range(rng.randint(2, 20))}
        rolls, total = rolls_for(weights), sum(weights.values())
        due = {town: weight / total for town, weight in weights.items()}
        assert odds(rolls) == pytest.approx(due, abs=1e-12 if rolls.exact else 20 / 6**4)
        seen.add(rolls.exact)
    assert seen == {True, False}


def test_an_events_own_table_is_cited_and_shared():
    scenario = load_scenario("1796")
    picks, events = Picks(scenario), scenario.events
    (table,) = [each for each in picks.tables if "Ulster rises" in each.users]
    ulster = [name for name, town in scenario.board.towns.items() if town.province == "ulster"]
    assert odds(table.rolls) == pytest.approx(dict.fromkeys(ulster, 1 / len(ulster)))
    assert picks.cited(events["armagh-outrages"].effects) == f" Roll on table {table.number}."
    assert picks.cited(events["dublin-plot"].effects) == ""
