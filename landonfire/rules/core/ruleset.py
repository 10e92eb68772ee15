"""All the rules of one scenario, gathered from its systems into the tables that play a world."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...world.components import INFANTRY
from ...world.progress import Phase
from ...world.reports import PhaseBegan
from ...world.world import World
from .optional_rule_chits import clear_chits
from .orders import FORMS
from .questions import QuestionRules
from .systems import System, Work


class Ruleset:
    def __init__(self, systems: Sequence[System]) -> None:
        self.chits = {kind: each for s in systems for kind, each in s.chits.items()}
        self.loss_causes = {rule: cause for s in systems for rule, cause in s.loss_causes.items()}
        kinds = dict.fromkeys(kind for system in systems for kind in system.regiment_kinds)
        self.regiment_kinds = tuple(kinds) or (INFANTRY,)
        self.menus = {menu.kind: menu for system in systems for menu in system.menus}
        self.forms = FORMS | {verb: form for s in systems for verb, form in s.forms.items()}
        self.forms |= {"choose": "OPTION"} if self.menus else {}

        questions = {kind: each for s in systems for kind, each in s.questions.items()}
        questions |= {kind: menu.rules() for kind, menu in self.menus.items()}
        self.questions = {kind: _amended(kind, each, systems) for kind, each in questions.items()}
        self.steps: dict[str, Work] = {m.step: m for s in systems for m in s.marked("step")}
        self.validators = {m.step: m.is_valid for s in systems for m in s.marked("step")}
        self.validators |= {kind: each.is_valid for kind, each in questions.items()}

        modifiers = defaultdict[Any, list[Callable[..., Any]]](list)
        for method in (m for system in systems for m in system.marked("modifies")):
            modifiers[method.modifies].append(method)
        self.modifiers = dict(modifiers)

        self.listeners = [system for system in systems if type(system).hear is not System.hear]
        if self.listeners or self.chits:
            systems = [*systems, _ListenerSystem()]
        by_priority = sorted(systems, key=lambda system: -system.priority)
        self.phases = {phase: tuple(s for s in by_priority if s.phase == phase) for phase in Phase}
        self.reactors = [system for system in by_priority if system.reacts]


def _amended(kind: str, question: QuestionRules, systems: Sequence[System]) -> QuestionRules:
    verbs = [*question.verbs, *(verb for s in systems for verb in s.verbs.get(kind, ()))]
    for system in reversed(systems):
        verbs = [system.adapt(verb) for verb in verbs]
    return replace(question, verbs=tuple(verbs))


class _ListenerSystem(System):
    """Takes off the chits that last one turn, and lets every system hear each report."""

    reacts, priority = True, 1

    def process(self, world: World) -> None:
        rules = rules_in(world)
        for report in world.news:
            if isinstance(report, PhaseBegan) and report.phase == Phase.MUSTER:
                for name, kind in rules.chits.items():
                    if kind.cleared_by:
                        clear_chits(world, name, kind.cleared_by)
            for system in rules.listeners:
                system.hear(world, report)


def rules_in(world: World) -> Ruleset:
    ruleset: Ruleset = world.ruleset
    return ruleset
