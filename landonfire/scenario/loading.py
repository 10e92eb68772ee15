"""Turn files into one validated Scenario."""

import os
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from itertools import islice
from pathlib import Path

import tomli

from .checks.logic import logic_faults
from .checks.playability import playability_faults
from .faults import BadFile
from .files.archive import is_packed
from .files.documents import MOST_DEPTH, Document, Layers, locate, read_toml, too_deep
from .levels import level_named, level_settings
from .optional import why_not_together, with_needs
from .resources import shipped_folder
from .schema import FORMAT, Scenario, known_ids
from .validation import MOST_FAULTS, TooLong, validate_as
from .value_types import FrozenDict


def load_scenario(
    source: str | os.PathLike[str] = "1796",
    settings: Mapping[str, object] | None = None,
    difficulty: str | None = None,
    rules: Iterable[str] = (),
) -> Scenario:
    """Load a built-in scenario by name, or a file or a package by path. Raises BadFile.

    `difficulty` names one of its levels. `settings` then overrides values by their dotted keys,
    and `rules` are optional rules to switch on besides its own.

    >>> load_scenario("1796", {"muster.dice": "1d6+2"}).muster.dice
    '1d6+2'
    """
    layers = layers_of(source)
    if difficulty is not None:
        plain, origin = validated(deepcopy(layers)), str(source)
        level = level_named(plain, difficulty, origin)
        named = {"difficulty": plain.difficulties[level].name}
        for changes in (*level_settings(plain, level, origin), named):
            layers.set_all(changes, f"{origin}, difficulties.{level}")
    return validated(layers, settings, rules)


def files_of(source: str | os.PathLike[str]) -> set[Path]:
    """Return a scenario's file, and all that it extends. A package counts as one file."""
    return {file.parent if is_packed(file) else file for file in layers_of(source).files}


def layers_of(source: str | os.PathLike[str]) -> Layers:
    try:
        path = locate(source, Path()) if isinstance(source, str) else Path(source)
    except (LookupError, OSError) as error:
        raise BadFile.at("", str(error)) from None
    layers = Layers()
    layers.add_file(path)
    return layers


def scenario_from(
    document: Document,
    origin: str,
    settings: Mapping[str, object] | None = None,
    rules: Iterable[str] = (),
    *,
    whole: bool = False,
) -> Scenario:
    """Validate a document that extends nothing. One that is `whole` gains no optional cards."""
    if too_deep(document):
        raise BadFile.at(origin, f"is nested more than {MOST_DEPTH} deep")
    return validated(Layers(document, origin), settings, rules, whole=whole)


def _add_optional_cards(document: Document) -> None:
    """Add the optional rules' cards. A nameless entry changes one; a named one replaces it."""
    if isinstance(own := document.get("assets"), dict):
        cards = read_toml(shipped_folder("data/decks/optional.toml"))["assets"]
        for name, card in own.items():
            if name in cards and isinstance(card, dict) and "name" not in card:
                if isinstance(effect := card.get("effect"), dict) and "kind" not in effect:
                    card = card | {"effect": cards[name]["effect"] | effect}
                card = cards[name] | card
            cards[name] = card
        document["assets"] = cards


def validated(
    layers: Layers,
    settings: Mapping[str, object] | None = None,
    rules: Iterable[str] = (),
    *,
    whole: bool = False,
) -> Scenario:
    known = layers.entry_ids() if settings else {}
    layers.set_all(settings or {})
    if (more := list(rules)) and isinstance(own := layers.document.get("rules", []), list):
        layers.set("rules", [*own, *more], "the optional rules")
    if not whole:
        _add_optional_cards(layers.document)
    layers.refuse_strays(known)
    scenario, misfits = validate_as(Scenario, layers.document, known_ids(layers.document))
    if not any(isinstance(cause, TooLong) for _, cause in misfits):  # or it would be slow
        misfits += islice(playability_faults(layers.document), MOST_FAULTS)
    misfits += islice(logic_faults(scenario), MOST_FAULTS) if scenario else ()
    if clash := why_not_together(scenario.rules if scenario else ()):
        misfits.append((("rules",), clash))
    faults = layers.faults + [layers.fault(key, cause) for key, cause in misfits[:MOST_FAULTS]]
    if faults or scenario is None:
        raise BadFile(faults)
    on = with_needs(scenario.rules)
    deck = {name: card for name, card in scenario.assets.items() if card.rule in (None, *on)}
    # A level or a setting may bring the language into a file of format 1.
    version = FORMAT if scenario.speaks_the_language else scenario.format
    return replace(scenario, format=version, rules=on, assets=FrozenDict(deck))


def parse_value(text: str) -> object:
    """Read a value from a command line as TOML, or else as bare text such as 2d6."""
    try:
        return tomli.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def parse_setting(text: str) -> tuple[str, object]:
    """Read `KEY=VALUE`."""
    key, equals, value = text.partition("=")
    if not (equals and key.strip() and value.strip()):
        raise BadFile.at(f"setting {text}", "write KEY=VALUE, like muster.dice=1d6+2")
    return key.strip(), parse_value(value)
