"""The cards for the adversaries, and for the designs that dice choose for them."""

from collections import Counter
from collections.abc import Iterator

from ..scenario import Scenario
from ..scenario.adversaries import Design
from ..scenario.phrasing import counted
from ..text.adversary import gain_words, rule_words, thwarted_words
from .card_face import Card, portrait, vignette
from .dice import rolls_for
from .dice_tables_index import Picks


def adversary_cards(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    colour = scenario.sides.rebels_colour
    for name, foe in scenario.adversaries.items():
        rule = rule_words(scenario, name) + picks.cited(foe.rule.do if foe.rule else ())
        designs = "; ".join(scenario.designs[each].name for each in foe.designs)
        text = [("", rule)] if rule else []
        text.append(("Its designs:", f"{designs}."))
        picture = portrait(scenario, name)
        yield Card("adversaries", 1, "Adversary", colour, foe.name, picture, text, foe.history)


def design_cards(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, design in scenario.designs.items():
        if not any(name in foe.designs for foe in scenario.adversaries.values()):
            continue
        faction = scenario.factions[design.faction]
        gain = gain_words(scenario, name) + picks.cited((*design.in_each, *design.gain))
        text = [
            ("Mark", f"{counted(design.towns, 'town')}: {picks.design(name)}."),
            ("Due:", _date(design)),
            ("It needs", f"{design.needs} of them, with {counted(design.bands, 'band')} in each."),
            ("If it succeeds:", gain),
            ("If not:", thwarted_words(scenario, name) + picks.cited(design.thwarted)),
        ]
        picture, deck = vignette(scenario, "", None, "seal"), f"Design · {faction.name}"
        yield Card("designs", 1, deck, faction.colour, design.name, picture, text, design.history)


def _date(design: Design) -> str:
    """Say how a die sets a design's date. Its `turns` count the one in which it begins."""
    names = {1: "this turn", 2: "next turn"}
    dates = Counter(names.get(turns, f"in {turns - 1} turns") for turns in sorted(design.turns))
    if len(dates) == 1:
        return f"{next(iter(dates))}."
    rolls = rolls_for(dates)
    throws = ", ".join(f"{date or 'roll again'} on {throw}" for throw, date in rolls.rows())
    return f"roll {counted(rolls.dice, 'die', 'dice')}: {throws}."
