"""Effects on generals and their cards."""

from typing import Any, Literal

from ....scenario.effects import NO_TOWN, Effect, effect
from ....scenario.phrasing import counted
from ....scenario.schema import Scenario
from ....scenario.value_types import Change, Some
from ....world.components import INFANTRY, ActionPoints
from ....world.pieces import General
from ....world.progress import Step
from ....world.reports import ApGained, RegimentsLost
from ....world.world import World
from ...armies.hands import can_draw, draw_cards
from ...armies.regiments import casualties, disband, raise_regiments
from ...core.language.effects import NOTHING, Aims, ArmyView, Evaluator, Occasion
from ...core.language.pending import AP, add_pending, pending_words
from ...core.verbs import RefusalReason

# {rule} is 10 for a card, and the general's own rule for his ability.
ALREADY_ATTACHED = RefusalReason("{rule} 3.2", "{general} already has an attached regiment")
AT_STRENGTH = RefusalReason("{rule} 3.2", "{general} is at full strength")
NO_PORT = RefusalReason("{rule}", "{means} needs a port, and {here} is not one")
NO_CARDS = RefusalReason("{rule} 3.2", "No card is left to draw")


@effect
class Attach(Effect):
    """Attaches regiments to an army that has none attached."""

    kind: Literal["attach"] = "attach"
    regiments: Some
    """Regiments that join him, even above his full strength (10)."""

    personal, emblem = True, "drum"

    def aims(self, world: World, general: General) -> Aims:
        army = world.regiments[general.id]
        taken = army[-1].attached and any(r.attached and r.kind == INFANTRY for r in army)
        return ALREADY_ATTACHED if taken else NO_TOWN

    def act(self, world: World, occasion: Occasion) -> None:
        raise_regiments(world, occasion.actor, self.regiments, *occasion[:2], attached=True)

    def predicate(self, scenario: Scenario) -> str:
        return f"gains {counted(self.regiments, 'attached regiment')}, unless he has one"

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        if army.attached:
            return NOTHING
        return bot.regiment_worth(army) * self.regiments * (1.3 if bot.view.french else 1), ""

    def worth_in_hand(self, view: Any) -> float:
        return 1.7


@effect
class GainAp(Effect):
    """Gives him AP."""

    kind: Literal["gain-ap"] = "gain-ap"
    ap: Some
    """AP that he gains for this turn (3.1)."""

    personal, emblem = True, "boot"

    def act(self, world: World, occasion: Occasion) -> None:
        general = occasion.actor
        world.put(general.id, ActionPoints(general.ap + self.ap, general.dice, general.acted))
        world.report(ApGained(occasion.rule, occasion.cause, general.id, self.ap))

    def predicate(self, scenario: Scenario) -> str:
        return f"gains {self.ap} AP"

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return 1.2 * self.ap, ""

    def worth_in_hand(self, view: Any) -> float:
        return 3.0


@effect
class DrawCards(Effect):
    """He draws asset cards."""

    kind: Literal["draw"] = "draw"
    cards: Some
    """Cards that he draws (3.9)."""
    in_port: bool = False
    """It works only in a port."""

    personal, emblem = True, "scroll"

    def aims(self, world: World, general: General) -> Aims:
        if self.in_port and not world.board.towns[general.town].port:
            return NO_PORT
        return NO_TOWN if can_draw(world) else NO_CARDS

    def act(self, world: World, occasion: Occasion) -> None:
        draw_cards(world, occasion.actor, self.cards, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return f"{'In a port, draw' if self.in_port else 'Draw'} {counted(self.cards, 'card')}."

    def is_open(self, view: Any, army: ArmyView) -> bool:
        port = view.scenario.board.towns[army.town].port
        return (port or not self.in_port) and bool(view.deck_size or view.discards)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        has_room = len(army.hand) < bot.scenario.hand.limit
        return self.cards * (has_room and self.is_open(bot.view, army)), ""

    def worth_in_hand(self, view: Any) -> float:
        return 1.0


@effect
class Deal(Effect):
    """Each general draws asset cards."""

    kind: Literal["deal"] = "deal"
    cards: Some
    """Cards that each general draws (3.10)."""

    emblem = "drum"

    def act(self, world: World, occasion: Occasion) -> None:
        deal = Step("deal", number=self.cards, subject=occasion.cause)
        world.schedule(*(deal._replace(who=general) for general in world.generals))

    def words(self, scenario: Scenario) -> str:
        return f"Each general draws {counted(self.cards, 'card')}."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return 0.8 * self.cards * len(bot.view.generals), ""


@effect
class Restore(Effect):
    """Restores his lost regiments, wherever he is."""

    kind: Literal["restore"] = "restore"
    regiments: Some
    """The most regiments that he regains."""

    personal, emblem = True, "drum"

    def aims(self, world: World, general: General) -> Aims:
        full = world.own_regiments(general) >= world.scenario.generals[general.id].regiments
        return AT_STRENGTH if full else NO_TOWN

    def act(self, world: World, occasion: Occasion) -> None:
        general = occasion.actor
        missing = world.scenario.generals[general.id].regiments - world.own_regiments(general)
        raise_regiments(world, general, min(self.regiments, missing), occasion.rule, occasion.cause)

    def predicate(self, scenario: Scenario) -> str:
        return f"regains up to {counted(self.regiments, 'lost regiment')}"

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        missing = bot.scenario.generals[army.id].regiments - army.strength + army.attached
        return 1.3 * bot.regiment_worth(army) * min(self.regiments, missing), ""

    def worth_in_hand(self, view: Any) -> float:
        return 0.8 * self.regiments


@effect
class Desert(Effect):
    """He loses regiments, but never his last."""

    kind: Literal["lose"] = "lose"
    regiments: Some
    """Regiments that he loses."""

    personal, emblem = True, "drum"

    def act(self, world: World, occasion: Occasion) -> None:
        general = occasion.actor
        count = min(self.regiments, len(world.regiments[general.id]) - 1)
        if lost := disband(world, casualties(world, general.id, count)):
            world.report(
                RegimentsLost(occasion.rule, occasion.cause, general.id, general.town, lost)
            )

    def predicate(self, scenario: Scenario) -> str:
        return f"loses {counted(self.regiments, 'regiment')}, but never his last"

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return -bot.regiment_worth(army) * self.regiments, ""


@effect
class NextMuster(Effect):
    """Each general musters more AP next turn, or fewer."""

    kind: Literal["next-muster"] = "next-muster"
    ap: Change
    """AP added to each general's muster; below 0, taken from it (11.9)."""

    emblem = "boot"

    def act(self, world: World, occasion: Occasion) -> None:
        add_pending(world, AP, self.ap, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return pending_words(scenario, AP, self.ap)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return 1.3 * self.ap * len(bot.view.generals), ""
