import random
import re
from itertools import combinations

import pytest
import tomli

from landonfire import BadFile, Game, load_scenario
from landonfire.lab.lint import lint_scenario
from landonfire.players import find_bot
from landonfire.text.rulebook import blocks
from landonfire.workshop.creating.csv_sheet import degrees
from landonfire.workshop.creating.template import blank_scenario_text, from_spreadsheets

TOWNS = """\
name,province,lat,lon,city,port
Bœuf-sur-Mer,Côte,47.25,-2,no,yes
Châtel,Côte,47,-1.5,yes,no
L'Étang,Bocage,46.5,-1.25,no,no
"""
ROADS = "from,to,highway\nBœuf-sur-Mer,Châtel,yes\nChâtel,L'Étang,\n"


@pytest.fixture
def made(tmp_path):
    def made(towns=TOWNS, roads=ROADS):
        (tmp_path / "towns.csv").write_text(towns, encoding="utf-8")
        (tmp_path / "roads.csv").write_text(roads or "", encoding="utf-8")
        return from_spreadsheets("West", tmp_path / "towns.csv", roads and tmp_path / "roads.csv")

    return made


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "new.toml").write_text(text, encoding="utf-8")
        return load_scenario(tmp_path / "new.toml")

    return load


def faults(made, *files):
    with pytest.raises(BadFile) as caught:
        made(*files)
    return [f"{each.file[-9:]}: {each.key}: {each.cause}" for each in caught.value.faults]


def test_the_board_is_that_of_the_spreadsheets(made, load):
    board = load(made()).board
    assert list(board.towns) == ["boeuf-sur-mer", "chatel", "l-etang"]
    assert board.provinces == {"cote": "Côte", "bocage": "Bocage"}
    port = board.towns["boeuf-sur-mer"]
    assert (port.name, port.lat, port.lon, port.port) == ("Bœuf-sur-Mer", 47.25, -2, True)
    assert board.highways == (("boeuf-sur-mer", "chatel"),)
    assert board.roads == (("chatel", "l-etang"),)


@pytest.mark.parametrize(
    "towns",
    [
        "\ufeffMy towns;;\r\n\r\nPORT;Longitude (°E);Ville;Région;Latitude;City?;;\r\n"
        "VRAI;-2;Bœuf-sur-Mer;Côte;47,25;FAUX;;\r\n;;;;;\r\n"
        "FAUX;−1,5; Châtel ;CÔTE;47;VRAI\r\n;-1,25;L'Étang;Bocage;46,5\r\n",
        "Town\tCounty\tLat\tLng\tCity\tHarbour\nBœuf-sur-Mer\tCôte\t47°15′N\t2°W\t\tx\n"
        "Châtel\tCôte\t47 N\t1°30'0\"W\t1\t0\nL'Étang\tBocage\t46.5°\t-1.25\t\t\n",
        "sep=,\n" + TOWNS.replace("47.25", '"47,25"').replace("yes", "TRUE"),
        TOWNS.replace("city", "is city").replace("name", "City"),
    ],
)
def test_a_file_as_it_is_really_saved_reads_like_a_clean_one(made, towns):
    assert made(towns) == made()


def test_roads_name_towns_in_any_spelling_and_may_be_listed_both_ways(made):
    roads = "Target;Source;Type\nchatel;BOEUF SUR MER;Highway\nl’étang;Châtel\nchatel;l-etang"
    assert made(TOWNS, roads) == made()


def test_a_province_is_spelt_as_most_rows_spell_it(made, load):
    towns = "name,province,lat,lon\nA,CÔTE.,1,1\nB,Côte,2,1\nC,Côte,1,2"
    assert load(made(towns, None)).board.provinces == {"cote": "Côte"}


def test_degrees_south_and_west_are_negative():
    assert degrees("33°51′36″ S", 85, "ns") == -33.86
    assert degrees("1,5 E", 180, "ew") == 1.5
    for slip in ("-1 W", "1 N", "nan", "1.234,5", "361", "-181", "181 W"):
        with pytest.raises(ValueError, match="degrees"):
            degrees(slip, 180, "ew")


@pytest.mark.parametrize(
    ("towns", "said"),
    [
        ("name,lat,lon,city,capital\nA,1,1,x,\nB,2,2,,x", "B, as the capital column says"),
        ("name,lat,lon,city,capital\nA,1,1,,\nB,2,2,x,", "B, the first city"),
        ("name,lat,lon\nA,1,1\nB,2,2", "A, the first town"),
    ],
)
def test_the_capital_is_chosen_and_named(made, load, towns, said):
    text = made(towns, None)
    assert f"# The capital is {said}" in text
    assert load(text).board.capital == said[0].lower()


