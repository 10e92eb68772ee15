"""The cards: events, assets, expeditions and leaders."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..rules.queries import leader_words
from ..scenario import Scenario
from ..scenario.schema import Event
from ..scenario.words import counted
from ..text import wording
from . import art
from .lettering import BOLD, DISPLAY, ITALIC, Passage, block, height_of, line
from .pages import Drawing, Sheet, to_cut
from .picks import Picks
from .shapes import CREAM, FAINT, INK, RULE, Box, ink_on, panel

CARD = 60 * mm, 84 * mm
_SIZE, _HISTORY = 9.5, 7.5


class Card(NamedTuple):
    kind: str  # as the list of components calls it
    copies: int
    deck: str  # the words across its top
    colour: str
    name: str
    picture: Drawing
    text: list[Passage]
    history: str

    def draw(self, canvas: Canvas, box: Box) -> None:
        """The rule comes first: history gives way to it, and then the picture."""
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
        if spare >= 6 * mm:
            picture, rest = rest.split_top(min(max(spare, 14 * mm), 30 * mm) + 1.5 * mm)
            self.picture(canvas, picture.split_top(picture.height - 1.5 * mm)[0])
        block(canvas, self.text, rest, _SIZE, more="… (The rules have the rest.)")


def cards(scenario: Scenario, picks: Picks) -> list[Card]:
    found = [*_events(scenario, picks), *_assets(scenario, picks), *_people(scenario, picks)]
    return [each for each in found if each.copies]


def card_sheets(every: list[Card]) -> list[Sheet]:
    def piece(place: int, canvas: Canvas, box: Box) -> None:
        art.stamp(canvas, ("card", place), CARD, partial(every[place].draw, canvas), box)

    pieces = [partial(piece, n) for n, each in enumerate(every) for _ in range(each.copies)]
    return to_cut(pieces, *CARD, "Cut along the marks. They fit common card sleeves.")


def _vignette(name: str, own: str | None, otherwise: str) -> Drawing:
    return lambda canvas, box: art.vignette(canvas, name, own, otherwise, box)


def _event_text(scenario: Scenario, picks: Picks, event: Event) -> list[Passage]:
    text = [("", wording.only_if(scenario, event))]
    if event.effects or event.stays or not event.choices:
        text.append(("", wording.event(scenario, event) + picks.cited(event.effects)))
    else:
        text.append(("", "Choose one:"))
    for course in event.choices.values():
        name, does = wording.course(scenario, course)
        text.append((name, does + picks.cited(course.do)))
    return [each for each in text if any(each)]


def _events(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    deck = scenario.event_deck
    called = {name for each in scenario.scripts.values() for e in each for name in e.calls()}
    called |= {name for card in scenario.assets.values() for name in card.effect.calls()}
    for name, event in scenario.events.items():
        if name == deck.sailing and deck.piles:
            head = "sailing cards", deck.piles, "Event · one to each pile", "#23458c"
        elif event.copies:
            what = "Dilemma" if event.choices else "Stays in play" if event.stays else ""
            head = "events", event.copies, " · ".join(filter(None, ["Event", what])), "#5b4229"
        else:
            head = "called events", int(name in called), "Not in the deck · when called", RULE
        picture = _vignette(name, event.picture, wording.emblem_of(event))
        yield Card(*head, event.name, picture, _event_text(scenario, picks, event), event.history)


def _assets(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    for name, card in scenario.assets.items():
        deck = f"{'Combat asset' if card.effect.waits else 'Asset'} · {scenario.costs.play} AP"
        picture = _vignette(name, card.picture, card.effect.picture())
        text = [("", wording.card(scenario, card) + picks.cited((card.effect, *card.do)))]
        colour = scenario.sides.british_colour
        yield Card("assets", card.copies, deck, colour, card.name, picture, text, card.history)


def _people(scenario: Scenario, picks: Picks) -> Iterator[Card]:
    def card(kind: str, who: str, deck: str, name: str, text: list[Passage]) -> Card:
        def picture(canvas: Canvas, box: Box) -> None:
            art.medallion(canvas, scenario, kind, who, box)

        spec = scenario.leaders[who] if kind == "leader" else scenario.expeditions[who]
        listed_as = "leaders" if kind == "leader" else "expeditions"
        colour = art.colour_of(scenario, kind, who)
        return Card(listed_as, 1, deck, colour, name, picture, text, spec.history)

    for name, army in scenario.expeditions.items():
        does = [e for trait in army.traits for e in scenario.traits[trait].do]
        words = " ".join(wording.expedition(scenario, name)) + picks.cited(does)
        text = [
            (f"{counted(army.regiments, 'regiment')}.", words),
            ("Arrives:", picks.landing(name) + "."),
        ]
        yield card("invader", name, "Expedition", army.name, text)
    for name, leader in scenario.leaders.items():
        traits = [scenario.traits[trait] for trait in leader.traits]
        words = " ".join(leader_words(scenario, name)) + picks.cited(
            e for t in traits for e in t.do
        )
        text = [(f"{scenario.factions[leader.faction].name}.", words)]
        text += [] if any(t.sails for t in traits) else [("Rises:", f"{picks.leader(name)}.")]
        deck = f"Leader · rises in turn {leader.turn}" if leader.turn else "Leader"
        yield card("leader", name, deck, leader.name, text)
