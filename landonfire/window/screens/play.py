"""The game itself, in three columns."""

from collections.abc import Callable
from functools import partial

from ...game import Game
from ...rules.forecast.outlook import turns_from_capital
from ...rules.notation import Order
from .. import wording
from ..canvas import Box, Canvas, Point, Tip
from ..counsel import Counsel
from ..map.board import Board
from ..panels.advice import draw_advice
from ..panels.battle import draw_battle, draw_losses
from ..panels.cards import draw_hand
from ..panels.generals import draw_generals
from ..panels.log import Log
from ..panels.meters import draw_event, draw_french, draw_meters
from ..panels.orders import draw_orders
from ..table import Table
from ..theme import ALARM, BODY, BRIGHT, GOLD, HEADING, STRONG, TABLE
from ..widgets import across, button, cut, cut_bottom, panel
from ..wording import counted, listed
from .briefing import briefing
from .dialog import Choice, Dialog
from .ending import Ending
from .menu import menu, save_game
from .screen import Screen, Stage

_GAP = 5
# After the turn is ended, or skipped, so long must pass before it can be ended again.
_DOUBLE_CLICK = 0.6


class Play(Screen):
    def __init__(self, stage: Stage, game: Game) -> None:
        self._stage = stage
        self.table = Table(game)
        self._board = Board(self.table)
        self.counsel = Counsel(self.table)
        self._log = Log(self.table)
        self._now = 0.0
        self._last_turn_click = -_DOUBLE_CLICK
        self._ending_shown = False

    def update(self, now: float) -> bool:
        self._now, table = now, self.table
        moving = table.waiting
        moving |= self.counsel.update()
        table.playback.update(now)
        if table.game.outcome is None:
            self._ending_shown = False
        elif not (table.waiting or self._ending_shown):
            self._show_ending()
            return True
        return moving or self.counsel.in_command

    def _show_ending(self) -> None:
        self._ending_shown = True
        self._stage.push(Ending(self._stage, self.table.game, self._watch))

    def _watch(self) -> None:
        self.table.playback.rewind()
        self._ending_shown = False

    def key(self, name: str) -> None:
        table = self.table
        keys: dict[str, Callable[[], object]] = {
            "escape": self._escape,
            "a": self.counsel.ask,
            "space": self._skip,
            "e": self._end_turn,
            "ctrl+z": table.undo,
            "ctrl+y": table.redo,
            "ctrl+s": self._save,
            "f1": self._help,
        }
        for number, general in enumerate(table.scenario.generals, 1):
            keys[str(number)] = partial(table.choose, general)
        if name in keys:
            keys[name]()

    def _escape(self) -> None:
        table, counsel = self.table, self.counsel
        if table.aim or table.notice or counsel.advice or counsel.thinking or counsel.in_command:
            counsel.dismiss()
            table.cancel()
        else:
            self._menu()

    def wheel(self, at: Point, steps: int) -> None:
        if self._board.box.collidepoint(at):
            self._board.zoom(steps, at)
        elif self._log.box.collidepoint(at):
            self._log.scroll(2 * steps)

    def drag(self, start: Point, by: Point) -> None:
        if self._board.box.collidepoint(start):
            self._board.pan(by)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(TABLE)
        whole = canvas.box.inflate(-2 * _GAP, -2 * _GAP)
        side = min(380, whole.width * 0.26)
        left = Box(whole.topleft, (side, whole.height))
        right = Box(whole.right - side + 20, whole.top, side - 20, whole.height)
        middle = Box(left.right + _GAP, whole.top, right.left - left.right - 2 * _GAP, whole.height)
        self._prompt(canvas, cut(middle, 24, 2))
        self._board.draw(canvas, middle)
        self._left(canvas, left)
        view = self.table.playback.shown
        self._right_buttons(canvas, cut_bottom(right, 28, 4))
        draw_advice(canvas, self.table, self.counsel, right)
        for draw in (draw_meters, draw_french, draw_event):
            draw(canvas, view, right)
        if right.height > 40:
            self._log.draw(canvas, right)

    def _asking(self) -> str:
        table, view = self.table, self.table.playback.shown
        if beat := table.playback.beat:
            return beat.text
        if table.aim:
            return f"{table.aim.prompt} Escape cancels."
        if view.question is None:
            return "The game is over." if view.outcome else ""
        name = table.scenario.generals[table.chosen].name
        field = wording.town(table.scenario, view.question.town) if view.question.town else ""
        able = any(order.general == table.chosen for order in table.legal)
        errand = f"Give {name} his orders, choose" if able else f"{name} can do no more. Choose"
        return {
            "orders": f"{errand} another general, or end the turn.",
            "discard": f"{name} may keep {table.scenario.hand.limit} cards. Click one to discard.",
            "lose": f"Choose which army at {field} loses a regiment.",
            "prelude": f"Battle at {field}. Attack any rebels, play any cards, then fight.",
            "round": f"The battle of {field} goes on. Fight another round, or disengage.",
            "retreat": f"Click a town for {name} to retreat to.",
        }[view.question.kind]

    def _prompt(self, canvas: Canvas, box: Box) -> None:
        notice = self.table.notice
        if notice:
            canvas.fill(box, ALARM, 3)
        style = STRONG.at(15.5).in_(GOLD if self.table.waiting else BRIGHT)
        canvas.text(notice or self._asking(), box.center, style, "centre", room=box.width - 8)

    def _left(self, canvas: Canvas, column: Box) -> None:
        table = self.table
        self._left_buttons(canvas, cut_bottom(column, 36, 5))
        draw_generals(canvas, table, column)
        box = panel(canvas, column)
        if battle := table.playback.battle:
            draw_battle(canvas, table, box, battle)
        elif table.asked == "lose":
            canvas.text("Attrition", cut(box, 26, 4).midleft, HEADING)
            draw_losses(canvas, table, box)
        elif table.chosen in table.playback.shown.generals:
            name = table.scenario.generals[table.chosen].name
            title = f"{name} must discard" if table.asked == "discard" else f"Orders for {name}"
            canvas.text(title, cut(box, 24, 4).midleft, HEADING, room=box.width)
            if table.asked == "discard":
                # The cards keep clear of where the buttons were, or one click too many loses one.
                text = (
                    f"A hand holds {table.scenario.hand.limit} cards. Click each one that you can "
                    "best spare."
                )
                canvas.paragraph(text, cut(box, 96).topleft, box.width, BODY)
            else:
                draw_orders(canvas, table, box)
            draw_hand(canvas, table, box)

    def _left_buttons(self, canvas: Canvas, row: Box) -> None:
        table, game, ready = self.table, self.table.game, not self.table.waiting
        half, last = across(row, 2)
        back = "Take back your last order, as far as the last roll or card drawn. (Ctrl+Z)"
        for key, box, action, able, text in zip(
            ("undo", "redo"),
            across(half, 2),
            (table.undo, table.redo),
            (game.can_undo, game.can_redo),
            (back, "Give again the order that you took back. (Ctrl+Y)"),
            strict=True,
        ):
            tip = partial(Tip, key.title(), [text])
            button(canvas, key, box, key.title(), action, tip=tip, enabled=able and ready)
        if table.waiting:
            button(canvas, "skip", last, "Skip", self._skip, note="Space")
        elif game.outcome:
            button(canvas, "ending", last, "How it ended", self._show_ending, primary=True)
        else:
            end = Order("end")
            then = "Then come attrition, battles, an event, the invasion, risings and pillage. (E)"
            tip = partial(Tip, "End the turn", [then], table.refusal(end), rule="2.4")
            able = table.allows(end)
            button(
                canvas,
                "end",
                last,
                "End the turn",
                self._end_turn,
                tip=tip,
                enabled=able,
                primary=True,
            )

    def _right_buttons(self, canvas: Canvas, row: Box) -> None:
        actions = {"help": self._help, "save": self._save, "menu": self._menu}
        for (key, action), box in zip(actions.items(), across(row, 3, 4), strict=True):
            button(canvas, key, box, key.title(), action)

    def _twice(self) -> bool:
        """Skip and End the turn share a place, and a double click must not press both."""
        if self._now - self._last_turn_click < _DOUBLE_CLICK:
            return True
        self._last_turn_click = self._now
        return False

    def _skip(self) -> None:
        if self.table.waiting and not self._twice():
            self.table.playback.skip()

    def _warnings(self) -> list[str]:
        table, view = self.table, self.table.game.view()
        scenario, outlook = table.scenario, table.outlook
        capital = wording.town(scenario, scenario.board.capital)
        lines = [
            f"Attrition will cost you {counted(loss, 'regiment')} at "
            f"{wording.town(scenario, town)}."
            for town, loss in outlook.attrition.items()
        ]
        lines += [
            f"{scenario.expeditions[name].name} will reach {capital} this turn unless he is "
            "stopped on the road."
            for name, army in view.french.items()
            if turns_from_capital(view, name) == 1 and army.town not in outlook.battles
        ]
        if len(view.pillaged) + len(outlook.pillage) >= scenario.endings.markers:
            lines.append("Enough towns are about to be Pillaged to bring anarchy.")
        if idle := [scenario.generals[name].name for name in table.idle_generals()]:
            lines.append(f"{listed(idle)} {'has' if len(idle) == 1 else 'have'} had no orders.")
        return lines

    def _end_turn(self) -> None:
        table, end = self.table, Order("end")
        if table.waiting or self._twice():
            return
        if end in table.legal and (warnings := self._warnings()):
            choices = [
                Choice("back", "Go back"),
                Choice("confirm", "End the turn", partial(table.give, end)),
            ]
            text = [(line, BODY.at(16)) for line in warnings]
            self._stage.push(Dialog(self._stage, "End the turn?", text, choices))
        else:
            table.give(end)

    def _help(self) -> None:
        self._stage.push(briefing(self._stage, self.table.scenario, opening=False))

    def _save(self) -> None:
        save_game(self._stage, self.table.game)

    def _menu(self) -> None:
        self._stage.push(menu(self._stage, self.table.game))
