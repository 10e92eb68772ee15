"""A general's special ability (3.13)."""

from collections.abc import Sequence

from ...scenario.schema import Ability
from ...world import components as c
from ...world.pieces import General
from ...world.reports import AbilityUsed
from ...world.world import World
from ..core.orders import Order, orders_for_towns
from ..core.verbs import RefusalReason, Verb
from .effect_runner import aim_refusal, run_aimed_effect

NO_ABILITY = RefusalReason("3.13 {rule} 3.2", "{general} has no ability that is ordered")
USED = RefusalReason("3.13", "{general} has already used {means} this turn")
TOO_DEAR = RefusalReason("{rule} 3.13", "{general} has {ap} AP; {means} costs {cost}")


def _ability(world: World, general: General) -> Ability:
    ability = world.scenario.generals[general.id].ability
    assert ability  # the gate has seen to it
    return ability


class UseAbility(Verb):
    name, rule = "ability", "3.13"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if general.ability_used:
            return USED
        ability = world.scenario.generals[general.id].ability
        if ability is None:
            return NO_ABILITY
        return TOO_DEAR if general.ap < ability.cost else None

    def targets(self, world: World, general: General) -> Sequence[Order]:
        towns = _ability(world, general).effect.aims(world, general)
        return (
            ()
            if isinstance(towns, RefusalReason)
            else orders_for_towns("ability", general.id, towns)
        )

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        return aim_refusal(world, general, _ability(world, general).effect, order.town)

    def cost(self, world: World, general: General, order: Order) -> int:
        ability = world.scenario.generals[general.id].ability
        return ability.cost if ability else 0

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        effect, rule = _ability(world, general).effect, world.scenario.generals[general.id].rule
        world.put(general.id, c.Ability(True, effect.waits))
        world.report(AbilityUsed(rule, self.name, general.id, general.ability_waiting))
        run_aimed_effect(world, general, effect, order.town, rule, f"ability:{general.id}")
