"""The title's picture: pikemen on a hill at night, a town on fire, and a fleet in the bay."""

import math
from collections.abc import Iterator
from random import Random

import pygame

from ...ui import sprites

_WIDE, _HIGH = 1600, 900
_HORIZON = 600
_BLACK = "#0c0708"
_FIRE = 1130, 585


def _gradient(name: str, shape: str, *stops: tuple[float, str, float]) -> str:
    tag = "radialGradient" if "cx" in shape else "linearGradient"
    inner = "".join(
        f'<stop offset="{o}" stop-color="{c}" stop-opacity="{a}"/>' for o, c, a in stops
    )
    return f'<{tag} id="{name}" gradientUnits="userSpaceOnUse" {shape}>{inner}</{tag}>'


def _path(data: str, fill: str, opacity: float = 1) -> str:
    return f'<path d="{data}" fill="{fill}" fill-opacity="{opacity:.2f}"/>'


def _stroke(data: str, colour: str, width: float, opacity: float = 1) -> str:
    pen = f'stroke="{colour}" stroke-width="{width:.2f}" stroke-opacity="{opacity:.2f}"'
    return f'<path d="{data}" fill="none" {pen} stroke-linecap="round" stroke-linejoin="round"/>'


def _placed(x: float, y: float, scale: float, elements: str) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.3f})">{elements}</g>'


def _glow(name: str, x: float, y: float, radius: float, colour: str, strength: float) -> str:
    stops = (0, colour, strength), (0.35, colour, strength * 0.45), (0.7, colour, strength * 0.1)
    disc = f'cx="{x}" cy="{y}" r="{radius}"'
    return _gradient(name, disc, *stops, (1, colour, 0)) + f'<circle {disc} fill="url(#{name})"/>'


def _sky() -> Iterator[str]:
    tints = (0, "#090a14", 1), (0.4, "#22121c", 1), (0.75, "#6b1f18", 1), (1, "#cf5a1c", 1)
    yield _gradient("sky", f'x1="0" y1="0" x2="0" y2="{_HORIZON}"', *tints)
    yield _path(f"M0 0H{_WIDE}V{_HORIZON + 1}H0Z", "url(#sky)")
    yield _glow("blaze", *_FIRE, 640, "#ff7a1e", 0.95)
    yield _glow("heart", *_FIRE, 300, "#ffd970", 1)


def _clouds(chance: Random) -> Iterator[str]:
    """Yield clouds as an engraver draws them, in ruled lines that swell and thin."""
    for y in range(40, _HORIZON - 20, 6):
        x = chance.uniform(-200, 0)
        while x < _WIDE:
            long = chance.uniform(90, 380)
            swell = 4.4 * (math.sin(y / 31 + x / 420) * math.sin(y / 83 - x / 700) + 0.1)
            if swell > 0.4:
                lens = f"M{x:.0f} {y}q{long / 2:.0f} {-swell:.1f} {long:.0f} 0"
                yield _path(f"{lens}q{-long / 2:.0f} {swell:.1f} {-long:.0f} 0", "#14080d", 0.42)
            x += long * chance.uniform(0.6, 1)


def _smoke(chance: Random) -> Iterator[str]:
    for x, count in ((1075, 22), (1215, 30)):
        for puff in range(count):
            up = puff / count
            across = x + 420 * up**1.8 + chance.gauss(0, 6 + 34 * up)
            at = round(across), round(525 - 520 * up + chance.gauss(0, 8))
            yield _glow(f"smoke{x}-{puff}", *at, round(34 + 130 * up), "#1c0b0c", 0.8 - 0.3 * up)


def _ridge(chance: Random, left: int, right: int, high: float, fill: str) -> str:
    shift, points = chance.uniform(0, 9), []
    for x in range(left, right + 1, 8):
        rise = math.sin(3.14 * (x - left) / (right - left)) ** 0.8
        waves = 0.7 + 0.22 * math.sin(x / 67 + shift) + 0.08 * math.sin(x / 23)
        crags = waves + chance.uniform(0, 0.03)
        points.append(f"{x} {_HORIZON + 1 - high * rise * crags:.1f}")
    return _path(f"M{'L'.join(points)}Z", fill)


def _sea() -> Iterator[str]:
    tints = (0, "#a8431a", 1), (0.25, "#4a1915", 1), (1, "#0d0a12", 1)
    yield _gradient("sea", f'x1="0" y1="{_HORIZON}" x2="0" y2="{_HIGH}"', *tints)
    yield _path(f"M0 {_HORIZON}H{_WIDE}V{_HIGH}H0Z", "url(#sea)")


