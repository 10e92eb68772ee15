"""pillage-attacks: towns next to a city are Pillaged without a roll, by either side."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from ....scenario import Scenario
from ....world.pieces import General
from ....world.progress import Phase, Step
from ....world.reports import Attacked, BattleBegan, Pacified, Pillaged, Posted, Report
from ....world.world import World
from ...armies.regiments import recruit_refusal
from ...cards.assets import spend_card
from ...core.game_state import GameState
from ...core.modifiers import modifies
from ...core.optional_rule_chits import ChitKind, chit, chits, set_chit
from ...core.orders import Order, orders_for_towns
from ...core.systems import step
from ...core.verbs import RefusalReason, Refused, Verb, added_refusal
from ...rebels.pillage import also_pillaged, bands_to_pillage, pacify, pillage
from ..base import MARCHES, OptionalRule, WrappedVerb
from ..town_control import Control, hinterland, towns_without_roads

RULE = "pillage-attacks"
NOT_HINTERLAND = RefusalReason(f"{RULE}.1", "{here} is not next to a city")
ENEMY_HERE = RefusalReason(f"{RULE}.1", "The enemy is in {here}")
FOUGHT = RefusalReason(f"{RULE}.1", "{general} has fought this turn, so he cannot pillage")
PILLAGER = RefusalReason(f"{RULE}.1", "{general} has pillaged this turn, so he cannot attack")
BURNING = RefusalReason(f"{RULE}.2 3.2", "{here} is already Pillaged")
TOO_DEAR = RefusalReason(f"{RULE}.2", "{general} has {ap} AP; pillaging costs {cost}")
CUT_OFF = RefusalReason(f"{RULE}.3", "{city} cannot recruit while a town next to it is Pillaged")
NO_MARKER = RefusalReason(f"{RULE}.4 3.2", "{here} is not Pillaged")
REPAIRING = RefusalReason(
    f"{RULE}.4", "{general} is repairing {here}, and marches no more this turn"
)
NO_QUAY = RefusalReason(f"{RULE}.5", "{card} needs a port that is next to a city and has no enemy")


def _hinterlands(scenario: Scenario) -> set[str]:
    return hinterland(scenario.board, scenario.board.cities)


class Pillage(Verb):
    name, rule = "pillage", f"{RULE}.2"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        if general.town not in _hinterlands(world.scenario):
            return NOT_HINTERLAND
        if world.has_enemy(general.town):
            return ENEMY_HERE
        if general.town in world.markers:
            return BURNING
        if chit(world, "fought", general.id):
            return FOUGHT
        return TOO_DEAR if general.ap < world.scenario.optional.pillage_cost else None

    def cost(self, world: World, general: General, order: Order) -> int:
        return world.scenario.optional.pillage_cost

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        set_chit(world, "pillager", general.id, 1, f"{RULE}.1")
        pillage(world, general.town, self.rule, f"general:{general.id}")


class Repair(Verb):
    name, rule = "repair", f"{RULE}.4"

    def gate(self, world: World, general: General) -> RefusalReason | None:
        return None if general.town in world.markers else NO_MARKER

    def act(self, world: World, general: General, order: Order) -> None:
        self.pay(world, general, order)
        set_chit(world, "repairing", general.id, 1, self.rule)
        pacify(world, general.town, self.rule, self.name)


class _PlayFrigate(WrappedVerb):
    @staticmethod
    def _is_frigate(world: World, general: General, card: str) -> bool:
        asset, ordering = world.scenario.assets[card], world.progress.steps[-1].name == "orders"
        return (
            ordering
            and card in general.hand
            and (asset.rule, asset.effect.kind) == (RULE, "optional")
        )

    def targets(self, world: World, general: General) -> Sequence[Order]:
        orders = [*super().targets(world, general)]
        for card in dict.fromkeys(general.hand):
            if self._is_frigate(world, general, card):
                near = _hinterlands(world.scenario)
                ports = [p for p in world.board.ports if p in near and not world.has_enemy(p)]
                orders += orders_for_towns(self.name, general.id, tuple(ports), card)
        return orders

    def target_refusal(self, world: World, general: General, order: Order) -> RefusalReason:
        frigate = self._is_frigate(world, general, order.card)
        return NO_QUAY if frigate else super().target_refusal(world, general, order)

    def act(self, world: World, general: General, order: Order) -> None:
        if not self._is_frigate(world, general, order.card):
            return super().act(world, general, order)
        self.pay(world, general, order)
        spend_card(world, general, order.card, waits=False)
        if order.town in world.markers:
            return pacify(world, order.town, f"{RULE}.5", f"card:{order.card}")
        return pillage(world, order.town, f"{RULE}.5", f"general:{general.id}")


class PillageAttacks(OptionalRule):
    needed_by, phase = (RULE,), Phase.PILLAGE
    forms: ClassVar = {"pillage": "GENERAL", "repair": "GENERAL"}
    verbs: ClassVar = {"orders": (Pillage(), Repair())}
    chits: ClassVar = {
        "fought": ChitKind("army", f"{RULE}.1"),
        "pillager": ChitKind("army", f"{RULE}.1"),
        "attacked": ChitKind("town", f"{RULE}.1"),
        "repairing": ChitKind("army", f"{RULE}.4"),
        "scorched": ChitKind("town"),
    }

    def adapt(self, verb: Verb) -> Verb:
        return _PlayFrigate(verb) if verb.name == "play" else verb

    @modifies(added_refusal)
    def refuse_conflicting_order(self, usual: Refused, state: GameState, order: Order) -> Refused:
        if order.verb in MARCHES and chit(state, "repairing", order.general):
            return REPAIRING
        if chit(state, "pillager", order.general):
            engages = order.verb in MARCHES and any(
                a.town == order.town for a in state.french.values()
            )
            if engages or order.verb in ("attack", "join", "bombard"):
                return PILLAGER
        return usual

    @modifies(recruit_refusal)
    def refuse_if_cut_off(self, usual: Refused, state: GameState, city: str) -> Refused:
        board = state.scenario.board
        if city != board.capital and any(t in state.pillaged for t in board.neighbours[city]):
            return CUT_OFF
        return usual

    @modifies(towns_without_roads)
    def pillaged_towns(self, usual: object, state: GameState) -> Collection[str]:
        return state.pillaged

    def hear(self, world: World, report: Report) -> None:
        fighters: list[str] = []
        match report:
            case Attacked():
                fighters = [report.general]
            case BattleBegan():
                fighters = [*report.generals, *report.expeditions]
            case Posted():
                fighters = [report.army]  # it has joined a battle, if it was not there already
            case Pillaged() if report.cause.startswith("general:"):
                set_chit(world, "scorched", report.town, 1, report.rule)
            case Pacified():
                set_chit(world, "scorched", report.town, 0, report.rule)
        if isinstance(report, Attacked | BattleBegan) and report.town in world.bands:
            set_chit(world, "attacked", report.town, 1, f"{RULE}.1")
        for army in fighters:
            set_chit(world, "fought", army, 1, f"{RULE}.1")

    @modifies(bands_to_pillage)
    def lower_near_cities(self, enough: dict[str, int], state: GameState) -> dict[str, int]:
        fewer = state.scenario.optional.pillage_bands
        return enough | {town: min(enough[town], fewer) for town in _hinterlands(state.scenario)}

    def _unguarded_towns(self, state: GameState) -> set[str]:
        return _hinterlands(state.scenario).difference(Control.of(state).british, state.pillaged)

    @modifies(also_pillaged)
    def towns_open_to_bands(self, usual: object, state: GameState) -> list[str]:
        towns = self._unguarded_towns(state).difference(chits(state, "attacked"))
        enough = state.scenario.optional.pillage_bands
        return [
            town for town, bands in state.bands.items() if town in towns and len(bands) >= enough
        ]

    def process(self, world: World) -> None:
        world.schedule(Step(RULE))

    @step(RULE)
    def attack(self, world: World, step: Step) -> None:
        causes, towns = dict.fromkeys(also_pillaged(world), "pillage"), self._unguarded_towns(world)
        for army in world.french.values():
            if army.town in towns and not chit(world, "fought", army.id):
                causes[army.town] = f"expedition:{army.id}"
        for town in world.board.in_order(causes):
            pillage(world, town, f"{RULE}.2", causes[town])
