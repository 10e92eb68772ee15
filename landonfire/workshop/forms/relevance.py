"""Which keys matter in a scenario as it stands. The forms leave out the rest."""

import re

from ...scenario.faults import Key
from ...scenario.files.documents import Document
from ...scenario.optional import OPTIONAL_RULES, with_needs
from ...scenario.value_types import as_id
from ..document.keys import items_at, value_at
from ..document.schema_slots import Slot


def _rules_on(document: Document) -> set[str]:
    named = map(as_id, items_at(document, ("rules",)))
    return set(with_needs(tuple(each for each in named if each in OPTIONAL_RULES)))


def is_in_force(document: Document, key: Key, slot: Slot) -> bool:
    """Tell whether the value at a key could make any difference."""
    cited = OPTIONAL_RULES.keys() & re.findall(r"[a-z-]+(?=[,)])", slot.meaning.rpartition("(")[2])
    if cited and "(" in slot.meaning:
        return bool(cited & _rules_on(document))
    match key:
        case ("optional",) | ("board", "towns", _, "pp") | ("assets", _, "rule"):
            return bool(_rules_on(document) or (len(key) > 1 and value_at(document, key)))
        case ("board", "ferries"):
            return "ferries" in _rules_on(document)
        case ("board", "towns", _, "terrain"):
            return "battle" in document or bool(_rules_on(document))
        case ("generals", _, "raw" | "tactic") | ("expeditions", _, "intents" | "style"):
            return "battle" in document
        case ("expeditions", name, "hit_on" | "consequences"):
            return not ("battle" in document and items_at(document, (key[0], name, "intents")))
        case ("expeditions", name, "least"):
            return bool(value_at(document, (key[0], name, "march_losses")))
        case ("leadership",):
            return bool(document.get("leaders"))
        case ("risings",):
            return "plots" not in document
        case ("candidates",):
            return as_id(document.get("opponent", "tables")) != "tables"
    return True
