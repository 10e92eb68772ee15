"""Warn of endings that a scenario's numbers rule out, or leave no way to avoid."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil

from ...rules.cards.effects.rebels import DisperseNearest, GoHome, Rise
from ...rules.rebels.risings import rising_factions
from ...scenario.phrasing import counted
from ...scenario.schema import Scenario
from .contradictions import LintWarning


def _placed(scenario: Scenario, faction: str, events: Iterable[str], bands: int) -> tuple[int, int]:
    """Return the most bands that a faction has during some events, and its bands after them."""
    most = bands
    for effect in (each for name in events for each in scenario.events[name].effects):
        if isinstance(effect, Rise) and effect.faction == faction:
            bands += effect.times * (effect.bands or scenario.factions[faction].rising)
        elif isinstance(effect, GoHome) and effect.faction == faction:
            bands = 0
        elif isinstance(effect, DisperseNearest) and effect.faction == faction:
            bands = max(0, bands - effect.bands)
        most = max(most, bands)
    return most, bands


def _set_up(scenario: Scenario, faction: str) -> tuple[int, int]:
    risen = scenario.setup.risings * scenario.factions[faction].rising
    risen += sum(bands.get(faction, 0) for bands in scenario.setup.bands.values())
    return _placed(scenario, faction, scenario.setup.events, risen)


def _set_up_keys(scenario: Scenario) -> str:
    given = [f"setup.{key}" for key in ("events", "bands") if getattr(scenario.setup, key)]
    return " and ".join(["setup.risings", *given])


def _first_risings(scenario: Scenario) -> Counter[str]:
    """Count each faction's risings in turn 1. No later turn has fewer."""
    return Counter(rising_factions(scenario, 1))


def _enters(scenario: Scenario, faction: str, town: str) -> bool:
    return not (scenario.factions[faction].rural and scenario.board.towns[town].city)


def overrun(scenario: Scenario) -> Iterator[LintWarning]:
    board, rebels = scenario.board, scenario.rebels
    for name, faction in scenario.factions.items():
        key, limit, habit = f"factions.{name}.bands", faction.bands, faction.habit
        towns = [town for town in board.towns if _enters(scenario, name, town)]
        room = rebels.town_room * len(set(towns) - {board.capital})
        if board.capital in towns and rebels.capital_room:
            room += scenario.endings.capital_bands
        if limit >= room:
            cause = f"the board has room for only {room} (rebels.town_room is {rebels.town_room})"
            yield key, f"`overrun` cannot happen at {limit}: {cause}"
            continue

        most, left = _set_up(scenario, name)
        more = habit.bands if habit and habit.kind in ("spread", "flock") else 0
        a_turn = _first_risings(scenario)[name] * (faction.rising + more)
        rising = f"factions.{name}.rising" + (" and its habit" if more else "")
        fewer = f"{limit} is fewer than the"
        if most > limit:
            cause = f"{fewer} {most} placed by {_set_up_keys(scenario)}"
            yield key, f"{cause}, so every game is lost to `overrun` before the first order"
        elif a_turn > limit:
            cause = f"{fewer} {a_turn} placed in one turn by {rising}"
            yield key, f"{cause}, so `overrun` comes at once"
        elif left + a_turn > limit * 1.1:  # a band or two of many is a hard opening, but fair
            cause = f"{fewer} {left + a_turn} placed by {_set_up_keys(scenario)}, then {rising}"
            over = counted(left + a_turn - limit, "band")
            yield key, f"{cause}, so `overrun` comes in turn 1 unless the generals disperse {over}"

        bursts = {
            f"events.{event}.effects": _placed(scenario, name, [event], 0)[0]
            for event, card in scenario.events.items()
            if card.copies or event == scenario.event_deck.sailing
        }
        for army, expedition in scenario.expeditions.items():
            ports = (port for port, weight in expedition.ports.items() if weight)
            links = min(expedition.speed, *(board.from_capital[port] for port in ports))
            bursts[f"expeditions.{army}.rising.{name}"] = expedition.rising.get(name, 0)
            trail = links * expedition.leaves_bands.get(name, 0)
            bursts[f"expeditions.{army}.leaves_bands.{name}"] = trail
        for other, bands in bursts.items():
            if bands > limit:
                yield other, f"places {bands} bands, more than {key} ({limit}): that is `overrun`"


def anarchy(scenario: Scenario) -> Iterator[LintWarning]:
    key, needed, rebels = "endings.markers", scenario.endings.markers, scenario.rebels
    if needed > (towns := len(scenario.board.towns)):
        yield key, f"`anarchy` cannot happen at {needed}: board.towns has only {towns}"
    elif rebels.pillage_bands <= rebels.town_room:
        # However thinly the set-up's bands are spread, so many towns have enough to pillage.
        bands = sum(_set_up(scenario, faction)[1] for faction in scenario.factions)
        harmless = rebels.pillage_bands - 1
        ripe = ceil((bands - harmless * (towns - 1)) / (rebels.town_room - harmless))
        if (ripe := min(ripe, towns - 1)) >= needed:
            cause = f"at least {counted(ripe, 'town')} start with rebels.pillage_bands"
            after = "so `anarchy` comes in turn 1 unless the generals reach them"
            yield key, f"it is {needed}, and by {_set_up_keys(scenario)} {cause}, {after}"


def capital_risen(scenario: Scenario) -> Iterator[LintWarning]:
    key, needed = "endings.capital_bands", scenario.endings.capital_bands
    capital, room = scenario.board.capital, scenario.rebels.capital_room
    entering = [name for name in scenario.factions if _enters(scenario, name, capital)]
    bands = sum(scenario.factions[name].bands for name in entering)
    never = f"`capital-risen` cannot happen at {needed}"
    if not room:
        yield key, f"{never}: rebels.capital_room is 0"
    elif not entering:
        yield key, f"{never}: every factions.*.rural is true, and the capital is a city"
    elif bands < needed:
        yield key, f"{never}: factions.*.bands has only {bands} that can enter the capital"
    bound = [name for name in entering if scenario.tables[name].towns == (capital,)]
    due = sum(_first_risings(scenario)[name] * scenario.factions[name].rising for name in bound)
    if min(due, room) >= needed:
        cause = f"factions.{bound[0]}.table and rebels.capital_room bring {min(due, room)} a turn"
        yield key, f"it is {needed}, and {cause}, so `capital-risen` comes at once"
