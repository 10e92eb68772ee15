import json
import re

import pytest

from landonfire import Game, load_scenario
from landonfire.atlas.projection import chart, coast_fault
from landonfire.lab.lint import lint_scenario
from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.text.rulebook import blocks
from landonfire.workshop.places.bounds import Bounds
from landonfire.workshop.places.gazetteer import gazetteer
from landonfire.workshop.places.land_mask import LandMask
from landonfire.workshop.places.land_roads import land_roads
from landonfire.workshop.places.new_war import war_text
from landonfire.workshop.places.proposal import Area, NoBoard, area_of, propose, towns_near
from landonfire.workshop.places.shapes import coast_text


def proposal(name):
    return propose(area_of(gazetteer().named(name)[0]))


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("lodz", "Łódź, Łódź Voivodeship, Poland"),
        ("  VENDEE ", "Vendée, Pays de la Loire, France"),
        ("München", "Munich, Bavaria, Germany"),
        ("Springfield, Illinois", "Springfield, Illinois, United States"),
        ("Cornwall", "Cornwall, England, United Kingdom"),
        ("Kyoto", "Kyoto, Kyoto, Japan"),
        ("Kyoto, Japan", "Kyoto, Japan"),
    ],
)
def test_a_place_is_found_as_people_type_it(typed, place):
    assert str(gazetteer().named(typed)[0]) == place


def test_each_place_of_an_ambiguous_name_is_found_by_its_whole_name():
    places = gazetteer().named("Cordoba")
    assert {"Spain", "Argentina"} <= {place.region[0] for place in places}
    assert [gazetteer().named(str(place))[0] for place in places] == places


@pytest.mark.parametrize("typed", ["", ",", "Kyotto", "x" * 5000])
def test_an_unknown_name_finds_nothing(typed):
    assert gazetteer().named(typed) == []


@pytest.mark.parametrize(
    ("name", "period", "has_ports"),
    [("Wales", "sword", True), ("Kabul", "rifle", False), ("Labasa", "musket", True)],
)
def test_a_place_gives_a_war_that_can_be_won_and_lost(tmp_path, name, period, has_ports):
    (path := tmp_path / "war.toml").write_text(
        war_text(proposal(name), name, name, period, path), "utf-8"
    )
    war = load_scenario(path)
    assert (war.period, bool(war.board.ports)) == (period, has_ports)
    assert (list(lint_scenario(war, "")), coast_fault(war.board)) == ([], None)
    assert chart(war.board).has_coast
    assert Game(war, 0).view().generals
    assert {each.won for each in play_seeds(RunSpec.of(war, "doctrine", 60), range(10))} == {
        True,
        False,
    }


def test_a_region_gives_about_twenty_of_its_own_towns():
    board = proposal("Wales").board
    names = {town.name for town in board.towns.values()}
    assert 18 <= len(names) <= 22
    assert board.towns[board.capital].name == "Cardiff"
    assert "Bristol" not in names
    assert board.towns["aberystwyth"].port
    assert not board.towns["newtown"].port


def test_a_board_may_lie_across_the_antimeridian():
    lons = [town.lon for town in proposal("Anadyr").board.towns.values()]
    assert min(lons) < -170 < 170 < max(lons)
    [land, *_] = json.loads(coast_text(Bounds(175, 62, 190, 68)))["features"]
    largest = max((polygon[0] for polygon in land["geometry"]["coordinates"]), key=len)
    assert min(x for x, _ in largest) < 179 < 181 < max(x for x, _ in largest)


def test_roads_go_round_an_estuary():
    mask = LandMask(Bounds.around(-3, 51.5, 100))
    places = {"cardiff": (-3.18, 51.48), "minehead": (-3.48, 51.2), "gloucester": (-2.24, 51.86)}
    places |= {"taunton": (-3.1, 51.01), "bath": (-2.36, 51.38), "monmouth": (-2.72, 51.81)}
    roads, crossings = land_roads({town: mask.at(*at) for town, at in places.items()}, mask)
    assert crossings == []
    assert {b for a, b in roads if a == "cardiff"} == {"monmouth"}


@pytest.mark.parametrize(
    ("frame", "cause"),
    [(Bounds(-40, 20, -35, 25), "room for 0 towns"), (Bounds(-20, -30, 100, 60), "5,000 km")],
)
def test_a_frame_that_holds_no_war_is_refused(frame, cause):
    with pytest.raises(NoBoard, match=cause):
        propose(Area(frame))


def test_a_town_is_found_by_name_only_near_the_board():
    board = proposal("Wales").board
    [(town, is_port)] = towns_near(board, "harlech")
    assert (round(town.lat, 1), round(town.lon, 1), is_port) == (52.9, -4.1, True)
    assert towns_near(board, "Kyoto") == []


@pytest.mark.parametrize(("name", "has_ports"), [("Cusco", False), ("Wales", True)])
def test_the_rules_speak_of_the_sea_only_where_there_is_one(tmp_path, name, has_ports):
    (path := tmp_path / "war.toml").write_text(
        war_text(proposal(name), name, name, "sword", path), "utf-8"
    )
    for paper in (False, True):
        rules = blocks(load_scenario(path), paper=paper)
        text = " ".join(line for each in rules for line in (each.text, *each.finer_points))
        assert bool(re.search(r"(?i)\b(sea|sail\w*|ashore|lands?)\b", text)) == has_ports
