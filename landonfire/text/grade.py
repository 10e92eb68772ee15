"""The grade of a finished game, and how its dice fell."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from ..rules.queries import View, verdict
from ..world import reports as r
from ..world.progress import Outcome

# The worst state of the country that earns each grade.
_GRADES = (
    (0.38, "A country at peace"),
    (0.54, "An uneasy quiet"),
    (0.7, "A scarred country"),
    (1.0, "A land in ashes"),
)
STARS = len(_GRADES)


def largest_faction(view: View) -> float:
    """Return the bands of the faction that is nearest its limit, as a share of that limit."""
    return max(view.band_count(name) / f.bands for name, f in view.scenario.factions.items())


def grade(view: View) -> tuple[int, str]:
    """Return a victory's stars and title, which depend on how near the country came to ruin.

    A scenario's verdict on the peace adds its honours, and gives its own name.
    """
    if view.outcome != Outcome.VICTORY:
        return 0, ""
    ruin = (len(view.pillaged) / view.scenario.endings.markers + largest_faction(view)) / 2
    place = next((n for n, (most, _) in enumerate(_GRADES) if ruin <= most), STARS - 1)
    if peace := verdict(view):
        return max(1, min(STARS, STARS - place + peace.honours)), peace.name
    return STARS - place, _GRADES[place][1]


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
