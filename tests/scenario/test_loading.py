import pickle
import re
from pathlib import Path

import pytest

from landonfire import BadFile, load_scenario
from landonfire.scenario.files.documents import built_in, read_toml
from landonfire.scenario.loading import parse_setting, scenario_from
from landonfire.scenario.value_types import parse_dice

START = 'format = 1\nextends = "1796"\n'


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml", start=START):
        (tmp_path / name).write_text(start + text, encoding="utf-8")
        return tmp_path / name

    return write


def faults(source, settings=None):
    with pytest.raises(BadFile) as caught:
        load_scenario(source, settings)
    return [(Path(fault.file).name, fault.key, fault.cause) for fault in caught.value.faults]


def test_1796_is_the_board_and_the_decks_of_the_rules(scenario):
    board = scenario.board
    assert len(board.towns) == 48
    assert sum(map(len, board.neighbours.values())) == 2 * 92
    assert [sum(t.province == p for t in board.towns.values()) for p in board.provinces] == [12] * 4
    assert sum(event.copies for event in scenario.events.values()) == 18
    assert sum(asset.copies for asset in scenario.assets.values()) == 30
    assert board.from_capital["bantry"] == 6  # by Kildare, Roscrea, Limerick, Newcastle, Tralee


def test_a_table_weighs_by_town_then_city_then_neighbour_then_province(write):
    table = "{ towns = { cork = 7 }, cities = 4, near_cities = 2, provinces = { munster = 1 } }"
    scenario = load_scenario(write(f"factions.jacobins.table = {table}"))
    chances = scenario.tables["jacobins"].chances()
    weights = [chances[t] / chances["bantry"] for t in ("cork", "galway", "macroom", "bantry")]
    assert weights == pytest.approx([7, 4, 2, 1])
    assert "cavan" not in chances
    assert not set(scenario.tables["whiteboys"].towns) & set(scenario.board.cities)


def test_extending_changes_only_the_keys_given(write, scenario):
    write('muster.dice = "1d6+2"\ngenerals.lake.regiments = 3', "parent.toml")
    child = write("generals.moore = false", start='format = 1\nextends = "parent.toml"\n')
    mine = load_scenario(child)
    assert mine.muster.dice == "1d6+2"
    assert list(mine.generals) == ["abercromby", "cornwallis", "lake"]
    assert (mine.generals["lake"].regiments, mine.generals["lake"].name) == (3, "Lake")
    assert mine.board == scenario.board


def test_an_effect_of_another_kind_replaces_the_old_one(write):
    mine = load_scenario(write('assets.amnesty.effect = { kind = "gain-ap", ap = 2 }'))
    assert mine.assets["amnesty"].effect.ap == 2


def test_two_parents_of_one_base_keep_both_their_changes(write):
    write("costs.sail = 5", "a.toml")
    write("costs.draw = 2", "b.toml")
    mine = load_scenario(write("", start='format = 1\nextends = ["a.toml", "b.toml"]\n'))
    assert (mine.costs.sail, mine.costs.draw) == (5, 2)


def test_a_file_from_notepad_reads_like_a_clean_one(tmp_path, scenario):
    path = tmp_path / "Éire 测试.toml"
    text = built_in()["1796"].read_text(encoding="utf-8")
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_scenario(path) == load_scenario(str(path)) == scenario


def test_an_accent_saved_as_two_characters_reads_as_one(write):
    assert load_scenario(write('title = "E\u0301ire"')).title == "\xc9ire"


def test_values_as_people_type_them(write):
    text = 'muster.dice = "2D6 + 1"\ncosts.sail = 5.0\nboard.capital = "Dublin"'
    mine = load_scenario(write(text, start="format = 1\nextends = 1796\n"))
    assert (parse_dice(mine.muster.dice), mine.costs.sail, mine.board.capital) == (
        (2, 1),
        5,
        "dublin",
    )


