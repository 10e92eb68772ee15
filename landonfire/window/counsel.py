"""The advisor at the player's elbow. It thinks a slice each frame, so the window stays alive."""

import time

from ..game import Game
from ..players.advisor import Advice, advising
from ..players.planner import Planner
from ..players.planner.lookahead import Thinking
from .table import Table

_SLICE = 0.012  # seconds of each frame


def _for_him_first(game: Game, general: str) -> Thinking[Advice]:
    """Advice for the chosen general, or for any once he has nothing useful to do."""
    planner = Planner()
    advice = yield from advising(game, general, planner)
    return advice if advice.orders else (yield from advising(game, None, planner))


class Counsel:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.advice: Advice | None = None
        self._thinking: Thinking[Advice] | None = None
        self._seen = table.moves
        # While it has the command: its planner, whose orders it gives, and for which turn.
        self._deputy: tuple[Planner, str | None, int] | None = None

    @property
    def thinking(self) -> bool:
        return self._thinking is not None

    @property
    def in_command(self) -> bool:
        return self._deputy is not None

    def ask(self) -> None:
        """Think of advice; or, if some is showing, follow it."""
        table = self._table
        if self.advice and self.advice.orders:
            table.give(*self.advice.orders)
        elif table.asked and not (self.thinking or self.in_command):
            table.cancel()
            self._thinking, self._seen = _for_him_first(table.game, table.chosen), table.moves

    def command(self, general: str | None) -> None:
        """Give one general's orders, or all of this turn's."""
        if self._table.asked:
            self.dismiss()
            self._table.cancel()
            self._deputy, self._seen = (
                (Planner(), general, self._table.game.turn),
                self._table.moves,
            )

    def dismiss(self) -> None:
        self.advice = self._thinking = self._deputy = None

    def update(self) -> bool:
        """Tells whether there is more to do, or to show."""
        table = self._table
        if table.moves != self._seen:  # the player has moved, so what was thought is stale
            self._seen = table.moves
            self.dismiss()
            return True
        if self._deputy and not (self._thinking or table.waiting):
            planner, general, turn = self._deputy
            if table.game.outcome or table.game.turn != turn:
                self.dismiss()
                return True
            self._thinking = advising(table.game, general, planner)
        if self._thinking is None:
            return False
        deadline = time.perf_counter() + _SLICE
        try:
            while time.perf_counter() < deadline:
                next(self._thinking)
        except StopIteration as done:
            self._thinking = None
            self._hear(done.value)
        return True

    def _hear(self, advice: Advice) -> None:
        table = self._table
        if advice.orders:
            table.choose(advice.orders[0].general)
        if not self._deputy:
            self.advice = advice
            table.spotlight = advice.orders[-1].town or None if advice.orders else None
        elif advice.orders:
            table.give(*advice.orders)
            self.advice, self._seen = Advice((), advice.reason), table.moves
        else:
            self._deputy, self.advice = None, advice
