"""The debrief's chart: the chance of winning by turn, over what moved it in each."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import pairwise

from ...lab.debrief import Estimate, Turn
from ..ui.canvas import Box, Canvas, Point, Tip
from ..ui.theme import ALARM, ASIDE, BLUE, BRIGHT, FAINT, GOLD, GREEN, INK, RULE, SMALL, STRONG
from ..ui.widgets import cut_bottom, cut_left, cut_top, split_columns

_LEAST_RANGE = 0.25  # of the bars, up and down
BEST, LOOSEST, TURNING = "best", "?", "!"  # the labels of badges that are not numbered
_UNCLEAR = "#b9ad94"


def draw_chances(
    canvas: Canvas,
    box: Box,
    turns: Sequence[Turn],
    won: bool | None,
    badges: Mapping[int, str],
    pick: Callable[[Turn], object],
) -> None:
    """`won` is None for an unfinished game. `badges` labels the turns that are marked."""
    axis, bars = cut_bottom(box, 16), cut_bottom(box, box.height * 0.3)
    _legend(canvas, cut_bottom(box, 22))
    head = cut_top(box, 20)
    canvas.text("Your chance of winning", head.midleft, STRONG.at(15))
    canvas.text(
        "A bot’s estimate, with its doubt. Click any turn.", head.midright, ASIDE.at(13), "right"
    )
    for each in (box, bars, axis):
        cut_left(each, 34)
    cells = list(split_columns(box.union(axis), len(turns), 0))
    _curve(canvas, box, turns, won, badges)
    _bars(canvas, bars, turns, {turn for turn, label in badges.items() if label.isdigit()})
    for turn, cell in list(zip(turns, cells, strict=True))[:: 1 + len(turns) // 24]:
        canvas.text(str(turn.turn), (cell.centerx, axis.centery + 1), SMALL, "centre")
    canvas.text("Turn", (axis.left - 4, axis.centery + 1), ASIDE, "right")
    for turn, cell in zip(turns, cells, strict=True):
        if canvas.hot(
            f"chance:{turn.turn}", cell, partial(pick, turn), partial(_tip, turn), "chances"
        ):
            canvas.veil(cell, GOLD, 0.25)


def _curve(
    canvas: Canvas, box: Box, turns: Sequence[Turn], won: bool | None, badges: Mapping[int, str]
) -> None:
    """Draw each turn as a stretch of the line, from its chance at the start to the next one's."""
    chances = [turn.chance for turn in turns] + ([] if won is None else [Estimate(won, 0)])

    def at(place: float, chance: float) -> Point:
        y = box.bottom - 5 - (box.height - 10) * min(1, max(0, chance))
        return box.left + box.width * place / len(turns), y

    canvas.fill(box, BRIGHT)
    for share in (0, 0.5, 1):
        canvas.line(at(0, share), at(len(turns), share), RULE, 0.6)
        canvas.text(f"{share:.0%}", (box.left - 4, at(0, share)[1]), SMALL.in_(FAINT), "right")
    upper = [at(n, each.value + each.doubt) for n, each in enumerate(chances)]
    lower = [at(n, each.value - each.doubt) for n, each in enumerate(chances)]
    outline = " ".join(f"{x - box.left:.0f},{y - box.top:.0f}" for x, y in upper + lower[::-1])
    band = f'<polygon points="{outline}" fill="{BLUE}" opacity=".18"/>'
    canvas.svg(band, box, f"0 0 {box.width} {box.height}")
    points = [at(n, each.value) for n, each in enumerate(chances)]
    for a, b in pairwise(points):
        canvas.line(a, b, BLUE, 2.4)
    for point in points:
        canvas.circle(point, 3, BLUE)
    canvas.outline(box, RULE)
    for place, turn in enumerate(turns):
        if turn.turn in badges:
            middle = (turn.chance.value + chances[min(place + 1, len(chances) - 1)].value) / 2
            draw_badge(canvas, at(place + 0.5, min(0.93, max(0.07, middle))), badges[turn.turn])


def draw_badge(canvas: Canvas, at: Point, label: str) -> None:
    if label == BEST:
        canvas.art("honour", at, 22, INK, GOLD)
    elif label:
        canvas.circle(at, 10, FAINT if label == LOOSEST else ALARM)
        canvas.text(label, at, STRONG.at(15).in_(BRIGHT), "centre")


def _legend(canvas: Canvas, row: Box) -> None:
    left = row.left + 34
    keys = ("Your decisions: better", GREEN), ("a mistake", ALARM), ("too near to tell", _UNCLEAR)
    for label, colour in (*keys, ("Luck", GOLD)):
        left += 14 * (colour == GOLD)
        swatch = Box(left, row.centery - 4, 11, 11)
        canvas.fill(swatch, colour)
        canvas.outline(swatch, INK, 0.6)
        left += canvas.text(label, (left + 15, row.centery + 1), SMALL.at(13)) + 27


def _bars(canvas: Canvas, box: Box, turns: Sequence[Turn], mistakes: Collection[int]) -> None:
    changes = [abs(each.value) for turn in turns for each in (turn.judgement, turn.luck) if each]
    most = max(_LEAST_RANGE, *changes)
    canvas.fill(box, BRIGHT)
    canvas.outline(box, RULE)
    for sign, y in (("+", box.top + 7), ("\N{MINUS SIGN}", box.bottom - 7)):
        canvas.text(f"{sign}{most:.0%}", (box.left - 4, y), SMALL.in_(FAINT), "right")
    for turn, cell in zip(turns, split_columns(box, len(turns), 0), strict=True):
        own, width = turn.judgement, min(18, cell.width * 0.36)
        gained = own.is_clear and own.value > 0
        colour = ALARM if turn.turn in mistakes else GREEN if gained else _UNCLEAR
        for change, fill, left in ((own, colour, -width), (turn.luck, GOLD, 1)):
            height = (box.height / 2 - 2) * (change.value if change else 0) / most
            bar = Box(cell.centerx + left, box.centery - max(0, height), width - 1, abs(height))
            if bar.height >= 1:
                canvas.fill(bar, fill)
                canvas.outline(bar, INK, 0.6)
    canvas.line(box.midleft, box.midright, INK, 0.6)


def _tip(turn: Turn) -> Tip:
    def change(each: Estimate) -> str:
        return f"{each.value:+.0%}, give or take {100 * each.doubt:.0f}."

    lines = [
        f"It began at {turn.chance.value:.0%}, give or take {100 * turn.chance.doubt:.0f}.",
        f"Your decisions, against the bot’s: {change(turn.judgement)}",
        *(
            [f"Luck, in dice, cards and the enemy’s draws: {change(turn.luck)}"]
            if turn.luck
            else []
        ),
    ]
    return Tip(f"Turn {turn.turn}", lines, aside="Click to see what the bot does in it.")
