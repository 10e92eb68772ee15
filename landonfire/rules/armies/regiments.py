"""Raising regiments and losing them (3.11, 4.5, 4.6, 5.4)."""

from collections.abc import Sequence
from itertools import repeat
from typing import ClassVar

from ...scenario import Scenario
from ...world.components import INFANTRY, Arm, InArmy
from ...world.pieces import General, Regiment
from ...world.progress import Phase, Step
from ...world.reports import GeneralLost, RegimentsLost, RegimentsRaised
from ...world.world import World
from ..core.endings import check_endings
from ..core.hooks import hooks_in
from ..core.orders import Order
from ..core.questions import Answers
from ..core.systems import System, step
from ..core.verbs import RefusalReason, Verb
from .hands import discard

NO_CITY = RefusalReason("3.11", "Regiments are recruited only in a city, and {here} is not one")
ENEMY_HERE = RefusalReason("3.11", "Nobody will enlist while the enemy is in {here}")
FULL_STRENGTH = RefusalReason("3.11 3.2", "{general} is at full strength")
TOO_DEAR = RefusalReason("3.11", "{general} has {ap} AP; a regiment costs {cost}")

ATTRITION = "5.4"
LOSS_CAUSES = {ATTRITION: "attrition", "6.3": "opening", "6.5": "consequences", "6.6": "retreat"}


def enlist(
    world: World, army: str, count: int, *, attached: bool = False, kinds: Sequence[str] = ()
) -> tuple[int, ...]:
    """Add regiments to a British or a French army, and give their ids."""
    if not (kinds or attached):
        kinds = hooks_in(world).arms(world, army, count)
    ids, serving = tuple([world.new_id() for _ in range(count)]), InArmy(army, attached)
    for regiment, kind in zip(ids, kinds or repeat(INFANTRY), strict=False):
        world.spawn(regiment, serving, Arm(kind))
    return ids


def kinds_of(world: World, army: str, ids: Sequence[int]) -> tuple[str, ...]:
    """For a report, which names none where all are infantry."""
    kinds = tuple([each.kind for each in world.regiments[army] if each.id in ids])
    return kinds if kinds.count(INFANTRY) < len(kinds) else ()


def raise_regiments(
    world: World,
    general: General,
    count: int,
    rule: str,
    cause: str,
    *,
    attached: bool = False,
    kinds: Sequence[str] = (),
) -> None:
    ids = enlist(world, general.id, count, attached=attached, kinds=kinds)
    world.report(
        RegimentsRaised(rule, cause, general.id, ids, attached, kinds_of(world, general.id, ids))
    )


def casualties(world: World, army: str, count: int) -> Sequence[Regiment]:
    """The regiments that such a loss takes: attached ones first (4.6)."""
    return hooks_in(world).first_to_fall(world.regiments[army])[:count]


def disband(world: World, regiments: Sequence[Regiment]) -> tuple[int, ...]:
    for regiment in regiments:
        world.despawn(regiment.id)
    return tuple([regiment.id for regiment in regiments])


def lose_regiments(
    world: World, general: General, regiments: Sequence[Regiment], rule: str
) -> None:
    cause = LOSS_CAUSES.get(rule) or hooks_in(world).loss_causes[rule]
    if lost := disband(world, regiments):
        world.report(RegimentsLost(rule, cause, general.id, general.town, lost))
    if general.id not in world.regiments:
        for card in general.hand:
            discard(world, general, card, "4.5", cause)
        world.despawn(general.id)
        world.report(GeneralLost("4.5", cause, general.id, general.town))
        check_endings(world, cause)


def bearers(world: World, town: str, rule: str) -> list[General]:
    """The armies that can take a loss here."""
    commanders = world.scenario.generals
    return [
        general
        for general in hooks_in(world).sharing(world, town, rule)
        if rule != ATTRITION or commanders[general.id].suffers_attrition
    ]


def attrition_losses(world: World, town: str) -> int:
    """Regiments that the armies here would lose to attrition (5.4)."""
    if town in world.french_in or not bearers(world, town, ATTRITION):
        return 0
    return len(world.bands.get(town, ())) * world.scenario.losses.attrition


class Lose(Verb):
    name, rule = "lose", "4.6"

    def act(self, world: World, general: General, order: Order) -> None:
        step = world.progress.steps.pop()
        world.schedule(step._replace(name="losses", number=step.number - 1))
        lose_regiments(world, general, casualties(world, general.id, 1), step.rule)


def recruit_cost(scenario: Scenario, town: str) -> int:
    costs = scenario.costs
    return costs.recruit_in_capital if town == scenario.board.capital else costs.recruit


class Recruit(Verb):
    name, rule = "recruit", "3.11"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if not world.board.towns[general.town].city:
            return NO_CITY
        if world.own_regiments(general) >= world.scenario.generals[general.id].regiments:
            return FULL_STRENGTH
        if world.has_enemy(general.town):
            return ENEMY_HERE
        return TOO_DEAR if general.ap < recruit_cost(world.scenario, general.town) else None

    def cost(self, world: World, general: General, order: Order) -> int:
        return recruit_cost(world.scenario, general.town)

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        raise_regiments(world, general, 1, self.rule, self.name)


def _is_a_loss(world: World, step: Step) -> bool:
    return bool(step.town) and step.rule in LOSS_CAUSES | hooks_in(world).loss_causes


def _can_be_borne(world: World, step: Step) -> bool:
    return (
        _is_a_loss(world, step) and step.number > 0 and bool(bearers(world, step.town, step.rule))
    )


class AttritionSystem(System):
    """Bands wear down the armies in their towns (5.4), and any loss is shared out (4.6)."""

    phase = Phase.ATTRITION
    questions: ClassVar = {
        "lose": Answers(
            lambda world, step: bearers(world, step.town, step.rule),
            (Lose(),),
            (),
            RefusalReason("4.6", "First choose an army in {field} that can take the loss"),
            _can_be_borne,
        )
    }

    def process(self, world: World) -> None:
        if towns := world.army_towns() & world.bands.keys():
            for town in reversed(world.board.in_order(towns)):
                world.schedule(Step("losses", town, "", attrition_losses(world, town), ATTRITION))

    @step("losses", _is_a_loss)
    def share_losses(self, world: World, step: Step) -> None:
        """The player is asked only while two or more armies can take the loss (4.6)."""
        armies = bearers(world, step.town, step.rule) if step.number else []
        if len(armies) > 1:
            world.schedule(step._replace(name="lose"))
        elif armies:
            lose_regiments(
                world, armies[0], casualties(world, armies[0].id, step.number), step.rule
            )
