"""The state of a game as a save spells it. This schema changes only with the format version."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import field, replace
from typing import Annotated, Any

from pydantic import Field

from ..rules.positions.pieces import StatedPieces, piece_faults, pieces_to_file, read_pieces
from ..rules.positions.position import Cards, GivenStep
from ..rules.positions.validity import chit_faults, crowding_fault, step_faults
from ..rules.ruleset import ruleset_of, world_of
from ..rules.view.view import View, fields_of
from ..scenario import Scenario
from ..scenario.faults import dotted_key
from ..scenario.value_types import (
    MOST_DICE,
    AssetId,
    EventId,
    ExpeditionId,
    Face,
    FactionId,
    GeneralId,
    Id,
    Positive,
    TownId,
    one_of,
    section,
)
from ..world import components as c
from ..world.entity import COMPONENT_NAMES, EntityId, StoredComponent, in_id_order
from ..world.pieces import ASSETS, EVENTS, UNSAILED, Parts, a_band, a_chit, a_french_army, a_general
from ..world.progress import Luck, Outcome, Phase, Progress, Step
from ..world.world import Snapshot

Whole = Annotated[int, Field(ge=0, le=10**9)]


@section
class Regiment:
    id: Whole
    kind: Id
    attached: bool
    stance: Annotated[str, one_of("line", "reserve", "fresh")] = "line"


Regiments = Annotated[tuple[Regiment, ...], Field(min_length=1, max_length=150)]


@section
class General:
    town: TownId
    regiments: Regiments
    ap: Whole
    muster: Annotated[tuple[Face, ...], Field(max_length=MOST_DICE)]
    hand: Cards
    waiting: Cards
    ability_used: bool
    ability_waiting: bool
    halted: bool
    links: Whole
    acted: bool


@section
class French:
    town: TownId | None
    regiments: Regiments
    sailed: Whole
    arrival: Whole
    goal: TownId | None = None


@section
class Band:
    id: Whole
    faction: FactionId


@section
class Events:
    piles: tuple[Annotated[tuple[EventId, ...], Field(min_length=1)], ...]
    drawn: tuple[EventId, ...]
    in_play: tuple[EventId, ...]


@section
class Assets:
    deck: tuple[AssetId, ...]
    played: tuple[AssetId, ...]
    discards: tuple[AssetId, ...]


@section
class Amendment:
    """How an entity differs from what the rest of the state spells."""

    entity: EntityId
    has: tuple[StoredComponent, ...] = ()
    lacks: tuple[Id, ...] = ()


@section
class State:
    turn: Annotated[int, Field(ge=1, le=10_000)]
    phase: Phase
    steps: Annotated[tuple[GivenStep, ...], Field(max_length=1000)]
    """What is left to do, the next first."""
    outcome: Outcome | None
    generals: dict[GeneralId, General]
    french: dict[ExpeditionId, French]
    unsailed: tuple[ExpeditionId, ...]
    destroyed: tuple[ExpeditionId, ...]
    bands: dict[TownId, Annotated[tuple[Band, ...], Field(max_length=1000)]]
    pillaged: dict[TownId, Whole]
    garrisons: dict[TownId, Whole]
    capital_room: Whole
    events: Events
    assets: Assets
    seed: int
    drawn: dict[str, Whole]
    """How much of each stream of chance this turn has used."""
    next_id: Whole
    chits: dict[str, dict[str, Positive]] = field(default_factory=dict)
    pieces: StatedPieces = field(default_factory=dict)
    # Left out when empty, so that a game with no added component is still read by release 2.0.0.
    components: Annotated[tuple[Amendment, ...], Field(exclude_if=lambda each: not each)] = ()


def state_of(scenario: Scenario, snapshot: Snapshot) -> State:
    world = world_of(scenario, snapshot)
    progress, in_order = world.progress, scenario.board.in_order
    events, assets = world.events, world.assets

    def regiments(army: str) -> Regiments:
        pieces = world.regiments[army]
        return tuple(
            Regiment(id=r.id, kind=r.kind, attached=r.attached, stance=r.stance) for r in pieces
        )

    state = State(
        turn=progress.turn,
        phase=progress.phase,
        steps=tuple(GivenStep(**step._asdict()) for step in reversed(progress.steps)),
        outcome=progress.outcome,
        generals={
            g.id: General(
                town=g.town,
                regiments=regiments(g.id),
                ap=g.ap,
                muster=g.dice,
                hand=g.hand,
                waiting=g.waiting,
                ability_used=g.ability_used,
                ability_waiting=g.ability_waiting,
                halted=g.halted,
                links=g.links,
                acted=g.acted,
            )
            for g in world.generals.values()
        },
        french={
            a.id: French(
                town=a.town, regiments=regiments(a.id), sailed=a.sailed, arrival=a.rank, goal=a.goal
            )
            for a in world.french.values()
        },
        unsailed=world.unsailed,
        destroyed=progress.destroyed,
        bands={
            town: tuple(Band(id=band.id, faction=band.faction) for band in world.bands[town])
            for town in in_order(world.bands)
        },
        pillaged={town: world.markers[town] for town in in_order(world.markers)},
        garrisons={town: world.garrisons[town] for town in in_order(world.garrisons)},
        capital_room=progress.capital_room,
        events=Events(piles=events.piles, drawn=events.drawn, in_play=events.in_play),
        assets=Assets(deck=assets.cards, played=assets.played, discards=assets.discards),
        seed=world.luck.seed,
        drawn=dict(sorted(world.luck.drawn.items())),
        next_id=progress.next_id,
        chits={kind: dict(sorted(each.items())) for kind, each in sorted(world.chits.items())},
        pieces=pieces_to_file(world.pieces),
    )
    return replace(state, components=tuple(_amendments(scenario, state, snapshot)))


def _by_kind(entities: Iterable[Parts]) -> dict[EntityId, dict[str, Any]]:
    return {name: {COMPONENT_NAMES[type(p)]: p for p in parts} for name, *parts in entities}


def _amendments(scenario: Scenario, state: State, snapshot: Snapshot) -> Iterator[Amendment]:
    """Yield whatever the schema would lose, so that any component on any entity is saved."""
    spelt, real = _by_kind(_entities(scenario, state)), _by_kind(snapshot.entities)
    for name in sorted((n for n in real if real[n] != spelt.get(n)), key=in_id_order):
        usual = spelt.get(name, {})
        has = tuple(part for kind, part in sorted(real[name].items()) if usual.get(kind) != part)
        yield Amendment(entity=name, has=has, lacks=tuple(sorted(usual.keys() - real[name].keys())))


def _amended(scenario: Scenario, state: State) -> tuple[Parts, ...]:
    if not state.components:
        return tuple(_entities(scenario, state))
    entities = _by_kind(_entities(scenario, state))
    for each in state.components:
        kept = {k: p for k, p in entities.get(each.entity, {}).items() if k not in each.lacks}
        entities[each.entity] = kept | {COMPONENT_NAMES[type(part)]: part for part in each.has}
    return tuple((name, *parts.values()) for name, parts in entities.items())


def snapshot_of(scenario: Scenario, state: State) -> Snapshot:
    steps = [Step(**vars(step)) for step in reversed(state.steps)]
    progress = Progress(
        *(state.turn, state.phase, steps, state.outcome),
        *(state.destroyed, state.capital_room, state.next_id),
    )
    return Snapshot(progress, Luck(state.seed, dict(state.drawn)), _amended(scenario, state))


def _entities(scenario: Scenario, state: State) -> Iterator[Parts]:
    events, assets = state.events, state.assets
    yield ASSETS, c.Pile(assets.deck), c.Played(assets.played), c.Discards(assets.discards)
    yield EVENTS, c.Piles(events.piles), c.Drawn(events.drawn), c.InPlay(events.in_play)
    yield UNSAILED, c.Pile(state.unsailed)
    for name, g in state.generals.items():
        yield a_general(
            *(scenario, name, g.town, c.ActionPoints(g.ap, g.muster, g.acted)),
            *(c.Hand(g.hand, g.waiting), c.Ability(g.ability_used, g.ability_waiting)),
            c.March(g.links, g.halted),
        )
    for name, french in state.french.items():
        yield a_french_army(scenario, name, french.town, french.sailed, french.arrival, french.goal)
    for name, regiments in _regiments(state):
        yield from ((r.id, c.InArmy(name, r.attached), c.Arm(r.kind, r.stance)) for r in regiments)
    for town, bands in state.bands.items():
        yield from (a_band(scenario, band.id, band.faction, town) for band in bands)
    yield from ((piece, c.At(town), c.Pillage()) for town, piece in state.pillaged.items())
    yield from ((piece, c.At(town), c.Garrison()) for town, piece in state.garrisons.items())
    for kind, numbers in state.chits.items():
        yield from (a_chit(kind, on, number) for on, number in numbers.items())
    yield from (piece.parts() for piece in read_pieces(state.pieces))


def _regiments(state: State) -> list[tuple[str, Regiments]]:
    generals = [(name, general.regiments) for name, general in state.generals.items()]
    return generals + [(name, army.regiments) for name, army in state.french.items()]


def impossibilities(scenario: Scenario, state: State) -> Iterator[str]:
    """Yield whatever in a saved state no game could have come to."""
    for key, cause in piece_faults(scenario, state.pieces):
        yield f"{dotted_key(key)}: {cause}"
        return
    snapshot = snapshot_of(scenario, state)
    ids = Counter(name for name, *_ in snapshot.entities if isinstance(name, int))
    if any(count > 1 or piece >= state.next_id for piece, count in ids.items()):
        yield "two pieces share an id"
        return
    kinds = {each.kind for _, regiments in _regiments(state) for each in regiments}
    strange = [
        f"unknown arm {kind!r}"
        for kind in sorted(kinds.difference(ruleset_of(scenario).regiment_kinds))
    ]
    if strange := strange + [cause for _, cause in chit_faults(scenario, state.chits)]:
        yield from strange
        return
    for bands in state.bands.values():
        if crowd := crowding_fault(band.faction for band in bands):
            yield crowd
            return
    expeditions = [*state.french, *state.unsailed, *state.destroyed]
    if len(set(expeditions)) < len(expeditions):
        yield "an expedition is in two places"
    if missing := scenario.tracks.keys() - state.pieces.get("track", {}).keys():
        yield f"the track {min(missing)} is missing"
        return
    try:
        world = world_of(scenario, snapshot)
        if state.components:
            fields_of(View(world))
    except (AttributeError, KeyError, TypeError) as error:
        yield f"components: these make no sound piece ({error})"
        return
    opening = state.steps and state.steps[0].name in ("set-up", "check-endings")
    if scenario.board.capital in world.french_in and not (state.outcome or opening):
        yield "the capital is taken, but the game goes on"
    yield from step_faults(world)
