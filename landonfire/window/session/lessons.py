"""The tutorial's lessons, from data/tutorial.toml, and how far the player has got in one."""

from ...game import Game, start_from
from ...rules.queries import Panel, Position, parse_order
from ...scenario import Scenario, load_scenario
from ...scenario.files.documents import read_toml
from ...scenario.resources import shipped_folder
from ...scenario.validation import validate_as
from ...scenario.value_types import section
from ...world import reports as r
from .controller import Controller
from .order_sequences import panel_of


@section
class Task:
    """One thing to do. With no goal, it is only to be read."""

    say: str
    show: tuple[str, ...] = ()
    """Hotspots to point out."""
    choose: str = ""
    reach: tuple[str, ...] = ()
    """A general, and the town that he is to march to."""
    give: str = ""
    """An order, as it is written."""
    see: str = ""
    """A kind of report."""

    @property
    def general(self) -> str:
        """The general who must be chosen to do it."""
        return self.choose or "".join(self.reach[:1] or self.give.split()[1:2])

    @property
    def has_goal(self) -> bool:
        return bool(self.choose or self.reach or self.give or self.see)

    def done(self, controller: Controller) -> bool:
        entries = controller.game.history[1:]
        reports = [report for entry in entries for report in entry.reports]
        if self.reach:
            return self.reach in [(m.general, m.town) for m in reports if isinstance(m, r.Moved)]
        if self.give:
            return any(str(entry.order) == self.give for entry in entries)
        seen = {type(report).__name__ for report in reports}
        return controller.chosen == self.choose or self.see in seen

    def possible(self, controller: Controller) -> bool:
        game, view = controller.game, controller.game.view()
        if view.question is None:
            return not self.has_goal
        if panel_of(game) != Panel.ORDERS or not self.has_goal:
            return True  # whatever is being asked comes first
        if self.reach:
            return self.reach[1] in game.routes(self.reach[0])
        if self.give:
            return parse_order(self.give, controller.scenario) in controller.legal
        return self.choose in view.generals or game.turn == 1


@section
class Lesson:
    title: str
    seed: int
    given: Position
    tasks: tuple[Task, ...]

    def game(self, scenario: Scenario) -> Game:
        return start_from(scenario, self.given, self.seed)


def lessons() -> tuple[Scenario, tuple[Lesson, ...]]:
    scenario, document = load_scenario(), read_toml(shipped_folder("data/tutorial.toml"))
    found, misfits = validate_as(tuple[Lesson, ...], document["lessons"], scenario.known)
    assert found, misfits
    return scenario, found


class LessonProgress:
    """How far a lesson has got. It reads the game, so tasks may be done in any order, or undone."""

    def __init__(self, lesson: Lesson, controller: Controller) -> None:
        self._tasks, self._controller = lesson.tasks, controller
        self._passed: set[int] = set()  # tasks that leave no mark on the game

    def place(self) -> int:
        """Return the index of the current task, or the number of tasks once all are done."""
        done = [n for n, task in enumerate(self._tasks) if task.done(self._controller)]
        self._passed.update(n for n in done if self._tasks[n].choose)
        # To have done a later task is to have got past the reading before it.
        furthest = max((n for n in done if not self._tasks[n].choose), default=-1)
        ahead = range(furthest + 1, len(self._tasks))
        return next((n for n in ahead if n not in {*done, *self._passed}), len(self._tasks))

    def pass_over(self) -> None:
        self._passed.add(self.place())
