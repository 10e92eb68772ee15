"""Write a proposed board as a scenario, with its coast beside it."""

from dataclasses import replace
from pathlib import Path

from ...scenario.board import Board
from ...scenario.files.safe_write import write_whole
from ..creating.template import scenario_text
from .proposal import Proposal, surroundings
from .shapes import coast_text

CREDIT = "The towns are from GeoNames (CC BY 4.0), and the coast is from Natural Earth."


def coast_beside(scenario: Path) -> Path:
    return scenario.with_name(f"{scenario.stem}-coast.geojson")


def write_coast(board: Board, scenario: Path) -> str:
    """Write a board's piece of the world beside a scenario, and return its name. Raises OSError."""
    write_whole(coast := coast_beside(scenario), coast_text(surroundings(board)))
    return coast.name


def war_text(proposal: Proposal, country: str, title: str, period: str, path: Path) -> str:
    """Write the coast for a scenario that will be at `path`, and return that scenario's text.

    Raises BadFile or OSError.
    """
    board = replace(proposal.board, name=country, coast=coast_beside(path).name)
    text = scenario_text(board, [CREDIT, *proposal.notes], period, title)
    write_coast(board, path)
    return text
