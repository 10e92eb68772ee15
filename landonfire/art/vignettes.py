"""The picture on a card: a woodcut of 1798, or else a scene of the period's own troops."""

from random import Random

from ..scenario import Scenario
from .drawings import drawing, has_drawing

_INK = "#241a10"
_AGELESS = ("intercepted-letter", "informers-list", "secret-service")
# For each emblem or happening, whose troops stand for it, and which figures from left to right.
_SCENES = {
    **dict.fromkeys(("muskets", "shot", "fire"), ("ours", "infantry-firing " * 4)),
    "hold": ("ours", "ensign infantry-kneeling infantry-kneeling infantry-kneeling"),
    "attack": ("ours", "infantry-charging " * 4),
    "garrison": ("ours", "infantry ensign infantry-kneeling infantry-kneeling"),
    "cannon": ("ours", "artillery infantry-firing"),
    "sabre": ("ours", "cavalry cavalry"),
    "boot": ("ours", "baggage infantry infantry"),
    "drum": ("ours", "infantry infantry infantry infantry ensign"),
    "honour": ("ours", "infantry ensign cavalry"),
    "pikes": ("rebels", "pikeman " * 6),
}
_STAND_INS = {"letter": "intercepted-letter", "scroll": "informers-list", "seal": "secret-service"}


def is_woodcut(scenario: Scenario, name: str) -> bool:
    """Tell whether there is a woodcut of this name that suits the scenario."""
    return has_drawing("vignettes", name) and (not scenario.period or name in _AGELESS)


def vignette_drawing(scenario: Scenario, name: str, emblem: str) -> str:
    """Return a picture in a frame of 240 by 140, or "" if there is no emblem to fall back on."""
    if is_woodcut(scenario, name):
        return drawing("vignettes", name)
    emblem = "boot" if emblem == "ship" and not scenario.board.ports else emblem
    if emblem in _STAND_INS:
        return drawing("vignettes", _STAND_INS[emblem])
    if emblem in _SCENES:
        return _ground(name) + _troops(scenario, *_SCENES[emblem])
    if not emblem:
        return ""
    sign = drawing("art", emblem if has_drawing("art", emblem) else "letter", scenario.period)
    sign = sign.replace("INK", _INK).replace("FILL", "#fbf4df")
    return f'{_ground(name)}<g transform="translate(68 18) scale(1.04)">{sign}</g>'


def _ground(seed: str) -> str:
    """Return an oval of engraver's lines, for the sky and the ground."""
    chance, lines = Random(seed), []
    for y in (*range(8, 52, 3), *range(108, 136, 2)):
        half = 118 * (1 - ((y - 71) / 70) ** 2) ** 0.5
        x = 120 - half + chance.uniform(0, 12)
        while x < 120 + half - 8:
            length = min(chance.uniform(10, 46), 120 + half - x)
            lines.append(f"M{x:.0f} {y}h{length:.0f}")
            x += length + chance.uniform(3, 9) * (1 + 3 * (y < 60))
    return f'<path d="{"".join(lines)}" stroke="{_INK}" stroke-width=".6" fill="none"/>'


def _troops(scenario: Scenario, side: str, figures: str) -> str:
    colour = scenario.sides.british_colour if side == "ours" else scenario.sides.rebels_colour
    names = figures.split()
    step = min(92, 156 / len(names) + 12 * (len(names) < 4))
    placed = (
        f'<g transform="translate({56 + step * (n - (len(names) - 1) / 2):.0f} {4 + n % 2 * 4})">'
        f"{drawing('battle', name, scenario.period)}</g>"
        for n, name in enumerate(names)
    )
    return "".join(placed).replace("COAT", colour)
