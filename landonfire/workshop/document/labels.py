"""What a designer is shown for a key, an id or a value."""

import re
from typing import Any

from ...scenario.checks.playability import LIST_HINT
from ...scenario.faults import Fault, Key
from ...scenario.files.documents import Document
from ...scenario.language import HERE, MOMENTS
from ...scenario.optional import OPTIONAL_RULES
from ...scenario.period import PERIODS
from ...scenario.schema import known_ids
from ...scenario.value_types import as_id, is_path
from .keys import parse_key, table_at, value_at
from .schema_slots import Slot, field_names, slot_at
from .toml_text import inline_text

# A key that is not here is shown as it is spelt.
_LABELS = {
    "adversary": "Always face",
    "against": "Against your tactics",
    "ap": "AP",
    "assets": "Cards",
    "at": "Starts at",
    "battle": "A day of battle",
    "british": "Your side",
    "british_adjective": "Your adjective",
    "british_colour": "Your colour",
    "choices": "Courses",
    "difficulties": "Levels",
    "do": "Then",
    "fewer_ap": "Fewer AP",
    "french": "The invaders",
    "french_adjective": "Their adjective",
    "french_flag": "Their flag",
    "french_turns": "Invaders’ turns",
    "history": "Its story",
    "if": "Only if",
    "lat": "Latitude",
    "least_ap": "Least AP",
    "lon": "Longitude",
    "optional": "Numbers of optional rules",
    "pp": "Production",
    "rules": "Optional rules",
    "set": "Settings",
    "shift": "Offset of its symbol",
    "staff": "A draft of the staff",
    "stays": "Lasting effect",
    "table": "Where they rise",
}
# A key that means something else in one table, known by its title, or in one kind of effect.
_OWN_LABELS = {
    ("Adversary", "rule"): "Its own rule",
    ("Asset", "rule"): "Only with the rule",
    ("BattleDay", "garrison"): "With a garrison",
    ("BattleDay", "own_tactics"): "Generals’ tactics in a day",
    ("BattleDay", "tactics"): "Tactics for every round",
    ("Commander", "ap"): "More AP at muster",
    ("Commander", "raw"): "Raw regiments",
    ("Commander", "rule"): "Rule to cite",
    ("Expedition", "turn"): "Sets out in turn",
    ("Leader", "turn"): "Rises in turn",
    ("Troops", "ours"): "Your soldier",
    ("Troops", "theirs"): "An invader",
    ("Troops", "rebels"): "A rebel",
    ("Design", "bands"): "Bands that hold a town",
    ("Design", "gain"): "If it succeeds",
    ("Design", "in_each"): "In each town that it holds",
    ("Design", "needs"): "Towns that it needs",
    ("Design", "table"): "Where it marks towns",
    ("Design", "thwarted"): "If it is thwarted",
    ("Design", "towns"): "Towns marked",
    ("Design", "turns"): "Turns that it may take",
    ("Intent", "consequences"): "You lose",
    ("Intent", "unless"): "Unless you",
    ("Reform", "do"): "At once",
    ("Reform", "rule"): "Lasting rule",
    ("RoundChange", "dice"): "More dice",
    ("RoundChange", "hit_on"): "Added to “Hit on”",
    ("RoundChange", "losses"): "More losses",
    ("Staff", "chosen"): "Who serves, with no draft",
    ("Staff", "offered"): "Generals offered",
    ("Staff", "size"): "Generals who serve",
    ("Tactic", "front"): "Wider front",
    ("Tactic", "half"): "Half the dice",
    ("pillage", "table"): "Where it strikes",
    ("plot", "table"): "Where they are laid",
}
_SINGULARS = {
    "adversaries": "adversary",
    "chosen": "general",
    "ferries": "ferry",
    "if": "condition",
    "table": "weight",
} | dict.fromkeys(("do", "gain", "in_each", "thwarted"), "effect")
_OPPONENTS = {
    "tables": "Chance alone",
    "directory": "A mind",
    "council": "A mind that plots as one",
}
_KEY_OR_ID = re.compile(r"(?<![\w'])[a-z][\w-]*(?:\.[\w-]+|\[\d+\])*")
_ANYONE = {"general": "a general", "leader": "a leader", "expedition": "an expedition"}


def humanise(word: str) -> str:
    """Return a key as a label. The files call every invader French, and the forms must not."""
    words = word.replace("_", " ").replace("-", " ")
    return re.sub(r"\bfrench\b", "invaders", words).capitalize()


def _owner(table: Slot, value: Any) -> object:
    """Return what a table is known as in `_OWN_LABELS`."""
    return value_at(value, ("kind",)) if table.variants else table.node.get("title")


def _field_label(owner: object, field: str) -> str:
    return _OWN_LABELS.get((str(owner), field)) or _LABELS.get(field, humanise(field))


def singular(key: Key) -> str:
    """Return the name for one of the things that a list or a table holds."""
    word = str(key[-1])
    if key[:1] == ("adversaries",) and key[2:-1] == ("voice",):
        return "sentence"
    if word == "turns" and key[0] == "designs":
        return "choice"
    return _SINGULARS.get(word) or _LABELS.get(word, humanise(word)).lower().removesuffix("s")


