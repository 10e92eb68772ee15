"""The `simulate` command."""

import json
from typing import Annotated

import typer

from ..lab import simulation
from ..players import BOTS
from ..scenario import load_scenario
from ..scenario.faults import unknown
from .options import DEFAULT_SCENARIO, ScenarioName, Settings, settings_of
from .terminal import BadInput, say


def simulate(
    scenario: ScenarioName = DEFAULT_SCENARIO,
    games: Annotated[int, typer.Option(min=1)] = 1000,
    bot: str = "random",
    seed: int = 0,
    settings: Settings = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Play many games with a bot."""
    if bot not in BOTS:
        raise BadInput(unknown("bot", bot, BOTS))
    summary = simulation.simulate(load_scenario(scenario, settings_of(settings)), bot, games, seed)
    say(json.dumps(summary, indent=None if as_json else 2))
