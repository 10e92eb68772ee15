"""The game being played: its orders, its advisor, and its autosave."""

from collections.abc import Callable
from functools import partial

from ....game import Game, prompt_of
from ....rules.queries import Order, Panel, staff_of
from ....saves.autosave import Autosave
from ....saves.seed_marks import SeedMarks
from ....saves.settings import Standing
from ....text import glossary, warnings
from ...map.layers.town_stacks import FACE
from ...map.portraits import medallion
from ...panels.advice import advice_text, draw_advice, draw_advisor
from ...panels.battle.losses import share_out
from ...panels.order_buttons import KEYS, press_order
from ...panels.orders_panel import draw_orders_panel
from ...session.advisor import Advisor
from ...session.autosave import save_and_record
from ...session.controller import Controller
from ...session.debriefing import Debriefing
from ...session.order_sequences import FIGHT
from ...session.playback import DICE_REPORTS
from ...ui.canvas import Box, Canvas, Point, Tip
from ...ui.sound import OPENING
from ...ui.theme import BODY
from ...ui.widgets import PAD, button, cut_bottom, cut_right, split_columns
from ..dialog import Choice, confirm, tell
from ..screen import ScreenStack
from .ending import Ending
from .game_screen import GAP, GameScreen
from .menu import GameMenu, SaveAs

# Skip and End the turn share a place. A click meant for one must not land on the other.
_DOUBLE_CLICK = 0.6
_QUICK = 0.9  # seconds, within which a click was aimed before the last one had shown its effect
_END = Order("end")


