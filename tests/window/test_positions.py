from random import Random

import pytest

from landonfire.players.doctrine import Doctrine
from landonfire.players.giving_orders import play_until
from landonfire.rules.queries import parse_order
from landonfire.saves.player_record import read_record
from landonfire.scenario.loading import files_of
from landonfire.window.session.puzzles import is_over, puzzles
from tests.window.driver import Driver


def missed(puzzle, orders, seed):
    game, random = puzzle.game(seed), Random(seed)
    for order in orders:
        game.apply(order)
    while not is_over(game):
        game.apply(random.choice(game.legal_orders()))
    return puzzle.goal.missed(game)


def doctrines_orders(puzzle, seed):
    game = puzzle.game(seed)
    play_until(Doctrine(seed), game, 2)
    return [entry.order for entry in game.history[1:]]


@pytest.mark.parametrize("name", puzzles())
def test_whatever_the_dice_the_solution_works_and_the_slip_and_idleness_fail(name):
    puzzle = puzzles()[name]
    for seed in range(12):
        assert missed(puzzle, puzzle.solution, seed) == ""
        assert missed(puzzle, puzzle.slip or doctrines_orders(puzzle, seed), seed)
        assert missed(puzzle, ["end"], seed)


def test_there_are_ten_easy_and_ten_from_real_games_and_their_rules_owe_nothing_to_the_rising():
    assert [bool(each.origin) for each in puzzles().values()] == [False] * 10 + [True] * 10
    assert not [
        path for path in files_of("positions/rules") if "rising" in path.parent.name + path.name
    ]


def test_a_position_is_failed_tried_again_solved_and_remembered():
    window, puzzle = Driver(speed="instant"), puzzles()["three-plots"]
    for key in ("positions", "position:three-plots", "hint", "end"):
        window.go_to(key)
    window.settle()
    assert "3 plots hatched." in window.words()
    assert read_record().solved == set()
    window.click("again")
    for order in puzzle.solution:
        window.give(parse_order(order, window.game.scenario))
    assert "Solved" in window.words()
    window.click("next")
    assert window.game.scenario.title == puzzles()["by-sea"].title
    window = Driver()
    window.click("challenges")
    assert "1 of 20 solved" in window.words()
