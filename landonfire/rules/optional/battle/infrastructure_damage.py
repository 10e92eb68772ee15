"""infrastructure-damage: fighting wrecks a city's output, and an enemy-held city arms rebels."""

from collections.abc import Sequence
from typing import ClassVar

from ....scenario import Scenario
from ....scenario.value_types import MOST_DICE
from ....world import reports as r
from ....world.pieces import General, Regiment
from ....world.progress import Phase, Step
from ....world.world import World
from ...armies.battle import is_battle, is_in_a_round, round_steps
from ...armies.combat_cards import AgainstFrench
from ...cards.assets import spend_card
from ...core.game_state import GameState
from ...core.modifiers import modifies
from ...core.optional_rule_chits import ChitKind, chit, chits, clear_chits, set_chit
from ...core.orders import Order, orders_for_towns
from ...core.systems import step
from ...core.verbs import RefusalReason, Verb
from ...rebels.bands import place_bands
from ..arms import ARTILLERY, LINE, RESERVE, arm_of
from ..base import OptionalRule, WrappedVerb
from ..supply.production import full_output, is_supplied, spend_output
from ..town_control import BRITISH, FRENCH, Control
from .combat_sequence import escort
from .stances import attacker
from .volleys import (
    BOMB_VESSEL,
    FRIGATE,
    HitHandler,
    Shot,
    actual_target,
    adjusted_shot,
    french_casualties,
    hit_handler,
    shooters,
    volley,
)

RULE = "infrastructure-damage"
CITY, MORTARS = "city", "mortars"
NO_CITY = RefusalReason(f"{RULE}.2", "Only a city with an enemy in it can be bombarded")
NO_GUNS = RefusalReason(f"{RULE}.2", "{general} has no artillery to bombard with")
ALREADY = RefusalReason(f"{RULE}.2 3.2", "{general}'s guns are already laid on {here}")
TOO_DEAR = RefusalReason(f"{RULE}.2", "{general} has {ap} AP; bombarding costs {cost}")


def add_to_tally(world: World, town: str, hits: int) -> None:
    if not (hits and world.board.towns[town].city):
        return
    markers, left = divmod(chit(world, "tally", town) + hits, world.scenario.optional.tally)
    set_chit(world, "tally", town, left, f"{RULE}.1")
    for _ in range(min(markers, world.board.towns[town].pp - chit(world, "destruction", town))):
        set_chit(
            world, "destruction", town, chit(world, "destruction", town) + 1, f"{RULE}.3", "wrecked"
        )
        spend_output(world, town, f"{RULE}.4")


def _shell(world: World, town: str, arm: str, count: int) -> None:
    """Fire British guns or mortars on the city."""
    if count:
        dice = world.chance.roll(f"bombard/{arm}", count)
        hit_on = world.scenario.optional.bombard_hit_on
        fired = r.Volley(f"{RULE}.2", "bombard", town, BRITISH, arm, CITY, dice, hit_on)
        world.report(fired)
        add_to_tally(world, town, len(fired.hits) * (2 if arm == MORTARS else 1))


def _hit_the_city(world: World, step: Step, hits: int) -> None:
    add_to_tally(world, step.town, hits * (2 if step.arm == BOMB_VESSEL else 1))


def _guns(world: World, general: General) -> int:
    regiments = world.regiments[general.id]
    return sum(arm_of(each) == ARTILLERY and each.stance != RESERVE for each in regiments)


def _is_contested_city(world: World, town: str) -> bool:
    return world.board.towns[town].city and world.has_enemy(town)


