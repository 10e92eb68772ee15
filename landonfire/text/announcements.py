"""The happenings that are announced on a card over the map, and how long each is shown."""

from typing import NamedTuple

from ..scenario import Scenario
from ..scenario.schema import Sides
from ..world import reports as r
from . import descriptions, glossary
from .adversary import gain_words, thwarted_words
from .scenario_rules import event_words, leader_words, only_asks, trait_words


class Announcement(NamedTuple):
    title: str
    text: str
    picture: str
    emblem: str
    seconds: float
    who: str = ""
    history: str = ""
    own: str | None = None  # the scenario's picture
    is_letter: bool = False


def vignette_for(scenario: Scenario, name: str) -> str:
    """Return a vignette's name, or "" if the flags in it are not those of this scenario."""
    sides = scenario.sides
    suits = {
        "landing": sides.french_flag == Sides.french_flag,
        "rising": any(faction.emblem == "harp" for faction in scenario.factions.values()),
        "victory": sides.british_colour == Sides.british_colour,
        "defeat": sides.british_colour == Sides.british_colour,
    }
    return name if suits[name] else ""


def announcement_of(scenario: Scenario, report: r.Report) -> Announcement | None:
    match report:
        case r.EventDrawn() | r.EventCalled():
            event = scenario.events[report.event]
            if only_asks(event):
                return None  # its question follows at once, with the same picture
            words = event_words(scenario, event)
            emblem = descriptions.emblem_of(event)
            card = Announcement(event.name, words, report.event, emblem, 2.6)
            return card._replace(history=event.history, own=event.picture)
        case r.Landed():
            name, army = report.expedition, scenario.expeditions[report.expedition]
            words = " ".join(trait_words(scenario, trait, army.name) for trait in army.traits)
            verb = "arrives" if army.overland else "lands"
            town = glossary.town(scenario, report.town)
            picture = "" if army.overland else vignette_for(scenario, "landing")
            title = f"{army.name} {verb} at {town}"
            words = words or descriptions.expedition_goal(scenario, name)
            return Announcement(title, words, picture, "", 2.2, name)
        case r.PieceSet(cause="rises") if report.piece.kind == "leader":
            name, town = report.piece.id, glossary.town(scenario, report.piece.town)
            title = f"{scenario.leaders[name].name} rises at {town}"
            words = " ".join(leader_words(scenario, name))
            return Announcement(title, words, vignette_for(scenario, "rising"), "pikes", 2.2, name)
        case r.PieceRemoved(cause="captured") if report.piece.kind == "leader":
            name, town = report.piece.id, glossary.town(scenario, report.piece.town)
            text = f"His last band is dispersed at {town}."
            title = f"{scenario.leaders[name].name} is taken"
            return Announcement(title, text, "prisoner", "", 1.7, name)
        case r.PieceSet(cause="intercepted"):
            who, text = report.piece.id, f"“{report.piece.text}”"
            return Announcement(
                scenario.adversaries[who].name, text, "", "", 3.6, who, is_letter=True
            )
        case r.PieceSet(cause="begun") if report.piece.kind == "design":
            design, needs = scenario.designs[report.piece.id], report.piece.needs
            text = (
                f"In turn {report.piece.due}, it needs {needs} of "
                f"{glossary.towns(scenario, report.piece.towns)}. "
                f"If it succeeds: {gain_words(scenario, report.piece.id)}"
            )
            picture = "intercepted-letter"
            return Announcement(design.name, text, picture, "", 3.6, history=design.history)
        case r.PieceRemoved() if report.piece.kind == "design":
            name, won = report.piece.id, report.cause == "succeeded"
            title = f"The design {'succeeds' if won else 'is thwarted'}"
            words = gain_words(scenario, name) if won else thwarted_words(scenario, name)
            picture, emblem = ("burning-town", "flame") if won else ("leaders-arrested", "honour")
            return Announcement(
                title, f"{scenario.designs[name].name}. {words}", picture, emblem, 2.6
            )
        case r.Pillaged() if scenario.board.towns[report.town].city:
            text = f"The city is Pillaged. {scenario.endings.markers} such markers bring anarchy."
            title = f"{glossary.town(scenario, report.town)} burns"
            return Announcement(title, text, "burning-town", "flame", 1.6)
    return None


def seconds_shown(scenario: Scenario, report: r.Report) -> float | None:
    """Return the seconds for which an announcement or a battle shows a report, if either does."""
    if moment := announcement_of(scenario, report):
        return moment.seconds
    match report:
        case r.EventDrawn() | r.EventCalled():
            return 0
        case r.Disengaged(cause="night"):
            return 1.6
        case r.BattleBegan():
            return 0.5
        case r.FrenchLosses(cause="fight"):
            return 0.7
        case r.FrenchDestroyed():
            return 2.6
        case r.GeneralLost():
            return 1.6
    return None
