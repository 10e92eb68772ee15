"""The rules, and how to run the enemy by hand (data/tabletop.txt), as text in columns."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable

from ..rules.queries import armed_faction, script_words
from ..scenario import Scenario
from ..scenario.language import MOMENTS
from ..scenario.optional import OPTIONAL_RULES
from ..scenario.words import counted, listed
from ..text import wording
from ..text.rulebook import Block, blocks, trigger_name
from .picks import Picks
from .tables import grid
from .typesetting import ASIDE, BODY, BOLD, HEADING, paragraph, style

_STEP, _FACTION = (style(9.6, spaceAfter=3, leftIndent=indent) for indent in (9, 18))
_OPTION = style(10.5, BOLD, spaceBefore=6, spaceAfter=2, keepWithNext=1)
_PHASES = tuple(moment for moment, (_, names) in MOMENTS.items() if not names)


def _set(found: Iterable[Block], look: ParagraphStyle = BODY) -> Iterator[Flowable]:
    for each in found:
        if each.kind == "heading":
            number = f"{each.anchor}. " * each.anchor.isdigit()
            yield paragraph(number + each.text, HEADING)
        elif each.kind == "entry":
            yield paragraph(each.text, BODY, f"{each.name}." * bool(each.name))
            yield from [paragraph(each.history, ASIDE)] * bool(each.history)
        elif each.anchor[:1].isdigit():
            yield paragraph(each.text.removeprefix(each.anchor), look, each.anchor)
        else:
            yield paragraph(each.text, look, each.name)


def rules(scenario: Scenario) -> list[Flowable]:
    made: list[Flowable] = []
    for rule, found in groupby(blocks(scenario, paper=True), lambda b: b.anchor.partition(".")[0]):
        if rule in OPTIONAL_RULES:
            made.append(paragraph(OPTIONAL_RULES[rule].name, _OPTION))
        made += _set(found)
    return made


def tabletop(scenario: Scenario, picks: Picks) -> list[Flowable]:
    made: list[Flowable] = []
    chapter = ""
    for each in blocks(scenario, "tabletop", _facts(scenario), paper=True):
        chapter = each.anchor if each.kind == "heading" else chapter
        if each.text == "ORDERS":
            made.append(grid(_orders(scenario), [0.2, 0.8]))
        elif each.text == "FACTIONS":
            made += _factions(scenario, picks)
        else:
            within = chapter == "turn" and not each.name[:1].isdigit()
            made += _set([each], _STEP if within else BODY)
    return made


def _orders(scenario: Scenario) -> list[tuple[str, str]]:
    costs, capital = scenario.costs, wording.capital(scenario)
    return [
        (f"{costs.move} AP", "March a link. Entering bands, he must attack before he goes on."),
        (f"{costs.sail} AP", "Sail from port to port."),
        (f"+{costs.engage} AP", f"Enter a town with the {scenario.sides.french}."),
        (f"{costs.attack} a band", "Attack: a die a band, each to reach a band's discipline."),
        (f"{costs.play} AP", "Play a card."),
        (
            f"{costs.draw} AP",
            f"In a port, draw {scenario.hand.draw}. He keeps {scenario.hand.limit}.",
        ),
        (
            f"{costs.recruit} AP",
            f"Recruit, in a city with no enemy ({costs.recruit_in_capital} AP in {capital}).",
        ),
        (f"{costs.pacify} AP", "Pacify his town."),
    ]


def _factions(scenario: Scenario, picks: Picks) -> Iterator[Flowable]:
    for name, faction in scenario.factions.items():
        habit = faction.habit
        bands = counted(habit.bands if habit else 0, "band")
        habits = {
            "spread": f"Then place {bands} in a town picked from those next to it.",
            "flock": f"Then place {bands} in the town that has most bands and still has room, "
            "passing over cities and empty towns; pick among equals.",
            "march": "After all the risings, each Pillaged town with no army or leader sends "
            f"{bands} of theirs, if it has so many, to a picked next town that is nearer the "
            "capital and has room. Nearer towns go first; a band with no room stays.",
            "evade": f"After all the risings, each town with no leader that holds or is next to an "
            f"army sends up to {bands} of theirs to a picked next town with room: from an army's "
            "town, to any with no army; otherwise, to one that is not next to an army.",
        }
        lines = [f"{counted(faction.rising, 'band')} a rising: {picks.faction(name)}."]
        lines += ["They never enter a city."] * faction.rural
        lines += [habits[habit.kind]] if habit and habit.kind in habits else []
        if habit and habit.do:
            lines.append(
                f"After each rising: {script_words(scenario, habit.do)}{picks.cited(habit.do)}"
            )
        yield paragraph(" ".join(lines), _FACTION, f"{faction.name}.")


def _waiting(scenario: Scenario, moments: Iterable[str]) -> list[str]:
    """The names of the triggers and traits that wait for these moments."""
    causes = [cause.partition(":") for each in moments for cause in scenario.moments.get(each, ())]
    names = (
        trigger_name(scenario, name) if kind == "trigger" else _owned(scenario, name)
        for kind, _, name in causes
    )
    return [name for name in dict.fromkeys(names) if name]


def _owned(scenario: Scenario, trait: str) -> str:
    owners = [each.name for each in scenario.leaders.values() if trait in each.traits]
    owners += [each.name for each in scenario.expeditions.values() if trait in each.traits]
    return f"{scenario.traits[trait].name} ({', '.join(owners)})" * bool(owners)


def _facts(scenario: Scenario) -> dict[str, Any]:
    def sentence(start: str, names: list[str]) -> str:
        return f"{start} {listed(names)}." * bool(names)

    setup, factions = scenario.setup, scenario.factions
    bands = [
        f"{count} of the {factions[faction].name} in {wording.town(scenario, town)}"
        for town, each in setup.bands.items()
        for faction, count in each.items()
    ]
    first = [each.name for each in scenario.leaders.values() if each.turn == 1]
    if scenario.leaders and (drawn := scenario.leadership.turns.count(1)):
        first.append(counted(drawn, "drawn leader"))
    armies = [each.name for each in scenario.expeditions.values()]
    others = [moment for moment in MOMENTS if moment not in _PHASES]
    return {
        "check": {each: sentence("Then check:", _waiting(scenario, [each])) for each in _PHASES},
        "watch": sentence(
            "These may act at any time, so keep them in mind:", _waiting(scenario, others)
        ),
        "fixed_bands": sentence("Place bands:", bands),
        "burning": sentence(
            "Mark as Pillaged:", [wording.town(scenario, t) for t in setup.pillaged]
        ),
        "first_leaders": sentence("Announce (11.2):", first),
        "first_events": sentence(
            "Carry out (chapter 9):", [scenario.events[e].name for e in setup.events]
        ),
        "fleet_order": "Shuffle the expeditions, face down."
        if setup.shuffle_expeditions
        else sentence("Stack the expeditions to come in this order:", armies),
        "options": listed([OPTIONAL_RULES[rule].name for rule in scenario.rules]),
        "armed": factions[armed_faction(scenario)].name,
    }
