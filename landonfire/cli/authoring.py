"""Commands that write a file for a designer to work on."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from .. import saves
from ..lab.lint import lint_scenario
from ..scenario import load_scenario
from ..scenario.files.safe_write import write_whole
from ..scenario.json_schema import SCHEMA_FILE, json_schema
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
) -> None:
    """Write a commented scenario to start from.

    It changes 1796, or with --towns, is a new war on your own board. A JSON Schema for your
    editor is written beside it.
    """
    if path.suffix.lower() != ".toml":
        path = path.parent / f"{path.name}.toml"
    check_writable(path, replace=force)
    if roads and not towns:
        raise BadInput("--roads needs --towns, the towns that they join")
    if towns:
        text, then = _from_spreadsheets(path, towns, roads), "simulate"
    else:
        text, then = shipped_folder("data/starter.toml").read_text(encoding="utf-8"), "compare 1796"
    write_whole(path.with_name(SCHEMA_FILE), json.dumps(json_schema(), indent=1))
    write_whole(path, text)
    for warning in lint_scenario(load_scenario(path), str(path)) if towns else ():
        note(f"Warning: {warning}")
    say(f"Wrote {path} and {SCHEMA_FILE}. Edit the first, then run: landonfire {then} {path}")


def _from_spreadsheets(path: Path, towns: Path, roads: Path | None) -> str:
    from ..workshop.creating.spreadsheets import read_board
    from ..workshop.creating.template import scenario_text

    title = re.sub("[-_]", " ", path.stem).title() if path.stem.islower() else path.stem
    board, notes = read_board(title, towns, roads)
    text = scenario_text(board, notes)
    links = counted(len(board.roads + board.highways), "road")
    say(f"{len(board.towns):,} towns in {counted(len(board.provinces), 'province')}, and {links}.")
    say("\n".join(notes))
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
