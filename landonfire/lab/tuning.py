"""Search a scenario's values for a target win rate, and write what is found as a scenario."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod
from pathlib import Path
from typing import Any

import optuna
import tomlkit

from ..scenario.documents import built_in
from .variations import Variation

Settings = dict[str, object]


def search(
    variations: Sequence[Variation],
    win_rate: Callable[[Settings], float | None],
    target: float,
    trials: int,
    seed: int,
) -> Iterator[tuple[Settings, float | None]]:
    """Each new combination that Optuna tries, with its win rate, or `None` if it has none."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        sampler=optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=6)
    )
    ordered = [v._replace(values=tuple(sorted(v.values))) if v.numeric else v for v in variations]  # type: ignore[type-var]
    wanted = min(trials, prod(len(each.values) for each in ordered))
    misses: dict[tuple[int, ...], float] = {}
    # Optuna repeats itself on a small grid. A repeat costs no games, but there must be an end.
    for _ in range(30 * wanted):
        trial = study.ask()
        places = tuple(
            trial.suggest_int(each.key, 0, len(each.values) - 1)
            if each.numeric
            else trial.suggest_categorical(each.key, list(range(len(each.values))))
            for each in ordered
        )
        if places not in misses:
            settings = {v.key: v.values[place] for v, place in zip(ordered, places, strict=True)}
            rate = win_rate(settings)
            misses[places] = 1 if rate is None else abs(rate - target)
            yield settings, rate
        study.tell(trial, misses[places])
        if len(misses) == wanted:
            return


def scenario_text(base: str, settings: Mapping[str, Any], path: Path, note: Sequence[str]) -> str:
    """A scenario, to be stored at `path`, that extends `base` with these settings."""
    document = tomlkit.document()
    for line in note:
        document.add(tomlkit.comment(line))
    document["format"] = 1
    parent = base if base in built_in() else Path(os.path.relpath(base, path.parent)).as_posix()
    document["extends"] = parent
    nested: dict[str, Any] = {}
    for key, value in settings.items():
        *tables, last = (part.strip() for part in key.split("."))
        table = nested
        for name in tables:
            table = table.setdefault(name, {})
        table[last] = value
    document.update(sorted(nested.items(), key=lambda each: isinstance(each[1], dict)))
    return tomlkit.dumps(document)
