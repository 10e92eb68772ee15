"""Write a CSV file with one row for each game."""

import csv
from collections.abc import Sequence
from dataclasses import fields
from typing import TextIO

from .tallies import Tally
from .trials import Result

_OF_A_RESULT = [each.name for each in fields(Result) if each.name not in ("story", "orders")]


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value


class Rows:
    def __init__(self, file: TextIO, tallies: Sequence[Tally]) -> None:
        self._writer = csv.writer(file)
        self._write("run", "scenario", "bot", *tallies[0].settings, *_OF_A_RESULT)
        self._starts = [
            (t.full_label, t.trial.scenario.title, t.trial.bot, *t.settings.values())
            for t in tallies
        ]

    def _write(self, *cells: object) -> None:
        self._writer.writerow(map(_cell, cells))

    def add(self, results: Sequence[Result]) -> None:
        for start, result in zip(self._starts, results, strict=True):
            self._write(*start, *(getattr(result, name) for name in _OF_A_RESULT))
