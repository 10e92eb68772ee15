"""The two lines: where each regiment stands, how it fires, and how it falls."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

import pygame

from ....world.components import INFANTRY
from ...map.portraits import svg_elements
from ...ui import sprites
from ...ui.canvas import Box, Canvas
from .combatants import BattleSide, Unit
from .landscape import HORIZON

VOLLEY, FALL = 1.5, 0.55  # seconds
_FIGURES = (INFANTRY, "cavalry", "artillery", "baggage")
_FALLEN = 84  # degrees


class UnitPosition(NamedTuple):
    unit: Unit
    x: float
    y: float  # of his feet
    size: float
    ensign: bool
    clear: bool  # no comrade stands before him


class BattleLine(NamedTuple):
    side: BattleSide
    colour: str
    facing: int  # 1 to the right, -1 to the left
    fired: float  # seconds since its last volley
    arm: str  # The arm that fired, or "" if all did.


@lru_cache(maxsize=256)
def _figure(name: str, colour: str, pixels: int, facing: int) -> pygame.Surface:
    elements = svg_elements("battle", name).replace("COAT", colour)
    image = sprites.rendered(elements, pixels, pixels, "0 0 120 120")
    return pygame.transform.flip(image, facing < 0, False)


@lru_cache(maxsize=192)
def _toppled(colour: str, pixels: int, facing: int, degrees: int) -> pygame.Surface:
    figure = _figure(INFANTRY, colour, pixels, facing)
    turned = pygame.transform.rotozoom(figure, degrees * facing, 1)
    return _faded(turned, 255 - round(95 * degrees / _FALLEN))


@lru_cache(maxsize=64)
def _smoke(pixels: int, opacity: int) -> pygame.Surface:
    return _faded(_figure("smoke", "", pixels, 1).copy(), opacity)


def _faded(image: pygame.Surface, opacity: int) -> pygame.Surface:
    """Fade an image in its own pixels, which blits several times faster than `set_alpha`."""
    image.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def unit_positions(field: Box, line: BattleLine, most: int) -> Iterator[UnitPosition]:
    """Yield where each regiment stands. `most` is the size of the larger side."""
    depth = max(5, ceil(sqrt(most * 1.5)))
    ranks = max(3, ceil(most / depth))
    size = min(field.height * 1.5 / depth, field.width * 0.72 / ranks)
    units = line.side.units
    screened: set[int] = set()
    for number, unit in enumerate(units):
        rank, place = divmod(number, depth)
        abreast = min(depth, len(units) - rank * depth)
        near = (place + (depth - abreast) / 2 + 0.35 * (rank % 2)) / (depth - 0.65)
        scale = 0.62 + 0.38 * near
        behind = rank + 0.5 * unit.reserve
        away = field.width * (0.09 + 0.085 * near + 0.36 * behind / ranks * (0.85 + 0.15 * near))
        y = field.top + field.height * (HORIZON + 0.13 + (0.83 - HORIZON) * near)
        last = rank == (len(units) - 1) // depth
        ensign = last and place == abreast // 2 and len(units) > 2
        yield UnitPosition(
            unit, field.centerx - line.facing * away, y, size * scale, ensign, place not in screened
        )
        if not unit.fallen:
            screened.add(place)


def _far_to_near(field: Box, lines: list[BattleLine]) -> list[tuple[UnitPosition, BattleLine]]:
    """Return the posts of both lines, the furthest first."""
    most = max(len(line.side.units) for line in lines)
    stood = [(post, line) for line in lines for post in unit_positions(field, line, most)]
    return sorted(stood, key=lambda each: each[0].y)


def draw_fallen(
    canvas: Canvas, field: Box, lines: list[BattleLine], falling: Mapping[int, float]
) -> None:
    for post, line in _far_to_near(field, lines):
        if post.unit.fallen and post.unit.id not in falling:
            _fallen(canvas, post, line, 1)


def draw_lines(
    canvas: Canvas, field: Box, lines: list[BattleLine], falling: Mapping[int, float]
) -> None:
    """Draw both lines. `falling` holds the seconds since each falling regiment was hit."""
    stood = _far_to_near(field, lines)
    for post, line in stood:
        if post.unit.id in falling:
            _fallen(canvas, post, line, falling[post.unit.id] / FALL)
        elif not post.unit.fallen:
            _standing(canvas, post, line)
    for post, line in stood:
        if _fires(post, line):
            _discharge(canvas, post, line)


def draw_haze(canvas: Canvas, field: Box, rounds: int) -> None:
    """Draw the smoke of earlier rounds, which hangs between the lines."""
    for number in range(min(7, 2 * rounds)):
        size = field.height * (0.3 + 0.04 * (number % 3))
        smoke = _smoke(_pixels(canvas, size), 120)
        across, up = (number * 0.618 % 1 - 0.5) * 0.42, 0.03 * (number % 3)
        canvas.stamp(
            smoke, (field.centerx + field.width * across, field.top + field.height * (HORIZON - up))
        )


def _pixels(canvas: Canvas, size: float) -> int:
    """Return a size in pixels, rounded so that ranks can share their sprites."""
    return max(6, round(canvas.px(size) / 6) * 6)


def _fires(post: UnitPosition, line: BattleLine) -> bool:
    unit = post.unit
    able = not (unit.fallen or unit.reserve or post.ensign) and unit.arm != "cavalry"
    in_turn = line.arm == unit.arm if line.arm not in ("", INFANTRY) else post.clear
    return able and line.fired < VOLLEY and in_turn and line.arm in ("", unit.arm)


def _standing(canvas: Canvas, post: UnitPosition, line: BattleLine) -> None:
    arm = post.unit.arm if post.unit.arm in _FIGURES else INFANTRY
    x, y, pixels = post.x, post.y - post.size / 2, _pixels(canvas, post.size)
    if arm != INFANTRY:
        charging = arm == line.arm == "cavalry" and line.fired < VOLLEY and not post.unit.reserve
        if charging:
            x += line.facing * post.size * 0.8 * (1 - abs(2 * line.fired / VOLLEY - 1))
        canvas.stamp(_figure(arm, line.colour, pixels, line.facing), (x, y))
        return
    pose = "infantry-firing" if _fires(post, line) and line.fired < VOLLEY * 0.65 else INFANTRY
    beside = x + line.facing * post.size * 0.13, y - post.size * 0.06
    canvas.stamp(_figure(pose, line.colour, pixels, line.facing), beside)
    front = "ensign" if post.ensign else pose
    canvas.stamp(_figure(front, line.colour, pixels, line.facing), (x, y))


def _fallen(canvas: Canvas, post: UnitPosition, line: BattleLine, share: float) -> None:
    degrees = round(min(1, share) ** 2 * 6) * _FALLEN // 6
    middle = pygame.Vector2(0, -post.size / 2).rotate(-degrees * line.facing)
    at = post.x + middle.x + line.facing * post.size * 0.25 * degrees / _FALLEN, post.y + middle.y
    canvas.stamp(_toppled(line.colour, _pixels(canvas, post.size), line.facing, degrees), at)


def _discharge(canvas: Canvas, post: UnitPosition, line: BattleLine) -> None:
    """Draw one regiment's flash and smoke, delayed a little so that the volley is ragged."""
    age = (line.fired - post.unit.id * 0.37 % 0.25) / (VOLLEY - 0.25)
    x, y = post.x + line.facing * post.size * 0.58, post.y - post.size * 0.56
    if age > 0.05:
        pixels = _pixels(canvas, post.size * (0.7 + 0.5 * age)) // 12 * 12 + 12
        smoke = _figure("smoke", "", pixels, 1)
        smoke.set_alpha(round(235 * min(1, 8 * age) * (1 - age**2)))
        canvas.stamp(
            smoke, (x + line.facing * post.size * (0.25 + 0.3 * age), y - post.size * 0.3 * age)
        )
    if 0 <= age < 0.16:
        canvas.stamp(_figure("flash", "", _pixels(canvas, post.size * 0.5), line.facing), (x, y))
