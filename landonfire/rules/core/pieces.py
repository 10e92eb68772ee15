"""Placing, changing and removing any piece, each with the report that tells of it."""

from ...world.components import Kind
from ...world.entity import Component
from ...world.kinds import Piece
from ...world.reports import PieceRemoved, PieceSet
from ...world.world import World


def place_piece(
    world: World, kind: str, name: str, *parts: Component, rule: str, cause: str
) -> Piece:
    """Put a new piece on the board. `parts` are the components that its kind lists."""
    world.spawn(f"{kind}:{name}", Kind(kind), *parts)
    piece = world.pieces_of(kind)[name]
    world.report(PieceSet(rule, cause, piece))
    return piece


def change_piece(world: World, piece: Piece, *parts: Component, rule: str, cause: str) -> Piece:
    for part in parts:
        world.put(piece.key, part)
    changed = world.pieces_of(piece.kind)[piece.id]
    world.report(PieceSet(rule, cause, changed))
    return changed


def remove_piece(world: World, piece: Piece, *, rule: str, cause: str) -> None:
    world.despawn(piece.key)
    world.report(PieceRemoved(rule, cause, piece))
