"""The replay viewer. It shows a save's stored reports, so it needs none of today's rules."""

from collections.abc import Callable
from functools import partial

from ....game import Game, rewound_game
from ....rules.queries import script_words
from ....text import glossary
from ....text.chronicle import turn_starts
from ....text.log import ending_line
from ....world import reports as r
from ...panels.battle.orders import draw_battle
from ...panels.order_buttons import draw_roll
from ...session.controller import Spectator
from ...session.playback import DICE_REPORTS
from ...ui.canvas import Box, Canvas, Point, Tip
from ...ui.theme import ASIDE, BODY, FAINT, HEADING, INK, SCARLET, SHADE, SMALL
from ...ui.widgets import button, cut_bottom, cut_top, panel, split_columns
from ..dialog import tell
from ..menus.record import REPLAY_MARK
from ..screen import ScreenStack
from .game_screen import GAP, GameScreen


class Replay(GameScreen):
    def __init__(self, stack: ScreenStack, game: Game) -> None:
        super().__init__(stack, Spectator(game))
        self._entries = game.history
        self.running = False
        self._turns = turn_starts(game)
        self._stops = sorted({1, *self._turns.values(), len(self._entries)})
        self._track = Box()
        self.seek(1)

    @property
    def speed(self) -> str:
        """The speed of playback. It is never instant while running, or nothing could be seen."""
        return "fast" if self.running and super().speed == "instant" else super().speed

    @property
    def busy(self) -> bool:
        return self.running or super().busy

    def seek(self, place: int) -> None:
        """Show the game after `place` entries of its history, of which the set-up is the first."""
        self.place, self.running = max(1, min(len(self._entries), place)), False
        self.controller.playback.seek(self.place)
        self.overlay.start_afresh()
        self._follow()

    def _follow(self) -> None:
        order = self._entries[self.place - 1].order
        self.controller.chosen, self.controller.spotlight = order.general if order else "", None

    def step(self) -> None:
        self.controller.playback.skip()
        if self.place < len(self._entries):
            self.controller.playback.play(self._entries[self.place].reports)
            self.place += 1
            self._follow()

    def _turn(self, way: int) -> None:
        ahead = [stop for stop in self._stops[::way] if (stop - self.place) * way > 0]
        self.seek(ahead[0] if ahead else self.place)

    def _run(self) -> None:
        running = not self.running
        if running and self.place == len(self._entries):
            self.seek(1)
        self.running = running

    def update(self, now: float) -> bool:
        if self.running and not self.controller.playback.busy:
            self.running = self.place < len(self._entries)
            self.step()
            return super().update(now) | True
        return super().update(now)

    def _take_over(self) -> None:
        if self.controller.game.outcome and self.place == len(self._entries):
            tell(self._stack, "The game is over", "Step back to any earlier position to take over.")
        elif game := rewound_game(self.controller.game, self.place):
            self._stack.begin(game)
        else:
            why = "This game was played under other rules. Take over from the start of a turn."
            tell(self._stack, "Not from here", why)

    def _leave(self) -> None:
        self._stack.pop()
        if not self._stack.screens:
            self._stack.go_home()

    def keys(self) -> dict[str, Callable[[], object]]:
        return super().keys() | {
            "left": lambda: self.seek(self.place - 1),
            "right": self.step,
            "page up": partial(self._turn, -1),
            "page down": partial(self._turn, 1),
            "home": partial(self.seek, 1),
            "end": partial(self.seek, len(self._entries)),
            "space": self._run,
            "t": self._take_over,
            "escape": self._leave,
        }

    def drag(self, start: Point, at: Point, by: Point) -> bool:
        if not self._track.collidepoint(start):
            return super().drag(start, at, by)
        cell = int((at[0] - self._track.left) / self._track.width * len(self._stops))
        if (stop := self._stops[max(0, min(len(self._stops) - 1, cell))]) != self.place:
            self.seek(stop)
        return True

    def prompt(self) -> str:
        last = self._entries[self.place - 1].reports[-1:]
        if last and isinstance(last[0], r.GameEnded):
            return ending_line(self.controller.scenario, last[0])
        log = self.controller.playback.log
        return log[-1].text if log and self.place > 1 else "The game is about to begin."

    def draw_left(self, canvas: Canvas, column: Box) -> None:
        playback, controls = self.controller.playback, cut_bottom(column, 196, GAP)
        rolling = playback.tumble(canvas.now, *DICE_REPORTS)
        state: object = playback.shown, playback.battle, playback.roll, rolling
        self._scene.part("dice", column, state, self._dice)
        state = self.place, self.running, self._stack.settings.speed
        self._scene.part("controls", controls, state, self._controls)

    def _dice(self, canvas: Canvas, sheet: Box) -> None:
        controller, box = self.controller, panel(canvas, sheet)
        if controller.playback.battle:
            draw_battle(canvas, controller, box, controller.playback.battle)
            return
        canvas.text("Replay", cut_top(box, 24, 2).midleft, HEADING)
        level = f", {controller.scenario.difficulty}" if controller.scenario.difficulty else ""
        about = f"{controller.scenario.title}{level}, seed {controller.game.seed}"
        canvas.text(about, cut_top(box, 18, 8).midleft, ASIDE.at(13.5), room=box.width)
        asked = controller.shown.question
        if event := controller.scenario.events.get((asked and asked.about) or ""):
            canvas.text(event.name, cut_top(box, 22, 2).midleft, HEADING, room=box.width)
            for course in event.choices.values():
                text = f"“{course.name}”: {script_words(controller.scenario, course.do)}"
                if (height := canvas.height_of(text, SMALL, box.width)) <= box.height:
                    canvas.paragraph(text, cut_top(box, height, 3).topleft, box.width, SMALL)
            return
        if controller.playback.roll:
            draw_roll(canvas, controller, cut_top(box, 26, 6))
        if army := controller.shown.generals.get(controller.chosen):
            hand = glossary.cards(controller.scenario, army.hand)
            text = f"{controller.scenario.generals[army.id].name} holds {hand or 'no card'}."
            canvas.paragraph(text, box.topleft, box.width, BODY)

    def _controls(self, canvas: Canvas, sheet: Box) -> None:
        box, last = panel(canvas, sheet), len(self._entries)
        row = cut_top(box, 18, 3)
        canvas.text(f"Order {self.place - 1} of {last - 1}", row.midleft, BODY)
        canvas.text("Click or drag to a turn", row.midright, ASIDE, "right")
        self._scrubber(canvas, cut_top(box, 34, 8))
        keys = self.keys()
        steps = (
            ("turn-back", "◀◀", "The turn before (Page Up)", "page up", self.place > 1),
            ("step-back", "◀", "One order back (Left)", "left", self.place > 1),
            ("step", "▶", "One order on (Right)", "right", self.place < last),
            ("turn-on", "▶▶", "The next turn (Page Down)", "page down", self.place < last),
        )
        places = split_columns(cut_top(box, 32, 6), 4)
        for (key, sign, title, name, able), place in zip(steps, places, strict=True):
            tip = partial(Tip, title)
            button(canvas, key, place, sign, keys[name], tip=tip, enabled=able, size=26)
        run, speed = split_columns(cut_top(box, 32, 8), 2)
        button(canvas, "run", run, "Pause" if self.running else "Play", self._run, note="Space")
        pace = f"Speed: {self._stack.settings.speed}"
        button(canvas, "speed", speed, pace, self.next_speed, note="V")
        leave, take = split_columns(cut_top(box, 36), 2)
        button(canvas, "back", leave, "Leave", self._leave, note="Esc")
        how = ["Play on from this position, as a game of its own. The dice to come are the same."]
        tip, action = partial(Tip, "Take over", how, REPLAY_MARK), self._take_over
        button(canvas, "take-over", take, "Take over", action, note="T", tip=tip, primary=True)

    def _scrubber(self, canvas: Canvas, track: Box) -> None:
        self._track, names = track, {place: str(turn) for turn, place in self._turns.items()}
        cells, rail = list(split_columns(track, len(self._stops), 0)), track.top + 9
        canvas.line((cells[0].centerx, rail), (cells[-1].centerx, rail), FAINT, 1.5)
        for number, (stop, cell) in enumerate(zip(self._stops, cells, strict=True)):
            pointed = canvas.hot(f"stop:{number}", cell, partial(self.seek, stop), group="stops")
            radius = 5 if pointed else 3
            canvas.circle((cell.centerx, rail), radius, INK if stop <= self.place else SHADE)
            canvas.circle((cell.centerx, rail), radius, INK, 0.8)
            if number % (1 + len(cells) // 16) == 0:
                label = names.get(stop, "end" if number else "start")
                canvas.text(label, (cell.centerx, track.bottom - 8), SMALL.at(11.5), "centre")
        number = max(n for n, stop in enumerate(self._stops) if stop <= self.place)
        here, following = self._stops[number], self._stops[number + 1 : number + 2]
        share = (self.place - here) / (following[0] - here) if following else 0
        canvas.circle((cells[number].centerx + share * cells[0].width, rail), 6.5, SCARLET)
