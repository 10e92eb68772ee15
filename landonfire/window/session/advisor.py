"""The advisor in the window. It thinks for a slice of each frame, so the window stays alive."""

import time
from contextlib import suppress

from ...game import Game, consequences_of
from ...players.advisor import Advice, advising
from ...players.planner import Planner
from ...players.planner.lookahead import Thinking
from ...rules.queries import Panel
from ...saves.user_folder import log_error
from ...text.tracks import mark_warnings
from .controller import Controller

_SLICE = 0.012  # seconds of each frame
_MOST_PLANS = 300  # in one command, after which its turn is presumed never to end


def _for_him_first(game: Game, general: str) -> Thinking[Advice]:
    """Advise on the chosen general, or on any once he has nothing useful to do."""
    planner = Planner()
    advice = yield from advising(game, general, planner)
    advice = advice if advice.orders else (yield from advising(game, None, planner))
    if not (advice.orders and advice.orders[0].verb in ("play", "ability", "choose")):
        return advice
    marks = mark_warnings(game.view(), consequences_of(game, advice.orders[:1]))
    return Advice(advice.orders, " ".join([advice.reason, *marks]))


def _check(game: Game, advice: Advice) -> None:
    """Give the advised orders on a copy, so that any error is raised before the real game moves."""
    trial = game.copy()
    for order in advice.orders:
        trial.apply(order)


class Advisor:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.advice: Advice | None = None
        self._thinking: Thinking[Advice] | None = None
        self._seen = controller.moves
        # While it has the command: whose orders it gives, and for which turn.
        self._command: tuple[str | None, int] | None = None
        self._planner: Planner | None = None
        self._plans_given = 0

    @property
    def thinking(self) -> bool:
        return self._thinking is not None

    @property
    def in_command(self) -> bool:
        return self._command is not None

    def ask(self) -> None:
        """Think of advice; or, if some is showing, follow it."""
        controller = self._controller
        if self.advice and self.advice.orders:
            controller.give(*self.advice.orders)
        elif controller.asked and not (self.thinking or self.in_command):
            controller.cancel()
            self._thinking = _for_him_first(controller.game, controller.chosen)
            self._seen = controller.moves

    def command(self, general: str | None) -> None:
        """Give one general's orders, or all of this turn's."""
        if self._controller.asked:
            self.dismiss()
            self._controller.cancel()
            self._command = general, self._controller.game.turn
            self._seen = self._controller.moves
            self._planner, self._plans_given = None, 0

    def dismiss(self) -> None:
        self.advice = self._thinking = self._command = None

    def update(self) -> bool:
        """Think or give orders for one frame. Return whether there is more to do or to show."""
        controller = self._controller
        if controller.moves != self._seen:  # the player has moved, so what was thought is stale
            self._seen = controller.moves
            self.dismiss()
            return True
        if self._command and not (self._thinking or controller.waiting):
            general, turn = self._command
            turn_is_over = controller.game.outcome or controller.game.turn != turn
            # A dilemma is the player's to answer, unless he hands over that very decision.
            if turn_is_over or (controller.panel == Panel.DIALOG and self._planner):
                self.dismiss()
                return True
            if self._plans_given == _MOST_PLANS:
                self.dismiss()
                controller.notice = "The advisor finds no end to this turn. The command is yours."
                return True
            self._plans_given += 1
            self._thinking = self._next_plan(general)
        if self._thinking is None:
            return False
        try:
            advice = self._think(self._thinking)
        except Exception as error:  # it only read the game, which is therefore sound
            with suppress(OSError):
                log_error(error)
            self.dismiss()
            controller.notice = "The advisor is at a loss here. The command is yours."
        else:
            if advice:
                self._thinking = None
                self._take_advice(advice)
        return True

    def _next_plan(self, general: str | None) -> Thinking[Advice]:
        """Plan inside a generator, so that every error is raised where `update` catches it."""
        self._planner = self._planner or Planner()
        return (yield from advising(self._controller.game, general, self._planner))

    def _think(self, thinking: Thinking[Advice]) -> Advice | None:
        """Think for one slice of time. Return the advice if it is ready."""
        deadline = time.perf_counter() + _SLICE
        try:
            while time.perf_counter() < deadline:
                next(thinking)
        except StopIteration as done:
            advice: Advice = done.value
        else:
            return None
        _check(self._controller.game, advice)
        return advice

    def _take_advice(self, advice: Advice) -> None:
        controller = self._controller
        if advice.orders:
            controller.choose(advice.orders[0].general)
        if not self._command:
            self.advice = advice
            controller.spotlight = advice.orders[-1].town or None if advice.orders else None
        elif advice.orders:
            controller.give(*advice.orders)
            self.advice, self._seen = Advice((), advice.reason), controller.moves
        else:
            self._command, self.advice = None, advice
