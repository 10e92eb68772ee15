"""Output: what the rules of supply and production share. Each regiment raised spends 1 PP."""

from typing import ClassVar

from ....world.progress import Phase
from ....world.reports import PhaseBegan, RegimentsRaised, Report
from ....world.world import World
from ...armies.regiments import recruit_refusal, recruits_left
from ...core.chits import ChitKind, Chits, chit, set_chit, usual_chits
from ...core.forces import Forces
from ...core.modifiers import modifiable, modifies
from ...core.verbs import RefusalReason, Refused
from ..rule import OptionalRule

NO_OUTPUT = RefusalReason("output 3.11", "{city} has no output left this turn")


def spend_output(world: World, city: str, rule: str) -> None:
    set_chit(world, "output", city, max(0, chit(world, "output", city) - 1), rule, "spent")


@modifiable
def capacity(forces: Forces, city: str) -> int:
    """Return the output with which a city would start a turn."""
    return forces.scenario.board.towns[city].pp


@modifiable
def is_supplied(forces: Forces, city: str) -> bool:
    return True


class Production(OptionalRule):
    needed_by = ("city-supply", "front-line-replacements", "infrastructure-damage", "elite-units")
    chits: ClassVar = {"output": ChitKind("city")}

    @modifies(usual_chits)
    def with_output(self, usual: Chits, world: World) -> Chits:
        return usual | {"output": {city: capacity(world, city) for city in world.board.cities}}

    def hear(self, world: World, report: Report) -> None:
        match report:
            case PhaseBegan(phase=Phase.MUSTER):
                for city in world.board.cities:
                    set_chit(world, "output", city, capacity(world, city), "output")
            case RegimentsRaised(cause="recruit"):
                spend_output(world, world.generals[report.general].town, "output")

    @modifies(recruit_refusal)
    def spent(self, usual: Refused, forces: Forces, city: str) -> Refused:
        return usual or (None if chit(forces, "output", city) else NO_OUTPUT)

    @modifies(recruits_left)
    def one_for_each_point(self, usual: int | None, forces: Forces, city: str) -> int:
        return 0 if usual == 0 else chit(forces, "output", city)
