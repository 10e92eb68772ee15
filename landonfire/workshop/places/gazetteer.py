"""The world's towns and regions, and finding one by its name."""

from collections import defaultdict
from difflib import get_close_matches
from functools import cache, cached_property
from typing import NamedTuple

from ..creating.csv_sheet import simplified
from .bounds import Bounds
from .shapes import world_file

_MOST_LIKELY = 8
_RANKS = (
    "autonomous city county de del departamento departement department des di district du estado "
    "governorate la land oblast of prefecture province provincia region republic state the"
)
_BY_ALIAS = 0.2  # of its people, for a town that is found by another of its names
_CHIEF = 0.1  # of a region's people, above which the town that it is named for is the likelier

Region = tuple[str, ...]  # a country, and perhaps a province of it, and a district of that


class WorldTown(NamedTuple):
    name: str
    lat: float
    lon: float
    people: int
    region: Region

    def is_in(self, region: Region) -> bool:
        return self.region[: len(region)] == region


class NamedPlace(NamedTuple):
    """A town, or else a whole region."""

    region: Region
    town: WorldTown | None = None

    @property
    def name(self) -> str:
        return self.town.name if self.town else self.region[-1]

    @property
    def whereabouts(self) -> Region:
        return (self.region[:2] if self.town else self.region[:-1])[::-1]

    def __str__(self) -> str:
        return ", ".join((self.name, *self.whereabouts))


def _key(name: str) -> str:
    words = simplified(name).split("-")
    return "-".join({"saint": "st", "sainte": "ste"}.get(word, word) for word in words)


def _keys_of_region(name: str) -> set[str]:
    """Return its key, and that of its name without any word such as "county"."""
    key, ranks = _key(name), _RANKS.split()
    return {key, "-".join(word for word in key.split("-") if word not in ranks)}


class Gazetteer:
    def __init__(self) -> None:
        file = world_file("places")
        regions = [*map(tuple, file["regions"])]
        *columns, numbers, self._aliases = file["towns"]
        self.towns = [*map(WorldTown, *columns, (regions[number] for number in numbers))]

    @cached_property
    def _index(self) -> dict[str, list[tuple[float, NamedPlace]]]:
        """Return the places that have each key, with how likely each is to be the one meant."""
        index = defaultdict[str, list[tuple[float, NamedPlace]]](list)
        people = defaultdict[Region, int](int)
        for town, aliases in zip(self.towns, self._aliases, strict=True):
            index[_key(town.name)].append((town.people, place := NamedPlace(town.region, town)))
            for alias in aliases.split():
                index[alias].append((town.people * _BY_ALIAS, place))
            for depth in range(len(town.region)):
                people[town.region[: depth + 1]] += town.people
        for region, weight in people.items():
            for key in _keys_of_region(region[-1]):
                towns = (place.town for _, place in index[key] if place.town)
                chief = max((town.people for town in towns if town.is_in(region)), default=0)
                is_second = len(region) > 1 and chief > _CHIEF * weight
                index[key].append((chief - 1 if is_second else weight, NamedPlace(region)))
        return dict(index)

    def _ranked(self, keys: list[str], within: list[str]) -> list[NamedPlace]:
        """Return the places with these keys, the likeliest first."""
        found = sorted((each for key in keys for each in self._index[key]), key=lambda e: -e[0])
        places = (place for _, place in found if _lies_within(place, within))
        unlike: dict[str, NamedPlace] = {}
        for place in places:
            if len(unlike) < _MOST_LIKELY:
                unlike.setdefault(str(place), place)
        return [*unlike.values()]

    def named(self, text: str) -> list[NamedPlace]:
        """Return the places of just this name. After commas, it may say where they lie."""
        key, *within = map(_key, text[:200].split(","))
        places = self._ranked([key] if key and key in self._index else [], within)
        return sorted(places, key=lambda place: not within or _key(str(place)) != _key(text))

    def likely(self, text: str) -> list[NamedPlace]:
        """Return the places of this name, then those that begin with it, or else those like it."""
        key, *within = map(_key, text[:200].split(","))
        if len(key) < 2:
            return []
        alike = [each for each in self._index if each.startswith(key[0])]
        longer = [each for each in alike if each.startswith(key)] if len(key) > 2 else []
        found = self.named(text) + self._ranked(longer, within)
        found = found or self._ranked(get_close_matches(key, alike, 4, 0.75), within)
        found = found or self.named(key)
        return [*dict.fromkeys(found)][:_MOST_LIKELY]

    def towns_named(self, text: str, frame: Bounds) -> list[WorldTown]:
        """Return the towns of this name that lie in a frame, the largest first."""
        towns = (place.town for _, place in self._index.get(_key(text[:200]), ()) if place.town)
        found = {town for town in towns if frame.holds(town.lon, town.lat)}
        return sorted(found, key=lambda town: (-town.people, town))

    def towns_in(self, frame: Bounds) -> list[WorldTown]:
        _, south, _, north = frame
        return [t for t in self.towns if south <= t.lat <= north and frame.holds(t.lon, t.lat)]


def _lies_within(place: NamedPlace, keys: list[str]) -> bool:
    around = (key for name in place.region for key in _keys_of_region(name))
    return not any(keys) or set(filter(None, keys)) <= set(around)


@cache
def gazetteer() -> Gazetteer:
    return Gazetteer()
