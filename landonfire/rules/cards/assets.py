"""Playing an asset card (3.8)."""

from collections.abc import Sequence
from typing import ClassVar

from ...scenario.effects import Effect
from ...world.components import Hand, Played, without
from ...world.pieces import ASSETS, General
from ...world.reports import CardPlayed
from ...world.world import World
from ..armies.aids import AgainstFrench, AgainstRebels
from ..core.orders import Order, each_town
from ..core.systems import System
from ..core.verbs import RefusalReason, Verb
from .performing import use, wrong_aim

EMPTY_HAND = RefusalReason("3.8", "{general} holds no card")
NOT_HELD = RefusalReason("3.8", "{general} does not hold {card}")
TOO_DEAR = RefusalReason("3.8", "{general} has {ap} AP; playing a card costs {cost}")
NO_REBELS = RefusalReason("10 3.2", "{card} is played with {rebels} present, and {here} has none")
NO_FRENCH = RefusalReason(
    "10 3.2", "{card} is played with the {french} present, and {here} has none"
)
NOT_IN_BATTLE = RefusalReason("6.2", "Only combat cards may be played before a battle")


def _untimely(world: World, general: General, effect: Effect) -> RefusalReason | None:
    if isinstance(effect, AgainstRebels):
        return None if general.town in world.bands else NO_REBELS
    if isinstance(effect, AgainstFrench):
        return None if general.town in world.french_in else NO_FRENCH
    return NOT_IN_BATTLE if world.progress.steps[-1].name == "prelude" else None


def lay_down(world: World, general: General, card: str, *, waits: bool) -> None:
    world.put(general.id, Hand(without(general.hand, card), general.waiting + (card,) * waits))
    world.put(ASSETS, Played((*world.assets.played, card)))
    world.report(CardPlayed("3.8", "play", general.id, card, waits))


class Play(Verb):
    name, rule = "play", "3.8"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if not general.hand:
            return EMPTY_HAND
        return TOO_DEAR if general.ap < world.scenario.costs.play else None

    def targets(self, world: World, general: General) -> Sequence[Order]:
        orders: list[Order] = []
        hand, assets = general.hand, world.scenario.assets
        ordering = world.progress.steps[-1].name == "orders"
        for card in dict.fromkeys(hand) if len(hand) > 1 else hand:
            effect = assets[card].effect
            if (ordering and not effect.waits) or not _untimely(world, general, effect):
                towns = effect.aims(world, general)
                if not isinstance(towns, RefusalReason):
                    orders += each_town("play", general.id, towns, card)
        return orders

    def miss(self, world: World, general: General, order: Order) -> RefusalReason:
        if order.card not in general.hand:
            return NOT_HELD
        effect = world.scenario.assets[order.card].effect
        untimely = _untimely(world, general, effect)
        return untimely or wrong_aim(world, general, effect, order.town)

    def cost(self, world: World, general: General, order: Order) -> int:
        return world.scenario.costs.play

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        card = order.card
        effect = world.scenario.assets[card].effect
        lay_down(world, general, card, waits=effect.waits)
        use(world, general, effect, order.town, "10", f"card:{card}")


class AssetSystem(System):
    """Combat cards may also be played just before a battle (6.2)."""

    verbs: ClassVar = {"prelude": (Play(),)}