class Bombard(Verb):
    """Shell a city: in the next round against the French, or at once against rebels."""

    name, rule = "bombard", f"{RULE}.2"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if not _is_contested_city(world, general.town):
            return NO_CITY
        if not _guns(world, general):
            return NO_GUNS
        if chit(world, "bombarding", general.id):
            return ALREADY
        return TOO_DEAR if general.ap < self.cost(world, general, Order(self.name)) else None

    def cost(self, world: World, general: General, order: Order) -> int:
        return 0 if general.town in world.french_in else world.scenario.optional.bombard_cost

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        if general.town in world.french_in:
            set_chit(world, "bombarding", general.id, 1, self.rule)
        else:
            _shell(world, general.town, MORTARS, chit(world, MORTARS, general.id))
            _shell(world, general.town, ARTILLERY, _guns(world, general))


class _DeclareMortars(WrappedVerb):
    """Play mortars with his town named, so that they fire on the city instead of the French."""

    @staticmethod
    def _dice(world: World, card: str) -> int:
        asset = world.scenario.assets[card]
        return (
            asset.effect.dice
            if asset.rule == RULE and isinstance(asset.effect, AgainstFrench)
            else 0
        )

    def targets(self, world: World, general: General) -> Sequence[Order]:
        orders = [*super().targets(world, general)]
        for card in dict.fromkeys(general.hand) if _is_contested_city(world, general.town) else ():
            if self._dice(world, card):
                orders += orders_for_towns(self.name, general.id, (general.town,), card)
        return orders

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        declared = order.town and order.card in general.hand and self._dice(world, order.card)
        return NO_CITY if declared else super().target_refusal(world, general, order)

    def act(self, world: World, general: General, order: Order) -> None:
        if not (order.town and (dice := self._dice(world, order.card))):
            return super().act(world, general, order)
        self.pay(world, general, order)
        spend_card(world, general, order.card, waits=False)
        return set_chit(
            world,
            MORTARS,
            general.id,
            min(MOST_DICE, chit(world, MORTARS, general.id) + dice),
            f"{RULE}.2",
        )


def armed_faction(scenario: Scenario) -> str:
    """Return the faction that rises with the French, or else the first that can enter a city."""
    welcoming = [
        name for army in scenario.expeditions.values() for name, n in army.rising.items() if n
    ]
    urban = [name for name, faction in scenario.factions.items() if not faction.rural]
    return (*welcoming, *urban, *scenario.factions)[0]


