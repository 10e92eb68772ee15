"""The end of a game: what decided it, and how the campaign went."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from ...game import Game, turn_by_turn
from ...rules.view import View
from ...world import reports as r
from ..canvas import Box, Canvas
from ..chronicle import ending
from ..theme import ASIDE, BLUE, BODY, BRIGHT, EMBER, FAINT, GREEN, RULE, SMALL, STRONG
from ..widgets import cut, cut_bottom
from ..wording import counted
from .dialog import Choice, Dialog
from .screen import Stage


def _largest_faction(view: View) -> float:
    return max(view.band_count(name) / f.bands for name, f in view.scenario.factions.items())


class Ending(Dialog):
    figure_height = 190

    def __init__(self, stage: Stage, game: Game, watch: Callable[[], None]) -> None:
        scenario, view, seed = game.scenario, game.view(), game.seed
        reports = [report for entry in game.history for report in entry.reports]
        assert view.outcome
        last = reports[-1] if reports else None
        ended = last if isinstance(last, r.GameEnded) else r.GameEnded("1", "", view.outcome)
        headline, cause = ending(scenario, ended)
        kinds = Counter(map(type, reports))
        lost = sum(len(each.regiments) for each in reports if isinstance(each, r.RegimentsLost))
        tally = (
            f"In {counted(view.turn, 'turn')}, {counted(kinds[r.BandPlaced], 'band')} rose and "
            f"{kinds[r.BandDispersed]} dispersed. You lost {counted(lost, 'regiment')}, and left "
            f"{counted(len(view.pillaged), 'town')} Pillaged."
        )
        choices = [
            Choice("look", "See the map"),
            *([Choice("watch", "Watch it again", watch)] if game.history else []),
            Choice("same-seed", "Same seed again", lambda: stage.begin(Game(scenario, seed))),
            Choice("new-game", "New game", lambda: stage.begin(Game(scenario))),
        ]
        text = [(cause, STRONG.at(17)), (tally, BODY.at(15)), (f"Seed {seed}", ASIDE.at(14))]
        super().__init__(stage, headline, text, choices, width=620)
        self._turns = turn_by_turn(game)

    def figure(self, canvas: Canvas, box: Box) -> None:
        turns, endings = self._turns, self._turns[0].scenario.endings
        lines = (
            ("Pillaged towns", EMBER, [len(v.pillaged) / endings.markers for v in turns]),
            ("Largest faction", GREEN, [_largest_faction(v) for v in turns]),
            ("Armies beaten", BLUE, [len(v.destroyed) / endings.victories for v in turns]),
        )
        legend, axis = cut(box, 20, 4), cut_bottom(box, 18)
        canvas.fill(box, BRIGHT)
        canvas.outline(box, RULE)
        canvas.text("the limit", (box.left + 5, box.top + 16), ASIDE)
        plot = box.inflate(-24, -14)
        canvas.line(plot.topleft, plot.topright, RULE)
        xs = [plot.left + plot.width * n / max(1, len(turns) - 1) for n in range(len(turns))]
        for x, view in list(zip(xs, turns, strict=True))[:: 1 + len(turns) // 25]:
            canvas.text(str(view.turn), (x, axis.centery), SMALL.in_(FAINT), "centre")
        left = legend.left
        for label, colour, shares in lines:
            canvas.circle((left + 4, legend.centery), 4, colour)
            left += canvas.text(label, (left + 12, legend.centery), STRONG.at(13).in_(colour)) + 30
            points = [
                (x, plot.bottom - plot.height * min(1, s)) for x, s in zip(xs, shares, strict=True)
            ]
            for a, b in pairwise(points):
                canvas.line(a, b, colour, 2)
            for point in points:
                canvas.circle(point, 3, colour)
        canvas.text("turn by turn", legend.midright, ASIDE, "right")
