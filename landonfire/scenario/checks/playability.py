"""Find faults that would break a game later, though every value has the right shape.

These read the raw document and pass over whatever is malformed in it, so that a designer
hears of them together with the faults of shape.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from ..board import Table, rings
from ..faults import Key
from ..files.documents import Document
from ..validation import Misfit, validate_as
from ..value_types import as_id

T = TypeVar("T")
LIST_HINT = " (a list replaces the one that it extends)"  # only for one who edits the file by hand


def playability_faults(document: Document) -> Iterator[Misfit]:
    towns = _entries(document, "board", "towns")
    neighbours: dict[str, set[str]] = {town: set() for town in towns}
    yield from _links(document, neighbours)
    yield from _cut_off(document, neighbours)
    yield from _empty_tables(document, towns, neighbours)
    yield from _landings(document, towns)
    yield from _victories(document)
    yield from _decks(document)
    yield from _clashes(document, towns)


def _value(document: object, kind: type[T], *key: str) -> T | None:
    for part in key:
        document = document.get(part) if isinstance(document, dict) else None
    return document if isinstance(document, kind) else None


def _number(document: object, *key: str) -> int | None:
    return validate_as(int, _value(document, object, *key), {})[0]


def _flag(document: object, key: str) -> bool:
    return bool(validate_as(bool, _value(document, object, key), {})[0])


def _entries(document: Document, *key: str) -> dict[str, Any]:
    return _value(document, dict, *key) or {}


def _effects(event: object) -> list[Any]:
    """Return an event's effects. A list of one may be written without its brackets."""
    return _value(event, list, "effects") or [_value(event, dict, "effects")]


def _links(document: Document, neighbours: dict[str, set[str]]) -> Iterator[Misfit]:
    for kind in ("highways", "roads"):
        for place, link in enumerate(_value(document, list, "board", kind) or ()):
            ends = [as_id(end) for end in link] if isinstance(link, list) else []
            if len(ends) != 2 or not all(end in neighbours for end in ends):
                continue
            a, b = ends
            if a == b:
                yield ("board", kind, place), f"links {a} to itself"
            neighbours[a].add(b)
            neighbours[b].add(a)


def _cut_off(document: Document, neighbours: dict[str, set[str]]) -> Iterator[Misfit]:
    capital = as_id(_value(document, str, "board", "capital"))
    if capital in neighbours:
        reached = {town for ring in rings(neighbours, capital) for town in ring}
        lost = [town for town in neighbours if town not in reached]
        if len(lost) > 3:
            cause = f"{len(lost)} towns are cut off from {capital}: {', '.join(lost[:8])}, ..."
            yield ("board", "roads"), cause + LIST_HINT
        else:
            for town in lost:
                yield ("board", "towns", town), f"is cut off: no road leads from it to {capital}"


def _empty_tables(
    document: Document, towns: dict[str, Any], neighbours: dict[str, set[str]]
) -> Iterator[Misfit]:
    factions = _entries(document, "factions")
    tables: list[tuple[Key, object, str]] = [
        (("factions", name, "table"), _value(faction, dict, "table"), name)
        for name, faction in factions.items()
    ]
    for name, event in _entries(document, "events").items():
        for place, effect in enumerate(_effects(event)):
            key = ("events", name, "effects", place, "table")
            faction = as_id(_value(effect, str, "faction"))
            tables.append((key, _value(effect, dict, "table"), faction))

    cities = {name for name, town in towns.items() if _value(town, object, "city")}
    near = {town for city in cities for town in neighbours[city]}
    provinces = {name: as_id(_value(town, str, "province")) for name, town in towns.items()}
    known = {"town": towns, "province": _entries(document, "board", "provinces")}
    for where, written, faction in tables:
        table = validate_as(Table, written, known)[0] if towns else None
        rural = _flag(factions.get(faction), "rural")
        if table and not any(
            table.weight(town, province, city=town in cities, near_city=town in near)
            for town, province in provinces.items()
            if not (rural and town in cities)
        ):
            yield where, "is empty: it gives no town a weight above 0"


