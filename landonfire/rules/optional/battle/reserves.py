"""reserves: regiments held back from a battle's line, and raids on them."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from ....world.pieces import General, Regiment
from ....world.progress import Step
from ....world.reports import ReserveShown
from ....world.world import World
from ...armies.battle import Retreat, is_battle, is_in_a_round, round_steps
from ...armies.regiments import in_order_of_loss, lose_regiments
from ...core.modifiers import modifies
from ...core.orders import Order
from ...core.questions import Panel, QuestionRules, generals_in_town
from ...core.systems import step
from ...core.verbs import ArmyWideVerb, RefusalReason, Verb
from ..arms import ARMS, ARTILLERY, CAVALRY, FRESH, LINE, RESERVE, arm_of
from ..base import OptionalRule
from ..town_control import BRITISH, FRENCH
from .stances import Hold, is_asked_in_a_round, regiments_in, set_stance
from .volleys import (
    HitHandler,
    actual_target,
    apply_french_hits,
    fire,
    fort_dice,
    hit_handler,
    take_aim,
)

NOT_ALL = RefusalReason("reserves.1", "At least one regiment must stand in the line")
NOT_IN_LINE = RefusalReason("reserves.1", "{general} has no such regiment in the line")
NOT_IN_RESERVE = RefusalReason(
    "reserves.2", "{general} has no such regiment in reserve whose arm fires now"
)
COMMIT_FIRST = RefusalReason("reserves.2", "First commit regiments from the reserve, or hold")
IN_THE_LINE = RefusalReason(
    "reserves.3", "{general} can withdraw only with his whole army in reserve"
)
ALONE = RefusalReason("reserves.3", "{general} is alone here: to leave is to disengage")
NO_LINE = RefusalReason("reserves.4", "The {french} line is empty: name an arm of their reserve")
RAID_FIRST = RefusalReason("reserves.5", "First name an arm of the reserve to attack, or hold")
_OTHER = {BRITISH: FRENCH, FRENCH: BRITISH}


def _kinds(world: World, general: General, stance: str) -> dict[str, Regiment]:
    return {each.kind: each for each in world.regiments[general.id] if each.stance == stance}


class Reserve(Verb):
    name, rule = "reserve", "reserves.1"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        return None if len(regiments_in(world, general.town, BRITISH, LINE)) > 1 else NOT_ALL

    def targets(self, world: World, general: General) -> Sequence[Order]:
        return [Order(self.name, general.id, arm=kind) for kind in _kinds(world, general, LINE)]

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        return NOT_IN_LINE

    def act(self, world: World, general: General, order: Order) -> None:
        set_stance(world, general.id, [_kinds(world, general, LINE)[order.arm]], RESERVE, self.rule)


class Commit(Verb):
    name, rule = "commit", "reserves.2"

    def targets(self, world: World, general: General) -> Sequence[Order]:
        arm, held = world.progress.steps[-1].arm, _kinds(world, general, RESERVE)
        return [
            Order(self.name, general.id, arm=k) for k, each in held.items() if arm_of(each) == arm
        ]

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        return NOT_IN_RESERVE

    def act(self, world: World, general: General, order: Order) -> None:
        set_stance(
            world, general.id, [_kinds(world, general, RESERVE)[order.arm]], FRESH, self.rule
        )
        world.schedule(world.progress.steps.pop()._replace(name="call-up", who=BRITISH))


class Withdraw(Retreat):
    name, rule = "withdraw", "6.6"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if any(regiment.stance != RESERVE for regiment in world.regiments[general.id]):
            return IN_THE_LINE
        return None if len(world.armies_in(general.town)) > 1 else ALONE


class Raid(ArmyWideVerb):
    name = "raid"

    def targets(self, world: World) -> Sequence[Order]:
        return [Order(self.name, arm=arm) for arm in ARMS]

    def act(self, world: World, order: Order) -> None:
        fire(world, world.progress.steps.pop()._replace(who=BRITISH), order.arm)


class FireOnTheLine(Hold):
    def gate(self, world: World) -> RefusalReason | None:
        town = world.progress.steps[-1].town
        return None if regiments_in(world, town, FRENCH, LINE, FRESH) else NO_LINE

    def act(self, world: World, order: object) -> None:
        fire(world, world.progress.steps.pop()._replace(who=BRITISH), LINE)


def _strike_the_reserve(arm: str, world: World, step: Step, hits: int) -> None:
    reserve = regiments_in(world, step.town, _OTHER[step.who], RESERVE)
    hit = in_order_of_loss(world, [each for each in reserve if arm_of(each) == arm])[:hits]
    if step.who == BRITISH:
        apply_french_hits(world, step.town, hit)
    else:
        for regiment in hit:
            lose_regiments(world, world.generals[regiment.army], [regiment], "reserves.5")


class Reserves(OptionalRule):
    needed_by = ("reserves",)
    forms: ClassVar = {
        **dict.fromkeys(("reserve", "commit"), "GENERAL ARM"),
        **{"withdraw": "GENERAL TOWN", "raid": "ARM", "hold": ""},
    }
    verbs: ClassVar = {"prelude": (Reserve(),), "round": (Withdraw(),)}
    loss_causes: ClassVar = {"reserves.5": "consequences"}
    questions: ClassVar = {
        "commit": QuestionRules(
            *(generals_in_town, (Commit(),), (Hold(),), COMMIT_FIRST, is_asked_in_a_round),
            panel=Panel.BUTTONS,
            prompt="Commit {arm} from your reserve? It fires from the next round.",
            default=lambda world, legal: legal[0],
        ),
        "raid": QuestionRules(
            *(generals_in_town, (), (Raid(), FireOnTheLine()), RAID_FIRST, is_asked_in_a_round),
            panel=Panel.BUTTONS,
            prompt="Your {arm} can attack their reserve. Name an arm that it may hold.",
        ),
    }

    @modifies(round_steps)
    def add_reserve_steps(
        self, usual: list[Step], world: World, town: str, opening: bool
    ) -> list[Step]:
        steps = [Step("hold-back", town)] if opening else []
        for each in usual:
            steps += [each._replace(name="call-up"), each] if each.arm in ARMS else [each]
        return steps

    @step("hold-back", is_in_a_round)
    def hold_back(self, world: World, step: Step) -> None:
        for army in world.french_in[step.town] if is_battle(world, step.town) else ():
            regiments = world.regiments[army.id]
            if count := len(regiments) // world.scenario.optional.reserve_one_in:
                held = world.chance.shuffled(f"reserve/{army.id}", regiments)[:count]
                set_stance(world, army.id, sorted(held), RESERVE, "reserves.1")

    @step("call-up", is_in_a_round)
    def call_up(self, world: World, step: Step) -> None:
        """Commit reserves. The French do so once their line is no stronger than their reserve."""
        if not is_battle(world, step.town):
            return
        reserve = regiments_in(world, step.town, step.who, RESERVE)
        if ready := [regiment for regiment in reserve if arm_of(regiment) == step.arm]:
            if step.who == BRITISH:
                world.schedule(step._replace(name="commit", who=""))
            elif len(regiments_in(world, step.town, FRENCH, LINE, FRESH)) <= len(reserve):
                set_stance(world, ready[0].army, ready, FRESH, "reserves.2")

    def _may_raid(self, world: World, step: Step) -> bool:
        town, other = step.town, _OTHER[step.who]
        line = set(map(arm_of, regiments_in(world, town, other, LINE, FRESH)))
        if not regiments_in(world, town, other, RESERVE):
            return False
        if step.arm in ARMS:
            return not line or (step.arm == CAVALRY and CAVALRY not in line)
        return not line or not (ARTILLERY in line or fort_dice(world, town))

    @modifies(take_aim)
    def aim_at_reserve(self, usual: str | Step, world: World, step: Step) -> str | Step:
        if not self._may_raid(world, step):
            return usual
        if step.who == BRITISH:
            return step._replace(name="raid", who="")
        # They know what the British brought, but not which regiments were held back.
        whole = regiments_in(world, step.town, BRITISH, LINE, FRESH, RESERVE)
        return arm_of(whole[int(world.chance.fraction("raid") * len(whole))])

    @modifies(actual_target)
    def miss_if_arm_is_absent(
        self, target: str | None, world: World, step: Step, aim: str
    ) -> str | None:
        if aim not in ARMS:
            return target
        other = _OTHER[step.who]
        kinds = tuple(each.kind for each in regiments_in(world, step.town, other, RESERVE))
        world.chance.revealed = True
        world.report(ReserveShown("reserves.5", "raid", step.town, other, aim, kinds))
        return target if any(kind.endswith(aim) for kind in kinds) else None

    @modifies(hit_handler)
    def apply_hits_to_reserve(self, usual: HitHandler, world: World, target: str) -> HitHandler:
        return partial(_strike_the_reserve, target) if target in ARMS else usual
