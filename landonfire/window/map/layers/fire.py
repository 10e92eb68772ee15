"""The glow of a rising, the ring of one that is coming, and towns that burn and smoke."""

from collections.abc import Iterable
from functools import lru_cache
from math import sin

import pygame

from ...ui import sprites
from ...ui.canvas import Canvas, Point
from ...ui.theme import CHAR
from ..layout import box_around

_PUFFS = 7  # in a plume
_AGES = 12  # pictures of a puff
_RISE = 5.0  # seconds that a puff lasts
_FLAMES = ((-13, 5, 24), (13, 5, 27), (0, 0, 38))  # across, down, and size


def glow(canvas: Canvas, at: Point, size: float, colour: str) -> None:
    canvas.art("glow", at, size, fill=colour)


def rising_glow(canvas: Canvas, at: Point, bands: int) -> None:
    colour = ("#f7b733", "#f59222", "#ee6a1a", "#e2451a")[min(4, bands) - 1]
    glow(canvas, (at[0], at[1] - 6), 40 + 16 * min(4, bands), colour)


def warning_ring(canvas: Canvas, at: Point) -> None:
    """Draw a ring round a town where bands are about to rise."""
    ring = '<circle cx="32" cy="32" r="{}" fill="none" stroke="{}" stroke-width="{}" {}/>'
    rings = (
        '<circle cx="32" cy="32" r="26" fill="#d6301a" opacity=".3"/>'
        + ring.format(26, "#b81f10", 3, 'stroke-dasharray="6.2 4"')
        + ring.format(30, "#b81f10", 0.9, 'opacity=".7"')
    )
    canvas.svg(rings, box_around((at[0], at[1] - 8), 64), "0 0 64 64")


def scorch(canvas: Canvas, at: Point) -> None:
    glow(canvas, (at[0], at[1] - 6), 112, "#d9381a")
    glow(canvas, at, 62, CHAR)


def flames(canvas: Canvas, at: Point, top: float) -> None:
    """Draw flames behind a town's pieces, high enough to show above their `top`."""
    y = min(at[1] - 13, top + 1)
    for dx, dy, size in _FLAMES:
        canvas.art("flame", (at[0] + dx, y + dy), size)


@lru_cache(maxsize=4)
def _puffs(scale: float) -> list[pygame.Surface]:
    pictures = []
    for step in range(_AGES):
        age = (step + 0.5) / _AGES
        size = max(1, round((15 + 30 * age) * scale))
        thickness = min(3 * age, 0.6 * (1 - age))
        shade = (
            '<defs><radialGradient id="g" cx="5" cy="5" r="5" gradientUnits="userSpaceOnUse">'
            f'<stop offset=".3" stop-color="#2a211e" stop-opacity="{thickness:.2f}"/>'
            '<stop offset="1" stop-color="#3d3532" stop-opacity="0"/></radialGradient></defs>'
        )
        disc = '<circle cx="5" cy="5" r="5" fill="url(#g)"/>'
        pictures.append(sprites.rendered(shade + disc, size, size, "0 0 10 10"))
    return pictures


def smoke(canvas: Canvas, fires: Iterable[Point], clock: float) -> None:
    """Draw a plume and two sparks over each fire, drifting on a south-west wind."""
    pictures, spark = _puffs(canvas.scale), sprites.circle(max(1, canvas.px(1)), "#ffc94d", 0)
    for x, y in fires:
        for puff in range(_PUFFS):
            age = (clock / _RISE + puff / _PUFFS + x * 0.37) % 1
            at = x + 30 * age * age + 3 * sin(puff * 2.4 + x), y - 52 * age
            canvas.stamp(pictures[int(age * _AGES)], at)
        for number in range(2):
            age = (clock / 1.7 + number / 2 + y * 0.41) % 1
            canvas.stamp(spark, (x + 9 * sin(5 * age + 3 * number), y + 6 - 30 * age))
