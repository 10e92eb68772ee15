"""Draw the stacks of pieces on the map, and the fleets that lie off it."""

from ....art.faces import colour_of
from ....scenario import Scenario
from ...ui.canvas import Box, Canvas, Point
from ...ui.theme import BRIGHT, CHAR, GOLD, GREEN, INK, PAPER, STRONG
from .. import piece_drawing
from ..layout import box_around
from ..portraits import WIDTH, looks_like_another, medallion
from .tags import Tag, draw_tag
from .town_stacks import (
    FACE,
    FAN,
    MOST_FANNED,
    Figure,
    Stack,
    figures_in,
    formation,
    open_formation,
    size_of,
)

THREAT = "#ff7a2e"
BERTH = (88, 66)  # the open water that a fleet needs
_SHIPS = ((-6, -17, 27), (34, -14, 22), (15, -7, 42))  # across, down, and size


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
        share = 0.5 if size > 20 else 0.56
        canvas.text(text, (at[0], at[1] - 0.3), STRONG.at(size * share).in_("#ffe2a8"), "centre")


def _count(canvas: Canvas, at: Point, size: float, number: int) -> None:
    canvas.circle(at, size / 2 + 0.8, BRIGHT)
    canvas.circle(at, size / 2, INK)
    style = STRONG.at(size * (1 if number < 10 else 0.8)).in_(BRIGHT)
    canvas.text(str(number), (at[0], at[1] - size * 0.05), style, "centre")


class StackPainter:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario

    def stack(self, canvas: Canvas, stack: Stack, edges: tuple[float, ...]) -> None:
        self._figures(canvas, figures_in(formation(stack), Box(edges)))

    def opened(self, canvas: Canvas, stack: Stack, foot: Point, room: Box) -> Box:
        """Draw a stack opened out on a tray, above a point and within `room`. Return the tray."""
        (width, height), _ = drawn_up = open_formation(stack)
        scale = min(1.15, (room.width - 14) / width)
        tray = Box(0, 0, width * scale + 14, height * scale + 10)
        tray.midbottom = foot
        tray.clamp_ip(room)
        canvas.fill(tray, PAPER, 5)
        canvas.outline(tray, INK, 1, 5)
        self._figures(canvas, figures_in(drawn_up, tray.inflate(-14, -10)))
        return tray

    def _figures(self, canvas: Canvas, figures: list[tuple[Figure, Box]]) -> None:
        for figure, place in reversed(figures):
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
        scale = round(box.height / size_of(figure)[1], 2)
        if figure.counters:
            # A pile shows each kind that is in it, before it shows two of one.
            kinds = [*dict.fromkeys(figure.counters)]
            shown = [*kinds, *figure.counters[len(kinds) :]][:MOST_FANNED]
            for place, counter in reversed([*enumerate(shown)]):
                at = box.left + box.height / 2 + FAN * place * scale, box.centery
                piece_drawing.counter(canvas, counter, at, box.height)
        elif figure.kind == "plot":
            _lozenge(
                canvas, box.center, box.height * 1.12, "" if figure.state else f"+{figure.number}"
            )
        else:
            self._face(canvas, figure, box, scale)

    def _face(self, canvas: Canvas, figure: Figure, box: Box, scale: float) -> None:
        x, y = box.left + box.height * WIDTH / 2, box.centery
        oval = (
            '<ellipse cx="25" cy="30" rx="23.5" ry="28.5" fill="{}" stroke="{}" stroke-width="3"/>'
        )
        for place in range(min(figure.behind, MOST_FANNED - 1), 0, -1):
            back = box_around((x + FAN * place * scale, y), box.height * WIDTH, box.height)
            canvas.svg(oval.format(colour_of(self._scenario, figure.who), INK), back, "0 0 50 60")
        if figure.state == "chosen":
            halo = box_around((x, y), box.height * WIDTH + 7 * scale, box.height + 7 * scale)
            canvas.svg(oval.format("#ffdf6b", INK), halo, "0 0 50 60")
        medallion(canvas, self._scenario, figure.who, (x, y), FACE * scale)

    def badge(self, canvas: Canvas, figure: Figure, box: Box) -> None:
        """Draw a figure's number. Badges go on after all the figures, so that none is hidden."""
        scale = round(box.height / size_of(figure)[1], 2)
        at = box.right - 7 * scale, box.bottom - 7 * scale
        if figure.kind == "general" and looks_like_another(self._scenario, figure.who):
            flag = box_around((box.left + 11 * scale, box.top + 5 * scale), 22 * scale, 13 * scale)
            initials = piece_drawing.initials(self._scenario, figure.who)
            piece_drawing.general_flag(canvas, self._scenario, flag, initials)
        if figure.behind:
            _count(canvas, (at[0] + scale, box.top + 6 * scale), 11 * scale, figure.behind + 1)
        if figure.state == "announced":
            _lozenge(canvas, (at[0] - scale, at[1] - scale), 21 * scale, f"+{figure.number}")
        elif figure.kind in ("general", "invader"):
            colour = colour_of(self._scenario, figure.who)
            _shield(canvas, at, 15 * scale, colour, str(figure.number))
        elif len(figure.counters) > 1:
            size = (12 if figure.kind == "mob" else 9) * scale
            _count(
                canvas, (box.right - size / 2, box.bottom - size / 2), size, len(figure.counters)
            )
        if figure.kind == "mob" and figure.number:
            corner = box.right - 3 * scale, box.top - 3 * scale
            _shield(canvas, corner, 13 * scale, "#dfe4e4", f"+{figure.number}")
