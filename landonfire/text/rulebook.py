"""The rulebook in data/rulebook.txt, with a scenario's names and numbers.

A block that starts with `#` is a heading, with `@` a roster, with `?RULE` an optional rule, and
with `if:NAME` is shown only to a scenario that uses that. `<these|those>` are words for the screen
and for paper, and `*these*` open a paragraph in bold.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import Any, Literal, NamedTuple

from ..rules.queries import every_effect, ruleset_of
from ..scenario import Scenario
from ..scenario.board import Table
from ..scenario.language import Plots
from ..scenario.resources import shipped
from ..scenario.schema import Event
from ..scenario.values import parse_dice
from ..scenario.words import counted, listed
from . import glossary, wording
from .language import event_words, leader_words, objective_words, trigger_words, verdict_words
from .story import marks_of, movers_of


class Block(NamedTuple):
    """A paragraph. Its `name` is the words in bold that open it, if any."""

    kind: Literal["heading", "rule", "entry"]
    text: str
    anchor: str
    name: str = ""
    history: str = ""


class _Counting(Formatter):
    """`{number:regiment}` reads as "1 regiment" or "2 regiments"; `die/dice` gives both forms."""

    def format_field(self, value: Any, format_spec: str) -> Any:
        return counted(value, *format_spec.split("/")) if format_spec else str(value)


def _weights(scenario: Scenario, table: Table, whose: str = "their") -> str:
    board = scenario.board
    parts = [f"{board.towns[town].name} {weight:g}" for town, weight in table.towns.items()]
    for name, weight in (("cities", table.cities), ("towns next to a city", table.near_cities)):
        parts += [] if weight is None else [f"{name} {weight:g}"]
    parts += [f"{board.provinces[name]} {weight:g}" for name, weight in table.provinces.items()]
    return f"The weights of {whose} table: {', '.join(parts)}."


def _entries(scenario: Scenario, roster: str) -> Iterator[tuple[str, list[str], str, str]]:
    """Of each general, card or the like: its name, what it does, its history and its anchor."""
    match roster:
        case "generals":
            for name, general in scenario.generals.items():
                lines = [
                    f"{counted(general.regiments, 'regiment')}.",
                    *wording.traits(scenario, name),
                ]
                yield general.name, lines, general.history, general.rule
        case "expeditions":
            for name, army in scenario.expeditions.items():
                lines = [
                    f"{counted(army.regiments, 'regiment')}.",
                    *wording.expedition(scenario, name),
                ]
                yield army.name, lines, army.history, ""
        case "factions":
            for name, faction in scenario.factions.items():
                lines = [f"{counted(faction.bands, 'band')}.", *wording.faction(scenario, name)]
                yield faction.name, [*lines, _weights(scenario, faction.table)], faction.history, ""
        case "events":
            for event in scenario.events.values():
                copies = f" (×{event.copies})" * bool(event.copies)
                yield event.name + copies, _event(scenario, event), event.history, ""
        case "assets":
            for card in scenario.assets.values():
                lines = [wording.card(scenario, card)]
                yield f"{card.name} (×{card.copies})", lines, card.history, ""
        case _:
            yield from _story(scenario, roster)


def _event(scenario: Scenario, event: Event) -> list[str]:
    lines = [wording.only_if(scenario, event)] * bool(event.if_) + [event_words(scenario, event)]
    return lines + [" ".join(wording.course(scenario, each)) for each in event.choices.values()]


def trigger_name(scenario: Scenario, name: str) -> str:
    return scenario.triggers[name].name or name.replace("-", " ").capitalize()


def _story(scenario: Scenario, roster: str) -> Iterator[tuple[str, list[str], str, str]]:
    match roster:
        case "leaders":
            for name, leader in scenario.leaders.items():
                lines = [f"Of the {scenario.factions[leader.faction].name}."]
                lines += [f"He rises in turn {leader.turn}."] * bool(leader.turn)
                lines += leader_words(scenario, name)
                lines += [_weights(scenario, leader.table, "his")] if leader.table else []
                yield leader.name, lines, leader.history, ""
        case "tracks":
            for name, track in scenario.tracks.items():
                lines = [f"From {track.least} to {track.most}, starting at {track.start}."]
                lines += movers_of(scenario, name)
                lines += [f"At {mark.value}: {mark}" for mark in marks_of(scenario, name)]
                yield track.name, lines, track.history, ""
        case "triggers":
            for name, trigger in scenario.triggers.items():
                title = trigger_name(scenario, name)
                yield title, [trigger_words(scenario, name)], trigger.history, ""
        case "objectives":
            for name, objective in scenario.objectives.items():
                yield objective.name, [objective_words(scenario, name)], objective.history, ""
        case "verdicts":
            for name, verdict in scenario.verdicts.items():
                yield "", [verdict_words(scenario, name)], verdict.history, ""


def _in_use(scenario: Scenario) -> set[str]:
    """The names that a block of the rulebook may be shown for."""
    kinds = {effect.kind for effect in every_effect(scenario)}
    story = {
        "11.1": scenario.plots or "plot" in kinds,
        "11.2": scenario.leaders,
        "11.3": scenario.tracks,
        "11.4": any(event.choices or event.if_ for event in scenario.events.values()),
        "11.5": scenario.triggers or scenario.traits,
        "11.6": scenario.objectives or scenario.verdicts,
        "11.7": any(army.march_losses for army in scenario.expeditions.values()),
        "11.8": scenario.muster.even,
        "11.9": any(kind.startswith("next-") for kind in kinds),
    }
    others = {
        "plots": scenario.plots,
        "no-plots": not scenario.plots,
        "victories": scenario.endings.victories,
        "expeditions": scenario.expeditions,
        "piles": scenario.event_deck.piles,
        "no-piles": not scenario.event_deck.piles,
        "no-even": not scenario.muster.even,
        "garrisons": kinds & {"garrison", "fortify"},
        "thinking": scenario.opponent != "tables",
        "objectives": scenario.objectives,
        "verdicts": scenario.verdicts,
        "drawn-leaders": scenario.leaders and scenario.leadership.turns,
        "council": scenario.leaders and scenario.opponent == "council",
        "11": any(story.values()),
    }
    optional = {*scenario.rules, *ruleset_of(scenario).chits, "any"} if scenario.rules else set()
    return optional | {name for name, used in (story | others).items() if used}


def _turns(turns: Sequence[int]) -> str:
    return f"turn{'s' * (len(turns) > 1)} {listed([str(turn) for turn in turns])}"


def _goal(scenario: Scenario) -> str:
    number = scenario.endings.victories
    ways = [f"Destroy {glossary.armies(scenario, number)} to win."] * bool(number)
    return " ".join(ways + [objective_words(scenario, name) for name in scenario.objectives])


def blocks(
    scenario: Scenario,
    book: str = "rulebook",
    more_facts: Mapping[str, Any] | None = None,
    *,
    paper: bool = False,
) -> list[Block]:
    extras = [scenario.factions[name].name for name in scenario.risings.extra_order]
    drawn = f"It draws {counted(scenario.candidates, 'town')}, and takes the one that hurts most."
    more = scenario.plots.more_from if scenario.plots else ()
    plotters = (scenario.plots and scenario.plots.order) or tuple(scenario.factions)
    invaded = f"the {scenario.sides.french} reach {glossary.capital(scenario)}, or if "
    away = (each for each in scenario.generals.values() if each.at)
    posted = [f"{each.name} begins in {glossary.town(scenario, each.at or '')}" for each in away]
    facts = vars(scenario) | {
        "capital": glossary.capital(scenario),
        "posted": f" But {listed(posted)}." * bool(posted),
        "british": scenario.sides.british,
        "french": scenario.sides.french,
        "victories": glossary.armies(scenario, scenario.endings.victories),
        "dice": scenario.muster.dice.upper(),
        "extras": listed(extras) or "nobody",
        "picking": "It draws one by chance." if scenario.opponent == "tables" else drawn,
        "french_army": glossary.french(scenario),
        "rebel": scenario.sides.rebels_adjective,
        "rebel_side": scenario.sides.rebels,
        "goal": _goal(scenario),
        "invaded": invaded * bool(scenario.expeditions),
        "plot_bands": (scenario.plots or Plots).bands,
        "more_plots": f", and one more from each of {_turns(more)}" * bool(more),
        "plotters": listed([scenario.factions[name].name for name in plotters]),
        "leader_turns": _turns(scenario.leadership.turns),
        "throws": 6 ** parse_dice(scenario.muster.dice).dice,
    }
    facts |= more_facts or {}
    found: list[Block] = []
    on = _in_use(scenario) | (set() if paper else {"screen"})
    for block in shipped(f"data/{book}.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        words = re.sub(r"<([^|]*)\|([^>]*)>", r"\2" if paper else r"\1", block).split()
        if words and words[0].startswith("if:") and words.pop(0).removeprefix("if:") not in on:
            continue
        if not words:
            continue
        first, source = words[0], " ".join(words)
        lead = re.search(r"\*(.+?)\*", source)
        name = lead[1] if lead else ""
        text = _Counting().vformat(source.replace(f"*{name}*", ""), (), facts)
        if first.startswith("?"):
            text = text.removeprefix(first).strip()
            found += [Block("rule", text, first[1:], name)] * (first[1:].partition(".")[0] in on)
        elif first.startswith("#"):
            found.append(Block("heading", text.removeprefix(first).strip(), first[1:]))
        elif first.startswith("@"):
            for name, lines, history, anchor in _entries(scenario, first[1:]):
                found.append(Block("entry", " ".join(lines), anchor, name, history))
        elif text.strip():
            found.append(Block("rule", text, first if first[0].isdigit() else "", name))
    return found
