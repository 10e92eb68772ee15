"""What a scenario calls its people, places and sides."""

from collections.abc import Iterable
from typing import NamedTuple

from ..scenario import Scenario
from ..scenario.phrasing import counted, listed


def byline(scenario: Scenario) -> str:
    """Return the subtitle and the author, as they stand under the title."""
    author = scenario.author and f"by {scenario.author}"
    return " · ".join(filter(None, (scenario.subtitle, author)))


def town(scenario: Scenario, name: str) -> str:
    return scenario.board.towns[name].name


def towns(scenario: Scenario, names: Iterable[str]) -> str:
    return listed([town(scenario, name) for name in names])


def capital(scenario: Scenario) -> str:
    return town(scenario, scenario.board.capital)


def general(scenario: Scenario, name: str) -> str:
    """Return a general's name, with that of his player if he has one."""
    commander = scenario.generals[name]
    return f"{commander.name} ({commander.player})" if commander.player else commander.name


def cards(scenario: Scenario, names: Iterable[str]) -> str:
    return listed([scenario.assets[name].name for name in names])


def british(scenario: Scenario) -> str:
    """Return the adjective for the player's side."""
    return scenario.sides.british_adjective or scenario.sides.british


def french(scenario: Scenario) -> str:
    """Return the adjective for the invaders, as in "a French army"."""
    return scenario.sides.french_adjective or scenario.sides.french


def armies(scenario: Scenario, number: int) -> str:
    return counted(number, f"{french(scenario)} army", f"{french(scenario)} armies")


def rebels(scenario: Scenario) -> str:
    """Return the rebels' name as it begins a sentence."""
    return scenario.sides.rebels[0].upper() + scenario.sides.rebels[1:]


class Approach(NamedTuple):
    """How an expedition comes, in words and as a sign."""

    land: str
    landed: str
    at_sea: str
    emblem: str


def approach(scenario: Scenario, expedition: str) -> Approach:
    if scenario.expeditions[expedition].overland:
        return Approach("arrive", "arrived", "on his way", "muskets")
    return Approach("land", "landed", "at sea", "ship")
