"""The mark of a Pillaged town, and the glow of one where bands rise."""

from ...ui.canvas import Canvas, Point
from ...ui.theme import CHAR

_FLAMES = ((-12, -9, 19), (12, -9, 19), (0, -17, 25))  # across, down, and size


def rising_glow(canvas: Canvas, at: Point, bands: int) -> None:
    colour = ("#f7b733", "#f59222", "#ee6a1a")[min(3, bands) - 1]
    canvas.art("glow", (at[0], at[1] - 3), 36 + 6 * min(3, bands), fill=colour)


def warning_glow(canvas: Canvas, at: Point) -> None:
    """Light up a town where bands are about to rise."""
    canvas.art("glow", (at[0], at[1] - 5), 56, fill="#fff3b0")


def burning(canvas: Canvas, at: Point) -> None:
    """Draw scorched ground and flames, which keep within the town's own share of the map."""
    x, y = at
    canvas.art("glow", (x + 7, y - 28), 34, fill="#6b625c")
    canvas.art("glow", (x, y - 5), 62, fill="#d9381a")
    canvas.art("glow", at, 34, fill=CHAR)
    for dx, dy, size in _FLAMES:
        canvas.art("flame", (x + dx, y + dy), size)