def test_all_faults_come_together_each_with_file_key_and_cause(write):
    write("costs.sial = 3", "parent.toml")
    child = write(
        """
        generals.lake.regiments = "many"
        expeditions.hoche.ports = { bantri = 1, omagh = 1 }
        factions.jacobins.table = { cities = 0, near_cities = 0 }
        endings.victories = 5
        board.towns.rockall = { name = "Rockall", province = "ulster", lat = 57.6, lon = -13.7 }
        """,
        start='format = 1\nextends = "parent.toml"\n',
    )
    assert sorted(faults(child)) == [
        ("mine.toml", "board.towns.rockall", "is cut off: no road leads from it to dublin"),
        (
            "mine.toml",
            "endings.victories",
            "5 victories are needed, but there are only 4 expeditions",
        ),
        (
            "mine.toml",
            "expeditions.hoche.ports.bantri",
            "unknown town 'bantri'; did you mean 'bantry'?",
        ),
        (
            "mine.toml",
            "expeditions.hoche.ports.omagh",
            "omagh is not a port; make it one, or set `overland`",
        ),
        ("mine.toml", "factions.jacobins.table", "is empty: it gives no town a weight above 0"),
        ("mine.toml", "generals.lake.regiments", "should be a whole number, not 'many'"),
        ("parent.toml", "costs.sial", "unknown key 'sial'; did you mean 'sail'?"),
    ]


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("endings.victories = 4", "endings.victories", "only 3 expeditions will sail"),
        (
            "expeditions.hoche.ports = { bantry = 0, tralee = 0 }",
            "expeditions.hoche.ports",
            "never land",
        ),
        ("expeditions.tate.ports.dublin = 1", "expeditions.tate.ports.dublin", "is the capital"),
        (
            "factions.whiteboys.table.provinces = { munster = 0, leinster = 0, connaught = 0 }",
            "factions.whiteboys.table",
            "is empty",
        ),
        ('muster.dice = "2d8"', "muster.dice", "not a roll of six-sided dice"),
        ('muster.dice = "999d6"', "muster.dice", "at most 20 dice"),
        ("costs.move = true", "costs.move", "not true or false"),
        ("costs.move = 0", "costs.move", "should be at least 1, not 0"),
        ("event_deck.pile_size = 9", "event_deck", "needs 27 events, but there are 18"),
        ('event_deck.sailing = "harvest"', "event_deck.sailing", "nobody would sail"),
        ("events.french-at-sea.copies = 1", "events.french-at-sea.copies", "should be 0"),
        ("setup.cards = 4", "setup.cards", "more than a hand holds"),
        ("generals.mor = false", "generals.mor", "did you mean 'moore'"),
        ('assets.amnesty.effect.kind = "pacfy"', "assets.amnesty.effect", "did you mean 'pacify'"),
        ("assets.amnesty.effect.reech = 1", "assets.amnesty.effect.reech", "did you mean 'reach'"),
        ('risings.extra_order = ["jacobin"]', "risings.extra_order[1]", "did you mean 'jacobins'"),
        ('generals.Nugent = { name = "N", regiments = 3 }', "generals.Nugent", "an id is made of"),
        ('generals.nugent = { nmae = "N", regiments = 3 }', "generals.nugent.nmae", "'name'"),
        ('title = "\\u001b[2J"', "title", "control character"),
        ('rules = ["teleports"]', "rules[1]", "unknown optional rule"),
        ('opponent = "table"', "opponent", "did you mean 'tables'"),
        ("costs = 3", "costs", "should be a table of keys"),
    ],
)
def test_one_fault_gets_one_message(write, text, key, cause):
    [found] = faults(write(text))
    assert found[:2] == ("mine.toml", key)
    assert cause in found[2]


def test_a_general_and_an_expedition_cannot_share_an_id(write):
    found = faults(write('generals.tate = { name = "T", regiments = 3 }'))
    assert ("mine.toml", "generals.tate", "has the same id as an expedition") in found


