"""Adding things so that a scenario still plays, and removing them with all that names them."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from ...scenario.faults import Key
from ...scenario.files.documents import Document
from ...scenario.language import COUNTS, MOMENTS, NAMEABLE
from ...scenario.schema import EMBLEMS, known_ids
from ...scenario.value_types import as_id
from ..creating.spreadsheets import new_id
from ..document.keys import items_at, put, table_at, value_at
from ..document.labels import humanise, options
from ..document.schema_slots import Slot, slot_at, walk

_FIRST_EFFECT = "next-muster"  # it names nothing, so any card or trigger may have it
_COUNTED = {
    "turn": "The turn",
    "track": "A track",
    "pillaged": "Pillaged towns",
    "leaders": "Leaders in the field",
    "captured": "Leaders captured",
    "regiments": "Your regiments",
    "french": "Invading armies ashore",
    "fleets": "Expeditions at sea",
    "landed": "Expeditions that have landed",
    "destroyed": "Expeditions destroyed",
}
_COLOURS = ("#7447a0", "#2a8c8f", "#a3480f", "#6b6257", "#8fabde")
_YEARS = {"sword": 1400, "musket": 1700, "rifle": 1900}
_LAST_OUT, _TURN_LIMIT = 10, 12
_RULE_PARTS = ("if", "do", "effects", "effect", "in_each", "gain", "thwarted")
PEOPLE = ("generals", "expeditions", "leaders", "adversaries")  # no two may share an id
_FIRST_TACTICS: dict[str, Document] = {
    "Fire": {"manner": "fire"},
    "Hold": {"manner": "hold", "half": True, "this_round": {"losses": -1}},
    "Attack": {"manner": "attack", "this_round": {"hit_on": -1, "losses": 1}},
}


def minimal_value(document: Document, slot: Slot, kind: str = "") -> Any:
    """Return the least that a slot must hold. `kind` is that of an effect."""
    if slot.variants:
        kind = kind or _FIRST_EFFECT
        form = slot.variants[kind]
        faction = form.fields({}).get("faction")
        whose = {"faction": minimal_value(document, faction)} if faction else {}
        return {"kind": kind} | whose | minimal_value(document, form)
    match slot.kind:
        case "table" if "at_least" in slot.fields({}):
            return condition(document, kind or "turn")
        case "table":
            needed = {name: inner for name, inner in slot.fields({}).items() if inner.required}
            return {name: minimal_value(document, inner) for name, inner in needed.items()}
        case "row":
            ids = [[*options(document, inner)] for inner in slot.inside(None).values()]
            return slot.default or [
                each[place % len(each)] if each else 0 for place, each in enumerate(ids)
            ]
        case "list":
            return (
                [minimal_value(document, slot.entry)] if slot.required and slot.entry.nested else []
            )
        case "keyed":
            return {}
        case "choice":
            return next(iter(options(document, slot)), "")
        case "number":
            return int(max(slot.bounds[0], min(1, slot.bounds[1])))
    return {"flag": False, "dice": "2d6", "colour": "#2f7d4f", "any": 1}.get(slot.kind, "Unnamed")


def first_value(document: Document, key: Key, slot: Slot) -> Any:
    """Return what an optional table, or an entry with a fixed id, holds when it is first opened."""
    value = minimal_value(document, slot)
    match key:
        case ("calendar",):
            return {"year": _YEARS.get(as_id(document.get("period")), 1800)}
        case ("staff",):
            generals = len(table_at(document, ("generals",)))
            return {"size": max(1, min(4, generals - 1)), "offered": max(1, generals)}
        case ("battle", "grounds", str(terrain)):
            usual = slot_at(document, ("battle", "front"))
            assert usual
            front = value_at(document, ("battle", "front")) or usual.default
            return {"name": humanise(terrain), "front": front}
        case (_, _, "rule" | "weakness") if slot.kind == "table":
            return value | {"when": "turn-begins"}
    return value


def condition_kinds(document: Document, key: Key) -> dict[str, str]:
    """Return what a new condition at `key` may ask: a count, or what its moment is about."""
    counts = {name: _COUNTED.get(name, humanise(name)) for name in COUNTS}
    if not table_at(document, ("tracks",)):
        del counts["track"]
    if table_at(document, ("leaders",)):
        counts["a captive"] = "Whether one leader has been captured"
    moment = MOMENTS.get(as_id(value_at(document, (*key[:-1], "when"))), ("", ""))
    return counts | {f"about {name}": f"Which {name} it is" for name in moment[1].split()}


def condition(document: Document, kind: str) -> Document:
    slot = slot_at(document, ("triggers", "", "if", 0))
    assert slot
    fields, about = slot.fields({}), kind.removeprefix("about ")
    if kind == "a captive":
        leader = minimal_value(document, fields["leader"])
        return {"count": "captured", "leader": leader, "at_least": 1}
    if about == "town":
        return {"town": [minimal_value(document, fields["town"].entry)]}
    if about != kind:
        return {about: minimal_value(document, fields[about])}
    track = {"track": minimal_value(document, fields["track"])} if kind == "track" else {}
    return {"count": kind, **track, "at_least": 1}


def condition_keys(value: Any) -> set[str]:
    """Return the keys that can go with what a condition says already."""
    if count := value_at(value, ("count",)):
        return {"at_least", "at_most", *COUNTS.get(as_id(count), "").split()}
    return {"town", *NAMEABLE} & {*value}


def add_entry(document: Document, key: Key, name: str) -> str:
    """Add an entry to the table at `key`, with the numbers of the last one, and return its id."""
    slot, others = slot_at(document, key), table_at(document, key)
    assert slot
    rivals = [table_at(document, (each,)) for each in PEOPLE] if key[0] in PEOPLE else [others]
    made, entry = new_id(name, {each for table in rivals for each in table}, "new"), slot.entry
    if key == ("board", "provinces"):
        _let_rebels_rise_in(document, made)
    elif key == ("adversaries",) and not table_at(document, ("designs",)):
        add_entry(document, ("designs",), "A great rising")
        # A plot that is aimed does more harm than one that falls by chance.
        if (plots := value_at(document, ("plots", "count")) or 0) > 1:
            put(document, ("plots", "count"), plots - 1)
    elif key == ("reforms",) and not others:
        _offer_reforms(document)
    if entry.kind != "table":
        put(document, (*key, made), name)
        return made
    last: Any = next(reversed(others.values()), {})
    like = {
        field: deepcopy(each)
        for field, inner in entry.fields({}).items()
        if inner.required and inner.kind != "list" and (each := value_at(last, (field,)))
    }
    values = minimal_value(document, entry) | like | _starting_values(document, key)
    put(document, (*key, made), {"name": ""} | values | {"name": name})  # the name is written first
    return made


def _let_rebels_rise_in(document: Document, province: str) -> None:
    """Let the factions that rise in every other province rise in this one too."""
    others = table_at(document, ("board", "provinces"))
    for faction in table_at(document, ("factions",)):
        weights = table_at(document, ("factions", faction, "table", "provinces"))
        if weights and len(weights) == len(others):
            weights[province] = 1


def _offer_reforms(document: Document) -> None:
    """Add a trigger that offers reforms in turn 2, unless something offers them already."""
    effects = (value for _, slot, value in walk(document) if slot.variants)
    if not any(value_at(each, ("kind",)) == "reform" for each in effects):
        key = "triggers", add_entry(document, ("triggers",), "Time for reform")
        table_at(document, key).update(_in_turn(2, {"kind": "reform"}))


def _in_turn(turn: int, effect: Document) -> Document:
    """Return a trigger that has this effect once, as a turn begins."""
    condition = {"count": "turn", "at_least": turn}
    return {"when": "turn-begins", "if": [condition], "once": True, "do": [effect]}


def _first_design(document: Document) -> Document:
    """Return a design that may mark any town, and marks no more than its faction can enter."""
    factions, towns = (table_at(document, key) for key in (("factions",), ("board", "towns")))
    faction = min(factions, key=lambda name: bool(value_at(factions, (name, "rural"))), default="")
    rural = value_at(factions, (faction, "rural"))
    marked = min(4, sum(not (rural and value_at(each, ("city",))) for each in towns.values()))
    everywhere = {"provinces": dict.fromkeys(table_at(document, ("board", "provinces")), 1)}
    return {
        "faction": faction,
        "table": everywhere,
        "towns": marked,
        "needs": min(3, marked),
        "in_each": [{"kind": "pillage"}],
    }


def _starting_values(document: Document, key: Key) -> Document:
    """Return values for a new entry, where the schema's least would not play or be seen."""
    match key:
        case ("leaders",):
            return {"turn": 2 + 2 * (len(table_at(document, key)) % 3)}
        case ("factions",):
            factions = table_at(document, key).values()
            used = [value_at(each, ("emblem",)) or EMBLEMS[0] for each in factions]
            emblem = min(EMBLEMS[::-1], key=used.count)
            return {"emblem": emblem, "colour": _COLOURS[len(used) % len(_COLOURS)]}
        case ("tracks",):
            return {"most": 10}
        case ("triggers",):
            return {"when": "turn-begins"}
        case ("events",) | ("assets",):
            return {"copies": 1}
        case ("intents",) if not table_at(document, key):
            return {"hit_on": 5, "consequences": 2}
        case ("designs",):
            return _first_design(document)
        case ("adversaries",):
            return {"designs": [*table_at(document, ("designs",))][-1:]}
        case ("reforms",):
            return {"do": [{"kind": _FIRST_EFFECT, "ap": 1}]}
        case ("objectives",):
            return {"if": [{"count": "turn", "at_least": _LAST_OUT}]}
        case ("expeditions",) if not table_at(document, key):
            capital = value_at(document, ("board", "capital"))
            towns = [name for name in table_at(document, ("board", "towns")) if name != capital]
            ports = dict.fromkeys(towns[-1:], 1)
            return {"regiments": 8, "hit_on": 5, "overland": True, "ports": ports}
    return {}


