"""A cache for results that depend on the scenario alone."""

import weakref
from collections.abc import Callable
from typing import TypeVar

from ...scenario import Scenario

T = TypeVar("T")


def cached_per_scenario(work: Callable[[Scenario], T]) -> Callable[[Scenario], T]:
    """Keep the result while the scenario lives; so it must not refer to it. A scenario cannot be
    hashed, which rules out `cache`.
    """
    kept: dict[int, T] = {}

    def found(scenario: Scenario) -> T:
        if (key := id(scenario)) not in kept:
            kept[key] = work(scenario)
            weakref.finalize(scenario, kept.pop, key, None)
        return kept[key]

    return found
