"""The text of a new scenario that plays at once: a board, and a war scaled to fit it."""

from collections.abc import Iterable
from math import ceil, sqrt
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Table

from ...scenario import BadFile, Fault
from ...scenario.board import Board, Town
from ...scenario.phrasing import printable
from ...scenario.schema import FORMAT
from ..document.toml_text import inline_text
from .spreadsheets import checked_name, read_board

Values = dict[str, Any]

_GENERALS = ("Marshal", "Governor", "Brigadier", "Colonel")
_INVADERS = ("Vanguard", "Main Army", "Reserve", "Rearguard")
_TABLES = {
    "endings": "What wins and loses the game.",
    "alarms": "Where the window's meters turn red. These change no rule.",
    "generals": "Your armies. They start in the capital.",
    "expeditions": "The invaders, who come in a hidden order. `ports` weighs where each arrives.",
    "factions": "The rebels. A `table` weighs where they rise; to run out of `bands` is to lose.",
}
_KEYS = {
    "endings.victories": "invading armies to destroy",
    "endings.markers": "Pillaged towns that lose the game",
    "endings.capital_bands": "bands in the capital that lose the game",
    "muster.dice": "each general's action points: the strongest lever on the balance",
    "setup.risings": "of each faction, before the first turn",
    "risings.extra_from": "the first turn with an extra rising",
    "risings.extra_every": "turns until there is one more",
    "event_deck.piles": "invading armies that will come",
}


def from_spreadsheets(title: str, towns: Path, roads: Path | None) -> str:
    """Return a new scenario's text for a board in spreadsheets. Raises BadFile."""
    return scenario_text(*read_board(title, towns, roads))


def blank_scenario_text(title: str) -> str:
    towns = {
        "first-town": Town(name="Capital", province="country", lat=45.0, lon=0.6, city=True),
        "second-town": Town(name="Harbour", province="country", lat=45.5, lon=-0.6, port=True),
    }
    board = Board(
        name=title,
        capital="first-town",
        provinces={"country": "The country"},
        towns=towns,
        roads=(("first-town", "second-town"),),
    )
    return scenario_text(board, [])


def scaled_tables(board: Board) -> Values:
    """Return the tables of a scenario that depend on the size and the shape of its board."""
    size = len(board.towns)
    generals = sum(size >= least for least in (0, 6, 14, 45))
    victories = sum(size >= least for least in (0, 6, 45))
    markers = min(round(1.2 * sqrt(size)) + 2, size, 12)
    bands = min(4 * size - 1, 10 + 2 * generals + size // 10, 24)
    return {
        "endings": {"victories": victories, "markers": markers, "capital_bands": 5},
        "muster": {"dice": "2d6"},
        "setup": {"risings": min(size // 6, 6)},
        "risings": {"extra_from": max(1, 8 - 2 * generals), "extra_every": 3 if size < 45 else 2},
        "event_deck": {"piles": victories},
        "alarms": {
            "markers": ceil(markers / 2),
            "bands": bands * 2 // 3,
            "capital_bands": 3,
            "french_turns": 2,
        },
        "generals": {
            name.lower(): {"name": name, "regiments": 6 if name == _GENERALS[0] else 5}
            for name in _GENERALS[:generals]
        },
        "expeditions": _invaders(board, victories + 1, generals),
        "factions": {
            name: {"bands": bands, "table": each} for name, each in _tables(board).items()
        },
    }


def _invaders(board: Board, count: int, generals: int) -> Values:
    """Return expeditions that arrive about three turns' march from the capital."""
    links = board.from_capital
    ports = [port for port in board.ports if port != board.capital]
    ways = sorted(ports or board.towns, key=lambda town: -links[town])
    ways = [town for town in ways if 2 * links[town] > links[ways[0]]][: count + 1]
    armies = {}
    for place, name in enumerate(_INVADERS[:count]):
        own = [ways[(place + step) % len(ways)] for step in (0, 1)]
        armies[name.lower().replace(" ", "-")] = {
            "name": name,
            "regiments": 2 + 3 * min(generals, 3) + (0, 2, 1, 0)[place],
            "hit_on": 5,
            "consequences": 1 if generals == 1 else 2,
            "speed": min(20, max(1, min(links[town] for town in own) * 2 // 5)),
            "ports": dict.fromkeys(own, 1),
            "rising": {"radicals": 1},
        } | ({} if ports else {"overland": True})
    return armies


def _tables(board: Board) -> Values:
    everywhere = dict.fromkeys(board.provinces, 1)
    country = {"cities": 0} if len(board.cities) < len(board.towns) else {}
    return {
        "insurgents": {"provinces": everywhere},
        "radicals": {"cities": 3, "near_cities": 1},
        "peasants": country | {"provinces": everywhere},
    }


def scenario_text(board: Board, notes: Iterable[str]) -> str:
    """Return a new scenario's text, titled for its board, with the notes as comments."""
    try:
        checked_name(board.name)
    except ValueError as error:
        raise BadFile([Fault("", "title", str(error))]) from None
    file = tomlkit.document()
    file.add(tomlkit.comment("The sides, costs, events and cards come from `extends`. To change"))
    file.add(tomlkit.comment("one, give its key here: docs/scenarios.md explains them all."))
    file.update(format=FORMAT, extends="starts/rebellion", title=board.name)
    file["briefing"] = "The country is rising, and help is coming to it. Hold the capital."
    for name, values in scaled_tables(board).items():
        file[name] = _table(name, values, _TABLES.get(name, ""))
    return file.as_string() + _board(board, notes)


def _table(name: str, values: Values, remark: str) -> Table:
    roster = all(isinstance(value, dict) for value in values.values())
    table = tomlkit.table(is_super_table=roster)
    if remark and not roster:
        table.add(tomlkit.comment(remark))
    for place, (key, value) in enumerate(values.items()):
        if roster:
            table[key] = _table(key, value, remark if place == 0 else "")
            continue
        table[key] = item = tomlkit.value(inline_text(value))
        if comment := _KEYS.get(f"{name}.{key}"):
            item.comment(comment)
    return table


def _board(board: Board, notes: Iterable[str]) -> str:
    """Write the board line by line, since tomlkit takes seconds over thousands of entries."""
    lines = ["", "[board]", *(f"# {printable(note)}" for note in notes)]
    lines += [f"name = {inline_text(board.name)}", f"capital = {inline_text(board.capital)}"]
    for key, links in (("roads", board.roads), ("highways", board.highways)):
        if links:
            lines += [f"{key} = [", *(f'  ["{a}", "{b}"],' for a, b in links), "]"]
    lines += ["", "[board.provinces]"]
    lines += [f"{key} = {inline_text(name)}" for key, name in board.provinces.items()]
    lines += ["", "[board.towns]"]
    for name, town in board.towns.items():
        keys = {"name": town.name, "province": town.province, "lat": town.lat, "lon": town.lon}
        more = {"city": town.city, "port": town.port, "terrain": town.terrain}
        given = {key: value for key, value in more.items() if value not in (False, "plain")}
        lines.append(f"{name} = {inline_text(keys | given)}")
    return "\n".join([*lines, ""])