def options(document: Document, slot: Slot) -> dict[str, str]:
    """Return each id that a slot may hold, with its name."""
    if "enum" in slot.node:
        return {each: PERIODS.get(each) or humanise(each) for each in slot.node["enum"]}
    known = known_ids(document).get(slot.refers, ())
    return {each: _name(slot.refers, each, value_at(known, (each,))) for each in known}


def _option_name(document: Document, slot: Slot, value: object) -> str:
    """Return the name of one of a slot's options, or else the value as it is written."""
    name = as_id(value)
    if "enum" in slot.node:
        return options(document, slot).get(name, str(value))
    known = known_ids(document).get(slot.refers, ())
    return _name(slot.refers, name, value_at(known, (name,))) if name in known else str(value)


def _name(kind: str, name: str, entry: Any) -> str:
    if kind == "moment":
        return MOMENTS[name][0].format_map(_ANYONE)
    if kind == "optional rule":
        return OPTIONAL_RULES[name].name
    if kind == "opponent":
        return _OPPONENTS[name]
    if name == HERE and not entry:
        return "The moment’s town"
    if isinstance(entry, str) and kind != "count":
        return entry
    return str(value_at(entry, ("name",)) or humanise(name))


def label(document: Document, key: Key) -> str:
    above, last = slot_at(document, key[:-1]), key[-1]
    if isinstance(last, int):
        in_list = above and above.kind == "list"
        return f"{singular(key[:-1]).capitalize()} {last + 1}" if in_list else f"{last + 1}"
    if not (above and above.kind == "keyed"):
        return _field_label(_owner(above, value_at(document, key[:-1])) if above else "", last)
    if above.name.kind == "choice":
        return _option_name(document, above.name, last)
    if key[:-1] == ("board", "provinces"):
        return str(value_at(document, key) or humanise(last))
    return last if "." in last else str(value_at(document, (*key, "name")) or humanise(last))


def breadcrumb(document: Document, key: Key) -> str:
    """Return a key's label after that of its owner, as in `Lake: Regiments`."""
    owner = key[: -2 if isinstance(key[-1], int) else -1]
    return ": ".join(label(document, each) for each in (owner, key) if each)


def display_value(document: Document, slot: Slot, value: Any) -> str:
    """Return any value as one line. Of a table that has numbers, only they are given."""
    if value is None or value in ("", [], {}):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if slot.kind == "file" and is_path(str(value)):
        return str(value).replace("\\", "/").rpartition("/")[2]
    if slot.kind in ("choice", "file"):
        return _option_name(document, slot, value)
    if slot.kind == "any":
        return inline_text(value)
    if not slot.nested:
        return f"{value:.10g}" if isinstance(value, float) else str(value)
    parts, inside = [], slot.inside(value)
    numbers = [part for part, each in inside.items() if each.kind == "number"]
    if slot.kind == "table" and not slot.variants and any(inside[n].required for n in numbers):
        inside = {part: each for part, each in inside.items() if part in (*numbers, "name")}
    for part, inner in inside.items():
        if words := display_value(document, inner, each := value_at(value, (part,))):
            if part == "name":
                return words
            named = isinstance(part, str) and part != "kind" and not value_at(each, ("name",))
            title = (
                _field_label(_owner(slot, value), str(part))
                if slot.kind == "table"
                else _option_name(document, slot.name, part)
            )
            parts.append(f"{title} {words}" if named else words)
    return (" – " if slot.kind == "row" else ", ").join(parts)


def is_settable(document: Document, key: Key) -> bool:
    """Tell whether a key is written, or could be in a table that is."""
    holder = key[:-1] if isinstance(key[-1], str) else key
    return slot_at(document, key) is not None and value_at(document, holder) is not None


def full_breadcrumb(document: Document, key: Key) -> str:
    """Return a key's label with the entry that it is in, for use away from its page."""
    near, entry = breadcrumb(document, key), label(document, key[:2])
    return near if entry in near or len(key) < 3 or key[0] == "board" else f"{entry}: {near}"


def with_names(document: Document, text: str) -> str:
    """Replace the keys and the town ids in a fault or a finding with the names on the forms."""
    towns = table_at(document, ("board", "towns"))

    def name(found: re.Match[str]) -> str:
        if found[0] in towns:
            return label(document, ("board", "towns", found[0]))
        if len(key := parse_key(found[0])) > 1 and slot_at(document, key):
            return f"“{full_breadcrumb(document, key)}”"
        return found[0]

    def field(found: re.Match[str]) -> str:
        return f"“{_field_label('', found[1])}”" if found[1] in field_names() else found[0]

    text = re.sub(r"`(\w+)`", field, text.removesuffix(LIST_HINT)).replace("`", "")
    return _KEY_OR_ID.sub(name, text)


def describe_fault(document: Document, fault: Fault) -> str:
    """Return a fault in the forms' words, or in the commands' if its key is in no form."""
    key = parse_key(fault.key)
    if not (key and slot_at(document, key)):
        return str(fault)
    return f"{full_breadcrumb(document, key)}: {with_names(document, fault.cause)}"
