"""One decision of a debrief, made again and then weighed against the bot's."""

from collections.abc import Callable
from functools import partial

from ....lab.debrief import Decision, Lesson, decision_at
from ...session.debriefing import Debriefing
from ...ui.canvas import Box, Canvas
from ...ui.theme import ALARM, ASIDE, BODY, GREEN, STRONG
from ..dialog import Choice, Dialog
from ..screen import ScreenStack
from .coach_note import CoachedPlay, CoachNote
from .show_me import ShowMe

_SAME = 3  # chances in 100


class SecondTry(CoachedPlay):
    def __init__(self, stack: ScreenStack, debriefing: Debriefing, lesson: Lesson) -> None:
        super().__init__(stack, lesson.decision.before.copy(), autosave=None)
        self._debriefing, self._lesson = debriefing, lesson
        self._looked_at = self.controller.moves
        self._made: Decision | None = None
        self._write_note(hinted=False)

    def _write_note(self, *, hinted: bool) -> None:
        lesson = self._lesson
        choices = [Choice("leave", "Leave", self.menu), Choice("again", "Start again", self._again)]
        flip = partial(self._write_note, hinted=not hinted)
        choices.append(Choice("hint", "Last time" if hinted else "Hint", flip))
        what = (
            "Give new orders, and end the turn." if lesson.decision.is_orders else "Choose again."
        )
        text = lesson.instead if hinted else f"Last time: {lesson.yours}"
        self.note = CoachNote("A second try", text, what, choices=choices)

    def _again(self) -> None:
        self._stack.pop()
        self._stack.push(SecondTry(self._stack, self._debriefing, self._lesson))

    def menu(self) -> None:
        self._stack.pop()

    def update(self, now: float) -> bool:
        controller, decision = self.controller, self._lesson.decision
        if not self._made and self._looked_at != controller.moves:
            self._looked_at, game = controller.moves, controller.game
            asked = game.view().question
            if not (asked and asked.kind == "orders" and game.turn == decision.turn):
                self._made = decision_at(game, decision.start)
            if self._made:  # It is weighed while the rest of the turn is being shown.
                self._debriefing.judge(self._made)
        moving = super().update(now)
        if self._made and not (controller.waiting or self._ending_shown):
            self.show_ending()
            return True
        return moving

    def show_ending(self) -> None:
        self._ending_shown = True
        self.advisor.dismiss()
        self._stack.push(Verdict(self._stack, self._debriefing, self._lesson, self._again))


def _progress_words(points: int) -> str:
    if abs(points) <= _SAME:
        return "That is about as good as your first try."
    way = "better" if points > 0 else "worse"
    return f"That is {way} than your first try, by about {abs(points)} chances in 100."


class Verdict(Dialog):
    figure_height = 220

    def __init__(
        self, stack: ScreenStack, debriefing: Debriefing, lesson: Lesson, again: Callable[[], None]
    ) -> None:
        choices = [
            Choice("back", "Play on"),
            Choice("show-me", "Show me", lambda: stack.push(ShowMe(stack, lesson)), closes=False),
            Choice("again", "Try once more", again),
            Choice("leave", "The debrief", stack.pop),
        ]
        super().__init__(stack, "Your second try", [], choices, 720)
        self._debriefing, self._first = debriefing, lesson
        self._seen: object = None

    def update(self, now: float) -> bool:
        seen, self._seen = self._seen, self._debriefing.state
        return seen != self._seen

    def figure(self, canvas: Canvas, box: Box) -> None:
        debriefing, verdict = self._debriefing, self._debriefing.verdict
        if not verdict:
            waiting = "A bot is playing on from your new position."
            canvas.paragraph(
                debriefing.trouble or waiting, box.midleft, box.width, ASIDE.at(17), "centre"
            )
            return
        gained = round(100 * (verdict.gain.value - self._first.gain.value))
        worse = gained < -_SAME
        y, style = box.top + 4, STRONG.at(20).in_(ALARM if worse else GREEN)
        told = verdict.sentence if verdict.gain.is_clear else f"{verdict.yours} {verdict.instead}"
        for text in (_progress_words(gained), f"{verdict.heading}.", told):
            y = canvas.paragraph(text, (box.left, y), box.width, style) + 8
            style = BODY.at(15.5)
