"""One game's state: its entities, the indexes that the rules read, and its progress."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from ..scenario import Scenario
from ..scenario.value_types import FrozenDict
from . import components as c
from .chance import Chance
from .decks import AssetDeck, Deck, EventDeck
from .indexes import Groups, Lookup, SortedGroups, Tally, row_maker
from .kinds import NO_PIECES, Piece, PiecesByKind
from .pieces import (
    ASSETS,
    EVENTS,
    UNSAILED,
    Band,
    FrenchArmy,
    General,
    Parts,
    Regiment,
    a_chit,
)
from .progress import Luck, Phase, Progress, Step
from .reports import Report
from .store import Store

GENERALS = Lookup[str, General](c.Army, c.ActionPoints, key="id", order=("rank",))
FRENCH = Lookup[str, FrenchArmy](c.Army, c.Expedition, key="id", order=("rank",))
FRENCH_BY_TOWN = Groups[str, FrenchArmy](c.At, c.Army, c.Expedition, key="town", order=("rank",))
REGIMENTS = Groups[str, Regiment](
    c.InArmy, c.Arm, key="army", order=("attached", "id"), row=row_maker(Regiment)
)
BANDS_BY_TOWN = Groups[str, Band](
    c.At, c.Faction, c.Disperses, key="town", order=("precedence", "id"), row=row_maker(Band)
)
BAND_COUNTS = Tally[str](c.Faction, c.Disperses, key="faction")
MARKERS = Lookup[str, int](c.At, c.Pillage, key="town", row=attrgetter("id"))
GARRISONS = Lookup[str, int](c.At, c.Garrison, key="town", row=attrgetter("id"))
CHITS = SortedGroups[str, int](c.Chit, key="kind", row=attrgetter("on", "number"))
PIECES = SortedGroups[str, Piece](
    c.Kind, key="kind", row=lambda e: ((piece := Piece.of(e)).id, piece)
)


class Snapshot(NamedTuple):
    """A world at rest. It shares with the world nothing that can change."""

    progress: Progress
    luck: Luck
    entities: tuple[Parts, ...]


class World(Store):
    def __init__(self, scenario: Scenario, ruleset: Any, start: "Snapshot | World") -> None:
        super().__init__(ruleset.reactors)
        self.scenario, self.board = scenario, scenario.board
        self.ruleset = ruleset  # of a higher layer, which reads it through `rules_in`
        self.modifiers: Mapping[Any, Sequence[Any]] = ruleset.modifiers
        self.progress: Progress = start.progress.copy()
        self.luck: Luck = start.luck.copy()
        self.chance = Chance(self.luck, self.progress)
        self.report = self.reports.append
        self.plays_past_endings = False  # Only the trials of a forecast do.
        self.news: list[Report] = []  # the reports that the reacting systems are hearing
        if isinstance(start, World):
            self._fill_from(start)
        else:
            for parts in start.entities:
                self.spawn(*parts)
            self.reports.clear()

        self.generals = self.index(GENERALS)
        self.french = self.index(FRENCH)
        self.french_in = self.index(FRENCH_BY_TOWN)
        self.regiments = self.index(REGIMENTS)
        self.bands = self.index(BANDS_BY_TOWN)
        self.band_counts = self.index(BAND_COUNTS)
        self.markers = self.index(MARKERS)
        self.garrisons = self.index(GARRISONS)
        self.chits = self.index(CHITS)
        self._pieces = self.index(PIECES)
        self.assets = AssetDeck(self.entities[ASSETS], self.chance)
        self.events = EventDeck(self.entities[EVENTS], self.chance)
        self._unsailed = Deck(self.entities[UNSAILED], self.chance)

    def snapshot(self) -> Snapshot:
        entities = tuple([(name[0], *parts) for name, *parts in self.components()])
        return Snapshot(self.progress.copy(), self.luck.copy(), entities)

    def copy(self) -> "World":
        return World(self.scenario, self.ruleset, self)

    def new_id(self) -> int:
        self.progress.next_id += 1
        return self.progress.next_id - 1

    def put_chit(self, kind: str, on: str, number: int) -> None:
        name, chit = a_chit(kind, on, number)
        if name in self.entities:
            self.despawn(name)
        if number:
            self.spawn(name, chit)

    @property
    def turn(self) -> int:
        return self.progress.turn

    @property
    def phase(self) -> Phase:
        return self.progress.phase

    @property
    def destroyed(self) -> tuple[str, ...]:
        return self.progress.destroyed

    @property
    def pillaged(self) -> Collection[str]:
        return self.markers

    @property
    def in_play(self) -> tuple[str, ...]:
        return self.events.in_play

    @property
    def pieces(self) -> PiecesByKind:
        """In an order that owes nothing to when they came."""
        return self.frozen(PIECES, lambda pieces: FrozenDict(sorted(pieces.items())))

    def pieces_of(self, kind: str) -> Mapping[str, Piece]:
        return self._pieces.get(kind, NO_PIECES)

    @property
    def unsailed(self) -> tuple[str, ...]:
        """Reveal the expeditions that have yet to sail, the next first."""
        return self._unsailed.cards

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
        self.progress.steps += steps[::-1]
