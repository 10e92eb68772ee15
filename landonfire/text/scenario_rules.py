"""A scenario's triggers, traits, objectives and cards in a player's words, made from their data."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..rules.queries import (
    OWN_EFFECT,
    View,
    script_sentences,
    script_words,
    stays_words,
    traits_in_force,
)
from ..scenario.language import HERE, MOMENTS, NAMEABLE, Condition, Trait, Trigger
from ..scenario.phrasing import listed
from ..scenario.schema import Ability, Asset, Event, Scenario
from . import glossary

_ANYONE = {"general": "a general", "leader": "a leader", "expedition": "an expedition"}


def _sentence(scenario: Scenario, spec: Trigger | Trait, names: Mapping[str, str]) -> str:
    moment, nameable = MOMENTS[spec.when or ""]
    start = moment.format_map(names)
    for_each = isinstance(spec, Trigger) and spec.each_general
    if for_each and "general" not in nameable:
        start += ", for each general there" if "town" in nameable else ", for each general"
    if spec.if_:
        start += f", if {conditions_words(scenario, spec.if_)}"
    does = script_words(scenario, spec.do, general=for_each or "general" in nameable)
    return f"{start}, once only: {does}" if spec.once else f"{start}: {does}"


def trigger_words(scenario: Scenario, name: str) -> str:
    return _sentence(scenario, scenario.triggers[name], _ANYONE)


def reaction_words(scenario: Scenario, spec: Trigger) -> str:
    """Describe the trigger of a reform or an adversary."""
    return _sentence(scenario, spec, _ANYONE)


def weakness_words(scenario: Scenario, spec: Trigger) -> str:
    moment, nameable = MOMENTS[spec.when]
    start = moment.format_map(_ANYONE | {"general": "he"})
    start += " in his town" if "town" in nameable and "general" not in nameable else ""
    start += f", if {conditions_words(scenario, spec.if_)}" if spec.if_ else ""
    start += ", once only" if spec.once else ""
    return f"{start}: {script_words(scenario, spec.do, general=True)}"


def trait_words(scenario: Scenario, name: str, owner: str, *, arrival: bool = True) -> str:
    """Describe a trait of the person called `owner`. `arrival` includes how he enters the game."""
    trait = scenario.traits[name]
    parts = [f"{trait.name}."]
    if trait.stiffens:
        parts.append(f"The bands in his town need {trait.stiffens} more on the die.")
    if trait.sails and arrival:
        parts.append(f"He rises where the {scenario.sides.french} next land.")
    if trait.when:
        parts.append(_sentence(scenario, trait, _ANYONE | {"leader": owner, "expedition": owner}))
    return " ".join(parts)


def objective_words(scenario: Scenario, name: str) -> str:
    objective = scenario.objectives[name]
    result = "win" if objective.outcome == "victory" else "lose"
    return f"You {result} as soon as {conditions_words(scenario, objective.if_)}."


def verdict_words(scenario: Scenario, name: str) -> str:
    spec = scenario.verdicts[name]
    when = f"If you win while {conditions_words(scenario, spec.if_)}" if spec.if_ else "Otherwise"
    honours = f" ({spec.honours:+} honours)" if spec.honours else ""
    return f"{when}: “{spec.name}”{honours}."


def goal_words(scenario: Scenario, leader: str) -> str:
    goal, capital = scenario.leaders[leader].goal, glossary.capital(scenario)
    ways = {
        "capital": capital,
        "city": "the nearest city that is not Pillaged",
        "french": f"the {scenario.sides.french}, or with none ashore, for {capital}",
    }
    if goal not in ways:
        ways[goal] = f"{scenario.board.towns[goal].name}, and once that is Pillaged, for {capital}"
    aside = ", but turns aside for a design" if scenario.adversaries else ""
    return f"He makes for {ways[goal]}{aside}."


def leader_words(scenario: Scenario, name: str) -> list[str]:
    leader = scenario.leaders[name]
    return [
        *(trait_words(scenario, each, leader.name) for each in leader.traits),
        goal_words(scenario, name),
    ]


def card_or_ability_words(
    scenario: Scenario, means: Asset | Ability, notes: Mapping[int, str] | None = None
) -> str:
    """Return what a card or an ability does. `notes` are its effects' shortfalls."""
    then = script_sentences(scenario, means.do, general=True, notes=notes)
    own = means.effect.words(scenario)
    if notes and OWN_EFFECT in notes:
        own = f"{own.removesuffix('.')} ({notes[OWN_EFFECT]})."
    return " ".join([own, *then])


