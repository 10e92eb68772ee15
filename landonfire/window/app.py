"""The window: it turns pygame's events into presses on hotspots, and draws when it must."""

import time
from collections.abc import Iterable
from pathlib import Path

import pygame
from pygame import Vector2

from ..game import Game
from . import sprites
from .canvas import LEAST_SIZE, Canvas, Hotspot, Point
from .screens.briefing import briefing
from .screens.play import Play
from .screens.screen import Screen, Stage
from .theme import BLUE, BRIGHT, INK
from .widgets import tooltip

_FRAME_RATE = 60
_DRAG = 8  # units that the mouse moves before a press becomes a drag
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class App:
    """Everything but the operating system's window, so that tests can drive it."""

    def __init__(self, game: Game, surface: pygame.Surface, *, brief: bool = False) -> None:
        pygame.font.init()
        self.stage = Stage(Play)
        self.stage.begin(game)
        if brief:
            self.stage.push(briefing(self.stage, game.scenario, opening=True))
        self.surface = surface
        self.density = 1.0  # pixels to each of the mouse's points
        self.hotspots: list[Hotspot] = []
        self._scale = 1.0
        self._mouse: Point | None = None
        self._focus = ""  # the keyboard's, until the mouse moves
        self._pressed: tuple[Point, str] | None = None
        self._dragging = False
        self._quiet = ""  # just pressed: its tooltip would hide what comes of that
        self._drawn: Screen | None = None

    def step(self, events: Iterable[pygame.Event], now: float) -> bool:
        """Take the events, and draw if anything changed. Tells whether it drew."""
        changed = False
        for event in events:
            if not self.stage.screens:
                return False
            if changed and event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
                self._draw(now)  # so that a press meets today's hotspots
            changed |= self._update(now) | self._handle(event)
        if self.stage.screens and (self._update(now) | changed or not self._drawn):
            self._draw(now)
            return True
        return False

    def _update(self, now: float) -> bool:
        return self.stage.screens[-1].update(now)

    def _pointed(self) -> Hotspot | None:
        if self._focus:
            return next((spot for spot in self.hotspots if spot.key == self._focus), None)
        mouse = self._mouse
        under = (spot for spot in reversed(self.hotspots) if mouse and spot.box.collidepoint(mouse))
        return next(under, None)

    def _pointed_key(self) -> str:
        spot = self._pointed()
        return spot.key if spot else ""

    def _handle(self, event: pygame.Event) -> bool:
        screen = self.stage.screens[-1]
        match event.type:
            case pygame.QUIT:
                self.stage.quit()
            case pygame.MOUSEMOTION:
                return self._move(screen, event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._move(screen, event.pos)
                self._pressed, self._dragging = (self._units(event.pos), self._pointed_key()), False
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                pressed, self._pressed = self._pressed, None
                if pressed and not self._dragging and pressed[1] == self._pointed_key():
                    self._press()
            case pygame.MOUSEWHEEL if self._mouse:
                screen.wheel(self._mouse, event.y)
            case pygame.KEYDOWN:
                self._key(screen, event)
            case pygame.WINDOWLEAVE:
                self._mouse = None
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED:
                pass
            case _:
                return False
        return True

    def _units(self, position: Point) -> Point:
        return position[0] * self.density / self._scale, position[1] * self.density / self._scale

    def _move(self, screen: Screen, position: Point) -> bool:
        before, last, at = self._pointed_key(), self._mouse, self._units(position)
        self._mouse, self._focus = at, ""
        if self._pressed and last:
            self._dragging |= Vector2(at).distance_to(self._pressed[0]) > _DRAG
            if self._dragging:
                screen.drag(self._pressed[0], (at[0] - last[0], at[1] - last[1]))
                return True
        return self._pointed_key() != before

    def _press(self) -> None:
        spot = self._pointed()
        if spot and spot.action and self._drawn is self.stage.screens[-1]:
            self._quiet = spot.key
            spot.action()

    def _key(self, screen: Screen, event: pygame.Event) -> None:
        name = {pygame.K_KP_ENTER: "return"}.get(event.key) or pygame.key.name(event.key)
        spots = [spot for spot in self.hotspots if spot.action]
        focused = self._pointed() if self._focus else None
        if name in ("tab", *_ARROWS) and spots:
            if focused in spots and name in _ARROWS:
                self._focus = _toward(focused, Vector2(_ARROWS[name]), spots).key
            else:
                step = -1 if event.mod & pygame.KMOD_SHIFT else 1
                place = spots.index(focused) + step if focused in spots else 0
                self._focus = spots[place % len(spots)].key
        elif name == "return" and focused:
            self._press()
        else:
            screen.key("ctrl+" * bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)) + name)

    def _draw(self, now: float) -> None:
        screens = self.stage.screens
        if screens[-1] is not self._drawn:
            self._focus = ""
        first = max(place for place, screen in enumerate(screens) if screen.covers)
        # What is under the mouse is known only once the frame is laid out, so it may take two.
        for _ in range(2):
            pointed = self._pointed_key()
            for screen in screens[first:]:
                canvas = Canvas(self.surface, now, pointed if screen is screens[-1] else "")
                screen.draw(canvas)
            self.hotspots, self._scale, self._drawn = canvas.hotspots, canvas.scale, screens[-1]
            if self._pointed_key() == pointed:
                break
        if self._quiet != self._pointed_key():
            self._quiet = ""
        if spot := self._pointed():
            if self._focus:
                canvas.outline(spot.box.inflate(7, 7), BRIGHT, 3.5, 5)
                canvas.outline(spot.box.inflate(5, 5), BLUE, 2, 4)
            if spot.tip and not (self._quiet or self._dragging_now):
                tooltip(canvas, spot.tip(), spot.box)

    @property
    def _dragging_now(self) -> bool:
        return self._pressed is not None and self._dragging