def _ripples(chance: Random) -> Iterator[str]:
    for _ in range(620):
        down = chance.random() ** 1.5
        x, y = chance.gauss(_FIRE[0] - 60, 190 + 160 * down), _HORIZON + 6 + 250 * down
        ripple = f"M{x:.0f} {y:.1f}h{chance.uniform(8, 34 + 50 * down):.0f}"
        near = max(0.1, 1 - abs(x - _FIRE[0]) / 520)
        yield _stroke(ripple, "#ffb648", 0.8 + 1.2 * down, near * (0.75 - 0.6 * down))


def _town(chance: Random) -> Iterator[str]:
    for colour, size in (("#d63c12", 1.0), ("#ff9524", 0.74), ("#ffe9a0", 0.42)):
        for _ in range(46):
            x = chance.gauss(_FIRE[0] + 10, 78)
            high = size * chance.uniform(50, 165) * max(0.25, 1 - abs(x - _FIRE[0]) / 260)
            wide, lean = high * 0.15 + 3, high * chance.uniform(0.08, 0.3)
            up = (
                f"c{-wide:.1f} {-high * 0.45:.1f} {wide + lean:.1f} {-high * 0.6:.1f} "
                f"{wide + lean:.1f} {-high:.1f}"
            )
            down = (
                f"c{wide * 0.7:.1f} {high * 0.4:.1f} {wide * 1.6 - lean:.1f} {high * 0.6:.1f} "
                f"{wide - lean:.1f} {high:.1f}"
            )
            yield _path(f"M{x - wide:.1f} 590{up}{down}Z", colour, 0.8)
    dark, x = "#1a0a0a", 925.0
    yield _path("M860 612Q930 590 1100 592T1600 580V626Q1200 630 860 612Z", dark)
    while x < 1400:
        wide, high = chance.uniform(24, 44), chance.uniform(14, 32)
        gable = f"l{wide / 2:.0f} -15l{wide / 2:.0f} 15"
        roof = gable if chance.random() < 0.5 else f"l6 -12h3v-6h4v6h{wide - 19:.0f}l6 12"
        yield _path(f"M{x:.0f} 600v{-high:.0f}{roof}V600Z", dark)
        for window in range(int(wide // 14)):
            if chance.random() < 0.7:
                yield _path(f"M{x + 7 + window * 12:.0f} {604 - high:.0f}h4v6h-4Z", "#ffc24e")
        x += wide + chance.uniform(-2, 4)
    yield _path("M1046 600l4 -138l-2 0l11 -27l11 27l-2 0l4 138Z", dark)  # a round tower
    yield _path("M1180 600v-88h4v-7h4v7l11 -66l11 66v-7h4v7h4v40h46l12 18v30Z", dark)
    yield _path("M1056 472h5v10h-5ZM1194 545v-16q5 -10 10 0v16Z", "#ffd46a")
    for _ in range(190):
        up = chance.random() ** 1.6
        x, y = chance.gauss(_FIRE[0] + 260 * up, 70 + 130 * up), 540 - 470 * up
        spark = f"M{x:.0f} {y:.0f}l{chance.uniform(1, 4):.1f} {-chance.uniform(1, 5):.1f}"
        yield _stroke(spark, "#ffc860", chance.uniform(0.8, 2.2), 1 - 0.7 * up)


def _ship() -> str:
    parts = [_path("M-62 -22l20 2l2 5h78l16 -5l-10 20h-98Z", _BLACK)]
    parts.append(_stroke("M48 -18L92 -38L26 -104L-6 -126L-38 -96L-60 -22", _BLACK, 0.9))
    parts.append(_path("M86 -37L34 -90Q52 -56 48 -30Z", _BLACK))
    for x, high in ((-38, 96), (-6, 126), (26, 108)):
        parts.append(_stroke(f"M{x} -12V{-high - 12}", _BLACK, 1.8))
        parts.append(_path(f"M{x} {-high - 12}l18 3l-18 3Z", _BLACK))
        for top, deep, half in ((0.98, 0.17, 8), (0.78, 0.25, 11), (0.5, 0.27, 14)):
            y, drop = -high * top, high * deep
            belly = f"h{2 * half}q7 {drop / 2} 2 {drop}q{-half} -5 {-2 * half - 3} 0"
            parts.append(_path(f"M{x - half} {y}{belly}q5 {-drop / 2} 1 {-drop}Z", _BLACK))
    return "".join(parts)


_HATS = (
    "M-11 -91q11 -3 22 0l-5 -2l-1 -11h-10l-1 11Z",
    "M-12 -90q12 2 24 -2l-6 -1q-1 -9 -7 -8t-6 9Z",
    "M-6 -90q-1 -8 6 -8q8 0 7 6l4 2Z",
    "",
)


def _pikeman(chance: Random) -> str:
    stride, lean, long = chance.uniform(5, 12), chance.uniform(-9, 7), chance.uniform(175, 235)
    coat = "M-3 -83l-8 5q-4 12 -2 28l-7 22l13 -3l5 -8l4 8l9 -1l-3 -22q3 -16 -1 -24l-4 -5Z"
    legs = (
        f"M-5 -40l{-stride * 0.3:.1f} 19l{-stride * 0.6:.1f} 22h3M4 -40l{stride * 0.6:.1f} 18l1 "
        "23h4"
    )
    pike = _stroke(f"M0 60V{60 - long:.0f}", _BLACK, 1.7) + _path(
        f"M0 {38 - long:.0f}l3 16l-2 7q7 0 8 7q-4 -4 -9 -3l-1 -4l-2 -7Z", _BLACK
    )
    return "".join((
        _path(coat, _BLACK),
        _stroke(legs, _BLACK, 6),
        _stroke("M6 -75l7 15l9 -5", _BLACK, 5.4),
        f'<ellipse cx="0.5" cy="-87.5" rx="5.4" ry="6.6" fill="{_BLACK}"/>',
        _path(chance.choice(_HATS) or "M0 0", _BLACK),
        f'<g transform="translate(22 -64) rotate({lean:.1f})">{pike}</g>',
    ))  # fmt: skip


def _hill(x: float) -> float:
    return 872 - 128 * math.pow(max(0, (x - 640) / 960), 0.8) + 5 * math.sin(x / 70)


def _foreground(chance: Random) -> Iterator[str]:
    for x in (880, 915, 962, 1000, 1058, 1105, 1172, 1228, 1300, 1362, 1448, 1520, 1590):
        across = x + chance.uniform(-5, 5)
        size = 0.95 + 0.85 * (x - 880) / 760 + chance.uniform(-0.1, 0.1)
        facing = f'<g transform="scale(-1 1)">{_pikeman(chance)}</g>'
        yield _placed(across, _hill(across) + 6, size, facing)
    yield _stroke("M1452 760L1424 300", _BLACK, 4)
    flag = "M1425 312c40 -20 70 18 150 -4l-14 34l22 30l-12 36c-70 24 -100 -14 -139 6Z"
    yield _path(flag, "#17472a") + _stroke(flag, _BLACK, 2)
    harp = "M1478 334q16 12 44 6l-30 52q-20 -26 -14 -58M1488 341v42M1497 343v38M1506 343v22"
    yield _stroke(harp, "#d9a93c", 2.6)
    viewport = "L".join(f"{x} {_hill(x):.1f}" for x in range(0, _WIDE + 1, 10))
    yield _path(f"M{viewport}V{_HIGH}H0Z", _BLACK)
    for x in range(0, _WIDE, 4):
        blade = (
            f"M{x} {_hill(x) + 2:.0f}q1 -6 {chance.uniform(-3, 6):.0f} {-chance.uniform(4, 15):.0f}"
        )
        yield _stroke(blade, _BLACK, 1.3)


def _air(chance: Random) -> Iterator[str]:
    yield from _sky()
    yield from _smoke(chance)
    yield from _sea()
    shade = (0, "#07050a", 0.8), (0.55, "#07050a", 0.55), (1, "#07050a", 0)
    yield _gradient("shade", 'x1="0" y1="0" x2="820" y2="0"', *shade)
    yield _path(f"M0 0H820V{_HIGH}H0Z", "url(#shade)")


def _shapes(chance: Random) -> Iterator[str]:
    yield from _clouds(chance)
    yield _ridge(chance, 820, 1900, 130, "#7c2915")
    yield _ridge(chance, -300, 700, 90, "#200c0f")
    yield from _ripples(chance)
    yield from _town(chance)
    for x, y, size in ((868, 606, 0.42), (640, 618, 0.55), (752, 690, 1.25)):
        yield _placed(x, y, size, _ship())
    yield from _foreground(chance)


def title_picture(size: tuple[int, int]) -> pygame.Surface:
    """Return the title's picture for a window of any shape, cropping its sky or its sides."""
    scale = max(size[0] / _WIDE, size[1] / _HIGH)
    chance, view = Random(1798), f"0 0 {_WIDE} {_HIGH}"
    whole = round(_WIDE * scale) + 1, round(_HIGH * scale) + 1
    # Gradients are slow to draw, and lose nothing by being drawn small.
    air = sprites.rendered("".join(_air(chance)), _WIDE // 4, _HIGH // 4, view)
    picture, corner = pygame.Surface(size), ((size[0] - whole[0]) * 0.4, (size[1] - whole[1]) * 0.7)
    picture.blit(pygame.transform.smoothscale(air, whole), corner)
    picture.blit(sprites.rendered("".join(_shapes(chance)), *whole, view), corner)
    return picture
