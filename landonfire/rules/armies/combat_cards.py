"""Combat cards and abilities, which wait for a general's next fight (10)."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from ...scenario.effects import Effect, effect
from ...scenario.phrasing import counted, listed
from ...scenario.schema import Scenario
from ...scenario.value_types import MOST_DICE, MOST_REROLLS, Few, Some
from ...world.components import Ability, Hand
from ...world.pieces import General
from ...world.reports import CardsSpent
from ...world.world import World
from ..core.game_state import GameState


@effect
class AgainstRebels(Effect):
    """Helps his next attack on rebels."""

    kind: Literal["against-rebels"] = "against-rebels"
    dice: Few = 0
    """More dice to roll (5.1)."""
    bonus: Few = 0
    """Added to every die (5.2)."""
    rerolls: Annotated[Few, Field(le=MOST_REROLLS)] = 0
    """How often the dice that dispersed no band are rolled again (5.2)."""
    pillages: bool = False
    """The attack leaves the town Pillaged (4.3)."""

    waits = True

    def words(self, scenario: Scenario) -> str:
        again = {1: "", 2: ", twice"}.get(self.rerolls, f", {self.rerolls} times")
        parts = {
            f"rolls {counted(self.dice, 'more die', 'more dice')}": self.dice,
            f"adds {self.bonus} to every die": self.bonus,
            f"rolls its misses again{again}": self.rerolls,
            "leaves the town Pillaged": self.pillages,
        }
        does = listed([part for part, applies in parts.items() if applies]) or "is as usual"
        return f"His next attack on {scenario.sides.rebels} {does}."

    def picture(self) -> str:
        return "shot" if self.dice else "sabre" if self.rerolls else "muskets"

    def worth_in_hand(self, view: Any) -> float:
        return 0.8 * self.dice + 1.7 * self.bonus + 1.8 * self.rerolls


@effect
class AgainstFrench(Effect):
    """Helps his next battle with the invaders, in every round of it."""

    kind: Literal["against-french"] = "against-french"
    dice: Some
    """More dice to roll in each round (6.4)."""

    waits, emblem = True, "cannon"

    def words(self, scenario: Scenario) -> str:
        dice = counted(self.dice, "more die", "more dice")
        return f"{dice} in every round against the {scenario.sides.french}."

    def worth_in_hand(self, view: Any) -> float:
        return 2.0 + 1.5 * bool(view.french)


UNAIDED = AgainstRebels()


def waiting_effects(
    scenario: Scenario, general: str, cards: Iterable[str], ability_waiting: bool
) -> list[Effect]:
    """Return the effects that a general's cards and ability hold ready for his next fights."""
    effects = [scenario.assets[card].effect for card in cards]
    ability = scenario.generals[general].ability
    return [*effects, ability.effect] if ability and ability_waiting else effects


def ready_effects(state: GameState, general: General) -> list[Effect]:
    return waiting_effects(state.scenario, general.id, general.waiting, general.ability_waiting)


def combined_aid(effects: Iterable[Effect]) -> AgainstRebels:
    """Add up the aids to an attack, as far as the limits that keep the odds quick to work out."""
    each = [effect for effect in effects if isinstance(effect, AgainstRebels)]
    if len(each) < 2:
        return each[0] if each else UNAIDED
    return AgainstRebels(
        dice=min(MOST_DICE, sum(e.dice for e in each)),
        bonus=sum(e.bonus for e in each),
        rerolls=min(MOST_REROLLS, sum(e.rerolls for e in each)),
        pillages=any(e.pillages for e in each),
    )


def spend_waiting(
    world: World, general: General, kind: type[AgainstRebels | AgainstFrench]
) -> None:
    """Use up his waiting cards and ability of this kind, now that they have had their fight."""
    scenario = world.scenario
    spent = tuple(c for c in general.waiting if isinstance(scenario.assets[c].effect, kind))
    own = scenario.generals[general.id].ability
    ability = general.ability_waiting and own is not None and isinstance(own.effect, kind)
    if spent or ability:
        waiting = tuple(card for card in general.waiting if card not in spent)
        world.put(general.id, Hand(general.hand, waiting))
        if ability:
            world.put(general.id, Ability(general.ability_used))
        world.report(CardsSpent("10", "used", general.id, spent, ability))


def artillery_dice(effects: Iterable[Effect]) -> int:
    """Return the dice that these effects add to every round of a battle."""
    return min(MOST_DICE, sum(each.dice for each in effects if isinstance(each, AgainstFrench)))
