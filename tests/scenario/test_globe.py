"""Coasts as other programs export them, and boards that lie across 180°."""

import json
from math import dist

import pygame
import pytest
from PIL import Image

from landonfire import load_scenario
from landonfire.atlas.projection import Frame, centre_of, chart, place_at
from landonfire.atlas.scenery import Area
from landonfire.atlas.svg_map import land_mask
from landonfire.lab.lint import lint_scenario
from landonfire.scenario.board import Place
from landonfire.scenario.globe import unwrapped_longitudes
from landonfire.window.ui.sprites import rendered
from landonfire.workshop.creating.template import from_spreadsheets
from landonfire.workshop.editing.map_edits import nearest_town


def diamond(x, y, reach):
    return [[x - reach, y], [x, y - reach], [x + reach, y], [x, y + reach], [x - reach, y]]


@pytest.fixture
def load(tmp_path):
    def load(lons, *polygons, **settings):
        """Towns a, b, c and so on lie along the equator."""
        rows = "".join(f"{name},0,{lon}\n" for name, lon in zip("abcdef", lons, strict=False))
        (towns := tmp_path / "towns.csv").write_text(f"name,lat,lon\n{rows}")
        (path := tmp_path / "a.toml").write_text(from_spreadsheets("War", towns, None))
        shapes = [{"type": "Polygon", "coordinates": rings} for rings in polygons]
        (coast := tmp_path / "a.json").write_text(json.dumps({"geometries": shapes}))
        board = {"coast": str(coast)} | settings
        return load_scenario(path, {f"board.{key}": value for key, value in board.items()})

    return load


def ashore(scenario):
    """The towns that are drawn on land. The scenery must agree with the rasteriser."""
    flat, frame = chart(scenario.board), Frame(0.3, 200, 200)
    mask = pygame.Surface((400, 400))
    mask.blit(rendered(land_mask(flat, frame, 400, 400), 400, 400))
    land = Area((ring for shape in flat.shapes for ring in shape.rings), frame, 1, range(-9, 9))
    across = {town: frame.at(at)[0] for town, at in flat.towns.items()}
    drawn = "".join(town for town, x in across.items() if mask.get_at((int(x), 200)).r > 128)
    assert drawn == "".join(town for town, x in across.items() if land.holds(x, 0))
    return drawn


@pytest.mark.parametrize("first", [1, -1])
@pytest.mark.parametrize("hole", [1, -1])
@pytest.mark.parametrize("second", [1, -1])
def test_a_hole_is_sea_and_an_overlap_is_land_however_they_wind(load, first, hole, second):
    holed = [diamond(10, 0, 3)[::first], diamond(9, 0, 1)[::hole]]
    scenario = load([7.5, 9, 12, 14, 16], holed, [diamond(13, 0, 2)[::second]])
    assert ashore(scenario) == "acd"


OVER = 180.000000000000142
WEST_HALF, EAST_HALF = [[178, 0], [OVER, -2], [OVER, 2]], [[-OVER, -2], [-178, 0], [-OVER, 2]]


@pytest.mark.parametrize(
    ("lons", "polygons"),
    [
        ([177, 179, -179, -177], [[WEST_HALF], [EAST_HALF]]),
        ([177, 179, -179, -177], [[WEST_HALF], [EAST_HALF[::-1]]]),
        ([177, 179, 181, 183], [[diamond(180, 0, 2)]]),
        ([177, 179, -179, -177], [[diamond(-180, 0, 2)]]),
        ([177, 179, -179, -177], [[[[178, 0], [179.9, -2], [-178, 0], [-179.9, 2]]]]),
        ([-3, -1, 1, 3], [[[[358, 0], [360, -2], [360, 2]]], [[[0, -2], [2, 0], [0, 2]]]]),
        ([-13, -11, 351, 353], [[diamond(350, 0, 2)]]),
    ],
)
def test_an_island_on_the_edge_of_its_file_is_one_island(load, lons, polygons):
    scenario = load(lons, *polygons)
    flat = chart(scenario.board)
    assert ashore(scenario) == "bc"
    assert len([ring for shape in flat.shapes for ring in shape.rings]) == 1
    (west, _), (east, _) = flat.islands
    assert east - west == pytest.approx(4 * 111.5)


def test_a_lake_goes_round_the_world_with_its_continent(load):
    continent = [[0, 0], [90, -60], [OVER, -9], [OVER, 9], [90, 60]]
    rest = [[-180, 9], [-180, -9], [-177, 0]]
    scenario = load([177, 179, -179, -176], [continent, diamond(177, 0, 1)], [rest])
    assert ashore(scenario) == "bc"


def test_land_round_the_pole_lies_on_both_sides_of_180(load):
    foot = -90.00000000001
    antarctica = [[-180, 5], [-60, 8], [60, 8], [180, 5], [180, foot], [-180, foot]]
    assert ashore(load([178, -177], [antarctica])) == "ab"


def test_land_as_wide_as_the_world_is_not_taken_to_cross_its_edge(load):
    assert ashore(load([1, 2], [[[-180, -80], [180, -80], [180, 80], [-180, 80]]])) == "ab"


@pytest.mark.parametrize("centre", [{}, {"centre": {"lat": 0, "lon": -179}}])
def test_towns_across_180_are_neighbours(load, centre):
    scenario = load([178, 179.5, -179.5, -178], **centre)
    board = scenario.board
    towns = chart(board).towns
    assert board.roads == (("a", "b"), ("b", "c"), ("c", "d"))
    assert towns["d"][0] - towns["a"][0] == pytest.approx(4 * 111.5)
    assert [place_at(centre_of(board), at).lon for at in towns.values()] == pytest.approx(
        [178, 179.5, -179.5, -178]
    )


def test_the_editor_and_the_warnings_measure_across_180(load):
    scenario = load([177, 178, 179, -179.9])
    assert nearest_town(scenario.board, Place(lat=0, lon=179.9)) == "d"
    assert [each for each in lint_scenario(scenario, "") if "very far" in each.cause] == []


@pytest.mark.parametrize("edges", [{}, {"north": 1, "south": -1, "west": 178, "east": -178}])
def test_a_background_may_lie_across_180(load, tmp_path, edges):
    Image.new("RGB", (40, 20)).save(path := tmp_path / "a.png")
    flat = chart(load([179, -179], background={"picture": str(path)} | edges).board)
    (left, _), (right, _) = corners = flat.picture.north_west, flat.picture.south_east
    assert left < flat.towns["a"][0] < flat.towns["b"][0] < right
    assert dist(*corners) < 5 * 111.5


def test_a_map_of_the_world_keeps_its_edge_at_180():
    lons = [-170, -100, -20, 60, 120, 170]
    assert unwrapped_longitudes(Place(lat=0, lon=lon) for lon in lons) == lons
