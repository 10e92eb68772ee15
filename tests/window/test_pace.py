"""What is kept out of a frame, or put off to a later one, still comes about."""

import pygame

from landonfire import Game, saves
from landonfire.saves.save_list import list_saves
from landonfire.window.map import backdrop
from tests.window.driver import Driver


def pixels(window):
    return pygame.image.tobytes(window.app.surface, "RGB")


def a_march(game):
    return next(order for order in game.legal_orders() if order.verb == "move")


def saved():
    return saves.load(next(save for save in list_saves() if save.automatic).path).view()


def test_a_sketch_gives_way_to_the_engraving(scenario, monkeypatch):
    monkeypatch.setattr(backdrop, "_kept", {})
    monkeypatch.setattr(backdrop.Viewport, "engraved", backdrop.Viewport.engraved.__wrapped__)
    window = Driver(Game(scenario, 1), paced=True)
    sketch = pixels(window)
    window.send()
    if job := window.top.board.camera._engraving:
        job.result()
    while window.send():
        pass
    backdrop._kept.clear()
    assert sketch != pixels(window) == pixels(Driver(Game(scenario, 1)))


def test_panels_that_are_put_off_catch_up(scenario):
    at_once, paced = (Driver(Game(scenario, 1), paced=p, speed="instant") for p in (False, True))
    for window in (at_once, paced):
        window.controller.give(a_march(window.game))
        window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert paced.app.unfinished
    for _ in range(6):
        paced.send(seconds=1 / 60)
    assert not paced.send()
    assert pixels(paced) == pixels(at_once)


def test_an_order_is_saved_after_its_frame_and_not_in_it(scenario):
    window = Driver(Game(scenario, 1))
    before = window.game.view()
    window.controller.give(a_march(window.game))
    assert window.app.step((), 2)
    assert saved() == before
    window.app.save_changes()
    assert saved() == window.game.view() != before


def test_closing_at_once_loses_no_order(scenario):
    window = Driver(game := Game(scenario, 1))
    window.controller.give(a_march(game))
    window.app.step([pygame.Event(pygame.QUIT)], 2)
    assert not window.stack.screens
    assert saved() == game.view()
