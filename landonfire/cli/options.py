"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..lab.runs import MOST_TURNS
from ..scenario.loading import parse_setting

DEFAULT_SCENARIO = "1796"
DEFAULT_BOT = "doctrine"
DEFAULT_TURN_LIMIT = MOST_TURNS

ScenarioName = Annotated[
    str, typer.Argument(metavar="[SCENARIO]", help="A built-in name, or a path.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a scenario value. May be repeated."),
]
Games = Annotated[int, typer.Option(min=1, max=10**9, help="How many games to play.")]
BotName = Annotated[
    str,
    typer.Option(
        "--bot",
        help="doctrine, planner, idle, random, homebody, big-stack, hit-and-run, dig-CARD, "
        "or module:Class.",
    ),
]
FirstSeed = Annotated[int, typer.Option("--seed", help="The first game's seed; the rest count up.")]
WorkerCount = Annotated[
    int | None, typer.Option("--workers", min=1, max=512, help="Processes.  [default: all cores]")
]
ClusterAddress = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
TurnLimit = Annotated[int, typer.Option(min=1, help="A longer game is stopped and reported.")]
OpponentName = Annotated[str | None, typer.Option("--opponent", help="Who makes the picks.")]
Level = Annotated[
    str | None, typer.Option("--difficulty", metavar="LEVEL", help="easy, normal, hard or brutal.")
]
Rules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="ID", help="Switch on an optional rule. May be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")]
CsvPath = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Write one row a game.")
]
ReportPath = Annotated[
    Path | None, typer.Option("--report", metavar="FILE.html", help="Write a page with charts.")
]
Varied = Annotated[
    list[str],
    typer.Option("--vary", metavar="KEY=VALUES", help="A key with a,b,c or LOW..HIGH[:STEP]."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def settings_of(texts: list[str] | None, opponent: str | None = None) -> dict[str, object]:
    return ({"opponent": opponent} if opponent else {}) | dict(map(parse_setting, texts or ()))
