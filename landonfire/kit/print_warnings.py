"""What will not be on the paper as the designer meant it."""

import json
from collections.abc import Iterator

from ..atlas.projection import coast_fault
from ..scenario import Fault, Scenario
from ..scenario.files.art_references import art_in
from ..scenario.files.pictures import picture_faults
from .typesetting import unprintable

_MOST_NAMED = 12


def print_warnings(scenario: Scenario, origin: str) -> Iterator[str]:
    yield from map(str, picture_faults(scenario, origin))
    if cause := coast_fault(scenario.board):
        yield str(Fault(origin, "board.coast", cause))
    for art in art_in(document := scenario.document()):
        art.move("")  # the name of a file is not printed
    if letters := unprintable(json.dumps(document, ensure_ascii=False)):
        more = len(letters) - _MOST_NAMED
        named = " ".join(letters[:_MOST_NAMED])
        if more > 0:
            named += f" and {more} more"
        yield f"the game's type lacks {named}, so each is printed as a box"
