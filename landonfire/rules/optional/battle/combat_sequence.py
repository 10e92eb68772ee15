"""combat-sequence: arms fire in turn, the defender first, and the French roll dice too."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from ....world.components import ELITE, INFANTRY
from ....world.pieces import General, Regiment
from ....world.progress import Step
from ....world.reports import FrenchDestroyed, FrenchMarched, Report, Sailed
from ....world.world import World
from ...armies.battle import is_battle, is_in_a_round, round_steps
from ...armies.combat_cards import artillery_dice, ready_effects
from ...armies.odds import battle_in, foes_in
from ...armies.regiments import in_order_of_loss, kinds_to_enlist, lose_regiments
from ...core.game_state import GameState
from ...core.modifiers import modifiable, modifies
from ...core.odds import BattleOdds
from ...core.optional_rule_chits import ChitKind, Chits, chit, set_chit, usual_chits
from ...core.orders import Order
from ...core.questions import Panel, QuestionRules, generals_in_town
from ...core.systems import step
from ...core.verbs import RefusalReason, Verb, asked_town
from ..arms import ARMS, ARTILLERY, BAGGAGE, CAVALRY, FRESH, LINE, RESERVE, arm_of
from ..base import OptionalRule
from ..town_control import BRITISH, FRENCH
from .sequence_odds import FrenchFire, sequence_odds
from .stances import attacker, regiments_in
from .volleys import (
    BOMB_VESSEL,
    FRIGATE,
    RULE,
    SHIPS,
    fort_dice,
    french_dice,
    full_strength_arms,
    shooters,
    volley,
)

_CHEAPEST = (INFANTRY, BAGGAGE, CAVALRY, ARTILLERY)

NAME_THE_ARM = RefusalReason(RULE, "Name an arm that {general} has in the line")
HIT_FIRST = RefusalReason(RULE, "First choose a regiment in {field} to take the hit")


@modifiable
def escort(state: GameState) -> dict[str, int]:
    """Return the steps of each ship that sails with an expedition."""
    numbers = state.scenario.optional
    return dict.fromkeys(SHIPS[1 : 1 + numbers.frigates], numbers.frigate_steps)


def _cheapness(regiment: Regiment) -> tuple[int, ...]:
    arm, elite = _CHEAPEST.index(arm_of(regiment)), regiment.kind.startswith(ELITE)
    return regiment.stance == RESERVE, elite, arm, not regiment.attached, -regiment.id


def _exposed(world: World, town: str) -> list[tuple[str, str]]:
    """Return each army and kind of regiment that can take a hit."""
    line = regiments_in(world, town, BRITISH, LINE, FRESH)
    return list(dict.fromkeys((regiment.army, regiment.kind) for regiment in line))


def _take_hit(world: World, town: str, army: str, kind: str) -> None:
    line = regiments_in(world, town, BRITISH, LINE, FRESH)
    hit = [regiment for regiment in line if (regiment.army, regiment.kind) == (army, kind)]
    lose_regiments(world, world.generals[army], hit[-1:], RULE)


class TakeHit(Verb):
    name, rule = "lose", RULE

    def targets(self, world: World, general: General) -> Sequence[Order]:
        exposed = _exposed(world, general.town)
        return [Order(self.name, army, arm=kind) for army, kind in exposed if army == general.id]

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        return NAME_THE_ARM

    def act(self, world: World, general: General, order: Order) -> None:
        step = world.progress.steps.pop()
        world.schedule(step._replace(name="hits", number=step.number - 1))
        _take_hit(world, step.town, general.id, order.arm)


def _cheapest_hit(world: World, legal: Sequence[Order]) -> Order:
    """Return the loss that the odds of a battle assume."""
    line = in_order_of_loss(world, regiments_in(world, asked_town(world), BRITISH, LINE, FRESH))
    return Order("lose", line[0].army, arm=line[0].kind)


def _counts_hits(world: World, step: Step) -> bool:
    return bool(step.town) and step == Step(step.name, step.town, number=step.number)


class CombatSequence(OptionalRule):
    needed_by, regiment_kinds = (RULE,), ARMS
    forms: ClassVar = {"lose": "GENERAL [ARM]"}
    chits: ClassVar = dict.fromkeys(SHIPS, ChitKind("army"))
    loss_causes: ClassVar = {RULE: "consequences"}
    questions: ClassVar = {
        "hit": QuestionRules(
            *(generals_in_town, (TakeHit(),), (), HIT_FIRST),
            lambda w, step: _counts_hits(w, step) and step.number > 0 and is_battle(w, step.town),
            panel=Panel.BUTTONS,
            prompt="{hits} to take. Choose the next regiment to fall.",
            default=_cheapest_hit,
        )
    }

    @modifies(kinds_to_enlist)
    def enlist_missing_arms(self, usual: object, world: World, army: str, count: int) -> list[str]:
        has = Counter(each.kind for each in world.regiments.get(army, ()) if not each.attached)
        missing = (Counter(full_strength_arms(world.scenario, army)) - has).elements()
        return [*missing, *[INFANTRY] * count][:count]

    @modifies(in_order_of_loss)
    def lose_cheapest_first(self, regiments: Sequence[Regiment], *_: object) -> list[Regiment]:
        return sorted(regiments, key=_cheapness)

    @modifies(usual_chits)
    def add_escorts(self, usual: Chits, world: World) -> Chits:
        at_sea = [army.id for army in world.french.values() if army.town is None]
        return usual | {ship: dict.fromkeys(at_sea, steps) for ship, steps in escort(world).items()}

    def hear(self, world: World, report: Report) -> None:
        if isinstance(report, Sailed | FrenchMarched | FrenchDestroyed):
            # Ships take part only in the port where it landed.
            ships = escort(world) if isinstance(report, Sailed) else {}
            for ship in SHIPS:
                set_chit(world, ship, report.expedition, ships.get(ship, 0), RULE, "escort")

    @modifies(round_steps)
    def replace_fire_with_volleys(
        self, steps: list[Step], world: World, town: str, opening: bool
    ) -> list[Step]:
        sides = (BRITISH, FRENCH) if attacker(world) == FRENCH else (FRENCH, BRITISH)
        ships = [Step("volley", town, FRENCH, arm=arm) for arm in (BOMB_VESSEL, FRIGATE)]
        arms = [Step("volley", town, side, arm=arm) for arm in ARMS for side in sides]
        return [*(each for each in steps if each.name != "british-fire"), *ships, *arms]

    @step("volley", is_in_a_round)
    def volley(self, world: World, step: Step) -> None:
        volley(world, step)

    @step("hits", _counts_hits)
    def share_hits(self, world: World, step: Step) -> None:
        """Take hits on the British, asking the player only while his choice can matter."""
        for left in range(step.number, 0, -1):
            exposed = _exposed(world, step.town)
            if len(exposed) > 1 and left < len(
                regiments_in(world, step.town, BRITISH, LINE, FRESH)
            ):
                world.schedule(step._replace(name="hit", number=left))
                return
            if exposed:
                _take_hit(world, step.town, *exposed[0])

    @modifies(battle_in)
    def estimate_odds(
        self, odds: BattleOdds | None, state: GameState, town: str, opened: bool
    ) -> BattleOdds | None:
        """Estimate the odds with all in the line, no ship hit, and the cheapest lost first."""
        if odds is None:
            return None
        scenario, generals = state.scenario, state.armies_in(town)

        def ranks(armies: Sequence[str]) -> tuple[str, ...]:
            line = [r._replace(stance=LINE) for army in armies for r in state.regiments[army]]
            return tuple(regiment.kind for regiment in in_order_of_loss(state, line))

        extra = sum(artillery_dice(ready_effects(state, each)) for each in generals) + fort_dice(
            state, town
        )
        foes = []
        for army in foes_in(state, town):
            kinds, ships = ranks([army]), sum(chit(state, ship, army) for ship in SHIPS)
            dice = tuple(
                tuple(french_dice(scenario, army, arm, kinds[lost:].count(arm)) for arm in ARMS)
                for lost in range(len(kinds))
            )
            foes.append(FrenchFire(dice, ships, scenario.expeditions[army].hit_on))
        ours = ranks([general.id for general in generals])[odds.opening_losses :]
        defending = attacker(state) == FRENCH
        ends, next_round, at_risk = sequence_odds(ours, extra, tuple(foes), defending)
        firing = [each for arm in ARMS for each in shooters(state, town, BRITISH, arm)]
        ready = len(firing) + len(regiments_in(state, town, BRITISH, FRESH)) - odds.opening_losses
        return BattleOdds(
            *(odds.regiments, odds.opening_losses, max(0, ready) + extra),
            *(next_round, at_risk, ends),
            estimated=True,
        )
