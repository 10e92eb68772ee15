"""The rings and spots that pick a town out."""

from ...ui.canvas import Box, Canvas, Point
from ...ui.theme import BRIGHT, GOLD, INK


def ring(canvas: Canvas, at: Point, radius: float, colour: str) -> None:
    canvas.circle(at, radius + 1.2, INK if colour == GOLD else BRIGHT, 5.4)
    canvas.circle(at, radius, colour, 3)


def target(canvas: Canvas, stack: tuple[float, ...]) -> None:
    """Ring a town's stack, to show that a card or a retreat may be aimed at it."""
    box = Box(stack)
    ring(canvas, box.center, max(24, max(box.size) / 2 + 4), GOLD)


def of_a_design(canvas: Canvas, at: Point, colour: str) -> None:
    ring(canvas, (at[0], at[1] - 4), 17.5, colour)


def in_reach(canvas: Canvas, at: Point) -> None:
    canvas.circle(at, 9, "#fffbe6")
