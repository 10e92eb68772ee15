"""Carrying effects out: one that a general aims, or a list of them, step by step."""

from collections.abc import Iterable, Iterator, Mapping

from ...scenario.effects import Effect
from ...scenario.schema import Scenario
from ...world.pieces import General
from ...world.progress import Step
from ...world.world import World
from ..core.language.effects import Aims, Occasion, schedule_script, subject_name
from ..core.systems import System, step
from ..core.verbs import RefusalReason
from .effects.rebels import capital_name

NEEDS_TOWN = RefusalReason("{rule}", "{means} needs a town")
TAKES_NO_TOWN = RefusalReason("{rule}", "{means} takes no town")


def aim_refusal(world: World, general: General, effect: Effect, town: str) -> RefusalReason:
    """Return why an effect cannot be aimed at this town."""
    barred: Aims = (
        effect.target_refusal(world, general, town)
        if effect.aimed and town
        else effect.aims(world, general)
    )
    if isinstance(barred, RefusalReason):
        return barred
    return NEEDS_TOWN if effect.aimed else TAKES_NO_TOWN


def run_aimed_effect(
    world: World, general: General, effect: Effect, town: str, rule: str, cause: str
) -> None:
    """Carry out a card or an ability whose aim is valid, and schedule its further effects."""
    town, subject = town or general.town, f"general:{general.id}"
    if world.scenario.scripts[cause]:
        schedule_script(world, cause, town, subject)
    if not effect.waits:
        effect.act(world, Occasion(rule, cause, general, town, subject))


def run_scripted_effect(world: World, step: Step, rule: str, cause: str) -> None:
    """Carry out an effect that nobody aims. It takes the nearest aim, or with none is skipped."""
    effect, name = world.scenario.scripts[cause][step.number], subject_name(step.subject, "general")
    if effect.personal and not name:
        each = (
            step._replace(subject=f"{step.subject} general:{g}".strip()) for g in world.generals
        )
        world.schedule(*each)
        return
    general = world.generals.get(name)
    if general or not effect.personal:
        aims = effect.aims(world, general)
        if not isinstance(aims, RefusalReason):
            town = step.town
            if effect.aimed:
                origin = general.town if general and effect.personal else world.board.capital
                town = min(aims, key=world.board.distances(origin).__getitem__)
            effect.act(world, Occasion(rule, cause, general, town, step.subject))


def script_sentences(
    scenario: Scenario,
    effects: Iterable[Effect],
    *,
    general: bool = False,
    notes: Mapping[int, str] | None = None,
) -> Iterator[str]:
    """Yield a sentence for each effect, with any note for its place in brackets.

    `general` says that one is named, who has the personal effects to himself.
    """
    for place, effect in enumerate(effects):
        words, asides = effect.words(scenario), ""
        if effect.personal and not general:
            predicate = effect.predicate(scenario)
            words = f"Each general {predicate}." if predicate else f"Each general: {words}"
        if effect.aimed:
            asides += f", the nearest to {'him' if effect.personal else capital_name(scenario)}"
        if notes and place in notes:
            asides += f" ({notes[place]})"
        yield f"{words.removesuffix('.')}{asides}." if asides else words


def script_words(scenario: Scenario, effects: Iterable[Effect], *, general: bool = False) -> str:
    return " ".join(script_sentences(scenario, effects, general=general))


_RULES = {"choice": "11.4", "card": "10", "ability": "3.13", "habit": "8.1"}


class EffectSystem(System):
    """The effects of a choice, a trigger, a trait, a card or a habit follow one by one."""

    @step("do", lambda world, step: step.number < len(world.scenario.scripts.get(step.who, ())))
    def do(self, world: World, step: Step) -> None:
        run_scripted_effect(world, step, _RULES.get(step.who.partition(":")[0], "11.5"), step.who)
