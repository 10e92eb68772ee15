"""Turn files into one validated Scenario."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

from .documents import MOST_DEPTH, Document, Layers, locate, read_toml, too_deep
from .faults import BadFile, Fault, unknown
from .optional import clashes, with_needs
from .playable import unplayable
from .resources import shipped
from .schema import Scenario, known_ids
from .shapes import MOST_FAULTS, fit
from .values import FrozenDict


def load_scenario(
    source: str | os.PathLike[str] = "1796",
    settings: Mapping[str, object] | None = None,
    difficulty: str | None = None,
    rules: Iterable[str] = (),
) -> Scenario:
    """Load a built-in scenario by name, or a file by path. Raises BadFile.

    `difficulty` names one of its levels. `settings` then overrides values by their dotted keys,
    and `rules` are optional rules to switch on besides its own.

    >>> load_scenario("1796", {"muster.dice": "1d6+2"}).muster.dice
    '1d6+2'
    """
    try:
        path = locate(source, Path()) if isinstance(source, str) else Path(source)
    except (LookupError, OSError) as error:
        raise BadFile([Fault("", "", str(error))]) from None
    layers = _with_optional_cards()
    layers.add_file(path)
    if difficulty is not None:
        levels, name = _validated(layers, None).difficulties, difficulty.strip().lower()
        if name not in levels:
            raise BadFile(
                [Fault(str(source), "difficulties", unknown("difficulty", difficulty, levels))]
            )
        for key, value in {**levels[name].set, "difficulty": levels[name].name}.items():
            layers.set(key, value, f"{source}, difficulties.{name}")
    return _validated(layers, settings, rules)


def scenario_from(
    document: Document,
    origin: str,
    settings: Mapping[str, object] | None = None,
    rules: Iterable[str] = (),
) -> Scenario:
    """Validate a document that stands alone, as `Scenario.document` gives."""
    if too_deep(document):
        raise BadFile([Fault(origin, "", f"is nested more than {MOST_DEPTH} deep")])
    layers = _with_optional_cards()
    layers.add(document, origin)
    return _validated(layers, settings, rules)


def _with_optional_cards() -> Layers:
    layers = Layers()
    layers.document["assets"] = read_toml(shipped("data/decks/optional.toml"))["assets"]
    return layers


def _validated(
    layers: Layers, settings: Mapping[str, object] | None, rules: Iterable[str] = ()
) -> Scenario:
    for key, value in (settings or {}).items():
        layers.set(key, value)
    if (more := list(rules)) and isinstance(own := layers.document.get("rules", []), list):
        layers.set("rules", [*own, *more], "the optional rules")
    scenario, misfits = fit(Scenario, layers.document, known_ids(layers.document))
    if not any(cause.startswith("should list at most") for _, cause in misfits):
        misfits += islice(unplayable(layers.document), MOST_FAULTS)
    for a, b in clashes(scenario.rules) if scenario else ():
        misfits.append((("rules",), f"{a} and {b} exclude each other; choose one"))
    faults = layers.faults + [layers.fault(key, cause) for key, cause in misfits[:MOST_FAULTS]]
    if faults or scenario is None:
        raise BadFile(faults)
    on = with_needs(scenario.rules)
    deck = {name: card for name, card in scenario.assets.items() if card.rule in (None, *on)}
    return replace(scenario, rules=on, assets=FrozenDict(deck))


def parse_value(text: str) -> object:
    """A value typed on a command line: TOML where it is that, else bare text such as 2d6."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def parse_setting(text: str) -> tuple[str, object]:
    """Read `KEY=VALUE`."""
    key, equals, value = text.partition("=")
    if not (equals and key.strip() and value.strip()):
        raise BadFile([Fault(f"setting {text}", "", "write KEY=VALUE, like muster.dice=1d6+2")])
    return key.strip(), parse_value(value)