def only_asks(event: Event) -> bool:
    """Tell whether an event does nothing but put its dilemma."""
    return bool(event.choices) and not (event.effects or event.stays)


def event_words(scenario: Scenario, event: Event) -> str:
    lines = [script_words(scenario, event.effects), stays_words(scenario, event.stays)]
    if event.choices:
        lines.append(f"Choose: {' or '.join(f'“{c.name}”' for c in event.choices.values())}.")
    return " ".join(filter(None, lines)) or "Nothing happens."


def _places(scenario: Scenario, places: Sequence[str]) -> str:
    known = {**scenario.board.provinces, HERE: "that town"}
    names = [glossary.town(scenario, p) if p in scenario.board.towns else known[p] for p in places]
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _bounds(condition: Condition) -> tuple[str, int]:
    """Return a condition's range in words, and the number that its noun must agree with."""
    least, most = condition.at_least, condition.at_most
    if least is not None and most is not None:
        return (f"exactly {most}" if least == most else f"{least} to {most}"), most
    if most is not None:
        return ("no", 1) if most == 0 else (f"at most {most}", most)
    return f"at least {least}", least or 0


def condition_words(scenario: Scenario, condition: Condition) -> str:
    least, most = condition.at_least, condition.at_most
    if not condition.count:
        tables: tuple[Mapping[str, Any], ...] = (
            scenario.generals,
            scenario.leaders,
            scenario.expeditions,
            scenario.factions,
            scenario.assets,
            scenario.events,
            scenario.tracks,
        )
        parts = [
            f"the {what} is {table[name].name}"
            for what, table in zip(NAMEABLE, tables, strict=True)
            if (name := getattr(condition, what))
        ]
        if condition.town:
            parts.append(f"it is in {_places(scenario, condition.town)}")
        return listed(parts)
    if condition.count in ("turn", "track"):
        start = f"{scenario.tracks[condition.track].name} is" if condition.track else "it is turn"
        later, earlier = ("more", "less") if condition.track else ("later", "earlier")
        if least is None:
            return f"{start} {most} or {earlier}"
        if most is None:
            return f"{start} {least} or {later}"
        return f"{start} {least}" if least == most else f"{start} {least} to {most}"
    if condition.leader:
        taken = "has been" if condition.admits(1) else "has not been"
        return f"{scenario.leaders[condition.leader].name} {taken} captured"
    if (condition.count, condition.in_, least, most) == ("pillaged", ("here",), 1, None):
        return "that town is Pillaged"
    bounds, number = _bounds(condition)
    where = f" in {_places(scenario, condition.in_)}" if condition.in_ else ""
    french, verb = glossary.french(scenario), "is" if number == 1 else "are"
    faction = f" of {scenario.factions[condition.faction].name}" if condition.faction else ""
    one, many, state = {
        "pillaged": ("town", "towns", ""),
        "bands": (f"band{faction}", f"bands{faction}", "on the board"),
        "plots": ("plot", "plots", "afoot"),
        "leaders": ("leader", "leaders", "in the field"),
        "captured": ("leader", "leaders", "captured"),
        "generals": ("general", "generals", "left"),
        "regiments": ("regiment of yours", "regiments of yours", "left"),
        "french": (f"{french} army", f"{french} armies", "ashore"),
        "fleets": ("expedition", "expeditions", "at sea"),
        "landed": (f"{french} army", f"{french} armies", "ashore or destroyed"),
        "destroyed": (f"{french} army", f"{french} armies", "destroyed"),
    }[condition.count]
    things = f"{bounds} {one if number == 1 else many}"
    return f"{things} {verb}{where or ' ' + state}" if state else f"{things}{where} {verb} Pillaged"


def conditions_words(scenario: Scenario, conditions: Iterable[Condition]) -> str:
    return listed([condition_words(scenario, each) for each in conditions])


def leader_lines(view: View, name: str) -> list[str]:
    """Return the traits and the goal of a leader who is at large, as far as they still matter."""
    scenario, lines = view.scenario, []
    for each in traits_in_force(view, name):
        trait = scenario.traits[each]
        # How he arrives is told by his piece while he is awaited, and is past afterwards.
        if trait.when or trait.stiffens:
            lines.append(trait_words(scenario, each, scenario.leaders[name].name, arrival=False))
    return [*lines, goal_words(scenario, name)]
