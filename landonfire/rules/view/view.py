"""All that a player may see."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from ...scenario import Scenario
from ...scenario.values import FrozenDict
from ...world import components as c
from ...world.kinds import NO_PIECES, Piece, PiecesByKind
from ...world.pieces import Band, General, Regiment
from ...world.progress import Outcome, Phase
from ...world.reports import Question
from ...world.store import KEPT_UNTIL
from ...world.world import World
from ..cards.events import sailing_chance
from ..turn.questions import question

T = TypeVar("T")


class Army(NamedTuple):
    """A general with his regiments."""

    id: str
    town: str
    regiments: int  # his own
    attached: int
    ap: int
    dice: tuple[int, ...]  # this turn's muster
    hand: tuple[str, ...]
    waiting: tuple[str, ...]  # combat cards played for his next fight
    ability_used: bool
    ability_waiting: bool
    halted: bool  # he entered among bands, and has not attacked (3.4)
    links: int  # marched this turn
    acted: bool

    @property
    def strength(self) -> int:
        return self.regiments + self.attached


class Invader(NamedTuple):
    """A French army."""

    id: str
    town: str | None  # None at sea
    regiments: int
    sailed: int  # the turn
    goal: str = ""  # the capital, unless it has a town to reach first


class _Seen(Generic[T]):
    """A field of a view, read from the world when it is first wanted. With `components`, it serves
    later views too, until an entity that has one of them is written.
    """

    def __init__(self, read: Callable[[World], T], *components: type) -> None:
        self._read, self._components = read, frozenset(components)

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        if self._components:
            KEPT_UNTIL[name] = self._components

    def __get__(self, view: "View", owner: type) -> T:
        if view is None:
            return self
        fields = view.__dict__
        world = fields["_world"]
        value = fields[self._name] = self._read(world)
        if self._components:
            world.kept[self._name] = value
        return value


_NOBODY: Mapping[str, Invader] = FrozenDict()
_OWN, _new = attrgetter(*Army._fields[4:]), tuple.__new__


def _army(world: World, general: General) -> Army:
    seen, army = general.memo, world.regiments[general.id]
    if seen is None or seen[0] is not army:
        own = world.own_regiments(general) if army[-1].attached else len(army)
        fields = (general.id, general.town, own, len(army) - own, *_OWN(general))
        seen = general.__dict__["memo"] = army, _new(Army, fields)
    made: Army = seen[1]
    return made


def _generals(world: World) -> Mapping[str, Army]:
    return FrozenDict({name: _army(world, general) for name, general in world.generals.items()})


def _french(world: World) -> Mapping[str, Invader]:
    if not world.french:
        return _NOBODY
    armies = world.french.values()
    return FrozenDict(
        {a.id: Invader(a.id, a.town, len(world.regiments[a.id]), a.sailed, a.goal) for a in armies}
    )


def _bands(world: World) -> Mapping[str, tuple[Band, ...]]:
    bands = world.bands
    return FrozenDict({town: bands[town] for town in world.board.in_order(bands)})


class View:
    """A position as the player sees it. It is read-only, and stays as it was when the game moves.

    Towns come in the board's order. A general who is out is not in `generals`, and a town with
    no band is not in `bands`. The French come in order of sailing and of landing.

    >>> from landonfire import Game, load_scenario
    >>> Game(load_scenario("1796"), seed=7).view().generals["lake"].town
    'dublin'
    """

    scenario: Scenario
    turn: _Seen[int] = _Seen(lambda w: w.progress.turn)
    phase: _Seen[Phase] = _Seen(lambda w: w.progress.phase)
    question: _Seen[Question | None] = _Seen(question)
    outcome: _Seen[Outcome | None] = _Seen(lambda w: w.progress.outcome)
    generals = _Seen(_generals, c.ActionPoints, c.InArmy)
    french = _Seen(_french, c.Expedition, c.InArmy)
    destroyed: _Seen[tuple[str, ...]] = _Seen(lambda w: w.progress.destroyed)
    regiments: _Seen[Mapping[str, tuple[Regiment, ...]]] = _Seen(
        lambda w: FrozenDict(w.regiments), c.InArmy
    )
    chits: _Seen[Mapping[str, Mapping[str, int]]] = _Seen(
        lambda w: FrozenDict({kind: FrozenDict(each) for kind, each in w.chits.items()}), c.Chit
    )
    pieces: _Seen[PiecesByKind] = _Seen(lambda w: w.pieces, c.Kind)
    bands = _Seen(_bands, c.Disperses)
    pillaged: _Seen[tuple[str, ...]] = _Seen(
        lambda w: tuple(w.board.in_order(w.markers)), c.Pillage
    )
    garrisons: _Seen[tuple[str, ...]] = _Seen(
        lambda w: tuple(w.board.in_order(w.garrisons)), c.Garrison
    )
    capital_room: _Seen[int] = _Seen(lambda w: w.progress.capital_room)
    in_play: _Seen[tuple[str, ...]] = _Seen(lambda w: w.in_play, c.InPlay)
    events_drawn: _Seen[tuple[str, ...]] = _Seen(lambda w: w.events.drawn)
    sailing_chance = _Seen(sailing_chance)
    deck_size: _Seen[int] = _Seen(lambda w: w.assets.size)
    played: _Seen[tuple[str, ...]] = _Seen(lambda w: w.assets.played)
    discards: _Seen[tuple[str, ...]] = _Seen(lambda w: w.assets.discards)

    def __init__(self, world: World) -> None:
        fields = world.kept.copy()
        fields["scenario"], fields["_world"] = world.scenario, world
        _hold(self, fields)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a view is read-only")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return fields_of(self) == fields_of(other) and list(self.french) == list(other.french)

    def __repr__(self) -> str:
        return f"View({', '.join(f'{name}={value!r}' for name, value in fields_of(self).items())})"

    def __getstate__(self) -> dict[str, Any]:
        return {"scenario": self.scenario, **fields_of(self)}

    def army(self, general: str) -> Army | None:
        """As `generals.get`, without reading the rest."""
        if (world := self.__dict__.get("_world")) is None:
            return self.generals.get(general)
        found = world.generals.get(general)
        return _army(world, found) if found else None

    def pieces_of(self, kind: str) -> Mapping[str, Piece]:
        return self.pieces.get(kind, NO_PIECES)

    @property
    def tracks(self) -> Mapping[str, int]:
        pieces = self.pieces_of("track")
        return FrozenDict({name: pieces[name].value for name in self.scenario.tracks})

    @property
    def plots(self) -> Mapping[str, Piece]:
        """By town. Each has its `town`, `faction` and `bands`."""
        return self.pieces.get("plot", NO_PIECES)

    @property
    def leaders(self) -> Mapping[str, Piece]:
        """By id. Each has his `town` and `faction`, whether he has `risen`, and his `next` step."""
        return self.pieces.get("leader", NO_PIECES)

    @property
    def captured(self) -> tuple[str, ...]:
        return tuple(self.pieces_of("captive"))

    @property
    def objective(self) -> str | None:
        """The one that ended the game."""
        return next(iter(self.pieces_of("objective")), None)

    def band_count(self, faction: str) -> int:
        world: World | None = self.__dict__.get("_world")
        if world:
            return world.band_counts.get(faction, 0)
        return sum(band.faction == faction for bands in self.bands.values() for band in bands)


_hold = vars(View)["__dict__"].__set__
_FIELDS = tuple(name for name, field in vars(View).items() if isinstance(field, _Seen))


def fields_of(view: View) -> dict[str, Any]:
    return {name: getattr(view, name) for name in _FIELDS}


def detach(view: View) -> View:
    """Read the rest of a view now, because its world is about to change."""
    fields_of(view)
    vars(view).pop("_world", None)
    return view


def altered(view: View, **changes: object) -> View:
    new = View.__new__(View)
    vars(new).update(view.__getstate__(), **changes)
    return new
