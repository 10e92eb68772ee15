"""Every deck of the kit, and the cards for events, assets, expeditions and leaders."""

from collections.abc import Iterator

from reportlab.lib.units import mm

from ..scenario import Scenario
from ..scenario.schema import Event
from ..text import descriptions
from ..text.rulebook import trigger_name
from ..text.scenario_rules import event_words, leader_words
from .adversary_cards import adversary_cards, design_cards
from .battle_cards import has_intents, intent_cards, tactic_cards
from .card_face import CARD, Card, invader_with_numbers, portrait, vignette
from .dice_tables_index import Picks
from .pages import Sheet, cutting_sheets
from .shapes import GOLD, RULE
from .typesetting import LeadAndText


def cards(scenario: Scenario, picks: Picks) -> list[Card]:
    decks = (
        _events,
        _assets,
        _expeditions,
        _leaders,
        intent_cards,
        tactic_cards,
        adversary_cards,
        design_cards,
        _reforms,
    )
    return [card for deck in decks for card in deck(scenario, picks) if card.copies]


def card_sheets(every: list[Card]) -> list[Sheet]:
    pieces = [(each.draw, each.copies) for each in every]
    return cutting_sheets(pieces, CARD, "Cut along the marks. They fit common card sleeves.")


def _event_text(scenario: Scenario, picks: Picks, event: Event) -> list[LeadAndText]:
    text = [("", descriptions.only_if(scenario, event))]
    if event.effects or event.stays or not event.choices:
        text.append(("", event_words(scenario, event) + picks.cited(event.effects)))
    else:
        text.append(("", "Choose one:"))
    for course in event.choices.values():
        name, does = descriptions.course(scenario, course)
        text.append((name, does + picks.cited(course.do)))
    return [each for each in text if any(each)]


def _when_called(scenario: Scenario, event: str) -> str:
    """Name an event's triggers if another event has its title, to tell the two apart."""
    titles = [each.name for each in scenario.events.values()]
    callers = [
        trigger_name(scenario, name)
        for name, trigger in scenario.triggers.items()
        if any(event in effect.events_called() for effect in trigger.do)
    ]
    shared = titles.count(scenario.events[event].name) > 1
    return ", ".join(callers) if shared and callers else "when called"


def _events(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    deck = scenario.event_deck
    called = {
        name for each in scenario.scripts.values() for e in each for name in e.events_called()
    }
    called |= {name for card in scenario.assets.values() for name in card.effect.events_called()}
    for name, event in scenario.events.items():
        if name == deck.sailing and deck.piles:
            kind = "sailing cards" if scenario.board.ports else "invasion cards"
            head = kind, deck.piles, "Event · one to each pile", "#23458c"
        elif event.copies:
            what = "Dilemma" if event.choices else "Stays in play" if event.stays else ""
            head = "events", event.copies, " · ".join(filter(None, ["Event", what])), "#5b4229"
        else:
            band = f"Not in the deck · {_when_called(scenario, name)}"
            head = "called events", int(name in called), band, RULE
        picture = vignette(scenario, name, event.picture, descriptions.emblem_of(event))
        yield Card(*head, event.name, picture, _event_text(scenario, picks, event), event.history)


def _assets(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, card in scenario.assets.items():
        deck = f"{'Combat asset' if card.effect.waits else 'Asset'} · {scenario.costs.play} AP"
        picture = vignette(scenario, name, card.picture, card.effect.picture())
        text = [("", descriptions.card(scenario, card) + picks.cited((card.effect, *card.do)))]
        colour = scenario.sides.british_colour
        yield Card("assets", card.copies, deck, colour, card.name, picture, text, card.history)


def _expeditions(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, army in scenario.expeditions.items():
        does = [each for trait in army.traits for each in scenario.traits[trait].do]
        text = [("Enters by land:" if army.overland else "Lands:", f"{picks.landing(name)}.")]
        text.append(
            ("", " ".join(descriptions.expedition_habits(scenario, name)) + picks.cited(does))
        )
        if has_intents(scenario, name) and army.style:
            text.append(("", army.style))
        colour = scenario.sides.french_flag[0]
        picture = invader_with_numbers(scenario, name, _strength(scenario, name))
        yield Card(
            "expeditions", 1, "Expedition", colour, army.name, picture, text, army.history, 22 * mm
        )


def _strength(scenario: Scenario, name: str) -> dict[str, str]:
    army = scenario.expeditions[name]
    toll = "by dice" if "combat-sequence" in scenario.rules else str(army.consequences)
    fighting = {"Hit on": f"{army.hit_on}+", "Toll a round": toll}
    if has_intents(scenario, name):
        fighting = {"Intents": str(len(army.intents))}
    return {"Regiments": str(army.regiments), **fighting, "Links a turn": str(army.speed)}


def _leaders(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, leader in scenario.leaders.items():
        picture = portrait(scenario, name)
        faction = scenario.factions[leader.faction]
        traits = [scenario.traits[trait] for trait in leader.traits]
        cited = picks.cited(each for trait in traits for each in trait.do)
        text = [(f"{faction.name}.", " ".join(leader_words(scenario, name)) + cited)]
        text += [] if any(t.sails for t in traits) else [("Rises:", f"{picks.leader(name)}.")]
        deck = f"Leader · rises in turn {leader.turn}" if leader.turn else "Leader"
        yield Card("leaders", 1, deck, faction.colour, leader.name, picture, text, leader.history)


def _reforms(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, reform in scenario.reforms.items():
        does = (*reform.do, *(reform.rule.do if reform.rule else ()))
        text = [("", descriptions.reform(scenario, name) + picks.cited(does))]
        picture = vignette(scenario, name, reform.picture, "scroll")
        yield Card("reforms", 1, "Reform", GOLD, reform.name, picture, text, reform.history)
