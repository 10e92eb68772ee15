"""Where the keyboard's focus goes next."""

from collections.abc import Sequence

from pygame import Vector2

from .canvas import Hotspot

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
UNREACHED = "mouse"  # the group of what only repeats another hotspot


def _stops(spots: Sequence[Hotspot], home: str) -> dict[str, Hotspot]:
    """Return one hotspot for each group, which is `home` if that is in the group."""
    stops: dict[str, Hotspot] = {}
    for spot in spots:
        if spot.group != UNREACHED and (spot.key == home or (spot.group or spot.key) not in stops):
            stops[spot.group or spot.key] = spot
    return stops


def first_stop(spots: Sequence[Hotspot], home: str) -> Hotspot | None:
    stops = _stops(spots, home).values()
    return next((spot for spot in stops if spot.key == home), next(iter(stops), None))


def next_stop(
    spots: Sequence[Hotspot], start: Hotspot | None, home: str, *, backward: bool
) -> Hotspot | None:
    stops = _stops(spots, home)
    names, here = list(stops), start and (start.group or start.key)
    if not names:
        return None
    place = names.index(here) + (-1 if backward else 1) if here in stops else -backward
    return stops[names[place % len(names)]]


def next_in_direction(spots: Sequence[Hotspot], start: Hotspot, arrow: str) -> Hotspot:
    """Return the nearest hotspot in a direction, favouring straight ahead and its own group."""
    way, ahead = Vector2(ARROWS[arrow]), []
    for spot in spots:
        gap = Vector2(spot.box.center) - start.box.center
        if gap.dot(way) > 1 and spot.group != UNREACHED:
            strays = bool(start.group) and spot.group != start.group
            ahead.append(((strays, gap.dot(way) + 2 * abs(gap.cross(way))), spot))
    return min(ahead, key=lambda each: each[0])[1] if ahead else start
