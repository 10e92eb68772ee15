"""Portraits. Whoever has none of his own gets a face that nobody else in the war has."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

from ..rules.queries import cached_per_scenario
from ..scenario import Scenario
from ..scenario.files.documents import read_toml
from ..scenario.period import FACES
from ..scenario.resources import shipped_folder
from .drawings import drawing, has_drawing

_HATS = 10
_HATS_OF = {
    "generals": (0, 1, 2, 3),
    "expeditions": (3, 2, 1, 0),
    "leaders": (8, 9, 7),
    "adversaries": (9, 8, 7),
}


@cache
def _parts() -> dict[str, Any]:
    return read_toml(shipped_folder("assets/faces.toml"))


def face_drawing(period: str | None, face: int, colour: str) -> str:
    """Return one of a period's faces, looking to the right, in a frame of 100 by 120."""
    dress, (head, hat) = _parts()[period or "musket"], divmod(face - 1, _HATS)
    coat = dress["coats"][2 if hat > 6 else (head + hat) % 2]
    parts: str = coat + _parts()["heads"][head] + dress["hats"][hat]
    return f'<g stroke-linecap="round" stroke-linejoin="round">{parts.replace("COAT", colour)}</g>'


def _has_likeness(scenario: Scenario, who: str) -> bool:
    return not scenario.period and has_drawing("portraits", who)


@cached_per_scenario
def faces_of(scenario: Scenario) -> Mapping[str, int]:
    """Return each person's face. Those that are dealt differ in their hats, as far as they can."""
    faces = {who: each.face for who, each in scenario.people.items() if each.face}
    for number, (role, fitting) in enumerate(_HATS_OF.items()):
        hats, heads = Counter[int](), Counter[int]()
        for who in getattr(scenario, role):
            if who not in faces and not _has_likeness(scenario, who):
                free = (divmod(n, _HATS) for n in range(FACES) if n + 1 not in faces.values())
                *_, head, hat = min(
                    (
                        hats[hat] if hat in fitting else FACES,
                        heads[head],
                        (*fitting, hat).index(hat),
                        (head - 2 * number) % (FACES // _HATS),
                        head,
                        hat,
                    )
                    for head, hat in free
                )
                faces[who] = head * _HATS + hat + 1
                hats[hat] += 1
                heads[head] += 1
    return faces


def colour_of(scenario: Scenario, who: str) -> str:
    """Return the colour of the side or faction that a person belongs to."""
    if who in scenario.generals:
        return scenario.sides.british_colour
    if who in scenario.expeditions:
        return scenario.sides.french_flag[0]
    leader = scenario.leaders.get(who)
    faction = scenario.factions.get(leader.faction) if leader else None
    return faction.colour if faction else scenario.sides.rebels_colour


def portrait_drawing(scenario: Scenario, who: str) -> str:
    """Return a person's portrait. The player's generals and their enemies face one another."""
    if who not in faces_of(scenario):
        return drawing("portraits", who)
    face = face_drawing(scenario.period, faces_of(scenario)[who], colour_of(scenario, who))
    mirrored = f'<g transform="translate(100 0) scale(-1 1)">{face}</g>'
    return face if who in scenario.generals else mirrored
