"""Any piece as a save or a situation spells it: by kind, then by id, then by key."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, JsonValue
from pydantic_core import to_jsonable_python

from ...scenario.schema import Scenario
from ...scenario.validation import Misfit, validate_as
from ...scenario.value_types import Id, Keyed
from ...world.kinds import Piece, PieceKind, PiecesByKind

StatedPieces = Keyed[Id, Keyed[Annotated[str, Field(max_length=100)], Keyed[str, JsonValue]]]


def pieces_to_file(pieces: PiecesByKind) -> dict[str, dict[str, Any]]:
    return {
        kind: {name: to_jsonable_python(piece.fields()) for name, piece in each.items()}
        for kind, each in pieces.items()
    }


def read_pieces(pieces: StatedPieces) -> Iterator[Piece]:
    """Yield the pieces of a file, once `piece_faults` has found no fault in them."""
    for kind, each in pieces.items():
        yield from (Piece.read(kind, name, keys, None) for name, keys in each.items())


def piece_faults(scenario: Scenario, pieces: StatedPieces) -> Iterator[Misfit]:
    known = scenario.known if pieces else {}
    for kind, each in pieces.items():
        for name, keys in each.items():
            piece, misfits = validate_as(Piece, {**keys, "kind": kind, "id": name}, known)
            yield from ((("pieces", kind, name, *key), cause) for key, cause in misfits)
            if piece and (cause := PieceKind.kinds[kind].fault(scenario, piece)):
                yield ("pieces", kind, name), cause
