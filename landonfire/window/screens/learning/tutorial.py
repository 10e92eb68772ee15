"""The tutorial: real games from set positions, with a coach who watches and never forbids."""

from ....rules.queries import Panel
from ....saves.catalogue import catalogue
from ...session.lessons import LessonProgress, Task, lessons
from ..dialog import Choice, confirm
from ..screen import ScreenStack
from ..setup.new_game import NewGame
from .coach_note import CoachedPlay, CoachNote

_ASTRAY = Task(
    say="That has gone another way, and there is no harm in it. Undo if you can, start this lesson "
    "again, or go on to the next."
)


class Tutorial(CoachedPlay):
    def __init__(self, stack: ScreenStack, number: int = 0) -> None:
        scenario, self._lessons = lessons()
        self._number, self._lesson = number, self._lessons[number]
        super().__init__(stack, self._lesson.game(scenario), autosave=None)
        self.controller.set_click_mode("march")  # the lessons take one order at a time
        self._progress = LessonProgress(self._lesson, self.controller)
        self._place = 0
        self.task = self._lesson.tasks[0]

    @property
    def standing(self) -> tuple[()]:
        return ()

    def update(self, now: float) -> bool:
        moving, tasks, before = super().update(now), self._lesson.tasks, self.task
        if not self.controller.waiting:
            self._place = min(self._progress.place(), len(tasks) - 1)
            task = tasks[self._place]
            self.task = task if task.possible(self.controller) else _ASTRAY
        self.note = self._make_note()
        return moving or self.task is not before

    def show_ending(self) -> None:
        self._ending_shown = True

    def warnings(self) -> list[str]:
        return self.loss_warnings()

    def menu(self) -> None:
        leave = Choice("confirm", "Leave", self._stack.go_home)
        confirm(self._stack, "Leave the tutorial?", ["You can come back to it at any time."], leave)

    def _go_to(self, number: int) -> None:
        if number < len(self._lessons):
            self._stack.show(Tutorial(self._stack, number))
        else:
            self._stack.go_home()
            self._stack.push(NewGame(self._stack, catalogue().flagship))

    def _next(self) -> None:
        if self._place + 1 < len(self._lesson.tasks):
            self._progress.pass_over()
        else:
            self._go_to(self._number + 1)

    def _make_note(self) -> CoachNote:
        task, controller, number = self.task, self.controller, self._number
        astray, last = task is _ASTRAY, self._place + 1 == len(self._lesson.tasks)
        unchosen = task.general not in ("", controller.chosen) and controller.panel == Panel.ORDERS
        choices = [Choice("again", "Start again", lambda: self._go_to(number))]
        if astray or not last:
            choices.append(Choice("skip-lesson", "Skip lesson", lambda: self._go_to(number + 1)))
        if not (task.has_goal or astray):
            final = number + 1 == len(self._lessons)
            label = ("Play a game" if final else "Next lesson") if last else "Next"
            choices.append(Choice("next", label, self._next))
        return CoachNote(
            self._lesson.title,
            task.say,
            show=(f"general:{task.general}",) if unchosen else task.show,
            choices=choices,
            main="again" if astray else "next",
            place=f"{number + 1} of {len(self._lessons)}",
        )