class InfrastructureDamage(OptionalRule):
    needed_by, phase = (RULE,), Phase.RISING
    forms: ClassVar = {"bombard": "GENERAL"}
    verbs: ClassVar = dict.fromkeys(("orders", "prelude", "round"), (Bombard(),))
    chits: ClassVar = {
        **dict.fromkeys(("tally", "destruction"), ChitKind("city")),
        **dict.fromkeys(("bombarding", MORTARS), ChitKind("army", f"{RULE}.2")),
    }

    def adapt(self, verb: Verb) -> Verb:
        return _DeclareMortars(verb) if verb.name == "play" else verb

    @modifies(escort)
    def add_bomb_vessel(self, ships: dict[str, int], state: GameState) -> dict[str, int]:
        return ships | {BOMB_VESSEL: state.scenario.optional.bomb_vessel_steps}

    @modifies(full_output)
    def subtract_destruction(self, usual: int, state: GameState, city: str) -> int:
        return max(0, usual - chit(state, "destruction", city))

    def hear(self, world: World, report: r.Report) -> None:
        match report:
            case r.PhaseBegan(phase=Phase.MUSTER):
                for city in world.board.in_order(chits(world, "destruction")):
                    if is_supplied(world, city):
                        left = chit(world, "destruction", city) - 1
                        set_chit(world, "destruction", city, left, f"{RULE}.4", "rebuilt")
            case r.PhaseBegan(phase=Phase.ATTRITION):
                for city in sorted(chits(world, "tally").keys() - world.french_in.keys()):
                    set_chit(world, "tally", city, 0, f"{RULE}.3")
            case r.BattleEnded():
                set_chit(world, "tally", report.town, 0, f"{RULE}.3")
                for general in world.armies_in(report.town):
                    self._stop_bombarding(world, general.id)
            case r.Moved():
                self._stop_bombarding(world, report.general)
            case r.Attacked(reroll=False):
                _shell(world, report.town, MORTARS, chit(world, MORTARS, report.general))
            case r.BandDispersed(cause="attack"):
                add_to_tally(world, report.town, 1)
            case r.RegimentsLost(cause="opening" | "consequences"):
                add_to_tally(world, report.town, len(report.regiments))

    def _stop_bombarding(self, world: World, general: str) -> None:
        for kind in ("bombarding", MORTARS):
            set_chit(world, kind, general, 0, f"{RULE}.2")

    @modifies(round_steps)
    def add_cease_fire_step(
        self, steps: list[Step], world: World, town: str, opening: bool
    ) -> list[Step]:
        return [*steps, Step("cease-fire", town)]

    @step("cease-fire", is_in_a_round)
    def cease_fire(self, world: World, step: Step) -> None:
        clear_chits(world, "bombarding", f"{RULE}.2")

    @modifies(shooters)
    def exclude_bombarding_guns(
        self, usual: list[Regiment], state: GameState, *_: str
    ) -> list[Regiment]:
        laid = chits(state, "bombarding")
        return [each for each in usual if arm_of(each) != ARTILLERY or each.army not in laid]

    @step("volley", is_in_a_round)
    def volley(self, world: World, step: Step) -> None:
        if (step.who, step.arm) == (BRITISH, ARTILLERY) and is_battle(world, step.town):
            generals = [general.id for general in world.armies_in(step.town)]
            _shell(world, step.town, MORTARS, sum(chit(world, MORTARS, name) for name in generals))
            laid = [name for name in generals if chit(world, "bombarding", name)]
            guns = [each for name in laid for each in world.regiments[name] if each.stance == LINE]
            _shell(world, step.town, ARTILLERY, sum(arm_of(each) == ARTILLERY for each in guns))
        volley(world, step)

    def _french_bombard(self, world: World, step: Step) -> bool:
        """Tell whether the French shell the city. Guns do so only if one hit would wreck it."""
        town = world.board.towns[step.town]
        if step.who != FRENCH or not town.city or step.arm not in (BOMB_VESSEL, FRIGATE, ARTILLERY):
            return False
        landing = any(each.name == "welcome" for each in world.progress.steps)
        return step.arm == BOMB_VESSEL or (
            attacker(world) == FRENCH
            and not (landing and step.arm == ARTILLERY)
            and chit(world, "tally", step.town) + 1 == world.scenario.optional.tally
            and chit(world, "destruction", step.town) < town.pp
        )

    @modifies(actual_target)
    def redirect_to_city(
        self, target: str | None, world: World, step: Step, aim: str
    ) -> str | None:
        return CITY if self._french_bombard(world, step) else target

    @modifies(adjusted_shot)
    def use_bombard_hit_number(
        self, shot: Shot, world: World, step: Step, _: Shot, target: str
    ) -> Shot:
        hit_on = world.scenario.optional.bombard_hit_on
        return shot._replace(hit_on=hit_on) if target == CITY else shot

    @modifies(hit_handler)
    def apply_hits_to_city(self, usual: HitHandler, world: World, target: str) -> HitHandler:
        return _hit_the_city if target == CITY else usual

    @modifies(french_casualties)
    def count_losses_as_damage(
        self, fallen: list[Regiment], world: World, town: str, _: object
    ) -> list[Regiment]:
        add_to_tally(world, town, len(fallen))
        return fallen

    def process(self, world: World) -> None:
        world.schedule(Step("arm-rebels"))

    @step("arm-rebels")
    def arm_rebels(self, world: World, step: Step) -> None:
        held = Control.of(world).enemy_held
        for city in world.board.cities:
            if city in held and chit(world, "output", city):
                place_bands(world, armed_faction(world.scenario), 1, city, f"{RULE}.5", "armed")
