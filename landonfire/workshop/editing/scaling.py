"""Suit a war that was begun on a few towns to the map that it has grown into."""

from ...scenario.board import Board
from ...scenario.files.documents import Document
from ...scenario.period import PERIODS
from ..creating.spreadsheets import new_id
from ..creating.template import PERIOD, scaled_tables
from ..document.keys import put, table_at

_SIZED = {"expeditions": ("regiments", "consequences", "speed"), "generals": ()}


def rescale(document: Document, board: Board) -> None:
    """Reset limits and strengths for the map's size, and add armies. Nothing is removed."""
    period = document.get("period")
    war = scaled_tables(board, period if period in PERIODS else PERIOD)
    if "plots" not in document:
        del war["plots"]
    if not table_at(document, ("expeditions",)):  # the invaders never come
        del war["endings"]["victories"], war["event_deck"]
        war["expeditions"] = {}
    if "battle" not in document:  # The rounds of a battle to the death are many.
        for army in war["expeditions"].values():
            army["consequences"] = 2
    bands = next(iter(war.pop("factions").values()))["bands"]
    for faction in table_at(document, ("factions",)):
        put(document, ("factions", faction, "bands"), bands)
    for table, sized in _SIZED.items():
        own = [*table_at(document, (table,))]
        for place, army in enumerate(war.pop(table).values()):
            if place < len(own):
                table_at(document, (table, own[place])).update({key: army[key] for key in sized})
            else:
                army.pop("rising", None)  # its faction may be no more
                intents = table_at(document, ("intents",))
                if known := [each for each in army.pop("intents", ()) if each in intents]:
                    army["intents"] = known
                put(document, (table, new_id(army["name"], table_at(document, (table,)))), army)
    for table, values in war.items():
        for key, value in values.items():
            put(document, (table, key), value)
