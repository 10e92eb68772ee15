"""Search a scenario's values for a target win rate, and write what is found as a scenario."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import log, prod, sqrt
from pathlib import Path
from random import Random
from typing import Any

import tomlkit

from ..scenario.files.documents import built_in, locate
from .variations import Variation
from .win_rate_model import GridPoint, WinRateModel, log_odds, nearness, noise

Overrides = dict[str, object]

Indexes = tuple[int, ...]  # each key's value, as an index into its list

_CANDIDATES = 300  # weighed for each try, on a grid that has more
_REMEMBERED = 30  # tries, the nearest to the target
_THRIFT = 0.5  # how much a smaller change is preferred


class _Grid:
    def __init__(self, variations: Sequence[Variation], start: Mapping[str, object]) -> None:
        self._keys = [each.key for each in variations]
        self._ordered = [each.in_order is not None for each in variations]
        self._values = [each.in_order or each.values for each in variations]
        self._sizes = [len(values) for values in self._values]
        self.size = prod(self._sizes)
        middles = [(len(each.values) - 1) // 2 if each.in_order else 0 for each in variations]
        self.start = tuple(
            values.index(start[key]) if start.get(key) in values else default
            for key, values, default in zip(self._keys, self._values, middles, strict=True)
        )

    def settings(self, places: Indexes) -> Overrides:
        return {k: v[p] for k, v, p in zip(self._keys, self._values, places, strict=True)}

    def point(self, places: Indexes) -> GridPoint:
        """Return coordinates with the start at 0. An unordered value has an axis to itself."""
        point: list[float] = []
        for place, start, size, ordered in zip(
            places, self.start, self._sizes, self._ordered, strict=True
        ):
            if ordered:
                point.append((place - start) / max(1, size // 2))
            else:
                point += (0.7 if place == other else 0.0 for other in range(1, size))
        return tuple(point)

    def untried(self, tried: Collection[Indexes], best: Indexes, chance: Random) -> list[Indexes]:
        """Return all of a small grid, or those one key away from `best` and a random sample."""
        if self.size <= _CANDIDATES + len(tried):
            return [each for each in product(*map(range, self._sizes)) if each not in tried]
        found = [
            (*best[:axis], place, *best[axis + 1 :])
            for axis, size in enumerate(self._sizes)
            for place in range(size)
        ]
        while True:
            for _ in range(_CANDIDATES):
                kept, around = chance.random(), chance.choice((best, self.start))
                pairs = zip(around, self._sizes, strict=True)
                found.append(
                    tuple(p if chance.random() < kept else chance.randrange(n) for p, n in pairs)
                )
            if fresh := [each for each in dict.fromkeys(found) if each not in tried]:
                return fresh


def _next_try(
    grid: _Grid, tried: Mapping[Indexes, float | None], target: float, chance: Random
) -> Indexes:
    """Return the combination that should come nearest the target, preferring small changes."""
    rated = [(places, rate) for places, rate in tried.items() if rate is not None]
    rated = sorted(rated, key=lambda each: abs(each[1] - target))[:_REMEMBERED]
    surface = WinRateModel([(grid.point(places), rate) for places, rate in rated])
    unplayable = [grid.point(places) for places, rate in tried.items() if rate is None]

    aim = log_odds(target)
    miss = max(abs(log_odds(rated[0][1]) - aim) if rated else 1, sqrt(noise(target)))

    def promise(places: Indexes) -> float:
        likely = log(1e-12 + surface.gain(point := grid.point(places), aim, miss))
        risk = sum(nearness(point, other) for other in unplayable[-_REMEMBERED:])
        return likely - _THRIFT * sum(map(abs, point)) - 3 * risk

    return max(grid.untried(tried, rated[0][0] if rated else grid.start, chance), key=promise)


def search(
    variations: Sequence[Variation],
    win_rate: Callable[[Overrides], float | None],
    target: float,
    trials: int,
    seed: int,
    *,
    start: Mapping[str, object] | None = None,
) -> Iterator[tuple[Overrides, float | None]]:
    """Yield each combination that is tried, with its win rate, or `None` if it has none.

    The first is `start`; by default, the middle of each range and the first of each other list.
    Small changes from that come before large ones, so the first that is near enough will serve.
    """
    grid, chance = _Grid(variations, start or {}), Random(seed)
    tried: dict[Indexes, float | None] = {}
    while len(tried) < min(trials, grid.size):
        places = _next_try(grid, tried, target, chance) if tried else grid.start
        tried[places] = win_rate(settings := grid.settings(places))
        yield settings, tried[places]


def name_to_extend(base: str, path: Path) -> str:
    """Return the name by which a file at `path` can extend `base`, as a relative path if any."""
    if base in built_in():
        return base
    # `..` leaves the folder that a link leads to, not the one that holds the link.
    file = locate(base, Path())
    file = file.parent.resolve() / file.name
    with suppress(ValueError, OSError):  # no relative path crosses Windows' drives
        name = Path(os.path.relpath(file, path.parent.resolve())).as_posix()
        if (path.parent / name).samefile(file):
            return f"./{name}" if name in built_in() else name
    return file.as_posix()


def scenario_text(base: str, settings: Mapping[str, Any], path: Path, note: Sequence[str]) -> str:
    """Return a scenario, to be stored at `path`, that extends `base` with these settings."""
    document = tomlkit.document()
    for line in note:
        document.add(tomlkit.comment(line))
    document["format"] = 1
    document["extends"] = name_to_extend(base, path)
    nested: dict[str, Any] = {}
    for key, value in settings.items():
        *tables, last = (part.strip() for part in key.split("."))
        table = nested
        for name in tables:
            table = table.setdefault(name, {})
        table[last] = value
    document.update(sorted(nested.items(), key=lambda each: isinstance(each[1], dict)))
    return tomlkit.dumps(document)
