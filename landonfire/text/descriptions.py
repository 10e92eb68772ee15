"""Cards, pieces and odds in a player's words, with the numbers of the scenario in play."""

from collections.abc import Iterator, Mapping
from statistics import median

from ..rules.queries import AttackOdds, BattleOdds, Preview, script_words, tactic_words
from ..scenario import Scenario
from ..scenario.language import Course
from ..scenario.phrasing import counted, listed, odds_words, percent
from ..scenario.schema import Asset, Event
from ..world.progress import Outcome
from .glossary import capital, town
from .scenario_rules import (
    card_or_ability_words,
    conditions_words,
    reaction_words,
    trait_words,
    weakness_words,
)


def outcome(ending: Outcome) -> str:
    return ending.replace("-", " ").capitalize()


def card(scenario: Scenario, asset: Asset, notes: Mapping[int, str] | None = None) -> str:
    shells = asset.rule == "infrastructure-damage" and asset.effect.kind == "against-french"
    words = card_or_ability_words(scenario, asset, notes) + " Gone once played." * asset.once
    return f"{words} Or shell a city." if shells else words


def traits(scenario: Scenario, general: str) -> list[str]:
    return [*gifts(scenario, general), *weaknesses(scenario, general)]


def _pacifies(scenario: Scenario, general: str, *, dearer: bool) -> list[str]:
    cost = scenario.generals[general].pacify_cost
    applies = cost is not None and (cost > scenario.costs.pacify) == dearer
    return [f"Pacifies for {cost} AP."] if applies else []


def weaknesses(scenario: Scenario, general: str) -> list[str]:
    commander, lines = scenario.generals[general], _pacifies(scenario, general, dearer=True)
    usual = median(each.regiments for each in scenario.generals.values())
    if scenario.staff and commander.regiments < usual:
        lines.append("Has a small army.")
    if commander.ap < 0:
        lines.append(f"Musters {-commander.ap} AP fewer.")
    if commander.raw and scenario.battle:
        lines.append(f"Starts with {counted(commander.raw, 'raw regiment')}.")
    if weakness := commander.weakness:
        words = weakness_words(scenario, weakness)
        lines.append(f"{weakness.name}. {words}" if weakness.name else words)
    return lines


def reform(scenario: Scenario, name: str) -> str:
    spec, parts = scenario.reforms[name], []
    if spec.rule:
        parts.append(reaction_words(scenario, spec.rule))
    if tactic := scenario.tactics.get(spec.tactic or ""):
        parts.append(f"A tactic for every round, {tactic.name}. {tactic_words(scenario, tactic)}")
    if spec.do:
        parts.append(f"At once: {script_words(scenario, spec.do)}")
    return " ".join(parts)


def gifts(scenario: Scenario, general: str) -> list[str]:
    commander, lines = scenario.generals[general], []
    if not commander.suffers_attrition:
        lines.append("Suffers no attrition.")
    lines += _pacifies(scenario, general, dearer=False)
    if commander.ap > 0:
        lines.append(f"Musters {commander.ap} AP more.")
    if commander.free_links:
        lines.append(f"Marches {counted(commander.free_links, 'link')} a turn for 0 AP.")
    if ability := commander.ability:
        price = f", for {ability.cost} AP" if ability.cost and scenario.staff else ""
        lines.append(f"{ability.name}{price}: {card_or_ability_words(scenario, ability)}")
    if scenario.battle and (tactic := scenario.tactics.get(commander.tactic or "")):
        lines.append(f"In battle, {tactic.name}. {tactic_words(scenario, tactic)}")
    return lines


def only_if(scenario: Scenario, card: Event) -> str:
    return f"It comes only if {conditions_words(scenario, card.if_)}." if card.if_ else ""


def course(scenario: Scenario, spec: Course) -> tuple[str, str]:
    """Return the name of a dilemma's course with any condition, and what the course does."""
    only = f", if {conditions_words(scenario, spec.if_)}" if spec.if_ else ""
    return f"“{spec.name}”{only}:", script_words(scenario, spec.do) or "Nothing happens."


def emblem_of(event: Event) -> str:
    """Return the emblem that stands in for an event that has no vignette."""
    if event.effects:
        return event.effects[0].picture()
    return "ship" if event.stays and event.stays.no_sailing else "letter"