def test_an_extends_loop_is_spelt_out(write):
    write("", "b.toml", start='format = 1\nextends = "a.toml"\n')
    first = write("", "a.toml", start='format = 1\nextends = "b.toml"\n')
    assert faults(first) == [("b.toml", "extends", "loops: a.toml extends b.toml extends a.toml")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'extends = "1796"', "is missing; write `format = 2`"),
        (b"format = 3", "3 is newer than this game reads"),
        (b'format = 1\nextends = "1769"', "did you mean '1796'"),
        (b'format = 1\nextends = "gone.toml"', "there is no file"),
        (b"format = 1\ntitle = oops", r"not valid TOML.*line 2"),
        ('title = "Éire"'.encode("cp1252"), "is not UTF-8"),
        (b"a = " + b"[" * 5000, "nested more than"),
        (b"#" * 1_000_001, "larger than the limit"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_cannot_be_read(tmp_path, content, cause):
    (tmp_path / "bad.toml").write_bytes(content)
    [found] = faults(tmp_path / "bad.toml")
    assert found[0] == "bad.toml"
    assert re.search(cause, found[2])


def test_settings_override_last_and_are_blamed_for_their_own_faults():
    settings = dict(map(parse_setting, ["muster.dice=1d6+2", " costs.sail = 6"]))
    mine = load_scenario("1796", settings)
    assert (mine.muster.dice, mine.costs.sail) == ("1d6+2", 6)
    assert faults("1796", {"costs.sail": -1})[0][:2] == ("setting costs.sail", "costs.sail")


@pytest.mark.parametrize(
    ("text", "dice"), [("2d6", (2, 0)), ("d6", (1, 0)), (" 3D6 - 1", (3, -1)), ("7", (0, 7))]
)
def test_dice_notation(text, dice):
    assert parse_dice(text) == dice


def test_a_scenario_cannot_be_changed(scenario):
    with pytest.raises(AttributeError):
        scenario.costs.sail = 1
    with pytest.raises(TypeError):
        del scenario.generals["lake"]


def test_a_scenario_survives_its_document_and_a_trip_to_a_worker(scenario):
    assert scenario_from(scenario.document(), "copy") == scenario
    assert pickle.loads(pickle.dumps(scenario)) == scenario


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("muster.dice = 1d6+2", "in `muster.dice = 1d6+2`; put text in quotes"),
        ("generals.moore = False", "in lower case"),
        ("title = “Mine”", "use straight quotes"),
        ("title\xa0= 'Mine'", "no-break space"),
        ("factions.jacobins.table.cities = 0,5", "with a point"),
        ("factions.united_irishmen.bands = 20", "did you mean 'united-irishmen'"),
        ('board.roads = [["dublin", "kells"]]', "a list replaces the one that it extends"),
        ("board.towns.cork.lat = 47,15  # north", "with a point"),
        ("board.towns.cork.lon = -1,55", "with a point"),
        ('board.towns.cork = { name = "L’Île", lat = 47,15, lon = 1 }', "with a point"),
        ('board.towns.cork.lat = "47,15"', "with a point"),
        ("board.towns.cork.lat = 47°15'", "degrees as one number"),
        ("board.towns.cork.lon = −1.5", "plain hyphen"),
        ("board.towns.cork.lon = .5", "a 0 before the point"),
        (r'board.coast = "C:\Users\me\x.geojson"', "write a path with /"),
        (r'board.coast = "maps\coast.geojson"', "write a path with /"),
        ("title: 'Mine'", "not a colon"),
        ("title = 'L'Ile'", "apostrophe"),
        ('title = "Mine', "never closed"),
        ("// mine", "comment with #"),
        ("title = 'a'\ntitle = 'b'", "given twice"),
        ("[generals.kléber]", "accents and spaces go in its `name`"),
        ("rules = [sieges]", "put text in quotes"),
        ('rules = ["sieges" "ferries"]', "put a comma"),
        ("factions.jacobins.rural = yes", "write true or false"),
        ("factions.jacobins.colour = #112233", "colour in quotes"),
        ('factions.jacobins.colour = "red"', "a colour like #2f7d4f"),
        ("setup.towns = 3", "unknown key 'towns'; choose from cards, risings"),
        ("board.towns.cork.lat = nan", "should be an ordinary number"),
        ('assets.amnesty.effect.kind = "attach"', "must be given with the new `kind`"),
        ("expect.turn = 1", "run it with `landonfire check`"),
    ],
)
def test_the_usual_slips_are_named(write, text, cause):
    [found] = faults(write(text))
    assert found[0] == "mine.toml"
    assert cause in found[2]


