"""Gather the systems and a scenario's optional rules into one Ruleset."""

from collections.abc import Iterable
from functools import cache

from ..scenario.schema import Scenario
from ..world.progress import Phase
from ..world.world import Snapshot, World
from .armies.battle import CombatSystem
from .armies.french import FrenchMarchSystem, LandingSystem
from .armies.hands import DeckSystem
from .armies.muster import MusterSystem
from .armies.regiments import AttritionSystem
from .cards.assets import AssetSystem
from .cards.events import DilemmaSystem, EventSystem
from .cards.performing import EffectSystem
from .core.endings import LossSystem
from .core.hooks import Hooks
from .core.orders import FORMS, Order, read_order
from .core.questions import Answers
from .core.ruleset import Asking, Ruleset
from .core.systems import System
from .core.verbs import Verb
from .optional import RULES
from .optional.option import OptionalRuleSystem
from .rebels.leaders import CaptureSystem, LeaderSystem
from .rebels.pillage import PillageSystem
from .rebels.plots import HatchingSystem, PlotSystem
from .rebels.risings import RisingSystem
from .story.objectives import ObjectiveSystem
from .story.triggers import AFTER_PHASES, PhaseMomentSystem, TriggerSystem
from .turn.phases import OrdersSystem, TurnSystem
from .turn.setup import SetupSystem

SYSTEMS: list[System] = [
    *(SetupSystem(), TurnSystem(), MusterSystem(), OrdersSystem(), AttritionSystem()),
    *(CombatSystem(), DeckSystem(), AssetSystem(), EventSystem(), FrenchMarchSystem()),
    *(LandingSystem(), RisingSystem(), PillageSystem(), LossSystem(), OptionalRuleSystem()),
    *(PlotSystem(), HatchingSystem(), LeaderSystem(), CaptureSystem(), DilemmaSystem()),
    *(EffectSystem(), TriggerSystem(), ObjectiveSystem(), *map(PhaseMomentSystem, AFTER_PHASES)),
]


def ruleset_of(scenario: Scenario) -> Ruleset:
    serving = tuple([each for each in SYSTEMS if each.serves(scenario)])
    ignored = frozenset.intersection(*[each.ignores(scenario) for each in serving if each.reacts])
    return _gathered(scenario.rules, serving, ignored)


def hooks_of(scenario: Scenario) -> Hooks:
    return _mixed(scenario.rules)


def parse_order(text: str, scenario: Scenario) -> Order:
    ruleset = ruleset_of(scenario)
    return read_order(text, scenario, ruleset.forms, ruleset.hooks.kinds)


@cache
def _mixed(rules: tuple[str, ...]) -> Hooks:
    """The optional rules become one class, so that any number can share a hook."""
    hooks: Hooks = (
        type("Mixed", tuple(RULES[name] for name in reversed(rules)), {})() if rules else Hooks()
    )
    return hooks


def _asking(answers: Answers, more: Iterable[Verb], hooks: Hooks) -> Asking:
    verbs = (*answers.verbs, *more)
    for wrap in hooks.wrappers:
        verbs = tuple(map(wrap, verbs))
    named = {verb.name: verb for verb in verbs}, {call.name: call for call in answers.calls}
    return Asking(answers, *named)


@cache
def _gathered(
    rules: tuple[str, ...], serving: tuple[System, ...], ignored: frozenset[type]
) -> Ruleset:
    hooks, systems = _mixed(rules), sorted(serving, key=lambda system: -system.priority)
    steps = [step for system in systems for step in system.steps()]
    own = {name: answers for system in systems for name, answers in system.questions.items()}
    menus = {menu.kind: menu for system in systems for menu in system.menus}
    own |= {name: menu.answers() for name, menu in menus.items()}
    adding = [*(system.verbs for system in systems), hooks.verbs]
    return Ruleset(
        hooks,
        steps={name: work for name, work, _ in steps} | hooks.steps,
        questions={
            name: _asking(answers, [verb for more in adding for verb in more.get(name, ())], hooks)
            for name, answers in (own | hooks.questions).items()
        },
        menus=menus,
        forms=FORMS | hooks.forms | ({"choose": "OPTION"} if menus else {}),
        phases={phase: tuple(s for s in systems if s.phase == phase) for phase in Phase},
        reactors=tuple(system for system in systems if system.reacts),
        ignored=ignored,
        soundness={name: sound for name, _, sound in steps} | {n: a.sound for n, a in own.items()},
    )


def world_of(scenario: Scenario, snapshot: Snapshot) -> World:
    return World(scenario, ruleset_of(scenario), snapshot)
