"""Fighting rebels (3.7, 5.1 to 5.3)."""

from collections.abc import Sequence
from functools import lru_cache

from ...world.components import March
from ...world.pieces import General
from ...world.reports import Attacked
from ...world.world import World
from ..core.game_state import GameState
from ..core.orders import Order
from ..core.verbs import RefusalReason, Verb
from ..rebels.bands import disciplines, disperse
from ..rebels.pillage import pillage
from .combat_cards import UNAIDED, AgainstRebels, combined_aid, ready_effects, spend_waiting

NO_BANDS = RefusalReason("3.7 3.2", "There are no {rebels} in {here}")
TOO_DEAR = RefusalReason("3.7", "{general} has {ap} AP; attacking {bands} costs {cost}")


def match_dice(dice: Sequence[int], bonus: int, needed: Sequence[int]) -> dict[int, int]:
    """Return the index of the die that disperses each band, by the band's index (5.2).

    `needed` runs from high to low. Giving each band in turn the best die left, if that is enough,
    disperses the most bands and, of those, the most disciplined.
    """
    left = sorted(range(len(dice)), key=dice.__getitem__)
    matched = {}
    for band, discipline in enumerate(needed):
        if left and dice[left[-1]] + bonus >= discipline:
            matched[band] = left.pop()
    return matched


@lru_cache(maxsize=4096)
def _result(
    dice: tuple[int, ...], bonus: int, needed: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the indexes of the bands that are dispersed, and of the dice that hit."""
    matched = match_dice(dice, bonus, needed)
    return tuple(matched), tuple(sorted(matched.values()))


def attack_cost(state: GameState, town: str) -> int:
    return len(state.bands.get(town, ())) * state.scenario.costs.attack


class Attack(Verb):
    name, rule = "attack", "3.7"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if general.town not in world.bands:
            return NO_BANDS
        return TOO_DEAR if general.ap < attack_cost(world, general.town) else None

    def cost(self, world: World, general: General, order: Order) -> int:
        return attack_cost(world, general.town)

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        town = general.town
        aid = UNAIDED
        if general.waiting or general.ability_waiting:
            aid = combined_aid(ready_effects(world, general))
            spend_waiting(world, general, AgainstRebels)
        if general.halted:
            world.put(general.id, March(general.links))
        count = len(world.bands[town]) + aid.dice
        for attempt in range(1 + aid.rerolls):
            bands = world.bands.get(town)
            if not bands:
                break
            dice = world.chance.roll(f"attack/{general.id}", count)
            matched, hits = _result(dice, aid.bonus, disciplines(world, town))
            world.report(
                Attacked("5.1", self.name, general.id, town, dice, aid.bonus, hits, attempt > 0)
            )
            for place in matched:
                disperse(world, bands[place], "5.2", self.name)
            count -= len(matched)
        if aid.pillages:
            pillage(world, town, world.scenario.generals[general.id].rule, f"general:{general.id}")
