"""What will not be on the paper as the designer meant it."""

from collections.abc import Iterator

from ..atlas.projection import coast_fault
from ..scenario import Fault, Scenario
from ..scenario.faults import Key, dotted_key
from ..scenario.files.art_references import art_in
from ..scenario.files.pictures import picture_faults
from .typesetting import unprintable

_MOST_NAMED = 5


def print_warnings(scenario: Scenario, origin: str) -> Iterator[str]:
    yield from map(str, picture_faults(scenario, origin))
    if cause := coast_fault(scenario.board):
        yield str(Fault(origin, "board.coast", cause))
    for art in art_in(document := scenario.document()):
        art.move("")  # the name of a file is not printed
    lacking = [(key, letters) for key, text in _texts(document) if (letters := unprintable(text))]
    for key, letters in lacking[:_MOST_NAMED]:
        yield f"{dotted_key(key)}: the game's type lacks {' '.join(letters[:12])}, so each is a box"
    if len(lacking) > _MOST_NAMED:
        yield f"{len(lacking) - _MOST_NAMED} more texts have letters that are printed as boxes"


def _texts(value: object, key: Key = ()) -> Iterator[tuple[Key, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for part, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(each, (*key, part))
