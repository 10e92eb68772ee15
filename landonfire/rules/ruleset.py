"""The list of all systems, and the Ruleset of those that serve a scenario."""

from functools import cache

from ..scenario.schema import Scenario
from ..world.world import Snapshot, World
from .adversary.designs import JudgementSystem
from .adversary.turn import DesignSystem, SchemingSystem
from .adversary.watching import WatchSystem
from .armies.battle import CombatSystem
from .armies.french import FrenchMarchSystem, LandingSystem, TimedSailingSystem
from .armies.hands import DeckSystem
from .armies.muster import MusterSystem
from .armies.regiments import AttritionSystem
from .cards.assets import AssetSystem
from .cards.effect_runner import EffectSystem
from .cards.events import DilemmaSystem, EventSystem
from .core.endings import LossSystem
from .core.orders import Order, read_order
from .core.ruleset import Ruleset
from .core.systems import System
from .day.battle import BattleDaySystem
from .day.camp import DrillSystem, EntrenchSystem
from .day.losses import LossByRuleSystem
from .day.raw import RawSystem
from .optional import OPTIONAL_SYSTEMS
from .rebels.leaders import CaptureSystem, LeaderSystem
from .rebels.pillage import PillageSystem
from .rebels.plots import HatchingSystem, PlotSystem
from .rebels.risings import RisingSystem
from .scripting.objectives import ObjectiveSystem
from .scripting.triggers import AFTER_PHASES, PhaseMomentSystem, TriggerSystem
from .staff.draft import StaffSystem
from .staff.reforms import ReformSystem
from .turn.phases import OrdersSystem, TurnSystem
from .turn.setup import SetupSystem

SYSTEMS: list[System] = [
    *(SetupSystem(), TurnSystem(), MusterSystem(), OrdersSystem(), AttritionSystem()),
    *(CombatSystem(), DeckSystem(), AssetSystem(), EventSystem(), FrenchMarchSystem()),
    TimedSailingSystem(),
    *(LandingSystem(), RisingSystem(), PillageSystem(), LossSystem()),
    *(PlotSystem(), HatchingSystem(), LeaderSystem(), CaptureSystem(), DilemmaSystem()),
    *(EffectSystem(), TriggerSystem(), ObjectiveSystem(), *map(PhaseMomentSystem, AFTER_PHASES)),
    *(BattleDaySystem(), LossByRuleSystem(), RawSystem(), EntrenchSystem(), DrillSystem()),
    *(DesignSystem(), SchemingSystem(), JudgementSystem(), WatchSystem()),
    *(StaffSystem(), ReformSystem()),
    *OPTIONAL_SYSTEMS,
]


def ruleset_of(scenario: Scenario) -> Ruleset:
    return _gathered(tuple(each for each in SYSTEMS if each.serves(scenario)))


_gathered = cache(Ruleset)


def parse_order(text: str, scenario: Scenario) -> Order:
    ruleset = ruleset_of(scenario)
    return read_order(text, scenario, ruleset.forms, ruleset.regiment_kinds)


def world_of(scenario: Scenario, snapshot: Snapshot) -> World:
    return World(scenario, ruleset_of(scenario), snapshot)
