"""Write a CSV file with one row for each game."""

import csv
from collections.abc import Sequence
from dataclasses import fields
from typing import TextIO

from .runs import GameResult
from .tallies import Tally

_LEFT_OUT = ("stats", "orders", "objective")
_OF_A_RESULT = [each.name for each in fields(GameResult) if each.name not in _LEFT_OUT]


def _cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value


class ResultsWriter:
    def __init__(self, file: TextIO, tallies: Sequence[Tally]) -> None:
        self._writer = csv.writer(file)
        self._write("run", "scenario", "bot", *tallies[0].settings, *_OF_A_RESULT)
        self._starts = [
            (t.full_label, t.spec.scenario.title, t.spec.bot, *t.settings.values()) for t in tallies
        ]

    def _write(self, *cells: object) -> None:
        self._writer.writerow(map(_cell, cells))

    def add(self, results: Sequence[GameResult]) -> None:
        for start, result in zip(self._starts, results, strict=True):
            self._write(*start, *(getattr(result, name) for name in _OF_A_RESULT))
