import json
from math import dist
from pathlib import Path

import pytest
from PIL import Image

from landonfire import load_scenario
from landonfire.atlas.background import placed_background
from landonfire.atlas.coast import Shape, read_coast
from landonfire.atlas.cut_edges import extend_cut_land
from landonfire.atlas.projection import chart
from landonfire.atlas.provinces import provinces

ISLAND = Path(__file__).parent.parent / "scenarios/island.toml"
# A shore in the west, and cut straight on the other three sides.
MAINLAND = ((1, 9), (0, 5), (2, 0), (6, 0), (10, 0), (10, 9))


def within(rings, x, y):
    links = [(ring[n - 1], ring[n]) for ring in rings for n in range(len(ring))]
    crossed = [(a, b) for a, b in links if (a[1] > y) != (b[1] > y)]
    return sum(x < ax + (bx - ax) * (y - ay) / (by - ay) for (ax, ay), (bx, by) in crossed) % 2 == 1


@pytest.mark.parametrize("ring", [MAINLAND, MAINLAND[::-1], (*MAINLAND[3:], *MAINLAND[:4])])
def test_a_mainland_runs_on_past_its_cuts_and_keeps_its_sea(ring):
    (land,) = extend_cut_land((Shape("land", "", (ring,)),))
    beyond = [(5, 5), (30, 5), (5, 30), (5, -20), (30, 30), (30, -20)]
    sea = [(-0.5, 5), (0.5, 1), (-20, 5), (-5, 30), (-5, -20)]
    assert [within(land.rings, *at) for at in beyond + sea] == [True] * 6 + [False] * 5


@pytest.mark.parametrize("name", ["ireland", "scotland"])
def test_a_true_shore_is_left_alone(name):
    shapes = read_coast(name).shapes
    own = [
        [shape for shape in each if shape.kind == "land"]
        for each in (shapes, extend_cut_land(shapes))
    ]
    assert own[0] == own[1] != []


@pytest.mark.parametrize(
    "ring", [[[-9, -9], [9, -9], [9, 9], [-9, 9]], [[0, -9], [9, 0], [0, 9], [-9, 0]]]
)
def test_the_towns_fill_the_map_of_a_land_far_larger_than_they(ring, tmp_path):
    (coast := tmp_path / "a.json").write_text(
        json.dumps({"type": "Polygon", "coordinates": [ring]})
    )
    flat = chart(load_scenario(ISLAND, {"board.coast": str(coast)}).board)
    frame = flat.fit(100, 100, 0)
    assert dist(frame.at(flat.towns["keep"]), frame.at(flat.towns["point"])) > 75


def test_each_town_lies_in_its_own_province_and_no_other():
    flat = chart(board := load_scenario(ISLAND).board)
    for name, at in flat.towns.items():
        holding = [p for p, drawn in provinces(flat).items() if within(drawn.patches, *at)]
        assert holding == [board.towns[name].province]


@pytest.mark.parametrize("size", [(40, 10), (10, 40)])
def test_a_background_with_no_edges_holds_every_town_and_is_not_stretched(size, tmp_path):
    board = load_scenario("1796", {"board.background": str(tmp_path / "a.png")}).board
    assert placed_background(board) is None
    Image.new("RGB", size).save(tmp_path / "a.png")
    _, (left, top), (right, bottom), _ = (flat := chart(board)).picture
    assert all(left < x < right and top < y < bottom for x, y in flat.towns.values())
    assert (right - left) / (bottom - top) == pytest.approx(size[0] / size[1], rel=0.005)
