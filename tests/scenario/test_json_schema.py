import re

import jsonschema
import pytest

from landonfire.scenario.files.art_references import PICTURE_KEYS
from landonfire.scenario.json_schema import json_schema
from landonfire.scenario.resources import shipped_folder

SCHEMA = json_schema()
TABLES = {"Scenario": SCHEMA, **SCHEMA["$defs"]}
FIELDS = {
    f"{name}.{key}": entry
    for name, table in TABLES.items()
    for key, entry in table.get("properties", {}).items()
}


def marks(node, mark):
    inner = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    own = {node[mark]} if isinstance(node, dict) and mark in node else set()
    return own.union(*(marks(each, mark) for each in inner))


def test_every_table_and_key_has_its_meaning_in_one_line():
    tables = {name: table for name, table in TABLES.items() if "properties" in table}
    words = {name: each.get("description", "") for name, each in (tables | FIELDS).items()}
    assert {"Rise", "Rise.times", "Condition.in", "Town.lat"} < words.keys()
    assert [name for name, text in words.items() if not re.fullmatch(r".+\.", text)] == []


def test_every_rule_that_a_key_cites_is_in_the_manual():
    manual = (shipped_folder("docs") / "rules.md").read_text(encoding="utf-8")
    cited = set(re.findall(r"(?<=[( ])\d+\.\d+", str([f["description"] for f in FIELDS.values()])))
    assert "8.4" in cited
    assert cited <= set(re.findall(r"\*\*(\d+\.\d+)", manual))


@pytest.mark.parametrize(
    ("field", "kinds"),
    [
        ("Commander.at", {"town"}),
        ("Board.roads", {"town"}),
        ("Setup.bands", {"town", "faction"}),
        ("Leader.traits", {"trait"}),
        ("Shift.track", {"track"}),
        ("Town.name", set()),
    ],
)
def test_a_key_says_what_kind_of_id_it_takes(field, kinds):
    assert marks(FIELDS[field], "refers") == kinds


def test_every_kind_of_id_can_be_listed(scenario):
    assert marks(SCHEMA, "refers") <= scenario.known.keys()


def test_the_keys_marked_as_files_are_those_that_loading_makes_absolute():
    marked = {name: kinds for name, entry in FIELDS.items() if (kinds := marks(entry, "file"))}
    entries = {t: marks(SCHEMA["properties"][t], "$ref").pop().split("/")[-1] for t in PICTURE_KEYS}
    pictures = [f"{entries[table]}.{key}" for table, key in PICTURE_KEYS.items()]
    pictures += ["Board.background", "Background.picture"]
    pictures += ["Troops.ours", "Troops.theirs", "Troops.rebels"]
    assert marked == {"Board.coast": {"coast"}, **{name: {"picture"} for name in pictures}}


@pytest.mark.parametrize(
    ("keys", "valid"),
    [
        ({"board": {"background": "map.png"}}, True),
        ({"board": {"background": {"picture": "map.png", "north": 3}}}, True),
        ({"rebels": {"town_room": 12}}, True),
        ({"rebels": {"town_room": 13}}, False),
        ({"optional": {"reserve_one_in": 1}}, False),
    ],
)
def test_it_takes_what_loading_takes(keys, valid):
    assert jsonschema.Draft202012Validator(SCHEMA).is_valid({"format": 2, **keys}) == valid