def _toward(start: Hotspot, way: Vector2, spots: list[Hotspot]) -> Hotspot:
    """The nearest hotspot in a direction, favouring those straight ahead."""
    offsets = ((Vector2(spot.box.center) - start.box.center, spot) for spot in spots)
    ahead = [
        (gap.dot(way) + 2 * abs(gap.cross(way)), spot) for gap, spot in offsets if gap.dot(way) > 1
    ]
    return min(ahead, key=lambda each: each[0])[1] if ahead else start


def screenshot(game: Game, path: Path, size: tuple[int, int] = (1920, 1080)) -> None:
    """Write a game's first frame as a PNG. It needs no display."""
    app = App(game, pygame.Surface(size))
    app.step((), 0)
    sprites.write_png(app.surface, path)


class NoDisplay(Exception):
    """There is no screen to open a window on."""


def run(game: Game, *, brief: bool) -> None:
    """Open the window, and return when it is closed."""
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(str(error)) from None
    if pygame.display.get_driver() == "offscreen":
        raise NoDisplay("no display was found")
    room = Vector2(pygame.display.get_desktop_sizes()[0]) * 0.9
    size = Vector2(LEAST_SIZE) * max(1, min(room.x / LEAST_SIZE[0], room.y / LEAST_SIZE[1]))
    window = pygame.Window(game.scenario.title, size, resizable=True, allow_high_dpi=True)
    window.minimum_size = (960, 540)
    window.set_icon(sprites.art("flame", 64, INK, BRIGHT))
    app, clock, full = App(game, window.get_surface(), brief=brief), pygame.Clock(), False
    drew = True
    while app.stage.screens:
        # With nothing moving, the window sleeps until something happens.
        events = pygame.event.get() if drew else [pygame.event.wait(), *pygame.event.get()]
        if any(event.type == pygame.KEYDOWN and event.key == pygame.K_F11 for event in events):
            full = not full
            window.set_fullscreen(desktop=True) if full else window.set_windowed()
        app.surface = window.get_surface()
        app.density = app.surface.width / window.size[0]
        if drew := app.step(events, time.monotonic()):
            window.flip()
            clock.tick(_FRAME_RATE)
    window.destroy()
