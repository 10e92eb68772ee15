"""The pieces in each town, arranged and drawn as one stack."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from ....rules.queries import View, discipline_bonus, is_foiled
from ....scenario import Scenario
from ....world.kinds import PieceKind
from ...ui.canvas import Box, Canvas, Point
from ...ui.theme import BRIGHT, CHAR, GOLD, GREEN, INK, SCARLET, STRONG
from .. import piece_drawing
from ..layout import box_around
from ..portraits import WIDTH, colour_of, looks_like_another, medallion
from .tags import Tag, draw_tag

FACE = 40  # the height of a medallion
THREAT = "#ff7a2e"
BERTH = (88, 66)  # the open water that a fleet needs
_SHIPS = ((-6, -17, 27), (34, -14, 22), (15, -7, 42))  # across, down, and size
_BAND = 19
_ONE_ROW = 84  # units, beyond which the enemy draws up behind
# Where the bands of a mob stand, from the back, about its foot.
_MOBS: dict[int, tuple[Point, ...]] = {
    1: ((0, -9),),
    2: ((7, -11), (-7, -9)),
    3: ((0, -21), (8, -9), (-8, -9)),
    4: ((-6, -22), (10, -22), (6, -9), (-10, -9)),
    5: ((-8, -22), (8, -22), (14, -9), (-14, -9), (0, -9)),
}


class Figure(NamedTuple):
    kind: Literal["general", "invader", "leader", "mob", "plot", "counter"]
    who: str = ""  # a person's id, or a plot's faction
    number: int = 0  # regiments, or bands
    state: Literal["", "chosen", "announced", "foiled"] = ""
    counters: tuple[piece_drawing.CounterArt, ...] = ()


Stack = tuple[Figure, ...]


def town_stacks(
    view: View,
    chosen: str,
    away: Collection[str | int],
    others: Iterable[tuple[str, piece_drawing.CounterArt]],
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
            found[leader.town].append(Figure("leader", name, len(view.bands.get(leader.town, ()))))
    for town, bands in view.bands.items():
        if mob := tuple(
            piece_drawing.band_art(scenario, b.faction) for b in bands if b.id not in away
        ):
            found[town].append(Figure("mob", number=discipline_bonus(view, town), counters=mob))
    for town, plot in view.plots.items():
        found[town].append(
            Figure("plot", plot.faction, plot.bands, "foiled" if is_foiled(view, town) else "")
        )
    small = defaultdict[str, list[piece_drawing.CounterArt]](list)
    for town in view.garrisons:
        small[town].append(piece_drawing.CounterArt("garrison", INK, SCARLET))
    for kind, each in view.pieces.items():
        for piece in each.values() if kind not in ("plot", "leader") else ():
            if piece.town:
                small[piece.town].append(
                    piece_drawing.CounterArt(PieceKind.kinds[kind].emblem, INK, GOLD)
                )
    for town, counter in others:
        small[town].append(counter)
    for town, counters in small.items():
        pairs = (tuple(counters[n : n + 2]) for n in range(0, len(counters), 2))
        found[town] += (Figure("counter", counters=pair) for pair in pairs)
    return {town: tuple(figures) for town, figures in found.items()}


def _size(figure: Figure) -> Point:
    if figure.kind == "mob":
        places = _MOBS[min(len(_MOBS), len(figure.counters))]
        return 2 * max(x for x, _ in places) + _BAND + 1, 14 - min(y for _, y in places)
    if figure.kind == "counter":
        return 16, 15 * len(figure.counters)
    if figure.kind == "plot":
        return (20, 20) if figure.state else (34, 34)
    return FACE * WIDTH, FACE


@lru_cache(maxsize=512)
def formation(stack: Stack) -> tuple[Point, tuple[tuple[Figure, Box], ...]]:
    """Return a stack's size, and each figure's box within it, in the order of drawing."""

    def row(figures: Stack, foot: float) -> list[tuple[Figure, Box]]:
        placed: list[tuple[Figure, Box]] = []
        for figure in figures:
            (width, height), left = _size(figure), 0.0
            if placed:
                overlap = 13 if placed[-1][0].kind == figure.kind == "general" else 3
                left = placed[-1][1].right - overlap
            placed.append((figure, Box(left, foot - height, width, height)))
        return [(figure, box.move(-placed[-1][1].right / 2, 0)) for figure, box in placed]

    placed = row(stack, 0)
    if placed[-1][1].right > _ONE_ROW / 2 and stack[-1].kind != "general":
        split = sum(figure.kind == "general" for figure in stack) or len(stack) // 2
        front, back = stack[:split], stack[split:]
        if stack[0].kind != "general":  # the faces go behind the bands
            front, back = back, front
        placed = row(back, 4 - max(_size(each)[1] for each in front)) + row(front, 0)
    whole = placed[0][1].unionall([box for _, box in placed])
    # A general hides the back of the next, and not his face.
    placed.sort(key=lambda each: (each[0].state == "chosen", each[1].bottom, -each[1].left))
    return whole.size, tuple((each, box.move(-whole.left, -whole.top)) for each, box in placed)


def figures_in(stack: Stack, box: Box) -> list[tuple[Figure, Box]]:
    """Return each figure's box when the stack is scaled to fill `box`."""
    (width, _), placed = formation(stack)
    scale = round(box.width / width, 2)
    return [
        (figure, Box(box.left + x * scale, box.top + y * scale, w * scale, h * scale))
        for figure, (x, y, w, h) in placed
    ]


