"""The pieces, drawn alike on the map and in the panels."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import pygame

from ...rules.queries import arm_of
from ...scenario import Scenario, short_names
from ...scenario.value_types import is_path
from ...world.pieces import Regiment
from ..ui import pictures
from ..ui.canvas import Box, Canvas, Point
from ..ui.theme import BRIGHT, GOLD, INK, SCARLET, STRONG

_PIPS: dict[int, list[Point]] = {
    1: [(5, 5)],
    2: [(2.8, 2.8), (7.2, 7.2)],
    4: [(2.8, 2.8), (7.2, 7.2), (2.8, 7.2), (7.2, 2.8)],
}
_PIPS |= {3: _PIPS[1] + _PIPS[2], 5: _PIPS[1] + _PIPS[4], 6: [*_PIPS[4], (2.8, 5), (7.2, 5)]}

# On a regiment's block, as on a staff map.
_MARKS = {
    "artillery": '<circle cx="4.5" cy="6.5" r="2.1" fill="{}"/>',
    "cavalry": '<path d="M1 12L8 1" stroke="{}" stroke-width="1.6"/>',
    "baggage": '<path d="M1 9H8" stroke="{}" stroke-width="1.8"/>',
}


class CounterArt(NamedTuple):
    picture: str
    ink: str
    fill: str
    number: str = ""


class RegimentBlock(NamedTuple):
    """A regiment in a line. With no colour, it is a gap in the ranks."""

    colour: str | None
    arm: str = ""


@cache
def ink_on(colour: str) -> str:
    return INK if pygame.Color(colour).grayscale().r > 140 else BRIGHT


def invader_road_colour(scenario: Scenario) -> str:
    """Return a dark colour of his flag, since a pale road would be taken for a general's reach."""
    return next((each for each in scenario.sides.french_flag if ink_on(each) != INK), INK)


def band_art(scenario: Scenario, faction: str) -> CounterArt:
    """Return a faction's counter. Each emblem has its own shape, to differ without colour."""
    spec = scenario.factions[faction]
    return CounterArt(spec.emblem, ink_on(spec.colour), spec.colour)


def band(canvas: Canvas, scenario: Scenario, faction: str, at: Point, size: float) -> None:
    counter(canvas, band_art(scenario, faction), at, size)


def counter(canvas: Canvas, piece: CounterArt, at: Point, size: float) -> None:
    if not is_path(piece.picture):
        canvas.art(piece.picture, at, size, piece.ink, piece.fill)
    elif own := pictures.small_picture(piece.picture):
        canvas.stamp(pictures.badge(own, max(1, canvas.px(size)), piece.fill), at)
    else:
        canvas.art("star", at, size, piece.ink, piece.fill)
    if piece.number:
        canvas.text(piece.number, at, STRONG.at(size * 0.75), "centre")


def initials(scenario: Scenario, general: str) -> str:
    names = [each.name for each in scenario.generals.values()]
    return short_names.initials(names)[[*scenario.generals].index(general)]


def general_flag(canvas: Canvas, scenario: Scenario, box: Box, label: str) -> None:
    """Draw a general's flag, which tells him from another with the same portrait."""
    colour = scenario.sides.british_colour
    shape = f'<path d="M1 1H24L21.5 7L24 13H1Z" fill="{colour}" stroke="#3c0c06" stroke-width="1"/>'
    canvas.svg(shape, box, "0 0 25 14")
    style = STRONG.at(box.height * 0.8).in_("#fff8e6")
    at = (box.centerx - box.width * 0.04, box.centery)
    canvas.text(label, at, style, "centre", room=box.width * 0.86)


def french_flag(canvas: Canvas, scenario: Scenario, box: Box) -> None:
    hoist, middle, fly = scenario.sides.french_flag
    stripes = (
        f'<path d="M1 1H24V13H1Z" fill="{middle}"/><path d="M1 1H7V13H1Z" fill="{hoist}"/>'
        f'<path d="M18 1H24V13H18Z" fill="{fly}"/>'
        f'<path d="M1 1H24V13H1Z" fill="none" stroke="{INK}"/>'
    )
    canvas.svg(stripes, box, "0 0 25 14")


def die(canvas: Canvas, box: Box, face: int, hit: str = "") -> None:
    body, pip = (hit, BRIGHT) if hit else ("#fffdf5", INK)
    pips = "".join(f'<circle cx="{x}" cy="{y}" r="1" fill="{pip}"/>' for x, y in _PIPS[face])
    cube = (
        f'<rect x=".4" y=".4" width="9.2" height="9.2" rx="1.6" fill="{body}" stroke="{INK}" '
        'stroke-width=".5"/>'
    )
    canvas.svg(cube + pips, box, "0 0 10 10")


def dice(
    canvas: Canvas,
    box: Box,
    faces: Sequence[int],
    hits: Collection[int] = (),
    colour: str = SCARLET,
) -> None:
    """Draw dice in rows, as large as `box` allows. `hits` are indexes into `faces`."""
    size = min(box.height, 24)
    while size > 5 and (box.width // (size + 2)) * ((box.height + 2) // (size + 2)) < len(faces):
        size -= 1
    row = max(1, int(box.width // (size + 2)))
    for place, face in enumerate(faces):
        at = box.left + place % row * (size + 2), box.top + place // row * (size + 2)
        die(canvas, Box(at, (size, size)), face, colour if place in hits else "")


def tumbling(count: int, now: float) -> list[int]:
    """Return faces for dice that have not yet come to rest."""
    tick = int(now * 14)
    return [(tick * 5 + n * n + n * tick) % 6 + 1 for n in range(count)]


def blocks(regiments: Iterable[Regiment], colour: str) -> list[RegimentBlock]:
    """Return a block for each regiment. Those of attached and elite regiments are gold."""
    return [RegimentBlock(GOLD if each.attached else colour, arm_of(each)) for each in regiments]


def regiments(canvas: Canvas, box: Box, line: Sequence[RegimentBlock]) -> None:
    step = min(11, box.width / max(1, len(line)))
    for place, (colour, arm) in enumerate(line):
        block = Box(box.left + place * step, box.top, max(1, step - 2), box.height)
        if colour:
            canvas.fill(block, colour)
        if colour and arm in _MARKS:
            canvas.svg(_MARKS[arm].format(ink_on(colour)), block, "0 0 9 13")
        canvas.outline(block, INK if colour else "#a8926a", 0.7)
