"""Effects on the French, at sea and ashore."""

from collections.abc import Sequence
from typing import Any, Literal

from ....scenario.effects import NO_EFFECT, NO_TOWN, Effect, effect
from ....scenario.phrasing import counted
from ....scenario.schema import Scenario
from ....scenario.value_types import Change, ExpeditionId, Some
from ....world.pieces import General
from ....world.reports import FrenchLosses, Report
from ....world.world import World
from ...armies.french import (
    at_sea,
    change_strength,
    put_to_sea,
    regiments_after_march,
    weaken_french,
)
from ...core.game_state import GameState
from ...core.language.effects import NOTHING, Aims, ArmyView, Evaluator, Occasion, every_effect
from ...core.language.pending import LINKS, REGIMENTS, add_pending, pending, pending_words
from ...core.verbs import RefusalReason
from .rebels import capital_name

NOBODY_ASHORE = RefusalReason(
    "{rule} 3.2", "No army of the {french} is ashore, with more than one regiment"
)
NO_FLEET = RefusalReason("{rule} 3.2", "No expedition is at sea")


FLEET_SPENT = RefusalReason(
    "{rule} 3.2", "The expedition longest at sea is down to its last regiment"
)


@effect
class PutToSea(Effect):
    """An expedition sails."""

    kind: Literal["put-to-sea"] = "put-to-sea"
    expedition: ExpeditionId | None = None
    """The one that sails. By default, the next (7.1)."""

    emblem = "ship"

    def act(self, world: World, occasion: Occasion) -> None:
        put_to_sea(world, occasion.cause, self.expedition)

    def words(self, scenario: Scenario) -> str:
        if not (army := scenario.expeditions.get(self.expedition or "")):
            if scenario.board.ports:
                return "An expedition sails. It may land from next turn."
            return "An expedition sets out. It may arrive from next turn."
        verbs = ("sets out", "arrive") if army.overland else ("sails", "land")
        size = counted(army.regiments, "regiment")
        return f"{army.name} {verbs[0]} with {size}, and may {verbs[1]} from next turn."


