"""Hand the top step to its system, again and again, until the player must decide."""

from collections import Counter

from ...scenario.phrasing import listed
from ...world.progress import Phase, Step
from ...world.reports import Asked, Report
from ...world.world import World
from ..core.endings import GameOver
from ..core.orders import Order
from ..core.ruleset import Ruleset
from .phases import phase_step
from .questions import is_still_open, question

MOST_STEPS = 5000  # between two decisions; a turn of 1796 takes about 30


class EndlessChain(RuntimeError):
    """A scenario's triggers set each other off without end. The order was not carried out."""


def advance(
    world: World, order: Order | None, until: Phase | None = None, floor: int = 0
) -> tuple[Report, ...]:
    """Carry out a legal order, if any, and all that follows it. It stops short of `until`, and
    when no more than `floor` steps are left.
    """
    rules: Ruleset = world.ruleset
    steps, told, heard = world.progress.steps, world.reports, 0
    asked, taken = steps[-1], []
    world.chance.revealed = False
    try:
        if order:
            answers = rules.questions[asked.name]
            if general := order.general:
                answers.verb_named[order.verb].act(world, world.generals[general], order)
            else:
                answers.army_wide_verb_named[order.verb].act(world, order)
        while True:
            while heard < len(told):  # what the reacting systems report is news too
                world.news, heard = told[heard:], len(told)
                world.process()
            step = steps[-1]
            if (
                step.name == "orders"
                or len(steps) <= floor
                or (until and step == phase_step(until))
            ):
                break
            if work := rules.steps.get(step.name):
                taken.append(steps.pop())
                work(world, step)
                if len(taken) > MOST_STEPS:
                    raise EndlessChain(_endless_chain_message(taken))
            elif world.scenario.format < 2 or is_still_open(world, step):
                break
            else:
                steps.pop()
        if steps[-1] is not asked and (new := question(world)):
            world.report(Asked("3.2", "question", new))
    except GameOver:
        pass
    reports = tuple(told)
    told.clear()
    return reports


def _endless_chain_message(taken: list[Step]) -> str:
    recent = taken[-MOST_STEPS // 2 :]
    causes = Counter(
        s.who if s.name == "do" else f"event:{s.who}" for s in recent if s.name in ("do", "event")
    )
    names = listed([cause.replace(":", "s.", 1) for cause in sorted(causes)][:12])
    return f"{names} never stop setting each other off; add a condition, or `once = true`"
