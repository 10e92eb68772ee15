"""Start from a position that is given, as in a situation, in place of a set-up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from ..scenario import Scenario
from ..scenario.faults import unknown
from ..scenario.shapes import Misfit
from ..scenario.values import (
    MOST_REGIMENTS,
    AssetId,
    Count,
    EventId,
    ExpeditionId,
    FactionId,
    Few,
    FrozenDict,
    GeneralId,
    Keyed,
    Positive,
    Strength,
    TownId,
    reference,
    section,
)
from ..world.components import (
    Band,
    Decks,
    FrenchArmy,
    Garrison,
    General,
    Luck,
    Marker,
    Phase,
    Progress,
    Step,
)
from ..world.entities import World
from .chits import misplaced_chits
from .events import every_copy, stack_events
from .phases import phase_step
from .points import plugged
from .regiments import enlist
from .soundness import too_crowded

SEA = "sea"


def _town_or_sea(text: str, info: ValidationInfo) -> str:
    if text.strip().lower() == SEA:
        return SEA
    town: str = reference("town").func(text, info)  # type: ignore[call-arg]
    return town


def lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


PhaseName = Annotated[Phase, BeforeValidator(lower_case)]
Cards = Annotated[tuple[AssetId, ...], Field(max_length=1000)]
Events = Annotated[tuple[EventId, ...], Field(max_length=1000)]


Kinds = Keyed[str, Annotated[Count, Field(le=MOST_REGIMENTS)]]


@section
class GivenArmy:
    """Under optional rules: its regiments by kind, and those of them that are not in the line."""

    arms: Kinds | None = None
    reserve: Kinds | None = None
    fresh: Kinds | None = None


@section
class GivenGeneral(GivenArmy):
    at: TownId | None = None
    ap: Count | None = None
    regiments: Strength | None = None
    attached: Few | None = None
    hand: Cards | None = None
    waiting: Cards | None = None
    ability: Literal["ready", "waiting", "used"] | None = None
    halted: bool | None = None
    links: Count | None = None
    out: bool | None = None


@section
class GivenFrench(GivenArmy):
    at: Annotated[str, AfterValidator(_town_or_sea)] | None = None
    regiments: Strength | None = None
    sailed: Count | None = None
    out: bool | None = None


@section
class Pieces:
    """What a position may state. `None` is "not stated"."""

    turn: Positive | None = None
    phase: PhaseName | None = None
    generals: Keyed[GeneralId, GivenGeneral] = field(default_factory=FrozenDict)
    bands: Keyed[TownId, Keyed[FactionId, Annotated[Count, Field(le=100)]]] = field(
        default_factory=FrozenDict
    )
    french: Keyed[ExpeditionId, GivenFrench] = field(default_factory=FrozenDict)
    pillaged: tuple[TownId, ...] | None = None
    garrisons: tuple[TownId, ...] | None = None
    in_play: Events | None = None
    played: Cards | None = None
    discards: Cards | None = None
    capital_room: Few | None = None
    chits: Keyed[str, Keyed[str, Count]] = field(default_factory=FrozenDict)


@section
class GivenStep:
    name: str
    town: str = ""
    who: str = ""
    number: Count = 0
    rule: str = ""
    arm: str = ""


@section
class Position(Pieces):
    events: Events = ()
    assets: Cards = ()
    expeditions: tuple[ExpeditionId, ...] = ()
    events_drawn: Events = ()
    steps: Annotated[tuple[GivenStep, ...], Field(max_length=200)] = ()
    """For a position inside a phase: what is left to do, the next first."""


def contradictions(scenario: Scenario, position: Position) -> Iterator[Misfit]:
    """What could not stand on a board."""
    for name, general in position.generals.items():
        if general.out and general != GivenGeneral(out=True):
            yield ("generals", name), "a general who is out takes no other key"
    for name, army in position.french.items():
        if army.out and army != GivenFrench(out=True):
            yield ("french", name), "an army that is out takes no other key"
        elif not (army.out or army.at):
            yield ("french", name), 'needs `at` (a town, or "sea") or `out = true`'
    yield from misplaced_chits(scenario, position.chits)
    for side, armies in (("generals", position.generals), ("french", position.french)):
        for name, given in armies.items():
            yield from (((side, name, key), cause) for key, cause in _wrong_arms(scenario, given))
    for name, faction in scenario.factions.items():
        count = sum(bands.get(name, 0) for bands in position.bands.values())
        if count > faction.bands:
            yield ("bands",), f"{count} bands of {name} are given, but it has only {faction.bands}"
    for town, bands in position.bands.items():
        if crowd := too_crowded(Counter(dict(bands)).elements()):
            yield ("bands", town), crowd
    for key in ("pillaged", "garrisons", "expeditions"):
        for twice, count in Counter(getattr(position, key) or ()).items():
            if count > 1:
                yield (key,), f"lists {twice} twice"
    for event in position.in_play or ():
        if not scenario.events[event].stays:
            yield ("in_play",), f"{event} does not stay in play"


def _wrong_arms(scenario: Scenario, given: GivenGeneral | GivenFrench) -> Iterator[tuple[str, str]]:
    kinds = plugged(scenario.rules).kinds
    for key in ("arms", "reserve", "fresh"):
        for kind in getattr(given, key) or ():
            if kind not in kinds:
                yield key, f"{unknown('arm', kind, kinds)} (is its optional rule on?)"
    if given.arms is not None:
        own = sum(count for kind, count in given.arms.items() if not _is_elite(kind))
        total = sum(given.arms.values()) + (getattr(given, "attached", 0) or 0)
        if not 0 < total <= 2 * MOST_REGIMENTS or given.regiments not in (None, own):
            yield "arms", "should list every regiment of the army, and at least one"


def _is_elite(kind: str) -> bool:
    return kind.startswith("elite")


def _arrange_regiments(
    world: World, name: str, given: GivenGeneral | GivenFrench, full: int
) -> None:
    if given.arms is None:
        enlist(world, name, given.regiments or full)
    for kind, count in (given.arms or {}).items():
        attached = _is_elite(kind) and name in world.generals
        enlist(world, name, count, attached=attached, kinds=[kind] * count)
    enlist(world, name, getattr(given, "attached", 0) or 0, attached=True)
    for stance, kinds in (("reserve", given.reserve), ("fresh", given.fresh)):
        for kind, count in (kinds or {}).items():
            line = [r for r in world.regiments[name] if (r.kind, r.stance) == (kind, "line")]
            for regiment in line[::-1][:count]:
                world.remove(regiment)
                world.add(regiment._replace(stance=stance))


def arrange(scenario: Scenario, position: Position, seed: int) -> World:
    """A world in this position. What it does not state is as on an empty board."""
    phase, room = position.phase or Phase.ORDERS, position.capital_room
    steps = [Step(**vars(step)) for step in reversed(position.steps)] or [phase_step(phase)]
    progress = Progress(
        turn=position.turn or 1,
        phase=phase,
        steps=[*steps, Step("check-endings")],
        destroyed=tuple(name for name, army in position.french.items() if army.out),
        capital_room=scenario.rebels.capital_room if room is None else room,
    )
    world = World(scenario, [progress, Decks(), Luck(seed)])
    for name in scenario.generals:
        _arrange_general(world, name, position.generals.get(name, GivenGeneral()))
    for name, army in position.french.items():
        if not army.out:
            sailed = progress.turn - 1 if army.sailed is None else army.sailed
            world.add(FrenchArmy(name, None if army.at == SEA else army.at, sailed, world.new_id()))
            _arrange_regiments(world, name, army, scenario.expeditions[name].regiments)
    for town, bands in position.bands.items():
        for faction, count in bands.items():
            for _ in range(count):
                world.add(Band(world.new_id(), faction, town))
    for town in position.pillaged or ():
        world.add(Marker(world.new_id(), town))
    for town in position.garrisons or ():
        world.add(Garrison(world.new_id(), town))
    _arrange_decks(world, position)
    _arrange_chits(world, position.chits)
    # What is usual may hang on what is stated, as a city's output does on its damage.
    usual = plugged(scenario.rules).arrange(world)
    _arrange_chits(
        world, {kind: each for kind, each in usual.items() if kind not in position.chits}
    )
    return world


def _arrange_general(world: World, name: str, given: GivenGeneral) -> None:
    if not given.out:
        general = General(name, given.at or world.board.capital, given.ap or 0)
        general.hand, general.waiting = given.hand or (), given.waiting or ()
        general.ability_used = given.ability in ("waiting", "used")
        general.ability_waiting = given.ability == "waiting"
        general.halted, general.links = bool(given.halted), given.links or 0
        world.add(general)
        _arrange_regiments(world, name, given, world.scenario.generals[name].regiments)


def _arrange_chits(world: World, chits: Mapping[str, Mapping[str, int]]) -> None:
    for kind, numbers in chits.items():
        for on, number in numbers.items():
            world.put_chit(kind, on, number)


def _less(cards: list[str], taken: tuple[str, ...]) -> list[str]:
    """A position may name more copies than the deck has, so that rebalancing breaks none."""
    for card in taken:
        if card in cards:
            cards.remove(card)
    return cards


def _arrange_decks(world: World, position: Position) -> None:
    scenario, decks = world.scenario, world.decks
    decks.in_play = position.in_play or ()
    decks.events_drawn = position.events_drawn or decks.in_play
    waiting = tuple(card for general in world.generals.values() for card in general.waiting)
    decks.played = waiting if position.played is None else position.played
    decks.discards = position.discards or ()

    held = tuple(card for general in world.generals.values() for card in general.hand)
    seen = held + decks.played + decks.discards + position.assets
    below = world.chance.shuffled("assets", _less(every_copy(scenario.assets), seen))
    decks.assets = (*position.assets, *below)

    order = dict.fromkeys((*position.expeditions, *scenario.expeditions))
    decks.expeditions = tuple(name for name in order if name not in position.french)

    sailed = len(position.french) + position.events.count(scenario.event_deck.sailing)
    unseen = _less(every_copy(scenario.events), decks.events_drawn + position.events)
    stack_events(world, unseen, sailings=max(0, scenario.event_deck.piles - sailed))
    decks.event_piles = (*((card,) for card in position.events), *decks.event_piles)
