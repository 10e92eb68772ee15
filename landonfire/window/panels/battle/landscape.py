"""The field of a battle, engraved: its sky, its hills, and the town that gives it its name."""

from functools import lru_cache
from math import sin
from random import Random

import pygame

from ...ui import sprites
from ...ui.theme import INK

HORIZON = 0.42  # of the field's height
_WIDE = 700  # the drawing's own units


def _stroke(x: float, y: float, length: float, weight: float) -> str:
    """Return the SVG path of an engraver's line, which swells in the middle."""
    half, end = round(length / 2), round(length)
    return f"M{x:.0f} {y:.1f}q{half} {weight:.1f} {end} 0q{-half} {-weight:.1f} {-end} 0"


def _wash(name: str, top: float, bottom: float, *colours: str) -> str:
    stops = "".join(
        f'<stop offset="{place / (len(colours) - 1):.2f}" stop-color="{colour}"/>'
        for place, colour in enumerate(colours)
    )
    return (
        f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" x1="0" y1="{top:.0f}" x2="0" '
        f'y2="{bottom:.0f}">{stops}</linearGradient>'
        f'<rect y="{top:.0f}" width="{_WIDE}" height="{bottom - top + 2:.0f}" fill="url(#{name})"/>'
    )


def _sky(random: Random, horizon: float) -> str:
    cuts = []
    for y in range(2, int(horizon * 0.85), 4):
        x, weight = random.uniform(-80, 0), 1.9 * (1 - y / horizon) ** 1.5
        while x < _WIDE:
            length = random.uniform(70, 220)
            if sin(x / 95 + y / 17) + sin(x / 210 - y / 31) < 0.9:  # the gaps are clouds
                cuts.append(_stroke(x, y, length, weight))
            x += length * 0.85
    return (
        _wash("sky", 0, horizon, "#c9bfa6", "#f3e6c2", "#f3c483")
        + f'<path d="{"".join(cuts)}" fill="{INK}" opacity=".5"/>'
    )


def _hills(random: Random, horizon: float, height: float, colour: str) -> str:
    a, b = random.uniform(0, 6), random.uniform(0, 6)
    ridge = [
        (x, horizon - height * (0.55 + 0.3 * sin(x / 90 + a) + 0.15 * sin(x / 37 + b)))
        for x in range(-5, _WIDE + 10, 5)
    ]
    outline = "".join(f"L{x} {y:.1f}" for x, y in ridge)
    hatching = "".join(
        f"M{x} {y:.1f}l{-(horizon - y) * 0.5:.1f} {(horizon - y) * random.uniform(0.3, 0.6):.1f}"
        for x, y in ridge
    )
    return (
        f'<path d="M-5 {horizon + 2}{outline}V{horizon + 2}Z" fill="{colour}" stroke="{INK}" '
        f'stroke-width=".8"/><path d="{hatching}" stroke="{INK}" stroke-width=".6" opacity=".5"/>'
    )


def _town(random: Random, horizon: float) -> str:
    roofs, x = [f"M{_WIDE / 2 - 6} {horizon + 2}v-30l6 -24l6 24v30Z"], _WIDE / 2 - 70
    while x < _WIDE / 2 + 60:
        width, wall = random.uniform(12, 20), random.uniform(6, 14)
        roofs.append(f"M{x:.0f} {horizon + 2}v{-wall:.0f}l4 -6h{width - 8:.0f}l4 6v{wall:.0f}Z")
        x += width + random.uniform(-1, 3)
    return f'<path d="{"".join(roofs)}" fill="#4a3a28" stroke="#f3e2b8" stroke-width=".6"/>'


def _turf(random: Random, horizon: float, height: float) -> str:
    cuts, tufts = [], []
    for _ in range(330):
        depth = random.random() ** 1.4
        x, y = random.uniform(-30, _WIDE), horizon + 3 + depth * (height - horizon)
        cuts.append(_stroke(x, y, random.uniform(20, 50) * (1 + depth), 0.6 + 1.3 * depth))
        if random.random() < 0.16:
            blade = 2 + 7 * depth
            tufts += [f"M{x + n:.0f} {y:.0f}l{n * blade / 4:.1f} {-blade:.1f}" for n in (-2, 0, 2)]
    return (
        _wash("turf", horizon, height, "#e6d9a6", "#cbc48c", "#a5a068")
        + f'<path d="{"".join(cuts)}" fill="{INK}" opacity=".42"/>'
        f'<path d="{"".join(tufts)}" stroke="{INK}" stroke-width=".8" opacity=".7"/>'
    )


@lru_cache(maxsize=2)
def landscape(town: str, size: tuple[int, int]) -> pygame.Surface:
    """Return the landscape. The town seeds it, so that each town has its own hills."""
    random, height = Random(town), _WIDE * size[1] / size[0]
    horizon = height * HORIZON
    elements = (
        _sky(random, horizon)
        + _hills(random, horizon, 52, "#b9b4a0")
        + _hills(random, horizon, 24, "#b7b585")
        + _turf(random, horizon, height)
        + _town(random, horizon)
    )
    opaque = pygame.Surface(size)
    opaque.blit(sprites.rendered(elements, *size, f"0 0 {_WIDE} {height:.2f}"))
    return opaque
