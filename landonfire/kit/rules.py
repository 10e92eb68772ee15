"""This module sets the rules, and how to play them on paper (data/tabletop.txt), in columns."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable

from ..rules.queries import DRILLED, script_words
from ..scenario import Scenario
from ..scenario.language import MOMENTS
from ..scenario.optional import OPTIONAL_RULES
from ..scenario.phrasing import counted, listed
from ..text import glossary
from ..text.rulebook import Block, blocks, trigger_name
from .dice_tables_index import Picks
from .tables import grid
from .typesetting import ASIDE, BODY, BOLD, HEADING, paragraph, style

_STEP, _FACTION = (style(9.6, spaceAfter=3, leftIndent=indent) for indent in (9, 18))
_SUBHEADING = style(10.5, BOLD, spaceBefore=6, spaceAfter=2, keepWithNext=1)
_SMALL_PRINT = style(8.4, spaceAfter=3, leftIndent=9, allowWidows=0)


def rules(scenario: Scenario) -> list[Flowable]:
    """Return the rulebook, with each rule's finer points in small print beneath it."""
    return [each for block in blocks(scenario, paper=True) for each in _typeset(block)]


def tabletop(scenario: Scenario, picks: Picks) -> list[Flowable]:
    """Return the procedures for paper. Whatever belongs to a step of the turn is indented."""
    made: list[Flowable] = []
    chapter = ""
    for block in blocks(scenario, "tabletop", _facts(scenario, picks), paper=True):
        if block.kind == "heading":
            chapter = block.anchor
        if block.text == "ORDERS":
            made.append(grid(_orders(scenario), [0.2, 0.8]))
        elif chapter == "turn" and not block.name[:1].isdigit():
            made += _typeset(block, _FACTION if block.kind == "entry" else _STEP)
        else:
            made += _typeset(block)
    return made


def _typeset(block: Block, look: ParagraphStyle = BODY) -> Iterator[Flowable]:
    if block.kind == "heading":
        yield paragraph(f"{block.lead} {block.text}", HEADING)
    elif block.kind == "subheading":
        yield paragraph(block.text, _SUBHEADING)
    else:
        yield paragraph(block.text, look, block.lead)
    for point in block.finer_points:
        yield paragraph(point, _SMALL_PRINT)
    if block.history:
        yield paragraph(block.history, ASIDE)


def _orders(scenario: Scenario) -> list[tuple[str, str]]:
    """Return the rows of the table of prices."""
    costs, capital = scenario.costs, glossary.capital(scenario)
    camp = (
        (costs.entrench, "Entrench: garrison his town, if no enemy is there."),
        (costs.drill, f"Drill: season {DRILLED} raw regiments, if no enemy is there."),
    )
    hand = scenario.hand
    in_port = (
        (f"{costs.sail} AP", "Sail from port to port."),
        (f"{costs.draw} AP", f"In a port, draw {hand.draw}. He keeps {hand.limit}."),
    )
    return [
        (f"{costs.move} AP", "March a link. Entering bands, he must attack before he goes on."),
        (f"+{costs.engage} AP", f"Enter a town with the {scenario.sides.french}."),
        (f"{costs.attack} a band", "Attack: a die a band, each to reach a band's discipline."),
        (f"{costs.play} AP", "Play a card."),
        *(in_port if scenario.board.ports else ()),
        (
            f"{costs.recruit} AP",
            f"Recruit, in a city with no enemy ({costs.recruit_in_capital} AP in {capital}).",
        ),
        (f"{costs.pacify} AP", "Pacify his town."),
        *((f"{cost} AP", words) for cost, words in camp if cost),
    ]


def _waiting(scenario: Scenario, moments: Iterable[str]) -> list[str]:
    """Return the names of all that waits for these moments."""
    causes = [cause for each in moments for cause in scenario.moments.get(each, ())]
    names = (_reaction_name(scenario, cause) for cause in causes)
    return [name for name in dict.fromkeys(names) if name]


def _reaction_name(scenario: Scenario, cause: str) -> str:
    """Return the name under which a player finds a trigger. Only his own cards are in force."""
    kind, _, name = cause.partition(":")
    match kind:
        case "trigger":
            return trigger_name(scenario, name)
        case "weakness":
            return f"{scenario.generals[name].name}'s mat"
        case "reform":
            return f"{scenario.reforms[name].name} (a reform)"
        case "adversary":
            return f"{scenario.adversaries[name].name} (an adversary)"
    return _trait_name(scenario, name)


def _trait_name(scenario: Scenario, trait: str) -> str:
    """Return a trait's name with those of its owners, or nothing if nobody has it."""
    owners = [each.name for each in scenario.leaders.values() if trait in each.traits]
    owners += [each.name for each in scenario.expeditions.values() if trait in each.traits]
    return f"{scenario.traits[trait].name} ({', '.join(owners)})" if owners else ""


def _reminder(scenario: Scenario, moment: str) -> str:
    names = _waiting(scenario, [moment])
    return f"Then check: {listed(names)}." if names else ""


def _facts(scenario: Scenario, picks: Picks) -> dict[str, Any]:
    """Return the variables that data/tabletop.txt needs besides those of the rulebook."""
    setup = scenario.setup
    first_leaders = [each.name for each in scenario.leaders.values() if each.turn == 1]
    if scenario.leaders and (drawn := scenario.leadership.turns.count(1)):
        first_leaders.append(counted(drawn, "drawn leader"))
    between_phases = [moment for moment, (_, subjects) in MOMENTS.items() if not subjects]
    return {
        "picks": picks,
        "script_words": partial(script_words, scenario),
        "check": partial(_reminder, scenario),
        "watched": _waiting(scenario, (each for each in MOMENTS if each not in between_phases)),
        "fixed_bands": [
            f"{count} of the {scenario.factions[faction].name} in {glossary.town(scenario, town)}"
            for town, bands in setup.bands.items()
            for faction, count in bands.items()
        ],
        "burning": [glossary.town(scenario, town) for town in setup.pillaged],
        "first_leaders": first_leaders,
        "first_events": [scenario.events[event].name for event in setup.events],
        "options": [OPTIONAL_RULES[rule].name for rule in scenario.rules],
    }
