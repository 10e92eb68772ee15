"""Tracks (11.3)."""

from typing import NamedTuple

from ....scenario.faults import unknown
from ....scenario.schema import Scenario
from ....scenario.value_types import Signed
from ....world.components import Kind
from ....world.kinds import Piece, PieceKind
from ....world.world import World
from ..game_state import GameState
from ..pieces import change_piece


class Level(NamedTuple):
    value: Signed
    by: Signed = 0  # how it last moved


class TrackKind(PieceKind):
    name, components = "track", (Level,)

    def title(self, scenario: Scenario, piece: Piece) -> str:
        return scenario.tracks[piece.id].name

    def news(self, scenario: Scenario, piece: Piece, cause: str) -> str:
        way = "rises" if piece.by > 0 else "falls"
        return f"{self.title(scenario, piece)} {way} to {piece.value}."

    def fault(self, scenario: Scenario, piece: Piece) -> str:
        if not (track := scenario.tracks.get(piece.id)):
            return unknown("track", piece.id, scenario.tracks)
        within = track.least <= piece.value <= track.most
        return "" if within else f"should lie from {track.least} to {track.most}"


def set_up_tracks(world: World) -> None:
    for name, track in world.scenario.tracks.items():
        if name not in world.pieces_of("track"):
            world.spawn(f"track:{name}", Kind("track"), Level(track.start))


def track_value(state: GameState, track: str) -> int:
    value: int = state.pieces_of("track")[track].value
    return value


def value_after_shift(state: GameState, track: str, by: int) -> int:
    spec = state.scenario.tracks[track]
    return max(spec.least, min(spec.most, track_value(state, track) + by))


def shift_track(world: World, track: str, by: int, rule: str, cause: str) -> None:
    piece, value = world.pieces_of("track")[track], value_after_shift(world, track, by)
    if value != piece.value:
        change_piece(world, piece, Level(value, value - piece.value), rule=rule, cause=cause)
