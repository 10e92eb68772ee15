"""The positions: their list, and the playing of one."""

from datetime import date
from functools import partial

from ....saves.folder import why_unwritten
from ....saves.record import Puzzled, add_to_record, read_record, record_folder
from ...session.puzzles import is_over, puzzles
from ...ui.canvas import Box, Canvas
from ...ui.scrolling import Scroller
from ...ui.theme import ALARM, ASIDE, BODY, BRIGHT, GOLD, GREEN, HEADING, INK, RULE, STRONG
from ...ui.widgets import across, cut, tile
from ..dialog import Choice, Dialog, Page
from ..menus.record import warn_of_damage
from ..screen import Stage
from .note import Note, Taught

_ROW = 78


def _set_up(stage: Stage, name: str, *, hinted: bool = False) -> None:
    stage.show(Position(stage, name, hinted=hinted))


def _to_the_list(stage: Stage) -> None:
    stage.go_home()
    stage.push(Positions(stage))


class Position(Taught):
    def __init__(self, stage: Stage, name: str, *, hinted: bool = False) -> None:
        self._name, self._puzzle = name, puzzles()[name]
        super().__init__(stage, self._puzzle.game(), autosave=None)
        self._helped = False
        self._write_note(hinted=hinted)

    def _write_note(self, *, hinted: bool) -> None:
        puzzle, names, self._hinted = self._puzzle, list(puzzles()), hinted
        choices = [
            Choice("leave", "Leave", self.menu),
            Choice("again", "Start again", self._again),
            *[Choice("hint", "Hint", partial(self._write_note, hinted=True))] * (not hinted),
        ]
        text = puzzle.hint if hinted else puzzle.brief
        place = f"{names.index(self._name) + 1} of {len(names)}"
        goal = puzzle.goal.words(self.controller.scenario)
        self.note = Note(puzzle.title, text, goal, choices=choices, place=place)

    def _again(self) -> None:
        _set_up(self._stage, self._name, hinted=self._hinted)

    def update(self, now: float) -> bool:
        moving = super().update(now)
        self._helped |= self.advisor.in_command
        if is_over(self.controller.game) and not (self.controller.waiting or self._ending_shown):
            self.show_ending()
            return True
        return moving

    def warnings(self) -> list[str]:
        return []

    def menu(self) -> None:
        _to_the_list(self._stage)

    def show_ending(self) -> None:
        self._ending_shown, stage = True, self._stage
        self.advisor.dismiss()
        leave, again = (
            Choice("leave", "All positions", self.menu),
            Choice("again", "Try again", self._again),
        )
        missed = self._puzzle.goal.missed(self.controller.game)
        if missed or self._helped:
            text = [(missed or "The advisor has done it. Now can you?", STRONG.at(17))]
            stage.push(Dialog(stage, "Not this time", text, [leave, again]))
            return
        text = [(self._puzzle.lesson, BODY.at(17))]
        try:
            add_to_record(Puzzled(date=date.today().isoformat(), position=self._name))
        except OSError as error:
            text.append((why_unwritten(record_folder(), error), BODY.in_(ALARM)))
        later = list(puzzles())[list(puzzles()).index(self._name) + 1 :]
        onward = [Choice("next", "The next", partial(_set_up, stage, name)) for name in later[:1]]
        stage.push(Dialog(stage, "Solved", text, [leave, *onward]))


class Positions(Page):
    scroller: Scroller

    def __init__(self, stage: Stage) -> None:
        about = "One turn each, and no luck needed. Each holds something that wins games."
        super().__init__(stage, "Positions", [(about, ASIDE.at(15))], width=1040)
        self._record, self._puzzles, self.scroller = read_record(), puzzles(), Scroller()
        self.figure_height = _ROW * -(-len(self._puzzles) // 2) + 8

    def update(self, now: float) -> bool:
        return warn_of_damage(self._stage, self._record)

    def figure(self, canvas: Canvas, box: Box) -> None:
        columns, names = 1 if canvas.cramped else 2, list(self._puzzles)
        rows = [names[n : n + columns] for n in range(0, len(names), columns)]
        for _, shelf, row in self.scroller.rows(
            canvas, box, rows, lambda _: _ROW - 14 * canvas.cramped
        ):
            for name, place in zip(shelf, across(cut(row, row.height - 6), columns), strict=False):
                self._card(canvas, place, name, names.index(name) + 1)

    def _card(self, canvas: Canvas, box: Box, name: str, number: int) -> None:
        puzzle, solved = self._puzzles[name], name in self._record.solved
        box = tile(canvas, f"position:{name}", box, partial(_set_up, self._stage, name))
        at = box.left + 22, box.centery
        canvas.circle(at, 20, GOLD if solved else BRIGHT)
        canvas.circle(at, 20, INK if solved else RULE, 1.4)
        canvas.text(str(number), at, STRONG.at(21), "centre")
        box.update(box.left + 54, box.top, box.width - 54, box.height)
        top = cut(box, 24)
        canvas.text(puzzle.title, top.midleft, HEADING.at(20))
        canvas.text("Solved" * solved, top.midright, STRONG.in_(GREEN), "right")
        text = puzzle.lesson if solved and not canvas.cramped else puzzle.brief
        canvas.paragraph(text, box.topleft, box.width, BODY.at(13.5))
