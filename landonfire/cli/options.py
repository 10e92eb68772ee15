"""Arguments that several commands share."""

from typing import Annotated

import typer

from ..scenario.loading import parse_setting

DEFAULT_SCENARIO = "1796"

ScenarioName = Annotated[
    str, typer.Argument(metavar="[SCENARIO]", help="A built-in name, or a path.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a scenario value. May be repeated."),
]


def settings_of(texts: list[str] | None) -> dict[str, object]:
    return dict(map(parse_setting, texts or ()))
