"""Check that steps and crowds which came from a file can be played."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ...scenario.faults import unknown
from ...scenario.schema import Scenario
from ...scenario.validation import Misfit
from ...scenario.value_types import MOST_BANDS, MOST_DICE
from ...world.progress import Step
from ...world.world import World
from ..armies.battle import is_in_a_round
from ..core.language.effects import subject_name
from ..core.ruleset import rules_in
from ..ruleset import ruleset_of
from ..turn.questions import legal_orders

_MOST_PILED = 50


def crowding_fault(factions: Iterable[str]) -> str | None:
    """Return why a town has too many bands, if it has. A mixed crowd's odds take too long."""
    counts = Counter(factions)
    if counts.total() > (MOST_BANDS if len(counts) > 2 else _MOST_PILED):
        return f"a town holds at most {MOST_BANDS} bands, or {_MOST_PILED} of one or two factions"
    return None


def step_faults(world: World) -> Iterator[str]:
    steps = world.progress.steps
    if bool(steps) == bool(world.progress.outcome):
        yield "a game has steps left to take until it has an outcome, and none after"
    elif steps and steps[0].name not in ("phase", "next-turn"):
        yield "the last step must lead on to a phase"
    to_come = [step for step in steps if step.name != "check-endings"]
    for place, step in enumerate(to_come, 1):
        # A trigger can come between a question and its answer, and may leave it moot.
        if (
            step.name in rules_in(world).questions
            and world.scenario.format >= 2
            and place < len(to_come)
        ):
            if not _names_what_exists(world, step):
                yield f"the step {step.name[:40]!r} does not fit this position"
        elif not _fits(world, step) or (
            step.name in rules_in(world).questions and not _is_asked_in_turn(world, place, to_come)
        ):
            yield f"the step {step.name[:40]!r} does not fit this position"


def _is_asked_in_turn(world: World, place: int, steps: list[Step]) -> bool:
    """Tell whether a question comes next, or is the orders waiting under one that they raised."""
    above = [step.name in rules_in(world).questions for step in steps[place:]]
    return not above or (
        steps[place - 1].name == "orders"
        and above[-1]
        and sum(above) == 1
        and steps[-1].name != "orders"
    )


def _names_what_exists(world: World, step: Step) -> bool:
    scenario = world.scenario
    tables = {
        "leader": scenario.leaders,
        "expedition": scenario.expeditions,
        "faction": scenario.factions,
    }
    return (not step.town or step.town in world.board.towns) and all(
        (name := subject_name(step.subject, what)) == "" or name in table
        for what, table in tables.items()
    )


def _fits(world: World, step: Step) -> bool:
    rules = rules_in(world)
    is_valid = rules.validators.get(step.name)
    if not (is_valid and _names_what_exists(world, step) and is_valid(world, step)):
        return False
    if step.name not in rules.questions:
        return not step.arm or is_in_a_round(world, step)
    asked = world.copy()
    asked.progress.steps[:] = [step]
    return bool(legal_orders(asked))


def chit_faults(scenario: Scenario, stated: Mapping[str, Mapping[str, int]]) -> Iterator[Misfit]:
    board, kinds = scenario.board, ruleset_of(scenario).chits
    places = {
        "town": [*board.towns],
        "city": [*board.cities],
        "army": [*scenario.generals, *scenario.expeditions],
    }
    for kind, numbers in stated.items():
        if kind not in kinds:
            yield ("chits", kind), f"{unknown('chit', kind, kinds)} (is its optional rule on?)"
            continue
        for on in numbers:
            if on not in places[what := kinds[kind].lies_on]:
                yield ("chits", kind, on), unknown(what, on, places[what])
            elif what == "army" and numbers[on] > MOST_DICE:
                yield ("chits", kind, on), f"should be at most {MOST_DICE}"