@effect
class WeakenFleet(Effect):
    """Takes regiments, but not the last, from the expedition longest at sea."""

    kind: Literal["weaken-fleet"] = "weaken-fleet"
    regiments: Some
    """Regiments that it loses."""

    emblem = "ship"

    def aims(self, world: World, general: General | None) -> Aims:
        if not (fleets := at_sea(world)):
            return NO_FLEET
        return NO_TOWN if len(world.regiments[fleets[0].id]) > 1 else FLEET_SPENT

    def act(self, world: World, occasion: Occasion) -> None:
        weaken_french(world, at_sea(world)[0].id, self.regiments, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return f"An expedition at sea loses {counted(self.regiments, 'regiment')}."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        fleet = next((each for each in bot.view.french.values() if not each.town), None)
        return 2.0 * min(self.regiments, fleet.regiments - 1) if fleet else 0, ""

    def worth_in_hand(self, view: Any) -> float:
        return 1.2 + 2 * any(not army.town for army in view.french.values())


def foremost(state: GameState) -> str:
    """Return the French army ashore that is nearest the capital."""
    links = state.scenario.board.from_capital
    ashore = [(links[army.town], name) for name, army in state.french.items() if army.town]
    return min(ashore, default=(0, ""))[1]


@effect
class Harass(Effect):
    """Takes regiments, but not the last, from the invading army nearest the capital."""

    kind: Literal["harass"] = "harass"
    regiments: Some
    """Regiments that it loses."""

    emblem = "sabre"

    def aims(self, world: World, general: General | None) -> Aims:
        return NO_TOWN if len(world.regiments.get(foremost(world), ())) > 1 else NOBODY_ASHORE

    def act(self, world: World, occasion: Occasion) -> None:
        weaken_french(world, foremost(world), self.regiments, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        army = f"{scenario.sides.french_adjective or scenario.sides.french} army"
        lost = counted(self.regiments, "regiment")
        return f"The {army} nearest {capital_name(scenario)} loses {lost}."

    def shortfall(self, world: World, reports: Sequence[Report]) -> str:
        if not (losses := next((each for each in reports if isinstance(each, FrenchLosses)), None)):
            return NO_EFFECT
        army, spec = world.french[losses.expedition], world.scenario.expeditions[losses.expedition]
        left = len(world.regiments[army.id])
        marches = army.speed + pending(world, LINKS) > 0 and not world.armies_in(army.town or "")
        # Only his first link is sure, since a battle may stop him there.
        unharmed = regiments_after_march(spec, left + len(losses.regiments), 1)
        same = marches and unharmed == regiments_after_march(spec, left, 1)
        return "his march loses them anyway" if same else ""

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        foe = bot.view.french.get(foremost(bot.view))
        if not foe:
            return NOTHING
        # Until he is met, he may lose these same regiments as stragglers (11.7).
        spec, links = bot.scenario.expeditions[foe.id], bot.scenario.board.from_capital[foe.town]
        met = any(each.town == foe.town for each in bot.view.generals.values())
        sizes = foe.regiments, max(1, foe.regiments - self.regiments)
        before, after = (
            regiments_after_march(spec, size, 0 if met else links - 1) for size in sizes
        )
        return bot.foe * (before - after), ""

    def worth_in_hand(self, view: Any) -> float:
        return (0.6 + 0.5 * bool(view.french)) * self.regiments


@effect
class NextMarch(Effect):
    """The invaders ashore next march more links, or fewer."""

    kind: Literal["next-march"] = "next-march"
    links: Change
    """Links added to their next march; below 0, taken from it (11.9)."""

    emblem = "rubble"

    def aims(self, world: World, general: General | None) -> Aims:
        return NO_TOWN if world.french_in or not general else NOBODY_ASHORE

    def act(self, world: World, occasion: Occasion) -> None:
        add_pending(world, LINKS, self.links, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return pending_words(scenario, LINKS, self.links)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        foe = bot.view.french.get(foremost(bot.view))
        near = foe and bot.scenario.board.from_capital[foe.town] <= 4
        # A delay buys time to gather, which armies that stand together hardly need.
        gathered = len({each.town for each in bot.view.generals.values()}) == 1
        return -self.links * (0.1 if gathered else 3.0 if near else 1.0) * bool(foe), ""


def _may_yet_sail(world: World) -> bool:
    """Tell whether a sailing card is left in the deck, or any other effect can launch a fleet."""
    scenario, sailing = world.scenario, world.scenario.event_deck.sailing
    own = scenario.events[sailing].effects if sailing else ()
    others = [each for each in every_effect(scenario) if not any(each is it for it in own)]
    launches = any(isinstance(each, PutToSea) or sailing in each.events_called() for each in others)
    launches |= any(scenario.expeditions[each].turn for each in world.unsailed)
    return bool(world.unsailed) and (launches or any(sailing in p for p in world.events.piles))


@effect
class NextLanding(Effect):
    """The next expedition to land has more regiments, or fewer."""

    kind: Literal["next-landing"] = "next-landing"
    regiments: Change
    """Regiments added to it; below 0, taken from it (11.9)."""

    emblem = "ship"

    def act(self, world: World, occasion: Occasion) -> None:
        add_pending(world, REGIMENTS, self.regiments, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return pending_words(scenario, REGIMENTS, self.regiments)

    def shortfall(self, world: World, reports: Sequence[Report]) -> str:
        return "" if at_sea(world) or _may_yet_sail(world) else NO_EFFECT

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        view = bot.view
        landed = len(view.destroyed) + sum(bool(each.town) for each in view.french.values())
        return -bot.foe * self.regiments * (landed < (view.scenario.endings.victories or 99)), ""


@effect
class Reinforce(Effect):
    """Changes the invading army nearest the capital, or with none ashore, the next to land."""

    kind: Literal["reinforce"] = "reinforce"
    regiments: Change
    """Regiments that join it; below 0, that leave it, but never its last."""

    emblem = "drum"

    def act(self, world: World, occasion: Occasion) -> None:
        if army := foremost(world):
            change_strength(world, army, self.regiments, occasion.rule, occasion.cause)
        else:
            add_pending(world, REGIMENTS, self.regiments, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        army = f"{scenario.sides.french_adjective or scenario.sides.french} army"
        verb, size = "gains" if self.regiments > 0 else "loses", abs(self.regiments)
        here, come = ("ashore", "land") if scenario.board.ports else ("on the map", "come")
        return f"The {army} {here}, or else the next to {come}, {verb} {counted(size, 'regiment')}."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return -bot.foe * self.regiments, ""
