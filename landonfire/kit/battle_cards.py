"""The cards for a day of battle: each commander's intents, and the player's tactics."""

from collections.abc import Iterator

from reportlab.lib.units import mm

from ..rules.queries import intent_twists, tactic_words
from ..scenario import Scenario
from .card_face import Card, invader_with_numbers, vignette
from .dice_tables_index import Picks

_TACTIC_COLOUR = "#6b1d16"


def has_intents(scenario: Scenario, expedition: str) -> bool:
    """Tell whether an invader fights by intents, and not by his own two numbers."""
    return bool(scenario.battle and scenario.expeditions[expedition].intents)


def intent_cards(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    """Yield a deck for each commander. An intent that two of them share is in both."""
    colour = scenario.sides.french_flag[0]
    for name, army in scenario.expeditions.items():
        if not has_intents(scenario, name):
            continue
        for intent in (scenario.intents[each] for each in army.intents):
            numbers = {"Hit on": f"{intent.hit_on}+", "You lose": str(intent.consequences)}
            picture = invader_with_numbers(scenario, name, numbers)
            twists = intent_twists(scenario, intent) or ["It is the same against every tactic."]
            text = [("", " ".join(twists) + picks.cited(intent.do))]
            deck = f"Intent · {army.name}"
            yield Card("intents", 1, deck, colour, intent.name, picture, text, "", 22 * mm)


def tactic_cards(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, tactic in scenario.tactics.items():
        if when := _when_open(scenario, name):
            text = [("", tactic_words(scenario, tactic) + picks.cited(tactic.do))]
            picture, deck = (
                vignette(scenario, name, tactic.picture, tactic.manner),
                f"Tactic · {when}",
            )
            yield Card(
                "tactics", 1, deck, _TACTIC_COLOUR, tactic.name, picture, text, tactic.history
            )


def _when_open(scenario: Scenario, tactic: str) -> str:
    """Say who or what brings a tactic to a battle, or return "" if nothing does."""
    if not scenario.battle:
        return ""
    if tactic in scenario.battle.tactics:
        return "every round"
    generals = [each.name for each in scenario.generals.values() if each.tactic == tactic]
    ways = [f"{' or '.join(generals)}, once a day"] if generals else []
    ways += [f"with {each.name}" for each in scenario.reforms.values() if each.tactic == tactic]
    return "; ".join(ways)