def add_dilemma(document: Document, name: str) -> Key:
    """Add an event with two courses to alter, and a trigger that brings it on in an early turn."""
    taken = {*table_at(document, ("events",)), *table_at(document, ("triggers",))}
    event = new_id(name, taken, "dilemma")
    courses = {
        "accept": {"name": "Accept", "do": [{"kind": "next-muster", "ap": 1}]},
        "refuse": {"name": "Refuse", "do": [{"kind": "deal", "cards": 1}]},
    }
    put(document, ("events", event), {"name": name, "copies": 0, "choices": courses})
    events = table_at(document, ("events",)).values()
    dilemmas = sum(bool(value_at(each, ("choices",))) for each in events)
    asking = _in_turn(min(6, 2 * dilemmas), {"kind": "event", "event": event})
    put(document, ("triggers", event), {"name": name} | asking)
    return "events", event


def timing_of(document: Document, event: str) -> Iterator[tuple[Key, int]]:
    """Yield each trigger that brings on an event from a turn, and the place of that condition."""
    callers = (
        place[:2] for place in mentions(document, ("events", event)) if place[2:3] == ("do",)
    )
    for trigger in dict.fromkeys(each for each in callers if each[0] == "triggers"):
        for number, each in enumerate(items_at(document, (*trigger, "if"))):
            if value_at(each, ("count",)) == "turn" and value_at(each, ("at_least",)):
                yield trigger, number


