"""Reports as a story: grouped into beats, each one line of the log."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from ..scenario import Scenario
from ..scenario.words import counted, listed
from ..world import reports as r
from ..world.progress import Outcome, Phase
from . import glossary
from .language import event_words, objective_words
from .optional_rules import told
from .story import choice_news, piece_news, source

Tone = Literal["plain", "good", "bad", "french", "event", "motive", "turn"]
Told = tuple[str, Tone]


@dataclass(frozen=True)
class Beat:
    """Reports that are shown as one thing. A beat with no text passes unseen."""

    reports: tuple[r.Report, ...]
    text: str
    tone: Tone
    town: str | None


def _together(report: r.Report) -> object:
    """Neighbouring reports with the same value of this make one beat."""
    match report:
        case r.BandPlaced(cause="set-up") | r.Picked(cause="set-up"):
            return "set-up"
        case r.BandPlaced():
            return "placed", report.faction, report.town, report.cause
        case r.BandMarched():
            return "marched", report.origin, report.town
        case r.BandDispersed():
            return "dispersed", report.cause
        case r.RegimentsLost():
            return "lost", report.general, report.cause
        case r.Mustered():
            return "mustered"
    return object()


def beats(scenario: Scenario, reports: Iterable[r.Report]) -> list[Beat]:
    found = []
    for _, grouped in groupby(reports, _together):
        group = tuple(grouped)
        text, tone = (
            _turn(scenario, group)
            or _optional(scenario, group[0])
            or _story(scenario, group[0])
            or _generals(scenario, group)
            or _rebels(scenario, group)
            or _french(scenario, group[0])
            or ("", "plain")
        )
        if text and (name := source(scenario, group[0].cause)) and not text.startswith(name):
            text = f"{name}: {text}"
        subject = getattr(group[0], "piece", group[0])
        found.append(Beat(group, text, tone, getattr(subject, "town", None)))
    return found


def ending(scenario: Scenario, report: r.GameEnded) -> tuple[str, str]:
    """A headline, and what decided the game."""
    kind, _, name = report.cause.partition(":")
    if kind == "objective" and (objective := scenario.objectives.get(name)):
        return objective.name, objective.history or objective_words(scenario, name)
    headline, words = _usual_ending(scenario, report)
    return headline, scenario.endings.words.get(report.outcome, words)


def _usual_ending(scenario: Scenario, report: r.GameEnded) -> tuple[str, str]:
    capital, limits = glossary.capital(scenario), scenario.endings
    kind, _, who = report.cause.partition(":")
    match report.outcome:
        case Outcome.VICTORY:
            armies = glossary.armies(scenario, limits.victories)
            return "Victory", f"You have destroyed {armies}. The rising cannot win alone."
        case Outcome.ANARCHY:
            return (
                "Anarchy",
                f"With {counted(limits.markers, 'town')} Pillaged, nobody governs "
                f"{scenario.board.name}.",
            )
        case Outcome.OVERRUN:
            faction = scenario.factions.get(who)
            risen = (
                f"The {faction.name} had {counted(faction.bands, 'band')} out"
                if faction
                else "All were out"
            )
            return "Overrun", f"{risen}, and still more rose."
        case Outcome.CAPITAL_TAKEN:
            expedition = scenario.expeditions.get(who) if kind == "expedition" else None
            name = expedition.name if expedition else "The enemy"
            return f"{capital} has fallen", f"{name} has marched into {capital}."
        case Outcome.CAPITAL_RISEN:
            return (
                f"{capital} has risen",
                f"{limits.capital_bands} {scenario.sides.rebels_adjective} bands hold the streets "
                f"of {capital}.",
            )
        case _:
            return "The armies are lost", "No general is left in the field."


def _optional(scenario: Scenario, report: r.Report) -> Told | None:
    if found := told(scenario, report):
        return found[0], "french" if found[1] else "plain"
    return None


def _turn(scenario: Scenario, group: Sequence[r.Report]) -> Told | None:
    match report := group[0]:
        case r.PhaseBegan(phase=Phase.MUSTER):
            return f"Turn {report.turn}", "turn"
        case r.BandPlaced(cause="set-up") | r.Picked(cause="set-up"):
            towns = [each.town for each in group if isinstance(each, r.BandPlaced)]
            return (
                f"{counted(len(towns), 'band')} rise, in {counted(len(set(towns)), 'town')}.",
                "bad",
            )
        case r.Mustered():
            rolls = [m for m in group if isinstance(m, r.Mustered)]
            each = ", ".join(f"{scenario.generals[m.general].name} {m.ap}" for m in rolls)
            return f"AP: {each}.", "plain"
        case r.EventDrawn() | r.EventCalled():
            card = scenario.events[report.event]
            asks = card.choices and not (card.effects or card.stays)
            return f"{card.name}." + f" {event_words(scenario, card)}" * (not asks), "event"
        case r.Picked() if report.reason:
            return report.reason, "motive"
        case r.GameEnded():
            tone: Tone = "good" if report.outcome == Outcome.VICTORY else "bad"
            return "{}. {}".format(*ending(scenario, report)), tone
    return None


def _story(scenario: Scenario, report: r.Report) -> Told | None:
    match report:
        case r.Chose():
            return choice_news(scenario, report), "event"
        case r.PieceSet() | r.PieceRemoved():
            tone: Tone = "plain"
            if report.piece.kind in ("plot", "leader", "awaited"):
                ended = isinstance(report, r.PieceRemoved) and report.cause != "hatched"
                tone = "good" if ended else "bad"
            elif report.piece.kind == "track":
                tone = "event"
            return piece_news(scenario, report), tone
    return None


def _generals(scenario: Scenario, group: Sequence[r.Report]) -> Told | None:
    report = group[0]
    commander = scenario.generals.get(getattr(report, "general", ""))
    if commander is None:
        return None
    name, place = commander.name, getattr(report, "town", None)
    town = glossary.town(scenario, place) if place else ""
    match report:
        case r.Moved():
            verb = {"march": "marches", "sail": "sails", "retreat": "retreats"}[report.way]
            if (
                report.way == "march"
                and report.town not in scenario.board.neighbours[report.origin]
            ):
                verb = "takes the ferry"
            verb += " to the guns," * (report.rule == "march-to-the-guns")
            return f"{name} {verb} to {town}.", "plain"
        case r.Attacked():
            verb = "pursues" if report.reroll else "attacks"
            dice = ", ".join(map(str, report.dice)) + f" (each +{report.bonus})" * bool(
                report.bonus
            )
            return f"{name} {verb} at {town}, and rolls {dice}." + " No band breaks." * (
                not report.hits
            ), "plain"
        case r.AbilityUsed() if commander.ability:
            return f"{name} orders {commander.ability.name}.", "plain"
        case r.CardsDrawn():
            return (
                f"{name} draws {listed([scenario.assets[c].name for c in report.cards])}.",
                "plain",
            )
        case r.CardPlayed():
            return f"{name} plays {scenario.assets[report.card].name}.", "plain"
        case r.CardDiscarded():
            return f"{name} discards {scenario.assets[report.card].name}.", "plain"
        case r.CardsSpent(cause="lapsed"):
            return (
                f"{name} leaves {listed([scenario.assets[c].name for c in report.cards])} unused.",
                "plain",
            )
        case r.ApGained() if report.cause.startswith(("trigger:", "trait:", "choice:")):
            return f"{name} gains {report.ap} AP.", "good"
        case r.RegimentsRaised():
            noun = "elite step" if report.cause == "elite" else "regiment"
            return f"{name} gains {counted(len(report.regiments), noun)}.", "good"
        case r.RegimentsLost():
            why = {
                "attrition": "to attrition at",
                "opening": f"to the {scenario.sides.rebels} as battle opens at",
                "supply": "for want of supply at",
                "veterans": "to the elite, from",
                "retreat": f"retreating among the {scenario.sides.rebels} of",
            }.get(report.cause, "at" if ":" in report.cause else "in the battle of")
            lost = sum(len(each.regiments) for each in group if isinstance(each, r.RegimentsLost))
            return f"{name} loses {counted(lost, 'regiment')} {why} {town}.", "bad"
        case r.GeneralLost():
            return f"{name}'s army is destroyed at {town}.", "bad"
    return None


def _rebels(scenario: Scenario, group: Sequence[r.Report]) -> Told | None:
    report, bands = group[0], counted(len(group), "band")
    town = glossary.town(scenario, report.town) if hasattr(report, "town") else ""
    kind, _, who = report.cause.partition(":")
    match report:
        case r.BandPlaced():
            name = scenario.factions[report.faction].name
            verb = {"spread": "spread to", "flock": "flock to", "armed": "are armed in"}.get(
                kind, "rise in"
            )
            if report.due != report.town:
                verb = f"spill from {glossary.town(scenario, report.due)} to"
            welcome = f", for the {scenario.sides.french}" * (kind == "expedition")
            return f"{name} {verb} {town}{welcome}: {bands}.", "bad"
        case r.BandMarched():
            name, origin = (
                scenario.factions[report.faction].name,
                glossary.town(scenario, report.origin),
            )
            return f"{name} march from {origin} to {town}: {bands}.", "bad"
        case r.BandDispersed():
            gone = [each for each in group if isinstance(each, r.BandDispersed)]
            counts = Counter(scenario.factions[each.faction].name for each in gone)
            which = listed(
                [f"{counted(count, 'band')} of {name}" for name, count in counts.items()]
            )
            towns = list(dict.fromkeys(glossary.town(scenario, each.town) for each in gone))
            where = listed(towns) if len(towns) < 4 else f"{len(towns)} towns"
            return f"Dispersed in {where}: {which}.", "good"
        case r.Garrisoned():
            return f"{town} is garrisoned.", "good"
        case r.GarrisonSpent():
            name = scenario.factions[report.faction].name
            return f"The garrison of {town} is spent stopping a band of {name}.", "good"
        case r.Pillaged():
            by = (scenario.generals if kind == "general" else scenario.expeditions).get(who)
            return (
                f"{town} is Pillaged by {by.name if by else 'the ' + scenario.sides.rebels}.",
                "bad",
            )
        case r.Pacified():
            return (
                f"{town} is {'repaired' if report.rule.startswith('pillage') else 'pacified'}.",
                "good",
            )
    return None


def _french(scenario: Scenario, report: r.Report) -> Told | None:
    expedition = scenario.expeditions.get(getattr(report, "expedition", ""))
    name = expedition.name if expedition else ""
    town = glossary.town(scenario, report.town) if hasattr(report, "town") else ""
    match report:
        case r.Sailed():
            verb = "sets out" if expedition and expedition.overland else "sails"
            return f"{name} {verb} with {counted(len(report.regiments), 'regiment')}.", "french"
        case r.KeptAtSea():
            return f"{name} cannot land, and stays at sea.", "french"
        case r.Landed():
            verb = "arrives" if expedition and expedition.overland else "lands"
            return f"{name} {verb} at {town}.", "french"
        case r.FrenchMarched():
            return f"{name} marches to {'the guns at ' * (report.cause == 'join')}{town}.", "french"
        case r.BattleBegan():
            ours = listed([scenario.generals[g].name for g in report.generals])
            theirs = listed([scenario.expeditions[x].name for x in report.expeditions])
            return f"Battle at {town}: {ours} against {theirs}.", "french"
        case r.RoundFought():
            hits = counted(sum(die >= report.hit_on for die in report.dice), "hit")
            return (
                f"A round against {name}: {counted(len(report.dice), 'die', 'dice')}, {hits}.",
                "plain",
            )
        case r.FrenchLosses():
            how = " on the march" * (report.cause == "stragglers")
            return f"{name} loses {counted(len(report.regiments), 'regiment')}{how}.", "good"
        case r.FrenchDestroyed():
            return f"{name}'s army is destroyed at {town}.", "good"
        case r.Disengaged():
            return f"The {scenario.sides.british} disengage from {town}.", "plain"
    return None
