"""The bot's own turn from a debrief, played a step at a time, with the reason for each."""

from collections.abc import Callable, Iterable
from itertools import groupby

from ....lab.debrief import Lesson
from ....players.planner import Plan
from ....players.planner.lookahead import Thinking
from ....players.reasons import reason
from ....rules.queries import Order
from ..dialog import Choice
from ..screen import ScreenStack
from .coach_note import CoachedPlay, CoachNote

_MAY_PRESS = ("leave", "next", "skip", "speed", "moment", "look", "menu", "coming")
_MAY_STRIKE = ("return", "n", "escape", "space", "v", "k", "w", "l", "=", "-")


def steps_of(orders: Iterable[Order]) -> list[tuple[Order, ...]]:
    """Group orders so that a march of several links is one step."""
    steps: list[tuple[Order, ...]] = []
    for marcher, run in groupby(orders, lambda o: o.verb in ("move", "sail") and o.general):
        given = tuple(run)
        steps += [given] if marcher else [(order,) for order in given]
    return steps


class ShowMe(CoachedPlay):
    def __init__(self, stack: ScreenStack, lesson: Lesson) -> None:
        super().__init__(stack, lesson.decision.before.copy(), autosave=None)
        entries = lesson.shown.history[lesson.decision.start :]
        self._steps = steps_of(entry.order for entry in entries if entry.order)
        self._lesson, self._place = lesson, 0
        self._telling, self._is_told = self._tell(), False

    @property
    def standing(self) -> tuple[()]:
        return ()

    def accepts(self, key: str) -> bool:
        return key in _MAY_PRESS

    def pick_up(self, key: str) -> bool:
        return False

    def keys(self) -> dict[str, Callable[[], object]]:
        return {name: action for name, action in super().keys().items() if name in _MAY_STRIKE}

    def menu(self) -> None:
        self._stack.pop()

    def show_ending(self) -> None:
        self._ending_shown = True

    def prompt(self) -> str:
        return "The bot is in command. Press Next, or N, for each of its orders."

    def update(self, now: float) -> bool:
        moving = super().update(now)
        if self._is_told or self.controller.waiting:
            return moving
        try:
            next(self._telling)
        except StopIteration as done:
            self.note, self._is_told = done.value, True
        return True

    def _tell(self) -> Thinking[CoachNote]:
        """Work out the note for the next step, a little in each frame."""
        title, leave = "The bot’s way", Choice("leave", "The debrief", self.menu)
        if self._place == len(self._steps):
            text = f"That was one throw of the dice. {self._lesson.effect}"
            return CoachNote(title, text, choices=[leave], main="leave")
        step = self._steps[self._place]
        self.controller.choose(step[0].general)
        why = yield from reason(self.controller.game, Plan(step))
        show = [f"town:{step[-1].town}"] if step[-1].town else []
        choices = [leave, Choice("next", "Next", self._next)]
        place = f"{self._place + 1} of {len(self._steps)}"
        return CoachNote(title, why, "", show, choices, "next", place)

    def _next(self) -> None:
        if self.controller.waiting:
            self.controller.playback.skip()
        elif self._is_told and self._place < len(self._steps):
            self.controller.give(*self._steps[self._place])
            self._place += 1
            self._telling, self._is_told = self._tell(), False