def test_a_path_whose_backslash_happens_to_be_valid_toml_gets_the_hint(write):
    [found] = faults(write("", start='format = 1\nextends = "parts\\towns.toml"'))
    assert "write a path with /" in found[2]


def test_toml_1_1_is_read_on_every_python(write):
    mine = load_scenario(write('costs = {\n  sail = 5,\n}\ntitle = "\\xc9ire"'))
    assert (mine.costs.sail, mine.title) == (5, "Éire")
    assert parse_setting("costs={ sail = 5, }") == ("costs", {"sail": 5})


def test_a_setting_keeps_the_keys_beside_it():
    settings = {
        "factions.united-irishmen.habit.kind": "spread",
        "assets.mortars.effect.dice": 5,
        "assets.amnesty.effect.ap": 2,
        "assets.amnesty.effect.kind": "gain-ap",
    }
    mine = load_scenario("1796", settings, rules=["infrastructure-damage"])
    habit = mine.factions["united-irishmen"].habit
    assert (habit.kind, habit.bands) == ("spread", 2)
    assert vars(mine.assets["mortars"].effect) == {"kind": "against-french", "dice": 5}
    assert vars(mine.assets["amnesty"].effect) == {"kind": "gain-ap", "ap": 2}


@pytest.mark.parametrize(
    ("own", "easy"),
    [("2d6", "2d6+1"), ("3d6", "3d6+1"), ("D6 - 1", "1d6"), ("7", "8"), ("1d6+99", "1d6+99")],
)
def test_easy_is_one_more_ap_than_the_scenarios(write, own, easy):
    assert load_scenario(write(f'muster.dice = "{own}"'), difficulty="easy").muster.dice == easy


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("", [2, 4]),
        ('opponent = "directory"', [4, 6]),
        ('opponent = "directory"\ncandidates = 19', [20, 20]),
    ],
)
def test_the_hard_levels_draw_more_towns_than_the_scenario(write, text, drawn):
    path = write(text)
    assert [load_scenario(path, difficulty=d).candidates for d in ("hard", "brutal")] == drawn


def test_a_level_adds_to_any_number_even_a_default(write):
    more = '"setup.risings" = { add = -2 }, generals.lake.free_links.add = 1'
    easy = load_scenario(write(f"difficulties.easy.set = {{ {more} }}"), difficulty="easy")
    assert (easy.setup.risings, easy.generals["lake"].free_links) == (4, 1)
    assert easy.muster.dice == "2d6"
    with pytest.raises(BadFile, match=r"difficulties.easy: title: the scenario has no number"):
        load_scenario(write("difficulties.easy.set.title.add = 1"), difficulty="easy")


def test_a_file_that_is_read_again_is_read_afresh(tmp_path):
    (path := tmp_path / "a.toml").write_text("a.b = [1]")
    read_toml(path)["a"]["b"].append(2)
    assert read_toml(path) == {"a": {"b": [1]}}
    path.write_text("a.b = [3]")
    assert read_toml(path) == {"a": {"b": [3]}}


def test_the_sailing_event_may_give_its_one_effect_without_brackets():
    sailing = load_scenario("1796").event_deck.sailing
    scenario = load_scenario("1796", {f"events.{sailing}.effects": {"kind": "put-to-sea"}})
    assert [each.kind for each in scenario.events[sailing].effects] == ["put-to-sea"]


@pytest.mark.parametrize(
    "entry", ["events.french-at-sea", "factions.defenders", "board.towns.bantry"]
)
def test_a_fault_that_a_removal_causes_names_the_file_that_made_it(tmp_path, entry):
    (path := tmp_path / "mine.toml").write_text(f'format = 2\nextends = "1796"\n{entry} = false')
    with pytest.raises(BadFile) as refusal:
        load_scenario(path)
    assert all(f"(mine.toml removes {entry})" in fault.cause for fault in refusal.value.faults)
