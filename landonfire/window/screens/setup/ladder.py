"""The ladder: to win a rung opens the next."""

from functools import partial
from itertools import takewhile

from ....saves.game_codes import Terms
from ....saves.player_record import Record, read_record
from ....saves.scenario_list import Offer
from ....scenario.levels import ladder
from ....scenario.phrasing import counted
from ....text.grade import STARS
from ...ui.canvas import Box, Canvas
from ...ui.scrolling import Scroller
from ...ui.theme import ASIDE, BODY, FAINT, GOLD, HEADING, INK, SCARLET
from ...ui.widgets import cut_top, stars, tile
from ..dialog import BACK, Choice, Page
from ..menus.record import best_win, marks_words, warn_of_damage
from ..screen import ScreenStack
from .launch import launch

_ROW = 48
_BESIDE = 96  # what the rails, the margins and the scroll bar take from a rung's words


def rungs_won(record: Record, offer: Offer) -> int:
    """Count the rungs won in a row from the foot, so that a code for a high one opens nothing."""
    won = {game.level_id for game in record.games if game.won and game.source == offer.name}
    return len([*takewhile(won.__contains__, ladder(offer.scenario) if offer.scenario else ())])


class Ladder(Page):
    scroller: Scroller

    def __init__(self, stack: ScreenStack, offer: Offer) -> None:
        assert offer.scenario
        self._offer, self._levels = offer, offer.scenario.difficulties
        self._rungs, self._record = ladder(offer.scenario), read_record()
        self._won = rungs_won(self._record, offer)
        self._open = min(self._won, len(self._rungs) - 1)
        play = partial(self._play, self._open)
        begin = Choice("begin", f"Play rung {self._open + 1}", play, closes=False)
        choices = [BACK, begin] if self._rungs else [BACK]
        about = (
            "Each rung keeps the rules of those before it, and adds one. Win it to open the next."
        )
        title = f"The ladder of {offer.scenario.title}"
        super().__init__(stack, title, [(about, ASIDE.at(15))], choices, 900)
        self.figure_height, self.scroller = _ROW * len(self._rungs) + 30, Scroller()
        self.scroller.first = max(0, self._open - 1)

    def update(self, now: float) -> bool:
        return warn_of_damage(self._stack, self._record)

    def _play(self, place: int) -> None:
        launch(self._stack, Terms(self._offer, self._rungs[place]))

    def figure(self, canvas: Canvas, box: Box) -> None:
        def height(rung: str) -> float:
            words = self._levels[rung].description[:300]
            return _ROW - 17 + canvas.height_of(words, BODY, box.width - _BESIDE)

        for place, rung, row in self.scroller.rows(canvas, box, self._rungs, height):
            for x in (row.left + 10, row.left + 34):
                canvas.fill(Box(x, row.top, 3, row.height + 0.5), FAINT)
            canvas.fill(Box(row.left + 10, row.centery - 4, 26, 4), FAINT)
            if place <= self._won:
                at = row.left + 23.5, row.centery - 2
                canvas.circle(at, 8, GOLD if place < self._won else SCARLET)
                canvas.circle(at, 8, INK, 1.2)
            row.update(row.left + 48, row.top, row.width - 48, row.height - 4)
            self._rung(canvas, row, place, rung)

    def _rung(self, canvas: Canvas, row: Box, place: int, rung: str) -> None:
        level, is_open = self._levels[rung], place <= self._open
        play = partial(self._play, place) if is_open else None
        box = tile(canvas, f"rung:{rung}", row, play, down=place == self._won).inflate(-4, 4)
        top, ink = cut_top(box, 20), INK if is_open else FAINT
        canvas.text(level.name, top.midleft, HEADING.at(18).in_(ink), room=top.width - 230)
        canvas.paragraph(level.description[:300], box.topleft, box.width, BODY.in_(ink))
        games = [
            g for g in self._record.games if (g.source, g.level_id) == (self._offer.name, rung)
        ]
        if best := best_win(games):
            stars(canvas, (top.right - 68, top.centery), best.stars, STARS, 16)
            canvas.text(marks_words(best.marks), (top.right - 76, top.centery), ASIDE, "right")
        else:
            state = counted(len(games), "try", "tries") if games else "Open"
            canvas.text(state if is_open else "Locked", top.midright, ASIDE.at(14), "right")
