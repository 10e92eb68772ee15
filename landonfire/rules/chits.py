"""Chits: numbers that optional rules keep on a town or an army."""

from collections.abc import Iterator, Mapping

from ..scenario import Scenario
from ..scenario.faults import unknown
from ..scenario.shapes import Misfit
from ..scenario.values import MOST_DICE
from ..world.entities import World
from ..world.reports import ChitSet
from .points import Forces, plugged

_NONE: Mapping[str, int] = {}


def chits(forces: Forces, kind: str) -> Mapping[str, int]:
    return forces.chits.get(kind, _NONE)


def chit(forces: Forces, kind: str, on: str) -> int:
    return forces.chits.get(kind, _NONE).get(on, 0)


def set_chit(world: World, kind: str, on: str, number: int, rule: str, cause: str = "") -> None:
    """A chit of 0 leaves the board."""
    if chit(world, kind, on) != number:
        world.put_chit(kind, on, number)
        world.report(ChitSet(rule, cause or kind, kind, on, number))


def clear_chits(world: World, kind: str, rule: str) -> None:
    for on in sorted(chits(world, kind)):
        set_chit(world, kind, on, 0, rule)


def misplaced_chits(
    scenario: Scenario, stated: Mapping[str, Mapping[str, int]]
) -> Iterator[Misfit]:
    board, kinds = scenario.board, plugged(scenario.rules).chits
    places = {
        "town": [*board.towns],
        "city": [*board.cities],
        "army": [*scenario.generals, *scenario.expeditions],
    }
    for kind, numbers in stated.items():
        if kind not in kinds:
            yield ("chits", kind), f"{unknown('chit', kind, kinds)} (is its optional rule on?)"
            continue
        for on in numbers:
            if on not in places[kinds[kind]]:
                yield ("chits", kind, on), unknown(kinds[kind], on, places[kinds[kind]])
            elif kinds[kind] == "army" and numbers[on] > MOST_DICE:
                yield ("chits", kind, on), f"should be at most {MOST_DICE}"
