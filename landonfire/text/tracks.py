"""Sentences about tracks: their marks, what moves them, and what an order would do to them."""

from typing import NamedTuple

from ..rules.queries import OWN_EFFECT, Consequences, Shift, View
from ..scenario import Scenario
from ..scenario.language import Objective, Trigger
from ..scenario.phrasing import listed
from .scenario_rules import objective_words, trigger_words

_SOME_COURSES = "some courses of dilemmas"


class TrackMark(NamedTuple):
    """A value of a track at which a trigger or an objective begins to hold."""

    value: int
    name: str
    words: str
    rising: bool  # It holds from this value up, or else from this value down.
    outcome: str  # "victory" or "defeat" for an objective, and "" for a trigger.

    def holds(self, value: int) -> bool:
        return value >= self.value if self.rising else value <= self.value

    def __str__(self) -> str:
        return f"{self.name}. {self.words}" if self.name else self.words


def marks_of(scenario: Scenario, track: str) -> list[TrackMark]:
    """Return the marks on a track, the lowest first."""
    rules: list[tuple[Trigger | Objective, str, str]] = [
        *((each, trigger_words(scenario, n), "") for n, each in scenario.triggers.items()),
        *((o, objective_words(scenario, n), o.outcome) for n, o in scenario.objectives.items()),
    ]
    marks = []
    for rule, words, outcome in rules:
        for each in rule.if_:
            if each.count and each.track == track:
                rising = each.at_least is not None
                value = each.at_least if rising else each.at_most
                marks.append(TrackMark(value or 0, rule.name or "", words, rising, outcome))
    return sorted(marks, key=lambda mark: mark.value)


def movers_of(scenario: Scenario, track: str) -> list[str]:
    """Return sentences that say what raises a track and what lowers it."""
    effects = {cause: list(script) for cause, script in scenario.scripts.items()}
    for name, card in scenario.assets.items():
        effects[f"card:{name}"].append(card.effect)
    for name, general in scenario.generals.items():
        if general.ability:
            effects[f"ability:{name}"].append(general.ability.effect)
    shifts = [
        (cause, effect.by)
        for cause, script in effects.items()
        for effect in script
        if isinstance(effect, Shift) and effect.track == track
    ]
    lines = []
    for verb, sign in (("Raised", 1), ("Lowered", -1)):
        causes = [cause for cause, by in shifts if by * sign > 0]
        if names := [_mover(scenario, c) for c in causes if not c.startswith("trigger:")]:
            vague_last = sorted(set(names), key=lambda name: (name == _SOME_COURSES, name))
            lines.append(f"{verb} by {listed(vague_last)}.")
    triggers = dict.fromkeys(cause for cause, _ in shifts if cause.startswith("trigger:"))
    return [trigger_words(scenario, cause.removeprefix("trigger:")) for cause in triggers] + lines


def _mover(scenario: Scenario, cause: str) -> str:
    kind, _, name = cause.partition(":")
    if kind == "trait":
        names = [each.name for each in scenario.leaders.values() if name in each.traits]
        names += [each.name for each in scenario.expeditions.values() if name in each.traits]
        return f"{cause_name(scenario, cause)} ({', '.join(names) or 'a trait'})"
    if kind in ("design", "in-each", "thwarted"):
        return "some designs"
    return _SOME_COURSES if kind == "choice" else cause_name(scenario, cause)


def cause_name(scenario: Scenario, cause: str) -> str:
    """Return the name of whatever owns a list of effects, such as `card:amnesty`."""
    kind, _, name = cause.partition(":")
    match kind:
        case "card":
            return scenario.assets[name].name
        case "ability" if ability := scenario.generals[name].ability:
            return f"{scenario.generals[name].name}'s {ability.name}"
        case "event" | "choice":
            return scenario.events[name.partition(".")[0]].name
        case "tactic":
            return scenario.tactics[name].name
        case "intent":
            return scenario.intents[name].name
        case "enacted":
            return scenario.reforms[name].name
        case "design" | "in-each" | "thwarted":
            return scenario.designs[name].name
        case "habit":
            return f"a rising of the {scenario.factions[name].name}"
    return trigger_or_trait_name(scenario, cause) or name.replace("-", " ").capitalize()


class TrackMove(NamedTuple):
    """What an order does to a track. Chance or a later choice may leave a range of values."""

    name: str
    before: int
    least: int
    most: int
    others: list[str]  # Whatever else moves it meanwhile.
    reached: list[TrackMark]  # The marks that it is sure to bring into force.
    left: list[TrackMark]

    @property
    def after(self) -> str:
        if self.least == self.most:
            return str(self.most)
        return f"between {self.least} and {self.most}"

    def __str__(self) -> str:
        others = listed([f"“{each}”" for each in self.others])
        start = f"{self.name}, also moved by {others}," if others else self.name
        if self.before == self.least == self.most:
            return f"{start} stays at {self.before}."
        if self.least != self.most:
            return f"{start} is at {self.before}, and will end {self.after}."
        return f"{start} goes from {self.before} to {self.after}."


def track_moves(view: View, result: Consequences) -> list[TrackMove]:
    """Return each track that a card, an ability or a course moves, or that it holds in place."""
    scenario, found = view.scenario, []
    for track, (least, most) in result.tracks.items():
        before, others = view.tracks[track], [cause_name(scenario, c) for c in result.movers[track]]
        if others or not before == least == most:
            marks = marks_of(scenario, track)
            passed = [m for m in marks if m.holds(least) == m.holds(most) != m.holds(before)]
            reached = [mark for mark in passed if mark.holds(most)]
            left = [mark for mark in passed if mark.holds(before)]
            name = scenario.tracks[track].name
            found.append(TrackMove(name, before, least, most, others, reached, left))
    return found


def mark_warnings(view: View, result: Consequences) -> list[str]:
    """Return a warning for each mark that an order would bring into force."""
    return [
        f"{move.name} goes to {move.after}: {mark}"
        for move in track_moves(view, result)
        for mark in move.reached
    ]


def short_warning(view: View, result: Consequences) -> str:
    """Return the gravest warning in a few words, for the face of a card."""
    reached = [(move, mark) for move in track_moves(view, result) for mark in move.reached]
    if result.loses:
        return "This loses the game"
    if not reached:
        return result.shortfalls.get(OWN_EFFECT, "").capitalize()
    move, mark = reached[-1]
    return f"{move.name} reaches {mark.value}"


def trigger_or_trait_name(scenario: Scenario, cause: str) -> str:
    """Return the name of the trigger or trait that caused a report, or "" if neither did."""
    kind, _, name = cause.partition(":")
    if not (spec := scenario.reactions.get(cause)):
        return ""
    return spec.name or (scenario.reforms[name].name if kind == "reform" else "")
