"""elite-units: two regular regiments give the veterans for a step of an elite one."""

from collections.abc import Sequence
from typing import ClassVar

from ....world.components import ELITE
from ....world.pieces import General, Regiment
from ....world.progress import Step
from ....world.world import World
from ...armies.regiments import lose_regiments, raise_regiments, recruit_refusal
from ...core.orders import Order
from ...core.questions import Panel, QuestionRules, all_generals
from ...core.verbs import RefusalReason, Verb
from ..arms import ARMS
from ..base import OptionalRule
from ..supply.production import spend_output
from ..town_control import supply_lines

RULE = "elite-units"
NO_CITY = RefusalReason(RULE, "An elite regiment is raised only in a city with no enemy")
TOO_DEAR = RefusalReason(RULE, "{general} has {ap} AP; an elite step costs {cost}")
COMPLETE = RefusalReason(RULE, "{general}'s elite regiment has all its steps")
OTHER_ARM = RefusalReason(RULE, "{general}'s elite regiment is of another arm")
NO_VETERANS = RefusalReason(
    RULE, "That needs two regiments to spare, one of that arm, with a supply line here"
)
CANNOT_GIVE = RefusalReason(
    RULE,
    "{general} cannot give that: it takes a supply line, the arm asked for, and a regiment to "
    "spare",
)
FIRST = "Choose a regiment of {arm} to give its veterans."
GIVE_FIRST = RefusalReason(RULE, "First choose the regiments that give their veterans")


def _donors(world: World, city: str) -> dict[str, list[Regiment]]:
    """Return the regular regiments of each army that can spare one and send it to the city."""
    lines = supply_lines(world, city)
    return {
        general.id: [each for each in world.regiments[general.id] if not each.attached]
        for general in world.generals.values()
        if general.town in lines and world.own_regiments(general) > 1
    }


def _steps(world: World, general: General) -> list[str]:
    return [each.kind for each in world.regiments[general.id] if each.kind.startswith(ELITE)]


class RaiseElite(Verb):
    name, rule = "elite", RULE

    def gate(self, world: World, general: General) -> RefusalReason | None:
        numbers = world.scenario.optional
        if not world.board.towns[general.town].city or world.has_enemy(general.town):
            return NO_CITY
        if len(_steps(world, general)) >= numbers.elite_steps:
            return COMPLETE
        if general.ap < numbers.elite_cost:
            return TOO_DEAR
        return recruit_refusal(world, general.town)

    def targets(self, world: World, general: General) -> Sequence[Order]:
        donors, begun = _donors(world, general.town).values(), _steps(world, general)
        if sum(len(regiments) - 1 for regiments in donors) < 2:
            return ()
        offered = {each.kind for regiments in donors for each in regiments}
        arms = [arm for arm in ARMS if arm in offered and (not begun or ELITE + arm in begun)]
        return [Order(self.name, general.id, arm=arm) for arm in arms]

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        begun = _steps(world, general)
        return OTHER_ARM if begun and ELITE + order.arm not in begun else NO_VETERANS

    def cost(self, world: World, general: General, order: Order) -> int:
        return world.scenario.optional.elite_cost

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        spend_output(world, general.town, RULE)
        world.schedule(Step("veterans", general.town, general.id, 2, arm=order.arm))


class Give(Verb):
    """Give up a regiment as veterans. The first one given is of the elite's own arm."""

    name, rule = "give", RULE

    def targets(self, world: World, general: General) -> Sequence[Order]:
        step = world.progress.steps[-1]
        kinds = {each.kind for each in _donors(world, step.town).get(general.id, ())}
        wanted = [step.arm] if step.number > 1 else ARMS
        return [Order(self.name, general.id, arm=arm) for arm in wanted if arm in kinds]

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        return CANNOT_GIVE

    def act(self, world: World, general: General, order: Order) -> None:
        step = world.progress.steps.pop()
        regiments = [
            each for each in _donors(world, step.town)[general.id] if each.kind == order.arm
        ]
        lose_regiments(world, general, regiments[-1:], RULE)
        if step.number > 1 and _donors(world, step.town):
            world.schedule(step._replace(number=1))
        else:
            raiser = world.generals[step.who]
            raise_regiments(
                world, raiser, 1, RULE, "elite", attached=True, kinds=[ELITE + step.arm]
            )


def _asks_for_veterans(world: World, step: Step) -> bool:
    named = bool(step.town) and step.who in world.generals and step.arm in ARMS
    return named and step.number in (1, 2)


class EliteUnits(OptionalRule):
    needed_by, regiment_kinds = (RULE,), tuple(ELITE + arm for arm in ARMS)
    forms: ClassVar = {"elite": "GENERAL ARM", "give": "GENERAL ARM"}
    verbs: ClassVar = {"orders": (RaiseElite(),)}
    loss_causes: ClassVar = {RULE: "veterans"}
    questions: ClassVar = {
        "veterans": QuestionRules(
            *(all_generals, (Give(),), (), GIVE_FIRST, _asks_for_veterans),
            panel=Panel.BUTTONS,
            prompt=lambda step: FIRST if step.number > 1 else "Now choose any one other.",
        )
    }
