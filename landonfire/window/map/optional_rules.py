"""What the optional rules add to the map: held roads, ferries, supply lines and counters."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist

from pygame import Vector2

from ...atlas.roads import Road
from ...rules.queries import (
    BRITISH,
    FRENCH,
    NO_OUTPUT,
    Control,
    Network,
    View,
    chit,
    cities_supplied,
    network_of,
    recruit_refusal,
    ruleset_of,
    supply_lines,
)
from ..ui.canvas import Canvas
from ..ui.theme import ALARM, BLUE, BRIGHT, GREEN, INK, SCARLET
from .layers.map_surface import MapSurface
from .layers.road_marks import stroke, trace
from .piece_drawing import CounterArt

SUPPLIED = {"city-supply", "front-line-replacements", "elite-units"}


def _networks(view: View) -> tuple[Network, Network] | None:
    if "road-network" not in view.scenario.rules:
        return None
    return network_of(view, Control.of(view), BRITISH), network_of(view, Control.of(view), FRENCH)


def _dotted(canvas: Canvas, way: Road, colour: str, radius: float, aside: float = 0) -> None:
    length = dist(way.start, way.end)
    shift = ((Vector2(way.end) - way.start) / max(1, length)).rotate(90) * aside
    clear = min(10, int(length / 6))  # of the towns at its ends
    for along in range(clear, min(3000, int(length) - clear + 3), 6):
        x, y = shift + way.at(along / length)
        canvas.circle((x, y), radius, colour)


ROAD_MARKS: dict[str, Callable[[Canvas, Road], None]] = {
    "ours": lambda canvas, way: trace(canvas, way, stroke("#c9644f", 3.6)),
    "theirs": lambda canvas, way: trace(canvas, way, stroke("#5876b0", 4.4), stroke(BRIGHT, 1.8)),
    "ferry": partial(_dotted, colour=SCARLET, radius=2),
    "closed ferry": partial(_dotted, colour="#5d5a50", radius=1.4),
    "supply": partial(_dotted, colour=GREEN, radius=1.5, aside=4),
}


def mark_roads(
    surface: MapSurface, view: View, way: Callable[[str, str], Road], chosen: str
) -> None:
    """Mark roads, ferries and supply. The invader's roads are hollow, to differ without colour."""
    board = view.scenario.board
    if networks := _networks(view):
        ours, theirs = networks
        for a, b in board.roads + board.highways:
            if {a, b} <= ours.roads:
                surface.add(ROAD_MARKS["ours"], way(a, b))
            elif {a, b} <= theirs.roads:
                surface.add(ROAD_MARKS["theirs"], way(a, b))
        for a, b in (ferry.ends for ferry in board.ferries if "ferries" in view.scenario.rules):
            is_open = b in ours.ferries.get(a, ())
            surface.add(ROAD_MARKS["ferry" if is_open else "closed ferry"], way(a, b))
    if chosen in view.generals and SUPPLIED.intersection(view.scenario.rules):
        start = view.generals[chosen].town
        lines, drawn = supply_lines(view, start), {start}
        for town in cities_supplied(view, start):
            while town not in drawn:
                drawn.add(town)
                surface.add(ROAD_MARKS["supply"], way(town, town := lines[town]))


def counters(view: View) -> Iterator[tuple[str, CounterArt]]:
    has_output = "output" in ruleset_of(view.scenario).chits
    for city in view.scenario.board.cities if view.scenario.rules else ():
        closed = recruit_refusal(view, city)
        if has_output:
            output = str(chit(view, "output", city))
            yield city, CounterArt("output", INK, "#d8cdb4" if closed else BRIGHT, output)
        if closed and closed is not NO_OUTPUT:
            yield city, CounterArt("besieged", BRIGHT, ALARM)
        for _ in range(min(3, chit(view, "destruction", city))):
            yield city, CounterArt("rubble", INK, BRIGHT)
    if networks := _networks(view):
        for town in view.scenario.board.in_order(networks[0].contested):
            yield town, CounterArt("contested", BLUE, BRIGHT)
