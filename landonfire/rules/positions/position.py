"""A position as a situation states it, and what it may not state."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import field
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from ...scenario import Scenario
from ...scenario.faults import unknown
from ...scenario.validation import Misfit
from ...scenario.value_types import (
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
    LeaderId,
    Positive,
    Signed,
    Strength,
    TownId,
    TrackId,
    reference,
    section,
)
from ...world.components import ELITE
from ...world.progress import Phase
from ..ruleset import ruleset_of
from .pieces import StatedPieces, piece_faults
from .validity import chit_faults, crowding_fault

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
    goal: TownId | None = None
    out: bool | None = None


@section
class GivenLeader:
    at: TownId | None = None
    risen: bool | None = None
    next: TownId | None = None
    captured: bool | None = None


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
    tracks: Keyed[TrackId, Signed] = field(default_factory=FrozenDict)
    plots: Keyed[TownId, FactionId] | None = None
    leaders: Keyed[LeaderId, GivenLeader] = field(default_factory=FrozenDict)
    pieces: StatedPieces = field(default_factory=FrozenDict)


@section
class GivenStep:
    name: str
    town: str = ""
    who: str = ""
    number: Count = 0
    rule: str = ""
    arm: str = ""
    subject: str = ""


@section
class Position(Pieces):
    events: Events = ()
    assets: Cards = ()
    expeditions: tuple[ExpeditionId, ...] = ()
    events_drawn: Events = ()
    steps: Annotated[tuple[GivenStep, ...], Field(max_length=200)] = ()
    """For a position inside a phase: what is left to do, the next first."""


def contradictions(scenario: Scenario, position: Position) -> Iterator[Misfit]:
    """Yield whatever in a position could not stand on a board."""
    for name, general in position.generals.items():
        if general.out and general != GivenGeneral(out=True):
            yield ("generals", name), "a general who is out takes no other key"
    for name, army in position.french.items():
        if army.out and army != GivenFrench(out=True):
            yield ("french", name), "an army that is out takes no other key"
        elif not (army.out or army.at):
            yield ("french", name), 'needs `at` (a town, or "sea") or `out = true`'
    yield from chit_faults(scenario, position.chits)
    for name, leader in position.leaders.items():
        if bool(leader.at) == bool(leader.captured):
            yield ("leaders", name), "needs either `at` or `captured = true`"
        elif (
            leader.at
            and leader.risen is not False
            and not any(position.bands.get(leader.at, {}).values())
        ):
            yield ("leaders", name), f"has no band with him in {leader.at}"
    for name, value in position.tracks.items():
        if not (track := scenario.tracks[name]).least <= value <= track.most:
            yield ("tracks", name), f"should lie from {track.least} to {track.most}"
    yield from piece_faults(scenario, position.pieces)
    for side, armies in (("generals", position.generals), ("french", position.french)):
        for name, given in armies.items():
            yield from (((side, name, key), cause) for key, cause in _wrong_arms(scenario, given))
    for name, faction in scenario.factions.items():
        count = sum(bands.get(name, 0) for bands in position.bands.values())
        if count > faction.bands:
            yield ("bands",), f"{count} bands of {name} are given, but it has only {faction.bands}"
    for town, bands in position.bands.items():
        if crowd := crowding_fault(Counter(dict(bands)).elements()):
            yield ("bands", town), crowd
    for key in ("pillaged", "garrisons", "expeditions"):
        for twice, count in Counter(getattr(position, key) or ()).items():
            if count > 1:
                yield (key,), f"lists {twice} twice"
    for event in position.in_play or ():
        if not scenario.events[event].stays:
            yield ("in_play",), f"{event} does not stay in play"


def _wrong_arms(scenario: Scenario, given: GivenGeneral | GivenFrench) -> Iterator[tuple[str, str]]:
    kinds = ruleset_of(scenario).regiment_kinds
    for key in ("arms", "reserve", "fresh"):
        for kind in getattr(given, key) or ():
            if kind not in kinds:
                yield key, f"{unknown('arm', kind, kinds)} (is its optional rule on?)"
    if given.arms is not None:
        own = sum(count for kind, count in given.arms.items() if not kind.startswith(ELITE))
        total = sum(given.arms.values()) + (getattr(given, "attached", 0) or 0)
        if not 0 < total <= 2 * MOST_REGIMENTS or given.regiments not in (None, own):
            yield "arms", "should list every regiment of the army, and at least one"
