"""The map's key, which names every sign that the scenario can put on the map."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ...atlas.roads import road
from ...atlas.svg_map import SEPIA
from ...rules.queries import ruleset_of
from ...scenario import Scenario
from ...text import glossary
from ...text.vocabulary import vocabulary_of
from ..ui.canvas import Box, Canvas, Point
from ..ui.theme import ALARM, BLUE, BRIGHT, GOLD, INK, PAPER, SMALL
from . import optional_rules
from .layers import road_marks, town_marks
from .layers.stack_painter import StackPainter
from .layers.tags import MAY_BURN, Tag, draw_tag
from .layers.town_stacks import GARRISON, Figure, size_of
from .layout import box_around
from .piece_drawing import CounterArt, band_art, invader_road_colour

_COLUMN, _ROW, _MARGIN = 112, 14.6, 4
_SIGN = 13.5  # the height of one


class Line(NamedTuple):
    """A mark along a road."""

    kind: str
    colour: str = ""


class Ring(NamedTuple):
    colour: str


Sign = Figure | Tag | Line | Ring


def _counter(picture: str, ink: str = INK, fill: str = BRIGHT) -> Figure:
    return Figure("counter", counters=(CounterArt(picture, ink, fill),))


def signs_of(scenario: Scenario) -> Iterator[tuple[str, Sign]]:
    """Return each sign with its name, in the scenario's own nouns."""
    say = vocabulary_of(scenario).say
    return ((say(name[:1].upper() + name[1:]), sign) for name, sign in _signs(scenario))


def _signs(scenario: Scenario) -> Iterator[tuple[str, Sign]]:
    french, blue = glossary.french(scenario), invader_road_colour(scenario)
    if scenario.board.ports:
        yield "Port", _counter("port")
    yield "City", _counter("city")
    yield "Capital", _counter("capital")
    yield "Your army", Figure("general", next(iter(scenario.generals)))
    yield "In his reach", Line("reach")
    yield "Garrison", Figure("counter", counters=(GARRISON,))
    for name, faction in [*scenario.factions.items()][:8]:
        yield faction.name, Figure("counter", counters=(band_art(scenario, name),))
    yield "Pillaged", _counter("flame")
    yield "Risk of pillage", Tag("", "%", MAY_BURN)
    if scenario.plots:
        yield "Plot, and its bands", Figure("plot", number=scenario.plots.bands)
        yield "Plot foiled", Figure("plot", state="foiled")
    if scenario.adversaries:
        yield "Town of a design", Ring(scenario.sides.rebels_colour)
    if scenario.leaders:
        yield "Leader", Figure("leader", next(iter(scenario.leaders)))
        yield "His march", Line("arrow", scenario.sides.rebels_colour)
    if scenario.expeditions:
        yield f"{french} army", Figure("invader", next(iter(scenario.expeditions)))
        yield f"Where it may {'land' if scenario.board.ports else 'arrive'}", Ring(blue)
        yield "Its road", Line("march", blue)
        if scenario.battle or any(each.march_losses for each in scenario.expeditions.values()):
            words = "Ground, strength" if scenario.battle else "Its strength there"
            yield words, Tag("hill", "", blue) if scenario.battle else Tag("", "9", blue)
    yield from _optional_signs(scenario)


def _optional_signs(scenario: Scenario) -> Iterator[tuple[str, Sign]]:
    rules, chits = scenario.rules, ruleset_of(scenario).chits
    if "road-network" in rules:
        yield "Your road", Line("ours")
        yield f"{glossary.french(scenario)} road", Line("theirs")
        yield "Contested", _counter("contested", BLUE)
    if "ferries" in rules:
        yield "Open ferry", Line("ferry")
    if optional_rules.SUPPLIED.intersection(rules):
        yield "Supply line", Line("supply")
    if "output" in chits:
        yield "A city’s output", _counter("output")
    if "destruction" in chits:
        yield "Destruction", _counter("rubble")
    if rules:
        yield "Cannot recruit", _counter("besieged", BRIGHT, ALARM)


def key_sizes(scenario: Scenario) -> list[Point]:
    """Return the sizes that the key can be drawn in, the best first."""
    count = len([*signs_of(scenario)])
    return [(_COLUMN * n, 2 * _MARGIN + _ROW * ceil(count / n)) for n in (1, 2, 3)]


def draw_key(canvas: Canvas, scenario: Scenario, box: Box) -> None:
    canvas.fill(box, PAPER, 4)
    canvas.outline(box, SEPIA, 0.8, 4)
    rows = round((box.height - 2 * _MARGIN) / _ROW)
    for place, (name, sign) in enumerate(signs_of(scenario)):
        x, y = box.left + 13 + _COLUMN * (place // rows), box.top + _MARGIN
        y += _ROW * (place % rows + 0.5)
        _draw_sign(canvas, scenario, sign, (x, y))
        canvas.text(name, (x + 11, y), SMALL.at(11.5), room=_COLUMN - 26)


def _draw_sign(canvas: Canvas, scenario: Scenario, sign: Sign, at: Point) -> None:
    small, (x, y) = canvas.scaled(0.5), (2 * at[0], 2 * at[1])
    way = road("", "", (x - 18, y), (x + 18, y))
    match sign:
        case Figure():
            width, height = size_of(sign)
            box = box_around(at, _SIGN * width / height, _SIGN)
            StackPainter(scenario).figure(canvas, sign, box)
        case Tag():
            draw_tag(canvas, sign, at)
        case Ring(colour):
            town_marks.ring(small, (x, y), 11, colour)
        case Line("reach"):
            small.fill(box_around((x, y), 38, 20), GOLD, 4)
            road_marks.highlight(small, way)
        case Line("arrow", colour):
            road_marks.arrow(small, road("", "", (x - 18, y), (x + 30, y)), colour, True)
        case Line("march", colour):
            road_marks.march(small, way, colour, 12)
        case Line(kind):
            optional_rules.ROAD_MARKS[kind](
                canvas, road("", "", (at[0] - 9, y / 2), (at[0] + 9, y / 2))
            )
