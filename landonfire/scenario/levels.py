"""Work out a level's settings, which may be relative to the scenario's: `{ add = 1 }`."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from .faults import BadFile, unknown
from .files.documents import Layers
from .schema import Scenario
from .value_types import MOST_DICE, parse_dice


def level_settings(scenario: Scenario, level: str, origin: str) -> list[dict[str, Any]]:
    """Return the settings of each rung up to a level, with `add` worked out. Raises BadFile."""
    own, laid = Layers(scenario.document(), origin), []
    if scenario.opponent == "tables":
        own.set("candidates", 1)  # chance alone draws one town for a pick

    def worked_out(rung: str, key: str, value: object) -> object:
        old: Any = own.document
        for part in key.split("."):
            old = old.get(part.strip()) if isinstance(old, dict) else None
        if not isinstance(value, Mapping):
            return value
        if list(value) != ["add"] or isinstance(old, dict):
            return {name: worked_out(rung, f"{key}.{name}", each) for name, each in value.items()}
        try:
            return _added(key, old, value["add"])
        except ValueError as error:
            raise BadFile.at(f"{origin}, difficulties.{rung}", str(error), key=key) from None

    for rung in rungs_to(scenario, level):
        settings = scenario.difficulties[rung].set
        laid.append({key: worked_out(rung, key, value) for key, value in settings.items()})
        own.set_all(deepcopy(laid[-1]))
    return laid


def rungs_to(scenario: Scenario, level: str) -> list[str]:
    """Return a level and all the levels below it, from the lowest."""
    rungs = [level]
    while (below := scenario.difficulties[rungs[0]].above) and below not in rungs:
        rungs.insert(0, below)
    return rungs


def ladder(scenario: Scenario) -> list[str]:
    """Return the longest chain of levels that stand one above another, if there is one."""
    longest = max((rungs_to(scenario, name) for name in scenario.difficulties), key=len, default=[])
    return longest if len(longest) > 1 else []


def level_named(scenario: Scenario, typed: str, origin: str) -> str:
    if (level := typed.strip().lower()) not in scenario.difficulties:
        cause = unknown("difficulty", typed, scenario.difficulties)
        raise BadFile.at(origin, cause, key="difficulties")
    return level


def _added(key: str, old: Any, more: Any) -> object:
    if type(more) not in (int, float):
        raise ValueError(f"`add` should be a number, not {more!r:.60}")
    # The standard levels change these two, and must fit a scenario that is at their limits.
    if key == "muster.dice":
        if type(more) is not int:
            raise ValueError(f"`add` should be a whole number of AP, not {more}")
        roll = parse_dice(old)
        return str(roll._replace(plus=max(-99, min(99, roll.plus + more))))
    if key == "candidates":
        return min(MOST_DICE, old + more)
    if type(old) not in (int, float):
        raise ValueError("the scenario has no number here to add to; is it removed, or misspelt?")
    return old + more
