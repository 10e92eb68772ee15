"""Commands that check a designer's files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ..atlas.projection import coast_fault
from ..lab.lint import lint_scenario
from ..lab.situation_runner import failures
from ..lab.situations import NotASituation, load_situation
from ..scenario import BadFile, Fault, Scenario, load_scenario
from ..scenario.files.pictures import picture_faults
from ..scenario.phrasing import counted, listed
from .output_checks import check_result_file
from .terminal import BAD_INPUT, FAILED, BadInput, complain, note, say

_NAMED = 8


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
            levels = {
                name: load_scenario(source, difficulty=name) for name in scenario.difficulties
            }
        except BadFile as error:
            complain(str(error))
            faults += len(error.faults)
            continue
        warnings = list(_warnings(source, scenario, levels))
        for warning in warnings:
            note(f"warning: {warning}")
        parts = (
            counted(len(scenario.board.towns), "town"),
            counted(len(scenario.generals), "general"),
            counted(len(scenario.factions), "faction"),
            counted(len(scenario.expeditions), "expedition"),
        )
        caveat = f" But see {counted(len(warnings), 'warning')} above." if warnings else ""
        say(f"{source}: ok. {scenario.title}: {', '.join(parts)}.{caveat}")
        if picture:
            from ..window.map.designer_preview import draw_board

            draw_board(scenario, picture)
            say(f"Wrote {picture}.")
    if faults:
        complain(f"{counted(faults, 'fault')} found.")
        raise typer.Exit(BAD_INPUT)


def _warnings(source: str, scenario: Scenario, levels: dict[str, Scenario]) -> Iterator[Fault]:
    if fault := coast_fault(scenario.board):
        yield Fault(source, "board.coast", fault)
    yield from picture_faults(scenario, source)
    plain = list(lint_scenario(scenario, source))
    yield from plain
    told = {warning.key for warning in plain}
    for name, level in levels.items():
        where = f"{source}, difficulties.{name}"
        yield from (warning for warning in lint_scenario(level, where) if warning.key not in told)
        if level.board.coast != scenario.board.coast and (fault := coast_fault(level.board)):
            yield Fault(where, "board.coast", fault)


def check(
    paths: Annotated[list[Path], typer.Argument(help="Situation files, or folders of them.")],
) -> None:
    """Run situations, and say what was expected and what happened."""
    passed = failed = unread = 0
    for path in paths:
        files = sorted(path.rglob("*.[tT][oO][mM][lL]")) if path.is_dir() else [path]
        files = [f for f in files if f == path or not f.name.startswith("._")]  # macOS adds these
        others: list[str] = []
        for file in files:
            try:
                situation = load_situation(file)
            except BadFile as error:
                if isinstance(error, NotASituation) and file != path:
                    others.append(str(file))
                else:
                    complain(str(error))
                    unread += 1
                continue
            if found := failures(situation):
                title = situation.written.title
                say(f"FAILED {file}: {title}" if title else f"FAILED {file}", "bold red")
                say("\n".join(f"  {line}" for line in found))
                failed += 1
            else:
                passed += 1
        if others:
            more = [f"{len(others) - _NAMED:,} more"] if len(others) > _NAMED else []
            note(f"Skipped, as not situations: {listed(others[:_NAMED] + more)}")
        if len(others) == len(files):
            complain(f"{path}: holds no {'situation' if files else '.toml file'}")
            unread += 1
    say(f"{passed} passed, {failed} failed" + (f", {unread} could not be read" if unread else ""))
    if unread or failed:
        raise typer.Exit(BAD_INPUT if unread else FAILED)
