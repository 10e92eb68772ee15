"""The cards: events, assets, expeditions and leaders."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..scenario import Scenario
from ..scenario.schema import Event
from ..text import descriptions
from ..text.scenario_rules import event_words, leader_words
from . import art
from .dice_tables_index import Picks
from .pages import Drawing, Sheet, cutting_sheets
from .shapes import CREAM, FAINT, INK, RULE, Box, ink_on, panel
from .typesetting import BOLD, DISPLAY, ITALIC, LeadAndText, block, height_of, line

CARD = 60 * mm, 84 * mm
_LARGE, _SIZE, _HISTORY = 11.5, 9.5, 7.5


class Card(NamedTuple):
    kind: str  # as the list of components calls it
    copies: int
    deck: str  # the words across its top
    colour: str
    name: str
    picture: Drawing
    text: list[LeadAndText]
    history: str
    least_picture: float = 0  # its height, if it cannot be left out

    def draw(self, canvas: Canvas, box: Box) -> None:
        """Draw the card. If space is short, its history is dropped, and then its picture."""
        panel(canvas, box, edge=RULE, pen=0.2)
        face = box.inset(2.2 * mm)
        panel(canvas, face, CREAM)
        band, rest = face.split_top(5 * mm)
        panel(canvas, band, self.colour)
        panel(canvas, face, edge=INK, pen=0.8)
        line(canvas, self.deck, band.inset(2 * mm, 0), 8, BOLD, ink_on(self.colour))
        title, rest = rest.inset(2.4 * mm, 1.2 * mm).split_top(10 * mm)
        block(canvas, [("", self.name)], title, 13, DISPLAY, centred=True)
        history = [("", self.history)]
        spare = rest.height - height_of(self.text, rest.width, _SIZE) - 2 * mm
        aside = height_of(history, rest.width, _HISTORY, ITALIC) + 1.5 * mm
        if self.history and spare - aside >= 20 * mm:
            rest, foot = rest.split_top(rest.height - aside)
            block(canvas, history, foot, _HISTORY, ITALIC, FAINT, centred=True)
            spare -= aside
        if spare >= 6 * mm or self.least_picture:
            height = min(max(spare, 14 * mm, self.least_picture), 30 * mm)
            self.picture(canvas, rest.split_top(height)[0])
            rest = rest.split_top(height + 1.5 * mm)[1]
        if len(self.text) == 1 and height_of(self.text, rest.width, _LARGE) < rest.height - 2 * mm:
            block(canvas, self.text, rest, _LARGE, centred=True)
        else:
            block(canvas, self.text, rest, _SIZE, more="… (The rules have the rest.)")


def cards(scenario: Scenario, picks: Picks) -> list[Card]:
    decks = (_events, _assets, _expeditions, _leaders)
    return [card for deck in decks for card in deck(scenario, picks) if card.copies]


def card_sheets(every: list[Card]) -> list[Sheet]:
    pieces = [(each.draw, each.copies) for each in every]
    return cutting_sheets(pieces, CARD, "Cut along the marks. They fit common card sleeves.")


def _vignette(name: str, own: str | None, otherwise: str) -> Drawing:
    return lambda canvas, box: art.vignette(canvas, name, own, otherwise, box)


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


def _events(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    deck = scenario.event_deck
    called = {
        name for each in scenario.scripts.values() for e in each for name in e.events_called()
    }
    called |= {name for card in scenario.assets.values() for name in card.effect.events_called()}
    for name, event in scenario.events.items():
        if name == deck.sailing and deck.piles:
            head = "sailing cards", deck.piles, "Event · one to each pile", "#23458c"
        elif event.copies:
            what = "Dilemma" if event.choices else "Stays in play" if event.stays else ""
            head = "events", event.copies, " · ".join(filter(None, ["Event", what])), "#5b4229"
        else:
            head = "called events", int(name in called), "Not in the deck · when called", RULE
        picture = _vignette(name, event.picture, descriptions.emblem_of(event))
        yield Card(*head, event.name, picture, _event_text(scenario, picks, event), event.history)


def _assets(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, card in scenario.assets.items():
        deck = f"{'Combat asset' if card.effect.waits else 'Asset'} · {scenario.costs.play} AP"
        picture = _vignette(name, card.picture, card.effect.picture())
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
        colour, picture = scenario.sides.french_flag[0], partial(_strength, scenario, name)
        yield Card(
            "expeditions", 1, "Expedition", colour, army.name, picture, text, army.history, 22 * mm
        )


def _strength(scenario: Scenario, name: str, canvas: Canvas, box: Box) -> None:
    army = scenario.expeditions[name]
    portrait, table = box.split_left(19 * mm)
    art.medallion(canvas, scenario, "invader", name, portrait.split_left(17 * mm)[0])
    toll = "by dice" if "combat-sequence" in scenario.rules else str(army.consequences)
    rows = {
        "Regiments": str(army.regiments),
        "Hit on": f"{army.hit_on}+",
        "Toll a round": toll,
        "Links a turn": str(army.speed),
    }
    table = Box.around(table.middle, table.width, 20 * mm)
    for (label, value), row in zip(rows.items(), table.cells(table.width, 5 * mm), strict=True):
        line(canvas, label, row, 9, align=0)
        line(canvas, value, row, 10, BOLD, align=1)
        panel(canvas, row._replace(height=0), edge=RULE, pen=0.3)


def _leaders(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, leader in scenario.leaders.items():

        def picture(canvas: Canvas, box: Box, name: str = name) -> None:
            art.medallion(canvas, scenario, "leader", name, box)

        faction = scenario.factions[leader.faction]
        traits = [scenario.traits[trait] for trait in leader.traits]
        cited = picks.cited(each for trait in traits for each in trait.do)
        text = [(f"{faction.name}.", " ".join(leader_words(scenario, name)) + cited)]
        text += [] if any(t.sails for t in traits) else [("Rises:", f"{picks.leader(name)}.")]
        deck = f"Leader · rises in turn {leader.turn}" if leader.turn else "Leader"
        yield Card("leaders", 1, deck, faction.colour, leader.name, picture, text, leader.history)
