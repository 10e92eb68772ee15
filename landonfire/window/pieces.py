"""The pieces, drawn alike on the map and in the panels."""

from collections.abc import Collection, Sequence
from functools import cache

import pygame

from ..scenario import Scenario
from .canvas import Box, Canvas, Point
from .theme import BRIGHT, GOLD, INK, SCARLET, STRONG

_PIPS: dict[int, list[Point]] = {
    1: [(5, 5)],
    2: [(2.8, 2.8), (7.2, 7.2)],
    4: [(2.8, 2.8), (7.2, 7.2), (2.8, 7.2), (7.2, 2.8)],
}
_PIPS |= {3: _PIPS[1] + _PIPS[2], 5: _PIPS[1] + _PIPS[4], 6: [*_PIPS[4], (2.8, 5), (7.2, 5)]}

Art = tuple[str, str, str]  # a picture, its ink and its fill


@cache
def _ink_on(colour: str) -> str:
    return INK if pygame.Color(colour).grayscale().r > 140 else BRIGHT


def band_art(scenario: Scenario, faction: str) -> Art:
    """Each emblem comes with a shape of its own, so factions read without colour."""
    spec = scenario.factions[faction]
    return spec.emblem, _ink_on(spec.colour), spec.colour


def band(canvas: Canvas, scenario: Scenario, faction: str, at: Point, size: float) -> None:
    emblem, ink, fill = band_art(scenario, faction)
    canvas.art(emblem, at, size, ink, fill)


def initials(scenario: Scenario, general: str) -> str:
    name = scenario.generals[general].name
    shared = sum(other.name[0] == name[0] for other in scenario.generals.values()) > 1
    return name[: 1 + shared]


def standard(
    canvas: Canvas, scenario: Scenario, box: Box, label: str, *, chosen: bool = False
) -> None:
    """A general's standard."""
    colour = scenario.sides.british_colour
    edge, pen = (GOLD, 2) if chosen else ("#3c0c06", 1)
    shape = (
        f'<path d="M1 1H24L21.5 7L24 13H1Z" fill="{colour}" stroke="{edge}" stroke-width="{pen}"/>'
    )
    canvas.svg(shape, box, "0 0 25 14")
    style = STRONG.at(box.height * 0.8).in_("#fff8e6")
    at = (box.centerx - box.width * 0.04, box.centery)
    canvas.text(label, at, style, "centre", room=box.width * 0.86)


def french_flag(canvas: Canvas, scenario: Scenario, box: Box, label: str = "") -> None:
    hoist, middle, fly = scenario.sides.french_flag
    stripes = (
        f'<path d="M1 1H24V13H1Z" fill="{middle}"/><path d="M1 1H7V13H1Z" fill="{hoist}"/>'
        f'<path d="M18 1H24V13H18Z" fill="{fly}"/>'
        f'<path d="M1 1H24V13H1Z" fill="none" stroke="{INK}"/>'
    )
    canvas.svg(stripes, box, "0 0 25 14")
    canvas.text(label, box.center, STRONG.at(box.height * 0.8), "centre")


def die(canvas: Canvas, box: Box, face: int, *, hit: bool = False) -> None:
    body, pip = (SCARLET, BRIGHT) if hit else ("#fffdf5", INK)
    pips = "".join(f'<circle cx="{x}" cy="{y}" r="1" fill="{pip}"/>' for x, y in _PIPS[face])
    cube = (
        f'<rect x=".4" y=".4" width="9.2" height="9.2" rx="1.6" fill="{body}" stroke="{INK}" '
        'stroke-width=".5"/>'
    )
    canvas.svg(cube + pips, box, "0 0 10 10")


def dice(canvas: Canvas, box: Box, faces: Sequence[int], hits: Collection[int] = ()) -> None:
    """Dice in rows, as large as `box` allows. `hits` are places in `faces`."""
    size = min(box.height, 24)
    while size > 5 and (box.width // (size + 2)) * ((box.height + 2) // (size + 2)) < len(faces):
        size -= 1
    row = max(1, int(box.width // (size + 2)))
    for place, face in enumerate(faces):
        at = box.left + place % row * (size + 2), box.top + place // row * (size + 2)
        die(canvas, Box(at, (size, size)), face, hit=place in hits)


def tumbling(count: int, now: float) -> list[int]:
    """Faces for dice that have not yet come to rest."""
    tick = int(now * 14)
    return [(tick * 5 + n * n + n * tick) % 6 + 1 for n in range(count)]


def regiments(canvas: Canvas, box: Box, colours: Sequence[str | None]) -> None:
    """A line of regiments. `None` is a gap in the ranks."""
    step = min(11, box.width / max(1, len(colours)))
    for place, colour in enumerate(colours):
        block = Box(box.left + place * step, box.top, max(1, step - 2), box.height)
        if colour:
            canvas.fill(block, colour)
        canvas.outline(block, INK if colour else "#a8926a", 0.7)
