"""Drive the window with the events that a mouse and a keyboard send."""

from dataclasses import replace
from unittest.mock import patch

import pygame

from landonfire.window.app import App
from landonfire.window.ui import focus, sprites
from landonfire.window.ui.cached_scene import Scene
from landonfire.window.ui.canvas import Canvas, scale_for


class Driver:
    def __init__(self, game=None, size=(1280, 720), paced=False, **settings):
        """With no game, it opens on the title screen."""
        pygame.display.init()
        self.app = App(pygame.Surface(size), paced=paced)
        self.stack = self.app.stack
        self.stack.preferences.settings = replace(self.stack.settings, **settings)
        self.stack.begin(game) if game else self.stack.go_home()
        self.now = 0
        self.send()

    @property
    def controller(self):
        return [
            screen.controller for screen in self.stack.screens if hasattr(screen, "controller")
        ][-1]

    @property
    def scale(self):
        return scale_for(self.app.surface, self.stack.settings.text_size)

    @property
    def top(self):
        return self.stack.screens[-1]

    @property
    def game(self):
        return self.controller.game

    @property
    def screen(self):
        return type(self.app.stack.screens[-1]).__name__

    def send(self, *events, seconds=1):
        self.now += seconds
        drew = self.app.step(events, self.now)
        return self.app.step((), self.now) if self.app.save_changes() else drew

    def spot(self, key):
        return next((spot for spot in self.app.hotspots if spot.key == key), None)

    def position(self, key):
        """A pixel at which the mouse meets this hotspot, and no other lies over it."""
        spot, scale = self.spot(key), self.scale
        assert spot, f"nothing on the screen is {key}"
        above = self.app.hotspots[self.app.hotspots.index(spot) + 1 :]
        for dx, dy in ((0, 0), (0, 0.25), (0.25, 0), (-0.25, 0), (0, -0.25)):
            x, y = spot.box.centerx + dx * spot.box.width, spot.box.centery + dy * spot.box.height
            pixel = round(x * scale), round(y * scale)
            if not any(each.box.collidepoint(pixel[0] / scale, pixel[1] / scale) for each in above):
                return self.app.pointer_at((pixel[0] / scale, pixel[1] / scale))
        raise AssertionError(f"{key} is covered")

    def hover(self, key):
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self.position(key)))

    def click_at(self, position, seconds=1):
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send(*(pygame.Event(kind, pos=position, button=1) for kind in kinds), seconds=seconds)

    def click(self, key, seconds=1):
        self.click_at(self.position(key), seconds)

    def go_to(self, key):
        """Click a hotspot, first opening the title's menu that holds it if there is need."""
        for menu in ("challenges", "learn", "more"):
            if self.screen == "Title" and not self.spot(key):
                if self.spot("title"):
                    self.click("title")
                if not self.spot(key):
                    self.click(menu)
        self.click(key)

    def drag(self, key, to):
        start = self.position(key)
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1))
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=(start[0] + 30, start[1])))
        self.hover(to)
        self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.position(to), button=1))

    def press(self, key, mod=0, seconds=1):
        kinds = (pygame.KEYDOWN, pygame.KEYUP)
        self.send(*(pygame.Event(kind, key=key, mod=mod) for kind in kinds), seconds=seconds)

    def type(self, text):
        self.send(*(pygame.Event(pygame.TEXTINPUT, text=letter) for letter in text))

    def resize(self, size):
        self.app.surface = pygame.Surface(size)
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED))
        self.send()

    def settle(self):
        while self.controller.waiting:
            self.send()
            if self.spot("skip"):
                self.click("skip", seconds=0)
        self.send()

    def finish_forecast(self):
        """Do at once what the window does between frames."""
        for screen in self.stack.screens:
            while hasattr(screen, "controller") and screen.controller.work_on_forecast():
                pass

    def lettering(self):
        """Every line of text of a frame drawn afresh: its words, and the pixels that it inks."""
        self.finish_forecast()
        written, words, hot = [], {}, Canvas.hot
        letter, stamp, frame = sprites.lettering, Canvas.stamp, Scene.frame

        def spy_on_letters(text, *style):
            image = letter(text, *style)
            words[image] = text
            return image

        def spy_on_stamps(canvas, image, at):
            if text := words.get(image):
                whole = image.get_rect(center=(canvas.px(at[0]), canvas.px(at[1])))
                inked = image.get_bounding_rect(128).move(whole.topleft)
                if (pane := canvas.surface.get_clip()) != canvas.surface.get_rect():
                    inked = inked.clip(pane)
                written.extend([(text, inked)] if inked or not text.strip() else [])
            stamp(canvas, image, at)

        def spy_on_covers(canvas, key, box, *rest, **named):
            if key == "cover":
                written[:] = [x for x in written if not x[1].colliderect(canvas.pixels(box))]
            return hot(canvas, key, box, *rest, **named)

        def afresh(scene, canvas):
            Scene.__init__(scene)
            return frame(scene, canvas)

        with (
            patch.object(sprites, "lettering", spy_on_letters),
            patch.object(Canvas, "stamp", spy_on_stamps),
            patch.object(Canvas, "hot", spy_on_covers),
            patch.object(Scene, "frame", afresh),
        ):
            self.send(pygame.Event(pygame.WINDOWEXPOSED), seconds=0)
        return written

    def words(self):
        return " ".join(text for text, _ in self.lettering())

    def give(self, order):
        """Give an order as a player would, by the mouse alone, and with no standing orders."""
        self.stack.preferences.settings = replace(self.stack.settings, standing=())
        before = len(self.game.history)
        listed = self.controller.asked not in ("orders", "prelude", "round", "retreat", "discard")
        if order.general and not listed and self.controller.chosen != order.general:
            self.click(f"general:{order.general}")
        if order.verb == "move" and self.controller.click_mode != "march":
            self.click("zeal:march")
        if self.spot(f"order:{order}"):
            self.click(f"order:{order}")
        elif order.verb == "lose":
            self.click(f"lose:{order.general}")
        elif order.card:
            self.click(f"card:{self.game.view().generals[order.general].hand.index(order.card)}")
        elif order.verb not in ("move", "retreat"):
            self.click(order.verb)
        if order.town:
            self.click(f"town:{order.town}")
        elif self.controller.aim:
            self.click(f"order:{order}")
        if self.spot("confirm"):
            self.click("confirm")
        self.settle()
        assert [entry.order for entry in self.game.history[before:]] == [order]
        assert self.controller.playback.shown == self.game.view()


class Typist(Driver):
    """It has no mouse: it walks the focus with Tab and the arrows, and presses Enter."""

    def click(self, key, seconds=1):
        for name in self._keys_to(key):
            self.press(pygame.key.key_code(name), seconds=0)
        assert self.stack.focus == key
        self.press(pygame.K_RETURN, seconds=seconds)

    def settle(self):
        if self.controller.waiting:
            self.press(pygame.K_SPACE, seconds=0)

    def _keys_to(self, key):
        spots, home = self.app.hotspots, self.top.home
        ways, queue = {self.stack.focus: []}, [self.stack.focus]
        for here in queue:
            if here == key:
                return ways[key]
            spot = self.spot(here)
            moves = {"tab": focus.next_stop(spots, spot, home, backward=False)}
            moves |= {
                arrow: focus.next_in_direction(spots, spot, arrow) for arrow in focus.ARROWS if spot
            }
            for name, there in moves.items():
                if there.key not in ways:
                    ways[there.key] = [*ways[here], name]
                    queue.append(there.key)
        raise AssertionError(f"the keyboard cannot reach {key}")
