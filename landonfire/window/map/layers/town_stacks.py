"""The pieces in each town, as one stack that is folded to keep within the town's own room."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from ....rules.queries import View, discipline_bonus, is_foiled
from ....world.kinds import PieceKind
from ...ui.canvas import Box, Point
from ...ui.theme import BRIGHT, GOLD, INK, SCARLET
from ..piece_drawing import CounterArt, band_art
from ..portraits import WIDTH

FACE = 35  # the height of a medallion
BAND, COUNTER, PLOT = 19, 14, 25
FAN = 4  # by which each piece of a pile shows from behind the next
MOST_FANNED = 3
GARRISON = CounterArt("garrison", SCARLET, BRIGHT)
_FACES = ("general", "invader", "leader")


class Figure(NamedTuple):
    kind: Literal["general", "invader", "leader", "mob", "plot", "counter"]
    who: str = ""  # a person's id, or a plot's faction
    number: int = 0  # regiments; bands to come; or what a leader adds to a mob's discipline
    state: Literal["", "chosen", "announced", "foiled"] = ""
    counters: tuple[CounterArt, ...] = ()
    behind: int = 0  # other people of his kind, for whom this face stands too


Stack = tuple[Figure, ...]
Formation = tuple[Point, tuple[tuple[Figure, Box], ...]]  # a size, and the boxes within it


def town_stacks(
    view: View,
    chosen: str,
    away: Collection[str | int],
    others: Iterable[tuple[str, CounterArt]],
) -> dict[str, Stack]:
    """Return each town's stack, without the ids that are `away` and with the `others` counters."""
    scenario, found = view.scenario, defaultdict[str, list[Figure]](list)
    for name, army in view.generals.items():
        if name not in away:
            state: Literal["", "chosen"] = "chosen" if name == chosen else ""
            found[army.town].append(Figure("general", name, army.strength, state))
    for name, invader in view.french.items():
        if invader.town and name not in away:
            found[invader.town].append(Figure("invader", name, invader.regiments))
    for name, leader in view.leaders.items():
        if not leader.risen:
            coming = scenario.leadership.bands
            found[leader.town].append(Figure("leader", name, coming, "announced"))
        elif name not in away:
            found[leader.town].append(Figure("leader", name))
    for town, bands in view.bands.items():
        if mob := tuple(band_art(scenario, b.faction) for b in bands if b.id not in away):
            found[town].append(Figure("mob", number=discipline_bonus(view, town), counters=mob))
    for town, plot in view.plots.items():
        found[town].append(
            Figure("plot", plot.faction, plot.bands, "foiled" if is_foiled(view, town) else "")
        )
    small = [(town, GARRISON) for town in view.garrisons]
    for kind, each in view.pieces.items():
        for piece in each.values() if kind not in ("plot", "leader") else ():
            if piece.town:
                small.append((piece.town, CounterArt(PieceKind.kinds[kind].emblem, INK, GOLD)))
    for town, counter in (*small, *others):
        found[town].append(Figure("counter", counters=(counter,)))
    return {town: tuple(figures) for town, figures in found.items()}


def folded(stack: Stack) -> Stack:
    """Return a stack with the figures of each kind in one pile, and any chosen general on top."""
    piles = []
    for kind, alike in groupby(stack, lambda figure: figure.kind):
        top, *rest = figures = sorted(alike, key=lambda figure: figure.state != "chosen")
        counters = [counter for figure in figures for counter in figure.counters]
        if kind == "mob":
            counts = Counter(counters)
            commonest_first = sorted(counters, key=lambda each: (-counts[each], each))
            top = top._replace(counters=tuple(commonest_first), number=0)
        elif kind == "counter":
            top = top._replace(counters=tuple(counters))
        else:
            number = sum(each.number for each in figures) if kind != "leader" else top.number
            top = top._replace(number=number, behind=len(rest))
        piles.append(top)
    return tuple(piles)


def opened(stack: Stack) -> Stack:
    """Return a stack with each faction's bands in a pile of their own."""
    return tuple(
        each
        for figure in stack
        for each in (
            [figure._replace(counters=(art,) * n) for art, n in Counter(figure.counters).items()]
            if figure.kind == "mob"
            else [figure]
        )
    )


def size_of(figure: Figure) -> Point:
    fanned = FAN * (min(MOST_FANNED, len(figure.counters) or figure.behind + 1) - 1)
    if figure.kind == "mob":
        return BAND + fanned + 3 * (len(figure.counters) > 1), BAND
    if figure.kind == "counter":
        return COUNTER + fanned, COUNTER
    if figure.kind == "plot":
        return (COUNTER + 3,) * 2 if figure.state else (PLOT, PLOT)
    return FACE * WIDTH + fanned, FACE


@lru_cache(maxsize=512)
def formation(stack: Stack) -> Formation:
    """Draw a stack up tightly: the faces in a row, and the rest beside them, up to two high."""
    faces = [(figure,) for figure in stack if figure.kind in _FACES]
    rest = tuple(figure for figure in stack if figure.kind not in _FACES)
    high = 2 if faces or len(rest) > 2 else 1
    return _in_columns([*faces, *(rest[n : n + high] for n in range(0, len(rest), high))], -4)


@lru_cache(maxsize=32)
def open_formation(stack: Stack) -> Formation:
    return _in_columns([(figure,) for figure in stack], 4)


def _in_columns(columns: Iterable[Stack], gap: float) -> Formation:
    placed, left = [], 0.0
    for column in columns:
        width, foot = max(size_of(figure)[0] for figure in column), 0.0
        for figure in column:
            wide, high = size_of(figure)
            placed.append((figure, Box(left + (width - wide) / 2, foot - high, wide, high)))
            foot -= high - 4
        left += width + gap
    whole = placed[0][1].unionall([box for _, box in placed])
    return whole.size, tuple((each, box.move(-whole.left, -whole.top)) for each, box in placed)


def figures_in(drawn_up: Formation, box: Box) -> list[tuple[Figure, Box]]:
    """Return each figure's box when a formation is scaled to fill `box`."""
    (width, _), placed = drawn_up
    scale = round(box.width / width, 2)
    return [
        (figure, Box(box.left + x * scale, box.top + y * scale, w * scale, h * scale))
        for figure, (x, y, w, h) in placed
    ]
