"""The rings and spots that pick a town out."""

from ...ui.canvas import Canvas, Point
from ...ui.theme import BRIGHT, GOLD, INK


def ring(canvas: Canvas, at: Point, radius: float, colour: str) -> None:
    canvas.circle(at, radius + 1.2, INK if colour == GOLD else BRIGHT, 5.4)
    canvas.circle(at, radius, colour, 3)


def target(canvas: Canvas, at: Point) -> None:
    """Mark a town that a card or a retreat may be aimed at."""
    ring(canvas, (at[0], at[1] - 5), 24, GOLD)


def of_a_design(canvas: Canvas, at: Point, colour: str) -> None:
    ring(canvas, (at[0], at[1] - 4), 17.5, colour)


def in_reach(canvas: Canvas, at: Point) -> None:
    canvas.circle(at, 9, "#fffbe6")
