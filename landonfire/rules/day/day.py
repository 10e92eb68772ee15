"""The day in hand: the piece that records it, and its odds as the board stands."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, NamedTuple
from weakref import proxy

from pydantic import Field

from ...scenario.schema import Scenario
from ...scenario.value_types import Count, ExpeditionId, FrozenDict, GeneralId, TacticId
from ...world.kinds import Piece, PieceKind
from ..armies.battle import opening_losses
from ..armies.odds import foes_in
from ..core.game_state import GameState
from ..core.odds import BattleOdds, hit_chances
from ..core.scenario_cache import cached_per_scenario
from .odds import TO_WIN, DayOdds, Stage, Stakes
from .rounds import (
    NO_CHANGE,
    Battlefield,
    Line,
    Round,
    battle_rules,
    clashes,
    field_at,
    intents_of,
    lines_of,
    undrawn_intents,
)


class Course(NamedTuple):
    commander: ExpeditionId
    generals: tuple[GeneralId, ...] = ()  # Those who were there as it began.
    links: Count = 0  # Those that he will march on, unless he is held until night.
    intents: Annotated[tuple[str, ...], Field(max_length=4)] = ()  # All that he has shown.
    tactics: tuple[TacticId, ...] = ()  # One for each round that has been fought.
    garrisoned: bool = False  # Once a garrison has fought, it counts until night.


class DayKind(PieceKind):
    """The battle that is being fought. Its id is its town's."""

    name, components = "day", (Course,)

    def fault(self, scenario: Scenario, piece: Piece) -> str:
        if not (scenario.battle and piece.id in scenario.board.towns):
            return "a day needs the table `battle`, and its id is its town's"
        for place, intent in enumerate(piece.intents):
            if intent not in undrawn_intents(scenario, piece.commander, piece.intents[:place]):
                known = ", ".join(intents_of(scenario, piece.commander))
                return f"its intents should be his own, with no repeat: {known}"
        shown = min(len(piece.tactics) + 2, scenario.battle.rounds)
        if len(piece.intents) != shown or len(piece.tactics) > scenario.battle.rounds:
            return f"after {len(piece.tactics)} of its rounds, it should have {shown} intents"
        return ""


class Today(NamedTuple):
    """A round that is about to be fought, with all that can be worked out about it."""

    odds: DayOdds
    stage: Stage
    french: int
    commander: str
    generals: tuple[str, ...]

    def rounds(self) -> dict[str, Round]:
        """Return what each tactic that is open would come to."""
        return {
            each: self.odds.round_of(self.stage, each) for each in self.odds.tactics(self.stage)
        }

    def finishes(self, fought: Round) -> float:
        """Return the chance that this round destroys him."""
        return sum(hit_chances(fought.dice, fought.hit_on)[self.french :])

    def generals_lost(self, fought: Round) -> list[str]:
        """Return the generals who lose their last regiment, if he survives this round."""
        left = self.odds.generals_with(self.stage.british - fought.losses)
        return [name for name in self.generals if name not in left]

    def best_tactic(self) -> str:
        return self.odds.best_tactic(self.stage, self.french)


@cached_per_scenario
def _day_odds(
    scenario: Scenario,
) -> Callable[[Battlefield, tuple[Line, ...], int, Stakes], DayOdds]:
    """Keep recent days, since forecasts and a bot's trials meet the same ones on many forks."""
    return lru_cache(maxsize=256)(partial(DayOdds, proxy(scenario), clashes(scenario)))


def _french_in(state: GameState, town: str) -> int:
    return sum(len(state.regiments[name]) for name in foes_in(state, town))


def today(
    state: GameState, town: str, stakes: Stakes = TO_WIN, *, opened: bool = True
) -> Today | None:
    """Return the round to come in a town. Until the battle has `opened`, bands take their toll."""
    scenario, day = state.scenario, state.pieces_of("day").get(town)
    lines, french = lines_of(state, state.armies_in(town)), _french_in(state, town)
    british = len(lines) - 1 - (0 if opened else opening_losses(state, town))
    if not (day and french) or british <= 0 or len(day.tactics) >= len(day.intents):
        return None
    field, fought = field_at(state, town, day.commander), len(day.tactics)
    carried = NO_CHANGE
    if fought:
        carried = clashes(scenario)(field, day.intents[fought - 1], day.tactics[-1]).carried
    stage = Stage(
        rounds_left=battle_rules(scenario).rounds - fought,
        british=british,
        intent=day.intents[fought],
        coming=day.intents[fought + 1 :],
        drawn=day.intents,
        used=tuple(sorted(each for each in day.tactics if each not in field.tactics)),
        carried=carried,
    )
    odds = _day_odds(scenario)(field, lines, french, stakes)
    return Today(odds, stage, french, day.commander, lines[british].generals)


def day_in(state: GameState, town: str, *, opened: bool, intents_seen: bool) -> BattleOdds | None:
    """Return the odds of the day in a town, fought until night with the best tactics."""
    armies, french = state.armies_in(town), _french_in(state, town)
    if not (armies and french):
        return None
    lines = lines_of(state, armies)
    regiments = len(lines) - 1
    opening = 0 if opened else min(regiments, opening_losses(state, town))
    if opening == regiments:
        return BattleOdds(
            regiments, opening, 0, 0.0, 0, FrozenDict({(0, french): 1.0}), is_a_day=True
        )
    starts: tuple[Stage, ...]
    if intents_seen and (now := today(state, town, opened=opened)):
        odds, starts = now.odds, (now.stage,)
    else:
        field = field_at(state, town, foes_in(state, town)[0])
        odds = _day_odds(state.scenario)(field, lines, french, TO_WIN)
        starts = odds.openings(regiments - opening)
    first = odds.round_of(starts[0], odds.best_tactic(starts[0], french))
    at_once = sum(hit_chances(first.dice, first.hit_on)[french:])
    at_risk = min(regiments - opening, first.losses)
    return BattleOdds(
        regiments, opening, first.dice, at_once, at_risk, odds.ends(starts), is_a_day=True
    )
