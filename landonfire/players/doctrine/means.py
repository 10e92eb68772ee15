"""A scenario's cards and abilities, sorted once by what they are good for."""

from collections.abc import Callable

from ...rules.planning import AgainstFrench, AgainstRebels, GainAp
from ...rules.queries import Army, DrawCards, once_a_scenario
from ...scenario import Scenario
from ...scenario.effects import Effect

# A card or an ability: the card's id, or "" for the ability; its effect; its cost.
Means = tuple[str, Effect, int]


class Selection:
    def __init__(self, scenario: Scenario, wanted: Callable[[Effect, int], bool]) -> None:
        cost = scenario.costs.play
        self._cards = {
            name: (name, card.effect, cost)
            for name, card in scenario.assets.items()
            if wanted(card.effect, cost)
        }
        self._abilities = {
            name: ("", own.effect, own.cost)
            for name, general in scenario.generals.items()
            if (own := general.ability) and wanted(own.effect, own.cost)
        }

    def held(self, army: Army, spare: int = 10**9, *, ability: bool = True) -> list[Means]:
        """Those that he holds and can pay for, out of `spare` AP."""
        ap, cards = army.ap, self._cards
        if spare < ap:
            ap = spare
        held: list[Means] = []
        own = self._abilities.get(army.id)
        if own and ability and own[2] <= ap and not army.ability_used:
            held.append(own)
        for card in army.hand:
            if card in cards and cards[card][2] <= ap:
                held.append(cards[card])
        return held


def _is_free(effect: Effect, cost: int) -> bool:
    if isinstance(effect, GainAp):
        return effect.ap > cost
    return isinstance(effect, DrawCards) and not cost


class Armoury:
    def __init__(self, scenario: Scenario) -> None:
        self.all = Selection(scenario, lambda effect, _: True)
        self.free = Selection(scenario, _is_free)
        self.instant = Selection(scenario, lambda effect, _: not effect.waits)
        self.aids = Selection(scenario, lambda effect, _: isinstance(effect, AgainstRebels))
        self.guns = Selection(scenario, lambda effect, _: isinstance(effect, AgainstFrench))


armoury = once_a_scenario(Armoury)
