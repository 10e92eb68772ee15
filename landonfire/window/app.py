"""The window: it turns pygame's events into presses on hotspots, and draws when it must."""

import gc
from collections.abc import Callable, Iterable
from pathlib import Path

import pygame
from pygame import Vector2

from ..saves.user_folder import log_error
from .screens.dialog import Choice, confirm, tell
from .screens.dropped_files import open_dropped
from .screens.game.replay import Replay
from .screens.learning.debrief import DebriefScreen
from .screens.learning.first_game import play_screen_for
from .screens.screen import Screen, ScreenStack
from .screens.title import Title
from .ui import focus, keyboard
from .ui.canvas import Canvas, Dress, Hotspot, Point, scale_for
from .ui.magnifier import Magnifier
from .ui.theme import BLUE, BRIGHT
from .ui.tooltip import draw_tooltip

_DRAG = 8  # units that the mouse moves before a press becomes a drag
_DOUBLE_CLICK = 0.35  # seconds
_SWEEPS = 100  # of young objects, after which all are searched for garbage
_MAY_REPEAT = {"backspace", "delete", "tab", "page up", "page down", *focus.ARROWS}


class App:
    """Everything but the operating system's window, so that tests can drive it."""

    def __init__(self, surface: pygame.Surface, *, paced: bool = False) -> None:
        """With `paced`, steps come in real time, and heavy drawing is spread over several."""
        pygame.font.init()
        self._paced, self.unfinished = paced, False
        if paced:  # A full search would stall a frame, so it waits until the window is idle.
            gc.set_threshold(*gc.get_threshold()[:2], 20 * _SWEEPS)
        self.stack = ScreenStack(Title, play_screen_for, Replay, DebriefScreen)
        self.surface = surface
        self.density = 1.0  # pixels to each of the mouse's points
        self.hotspots: list[Hotspot] = []
        self.sheet = surface  # Large text may make this larger than the window.
        self._scale = 1.0
        self._magnifier, self._magnifier_beneath = Magnifier(), Magnifier()
        self._now = 0.0
        self._mouse: Point | None = None
        self._held: set[int] = set()
        self._pressed: tuple[Point, str] | None = None
        self._dragging = self._carrying = False
        self._closed: tuple[float, Point] = (-1, (0, 0))  # when and where a click changed screen
        self._quiet = ""  # The hotspot just pressed, whose tooltip would hide the result.
        self._news: object = None
        self._hushed = False  # something has happened since the player last pointed
        self._spent = ""  # the text of a key that was taken as a command
        self._drawn: Screen | None = None
        self._asking_to_quit: Screen | None = None  # closing again is then obeyed
        self._beneath: tuple[object, pygame.Surface] | None = None

    def step(self, events: Iterable[pygame.Event], now: float) -> bool:
        """Handle the events, and draw if anything changed. Return whether it drew."""
        screens, changed, self._now = self.stack.screens, self.unfinished, now
        for event in keyboard.with_their_text(events):
            if not screens:
                return False
            changed |= screens[-1].update(now)
            if event.type not in (pygame.MOUSEMOTION, pygame.KEYUP):
                # Otherwise this event might leave a game with an order unsaved.
                changed |= self.save_changes()
            if changed and event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
                self._draw(paced=False)  # so that a press meets today's hotspots
            changed |= self._handle(event)
        if screens and (screens[-1].update(now) | changed or self._drawn is not screens[-1]):
            self._draw(paced=self._paced)
            return True
        return False

    def do_idle_work(self) -> bool:
        """Do a little work while no frame is needed. Return whether there was any."""
        if any(screen.do_idle_work() for screen in self.stack.screens[-1:]):
            return True
        if is_due := gc.get_count()[2] > _SWEEPS:
            gc.collect()
        return is_due

    def save_changes(self) -> bool:
        """Let every screen save its changes. Return whether that calls for another frame."""
        stack = self.stack
        before = stack.unsaved, len(stack.screens)
        for screen in stack.screens.copy():
            screen.save_changes()
        news = before != (stack.unsaved, len(stack.screens))
        self.unfinished |= news
        return news

    def recover(self, error: Exception) -> None:
        """Log an error and go to the title screen, since the game in memory may be half changed."""
        try:
            logged = f"The details are in {log_error(error)}"
        except OSError:
            logged = f"No log could be written. The error was: {error!r:.300}"
        self.sheet.set_clip(None)
        self.stack.go_home()
        kept = (
            "Your game is kept as it stood at its last autosave: choose Continue. A scenario is "
            "kept as it stood at its last change."
        )
        tell(self.stack, "Something went wrong", kept, logged)

    def _pointed(self) -> Hotspot | None:
        if key := self.stack.focus:
            return next((spot for spot in self.hotspots if spot.key == key), None)
        mouse = self._mouse
        under = (spot for spot in reversed(self.hotspots) if mouse and spot.box.collidepoint(mouse))
        return next(under, None)

    def _pointed_key(self) -> str:
        spot = self._pointed()
        return spot.key if spot else ""

    def _handle(self, event: pygame.Event) -> bool:
        screen = self.stack.screens[-1]
        match event.type:
            case pygame.QUIT if self.stack.unsaved and screen is not self._asking_to_quit:
                leave = Choice("confirm", "Quit", self.stack.quit)
                confirm(self.stack, "Quit, and lose this game?", [self.stack.unsaved], leave)
                self._asking_to_quit = self.stack.screens[-1]
            case pygame.QUIT:
                self.stack.quit()
            case pygame.MOUSEMOTION:
                return self._move(screen, event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._move(screen, event.pos)
                self._pressed, self._dragging = (self._units(event.pos), self._pointed_key()), False
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                self._move(screen, event.pos)
                if rule := self._rule():
                    screen.read(rule)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._release(screen)
            case pygame.MOUSEWHEEL if self._mouse:
                screen.wheel(self._mouse, event.y)
            case pygame.KEYDOWN:
                self._key_down(screen, event)
            case pygame.KEYUP:
                self._held.discard(keyboard.place_of(event))
                return False
            case pygame.TEXTINPUT if screen.field and event.text != self._spent:
                self._spent = ""
                screen.field.type(event.text)
            case pygame.DROPFILE:
                open_dropped(self.stack, Path(event.file))
            case pygame.WINDOWLEAVE:
                self._mouse = None
            case pygame.WINDOWFOCUSLOST:
                self._held.clear()
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED:
                pass
            case _:
                return False
        return True

    def _through(self, magnifier: Callable[[float], float], at: Point) -> Point:
        """Return a pixel position as the magnifier moves it."""
        if self._magnifier.zoom == 1:
            return at
        width, height = self.surface.size
        return magnifier(at[0] / width) * width, magnifier(at[1] / height) * height

    def _units(self, position: Point) -> Point:
        pixel = position[0] * self.density, position[1] * self.density
        x, y = self._through(self._magnifier.across_sheet, pixel)
        return x * self._magnifier.zoom / self._scale, y * self._magnifier.zoom / self._scale

    def pointer_at(self, at: Point) -> Point:
        """Return where the mouse must be to point at a position in layout units."""
        unit = self._scale / self._magnifier.zoom
        x, y = self._through(self._magnifier.across_window, (at[0] * unit, at[1] * unit))
        return x / self.density, y / self.density

    def _move(self, screen: Screen, position: Point) -> bool:
        hushed, self._hushed = self._hushed, False
        before = self._pointed_key(), self.stack.focus
        last, at = self._mouse, self._units(position)
        self._mouse, self.stack.focus = at, ""
        if self._pressed and last:
            self._dragging |= Vector2(at).distance_to(self._pressed[0]) > _DRAG
            if self._dragging and screen.pick_up(self._pressed[1]):
                self._pressed, self._carrying = None, True
        if self._pressed and last:
            by = at[0] - last[0], at[1] - last[1]
            # Where nothing can be dragged, a hand that slips has still clicked.
            self._dragging = self._dragging and screen.drag(self._pressed[0], at, by)
        moved = screen.point(at) or hushed or self._dragging_now or self._magnifier.zoom > 1
        return moved or (self._pointed_key(), "") != before

    @property
    def _dragging_now(self) -> bool:
        return self._pressed is not None and self._dragging

    def _release(self, screen: Screen) -> None:
        pressed, self._pressed = self._pressed, None
        if self._carrying:
            self._carrying, self._quiet = False, self._pointed_key()
            screen.put_down(self._quiet)
        if pressed and self._dragging:
            screen.let_go()
        if not pressed or self._dragging or pressed[1] != self._pointed_key():
            return
        # The second half of a double click must not fall on whatever the first uncovered.
        when, where = self._closed
        if self._now - when > _DOUBLE_CLICK or Vector2(where).distance_to(pressed[0]) > _DRAG:
            self._press(screen)
            if screen not in self.stack.screens[-1:]:
                self._closed = self._now, pressed[0]

    def _rule(self) -> str:
        spot = self._pointed()
        return spot.tip().cited if spot and spot.tip else ""

    def _press(self, screen: Screen) -> None:
        spot = self._pointed()
        if spot and self._drawn is screen and screen.accepts(spot.key):
            self._quiet = spot.key
            if spot.action:
                spot.action()
            elif rule := self._rule():
                screen.read(rule)

    def _key_down(self, screen: Screen, event: pygame.Event) -> None:
        name, place, focused = keyboard.name_of(event), keyboard.place_of(event), self.stack.focus
        if place in self._held and name not in _MAY_REPEAT:
            return
        self._held.add(place)
        if keyboard.is_composing(event):
            self._spent = ""
            return
        self._key(screen, name, event.mod)
        self._hushed &= self.stack.focus == focused
        # A key's text comes after it, and must not land in a field if the key was a command.
        command = (
            screen not in self.stack.screens[-1:]
            or keyboard.has_command(event.mod)
            or (name == "space" and focused and not focused.startswith("field:"))
        )
        self._spent = keyboard.typed_by(event) if command else ""

    def _key(self, screen: Screen, name: str, mod: int) -> None:
        stack, shift, command = self.stack, bool(mod & pygame.KMOD_SHIFT), keyboard.has_command(mod)
        focused = self._pointed() if stack.focus else None
        typing = focused is not None and focused.key.startswith("field:")
        if screen.field and ((command and name == "v") or (shift and name == "insert")):
            screen.field.type(" ".join(keyboard.clipboard_text().split()))
        elif screen.field and command and name == "a":
            screen.field.select_all()
        elif command:
            screen.key(f"ctrl+shift+{name}" if shift else f"ctrl+{name}")
        elif name == "f11":
            full = stack.settings.display == "window"
            stack.preferences.change(display="full screen" if full else "window")
        elif name == "f1":
            screen.read(self._rule())
        elif name == "backspace" and screen.field:
            screen.field.erase()
        elif screen.field and screen.field.key(name):
            pass
        elif name == "tab":
            if screen.field and not focused:  # it is as if the focus were where the caret is
                focused = next((spot for spot in self.hotspots if spot.key == screen.home), None)
            self._focus_on(focus.next_stop(self.hotspots, focused, screen.home, backward=shift))
        elif name in focus.ARROWS and focused:
            self._focus_on(focus.next_in_direction(self.hotspots, focused, name))
        elif name == "return" and focused and not typing:
            self._press(screen)
        elif not screen.key(name):
            if name in focus.ARROWS:
                self._focus_on(focus.first_stop(self.hotspots, screen.home))
            elif name == "space" and focused and not typing:
                self._press(screen)

    def _focus_on(self, spot: Hotspot | None) -> None:
        if spot:
            self.stack.focus = spot.key
            if spot.action and spot.key.startswith("field:"):
                spot.action()

    def _draw(self, *, paced: bool) -> None:
        stack, screen = self.stack, self.stack.screens[-1]
        self._scale = scale_for(self.surface, stack.settings.text_size)
        self.sheet = self._magnifier.sheet(self.surface, self._scale, screen.least)
        if screen.news != self._news:
            self._news, self._hushed = screen.news, screen.news is not None
        if screen is not self._drawn:
            self.hotspots = []
        # What is under the mouse is known only once the frame is laid out, so it may take two.
        for _ in range(2):
            pointed = self._pointed_key()
            self._draw_beneath()
            canvas = Canvas(self.sheet, self._scale, self._now, pointed, Dress.of(stack.war))
            canvas.paced = paced
            screen.draw(canvas)
            self.hotspots, self._drawn = canvas.hotspots, screen
            self.unfinished = canvas.unfinished
            if self._pointed_key() == pointed:
                break
        if self._quiet != self._pointed_key():
            self._quiet = ""
        spot = self._pointed()
        at = spot.box.center if spot and stack.focus else self._mouse or canvas.box.center
        canvas.sight = self._magnifier.sight(canvas.box, at)
        if spot:
            if stack.focus:
                canvas.outline(spot.box.inflate(8, 8), BRIGHT, 4.5, 5)
                canvas.outline(spot.box.inflate(6, 6), BLUE, 2.5, 4)
            if spot.tip and not (self._quiet or self._hushed or screen.busy or self._dragging_now):
                draw_tooltip(canvas, spot.tip(), spot.box, by_keys=bool(stack.focus))
        self._magnifier.show(canvas, self.surface)

    def _draw_beneath(self) -> None:
        """Draw the screen behind a dialog. It stands still, so its picture is cached."""
        *under, top = self.stack.screens
        if top.covers:
            self._beneath = None
            return
        wanted = (top, under, self.sheet.size, self.stack.settings)
        if self._beneath and self._beneath[0] == wanted:
            self.sheet.blit(self._beneath[1])
            return
        screen = next(screen for screen in reversed(under) if screen.covers)
        sheet = self._magnifier_beneath.sheet(self.sheet, self._scale, screen.least)
        screen.draw(Canvas(sheet, self._scale, self._now, dress=Dress.of(screen.war)))
        if sheet is not self.sheet:
            self.sheet.blit(sheet, sheet.get_rect(center=self.sheet.get_rect().center))
        canvas = Canvas(self.sheet, self._scale)
        canvas.veil(canvas.box, "#120a05", 0.6)
        self._beneath = wanted, self.sheet.copy()