def _shield(canvas: Canvas, at: Point, size: float, colour: str, text: str) -> None:
    shape = (
        f'<path d="M1 1H19V11Q19 17 10 19.4Q1 17 1 11Z" fill="{colour}" stroke="{INK}" '
        f'stroke-width="2"/><path d="M2 2H18V11Q18 16 10 18.3Q2 16 2 11Z" fill="none" '
        f'stroke="{GOLD}" stroke-width=".8"/>'
    )
    canvas.svg(shape, box_around(at, size), "0 0 20 20")
    style = STRONG.at(size * (0.88 if len(text) < 2 else 0.72)).in_(piece_drawing.ink_on(colour))
    canvas.text(text, (at[0], at[1] - size * 0.06), style, "centre")


def _lozenge(canvas: Canvas, at: Point, size: float, text: str = "") -> None:
    """Draw the sign of a coming rising, or with no text, the tick of a foiled plot."""
    shape = '<path d="M20 2.5L37.5 20L20 37.5L2.5 20Z" fill="{}" stroke="{}" stroke-width="{}"/>'
    inner = '<path d="M20 6L34 20L20 34L6 20Z" fill="{}"/>'
    if text:
        parts = shape.format(THREAT, CHAR, 2) + inner.format("#1d0c07")
    else:
        tick = f'<path d="M12 20L18 26L28 14" fill="none" stroke="{BRIGHT}" stroke-width="4.5"/>'
        parts = shape.format(GREEN, BRIGHT, 3) + tick
    canvas.svg(parts, box_around(at, size), "0 0 40 40")
    if text:
        share = 0.44 if size > 28 else 0.5
        canvas.text(text, (at[0], at[1] - 0.3), STRONG.at(size * share).in_("#ffe2a8"), "centre")


@lru_cache(maxsize=8)
def _pikes(bands: int, colour: str) -> str:
    """Return the SVG of two pikes for each band, the last of which flies the rebels' colour."""
    count, spread = 2 * bands, 10 + 7 * bands
    shafts = "".join(
        f'<g transform="rotate({spread * (2 * n / (count - 1) - 1):.0f})">'
        f'<path d="M0 0V{-(tall := 22 + 3 * bands + 3 * (n % 2))}" '
        f'stroke="{INK}" stroke-width="1.3"/>'
        f'<path d="M0 {-tall - 7}l1.9 5.5L0 {1 - tall}l-1.9-2.5Z" fill="#e8ecec" '
        f'stroke="{INK}" stroke-width=".8"/></g>'
        for n in range(count)
    )
    pennant = (
        f'<path transform="rotate({spread})" d="M0 {-23 - 3 * bands}l9 1-2.5 2.5 2 3.5-8.5-1Z" '
        f'fill="{colour}" stroke="{INK}" stroke-width=".6"/>'
    )
    return f'<g transform="translate(36 50)">{pennant}{shafts}</g>'


