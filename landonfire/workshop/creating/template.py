"""The text of a new scenario that plays at once: a board, and a war scaled to fit it."""

from collections.abc import Iterable
from itertools import islice
from math import ceil
from pathlib import Path
from statistics import fmean
from typing import Any

import tomlkit
from tomlkit.items import Table

from ...scenario import BadFile, Fault
from ...scenario.board import Board, Town
from ...scenario.phrasing import printable
from ...scenario.schema import FORMAT
from ..document.toml_text import inline_text
from .guess_roads import guess_roads
from .spreadsheets import checked_name, read_board

Values = dict[str, Any]

PERIOD = "musket"  # unless another is chosen
_GENERALS = {
    "sword": ("Constable", "Marshal", "Warden", "Sheriff"),
    "musket": ("Marshal", "Governor", "Brigadier", "Colonel"),
    "rifle": ("Governor", "Brigadier", "Colonel", "Major"),
}
_INVADERS = ("Vanguard", "Main Army", "Reserve", "Rearguard")
_FACTIONS: Values = {
    "insurgents": {"colour": "#a8322a", "discipline": 4, "habit": {"kind": "march", "bands": 2}},
    "radicals": {"colour": "#5b3f94", "discipline": 4},
    "peasants": {"colour": "#d9a12b", "discipline": 3, "habit": {"kind": "spread", "bands": 1}},
}
_EMBLEMS = {
    "sword": ("axe", "torch", "sheaf"),
    "musket": ("star", "torch", "sheaf"),
    "rifle": ("star", "hammer", "sheaf"),
}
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
    "plots.count": "risings that are shown a turn ahead",
    "plots.more_from": "from each of these turns there is one more",
    "event_deck.piles": "invading armies that will come",
}


def from_spreadsheets(title: str, towns: Path, roads: Path | None, period: str = PERIOD) -> str:
    """Return a new scenario's text for a board in spreadsheets. Raises BadFile."""
    return scenario_text(*read_board(title, towns, roads), period)


def blank_scenario_text(title: str, period: str = PERIOD) -> str:
    towns = {
        "first-town": Town(name="Capital", province="country", lat=45.0, lon=0.6, city=True),
        "second-town": Town(name="Harbour", province="country", lat=45.5, lon=-0.6, port=True),
        "north": Town(name="North", province="country", lat=45.6, lon=0.3),
        "south": Town(name="South", province="country", lat=44.5, lon=0.0),
        "east": Town(name="East", province="country", lat=45.3, lon=1.4),
        "west": Town(name="West", province="country", lat=45.0, lon=-0.3),
    }
    board = Board(
        name=title,
        capital="first-town",
        provinces={"country": "The country"},
        towns=towns,
        roads=tuple(guess_roads(towns)),
    )
    return scenario_text(board, [], period)


def scaled_tables(board: Board, period: str = PERIOD) -> Values:
    """Return the tables of a scenario that depend on the size and the shape of its board."""
    size = len(board.towns)
    generals = sum(size >= least for least in (0, 0, 12, 45))
    victories = sum(size >= least for least in (0, 0, 45))
    # The further apart the towns lie, the more will burn before an army can come.
    apart = fmean(n for town in islice(board.towns, 20) for n in board.distances(town).values())
    markers = min(max(5, round(2.85 * apart)), size, 12)
    bands = min(size + 1, 7 + 2 * generals + size // 8, 24)
    return {
        "endings": {"victories": victories, "markers": markers, "capital_bands": 3 + (size < 12)},
        "muster": {"dice": "1d6+3"},
        # Cards are drawn only in ports, so an inland war begins with a full hand.
        "setup": {"risings": min(size // 6, 4), "cards": 1 if board.ports else 3},
        "plots": {"count": min(generals + (size >= 45), 1 + size // 7), "more_from": [3, 6]},
        "event_deck": {"piles": victories},
        "alarms": {
            "markers": ceil(markers / 2),
            "bands": bands * 2 // 3,
            "capital_bands": 2,
            "french_turns": 2,
        },
        "generals": {
            name.lower(): {"name": name, "regiments": 6 if place == 0 else 5}
            for place, name in enumerate(_GENERALS[period][:generals])
        },
        "expeditions": _invaders(board, victories + 1, generals),
        "factions": {
            name: {"name": name.title(), "emblem": emblem, "rising": 1, "bands": bands}
            | _FACTIONS[name]
            | {"table": table}
            for (name, table), emblem in zip(_tables(board).items(), _EMBLEMS[period], strict=True)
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
            "regiments": 6 + generals + bool(ports) + (0, 1, 0, 0)[place],
            "hit_on": 5,
            "consequences": 3,
            "intents": ["advance", "assault", "skirmish"],
            "speed": min(20, max(1, round(0.45 * min(links[town] for town in own)))),
            "ports": dict.fromkeys(own, 1),
            "leaves_marker": True,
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


def scenario_text(
    board: Board, notes: Iterable[str], period: str = PERIOD, title: str | None = None
) -> str:
    """Return a new scenario's text, with the notes as comments. Its board may give the title."""
    title = board.name if title is None else title
    try:
        checked_name(title)
    except ValueError as error:
        raise BadFile([Fault("", "title", str(error))]) from None
    file = tomlkit.document()
    file.add(tomlkit.comment("The sides, costs, events and cards come from `extends`. To change"))
    file.add(tomlkit.comment("one, give its key here: docs/scenarios.md explains them all."))
    file.update(format=FORMAT, extends=f"starts/{period}", title=title)
    file["briefing"] = "The country is rising, and help is coming to it. Hold the capital."
    for name, values in scaled_tables(board, period).items():
        file[name] = _table(name, values, _TABLES.get(name, ""))
    if not board.ports:
        file["events"] = _table("events", {"storms": False}, "No storm matters inland.")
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
    lines += [f"coast = {inline_text(board.coast)}"] if board.coast else []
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
