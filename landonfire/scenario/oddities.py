"""What is legal in a scenario, but probably a slip."""

from collections.abc import Iterator
from math import cos, dist, radians
from statistics import median

from .faults import Fault
from .schema import Scenario
from .values import parse_dice


def oddities(scenario: Scenario, file: str) -> Iterator[Fault]:
    roll, board = parse_dice(scenario.muster.dice), scenario.board
    if 6 * roll.dice + roll.plus <= 0:
        yield Fault(file, "muster.dice", "never gives any AP")
    for name, faction in scenario.factions.items():
        for town, weight in faction.table.towns.items():
            if weight and faction.rural and board.towns[town].city:
                key = f"factions.{name}.table.towns.{town}"
                yield Fault(file, key, "has no effect: a rural faction never enters a city")

    first_at: dict[object, str] = {}
    for name, place in board.towns.items():
        other = first_at.setdefault((place.lat, place.lon, place.shift), name)
        if other != name:
            yield Fault(file, f"board.towns.{name}", f"will be drawn on top of {other}")
    points = {n: (t.lat, t.lon * cos(radians(t.lat))) for n, t in board.towns.items()}
    shortest = {
        name: min(dist(points[name], points[other]) for other in near)
        for name, near in board.neighbours.items()
        if near
    }
    usual = median(shortest.values() or [0])
    for name, length in shortest.items():
        if usual and length > 10 * usual:
            yield Fault(
                file,
                f"board.towns.{name}",
                "is very far from its neighbours; is a minus sign missing?",
            )