def dilemma_of(document: Document, key: Key) -> Key | None:
    """Return the key of the dilemma that a trigger brings on, if it does nothing else."""
    match key, items_at(document, (*key, "do")):
        case ("triggers", _), [{"kind": "event", "event": str(event)}]:
            return ("events", event) if table_at(document, ("events", event, "choices")) else None
    return None


def add_turn_limit(document: Document) -> Key:
    key = "objectives", add_entry(document, ("objectives",), "Time runs out")
    put(document, (*key, "outcome"), "defeat")
    put(document, (*key, "if", 0, "at_least"), _TURN_LIMIT)
    return key


def add_battle(document: Document) -> Key:
    """Make battles last a day. With no tactics yet, one of each manner is added."""
    if not table_at(document, ("tactics",)):
        for name, values in _FIRST_TACTICS.items():
            put(document, ("tactics", name.lower()), {"name": name} | deepcopy(values))
    put(document, ("battle",), {"tactics": [*table_at(document, ("tactics",))][:3]})
    return ("battle",)


def duplicate(document: Document, key: Key) -> Key:
    entry = deepcopy(table_at(document, key))
    entry["name"] = f"{entry.get('name', key[-1])[:75]} II"
    copy = (*key[:-1], new_id(entry["name"], table_at(document, key[:-1]), "new"))
    put(document, copy, entry)
    return copy


