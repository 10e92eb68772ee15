"""The doctrine's worths, corrected for where the next bands will come from."""

from functools import cached_property
from math import exp

from ...rules.planning import column_towns, expected_risings
from ..doctrine.evaluation import Worth
from ..doctrine.french_threat import turns_to_go

_LONG_RUN = 5  # turns, after which a band has done all the harm that it will
_TURNS_EXPOSED = 1.5  # for which a town that is left alone now will stay so
_EVENTS = 0.03  # risings that events bring to any town in a turn, roughly


class PlannerWorth(Worth):
    def appraise(self) -> None:
        super().appraise()
        # Near the end, a band that threatens no ending has no time left to do harm.
        spent = 1 - min(1, max(1, turns_to_go(self.view)) / _LONG_RUN)
        self.band = {name: w - 0.7 * spent * self.weights.band for name, w in self.band.items()}

    @cached_property
    def _risings(self) -> tuple[dict[str, float], dict[str, float]]:
        """Those expected in each town this turn: of one band, and of more."""
        towns = self.scenario.board.towns
        small, large = dict.fromkeys(towns, 0.0), dict.fromkeys(towns, _EVENTS)
        for town, bands, times in expected_risings(self.scenario, self.view.turn):
            (small if bands == 1 else large)[town] += times
        return small, large

    @cached_property
    def _marchers(self) -> tuple[dict[str, float], dict[str, int]]:
        """The chance that a column marches into each town (8.5), and where each column starts."""
        view, scenario = self.view, self.scenario
        arriving: dict[str, float] = {}
        columns: dict[str, int] = {}
        for name, faction in scenario.factions.items():
            if faction.habit and faction.habit.kind == "march":
                for town in column_towns(view, name, faction.habit.bands):
                    columns[town], steps = faction.habit.bands, scenario.board.toward_capital[town]
                    for step in steps:
                        arriving[step] = min(1, arriving.get(step, 0) + 1 / len(steps))
        return arriving, columns

    def _risk(self, town: str, bands: int) -> float:
        """Return the chance that a town with so many bands is Pillaged before anyone returns."""
        short = self.pillage_at[town] - bands
        if short <= 0:
            return 1.0
        small, large = (rates[town] * _TURNS_EXPOSED for rates in self._risings)
        column = self._marchers[0].get(town, 0)
        if short == 1:
            return 1 - exp(-small - large - 0.15) * (1 - column)
        if short == 2:
            return 1 - exp(-large - small * small / 2) * (1 - column)
        return (column + large / 2) * (1 - exp(-small - large))

    def pillage_threat(self, town: str, bands: int) -> float:
        view = self.view
        if town not in view.pillaged:
            return self.marker * (self._risk(town, bands) - self._risk(town, 0))
        column = self._marchers[1].get(town)
        if column is None or bands < column:
            return 0.0
        # The column will carry the fire to the next town.
        steps = self.scenario.board.toward_capital[town]
        ripe = [
            t
            for t in steps
            if t not in view.pillaged and len(view.bands.get(t, ())) + column >= self.pillage_at[t]
        ]
        return 0.7 * self.marker * len(ripe) / max(1, len(steps))
