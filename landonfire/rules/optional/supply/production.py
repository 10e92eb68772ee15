"""Output: what the rules of supply and production share. Each regiment raised spends 1 PP."""

from typing import ClassVar

from ....world.progress import Phase
from ....world.reports import PhaseBegan, RegimentsRaised, Report
from ....world.world import World
from ...armies.regiments import recruit_refusal, recruits_left
from ...core.game_state import GameState
from ...core.modifiers import modifiable, modifies
from ...core.optional_rule_chits import ChitKind, Chits, chit, set_chit, usual_chits
from ...core.verbs import RefusalReason, Refused
from ..base import OptionalRule

NO_OUTPUT = RefusalReason("output 3.11", "{city} has no output left this turn")


def spend_output(world: World, city: str, rule: str) -> None:
    set_chit(world, "output", city, max(0, chit(world, "output", city) - 1), rule, "spent")


@modifiable
def full_output(state: GameState, city: str) -> int:
    """Return the output with which a city would start a turn."""
    return state.scenario.board.towns[city].pp


@modifiable
def is_supplied(state: GameState, city: str) -> bool:
    return True


class Production(OptionalRule):
    needed_by = ("city-supply", "front-line-replacements", "infrastructure-damage", "elite-units")
    chits: ClassVar = {"output": ChitKind("city")}

    @modifies(usual_chits)
    def add_output(self, usual: Chits, world: World) -> Chits:
        return usual | {"output": {city: full_output(world, city) for city in world.board.cities}}

    def hear(self, world: World, report: Report) -> None:
        match report:
            case PhaseBegan(phase=Phase.MUSTER):
                for city in world.board.cities:
                    set_chit(world, "output", city, full_output(world, city), "output")
            case RegimentsRaised(cause="recruit"):
                spend_output(world, world.generals[report.general].town, "output")

    @modifies(recruit_refusal)
    def refuse_without_output(self, usual: Refused, state: GameState, city: str) -> Refused:
        return usual or (None if chit(state, "output", city) else NO_OUTPUT)

    @modifies(recruits_left)
    def limit_by_output(self, usual: int | None, state: GameState, city: str) -> int:
        return 0 if usual == 0 else chit(state, "output", city)
