"""A scenario's triggers, traits, objectives and cards in a player's words, made from their data."""

from collections.abc import Mapping

from ...scenario.language import MOMENTS, Objective, Trait, Trigger
from ...scenario.schema import Ability, Asset, Event, Scenario
from ..cards.effects.rebels import capital_name
from ..cards.effects.story import stays_words
from ..cards.performing import script_words
from ..core.language.conditions import conditions_words

_ANYONE = {"general": "a general", "leader": "a leader", "expedition": "an expedition"}


def _sentence(scenario: Scenario, spec: Trigger | Trait, names: Mapping[str, str]) -> str:
    moment, nameable = MOMENTS[spec.when or ""]
    start = moment.format_map(names)
    if spec.once:
        start = "Once, " + start[0].lower() + start[1:].replace("each turn", "a turn")
    if spec.if_:
        start += f", if {conditions_words(scenario, spec.if_)}"
    return f"{start}: {script_words(scenario, spec.do, general='general' in nameable)}"


def trigger_words(scenario: Scenario, name: str) -> str:
    return _sentence(scenario, scenario.triggers[name], _ANYONE)


def trait_words(scenario: Scenario, name: str, owner: str, *, arrival: bool = True) -> str:
    """`owner` is the name to call him by. Without `arrival`, it leaves out how he comes."""
    trait = scenario.traits[name]
    parts = [
        f"The bands in his town need {trait.stiffens} more on the die." * bool(trait.stiffens),
        f"He rises where the {scenario.sides.french} next land." * (trait.sails and arrival),
    ]
    if trait.when:
        parts.append(_sentence(scenario, trait, _ANYONE | {"leader": owner, "expedition": owner}))
    return f"{trait.name}. {' '.join(filter(None, parts))}".strip()


def objective_words(scenario: Scenario, name: str) -> str:
    objective = scenario.objectives[name]
    result = "win" if objective.outcome == "victory" else "lose"
    return f"You {result} as soon as {conditions_words(scenario, objective.if_)}."


def verdict_words(scenario: Scenario, name: str) -> str:
    spec = scenario.verdicts[name]
    when = f"If you win while {conditions_words(scenario, spec.if_)}" if spec.if_ else "Otherwise"
    return f"{when}: “{spec.name}”" + f" ({spec.honours:+} honours)" * bool(spec.honours) + "."


def goal_words(scenario: Scenario, leader: str) -> str:
    goal, capital = scenario.leaders[leader].goal, capital_name(scenario)
    ways = {
        "capital": capital,
        "city": "the nearest city that is not Pillaged",
        "french": f"the {scenario.sides.french}, or with none ashore, for {capital}",
    }
    if goal not in ways:
        ways[goal] = f"{scenario.board.towns[goal].name}, and once that is Pillaged, for {capital}"
    return f"He makes for {ways[goal]}."


def leader_words(scenario: Scenario, name: str) -> list[str]:
    leader = scenario.leaders[name]
    return [
        *(trait_words(scenario, each, leader.name) for each in leader.traits),
        goal_words(scenario, name),
    ]


def means_words(
    scenario: Scenario, means: Asset | Ability, notes: Mapping[int, str] | None = None
) -> str:
    """Return what a card or an ability does. `notes` are for the effects of its `do` list."""
    then = script_words(scenario, means.do, general=True, notes=notes)
    return f"{means.effect.words(scenario)} {then}".strip()


def event_words(scenario: Scenario, event: Event) -> str:
    lines = [script_words(scenario, event.effects), stays_words(scenario, event.stays)]
    if event.choices:
        lines.append(f"Choose: {' or '.join(f'“{c.name}”' for c in event.choices.values())}.")
    return " ".join(filter(None, lines)) or "Nothing happens."


def marks(scenario: Scenario, track: str) -> list[tuple[int, str, str]]:
    """Each value of a track at which a trigger or an objective begins to hold: that value, its
    name, and what it does.
    """
    found = []
    rules: list[tuple[Trigger | Objective, str]] = [
        (each, trigger_words(scenario, n)) for n, each in scenario.triggers.items()
    ]
    rules += [(each, objective_words(scenario, n)) for n, each in scenario.objectives.items()]
    for rule, words in rules:
        for each in rule.if_:
            if each.count and each.track == track:
                value = each.at_most if each.at_least is None else each.at_least
                found.append((value or 0, rule.name or "", words))
    return sorted(found, key=lambda mark: mark[0])