def test_every_fault_of_both_files_is_named_by_row_and_column(made):
    towns = "Title\n\nName,Lat,Lon,Port\nAlder,95,1,\nBirch,1,,maybe\nalder,2,2,\nElm,1,5,2,5,\n"
    found = faults(made, towns, "from,to\nAlder,Burch\nBirch,Birch\n")
    expected = [
        "towns.csv: row 7: has more cells",
        "towns.csv: row 4, column Lat: '95' is not between -85 and 85",
        "towns.csv: row 5, column Lon: is empty",
        "towns.csv: row 5, column Port: 'maybe' is neither",
        "towns.csv: row 6, column Name: the town in row 4 has the same name",
        "roads.csv: row 2, column to: there is no town 'Burch' in towns.csv; did you mean 'Birch'?",
        "roads.csv: row 3, column to: a road cannot lead from a town to itself",
    ]
    assert [each[: len(start)] for each, start in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize(
    ("towns", "roads", "cause"),
    [
        (TOWNS, "from,to\nChâtel,L'Étang", "row 2, column name: no road in roads.csv leads from B"),
        ("name,lat\nA,1", None, "row 1: has no column headed lon"),
        ("name,lat,lon,lat\nA,1,1,2\nB,2,2,3", None, "two such columns"),
        ("name,lat,lon\nA,1,1", None, "only one town"),
        ("name,lat,lon\n" + "A,1,1\n" * 2001, None, "limit of 2,000 rows"),
        ("name,lat,lon\nA\x07,1,1\nB,2,2", None, "control character"),
    ],
    ids=["cut off", "no column", "two columns", "one town", "too many", "control"],
)
def test_what_could_not_be_played_is_refused(made, towns, roads, cause):
    (only,) = faults(made, towns, roads)
    assert cause in only


def test_any_name_gets_an_id_of_its_own(made, load):
    towns = 'name,province,lat,lon\nSea,Sea,1,1\nКиев,Sea,2,1\nЛьвов,Sea,1,2\n"""A"" \\ [b]",a,2,2'
    board = load(made(towns, None)).board
    assert [town.name for town in board.towns.values()] == ["Sea", "Киев", "Львов", '"A" \\ [b]']
    assert not board.towns.keys() & board.provinces.keys()


def test_neighbours_are_joined_without_crossing_and_far_groups_too(made, load):
    grid = [(x + 5 * side, y) for side in (0, 1) for x in range(3) for y in range(3)]
    towns = "name,lon,lat\n" + "".join(f"{x} {y},{x},{y}\n" for x, y in grid)
    roads = {frozenset(road) for road in load(made(towns, None)).board.roads}
    sides = {
        frozenset([f"{a}-{b}", f"{c}-{d}"])
        for (a, b), (c, d) in combinations(grid, 2)
        if abs(a - c) + abs(b - d) == 1
    }
    assert sides < roads
    assert all({town[0] for town in road} == {"2", "5"} for road in roads - sides)


@pytest.mark.parametrize("size", [0, 2, 3, 5, 6, 14, 45, 150])
def test_a_board_of_any_size_plays_with_no_warning(made, load, size):
    rng = random.Random(size)
    cities, ports = rng.choice([0, 0.2, 1]), size % 2 * 0.4
    towns = "name,lat,lon,city,port\n" + "".join(
        f"T{n},{rng.random()},{rng.random()},{rng.random() < cities},{rng.random() < ports}\n"
        for n in range(size)
    )
    text = made(towns, None) if size else blank_scenario_text("West")
    scenario = load(text)
    assert list(lint_scenario(scenario, "")) == []
    inland = set(scenario.board.ports) <= {scenario.board.capital}
    assert all(army.overland == inland for army in scenario.expeditions.values())
    game, bot = Game(scenario, seed=1, history=False), find_bot("doctrine", scenario)(1)
    while not game.outcome:
        game.apply(bot.choose(game))
    assert game.turn > 1


def test_nothing_in_it_is_irish_and_towns_are_one_a_line(made, load):
    text = made()
    words = text + " ".join(block.name + block.text for block in blocks(load(text)))
    assert not re.search("Irish|Ireland|Dublin|British|French", words)
    assert tomli.loads(text)["format"] == 2
    assert '\nchatel = { name = "Châtel", province = "cote", lat = 47.0, lon = -1.5, city' in text
