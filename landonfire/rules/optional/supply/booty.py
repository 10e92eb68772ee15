"""booty: the enemy's pillage around a city adds regiments to a landing."""

from ....scenario.value_types import MOST_REGIMENTS
from ....world.components import INFANTRY
from ....world.reports import FrenchReinforced, Landed, Report
from ....world.world import World
from ...armies.regiments import enlist
from ...core.game_state import GameState
from ...core.optional_rule_chits import chits
from ..arms import ARTILLERY
from ..base import OptionalRule


def booty(state: GameState) -> list[str]:
    """Return the kinds of the regiments that a landing would gain now."""
    board, least = state.scenario.board, state.scenario.optional.booty_markers
    theirs, kinds = set(state.pillaged).difference(chits(state, "scorched")), []
    for city in board.cities:
        markers = len(theirs.intersection(board.neighbours[city]))
        if markers > least:
            kinds += [ARTILLERY] if "combat-sequence" in state.scenario.rules else [INFANTRY] * 2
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
