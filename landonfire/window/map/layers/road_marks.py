"""Marks along a road: a general's reach, his route, a leader's next step, the invader's march."""

from math import ceil, dist

from pygame import Vector2

from ....atlas.roads import Road
from ...ui.canvas import Box, Canvas, Point
from ...ui.theme import BRIGHT, INK

_PIECE = 130  # units of road to a picture, so that a long one needs no vast sheet
_MARGIN = 12
_STRETCH = 27  # units, which is as far as a fire's mark reaches


def _draw(canvas: Canvas, points: list[Point], paints: tuple[str, ...], shape: str = "") -> None:
    """Draw one path through the points, once with each paint. A `shape` of "Z" closes it."""
    xs, ys = zip(*points, strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    width, height = round(max(xs) + _MARGIN - left), round(max(ys) + _MARGIN - top)
    data = "M" + "L".join(f"{x - left:.1f} {y - top:.1f}" for x, y in points) + shape
    paths = "".join(f'<path d="{data}" stroke-linejoin="round" {paint}/>' for paint in paints)
    canvas.svg(paths, Box(left, top, width, height), f"0 0 {width} {height}")


def stroke(colour: str, width: float, more: str = "") -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{width}" {more}'


def trace(canvas: Canvas, way: Road, *paints: str) -> None:
    way = min(way, Road(*reversed(way)))  # one picture serves both directions
    steps = 8 * min(40, ceil(dist(way.start, way.end) / _PIECE))
    for first in range(0, steps, 8):
        _draw(canvas, [way.at((first + step) / steps) for step in range(9)], paints)


def highlight(canvas: Canvas, way: Road) -> None:
    trace(canvas, way, stroke("#fffbe6", 6, 'opacity=".7"'), stroke("#b5803a", 1.6))


def first_stretch(canvas: Canvas, way: Road) -> None:
    """Draw a road as it leaves a town, pale enough to show on scorched ground."""
    share = min(0.5, _STRETCH / max(1, dist(way.start, way.end)))
    points = [way.at(share * step / 3) for step in range(4)]
    _draw(canvas, points, (stroke("#f3dfae", 3.4), stroke("#7a4f22", 1.3)))


def _heading(way: Road, share: float) -> Vector2:
    ahead = Vector2(way.at(share + 0.01)) - way.at(share)
    return ahead.normalize() if ahead else Vector2(1, 0)


def march(canvas: Canvas, way: Road, colour: str, width: float) -> None:
    """Draw a broad ribbon along a road, with chevrons that show the direction."""
    trace(canvas, way, stroke(BRIGHT, width + 2.4), stroke(colour, width))
    count = min(200, max(2, round(dist(way.start, way.end) / 11)))
    for share in (step / count for step in range(1, count)):
        turn = round(Vector2(1, 0).angle_to(_heading(way, share)) / 10) * 10
        chevron = (
            f'<path d="M-2-3.4L1.8 0L-2 3.4" transform="rotate({turn})" {stroke(BRIGHT, 1.9)}/>'
        )
        box = Box(0, 0, 1.25 * width, 1.25 * width)
        box.center = way.at(share)
        canvas.svg(chevron, box, "-6 -6 12 12")


def arrow(canvas: Canvas, way: Road, colour: str, sure: bool) -> None:
    """Draw an arrow along a road. It is hollow unless the march is `sure`."""
    length = max(1, dist(way.start, way.end))
    tip = max(0.6, 1 - 13 / length)
    neck, tail = max(0.2, tip - 15 / length), max(0, tip - 2 * _PIECE / length)
    shaft = [(tail + (neck - tail) * step / 6, 2 + step / 2) for step in range(7)]
    sides = [
        [
            Vector2(way.at(s)) + _heading(way, s).rotate(90) * wide * side
            for s, wide in (*shaft, (neck, 11))
        ]
        for side in (1, -1)
    ]
    outline = [(x, y) for x, y in (*sides[0], Vector2(way.at(tip)), *reversed(sides[1]))]
    body = f'fill="{colour}" stroke="{INK}" stroke-width="1.6"'
    if not sure:
        body += ' fill-opacity=".4" stroke-dasharray="4 2"'
    _draw(canvas, outline, (stroke(BRIGHT, 4), body), "Z")


def fleet_course(canvas: Canvas, start: Point, end: Point, colour: str) -> None:
    """Draw a fleet's course as a dotted line."""
    count = min(200, max(1, round(dist(start, end) / 6)))
    for step in range(count):
        x, y = Vector2(start).lerp(end, step / count)
        canvas.circle((x, y), 2.4, BRIGHT)
        canvas.circle((x, y), 1.6, colour)


def dotted_route(canvas: Canvas, way: Road, colour: str, *, first: bool, last: bool) -> None:
    """Draw one link of a general's route. The route stops short of the pieces at its ends."""
    length = dist(way.start, way.end)
    count = min(300, max(2, round(length / 7.5)))
    for step in range(2 * first, count - last):
        canvas.circle(at := way.at(step / count), 3.7, BRIGHT)
        canvas.circle(at, 2.7, colour)
