"""Hints for keys that designers try, where a scenario says the thing in another way."""

from fnmatch import fnmatchcase

from .faults import Key

_LIMIT = (
    'a turn limit is an objective: objectives.too-late = { name = "Too late", '
    'if = { count = "turn", at_least = 11 }, outcome = "defeat" }'
)
_HOLD = (
    'holding towns is an objective: objectives.held = { name = "Held", outcome = "victory", '
    'if = [{ count = "turn", at_least = 10 }, { count = "bands", in = ["TOWN"], at_most = 0 }] }'
)
_LEADER = (
    'a leader has a table of his own: leaders.ID = { name = "NAME", faction = "FACTION", turn = 2 }'
)
_ON_A_TURN = (
    "for an event in a given turn, give it `copies = 0`, and write: triggers.ID = "
    '{ when = "turn-begins", if = { count = "turn", at_least = 5 }, once = true, '
    'do = { kind = "event", event = "EVENT" } }'
)
_CHOICE = 'a dilemma is an event with `choices`: choices.ID = { name = "NAME", do = [EFFECTS] }'
_TRAIT = 'give him `traits = ["drilled"]`, with traits.drilled = { name = "Drilled", stiffens = 1 }'

_HINTS = {
    "endings.turn*": _LIMIT,
    "endings.hold": _HOLD,
    "factions.*.leader*": _LEADER,
    "leaders.*.bonus": _TRAIT,
    "events.*.turn": _ON_A_TURN,
    "events.*.options": _CHOICE,
    "events.*.choice": _CHOICE,
    "events.*.dilemma": _CHOICE,
}


def hint_for(key: Key) -> str:
    """Return the hint for an unknown key or kind, or "" if there is none."""
    typed = ".".join(map(str, key)).lower()
    ways = (way for wish, way in _HINTS.items() if fnmatchcase(typed, wish))
    return next((f"{way} (see docs/scenarios.md)" for way in ways), "")
