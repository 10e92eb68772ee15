"""Games with a known mistake, for the debrief's tests and its benchmark."""

from functools import cache

from landonfire import Game, load_scenario
from landonfire.lab.debrief import debriefs
from landonfire.players import BOTS

# One expedition and few fires, so that a game is short, and a wasted turn is dear.
SHORT = "bantry-bay"
IDLE_TURN = 2


def here(tasks):
    return [task() for task in tasks]


def wasting(scenario, seed, turn=None):
    """The doctrine's game, except that it gives no orders in one turn."""
    game, bot = Game(scenario, seed), BOTS["doctrine"](seed)
    while not game.outcome:
        idle = game.turn == turn and game.view().question.kind == "orders"
        game.apply("end" if idle else bot.choose(game))
    return game


@cache
def _idle_game():
    return wasting(load_scenario(SHORT), 1, IDLE_TURN)


def idle_game():
    return _idle_game().copy()


@cache
def idle_debrief():
    return list(debriefs(idle_game(), here, budget=20_000))[-1]
