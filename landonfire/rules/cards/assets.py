"""Playing an asset card (3.8)."""

from collections.abc import Sequence
from typing import ClassVar

from ...scenario.effects import Effect
from ...world.components import Hand, Played, without_one
from ...world.pieces import ASSETS, General
from ...world.reports import CardPlayed
from ...world.world import World
from ..armies.combat_cards import AgainstFrench, AgainstRebels
from ..core.orders import Order, orders_for_towns
from ..core.systems import System
from ..core.verbs import RefusalReason, Verb
from .effect_runner import aim_refusal, run_aimed_effect

EMPTY_HAND = RefusalReason("3.8", "{general} holds no card")
NOT_HELD = RefusalReason("3.8", "{general} does not hold {card}")
TOO_DEAR = RefusalReason("3.8", "{general} has {ap} AP; playing a card costs {cost}")
NO_REBELS = RefusalReason("10 3.2", "{card} is played with {rebels} present, and {here} has none")
NO_FRENCH = RefusalReason(
    "10 3.2", "{card} is played with the {french} present, and {here} has none"
)
NOT_IN_BATTLE = RefusalReason("6.2", "Only combat cards may be played before a battle")


def _timing_refusal(world: World, general: General, effect: Effect) -> RefusalReason | None:
    if isinstance(effect, AgainstRebels):
        return None if general.town in world.bands else NO_REBELS
    if isinstance(effect, AgainstFrench):
        return None if general.town in world.french_in else NO_FRENCH
    return NOT_IN_BATTLE if world.progress.steps[-1].name == "prelude" else None


def spend_card(world: World, general: General, card: str, *, waits: bool) -> None:
    waiting = (*general.waiting, card) if waits else general.waiting
    world.put(general.id, Hand(without_one(general.hand, card), waiting))
    world.put(ASSETS, Played((*world.assets.played, card)))
    world.report(CardPlayed("3.8", "play", general.id, card, waits))


class PlayCard(Verb):
    name, rule = "play", "3.8"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if not general.hand:
            return EMPTY_HAND
        return TOO_DEAR if general.ap < world.scenario.costs.play else None

    def targets(self, world: World, general: General) -> Sequence[Order]:
        orders: list[Order] = []
        ordering = world.progress.steps[-1].name == "orders"
        for card in dict.fromkeys(general.hand):
            effect = world.scenario.assets[card].effect
            if (ordering and not effect.waits) or not _timing_refusal(world, general, effect):
                towns = effect.aims(world, general)
                if not isinstance(towns, RefusalReason):
                    orders += orders_for_towns("play", general.id, towns, card)
        return orders

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        if order.card not in general.hand:
            return NOT_HELD
        effect = world.scenario.assets[order.card].effect
        untimely = _timing_refusal(world, general, effect)
        return untimely or aim_refusal(world, general, effect, order.town)

    def cost(self, world: World, general: General, order: Order) -> int:
        return world.scenario.costs.play

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        card = order.card
        effect = world.scenario.assets[card].effect
        spend_card(world, general, card, waits=effect.waits)
        run_aimed_effect(world, general, effect, order.town, "10", f"card:{card}")


class AssetSystem(System):
    """Combat cards may also be played just before a battle (6.2)."""

    verbs: ClassVar = {"prelude": (PlayCard(),)}