def _landings(document: Document, towns: dict[str, Any]) -> Iterator[Misfit]:
    capital = as_id(_value(document, str, "board", "capital"))
    for name, expedition in _entries(document, "expeditions").items():
        key, ports = ("expeditions", name, "ports"), _value(expedition, dict, "ports")
        if ports is None:
            continue
        weighted = [
            port for port, weight in ports.items() if validate_as(float, weight, {})[0] != 0
        ]
        if not weighted:
            yield key, "is empty: the expedition could never land"
        for port in weighted:
            if as_id(port) == capital:
                yield (*key, port), "is the capital: landing there would end the game at once"
            elif as_id(port) in towns and not (
                _flag(towns[as_id(port)], "port") or _flag(expedition, "overland")
            ):
                yield (*key, port), f"{port} is not a port; make it one, or set `overland`"


def _victories(document: Document) -> Iterator[Misfit]:
    needed = _number(document, "endings", "victories")
    expeditions = _value(document, dict, "expeditions")
    piles = _number(document, "event_deck", "piles")
    if needed is None or expeditions is None:
        return
    events, opening = _entries(document, "events"), _value(document, list, "setup", "events")
    if any(document.get(table) for table in ("triggers", "traits")):
        piles = None  # a trigger, or an event that it calls, may send any number
    early = sum(_puts_to_sea(events.get(as_id(event))) for event in opening or ())
    early += sum(bool(_number(each, "turn")) for each in expeditions.values())
    key, start = ("endings", "victories"), f"{needed} victories are needed, but"
    if needed > len(expeditions):
        yield key, f"{start} there are only {len(expeditions)} expeditions"
    elif piles is not None and needed > piles + early and not _sails_again(document):
        yield key, f"{start} only {piles + early} expeditions will sail (event_deck.piles)"


def _puts_to_sea(event: object) -> bool:
    return any(_value(effect, str, "kind") == "put-to-sea" for effect in _effects(event))


def _sails_again(document: Document) -> bool:
    events = _entries(document, "events").values()
    return any(_puts_to_sea(event) and _number(event, "copies") for event in events)


def _decks(document: Document) -> Iterator[Misfit]:
    events = _entries(document, "events")
    sailing = as_id(_value(document, str, "event_deck", "sailing"))
    if sailing in events and not _puts_to_sea(events[sailing]):
        yield ("event_deck", "sailing"), f"{sailing} has no put-to-sea effect, so nobody would sail"
    # A copy among the other events would make it a secret which piles hold a sailing.
    elif _number(events.get(sailing), "copies"):
        yield ("events", sailing, "copies"), "should be 0; event_deck.piles says how many sail"

    copies = {name: _number(event, "copies") for name, event in events.items()}
    piles, size = (_number(document, "event_deck", key) for key in ("piles", "pile_size"))
    if copies and None not in copies.values() and piles is not None and size is not None:
        total = sum(count or 0 for count in copies.values())
        stormy = (n for n in events if _flag(_value(events[n], dict, "stays"), "no_landing"))
        if total < max(1, piles * size):
            yield ("event_deck",), f"needs {max(1, piles * size)} events, but there are {total}"
        elif sum(copies[name] or 0 for name in stormy) == total:
            yield ("events",), "every event forbids landing, so the invaders might never arrive"

    burning = {as_id(town) for town in _value(document, list, "setup", "pillaged") or ()}
    if burning and len(burning) >= (_number(document, "endings", "markers") or 1000):
        yield ("setup", "pillaged"), "has enough markers to end the game before it begins"

    cards, limit = _number(document, "setup", "cards"), _number(document, "hand", "limit")
    if cards and limit and cards > limit:
        yield ("setup", "cards"), f"{cards} cards are more than a hand holds ({limit})"


def _clashes(document: Document, towns: dict[str, Any]) -> Iterator[Misfit]:
    for name in _entries(document, "expeditions"):
        if name in _entries(document, "generals"):
            yield ("expeditions", name), "has the same id as a general"
            yield ("generals", name), "has the same id as an expedition"
    if "sea" in towns:
        yield ("board", "towns", "sea"), "this id is kept for expeditions at sea"
