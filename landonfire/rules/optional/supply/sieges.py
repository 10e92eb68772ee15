"""sieges: a city other than the capital cannot recruit with an enemy in its hinterland."""

from ...armies.regiments import recruit_refusal
from ...core.game_state import GameState
from ...core.modifiers import modifies
from ...core.verbs import RefusalReason, Refused
from ..base import OptionalRule
from ..town_control import Control

BESIEGED = RefusalReason("sieges", "{city} is besieged: an enemy is in its hinterland")


def is_threatened(state: GameState, city: str) -> bool:
    board = state.scenario.board
    return city != board.capital and not Control.of(state).enemy.isdisjoint(board.neighbours[city])


class Sieges(OptionalRule):
    needed_by = ("sieges",)

    @modifies(recruit_refusal)
    def refuse_if_besieged(self, usual: Refused, state: GameState, city: str) -> Refused:
        return BESIEGED if is_threatened(state, city) else usual
