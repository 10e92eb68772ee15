"""The changes that are made on the map."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...scenario.board import Background, Board, Link, Place, Town
from ...scenario.faults import Key
from ...scenario.files.documents import Document
from ...scenario.globe import distance_between
from ...scenario.validation import validate_as
from ...scenario.value_types import MOST_BANDS, as_id
from ..creating.spreadsheets import new_id
from ..document.draft import Edit
from ..document.keys import items_at, put, table_at, value_at
from ..document.labels import label

TOWNS = ("board", "towns")


def drawable_board(document: Document) -> Board | None:
    """Return as much of a faulty board as can be drawn, so that it can be mended on the map."""
    fitted = {
        name: validate_as(Town, town, {})[0] for name, town in table_at(document, TOWNS).items()
    }
    if not (towns := {name: town for name, town in fitted.items() if town}):
        return None

    def links(kind: str) -> tuple[Link, ...]:
        pairs = (each for each in items_at(document, ("board", kind)) if isinstance(each, list))
        ends = ([*map(as_id, pair)] for pair in pairs)
        return tuple((a[0], a[1]) for a in ends if len(a) == 2 and {*a} <= towns.keys())

    board = table_at(document, ("board",))
    provinces = [*table_at(board, ("provinces",)), *(town.province for town in towns.values())]
    return Board(
        name="",
        capital=as_id(board.get("capital")),
        provinces=dict.fromkeys(provinces, ""),
        towns=towns,
        roads=links("roads"),
        highways=links("highways"),
        coast=str(board.get("coast", "")),
        background=validate_as(Background, board.get("background"), {})[0],
    )


def move_town(document: Document, town: str, to: Place) -> None:
    """Move a town, to about ten metres, and draw its symbol just where it is."""
    for name, degrees, most in (("lat", to.lat, 85), ("lon", to.lon, 180)):
        put(document, (*TOWNS, town, name), round(max(-most, min(most, degrees)), 4))
    if value_at(document, (*TOWNS, town, "shift")):
        put(document, (*TOWNS, town, "shift"), [0, 0])


def nearest_town(board: Board, at: Place) -> str:
    return min(board.towns, key=lambda name: distance_between(board.towns[name], at))


def add_town(document: Document, board: Board, name: str, at: Place, *, port: bool = False) -> str:
    """Add a town, with the nearest one's province and a road to it, and return its id."""
    town, near = new_id(name, table_at(document, TOWNS)), nearest_town(board, at)
    put(document, (*TOWNS, town), {"name": name, "province": board.towns[near].province})
    move_town(document, town, at)
    put(document, (*TOWNS, town, "port"), port or None)
    toggle_road(document, near, town)
    return town


def toggle_road(document: Document, a: str, b: str) -> None:
    """Draw a road between two towns, or rub out whichever link is there."""
    for kind in ("roads", "highways"):
        links = items_at(document, ("board", kind))
        if (kept := [link for link in links if {*map(as_id, link)} != {a, b}]) != links:
            put(document, ("board", kind), kept)
            return
    put(document, ("board", "roads"), [*items_at(document, ("board", "roads")), [a, b]])


class TownStamp(NamedTuple):
    """What a click does to a town."""

    name: str
    what: str
    whose: str = ""

    def on(self, town: str) -> Edit:
        return partial(self._press, town)

    def _press(self, town: str, document: Document) -> None:
        match self.what:
            case "capital":
                put(document, ("board", "capital"), town)
            case "city" | "port":
                key: Key = (*TOWNS, town, self.what)
                put(document, key, None if value_at(document, key) else True)
            case "province":
                put(document, (*TOWNS, town, "province"), self.whose)
            case "general":
                put(document, ("generals", self.whose, "at"), town)
            case "band":
                key = ("setup", "bands", town, self.whose)
                put(document, key, min(MOST_BANDS, (value_at(document, key) or 0) + 1))
            case "no bands":
                put(document, ("setup", "bands", town), None)
            case "pillaged":
                burnt = [*map(as_id, items_at(document, ("setup", "pillaged")))]
                others = [each for each in burnt if each != town]
                put(document, ("setup", "pillaged"), others if town in burnt else [*burnt, town])
            case "landing":
                key = ("expeditions", self.whose, "ports", town)
                put(document, key, None if value_at(document, key) else 1)
                if value_at(document, key) and not value_at(document, (*TOWNS, town, "port")):
                    put(document, ("expeditions", self.whose, "overland"), True)


def click_tools(document: Document) -> Iterator[TownStamp]:
    yield from (
        TownStamp("City", "city"),
        TownStamp("Port", "port"),
        TownStamp("The capital", "capital"),
    )
    for name, title in table_at(document, ("board", "provinces")).items():
        yield TownStamp(f"Province: {title}", "province", name)
    for table, what, words in (
        ("generals", "general", "{} starts here"),
        ("factions", "band", "A band: {}"),
        ("expeditions", "landing", "{} may arrive here, by sea or by land"),
    ):
        for name in table_at(document, (table,)):
            yield TownStamp(words.format(label(document, (table, name))), what, name)
    yield from (TownStamp("Clear the bands", "no bands"), TownStamp("Starts Pillaged", "pillaged"))
