"""One game's esper world, and the indexes derived from it. No other module imports esper."""

import weakref
from collections.abc import Iterable
from itertools import chain, count
from typing import ClassVar

import esper

from ..scenario import Scenario
from .chance import Chance
from .components import (
    Band,
    Component,
    Decks,
    FrenchArmy,
    Garrison,
    General,
    Luck,
    Marker,
    Phase,
    Progress,
    Regiment,
    Snapshot,
    Step,
    copied,
)
from .reports import Report

_serials = count(1)
# A finalizer can fire in the middle of a rule, so it only queues its world for deletion.
_abandoned: list[str] = []


class System(esper.Processor):
    """The work of one phase."""

    phase: ClassVar[Phase]

    def process(self, world: "World") -> None:
        raise NotImplementedError


class World:
    """The entities of a game.

    The indexes hold the very components that esper does, so that a hot path finds one by id.
    Rules read them freely, but add, remove and move pieces only through the methods here.
    Where an index has no stated order, sort it before acting on it.
    """

    progress: Progress
    decks: Decks
    luck: Luck

    def __init__(self, scenario: Scenario, components: Iterable[Component]) -> None:
        self.scenario = scenario
        self.board = scenario.board
        self.reports: list[Report] = []

        self.generals: dict[str, General] = {}  # in the scenario's order
        self.french: dict[str, FrenchArmy] = {}  # in order of arrival
        self.french_in: dict[str, tuple[FrenchArmy, ...]] = {}  # in order of landing
        self.regiments: dict[str, tuple[Regiment, ...]] = {}  # by army, attached ones last
        self.bands: dict[str, tuple[Band, ...]] = {}  # by town, the most disciplined first
        self.band_counts = dict.fromkeys(scenario.factions, 0)
        self.markers: dict[str, Marker] = {}
        self.garrisons: dict[str, Garrison] = {}

        self._entities: dict[int | str, int] = {}  # by our own ids, which outlast a save
        self._name = f"landonfire-{next(_serials)}"
        esper.switch_world(self._name)
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)

        for component in components:
            self.add(copied(component))
        self.generals = {g: self.generals[g] for g in scenario.generals if g in self.generals}
        self.chance = Chance(self.luck, self.progress)

    def _enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def _components(self) -> list[Component]:
        self._enter()
        return list(chain.from_iterable(map(esper.components_for_entity, esper.get_entities())))

    def snapshot(self) -> Snapshot:
        return tuple(map(copied, self._components()))

    def copy(self) -> "World":
        return World(self.scenario, self._components())

    def run(self, system: type[System]) -> None:
        self._enter()
        processor = esper.get_processor(system)
        if processor is None:
            processor = system()
            esper.add_processor(processor)
        processor.process(self)

    def new_id(self) -> int:
        self.progress.next_id += 1
        return self.progress.next_id - 1

    def add(self, component: Component) -> None:
        self._enter()
        entity = esper.create_entity(component)
        if type(component) is Band:
            self._index_band(component)
        elif type(component) is Regiment:
            army = self.regiments.get(component.army, ())
            grown = (*army, component)
            if army and (army[-1].attached or army[-1].id > component.id):
                grown = tuple(sorted(grown, key=lambda r: (r.attached, r.id)))
            self.regiments[component.army] = grown
        elif isinstance(component, Marker):
            self.markers[component.town] = component
        elif isinstance(component, General):
            self.generals[component.id] = component
        elif isinstance(component, FrenchArmy):
            self.french[component.id] = component
            self._index_french()
        elif isinstance(component, Garrison):
            self.garrisons[component.town] = component
        else:
            # Progress, Decks and Luck exist once, each under its own name.
            setattr(self, type(component).__name__.lower(), component)
            return
        self._entities[component.id] = entity

    def remove(self, piece: Band | Regiment | Marker | Garrison | General | FrenchArmy) -> None:
        self._enter()
        esper.delete_entity(self._entities.pop(piece.id), immediate=True)
        match piece:
            case Band():
                self.band_counts[piece.faction] -= 1
                self.bands[piece.town] = tuple(b for b in self.bands[piece.town] if b is not piece)
                if not self.bands[piece.town]:
                    del self.bands[piece.town]
            case Regiment():
                army = self.regiments[piece.army]
                self.regiments[piece.army] = tuple(r for r in army if r is not piece)
            case Marker():
                del self.markers[piece.town]
            case Garrison():
                del self.garrisons[piece.town]
            case General():
                del self.generals[piece.id], self.regiments[piece.id]
            case FrenchArmy():
                del self.french[piece.id], self.regiments[piece.id]
                self._index_french()

    def move_band(self, band: Band, town: str) -> None:
        self.remove(band)
        self.add(Band(band.id, band.faction, town))

    def move_french(self, army: FrenchArmy, town: str) -> None:
        if army.town is None:
            army.arrival = self.new_id()
        army.town = town
        self._index_french()

    def _index_band(self, band: Band) -> None:
        self.band_counts[band.faction] += 1
        if others := self.bands.get(band.town):
            rank = self.scenario.precedence
            ranked = sorted((*others, band), key=lambda b: (rank[b.faction], b.id))
            self.bands[band.town] = tuple(ranked)
        else:
            self.bands[band.town] = (band,)

    def _index_french(self) -> None:
        self.french = {a.id: a for a in sorted(self.french.values(), key=lambda a: a.arrival)}
        self.french_in = {}
        for army in self.french.values():
            if army.town:
                self.french_in[army.town] = (*self.french_in.get(army.town, ()), army)

    def armies_in(self, town: str) -> list[General]:
        return [general for general in self.generals.values() if general.town == town]

    def army_towns(self) -> set[str]:
        return {general.town for general in self.generals.values()}

    def has_enemy(self, town: str) -> bool:
        return town in self.bands or town in self.french_in

    def own_regiments(self, general: General) -> int:
        army = self.regiments[general.id]
        return sum(not r.attached for r in army) if army[-1].attached else len(army)

    def schedule(self, *steps: Step) -> None:
        """Do these next, in the order given, before whatever was waiting."""
        self.progress.steps.extend(reversed(steps))

    def report(self, report: Report) -> None:
        self.reports.append(report)
