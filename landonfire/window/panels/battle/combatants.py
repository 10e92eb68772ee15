"""Who is in a battle, and who has fallen, from the board as shown and its log."""

from typing import NamedTuple

from ....rules.queries import RESERVE, View, arm_of
from ....world import reports as r
from ....world.components import INFANTRY
from ...session.playback import Playback


class Unit(NamedTuple):
    id: int
    arm: str = INFANTRY
    fallen: bool = False
    reserve: bool = False


class BattleSide(NamedTuple):
    commanders: tuple[str, ...]
    units: tuple[Unit, ...]  # each keeps its place when it falls

    @property
    def standing(self) -> int:
        return sum(not unit.fallen for unit in self.units)

    @property
    def fallen(self) -> int:
        return len(self.units) - self.standing


class Combatants(NamedTuple):
    ours: BattleSide
    theirs: BattleSide
    rounds: int


def _reports(playback: Playback) -> list[r.Report]:
    """Return the reports of the current battle, the latest first."""
    found: list[r.Report] = []
    for item in reversed(playback.log):
        found += item.reports
        if isinstance(item.reports[0], r.BattleBegan):
            return found
    return []


def _side(view: View, armies: list[str], lost: list[tuple[str, int]], *, hides: bool) -> BattleSide:
    units = [
        # The arms of the enemy's reserve are a secret.
        Unit(each.id, INFANTRY if held and hides else arm_of(each), reserve=held)
        for name in armies
        for each in view.regiments[name]
        for held in [each.stance == RESERVE]
    ]
    units += [Unit(number, fallen=True) for _, number in lost]
    # Scattered, so that a volley leaves gaps all along the line.
    units.sort(key=lambda unit: (unit.reserve, unit.id * 0.618 % 1))
    present, scenario = {*armies, *(name for name, _ in lost)}, view.scenario
    commanders = [name for name in (*scenario.generals, *scenario.expeditions) if name in present]
    return BattleSide(tuple(commanders), tuple(units))


def combatants_in(playback: Playback, town: str) -> Combatants:
    view, reports = playback.shown, _reports(playback)
    ours = [(x.general, n) for x in reports if isinstance(x, r.RegimentsLost) for n in x.regiments]
    theirs = [
        (x.expedition, n) for x in reports if isinstance(x, r.FrenchLosses) for n in x.regiments
    ]
    return Combatants(
        _side(view, [a.id for a in view.generals.values() if a.town == town], ours, hides=False),
        _side(view, [a.id for a in view.french.values() if a.town == town], theirs, hides=True),
        sum(isinstance(report, r.RoundFought) for report in reports),
    )
