"""Objectives, which end a game, and verdicts, which judge a victory (11.6)."""

from ...scenario.faults import unknown
from ...scenario.language import Verdict
from ...scenario.schema import Scenario
from ...world.kinds import Piece, PieceKind
from ...world.progress import Outcome
from ...world.world import World
from ..core.endings import end_game
from ..core.game_state import GameState
from ..core.language.conditions import conditions_hold
from ..core.pieces import place_piece
from ..core.systems import System


class ReachedKind(PieceKind):
    """The objective that ended the game."""

    name, components = "objective", ()

    def fault(self, scenario: Scenario, piece: Piece) -> str:
        known = scenario.objectives
        return "" if piece.id in known else unknown("objective", piece.id, known)


class ObjectiveSystem(System):
    """The first objective in the file whose conditions all hold ends the game at once."""

    reacts, priority = True, -2

    def serves(self, scenario: Scenario) -> bool:
        return bool(scenario.objectives)

    def process(self, world: World) -> None:
        for name, objective in world.scenario.objectives.items():
            if world.progress.outcome is None and conditions_hold(world, objective.if_):
                place_piece(world, "objective", name, rule="11.6", cause="reached")
                end_game(world, Outcome(objective.outcome), f"objective:{name}", "11.6")


def verdict(state: GameState) -> Verdict | None:
    """Return how the peace would be judged, if the game were won now."""
    return next(
        (each for each in state.scenario.verdicts.values() if conditions_hold(state, each.if_)),
        None,
    )
