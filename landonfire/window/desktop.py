"""The operating system's window, and the loop that sleeps while nothing moves."""

import gc
import time
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Vector2

from .app import App
from .screens.screen import ScreenStack
from .ui import sprites
from .ui.canvas import LEAST_SIZE
from .ui.theme import BRIGHT, INK

Opening = Callable[[ScreenStack], object]
_FRAME_RATE = 60
# pygame's own wait for an event wakes every millisecond, which costs more than this does.
_NAP = 20  # milliseconds


class NoDisplay(Exception):
    """There is no screen to open a window on."""


def screenshot(opening: Opening, path: Path, size: tuple[int, int] = (1920, 1080)) -> None:
    """Write the first frame as a PNG. It needs no display, and saves nothing."""
    app = App(pygame.Surface(size))
    app.stack.keeps_games = False
    opening(app.stack)
    app.step((), 0)
    while app.stack.screens[-1].do_idle_work():
        app.step((), 0)
    app.stack.quit()
    sprites.write_png(app.surface, path)


def _open_window() -> pygame.Window:
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(str(error)) from None
    if pygame.display.get_driver() == "offscreen":
        raise NoDisplay("no display was found")
    room = Vector2(pygame.display.get_desktop_sizes()[0]) * 0.9
    size = Vector2(LEAST_SIZE) * max(1, min(room.x / LEAST_SIZE[0], room.y / LEAST_SIZE[1]))
    window = pygame.Window("Land on Fire", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = (960, 540)
    window.set_icon(sprites.art("icon", 64, INK, BRIGHT))
    pygame.key.set_repeat(350, 50)
    return window


def run(opening: Opening) -> None:
    """Open the window, and return when it is closed."""
    window = _open_window()
    app = App(window.get_surface(), paced=True)
    try:
        _loop(window, app, opening)
    finally:  # After Ctrl-C too, the screens must stop their work before Python does.
        app.stack.quit()
        window.destroy()


def _loop(window: pygame.Window, app: App, opening: Opening) -> None:
    clock, display, failing = pygame.Clock(), "window", False
    gc.freeze()  # what is loaded by now stays, and searching it for garbage would stall a frame
    try:
        opening(app.stack)
    except Exception as error:
        app.recover(error)
    while app.stack.screens:
        if display != app.stack.settings.display:
            display = app.stack.settings.display
            window.set_windowed() if display == "window" else window.set_fullscreen(desktop=True)
        try:
            events = pygame.event.get()
            app.surface = window.get_surface()
            app.density = app.surface.width / window.size[0]
            if drew := app.step(events, time.monotonic()):
                window.flip()
            app.save_changes()
            failing = False
            busy = not drew and app.do_idle_work()
        except Exception as error:
            if failing:  # the title screen itself cannot be shown
                raise
            app.recover(error)
            drew, busy, failing = False, False, True
        if drew:
            clock.tick(_FRAME_RATE)
        elif not busy:
            pygame.time.wait(_NAP)
