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


def _town(random: Random, horizon: float, *, spire: bool) -> str:
    tower = "v-30l6 -24l6 24v30Z" if spire else "v-28h-4l10 -7l10 7h-4v28Z"
    roofs, x = [f"M{_WIDE / 2 - 6} {horizon + 2}{tower}"], _WIDE / 2 - 70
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


def _slope(random: Random, horizon: float, height: float) -> str:
    """Return the hillside on which the player's line stands."""
    crest = (
        f"M-5 {horizon - 26:.0f}C150 {horizon - 34:.0f} 250 {horizon + 10:.0f} 370 {height + 5:.0f}"
    )
    hatching = "".join(
        f"M{x} {horizon - 20 + x * x / 620 + random.uniform(4, 120):.0f}"
        f"l{random.uniform(10, 22):.0f} {random.uniform(6, 12):.0f}"
        for x in range(0, 290, 2)
    )
    return (
        f'<path d="{crest}H-5Z" fill="#b4b070" stroke="{INK}" stroke-width="1.2"/>'
        f'<path d="{hatching}" stroke="{INK}" stroke-width=".7" opacity=".45"/>'
    )


def _woods(random: Random, horizon: float, height: float) -> str:
    trees = []
    for x in [*range(-10, 290, 17), *range(430, _WIDE + 20, 17)]:
        foot, tall = horizon + random.uniform(2, 14), random.uniform(26, 52)
        trees.append(f'<path d="M{x} {foot:.0f}v{-tall / 2:.0f}" stroke="{INK}" stroke-width="3"/>')
        trees += (
            f'<circle cx="{x + random.uniform(-9, 9):.0f}" cy="{foot - tall * up:.0f}" '
            f'r="{tall * 0.27:.0f}" fill="{green}" stroke="{INK}" stroke-width=".8"/>'
            for up, green in ((0.55, "#4f5d36"), (0.65, "#5f6e3e"), (0.9, "#74814a"))
        )
    return "".join(trees)


def _pools(random: Random, horizon: float, height: float) -> str:
    pools = []
    for _ in range(26):
        depth = random.random()
        x, y = random.uniform(0, _WIDE), horizon + 8 + depth * (height - horizon)
        wide = random.uniform(16, 38) * (0.7 + depth)
        reeds = "".join(
            f"M{x + wide:.0f} {y:.0f}l{n * 2} {-7 - 9 * depth:.0f}" for n in range(-2, 3)
        )
        pools.append(
            f'<ellipse cx="{x:.0f}" cy="{y:.0f}" rx="{wide:.0f}" ry="{wide / 8:.1f}" '
            f'fill="#8d9c98" stroke="{INK}" stroke-width=".7"/>'
            f'<path d="{reeds}" stroke="{INK}" stroke-width=".8"/>'
        )
    peat = f'<path d="M0 {horizon:.0f}H{_WIDE}V{height:.0f}H0Z" fill="#5a3c1e" opacity=".24"/>'
    return peat + "".join(pools)


def _walls(random: Random, horizon: float, height: float) -> str:
    battlements = "v-5h7v5h7" * 21
    towers = "".join(f"M{x} {horizon + 8:.0f}v-50h6v5h5v-5h6v5h5v-5h6v50Z" for x in (70, 180, 282))
    return (
        f'<path d="M-4 {horizon + 8:.0f}v-28{battlements}v28Z{towers}" fill="#9c917a" '
        f'stroke="{INK}" stroke-width="1"/>'
        f'<path d="M124 {horizon + 8:.0f}v-13a9 9 0 0 1 18 0v13Z" fill="{INK}"/>'
    )


_HILLS = {"hill": 96, "bog": 20}
_FEATURES = {"hill": _slope, "wood": _woods, "bog": _pools, "city": _walls}


@lru_cache(maxsize=2)
def landscape(town: str, terrain: str, size: tuple[int, int], *, spire: bool) -> pygame.Surface:
    """Return the landscape. The town seeds it, so that each town has its own hills."""
    random, height = Random(town), _WIDE * size[1] / size[0]
    horizon = height * HORIZON
    elements = (
        _sky(random, horizon)
        + _hills(random, horizon, _HILLS.get(terrain, 52), "#b9b4a0")
        + _hills(random, horizon, _HILLS.get(terrain, 52) * 0.46, "#b7b585")
        + _turf(random, horizon, height)
        + _town(random, horizon, spire=spire)
        + (_FEATURES[terrain](random, horizon, height) if terrain in _FEATURES else "")
    )
    opaque = pygame.Surface(size)
    opaque.blit(sprites.rendered(elements, *size, f"0 0 {_WIDE} {height:.2f}"))
    return opaque
