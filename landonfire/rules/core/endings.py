"""Winning and losing (section 1). The game ends the moment that an ending holds."""

from ...world.progress import Outcome, Step
from ...world.reports import GameEnded
from ...world.world import World
from .systems import System, step

RULES = {outcome: f"1.{number}" for number, outcome in enumerate(Outcome, 1)} | {
    Outcome.DEFEAT: "11.6"
}


class GameOver(Exception):
    """Stops whatever rule was at work."""


def end_game(world: World, outcome: Outcome, cause: str, rule: str = "") -> None:
    """End the game, and raise GameOver unless this is a trial that plays on."""
    if world.progress.outcome is None:
        world.progress.outcome = outcome
        world.report(GameEnded(rule or RULES[outcome], cause, outcome))
    if not world.plays_past_endings:
        world.progress.steps.clear()
        raise GameOver


def check_endings(world: World, cause: str) -> None:
    """End the game if the board shows an ending. Rule 1.3 is tested as a band is placed."""
    endings, capital = world.scenario.endings, world.board.capital
    if len(world.progress.destroyed) >= endings.victories > 0:
        end_game(world, Outcome.VICTORY, cause)
    if len(world.markers) >= endings.markers:
        end_game(world, Outcome.ANARCHY, cause)
    if capital in world.french_in:
        end_game(world, Outcome.CAPITAL_TAKEN, cause)
    if len(world.bands.get(capital, ())) >= endings.capital_bands:
        end_game(world, Outcome.CAPITAL_RISEN, cause)
    if not world.generals:
        end_game(world, Outcome.ARMIES_LOST, cause)


class LossSystem(System):
    """An ending takes effect at once (1), so a rule that may bring one in the middle of a step
    calls `check_endings` there. This catches whatever an effect or an added system brings.
    """

    reacts, priority = True, -1

    def process(self, world: World) -> None:
        check_endings(world, world.news[-1].cause)

    @step("check-endings")
    def check_a_given_position(self, world: World, step: Step) -> None:
        check_endings(world, "set-up")