class StackPainter:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario

    def stack(self, canvas: Canvas, stack: Stack, edges: tuple[float, ...]) -> None:
        box = Box(edges)
        shadow = '<ellipse cx="10" cy="10" rx="10" ry="10" fill="#241407" opacity=".38"/>'
        if any(figure.kind not in ("counter", "plot") for figure in stack):
            width = 4 * round(box.width / 4) + 4
            ellipse = f'<g transform="scale({width / 20} .5)">{shadow}</g>'
            ground = box_around((box.centerx + 1, box.bottom - 3), width, 10)
            canvas.svg(ellipse, ground, f"0 0 {width} 10")
        figures = figures_in(stack, box)
        for figure, place in figures:
            self.figure(canvas, figure, place)
        for figure, place in figures:
            self.badge(canvas, figure, place)

    def fleet(self, canvas: Canvas, name: str, regiments: int, at: Point, when: str) -> None:
        """Draw an expedition that has not landed: its ships, its commander and a caption."""
        (x, y), colour = at, self._scenario.sides.french_flag[0]
        overland = self._scenario.expeditions[name].overland
        emblem, fill = ("muskets", BRIGHT) if overland else ("fleet", colour)
        for dx, dy, size in _SHIPS:
            canvas.art(emblem, (x + dx, y + dy), size, INK, fill)
        figure, place = Figure("invader", name, regiments), Box(x - 42, y - 23, FACE * WIDTH, FACE)
        self.figure(canvas, figure, place)
        self.badge(canvas, figure, place)
        draw_tag(canvas, Tag("", when, colour), (x, y + 25))

    def figure(self, canvas: Canvas, figure: Figure, box: Box) -> None:
        scale = round(box.height / _size(figure)[1], 2)
        if figure.kind == "mob":
            shown = figure.counters[: len(_MOBS)]
            fan = box_around((box.centerx, box.bottom - 25 * scale), 72 * scale, 54 * scale)
            pikes = _pikes(len(shown), self._scenario.sides.rebels_colour)
            canvas.svg(pikes, fan, "0 0 72 54")
            for counter, (x, y) in zip(shown, _MOBS[len(shown)], strict=True):
                at = box.centerx + x * scale, box.bottom + y * scale
                piece_drawing.counter(canvas, counter, at, _BAND * scale)
        elif figure.kind == "counter":
            for row, counter in enumerate(figure.counters):
                at = box.centerx, box.bottom - (7.5 + 15 * row) * scale
                piece_drawing.counter(canvas, counter, at, 15 * scale)
        elif figure.kind == "plot":
            label = "" if figure.state else f"+{figure.number}"
            _lozenge(canvas, box.center, box.height * 1.12, label)
            if not figure.state:
                at = box.right - 5 * scale, box.top + 6 * scale
                piece_drawing.band(canvas, self._scenario, figure.who, at, 13 * scale)
        else:
            if figure.state == "chosen":
                halo = (
                    f'<ellipse cx="25" cy="28" rx="20.5" ry="23.8" fill="#ffdf6b" stroke="{INK}"/>'
                )
                canvas.svg(halo, box_around(box.center, 50 * scale, 56 * scale), "0 0 50 56")
            medallion(canvas, self._scenario, figure.who, box.center, FACE * scale)

    def badge(self, canvas: Canvas, figure: Figure, box: Box) -> None:
        """Draw a figure's number. Badges go on after all the figures, so that none is hidden."""
        scale = round(box.height / _size(figure)[1], 2)
        at = box.right - 7 * scale, box.bottom - 7.5 * scale
        if figure.kind == "general" and looks_like_another(self._scenario, figure.who):
            flag = box_around((box.left + 11 * scale, box.top + 3 * scale), 22 * scale, 13 * scale)
            initials = piece_drawing.initials(self._scenario, figure.who)
            piece_drawing.general_flag(canvas, self._scenario, flag, initials)
        if figure.state == "announced":
            _lozenge(canvas, (at[0], at[1] - scale), 25 * scale, f"+{figure.number}")
        elif figure.kind in ("general", "invader", "leader"):
            colour = colour_of(self._scenario, figure.who)
            size = 18 if figure.kind == "invader" else 15
            _shield(canvas, at, size * scale, colour, str(figure.number))
        elif figure.kind == "mob":
            if len(figure.counters) > len(_MOBS):
                _shield(canvas, at, 15 * scale, CHAR, str(len(figure.counters)))
            if figure.number:
                corner = box.right - 5 * scale, box.top + 5 * scale
                _shield(canvas, corner, 13 * scale, "#dfe4e4", f"+{figure.number}")
