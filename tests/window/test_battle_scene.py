"""The battle's own scene."""

import pygame
import pytest

from landonfire import Order
from landonfire.rules.queries import battle_in
from landonfire.window.panels.battle.combatants import combatants_in
from landonfire.window.session.order_sequences import even_losses
from landonfire.window.session.playback import Playback
from landonfire.world import reports as r
from tests.positions import given
from tests.window.driver import Driver

FIELD = """
events = ["harvest"]
generals.abercromby = { at = "cashel", ap = 1, hand = ["royal-artillery"] }
generals.cornwallis.at = "cashel"
generals.lake.at = "cashel"
"""


def joined(enemy):
    game = given(f"{FIELD}\n{enemy}")
    game.apply("end")
    return game


def test_the_odds_from_the_board_alone_are_the_games_own():
    game = joined('french.hoche.at = "cashel"\nbands.cashel.jacobins = 1')
    game.apply("play abercromby royal-artillery")
    assert battle_in(game.view(), "cashel", False) == game.preview("fight").battle


def test_a_loss_is_shared_among_the_strongest_and_the_fallen_keep_their_places():
    game = joined('french.hoche = { at = "cashel", regiments = 30 }')
    before = combatants_in(Playback(game), "cashel")
    game.apply("fight")
    toll = game.view().question.losses
    for order in even_losses(game):
        game.apply(order)
    left = [army.strength for army in game.view().generals.values() if army.town == "cashel"]
    assert (game.view().question.kind, max(left) - min(left) <= 1) == ("round", True)
    after = combatants_in(Playback(game), "cashel")
    assert (after.ours.fallen, after.theirs.standing) == (
        toll,
        game.view().french["hoche"].regiments,
    )
    assert [unit.id for unit in after.ours.units] == [unit.id for unit in before.ours.units]


@pytest.mark.parametrize(("motion", "moves"), [("full", True), ("reduced", False)])
def test_a_victory_gets_its_moment_and_then_the_window_sleeps(motion, moves):
    window = Driver(joined('french.tate = { at = "cashel", regiments = 1 }'), motion=motion)
    assert "The Battle of Cashel" in window.words()
    assert [window.send() for _ in range(3)][1:] == [False, False]
    window.click("fight")
    field, frames = (330, 200, 620, 300), set()
    for _ in range(3):
        window.send(seconds=0.1)
        frames.add(pygame.image.tobytes(window.app.surface.subsurface(field), "RGB"))
    assert (len(frames) > 1) == moves
    while not isinstance(window.controller.playback.item.reports[0], r.FrenchDestroyed):
        window.send()
    assert "Victory at Cashel" in window.words()


def test_a_retreat_shows_the_map_and_a_replay_shows_the_scene():
    game = joined('french.hoche = { at = "cashel", regiments = 30 }')
    game.apply("fight")
    for order in even_losses(game):
        game.apply(order)
    window = Driver(game, speed="instant")
    for looking in (True, False):
        window.press(pygame.K_k)
        assert bool(window.spot("town:roscrea")) == looking
    window.give(Order("disengage"))
    window.give(Order("retreat", "lake", town="roscrea"))
    window.stack.watch(game)
    window.top.seek(2)
    assert "The Battle of Cashel" in window.words()
    assert "% to win" in window.words()
