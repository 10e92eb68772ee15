"""A board from a spreadsheet of towns and one of roads. docs/designing.md has the columns."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...scenario import BadFile, Fault
from ...scenario.board import MOST_TOWNS, Board, Town, rings
from ...scenario.faults import closest_name
from ...scenario.phrasing import counted, listed
from ...scenario.validation import validate_as
from ...scenario.value_types import Name
from .csv_sheet import CsvRow, CsvSheet, degrees, simplified, yes_or_no
from .guess_roads import guess_roads

_TOWN_COLUMNS = {
    "id": "id townid key code slug",
    "name": "name townname town placename place settlement cityname label nom nombre nome ville "
    "commune ort",
    "lat": "lat latitude latdeg breite breitengrad latitud y",
    "lon": "lon longitude long lng londeg lange langengrad longitud x",
    "province": "province provincename region county district state department departement "
    "provinz provincia",
    "city": "city iscity",
    "port": "port isport harbour harbor seaport hafen puerto",
    "capital": "capital iscapital capitale hauptstadt",
    "terrain": "terrain",
}
_ROAD_COLUMNS = {
    "from": "from fromtown fromid source start origin town1 towna a de depart von desde",
    "to": "to totown toid target end destination town2 townb b vers arrivee nach hasta",
    "highway": "highway ishighway mainroad main major",
    "kind": "type kind roadtype",
}
_TERRAIN = {
    "plain": "plain plains open",
    "hill": "hill hills mountain mountains",
    "wood": "wood woods forest",
    "bog": "bog marsh swamp",
}
_KEPT_IDS = ("sea", "here")  # the language's own


class Imported(NamedTuple):
    board: Board
    notes: list[str]  # what was chosen for the designer


def read_board(name: str, towns: Path, roads: Path | None) -> Imported:
    """Read a board from its towns and roads. Raises BadFile, with the faults of both files."""
    places = _Towns(towns)
    faults, notes = places.sheet.faults, _ignored(places.sheet)
    capital, why = places.capital()
    links: dict[tuple[str, str], bool] = {}
    if roads:
        try:
            sheet = CsvSheet(roads, _ROAD_COLUMNS, ("from", "to"), 5 * MOST_TOWNS)
        except BadFile as error:
            raise BadFile([*faults, *error.faults]) from None
        links = _roads(sheet, places)
        faults += sheet.faults
        notes += _ignored(sheet)
    if faults:
        raise BadFile(faults)
    if not roads:
        links = dict.fromkeys(guess_roads(places.towns), False)
        notes.append(f"With no file of roads, {counted(len(links), 'road')} join near neighbours.")
    seat = places.towns[capital]
    board = Board(
        name=name,
        capital=capital,
        provinces=places.provinces,
        towns=places.towns | {capital: replace(seat, city=True)},  # or nobody could recruit there
        roads=tuple(link for link, highway in links.items() if not highway),
        highways=tuple(link for link, highway in links.items() if highway),
    )
    reached = {town for ring in rings(board.neighbours, capital) for town in ring}
    for town, row in places.rows.items():
        if roads and town not in reached and not places.sheet.full:
            cause = f"no road in {roads.name} leads from {board.towns[town].name} to {seat.name}"
            places.sheet.fault(row.number, "name", cause)
    if faults:
        raise BadFile(faults)
    made = "" if seat.city else " It has been made a city."
    return Imported(board, [f"The capital is {seat.name}, {why}.{made}", *notes])


def new_id(name: str, taken: Container[str], otherwise: str = "town") -> str:
    """Make an id from a name: `Paimbœuf` becomes `paimboeuf`, and a second one `paimboeuf-2`."""
    stem = "-".join(re.findall("[a-z0-9]+", simplified(name)))[:34].strip("-") or otherwise
    made, count = stem, 1
    while made in taken or made in _KEPT_IDS:
        count += 1
        made = f"{stem}-{count}"
    return made


def _ignored(sheet: CsvSheet) -> list[str]:
    unused = [repr(heading[:30]) for heading in sheet.ignored[:12]]
    return [f"Not used from {sheet.path.name}: {listed(unused)}."] if unused else []


def checked_name(text: str) -> str:
    for _, cause in validate_as(Name, text, {})[1]:
        raise ValueError(cause.partition(";")[0])  # the rest is advice about TOML
    return text


def _terrain(text: str) -> Any:
    for terrain, words in _TERRAIN.items():
        if simplified(text or "plain") in words.split():
            return terrain
    raise ValueError(f"unknown terrain {text[:40]!r}; choose from {', '.join(_TERRAIN)}")


class _Towns:
    def __init__(self, path: Path) -> None:
        self.sheet = sheet = _town_sheet(path)
        self.towns: dict[str, Town] = {}
        self.rows: dict[str, CsvRow] = {}
        self.provinces: dict[str, str] = {}
        self._province_ids: dict[str, str] = {}
        self._first: dict[tuple[str, object], int] = {}
        self._spellings = Counter(row.cells.get("province", "") for row in sheet.rows)
        for row in sheet.rows:
            self.rows[new_id(row.cells.get("id") or row.cells["name"], self.rows)] = row
        for town, row in self.rows.items():
            if not sheet.full:
                self.towns[town] = self._town(row)
        if len(self.rows) < 2 and not sheet.faults:
            sheet.faults.append(Fault(str(path), "", "has only one town, and a board needs two"))

    def _town(self, row: CsvRow) -> Town:
        before = len(self.sheet.faults)
        town = Town(
            name=self.sheet.read(row, "name", checked_name, ""),
            lat=self.sheet.read(row, "lat", partial(degrees, most=85, sides="ns"), 0.0),
            lon=self.sheet.read(row, "lon", partial(degrees, most=180, sides="ew"), 0.0),
            province=self.sheet.read(row, "province", self._province, ""),
            city=self.sheet.read(row, "city", yes_or_no, False),
            port=self.sheet.read(row, "port", yes_or_no, False),
            terrain=self.sheet.read(row, "terrain", _terrain, "plain"),
        )
        place = (town.lat, town.lon) if len(self.sheet.faults) == before else None
        for column, value, cause in (
            ("id", simplified(row.cells.get("id", "")), "has the same id"),
            ("name", town.name.casefold(), "has the same name; a player must tell them apart"),
            ("lat", place, "is in the very same place"),
        ):
            first = self._first.setdefault((column, value), row.number)
            if value and first != row.number:
                self.sheet.fault(row.number, column, f"the town in row {first} {cause}")
        return town

    def _province(self, text: str) -> str:
        if not text and any(self._spellings):
            raise ValueError("is empty; give every town a province, or none")
        name = checked_name(text or "The country")
        if (key := simplified(name)) not in self._province_ids:
            alike = (each for each, _ in self._spellings.most_common() if simplified(each) == key)
            name = checked_name(next(alike, name))  # as most rows spell it
            # A condition may name a town or a province, so the two cannot share an id.
            wanted = f"{name} province" if key in self.rows else name
            made = new_id(wanted, self.rows.keys() | self.provinces, "province")
            self._province_ids[key] = made
            self.provinces[made] = re.sub("[-_]", " ", name).title() if name.islower() else name
        return self._province_ids[key]

    def capital(self) -> tuple[str, str]:
        """Return the capital, and the reason that it was chosen."""
        marked = [
            t for t, r in self.rows.items() if self.sheet.read(r, "capital", yes_or_no, False)
        ]
        for town in marked[1:6]:
            cause = f"row {self.rows[marked[0]].number} is the capital already; mark only one"
            self.sheet.fault(self.rows[town].number, "capital", cause)
        cities = [name for name, town in self.towns.items() if town.city]
        if marked:
            return marked[0], "as the capital column says"
        if cities:
            return cities[0], "the first city in the list"
        return next(iter(self.rows), ""), "the first town in the list"


def _town_sheet(path: Path) -> CsvSheet:
    needed = ("name", "lat", "lon")
    try:
        return CsvSheet(path, _TOWN_COLUMNS, needed, MOST_TOWNS)
    except BadFile as error:
        # A list from a gazetteer has its names under `city`.
        try:
            columns = _TOWN_COLUMNS | {"name": "city", "city": "iscity"}
            sheet = CsvSheet(path, columns, needed, MOST_TOWNS)
            yes_or_no(sheet.rows[0].cells["name"] if sheet.rows else "")
        except BadFile:
            pass
        except ValueError:
            return sheet
        raise error from None


def _roads(sheet: CsvSheet, places: _Towns) -> dict[tuple[str, str], bool]:
    """Return each link once, however often it is listed, and whether it is a highway."""
    known: dict[str, str] = {}
    for spell in (simplified, str.casefold):  # the exact spelling wins, and an id over a name
        for column in ("name", "id"):
            known |= {spell(row.cells.get(column, "")): town for town, row in places.rows.items()}
    links: dict[tuple[str, str], bool] = {}
    for row in sheet.rows:
        a, b = (sheet.read(row, end, partial(_end, known, places), "") for end in ("from", "to"))
        highway = sheet.read(row, "highway", yes_or_no, False)
        highway |= simplified(row.cells.get("kind", "")) in (
            "highway",
            "main",
            "main-road",
            "major",
        )
        if a and a == b:
            sheet.fault(row.number, "to", "a road cannot lead from a town to itself")
        link = (b, a) if (b, a) in links else (a, b)
        links[link] = highway or links.get(link, False)
        if sheet.full:
            break
    return links


def _end(known: Mapping[str, str], places: _Towns, text: str) -> str:
    if not text:
        raise ValueError("is empty; name a town")
    if town := known.get(text.casefold()) or known.get(simplified(text) or text):
        return town
    near = closest_name(simplified(text), known)
    hint = f"; did you mean {places.rows[known[near]].cells['name']!r}?" if near else ""
    raise ValueError(f"there is no town {text[:60]!r} in {places.sheet.path.name}{hint}")
