"""front-line-replacements: an army replaces a regiment from any city that can supply it."""

from collections.abc import Sequence
from typing import ClassVar

from ....world.pieces import General
from ....world.world import World
from ...armies.regiments import raise_regiments, recruit_refusal
from ...core.orders import Order, orders_for_towns
from ...core.verbs import RefusalReason, Verb
from ..base import OptionalRule
from ..town_control import cities_supplied
from .production import spend_output

RULE = "front-line-replacements"
FULL_STRENGTH = RefusalReason(f"{RULE} 3.2", "{general} is at full strength")
ENEMY_HERE = RefusalReason(RULE, "No replacement can come up while the enemy is in {here}")
TOO_DEAR = RefusalReason(RULE, "{general} has {ap} AP; a replacement costs {cost}")
NO_CITY = RefusalReason(RULE, "Replacements come from a city, and {town} is not one")
NO_LINE = RefusalReason(RULE, "{general} has no supply line to {town}")
ENEMY_THERE = RefusalReason(f"{RULE} 3.11", "Nobody will enlist while the enemy is in {town}")


class Replace(Verb):
    name, rule = "replace", RULE

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if world.own_regiments(general) >= world.scenario.generals[general.id].regiments:
            return FULL_STRENGTH
        if world.has_enemy(general.town):
            return ENEMY_HERE
        return TOO_DEAR if general.ap < world.scenario.optional.replace_cost else None

    def _closed(self, world: World, city: str) -> RefusalReason | None:
        return ENEMY_THERE if world.has_enemy(city) else recruit_refusal(world, city)

    def targets(self, world: World, general: General) -> Sequence[Order]:
        cities = [c for c in cities_supplied(world, general.town) if not self._closed(world, c)]
        return orders_for_towns(self.name, general.id, tuple(cities))

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        if order.town not in world.board.cities:
            return NO_CITY
        return self._closed(world, order.town) or NO_LINE

    def cost(self, world: World, general: General, order: Order) -> int:
        return world.scenario.optional.replace_cost

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        spend_output(world, order.town, RULE)
        raise_regiments(world, general, 1, RULE, self.name)


class FrontLineReplacements(OptionalRule):
    needed_by = (RULE,)
    forms: ClassVar = {"replace": "GENERAL TOWN"}
    verbs: ClassVar = {"orders": (Replace(),)}
