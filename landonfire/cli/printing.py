"""The `print` command."""

from pathlib import Path
from typing import Annotated

import typer

from ..kit import PAPERS, write_kit
from ..scenario import load_scenario
from ..scenario.faults import unknown
from .options import DEFAULT_SCENARIO, Level, Rules, ScenarioName, Settings, settings_of
from .output_checks import check_result_file
from .terminal import BadInput, note, say


def print_kit(
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="The PDF to write.")],
    name: ScenarioName = DEFAULT_SCENARIO,
    paper: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    difficulty: Level = None,
    rules: Rules = None,
    settings: Settings = None,
) -> None:
    """Write a kit to print, and play with dice.

    It has the map, counters, cards, tables and rules.
    """
    if paper.lower() not in PAPERS:
        raise BadInput(unknown("paper", paper, PAPERS))
    check_result_file(out, "PDF")
    scenario = load_scenario(name, settings_of(settings), difficulty, rules or ())
    pages = write_kit(scenario, out, paper.lower())
    from ..kit.print_warnings import print_warnings

    for caution in print_warnings(scenario, name):
        note(f"Warning: {caution}")
    say(f"Wrote {out}: {pages} pages. Print it at 100%, on one side.")
