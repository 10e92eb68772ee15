"""The positions: their list, and the playing of one."""

from datetime import date
from functools import partial

from ....saves.player_record import SolvedPosition, add_to_record, read_record, record_folder
from ....saves.user_folder import why_unwritten
from ...session.puzzles import is_over, puzzles
from ...ui.canvas import Box, Canvas
from ...ui.scrolling import Scroller
from ...ui.theme import ALARM, ASIDE, BODY, BRIGHT, GOLD, GREEN, HEADING, INK, RULE, STRONG
from ...ui.widgets import cut_top, split_columns, tile
from ..dialog import Choice, Dialog, Page
from ..menus.record import warn_of_damage
from ..screen import ScreenStack
from .coach_note import CoachedPlay, CoachNote

_ROW = 78


def _set_up(stack: ScreenStack, name: str, *, hinted: bool = False) -> None:
    stack.show(PositionPlay(stack, name, hinted=hinted))


def _to_the_list(stack: ScreenStack) -> None:
    stack.go_home()
    stack.push(Positions(stack))


class PositionPlay(CoachedPlay):
    def __init__(self, stack: ScreenStack, name: str, *, hinted: bool = False) -> None:
        self._name, self._puzzle = name, puzzles()[name]
        super().__init__(stack, self._puzzle.game(), autosave=None)
        self._helped = False
        self._write_note(hinted=hinted)

    def _write_note(self, *, hinted: bool) -> None:
        puzzle, names, self._hinted = self._puzzle, list(puzzles()), hinted
        choices = [Choice("leave", "Leave", self.menu), Choice("again", "Start again", self._again)]
        if not hinted:
            choices.append(Choice("hint", "Hint", partial(self._write_note, hinted=True)))
        text = puzzle.hint if hinted else puzzle.brief
        place = f"{names.index(self._name) + 1} of {len(names)}"
        goal = puzzle.goal.words(self.controller.scenario)
        self.note = CoachNote(puzzle.title, text, goal, choices=choices, place=place)

    def _again(self) -> None:
        _set_up(self._stack, self._name, hinted=self._hinted)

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
        _to_the_list(self._stack)

    def show_ending(self) -> None:
        self._ending_shown, stack = True, self._stack
        self.advisor.dismiss()
        leave = Choice("leave", "All positions", self.menu)
        again = Choice("again", "Try again", self._again)
        missed = self._puzzle.goal.missed(self.controller.game)
        if missed or self._helped:
            text = [(missed or "The advisor has done it. Now can you?", STRONG.at(17))]
            stack.push(Dialog(stack, "Not this time", text, [leave, again]))
            return
        text = [(self._puzzle.lesson, BODY.at(17))]
        try:
            add_to_record(SolvedPosition(date=date.today().isoformat(), position=self._name))
        except OSError as error:
            text.append((why_unwritten(record_folder(), error), BODY.in_(ALARM)))
        later = list(puzzles())[list(puzzles()).index(self._name) + 1 :]
        onward = [Choice("next", "The next", partial(_set_up, stack, name)) for name in later[:1]]
        stack.push(Dialog(stack, "Solved", text, [leave, *onward]))


class Positions(Page):
    scroller: Scroller

    def __init__(self, stack: ScreenStack) -> None:
        about = "One turn each, and no luck needed. Each holds something that wins games."
        super().__init__(stack, "Positions", [(about, ASIDE.at(15))], width=1040)
        self._record, self._puzzles, self.scroller = read_record(), puzzles(), Scroller()
        self.figure_height = _ROW * -(-len(self._puzzles) // 2) + 8

    def update(self, now: float) -> bool:
        return warn_of_damage(self._stack, self._record)

    def figure(self, canvas: Canvas, box: Box) -> None:
        columns, names = 1 if canvas.cramped else 2, list(self._puzzles)
        rows = [names[n : n + columns] for n in range(0, len(names), columns)]
        height = _ROW - 14 if canvas.cramped else box.height / round(box.height / _ROW)
        for _, shelf, row in self.scroller.rows(canvas, box, rows, lambda _: height):
            for name, place in zip(
                shelf, split_columns(cut_top(row, row.height - 6), columns), strict=False
            ):
                self._card(canvas, place, name, names.index(name) + 1)

    def _card(self, canvas: Canvas, box: Box, name: str, number: int) -> None:
        puzzle, solved = self._puzzles[name], name in self._record.solved
        box = tile(canvas, f"position:{name}", box, partial(_set_up, self._stack, name))
        at = box.left + 22, box.centery
        canvas.circle(at, 20, GOLD if solved else BRIGHT)
        canvas.circle(at, 20, INK if solved else RULE, 1.4)
        canvas.text(str(number), at, STRONG.at(21), "centre")
        box.update(box.left + 54, box.top, box.width - 54, box.height)
        top = cut_top(box, 24)
        canvas.text(puzzle.title, top.midleft, HEADING.at(20))
        canvas.text("Solved" if solved else "", top.midright, STRONG.in_(GREEN), "right")
        text = puzzle.lesson if solved and not canvas.cramped else puzzle.brief
        canvas.paragraph(text, box.topleft, box.width, BODY.at(13.5))
