"""Find the most crowded positions of a batch, and what is wrong with the map of each."""

from itertools import combinations
from math import dist

import pygame

from landonfire import Game
from landonfire.players import BOTS


def crowding(view):
    """A count of the things on the map, in which a face takes as much room as two others."""
    faces = len(view.generals) + len(view.leaders) + len(view.french)
    bands = len(view.bands) + sum(map(len, view.bands.values())) / 3
    return bands + len(view.pillaged) + len(view.plots) + len(view.garrisons) + 2 * faces


def most_crowded(scenario, seeds, count):
    """Positions as a turn's orders begin or end, in the doctrine's games."""
    found = []
    for seed in seeds:
        game, bot, turn = Game(scenario, seed, history=False), BOTS["doctrine"](seed), 0
        while not game.outcome:
            order = bot.choose(game)
            if game.view().question.kind == "orders" and (game.turn > turn or order.verb == "end"):
                found.append(game.copy())
                turn = game.turn
            game.apply(order)
    return sorted(found, key=lambda game: -crowding(game.view()))[:count]


def faults(layout):
    """Things that overlap by more than their outlines, and stacks or names nearer another town."""
    kinds = ("symbol", "name", "host", "tags")
    found = [(t, kind, box) for t in layout.towns for kind in kinds if (box := layout.box(t, kind))]
    for (town, kind, a), (other, its, b) in combinations(found, 2):
        stands_on_it = town == other and (kind, its) == ("symbol", "host")
        if min(a.clip(b).size) > 1 and not stands_on_it:
            yield f"the {kind} of {town} overlaps the {its} of {other}"
    for town, kind, box in found:
        nearest = min(layout.towns, key=lambda each: dist(layout.towns[each], box.center))
        if nearest != town and kind != "tags":
            yield f"the {kind} of {town} is nearer {nearest}"


def shown(window, game):
    """Put a position in the window, with its forecast, and return the layout of its map."""
    window.stack.begin(game)
    window.finish_forecast()
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    return window.top.board.layout
