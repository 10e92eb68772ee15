"""Drive the window with the events that a mouse and a keyboard send."""

import pygame

from landonfire.window.app import App
from landonfire.window.canvas import Canvas


class Driver:
    def __init__(self, game, size=(1280, 720), **options):
        pygame.display.init()
        self.app = App(game, pygame.Surface(size), **options)
        self.now = 0
        self.send()

    @property
    def table(self):
        return self.app.stage.screens[0].table

    @property
    def game(self):
        return self.table.game

    @property
    def screen(self):
        return type(self.app.stage.screens[-1]).__name__

    def send(self, *events, seconds=1):
        self.now += seconds
        return self.app.step(events, self.now)

    def spot(self, key):
        return next((spot for spot in self.app.hotspots if spot.key == key), None)

    def position(self, key):
        """A pixel at which the mouse meets this hotspot, and no other lies over it."""
        spot, scale = self.spot(key), Canvas(self.app.surface).scale
        assert spot, f"nothing on the screen is {key}"
        above = self.app.hotspots[self.app.hotspots.index(spot) + 1 :]
        for dx, dy in ((0, 0), (0, 0.25), (0.25, 0), (-0.25, 0), (0, -0.25)):
            x, y = spot.box.centerx + dx * spot.box.width, spot.box.centery + dy * spot.box.height
            pixel = round(x * scale), round(y * scale)
            if not any(each.box.collidepoint(pixel[0] / scale, pixel[1] / scale) for each in above):
                return pixel
        raise AssertionError(f"{key} is covered")

    def hover(self, key):
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self.position(key)))

    def click_at(self, position, seconds=1):
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send(*(pygame.Event(kind, pos=position, button=1) for kind in kinds), seconds=seconds)

    def click(self, key, seconds=1):
        self.click_at(self.position(key), seconds)

    def press(self, key, mod=0, seconds=1):
        self.send(pygame.Event(pygame.KEYDOWN, key=key, mod=mod), seconds=seconds)

    def settle(self):
        if self.table.waiting:
            self.click("skip")

    def words(self):
        """All the text of the next frame."""
        written, text = [], Canvas.text

        def spy(canvas, words, *rest, **options):
            written.append(words)
            return text(canvas, words, *rest, **options)

        Canvas.text = spy
        try:
            self.send(pygame.Event(pygame.WINDOWEXPOSED), seconds=0)
        finally:
            Canvas.text = text
        return " ".join(written)

    def give(self, order):
        """Give an order as a player would, by the mouse alone."""
        before = len(self.game.history)
        if order.general and order.verb != "lose" and self.table.chosen != order.general:
            self.click(f"general:{order.general}")
        if order.verb == "lose":
            self.click(f"lose:{order.general}")
        elif order.card:
            self.click(f"card:{self.game.view().generals[order.general].hand.index(order.card)}")
        elif order.verb not in ("move", "retreat"):
            self.click(order.verb)
        if order.town:
            self.click(f"town:{order.town}")
        if self.spot("confirm"):
            self.click("confirm")
        self.settle()
        assert [entry.order for entry in self.game.history[before:]] == [order]
        assert self.table.playback.shown == self.game.view()
