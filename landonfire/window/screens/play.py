"""The game being played: its orders, its advisor, and its autosave."""

from collections.abc import Callable
from functools import partial

from ...game import Game
from ...rules.notation import Order
from ...rules.points import plugged
from ...saves.autosave import Autosave
from ...saves.folder import why_unwritten
from .. import warnings, wording
from ..canvas import Box, Canvas, Tip
from ..counsel import Counsel
from ..optional.words import question
from ..panels.advice import advice_text, draw_advice, draw_advisor
from ..panels.command import draw_command
from ..panels.orders import KEYS, press_order
from ..playback import ROLLS
from ..table import Table
from ..theme import BODY
from ..widgets import PAD, across, button, cut_bottom, toggle
from .dialog import Choice, confirm, tell
from .ending import Ending, record
from .menu import Menu, SaveAs
from .odds import Odds
from .screen import Stage
from .theatre import GAP, Theatre

# Skip and End the turn share a place. A click meant for one must not land on the other.
_DOUBLE_CLICK = 0.6
_END = Order("end")


class Play(Theatre):
    def __init__(self, stage: Stage, game: Game, autosave: Autosave | None) -> None:
        super().__init__(stage, Table(game))
        self.counsel = Counsel(self.table)
        self._autosave = autosave
        self._saved = self.table.moves if game.outcome else 0
        self._unsaved = ""  # why the last autosave failed
        self._ended_at = self._skippable_at = -_DOUBLE_CLICK
        self._ending_shown = False

    @property
    def home(self) -> str:
        army = self.table.playback.shown.generals.get(self.table.chosen)
        return f"town:{army.town}" if army else ""

    def update(self, now: float) -> bool:
        moving = self.counsel.update()
        moving |= self._keep() | super().update(now)
        if self._skippable:
            self._skippable_at = now
        if self.table.game.outcome and not (self.table.waiting or self._ending_shown):
            self.show_ending()
            return True
        return moving or self.counsel.in_command

    def _keep(self) -> bool:
        """Autosave, if the game has moved. A failure is told once, and tried again each time."""
        game, autosave = self.table.game, self._autosave
        if autosave is None or self._saved == self.table.moves:
            return False
        self._saved, told = self.table.moves, self._unsaved
        try:
            autosave.write(game)
            self._unsaved = ""
            if game.outcome:
                record(game, autosave.path)
        except OSError as error:
            self._unsaved = why_unwritten(autosave.path.parent, error)
            if not told:
                self._tell_unsaved()
        return True

    def _tell_unsaved(self) -> None:
        again = "You can play on. The game will try again after every order."
        tell(self._stage, "Your game is not being saved", self._unsaved, again)

    def show_ending(self) -> None:
        self._ending_shown = True
        self.counsel.dismiss()
        self._stage.push(Ending(self._stage, self.table.game))

    def keys(self) -> dict[str, Callable[[], object]]:
        table = self.table
        keys = super().keys() | {
            "escape": self._escape,
            "a": self.counsel.ask,
            "o": self._odds,
            "m": lambda: setattr(self._stage, "focus", self.home),
            "e": self._end_turn,
            "ctrl+z": table.undo,
            "ctrl+y": table.redo,
            "ctrl+shift+z": table.redo,
            "ctrl+s": lambda: self._stage.push(SaveAs(self._stage, table.game)),
        }
        if table.waiting:
            return keys | {"space": table.playback.skip}
        for number, general in enumerate(table.scenario.generals, 1):
            keys[str(number)] = partial(table.click_general, general)
        if table.chosen in table.playback.shown.generals:
            keys |= {key: partial(press_order, table, verb) for key, verb in KEYS.items()}
        if Order("fight") in table.legal and not table.allows(Order("attack", table.chosen)):
            keys["f"] = partial(table.give, Order("fight"))
        return keys

    def _escape(self) -> None:
        table, counsel = self.table, self.counsel
        if table.aim or table.notice or counsel.advice or counsel.thinking or counsel.in_command:
            counsel.dismiss()
            table.cancel()
        elif self.board.shows_risings:
            self.toggle_risings()
        else:
            self.menu()

    def menu(self) -> None:
        self._stage.push(Menu(self._stage, self.table.game, self._unsaved))

    def _odds(self) -> None:
        if self.table.asked:
            self._stage.push(Odds(self._stage, self.table, self.show_town))

    def prompt(self) -> str:
        table, view = self.table, self.table.playback.shown
        if table.aim:
            return f"{table.aim.prompt} Escape cancels."
        if view.question is None:
            return "The game is over." if view.outcome else ""
        name = wording.general(table.scenario, table.chosen)
        field = wording.town(table.scenario, view.question.town) if view.question.town else ""
        able = {order.general for order in table.legal if order.general}
        errand = f"Give {name} his orders, choose another general, or end the turn."
        if table.chosen not in able:
            errand = (
                f"{name} can do no more. {'Choose another general, or end' if able else 'End'} "
                "the turn."
            )
        if view.question.kind in plugged(table.scenario.rules).questions:
            return question(table.scenario, view.question)[0]
        return {
            "orders": errand,
            "discard": f"{name} may keep {table.scenario.hand.limit} cards. Click one to discard.",
            "lose": f"Choose which army at {field} loses a regiment.",
            "prelude": f"Battle at {field}. Attack any rebels, play any cards, then fight.",
            "round": f"The battle of {field} goes on. Fight another round, or disengage.",
            "retreat": f"Click a town for {name} to retreat to.",
        }[view.question.kind]

    def draw_left(self, canvas: Canvas, column: Box) -> None:
        table, playback, scene = self.table, self.table.playback, self._scene
        row, view = cut_bottom(column, 34, GAP), playback.shown
        rolling = playback.tumble(canvas.now, *ROLLS)
        state: object = (
            *(table.asked, table.moves, table.chosen, table.aim, playback.roll, rolling),
            *(playback.battle, view.generals, view.french, view.regiments, view.chits),
        )
        scene.part("command", column, state, partial(draw_command, table=table))
        state = table.waiting, self._skippable, table.moves, self._stage.settings.speed
        scene.part("turn", row, state, self._turn_buttons)

    def _turn_buttons(self, canvas: Canvas, row: Box) -> None:
        table, game = self.table, self.table.game
        half, last = across(row, 2, GAP)
        if self._skippable:
            speed = f"Speed: {self._stage.settings.speed}"
            button(canvas, "speed", half, speed, self.next_speed, note="V")
            button(canvas, "skip", last, "Skip", self._skip, note="Space")
            return
        undo, redo = across(half, 2, GAP)
        back = "Take back your last order, as far as the last roll or card drawn. (Ctrl+Z)"
        tip = partial(Tip, "Undo", [back])
        button(canvas, "undo", undo, "Undo", table.undo, tip=tip, enabled=game.can_undo)
        tip = partial(Tip, "Redo", ["Give again the order that you took back. (Ctrl+Y)"])
        button(canvas, "redo", redo, "Redo", table.redo, tip=tip, enabled=game.can_redo)
        if game.outcome:
            button(canvas, "ending", last, "How it ended", self.show_ending, primary=True)
            return
        then = "Then come attrition, battles, an event, the invasion, risings and pillage. (E)"
        tip = partial(Tip, "End the turn", [then], table.refusal(_END), rule="2.4")
        able = table.allows(_END)
        button(
            canvas, "end", last, "End the turn", self._end_turn, tip=tip, enabled=able, primary=True
        )

    def draw_right(self, canvas: Canvas, column: Box) -> None:
        table, counsel, scene = self.table, self.counsel, self._scene
        aids, advisor = cut_bottom(column, 27, GAP), cut_bottom(column, 27, GAP)
        state = bool(table.asked), table.chosen, counsel.in_command, counsel.advice
        scene.part("advisor", advisor, state, partial(draw_advisor, table=table, counsel=counsel))
        scene.part("aids", aids, self.board.shows_risings, self._aids)
        if self._unsaved:
            scene.part("unsaved", cut_bottom(column, 22, GAP), None, self._unsaved_button)
        if text := advice_text(counsel):
            height = canvas.height_of(text, BODY, column.width - 2 * PAD) + 17
            scene.part(
                "advice", cut_bottom(column, height, GAP), text, partial(draw_advice, text=text)
            )

    def _unsaved_button(self, canvas: Canvas, box: Box) -> None:
        button(canvas, "unsaved", box, "Not being saved", self._tell_unsaved, primary=True)

    def _aids(self, canvas: Canvas, row: Box) -> None:
        odds, risings, rules, menu = across(row, 4, GAP)
        tip = partial(Tip, "The odds", ["Every fight in reach, and the risk of defeat. (O)"])
        button(canvas, "odds", odds, "Odds", self._odds, tip=tip)
        tip = partial(Tip, "Risings", ["Show where they are likely this turn. (R)"], rule="8.2")
        down = self.board.shows_risings
        toggle(canvas, "risings", risings, "Risings", self.toggle_risings, down=down, tip=tip)
        tip = partial(Tip, "The rulebook", ["With the keys, and this scenario's numbers. (F1)"])
        button(canvas, "rules", rules, "Rules", partial(self.read, ""), tip=tip)
        button(canvas, "menu", menu, "Menu", self.menu)

    @property
    def _skippable(self) -> bool:
        """The enemy's turn is being shown. The player's own orders are over too soon to skip."""
        table = self.table
        return table.waiting and table.playback.shown.phase != "orders"

    def _skip(self) -> None:
        if self._now - self._ended_at >= _DOUBLE_CLICK:
            self.table.playback.skip()

    def _end_turn(self) -> None:
        table = self.table
        if table.waiting or self._now - max(self._ended_at, self._skippable_at) < _DOUBLE_CLICK:
            return
        self._ended_at = self._now
        if _END in table.legal and (lines := self.warnings()):
            end = Choice("confirm", "End the turn", partial(table.give, _END))
            confirm(self._stage, "End the turn?", lines, end)
        else:
            table.give(_END)

    def warnings(self) -> list[str]:
        return warnings.end_of_turn(self.table)