def mentions(document: Document, key: Key, within: Document | None = None) -> Iterator[Key]:
    """Yield each place that names the entry at `key`, as its value or as its own last key.

    `within` is a part of a scenario to search instead of the whole.
    """
    name, table = key[-1], value_at(document, key[:-1])
    known = known_ids(document)
    kinds = {kind for kind, ids in known.items() if ids is table}
    if kinds & {"town", "province"}:
        kinds |= {"town or province"} | ({"goal"} if "town" in kinds else set())
    for place, slot, value in walk(within or document) if kinds else ():
        if slot.refers in kinds and as_id(value) == name:
            yield place
        elif slot.kind == "keyed" and slot.name.refers in kinds and isinstance(value, dict):
            yield from ((*place, each) for each in value if as_id(each) == name)


def _removed_with(document: Document, place: Key) -> Key | None:
    """Return what to remove for naming something that has gone, unless the designer must decide."""
    slot, above = slot_at(document, place), slot_at(document, place[:-1])
    assert slot
    assert above
    in_a_rule = any(part in _RULE_PARTS for part in place[2:])
    match above.kind:
        case "row":  # an end of a road, or of a ferry
            return place[:3]
        case "list" if (in_a_rule or above.least) and len(items_at(document, place[:-1])) == 1:
            return None
        case "table" if slot.required or in_a_rule:
            return None
        case "table" if place[0] == "event_deck" and value_at(document, ("event_deck", "piles")):
            return None
    return place


def dependants(document: Document, key: Key) -> list[Key]:
    """Return the places that cannot do without an entry."""
    return [place for place in mentions(document, key) if not _removed_with(document, place)]


def remove(document: Document, key: Key) -> None:
    for level in table_at(document, ("difficulties",)):
        _drop_settings(document, key, table_at(document, ("difficulties", level, "set")))
    for place in reversed([*mentions(document, key)]):
        if place[::2] == ("difficulties", "above"):  # the ladder closes up
            put(document, place, value_at(document, (*key, "above")))
        elif going := _removed_with(document, place):
            put(document, going, None)
    put(document, key, None)
    if key[:2] == ("setup", "bands") and value_at(document, key[:3]) == {}:
        put(document, key[:3], None)
    if key[:-1] == ("expeditions",):
        _fewer_invaders(document)


def _drop_settings(document: Document, key: Key, settings: Document, at: Key = ()) -> None:
    """Remove a level's settings that change or name the entry at `key`. They may be nested."""
    for name, value in [*settings.items()]:
        place = (*at, *map(str.strip, name.split(".")))
        if place[: len(key)] == key:
            del settings[name]
        elif isinstance(value, dict) and "name" not in value and "kind" not in value:
            had = bool(value)
            _drop_settings(document, key, value, place)
            if had and not value:
                del settings[name]
        else:
            alone: Document = {}
            put(alone, place, value)
            found = [*mentions(document, key, alone)]
            if any(len(each) <= len(place) for each in found):
                del settings[name]
            elif isinstance(value, list) and any(each[:-1] == place for each in found):
                settings[name] = [each for each in value if as_id(each) != key[-1]]


def _fewer_invaders(document: Document) -> None:
    """Lower the victories needed. With no invader left, the war is won by lasting."""
    left = len(table_at(document, ("expeditions",)))
    for key in (("endings", "victories"), ("event_deck", "piles")):
        if isinstance(number := value_at(document, key), int):
            put(document, key, min(left, number))
    objectives = table_at(document, ("objectives",)).values()
    if not left and not any(value_at(each, ("outcome",)) == "victory" for each in objectives):
        add_entry(document, ("objectives",), "The rising burns out")
