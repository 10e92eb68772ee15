"""A scenario's cards and abilities, sorted once by what they are good for."""

from collections.abc import Callable
from typing import NamedTuple

from ...rules.planning import AgainstFrench, AgainstRebels, GainAp
from ...rules.queries import Army, DrawCards, cached_per_scenario
from ...scenario import Scenario
from ...scenario.effects import Effect


class Usable(NamedTuple):
    card: str  # It is "" for a general's ability.
    effect: Effect
    cost: int


class CardGroup:
    def __init__(self, scenario: Scenario, wanted: Callable[[Effect, int], bool]) -> None:
        cost = scenario.costs.play
        self._cards = {
            name: Usable(name, card.effect, cost)
            for name, card in scenario.assets.items()
            if wanted(card.effect, cost)
        }
        self._abilities = {
            name: Usable("", own.effect, own.cost)
            for name, general in scenario.generals.items()
            if (own := general.ability) and wanted(own.effect, own.cost)
        }

    def held(self, army: Army, spare: int = 10**9, *, ability: bool = True) -> list[Usable]:
        """Return the cards and the ability that he holds, and can pay for out of `spare` AP."""
        ap, cards = min(army.ap, spare), self._cards
        held: list[Usable] = []
        own = self._abilities.get(army.id)
        if own and ability and own.cost <= ap and not army.ability_used:
            held.append(own)
        for card in army.hand:
            if card in cards and cards[card].cost <= ap:
                held.append(cards[card])
        return held


def _is_free(effect: Effect, cost: int) -> bool:
    if isinstance(effect, GainAp):
        return effect.ap > cost
    return isinstance(effect, DrawCards) and not cost


class CardIndex:
    def __init__(self, scenario: Scenario) -> None:
        self.all = CardGroup(scenario, lambda effect, _: True)
        self.free = CardGroup(scenario, _is_free)
        self.instant = CardGroup(scenario, lambda effect, _: not effect.waits)
        self.aids = CardGroup(scenario, lambda effect, _: isinstance(effect, AgainstRebels))
        self.guns = CardGroup(scenario, lambda effect, _: isinstance(effect, AgainstFrench))


card_index = cached_per_scenario(CardIndex)
