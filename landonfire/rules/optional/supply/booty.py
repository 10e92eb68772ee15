"""booty: the enemy's pillage around a city adds regiments to a landing."""

from ....scenario.values import MOST_REGIMENTS
from ....world.components import INFANTRY
from ....world.reports import FrenchReinforced, Landed, Report
from ....world.world import World
from ...armies.regiments import enlist
from ...core.chits import chits
from ...core.forces import Forces
from ..arms import ARTILLERY
from ..rule import OptionalRule


def booty(forces: Forces) -> list[str]:
    """The kinds of the regiments that a landing would gain now."""
    board, least = forces.scenario.board, forces.scenario.optional.booty_markers
    theirs, kinds = set(forces.pillaged).difference(chits(forces, "scorched")), []
    for city in board.cities:
        markers = len(theirs.intersection(board.neighbours[city]))
        if markers > least:
            kinds += [ARTILLERY] if "combat-sequence" in forces.scenario.rules else [INFANTRY] * 2
        elif markers == least:
            kinds.append(INFANTRY)
    return kinds


class Booty(OptionalRule):
    needed_by = ("booty",)

    def hear(self, world: World, report: Report) -> None:
        if isinstance(report, Landed):
            army = report.expedition
            if kinds := booty(world)[: max(0, MOST_REGIMENTS - len(world.regiments[army]))]:
                raised = enlist(world, army, len(kinds), kinds=kinds)
                world.report(FrenchReinforced("booty", "booty", army, raised, tuple(kinds)))
