"""march-to-the-guns: in each round, armies in adjacent towns may join a battle."""

from dataclasses import replace
from typing import ClassVar

from ....world.pieces import General
from ....world.progress import Step
from ....world.reports import FrenchMarched
from ....world.world import World
from ...armies.battle import is_battle, is_in_a_round, round_steps
from ...armies.french import move_french_army
from ...armies.marching import enter_town, leaving_refusal
from ...armies.odds import battle_in
from ...core.game_state import GameState
from ...core.modifiers import modifies
from ...core.odds import BattleOdds
from ...core.optional_rule_chits import ChitKind, chit, clear_chits, set_chit
from ...core.orders import Order
from ...core.questions import Panel, QuestionRules, all_generals
from ...core.systems import step
from ...core.verbs import RefusalReason, Verb, added_refusal
from ..arms import ARMS, FRESH, arm_of
from ..base import OptionalRule
from ..town_control import BRITISH, FRENCH
from .stances import Hold, attacker, is_asked_in_a_round, open_round, set_stance

RULE = "march-to-the-guns"
NOT_ADJACENT = RefusalReason(RULE, "{general} is not in a town next to {field}")
TOO_DEAR = RefusalReason(RULE, "{general} has {ap} AP; joining a battle costs {cost}")
CROSSED = RefusalReason(RULE, "An army has already come from {here} in this round")
NOT_YET = RefusalReason(RULE, "{general} may join only when his first arm would fire")
WHO = "Who marches to the guns? He fires from the next round."
JOIN_FIRST = RefusalReason(RULE, "First say who joins the battle at {field}, or hold")


def _cannot_join(world: World, step: Step, army: str, town: str) -> RefusalReason | None:
    """Return what keeps an army of either side from joining the battle."""
    if town not in world.board.neighbours[step.town]:
        return NOT_ADJACENT
    if chit(world, "crossed", town):
        return CROSSED
    first = min(map(arm_of, world.regiments[army]), key=ARMS.index)
    return NOT_YET if step.arm not in ("", first) else None


def _come_up(world: World, army: str, origin: str) -> None:
    set_chit(world, "crossed", origin, 1, RULE)
    set_stance(world, army, world.regiments[army], FRESH, RULE)


def _refusal_for(world: World, general: General, step: Step) -> RefusalReason | None:
    dear = TOO_DEAR if general.ap < world.scenario.optional.join_cost else None
    return (
        _cannot_join(world, step, general.id, general.town)
        or leaving_refusal(world, general)
        or dear
    )


class Join(Verb):
    name, rule = "join", RULE

    def gate(self, world: World, general: General) -> RefusalReason | None:
        return _refusal_for(world, general, world.progress.steps[-1])

    def cost(self, world: World, general: General, order: Order) -> int:
        return world.scenario.optional.join_cost

    def act(self, world: World, general: General, order: Order) -> None:
        step = world.progress.steps.pop()
        self.pay(world, general, order)
        _come_up(world, general.id, general.town)
        enter_town(world, general, step.town, "march", RULE)
        world.schedule(step._replace(name="to-the-guns", who=BRITISH))


class MarchToTheGuns(OptionalRule):
    needed_by = (RULE,)
    forms: ClassVar = {"join": "GENERAL", "hold": ""}
    chits: ClassVar = {"crossed": ChitKind("town", RULE)}
    questions: ClassVar = {
        "guns": QuestionRules(
            *(all_generals, (Join(),), (Hold(),), JOIN_FIRST, is_asked_in_a_round),
            panel=Panel.BUTTONS,
            prompt=lambda step: (
                f"{WHO} It is the turn of armies led by {{arm}}." if step.arm else WHO
            ),
        )
    }

    @modifies(round_steps)
    def add_join_steps(self, usual: list[Step], world: World, town: str, _: bool) -> list[Step]:
        """Offer to join before the first fire of each arm, or of the round if there are no arms."""
        sides = (FRENCH, BRITISH) if attacker(world) == FRENCH else (BRITISH, FRENCH)
        steps, summoned = [], set()
        for each in usual:
            if (each.name == "british-fire" or each.arm in ARMS) and each.arm not in summoned:
                summoned.add(each.arm)
                steps += [Step("to-the-guns", town, side, arm=each.arm) for side in sides]
            steps.append(each)
        return steps

    @step("open-round", is_in_a_round)
    def open_round(self, world: World, step: Step) -> None:
        open_round(world, step.town)
        clear_chits(world, "crossed", RULE)

    @step("to-the-guns", is_in_a_round)
    def offer_to_join(self, world: World, step: Step) -> None:
        if not is_battle(world, step.town):
            return None
        if step.who == BRITISH:
            for general in world.generals.values():
                order = Order("join", general.id)
                if not (_refusal_for(world, general, step) or added_refusal(world, order)):
                    return world.schedule(step._replace(name="guns", who=""))
            return None
        links, engaged = world.board.from_capital, world.army_towns()
        for army in list(world.french.values()):
            origin = army.town
            if not origin or origin in engaged or links[step.town] > links[origin]:
                continue
            if not _cannot_join(world, step, army.id, origin):
                _come_up(world, army.id, origin)
                move_french_army(world, army, step.town)
                world.report(FrenchMarched(RULE, "join", army.id, origin, step.town))
        return None

    @modifies(battle_in)
    def estimate_odds(
        self, odds: BattleOdds | None, state: GameState, town: str, opened: bool
    ) -> BattleOdds | None:
        """Mark the odds as an estimate if any army is near, since they count nobody yet to join."""
        armies = (*state.generals.values(), *state.french.values())
        near = any(army.town in state.scenario.board.neighbours[town] for army in armies)
        return replace(odds, estimated=True) if odds and near else odds
