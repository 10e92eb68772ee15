"""Commands that write a file for a designer to work on."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from .. import saves
from ..lab.lint import lint_scenario
from ..scenario import load_scenario
from ..scenario.board import Board
from ..scenario.faults import unknown
from ..scenario.files.safe_write import write_whole
from ..scenario.json_schema import SCHEMA_FILE, json_schema
from ..scenario.period import PERIODS
from ..scenario.phrasing import counted
from ..scenario.resources import shipped_folder
from .options import Force
from .output_checks import check_ending, check_writable
from .terminal import BadInput, note, say


def new_scenario(
    path: Annotated[Path, typer.Argument(metavar="[FILE]")] = Path("my-scenario.toml"),
    force: Force = False,
    towns: Annotated[
        Path | None, typer.Option(metavar="CSV", help="A spreadsheet of towns: name, lat, lon...")
    ] = None,
    roads: Annotated[
        Path | None, typer.Option(metavar="CSV", help="A spreadsheet of roads: from, to.")
    ] = None,
    around: Annotated[
        str | None,
        typer.Option(metavar="PLACE", help="A town, a region or a country, such as Cusco."),
    ] = None,
    period: Annotated[
        str | None, typer.Option(metavar="AGE", help="sword, musket or rifle.  [default: musket]")
    ] = None,
) -> None:
    """Write a commented scenario to start from.

    It changes 1796, or with --around or --towns, is a new war on a board of its own. A JSON Schema
    for your editor is written beside it.
    """
    if path.suffix.lower() != ".toml":
        path = path.parent / f"{path.name}.toml"
    check_writable(path, replace=force)
    if roads and not towns:
        raise BadInput("--roads needs --towns, the towns that they join")
    if towns and around is not None:
        raise BadInput("give --around or --towns, not both")
    if period and not (towns or around):
        raise BadInput("--period needs --around or --towns, since it is for a new war")
    if (period := (period or "musket").strip().lower()) not in PERIODS:
        raise BadInput(f"--period: {unknown('period', period, PERIODS)}")
    if around is not None:
        text, then = _from_a_place(path, around, period, force), "simulate"
    elif towns:
        text, then = _from_spreadsheets(path, towns, roads, period), "simulate"
    else:
        text, then = shipped_folder("data/starter.toml").read_text(encoding="utf-8"), "compare 1796"
    write_whole(path.with_name(SCHEMA_FILE), json.dumps(json_schema(), indent=1))
    write_whole(path, text)
    for warning in lint_scenario(load_scenario(path), str(path)) if towns or around else ():
        note(f"Warning: {warning}")
    say(f"Wrote {path} and {SCHEMA_FILE}. Edit the first, then run: landonfire {then} {path}")


def _title(path: Path) -> str:
    return re.sub("[-_]", " ", path.stem).title() if path.stem.islower() else path.stem


def _describe(board: Board, notes: list[str]) -> None:
    links = counted(len(board.roads + board.highways), "road")
    say(f"{len(board.towns):,} towns in {counted(len(board.provinces), 'province')}, and {links}.")
    say("\n".join(notes))


def _from_spreadsheets(path: Path, towns: Path, roads: Path | None, period: str) -> str:
    from ..workshop.creating.spreadsheets import read_board
    from ..workshop.creating.template import scenario_text

    board, notes = read_board(_title(path), towns, roads)
    text = scenario_text(board, notes, period)
    _describe(board, notes)
    return f"#:schema {SCHEMA_FILE}\n{text}"


def _from_a_place(path: Path, name: str, period: str, force: bool) -> str:
    from ..workshop.places.gazetteer import gazetteer
    from ..workshop.places.new_war import coast_beside, war_text
    from ..workshop.places.proposal import NoBoard, area_of, propose

    check_writable(coast_beside(path), replace=force)
    if not (places := gazetteer().named(name)):
        likely = "; ".join(map(str, gazetteer().likely(name)))
        hint = f"Did you mean one of these? {likely}" if likely else "Try a larger town nearby."
        raise BadInput(f"--around: no place is called {name[:60]!r}. {hint}")
    try:
        proposal = propose(area_of(places[0]))
    except NoBoard as error:
        raise BadInput(f"--around {places[0]}: {error}") from None
    text = war_text(proposal, places[0].name, _title(path), period, path)
    say(f"The place is {places[0]}.")
    if others := "; ".join(map(str, places[1:])):
        say(f"If you meant another, give its whole name, with --force: {others}.")
    _describe(*proposal)
    return f"#:schema {SCHEMA_FILE}\n{text}"


def export(
    save: Annotated[Path, typer.Argument(help="A saved game.")],
    out: Annotated[Path, typer.Argument(help="The situation to write.")],
    turn: Annotated[int | None, typer.Option(help="The first decision of this turn.")] = None,
    after: Annotated[
        int | None, typer.Option(metavar="N", help="The decision after so many orders.")
    ] = None,
    force: Force = False,
) -> None:
    """Write a position of a save as a situation.

    By default, it is the last decision.
    """
    from ..lab.situation_export import NoSuchPosition, orders_before, situation_text

    if turn is not None and after is not None:
        raise BadInput("give --turn or --after, not both")
    check_writable(out, replace=force)
    check_ending(out, "TOML")
    game = saves.load(save)
    try:
        text = situation_text(game, after if turn is None else orders_before(game, turn), save.stem)
    except NoSuchPosition as error:
        raise BadInput(f"{save}: {error}") from None
    write_whole(out, text)
    say(f"Wrote {out}. Try it with: landonfire play --situation {out}")
