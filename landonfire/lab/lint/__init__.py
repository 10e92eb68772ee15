"""Warn of what is legal in a scenario, but is probably a mistake."""

from collections.abc import Iterator
from operator import attrgetter
from statistics import median

from ...rules.cards.effects.rebels import Rise
from ...scenario.faults import Fault
from ...scenario.globe import distance_between
from ...scenario.schema import Scenario
from . import contradictions, endings
from .contradictions import LintWarning
from .unused import unused


def lint_scenario(scenario: Scenario, file: str) -> Iterator[Fault]:
    checks = [endings.overrun, endings.anarchy, endings.capital_risen]
    checks += [contradictions.action_points, contradictions.band_counts, contradictions.late_alarms]
    checks += [contradictions.card_numbers, contradictions.army_numbers]
    for check in (*checks, unused, _idle_weights, _targets, _lookalikes, _misplaced):
        yield from (Fault(file, key, cause) for key, cause in check(scenario))


def _idle_weights(scenario: Scenario) -> Iterator[LintWarning]:
    tables = {f"factions.{name}": (name, each.table) for name, each in scenario.factions.items()}
    for name, event in scenario.events.items():
        for place, effect in enumerate(event.effects, 1):
            if isinstance(effect, Rise) and effect.table and effect.faction:
                tables[f"events.{name}.effects[{place}]"] = effect.faction, effect.table
    for key, (faction, table) in tables.items():
        if scenario.factions[faction].rural:
            weights = {
                f"towns.{t}": w for t, w in table.towns.items() if t in scenario.board.cities
            }
            cause = f"has no effect: factions.{faction}.rural keeps them out of cities"
            for part, weight in {**weights, "cities": table.cities}.items():
                if weight:
                    yield f"{key}.table.{part}", cause


def _targets(scenario: Scenario) -> Iterator[LintWarning]:
    board = scenario.board
    for name, army in scenario.expeditions.items():
        if (goal := army.target) and goal != board.capital:
            ports = [p for p, odds in army.ports.items() if odds and board.passes_capital(p, goal)]
            if ports:
                cause = f"a shortest road to it from {ports[0]} runs through the capital"
                yield f"expeditions.{name}.target", f"{cause}, which would fall first"


def _lookalikes(scenario: Scenario) -> Iterator[LintWarning]:
    """Warn of things of one kind that a player could not tell apart."""

    def names(table: str) -> dict[str, str]:
        return {f"{table}.{id}.name": each.name for id, each in attrgetter(table)(scenario).items()}

    kinds = [
        *map(names, ("board.towns", "factions", "assets", "events", "difficulties")),
        names("generals") | names("expeditions"),
        {f"board.provinces.{id}": name for id, name in scenario.board.provinces.items()},
    ]
    for kind in kinds:
        first: dict[str, str] = {}
        for key, name in kind.items():
            if (other := first.setdefault(name.casefold(), key)) != key:
                yield key, f"{name!r} is also {other}, so a player cannot tell them apart"
    badges: dict[tuple[str, str], str] = {}
    for name, faction in scenario.factions.items():
        if (other := badges.setdefault((faction.emblem, faction.colour.lower()), name)) != name:
            yield f"factions.{name}", f"has the same emblem and colour as factions.{other}"


def _misplaced(scenario: Scenario) -> Iterator[LintWarning]:
    board = scenario.board
    first_at: dict[object, str] = {}
    for name, place in board.towns.items():
        other = first_at.setdefault((place.lat, place.lon, place.shift), name)
        if other != name:
            yield f"board.towns.{name}", f"will be drawn on top of {other}"
    shortest = {
        name: min(distance_between(board.towns[name], board.towns[other]) for other in near)
        for name, near in board.neighbours.items()
        if near
    }
    usual = median(shortest.values() or [0])
    for name, length in shortest.items():
        if usual and length > 10 * usual:
            yield f"board.towns.{name}", "is very far from its neighbours; is a minus sign missing?"