class Play(GameScreen):
    def __init__(self, stack: ScreenStack, game: Game, autosave: Autosave | None) -> None:
        super().__init__(stack, Controller(game))
        self.advisor = self.overlay.advisor = Advisor(self.controller)
        self._autosave, self.seed = autosave, SeedMarks(game)
        self._saved = self.controller.moves if game.outcome else 0
        self._ended_at = self._skippable_at = -_DOUBLE_CLICK
        self._is_carrying, self._pointer = False, (0.0, 0.0)
        self._own_debrief: Debriefing | None = None
        self._pressed, self._stirred_at = "", -_QUICK
        self._ending_shown = self._enemy_shown = False
        self.controller.standing = self.standing
        self._fresh = game.turn == len(game.history) == 1

    @property
    def home(self) -> str:
        army = self.controller.shown.generals.get(self.controller.chosen)
        return self.overlay.home or (f"town:{army.town}" if army else "")

    @property
    def standing(self) -> tuple[Standing, ...]:
        return self._stack.settings.standing

    @property
    def busy(self) -> bool:
        return self.advisor.in_command or super().busy

    @property
    def news(self) -> object:
        return super().news, self.advisor.advice

    def update(self, now: float) -> bool:
        self.controller.standing = self.standing
        if self._fresh:
            self._fresh = False
            self._stack.sound(OPENING)
        moving = self.advisor.update()
        if self._autosave:
            self.seed.note(advice=bool(self.advisor.advice), auto=self.advisor.in_command)
        if self.controller.game.outcome:  # the last page reads the record
            moving |= self.save_changes()
        if self.controller.waiting:
            self._stirred_at = now
        moving |= super().update(now)
        # A free draw may be shown after the enemy's turn, and a click meant for Skip after that.
        self._enemy_shown = self._skippable or (self._enemy_shown and self.controller.waiting)
        if self._enemy_shown:
            self._skippable_at = now
        if self.controller.game.outcome and not (self.controller.waiting or self._ending_shown):
            self.show_ending()
            return True
        return moving or self.advisor.in_command

    def accepts(self, key: str) -> bool:
        """Refuse a quick click that was meant for the last general, or to aim a card just played.

        Each refusal starts the wait again, so that a run of clicks ends with its general's AP.
        """
        controller, quick = self.controller, self._now - self._stirred_at < _QUICK
        for_the_last = controller.passed_on and (key.startswith("card:") or key == self._pressed)
        to_aim = self.board.town_under(key) == controller.aimed_at
        self._pressed, self._stirred_at = key, self._now
        if quick and for_the_last:
            name = glossary.general(controller.scenario, controller.chosen)
            controller.notice = (
                f"{name} is now chosen. Click again in a moment, if that was for him."
            )
        return not (quick and (for_the_last or to_aim))

    def pick_up(self, key: str) -> bool:
        """Lift a general from his strip or from the map, to be dropped on a town."""
        controller, (kind, _, name) = self.controller, key.partition(":")
        is_general = kind in ("general", "flag") and name in controller.shown.generals
        if self._is_carrying or not (is_general and controller.panel == Panel.ORDERS):
            return False
        controller.choose(name)
        self._is_carrying = True
        return True

    def point(self, at: Point) -> bool:
        self._pointer = at
        return self._is_carrying

    def put_down(self, key: str) -> None:
        controller, town = self.controller, self.board.town_under(key)
        army = controller.shown.generals.get(controller.chosen)
        if self._is_carrying and army and town and town != army.town:
            controller.click_town(town, march_only=key.startswith("name:"))
        self._is_carrying, self._pressed, self._stirred_at = False, key, self._now

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._is_carrying:
            x, y = self._pointer
            medallion(
                canvas, self.controller.scenario, self.controller.chosen, (x + 22, y + 22), FACE
            )

    def save_changes(self) -> bool:
        """Autosave, if the game has moved. A failure is told once, and tried again each time."""
        game, autosave = self.controller.game, self._autosave
        if autosave is None or self._saved == self.controller.moves:
            return False
        self._saved, told = self.controller.moves, self._stack.unsaved
        self._stack.unsaved, unrecorded = save_and_record(game, autosave)
        if self._stack.unsaved and not told:
            self._tell_unsaved()
        elif unrecorded:
            tell(self._stack, "This game is not in the record", unrecorded)
        return True

    def _tell_unsaved(self) -> None:
        again = "You can play on. The game will try again after every order."
        tell(self._stack, "Your game is not being saved", self._stack.unsaved, again)

    def show_ending(self) -> None:
        self._ending_shown = True
        self.advisor.dismiss()
        self._own_debrief = self._own_debrief or Debriefing(self.controller.game)
        self._stack.push(Ending(self._stack, self._own_debrief))

    def keys(self) -> dict[str, Callable[[], object]]:
        controller = self.controller
        keys = super().keys() | {
            "escape": self._escape,
            "a": self.advisor.ask,
            "m": lambda: setattr(self._stack, "focus", self.home),
            "e": self._end_turn,
            "ctrl+z": controller.undo,
            "ctrl+y": controller.redo,
            "ctrl+shift+z": controller.redo,
            "ctrl+s": lambda: self._stack.push(SaveAs(self._stack, controller.game)),
        }
        if controller.waiting:
            return keys | {"space": controller.playback.skip}
        for number, general in enumerate(staff_of(controller.shown), 1):
            keys[str(number)] = partial(controller.click_general, general)
        if controller.chosen in controller.shown.generals:
            keys |= {key: partial(press_order, controller, verb) for key, verb in KEYS.items()}
        if FIGHT in controller.legal and not controller.allows(Order("attack", controller.chosen)):
            keys["f"] = partial(controller.give, FIGHT)
        if controller.panel == Panel.ARMY:
            keys["f"] = partial(share_out, controller)
        return keys

    def _escape(self) -> None:
        controller, advisor = self.controller, self.advisor
        advising = advisor.advice or advisor.thinking or advisor.in_command
        if controller.aim or controller.notice or advising:
            advisor.dismiss()
            controller.cancel()
        elif self.overlay.looking:
            self.overlay.look()
        else:
            self.menu()

    def menu(self) -> None:
        self._stack.push(GameMenu(self._stack, self.controller.game))

    def prompt(self) -> str:
        controller, view = self.controller, self.controller.shown
        if controller.aim:
            what = "an arm" if controller.aim.order.verb == "elite" else "a use"
            what = f"{what}, on the left" if controller.aim_choices() else "a town"
            return f"{controller.aim.name}: choose {what}. Escape cancels."
        if view.question is None:
            return "The game is over." if view.outcome else ""
        if controller.waiting:
            return ""
        name = glossary.general(controller.scenario, controller.chosen)
        able = {order.general for order in controller.legal if order.general}
        if controller.panel == Panel.MAP:
            together = "together" in controller.standing and len(able) > 1
            for_all = f"Click a town for all to retreat to, or its name for {name} alone."
            words = for_all if together else prompt_of(controller.game, controller.chosen)
            if controller.scenario.board.capital in controller.reach:
                words += f" Armies in {glossary.capital(controller.scenario)} cannot save it."
            return words
        if controller.panel == Panel.BATTLE and controller.scenario.battle:
            cards = " Play any cards first." if any(o.card for o in controller.legal) else ""
            return f"Read his intent, and choose your tactic.{cards}"
        if controller.panel != Panel.ORDERS:
            return prompt_of(controller.game, controller.chosen)
        if controller.chosen in able:
            return f"Give {name} his orders, choose another general, or end the turn."
        then = "Choose another general, or end the turn." if able else "End the turn."
        return f"{name} can do no more. {then}"

    def draw_left(self, canvas: Canvas, column: Box) -> None:
        controller, playback, scene = self.controller, self.controller.playback, self._scene
        row, view = cut_bottom(column, 34, GAP), playback.shown
        rolling = playback.tumble(canvas.now, *DICE_REPORTS)
        selection = controller.asked, controller.moves, controller.chosen, controller.aim
        armies = (
            view.generals,
            view.french,
            view.regiments,
            view.chits,
            staff_of(view),
            view.pieces_of("day"),
        )
        state: object = selection, armies, playback.battle, playback.roll, rolling
        scene.part("command", column, state, partial(draw_orders_panel, controller=controller))
        state = controller.waiting, self._skippable, controller.moves, self._stack.settings.speed
        scene.part("turn", row, state, self._turn_buttons)

    def _turn_buttons(self, canvas: Canvas, row: Box) -> None:
        controller, game = self.controller, self.controller.game
        half, last = split_columns(row, 2, GAP)
        if self._skippable:
            speed = f"Speed: {self._stack.settings.speed}"
            button(canvas, "speed", half, speed, self.next_speed, note="V")
            button(canvas, "skip", last, "Skip", self._skip, note="Space")
            return
        undo, redo = split_columns(half, 2, GAP)
        back = "Take back your last order, as far as the last roll or card drawn. (Ctrl+Z)"
        tip = partial(Tip, "Undo", [back])
        button(canvas, "undo", undo, "Undo", controller.undo, tip=tip, enabled=game.can_undo)
        tip = partial(Tip, "Redo", ["Give again the order that you took back. (Ctrl+Y)"])
        button(canvas, "redo", redo, "Redo", controller.redo, tip=tip, enabled=game.can_redo)
        if game.outcome:
            button(canvas, "ending", last, "How it ended", self.show_ending, primary=True)
            return
        then = "Then come attrition, battles, an event, the invasion, risings and pillage. (E)"
        tip = partial(Tip, "End the turn", [then], controller.refusal(_END), rule="2.4")
        able, view = controller.allows(_END), controller.shown
        fights = able and any(map(view.armies_in, view.french_in))
        label = "End turn and fight" if fights else "End the turn"
        button(canvas, "end", last, label, self._end_turn, tip=tip, enabled=able, primary=True)

    def draw_right(self, canvas: Canvas, column: Box) -> None:
        controller, advisor, scene = self.controller, self.advisor, self._scene
        state = bool(controller.asked), controller.chosen, advisor.in_command, advisor.advice
        scene.part("aids", cut_bottom(column, 30, GAP), state, self._aids)
        if self._stack.unsaved:
            scene.part("unsaved", cut_bottom(column, 22, GAP), None, self._unsaved_button)
        if text := advice_text(advisor):
            height = canvas.height_of(text, BODY, column.width - 2 * PAD) + 17
            box = cut_bottom(column, height, GAP)
            scene.part("advice", box, text, partial(draw_advice, text=text))

    def _unsaved_button(self, canvas: Canvas, box: Box) -> None:
        button(canvas, "unsaved", box, "Not being saved", self._tell_unsaved, primary=True)

    def _aids(self, canvas: Canvas, row: Box) -> None:
        button(canvas, "menu", cut_right(row, 50, GAP), "Menu", self.menu)
        draw_advisor(canvas, row, self.controller, self.advisor)

    @property
    def _skippable(self) -> bool:
        """Whether the enemy's turn is being shown. The player's orders are too brief to skip."""
        controller = self.controller
        return controller.waiting and controller.shown.phase != "orders"

    def _skip(self) -> None:
        if self._now - self._ended_at >= _DOUBLE_CLICK:
            self.controller.playback.skip()

    def _end_turn(self) -> None:
        controller = self.controller
        too_soon = self._now - max(self._ended_at, self._skippable_at) < _DOUBLE_CLICK
        if controller.waiting or too_soon:
            return
        self._ended_at = self._now
        if _END in controller.legal and (lines := self.warnings()):
            end = Choice("confirm", "End the turn", partial(controller.give, _END))
            confirm(self._stack, "End the turn?", lines, end)
        else:
            controller.give(_END)

    def warnings(self) -> list[str]:
        return warnings.end_of_turn(self.controller.game, self.controller.finish_forecast())
