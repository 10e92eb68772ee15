"""All that a player may see."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from ...scenario import Scenario
from ...scenario.value_types import FrozenDict
from ...world.entity import COMPONENT_NAMES, Component, EntityId
from ...world.indexes import Lookup
from ...world.kinds import NO_PIECES, Piece, PiecesByKind
from ...world.pieces import Band, General, Regiment
from ...world.progress import Outcome, Phase
from ...world.reports import Question
from ...world.world import BANDS_BY_TOWN, GARRISONS, MARKERS, World
from ..cards.events import sailing_chance
from ..turn.questions import question

T = TypeVar("T")
_NOBODY: Mapping[str, Any] = FrozenDict()
AddedComponents = Mapping[EntityId, Mapping[str, Component]]  # By entity, and then by name.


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


class LazyField(Generic[T]):
    """A field of a view, which is read from the world when it is first wanted."""

    def __init__(self, read: Callable[[World], T]) -> None:
        self._read = read

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: "View", owner: type) -> T:
        if view is None:
            return self
        value = view.__dict__[self._name] = self._read(view.__dict__["_world"])
        return value


def _army(world: World, g: General) -> Army:
    own = world.own_regiments(g)
    attached = len(world.regiments[g.id]) - own
    return Army(
        g.id, g.town, own, attached, g.ap, g.dice, g.hand, g.waiting,
        g.ability_used, g.ability_waiting, g.halted, g.links, g.acted,
    )  # fmt: skip


def _generals(world: World) -> Mapping[str, Army]:
    return FrozenDict({name: _army(world, general) for name, general in world.generals.items()})


def _french(world: World) -> Mapping[str, Invader]:
    if not world.french:
        return _NOBODY
    regiments, capital = world.regiments, world.board.capital
    return FrozenDict(
        {
            name: Invader(name, a.town, len(regiments[name]), a.sailed, a.goal or capital)
            for name, a in world.french.items()
        }
    )


def _bands(world: World) -> Mapping[str, tuple[Band, ...]]:
    in_order = world.board.in_order
    return world.frozen(BANDS_BY_TOWN, lambda by: FrozenDict({t: by[t] for t in in_order(by)}))


def _towns_in(index: Lookup[str, int], world: World) -> tuple[str, ...]:
    return world.frozen(index, lambda towns: tuple(world.board.in_order(towns)))


def _components(world: World) -> AddedComponents:
    return FrozenDict(
        {
            entity: FrozenDict({COMPONENT_NAMES[type(part)]: part for part in parts})
            for entity, parts in world.added_components().items()
        }
    )


class View:
    """A position as the player sees it. It is read-only, and stays as it was when the game moves.

    Towns come in the board's order. A general who is out is not in `generals`, and a town with
    no band is not in `bands`. The French come in order of sailing and of landing.

    >>> from landonfire import Game, load_scenario
    >>> Game(load_scenario("1796"), seed=7).view().generals["lake"].town
    'dublin'
    """

    scenario: Scenario
    modifiers: Mapping[Any, Sequence[Any]]  # These let a rule read a view as it reads a world.
    turn = LazyField[int](lambda w: w.progress.turn)
    phase = LazyField[Phase](lambda w: w.progress.phase)
    question = LazyField[Question | None](question)
    outcome = LazyField[Outcome | None](lambda w: w.progress.outcome)
    generals = LazyField(_generals)
    french = LazyField(_french)
    destroyed = LazyField[tuple[str, ...]](lambda w: w.progress.destroyed)
    regiments = LazyField[Mapping[str, tuple[Regiment, ...]]](lambda w: FrozenDict(w.regiments))
    chits = LazyField[Mapping[str, Mapping[str, int]]](lambda w: FrozenDict(w.chits))
    pieces = LazyField[PiecesByKind](lambda w: w.pieces)
    components = LazyField(_components)
    bands = LazyField(_bands)
    pillaged = LazyField(partial(_towns_in, MARKERS))
    garrisons = LazyField(partial(_towns_in, GARRISONS))
    capital_room = LazyField[int](lambda w: w.progress.capital_room)
    in_play = LazyField[tuple[str, ...]](lambda w: w.in_play)
    events_drawn = LazyField[tuple[str, ...]](lambda w: w.events.drawn)
    sailing_chance = LazyField(sailing_chance)
    deck_size = LazyField[int](lambda w: w.assets.size)
    played = LazyField[tuple[str, ...]](lambda w: w.assets.played)
    discards = LazyField[tuple[str, ...]](lambda w: w.assets.discards)

    def __init__(self, world: World) -> None:
        vars(self).update(scenario=world.scenario, modifiers=world.modifiers, _world=world)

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
        return {"scenario": self.scenario, "modifiers": self.modifiers, **fields_of(self)}

    def army(self, general: str) -> Army | None:
        """Return one general's army, if he is in the game, without reading the rest of the view."""
        if (world := self.__dict__.get("_world")) is None:
            return self.generals.get(general)
        found = world.generals.get(general)
        return _army(world, found) if found else None

    def armies_in(self, town: str) -> list[Army]:
        return [army for army in self.generals.values() if army.town == town]

    @property
    def french_in(self) -> Mapping[str, Sequence[Invader]]:
        """The French armies ashore, by town, in order of landing."""
        ashore = [army for army in self.french.values() if army.town]
        return {a.town or "": [b for b in ashore if b.town == a.town] for a in ashore}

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


_FIELDS = tuple(name for name, field in vars(View).items() if isinstance(field, LazyField))


def fields_of(view: View) -> dict[str, Any]:
    return {name: getattr(view, name) for name in _FIELDS}


def detach(view: View) -> View:
    """Read the rest of a view now, because its world is about to change."""
    fields_of(view)
    vars(view).pop("_world", None)
    return view


def view_with(view: View, **changes: object) -> View:
    new = View.__new__(View)
    vars(new).update(view.__getstate__(), **changes)
    return new
