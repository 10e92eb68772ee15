"""The two lines: where each regiment stands, how it fires, and how it falls."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

import pygame

from ....art.drawings import drawing
from ....rules.queries import RAW
from ....scenario import Scenario
from ....scenario.period import Troops
from ....world.components import INFANTRY
from ...ui import pictures, sprites
from ...ui.canvas import Box, Canvas, Point
from ..decorations import invader_colour
from .combatants import BattleSide, Unit
from .landscape import HORIZON

VOLLEY, FALL, FORMING = 1.5, 0.55, 0.8  # seconds
_FIGURES = (INFANTRY, "cavalry", "artillery", "baggage")
_FALLEN = 84  # degrees
_GUNS = 3
_POSES = {"hold": "infantry-kneeling", "attack": "infantry-charging"}
_RAW_COAT = "#e2a79a"


class UnitPosition(NamedTuple):
    unit: Unit
    x: float
    y: float  # of his feet
    size: float
    ensign: bool
    clear: bool  # no comrade stands before him


class Uniform(NamedTuple):
    colour: str
    period: str | None
    picture: str | None = None  # of the designer's own, in place of every figure


class BattleLine(NamedTuple):
    side: BattleSide
    uniform: Uniform
    facing: int  # 1 to the right, -1 to the left
    fired: float  # seconds since its last volley
    arm: str  # The arm that fired, or "" if all did.
    manner: str = "fire"  # Of the tactic that it is following.
    formation: str = "line"
    was: str = "line"  # The formation that it is leaving,
    formed: float = 1  # and how far it has got, from 0 to 1.


@lru_cache(maxsize=256)
def _figure(name: str, uniform: Uniform, pixels: int, facing: int) -> pygame.Surface:
    if own := pictures.small_picture(uniform.picture):
        image = pictures.standing(own, pixels)
    else:
        elements = drawing("battle", name, uniform.period).replace("COAT", uniform.colour)
        image = sprites.rendered(elements, pixels, pixels, "0 0 120 120")
    return pygame.transform.flip(image, facing < 0, False)


@lru_cache(maxsize=192)
def _toppled(uniform: Uniform, pixels: int, facing: int, degrees: int) -> pygame.Surface:
    figure = _figure(INFANTRY, uniform, pixels, facing)
    turned = pygame.transform.rotozoom(figure, degrees * facing, 1)
    return _faded(turned, 255 - round(95 * degrees / _FALLEN))


@lru_cache(maxsize=64)
def _smoke(pixels: int, opacity: int) -> pygame.Surface:
    return _faded(_figure("smoke", Uniform("", None), pixels, 1).copy(), opacity)


def _faded(image: pygame.Surface, opacity: int) -> pygame.Surface:
    """Fade an image in its own pixels, which blits several times faster than `set_alpha`."""
    image.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def _formed(formation: str, number: int, count: int, place: Point) -> Point:
    """Return how near and how far back a regiment stands, given its `place` in line."""
    scatter = number * 0.618 % 1
    match formation:
        case "column":
            return 0.3 + 0.2 * (number % 3), 0.03 + 0.4 * (number // 3) / max(3, count / 3)
        case "skirmish" if number < count / 2:
            return 2 * number / count, 0.02 + 0.16 * scatter
        case "skirmish":
            return place[0], place[1] + 0.04
        case "scattered":
            return number / count, 0.12 + 0.32 * scatter
        case "guns":
            return (
                (0.1 + 0.42 * number, 0.17) if number < _GUNS else (place[0], 0.2 + place[1] / 1.7)
            )
    return place


def unit_positions(field: Box, line: BattleLine, most: int) -> Iterator[UnitPosition]:
    """Yield where each regiment stands. `most` is the size of the larger side."""
    depth = max(5, ceil(sqrt(most * 1.5)))
    ranks = max(3, ceil(most / depth))
    size = min(field.height * 1.5 / depth, field.width * 0.72 / ranks)
    units = line.side.units
    screened, standing = set[int](), 0
    for number, own in enumerate(units):
        unit = own
        rank, place = divmod(number, depth)
        abreast = min(depth, len(units) - rank * depth)
        near = (place + (depth - abreast) / 2 + 0.35 * (rank % 2)) / (depth - 0.65)
        behind = rank + 0.5 * unit.reserve
        back = 0.09 + 0.085 * near + 0.36 * behind / ranks * (0.85 + 0.15 * near)
        if not unit.fallen:
            start, end = (
                pygame.Vector2(_formed(each, standing, line.side.standing, (near, back)))
                for each in (line.was, line.formation)
            )
            near, back = start.lerp(end, line.formed)
            back -= 0.06 * (line.manner == "attack")
            if line.formation == "guns" and standing < _GUNS:
                unit = unit._replace(arm="artillery")
            standing += 1
        scale, away = 0.62 + 0.38 * near, field.width * back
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


def uniforms(scenario: Scenario) -> tuple[Uniform, Uniform, Uniform]:
    """Return those of the player, the invaders and the rebels."""
    sides, period, own = scenario.sides, scenario.period, scenario.troops or Troops()
    return (
        Uniform(sides.british_colour, period, own.ours),
        Uniform(invader_colour(scenario), period, own.theirs),
        Uniform(sides.rebels_colour, period, own.rebels),
    )


def draw_haze(canvas: Canvas, field: Box, rounds: int) -> None:
    """Draw the smoke of earlier rounds, which hangs between the lines."""
    for number in range(min(7, 2 * rounds)):
        size = field.height * (0.3 + 0.04 * (number % 3))
        smoke = _smoke(_pixels(canvas, size), 120)
        across, up = (number * 0.618 % 1 - 0.5) * 0.42, 0.03 * (number % 3)
        canvas.stamp(
            smoke, (field.centerx + field.width * across, field.top + field.height * (HORIZON - up))
        )


def draw_pikes(canvas: Canvas, field: Box, bands: int, uniform: Uniform) -> None:
    """Draw a knot of pikemen for each band in the town, behind the invader."""
    size = field.height * 0.2
    for number in range(3 * min(4, bands)):
        x = field.right - field.width * 0.36 + size * (0.3 * number + 0.25 * (number // 3))
        y = field.top + field.height * (HORIZON + 0.02 + 0.015 * (number % 2)) - size * 0.25
        canvas.stamp(_figure("pikeman", uniform, _pixels(canvas, size), -1), (x, y))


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
        canvas.stamp(_figure(arm, line.uniform, pixels, line.facing), (x, y))
        return
    pose = "infantry-firing" if _fires(post, line) and line.fired < VOLLEY * 0.65 else INFANTRY
    beside = x + line.facing * post.size * 0.13, y - post.size * 0.06
    coat = line.uniform._replace(colour=_RAW_COAT) if post.unit.arm == RAW else line.uniform
    front = _POSES.get(line.manner, pose)
    canvas.stamp(
        _figure(front if line.manner == "attack" else pose, coat, pixels, line.facing), beside
    )
    canvas.stamp(_figure("ensign" if post.ensign else front, coat, pixels, line.facing), (x, y))


def _fallen(canvas: Canvas, post: UnitPosition, line: BattleLine, share: float) -> None:
    degrees = round(min(1, share) ** 2 * 6) * _FALLEN // 6
    middle = pygame.Vector2(0, -post.size / 2).rotate(-degrees * line.facing)
    at = post.x + middle.x + line.facing * post.size * 0.25 * degrees / _FALLEN, post.y + middle.y
    canvas.stamp(_toppled(line.uniform, _pixels(canvas, post.size), line.facing, degrees), at)


def _discharge(canvas: Canvas, post: UnitPosition, line: BattleLine) -> None:
    """Draw one regiment's flash and smoke, delayed a little so that the volley is ragged."""
    age = (line.fired - post.unit.id * 0.37 % 0.25) / (VOLLEY - 0.25)
    x, y = post.x + line.facing * post.size * 0.58, post.y - post.size * 0.56
    plain = Uniform("", line.uniform.period)
    if age > 0.05:
        pixels = _pixels(canvas, post.size * (0.7 + 0.5 * age)) // 12 * 12 + 12
        smoke = _figure("smoke", plain, pixels, line.facing)
        smoke.set_alpha(round(235 * min(1, 8 * age) * (1 - age**2)))
        canvas.stamp(
            smoke, (x + line.facing * post.size * (0.25 + 0.3 * age), y - post.size * 0.3 * age)
        )
    if 0 <= age < 0.16:
        canvas.stamp(_figure("flash", plain, _pixels(canvas, post.size * 0.5), line.facing), (x, y))
