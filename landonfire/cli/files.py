"""Commands that check a designer's files."""

from pathlib import Path
from typing import Annotated

import typer

from ..atlas.chart import coast_fault
from ..lab.checking import failures
from ..lab.situations import load_situation
from ..scenario import BadFile, load_scenario
from ..scenario.oddities import oddities
from ..scenario.words import counted
from .outputs import check_result_file
from .terminal import BAD_INPUT, FAILED, BadInput, complain, note, say


def validate(
    scenarios: Annotated[list[str], typer.Argument(help="Built-in names, or paths.")],
    picture: Annotated[
        Path | None, typer.Option("--map", metavar="PNG", help="Draw the scenario's board.")
    ] = None,
) -> None:
    """Check scenario files, and list every fault."""
    if picture:
        if len(scenarios) > 1:
            raise BadInput("--map draws one scenario at a time")
        check_result_file(picture)
    faults = 0
    for source in scenarios:
        try:
            scenario = load_scenario(source)
            for level in scenario.difficulties:
                load_scenario(source, difficulty=level)
        except BadFile as error:
            complain(str(error))
            faults += len(error.faults)
            continue
        if fault := coast_fault(scenario.board):
            complain(f"{source}: board.coast: {fault}")
            faults += 1
            continue
        for oddity in oddities(scenario, source):
            note(f"warning: {oddity}")
        parts = (
            counted(len(scenario.board.towns), "town"),
            counted(len(scenario.generals), "general"),
            counted(len(scenario.factions), "faction"),
            counted(len(scenario.expeditions), "expedition"),
        )
        say(f"{source}: ok. {scenario.title}: {', '.join(parts)}.")
        if picture:
            from ..window.map.sheet import draw_board

            draw_board(scenario, picture)
            say(f"Wrote {picture}.")
    if faults:
        complain(f"{counted(faults, 'fault')} found.")
        raise typer.Exit(BAD_INPUT)


def check(
    paths: Annotated[list[Path], typer.Argument(help="Situation files, or folders of them.")],
) -> None:
    """Run situations, and say what was expected and what happened."""
    passed = failed = unread = 0
    for path in paths:
        files = sorted(path.rglob("*.[tT][oO][mM][lL]")) if path.is_dir() else [path]
        if not files:
            complain(f"{path}: holds no .toml file")
            unread += 1
        for file in files:
            try:
                situation = load_situation(file)
            except BadFile as error:
                complain(str(error))
                unread += 1
                continue
            if found := failures(situation):
                say(f"FAILED {file}: {situation.written.title}".removesuffix(": "), "bold red")
                say("\n".join(f"  {line}" for line in found))
                failed += 1
            else:
                passed += 1
    say(f"{passed} passed, {failed} failed" + f", {unread} could not be read" * bool(unread))
    if unread or failed:
        raise typer.Exit(BAD_INPUT if unread else FAILED)
