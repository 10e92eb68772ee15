"""The turn and its phases (2.4)."""

from functools import cache
from typing import ClassVar

from ...world.progress import Phase, Step
from ...world.reports import PhaseBegan
from ...world.world import World
from ..armies.attack import Attack
from ..armies.hands import Draw
from ..armies.marching import Move, Sail
from ..armies.regiments import Recruit
from ..cards.abilities import UseAbility
from ..cards.assets import PlayCard
from ..core.orders import Order
from ..core.questions import Panel, QuestionRules, all_generals
from ..core.ruleset import rules_in
from ..core.systems import System, step
from ..core.verbs import ArmyWideVerb, RefusalReason
from ..rebels.pillage import Pacify

STEPS_OF_THE_TURN = ("phase", "system", "next-turn")


@cache
def phase_step(phase: Phase) -> Step:
    return Step("phase", who=phase.value)


_PHASES: dict[str, Phase] = {phase.value: phase for phase in Phase}
_AFTER: dict[str, Step] = dict(
    zip(Phase, [*map(phase_step, list(Phase)[1:]), Step("next-turn")], strict=True)
)


def _is_a_system(world: World, step: Step) -> bool:
    return step.who in map(_name, rules_in(world).phases[world.progress.phase])


def _name(system: System) -> str:
    return type(system).__name__


@cache
def _later(systems: tuple[System, ...]) -> tuple[Step, ...]:
    """Return steps for all of a phase's systems but the first, as they lie on the stack."""
    return tuple(Step("system", who=_name(system)) for system in systems[:0:-1])


class TurnSystem(System):
    """Each phase hands over to its systems, one by one, and then to the next phase."""

    @step("phase", lambda world, step: step.who in _PHASES)
    def begin_phase(self, world: World, step: Step) -> None:
        progress, rules = world.progress, rules_in(world)
        progress.phase = phase = _PHASES[step.who]
        world.report(PhaseBegan("2.4", "turn", progress.turn, phase))
        progress.steps.append(_AFTER[phase])
        # A system may stop for a question, so the later ones wait on the stack.
        systems = rules.phases[phase]
        progress.steps += _later(systems)
        systems[0].process(world)

    @step("system", _is_a_system)
    def run_system(self, world: World, step: Step) -> None:
        for system in rules_in(world).phases[world.progress.phase]:
            if _name(system) == step.who:
                system.process(world)

    @step("next-turn")
    def next_turn(self, world: World, step: Step) -> None:
        world.progress.turn += 1
        world.luck.drawn.clear()
        world.schedule(phase_step(Phase.MUSTER))


class End(ArmyWideVerb):
    name = "end"

    def act(self, world: World, order: Order) -> None:
        world.progress.steps.pop()


class OrdersSystem(System):
    """The player gives orders to his generals, in any sequence, until he ends them (3.2)."""

    phase = Phase.ORDERS
    questions: ClassVar = {
        "orders": QuestionRules(
            all_generals,
            (Move(), Sail(), Attack(), PlayCard(), Draw(), Recruit(), Pacify(), UseAbility()),
            (End(),),
            RefusalReason("3.2", "That is not an order for this phase"),
            panel=Panel.ORDERS,
        )
    }

    def process(self, world: World) -> None:
        world.schedule(Step("orders"))
