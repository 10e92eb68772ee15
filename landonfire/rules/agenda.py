"""Work through the stack of steps until the player must decide."""

from collections.abc import Callable

from ..world.components import Phase, Step
from ..world.entities import World
from ..world.reports import Asked, Report
from . import battle, events, french, phases, regiments, setup
from .endings import GameOver, check_endings
from .notation import Order
from .questions import CALLS, VERBS, question

STEPS: dict[str, Callable[[World, Step], None]] = {
    "set-up": setup.set_up,
    "check-endings": lambda world, step: check_endings(world, "set-up"),
    "phase": phases.begin_phase,
    "next-turn": phases.next_turn,
    "losses": regiments.share_losses,
    "battle": battle.begin_battle,
    "british-fire": battle.british_fire,
    "end-round": battle.end_round,
    "end-battle": battle.end_battle,
    "event": events.take_effect,
    "deal": events.deal,
    "march": french.march,
    "land": french.land,
    "welcome": french.welcome,
}


def advance(world: World, order: Order | None, until: Phase | None = None) -> tuple[Report, ...]:
    """Carry out a legal order, if any, and all that follows it, stopping short of `until`."""
    steps = world.progress.steps
    asked = steps[-1]
    stop = phases.phase_step(until) if until else None
    world.chance.revealed = False
    try:
        if order and order.general:
            # An order changes no general but its own; a step may change any.
            world.memo.pop(order.general, None)
            world.armies.pop(order.general, None)
            VERBS[order.verb].act(world, world.generals[order.general], order)
        elif order:
            CALLS[order.verb].act(world)
        while (work := STEPS.get(steps[-1].name)) and (stop is None or steps[-1] != stop):
            world.armies.clear()
            work(world, steps.pop())
        if steps[-1] is not asked and (new := question(world)):
            world.report(Asked("3.2", "question", new))
    except GameOver:
        pass
    reports = tuple(world.reports)
    world.reports.clear()
    return reports
