import random
from itertools import combinations

import pytest

from landonfire import load_scenario
from landonfire.atlas.projection import chart
from landonfire.kit.board import TILE
from landonfire.kit.map_layout import SPACE, lay_out, road_curves
from landonfire.scenario.board import Board, Town


def board_of(points):
    towns = {f"t{n}": Town(name="T", province="p", lon=x, lat=y) for n, (x, y) in enumerate(points)}
    return Board(name="B", capital="t0", provinces={"p": "P"}, towns=towns)


def within(a, b, width, height):
    return abs(a[0] - b[0]) < width and abs(a[1] - b[1]) < height


rng = random.Random(2)
BOARDS = {
    "scattered": [(rng.random(), rng.random()) for _ in range(30)],
    "in a line": [(0, n / 10) for n in range(25)],
    "in one place": [(1, 1)] * 12,
    "one far off": [(rng.random() / 50, rng.random() / 50) for _ in range(20)] + [(40, 40)],
}


@pytest.mark.parametrize("name", BOARDS)
def test_every_town_has_its_own_space_on_the_paper(name):
    grid, _, towns = lay_out(chart(board_of(BOARDS[name])), TILE)
    assert not any(within(a, b, *SPACE) for a, b in combinations(towns.values(), 2))
    for at in towns.values():
        assert all(SPACE[n] / 2 < at[n] < grid.size[n] - SPACE[n] / 2 for n in (0, 1))


def test_a_wide_board_lies_on_its_side():
    wide = lay_out(chart(board_of([(0, 0), (1.4, 1), (0, 1)])), TILE).grid
    assert (wide.tiles, wide.tile) == (1, TILE[::-1])


@pytest.mark.parametrize("name", ["1796", "the-forty-five"])
def test_no_road_runs_under_a_town_that_it_does_not_reach(name):
    board = load_scenario(name).board
    towns, links = lay_out(chart(board), TILE).towns, [*board.roads, *board.highways]
    for ends, way in zip(links, road_curves(links, towns), strict=True):
        others = [at for town, at in towns.items() if town not in ends]
        for point in (way.at(step / 30) for step in range(30)):
            assert not any(within(point, at, SPACE[0] / 2, SPACE[1] / 2) for at in others), ends
