"""The grade of a finished game, and how its dice fell."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from ..rules.queries import View, verdict
from ..scenario import Scenario
from ..scenario.levels import ladder
from ..world import reports as r
from ..world.progress import Outcome

# The worst state of the country that earns each grade.
_GRADES = (
    (0.38, "A country at peace"),
    (0.54, "An uneasy quiet"),
    (0.7, "A scarred country"),
    (1.0, "A land in ashes"),
)
STARS = 4
_GOOD_PEACE = 1  # the place of the worst grade that earns a star
_HARDNESS = {"coached": 0, "easy": 0, "hard": 2, "brutal": 2}  # Any other level is a normal one.


def largest_faction(view: View) -> float:
    """Return the bands of the faction that is nearest its limit, as a share of that limit."""
    return max(view.band_count(name) / f.bands for name, f in view.scenario.factions.items())


def _place(view: View) -> int:
    """Return the place among the grades of the state in which the country was left."""
    ruin = (len(view.pillaged) / view.scenario.endings.markers + largest_faction(view)) / 2
    return next((n for n, (most, _) in enumerate(_GRADES) if ruin <= most), len(_GRADES) - 1)


def _hardness(scenario: Scenario) -> int:
    """Return 0 for an easy level, 1 for a normal one and 2 for a hard one. Rungs go by thirds."""
    levels, rungs = scenario.difficulties.items(), ladder(scenario)
    level = next((name for name, each in levels if each.name == scenario.difficulty), "")
    if level in rungs:
        return int(3 * (rungs.index(level) + 0.5) / len(rungs))
    return _HARDNESS.get(level, 1)


def star_reasons(view: View) -> dict[str, bool]:
    """Return what each star of a victory is for, and whether it was earned."""
    peace, hardness = verdict(view), _hardness(view.scenario)
    return {
        "Victory": True,
        "A good peace": _place(view) - (peace.honours if peace else 0) <= _GOOD_PEACE,
        "Normal or above": hardness >= 1,
        "Hard or above": hardness >= 2,
    }


def grade(view: View) -> tuple[int, str]:
    """Return a victory's stars and title. A scenario's verdict on the peace gives its own title."""
    if view.outcome != Outcome.VICTORY:
        return 0, ""
    peace = verdict(view)
    return sum(star_reasons(view).values()), peace.name if peace else _GRADES[_place(view)][1]


class DiceTally(NamedTuple):
    """The dice that the player rolled for one purpose, counted by face."""

    faces: Counter[int]

    @property
    def rolled(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.rolled

    @property
    def luck(self) -> str:
        spreads = (self.mean - 3.5) / sqrt(35 / 12 / self.rolled)
        if abs(spreads) < 1:
            return "as expected"
        luck = "lucky" if spreads > 0 else "unlucky"
        return f"very {luck}" if abs(spreads) >= 2 else luck


def dice_rolled(reports: Iterable[r.Report]) -> dict[str, DiceTally]:
    rolls = {purpose: DiceTally(Counter()) for purpose in ("Muster", "Attacks", "Battles")}
    for report in reports:
        match report:
            case r.Mustered():
                rolls["Muster"].faces.update(report.dice)
            case r.Attacked():
                rolls["Attacks"].faces.update(report.dice)
            case r.RoundFought() | r.Volley(side="british"):
                rolls["Battles"].faces.update(report.dice)
    return {purpose: dice for purpose, dice in rolls.items() if dice.rolled}