def faction(scenario: Scenario, name: str) -> list[str]:
    spec = scenario.factions[name]
    habits = {
        "march": f"From Pillaged towns they march on {capital(scenario)}.",
        "evade": "After the risings, bands in or next to a town with an army fall back a link.",
        "spread": "Each rising spreads to a neighbouring town.",
        "flock": "After each rising, more flock to the most crowded country town.",
    }
    never = ", never in a city" if spec.rural else ""
    lines = [
        f"A die of {spec.discipline} or more disperses a band.",
        f"They rise {counted(spec.rising, 'band')} at a time{never}.",
    ]
    if spec.habit and spec.habit.kind in habits:
        lines.append(habits[spec.habit.kind])
    if spec.habit and spec.habit.do:
        lines.append(f"After each rising: {script_words(scenario, spec.habit.do)}")
    return lines


def expedition(scenario: Scenario, name: str, *, ashore: bool = False) -> list[str]:
    spec = scenario.expeditions[name]
    ports = " or ".join(town(scenario, port) for port, weight in spec.ports.items() if weight)
    arrives, pace = "Enters" if spec.overland else "Lands", f"{counted(spec.speed, 'link')} a turn"
    toll = (
        "At full strength, a round costs you about"
        if "combat-sequence" in scenario.rules
        else "Each round that he survives costs you"
    )
    fighting = f"Hit on {spec.hit_on} or more. {toll} {counted(spec.consequences, 'regiment')}."
    if scenario.battle and spec.intents:
        fighting = spec.style or f"He has {counted(len(spec.intents), 'intent')}."
    return [
        fighting,
        f"Marches {pace}." if ashore else f"{arrives} at {ports}, then marches {pace}.",
        *expedition_habits(scenario, name),
    ]


def expedition_habits(scenario: Scenario, expedition: str) -> Iterator[str]:
    """Yield what an expedition does besides arriving, marching and fighting."""
    spec, factions = scenario.expeditions[expedition], scenario.factions
    welcome = [f"{factions[f].name} ({counted(n, 'band')})" for f, n in spec.rising.items() if n]
    if spec.turn:
        yield f"He {'sets out' if spec.overland else 'sails'} in turn {spec.turn}."
    if welcome:
        yield f"{listed(welcome)} rise where he arrives."
    if spec.target:
        yield expedition_goal(scenario, expedition)
    if spec.march_losses:
        yield f"Loses {counted(spec.march_losses, 'regiment')} at each link, down to {spec.least}."
    trail = ["a Pillaged marker"] if spec.leaves_marker else []
    for faction, bands in spec.leaves_bands.items():
        if bands:
            some = "a band" if bands == 1 else f"{bands} bands"
            trail.append(f"{some} of {factions[faction].name}")
    if trail:
        yield f"Leaves {listed(trail)} in each town behind him."
    yield from (trait_words(scenario, trait, spec.name) for trait in spec.traits)


def expedition_goal(scenario: Scenario, expedition: str) -> str:
    target = scenario.expeditions[expedition].target
    first = f"{town(scenario, target)}, and then on " if target else ""
    return f"He marches on {first}{capital(scenario)}."


def attack(odds: AttackOdds) -> str:
    bands = len(odds.dispersed) - 1
    dice = counted(odds.dice, "die", "dice") + (f" at +{odds.bonus}" if odds.bonus else "")
    start = f"Attack, {dice}: {percent(odds.clears)} to disperse"
    if bands == 1:
        return f"{start} the band."
    every = "both" if bands == 2 else f"all {bands}"
    return f"{start} {every}; {odds.mean:.1f} on average."


def battle(odds: BattleOdds) -> str:
    chance = odds_words(odds.victory, estimated=odds.estimated)
    worn = f", and leaving them {odds.mean_french_left:.1f}" if odds.victory < 0.5 else ""
    how = "in one day at best" if odds.is_a_day else "fought to the end"
    return (
        f"Battle, {how}: {chance} to win, losing {odds.mean_losses:.1f} of "
        f"{counted(odds.regiments, 'regiment')} on average{worn}."
    )


def odds(preview: Preview, *, changes_only: bool = False) -> list[str]:
    """Describe a preview's odds, or with `changes_only`, those that the order changes."""
    lines = []
    if (now := preview.attack) and not (changes_only and now == preview.attack_before):
        before = preview.attack_before if changes_only else None
        lines.append(attack(now) + (f" Without it: {percent(before.clears)}." if before else ""))
    if (fight := preview.battle) and not (changes_only and fight == preview.battle_before):
        was = preview.battle_before if changes_only else None
        lines.append(battle(fight) + (f" Without it: {percent(was.victory)}." if was else ""))
    return lines
