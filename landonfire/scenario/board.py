"""The board: towns, the links between them, and distances."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from .value_types import (
    Coastline,
    Count,
    FrozenDict,
    Id,
    Keyed,
    Name,
    Picture,
    ProvinceId,
    TownId,
    Weight,
    section,
)

MOST_TOWNS = 2000
_LEAST_SPAN = 1e-6  # degrees
_MOST_KEPT = 56  # towns whose distances are kept, or memory would grow as the square of the board

Link = tuple[TownId, TownId]
Links = Annotated[tuple[Link, ...], Field(max_length=5 * MOST_TOWNS)]
Latitude = Annotated[float, Field(ge=-85, le=85)]
Longitude = Annotated[float, Field(ge=-180, le=180)]
Kilometres = Annotated[float, Field(ge=-1000, le=1000)]


@section
class Place:
    """A point on the globe."""

    lat: Latitude
    """Degrees north of the equator; south is below 0."""
    lon: Longitude
    """Degrees east of Greenwich; west is below 0."""


@section
class Town(Place):
    """A space on the board."""

    name: Name
    """Its name on the map."""
    province: ProvinceId
    """The province that it lies in, for the rising tables (8.1)."""
    city: bool = False
    """A city, where a general can recruit (3.11)."""
    port: bool = False
    """A port, where armies sail, draw cards and land (3.5, 3.9, 7.3)."""
    terrain: Literal["plain", "hill", "wood", "bog"] = "plain"
    """The country around it, for the ground of a day (12.1) and the optional road network."""
    pp: Count = 0
    """Production points of a city, for the optional rules of supply."""
    shift: tuple[Kilometres, Kilometres] = (0, 0)
    """Kilometres east and north by which its symbol is moved, to uncrowd the map."""


@section
class Ferry:
    """A crossing by water, for the optional rule of ferries."""

    ends: Link
    """The two towns that it joins."""
    name: Name
    """What it is called."""


@section
class Background:
    """A picture of your own under the board, such as an old map."""

    picture: Picture
    """A PNG or JPEG file, with north at the top."""
    north: Latitude | None = None
    """The latitude of its top edge. With no edges, it is fitted around the towns."""
    south: Latitude | None = None
    """The latitude of its bottom edge."""
    west: Longitude | None = None
    """The longitude of its left edge."""
    east: Longitude | None = None
    """The longitude of its right edge. Across 180°, it is less than `west`."""

    def __post_init__(self) -> None:
        north, south, west, east = edges = self.north, self.south, self.west, self.east
        if north is None or south is None or west is None or east is None:
            if edges != (None,) * 4:
                raise ValueError("needs all of `north`, `south`, `west` and `east`, or none")
        elif north - south < _LEAST_SPAN:
            raise ValueError("`north` should be more than `south`")
        elif east - west + (360 if west - east > 180 else 0) < _LEAST_SPAN:  # it may cross 180°
            raise ValueError("`east` should be more than `west`; west of Greenwich is below 0")


def _as_background(value: object) -> object:
    return {"picture": value} if isinstance(value, str) else value


@section
class Table:
    """Weights for picking a town, which takes the first key that applies to it, or 0 (8.1)."""

    towns: Keyed[TownId, Weight] = field(default_factory=FrozenDict)
    """Weights of single towns. A town of 2 is picked twice as often as one of 1 (8.1)."""
    cities: Weight | None = None
    """The weight of every other city (8.1)."""
    near_cities: Weight | None = None
    """The weight of every other town that is next to a city (8.1)."""
    provinces: Keyed[ProvinceId, Weight] = field(default_factory=FrozenDict)
    """The weight of each remaining town of a province (8.1)."""

    def weight(self, town: str, province: str, *, city: bool, near_city: bool) -> float:
        if town in self.towns:
            return self.towns[town]
        if city and self.cities is not None:
            return self.cities
        if near_city and not city and self.near_cities is not None:
            return self.near_cities
        return self.provinces.get(province, 0)


class Weighted(NamedTuple):
    """A list to pick from: its towns, and the running total of their weights."""

    towns: tuple[str, ...]
    totals: Sequence[float]

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> "Weighted":
        kept = {town: weight for town, weight in weights.items() if weight > 0}
        return cls(tuple(kept), tuple(accumulate(kept.values())))

    @classmethod
    def evenly(cls, towns: Iterable[str]) -> "Weighted":
        listed = tuple(towns)
        return cls(listed, range(1, len(listed) + 1))

    def at(self, fraction: float) -> str:
        """Return the town that lies this far along the list, from 0 up to 1."""
        towns, totals = self
        return towns[bisect_right(totals, fraction * totals[-1], 0, len(towns) - 1)]

    def without(self, passed_over: Container[str]) -> "Weighted":
        steps = zip(self.towns, self.totals, (0, *self.totals), strict=False)
        kept = [(town, total - before) for town, total, before in steps if town not in passed_over]
        return Weighted(tuple([town for town, _ in kept]), tuple(accumulate([w for _, w in kept])))

    def chances(self) -> dict[str, float]:
        steps = zip(self.towns, self.totals, (0, *self.totals), strict=False)
        return {town: (total - before) / self.totals[-1] for town, total, before in steps}


def rings(neighbours: Mapping[str, Iterable[str]], start: str) -> Iterator[list[str]]:
    """Yield the towns at no links from `start`, then at one, then at two, and so on."""
    seen, ring = {start}, [start]
    while ring:
        yield ring
        ring = list(dict.fromkeys(n for town in ring for n in neighbours[town] if n not in seen))
        seen.update(ring)


@section
class Board:
    """The map: its towns, and the links between them."""

    name: Name
    """What the country is called."""
    capital: TownId
    """The town that you must hold, and that the invaders march on (1.4, 1.5)."""
    provinces: Keyed[Id, Name]
    """The name of each province."""
    towns: Annotated[Keyed[Id, Town], Field(max_length=MOST_TOWNS)]
    """The spaces of the board. Their order breaks ties (2.4)."""
    roads: Links = ()
    """Links that armies and bands march along, as pairs of towns (3.3)."""
    highways: Links = ()
    """Links like any other, drawn heavier (3.3)."""
    ferries: Annotated[tuple[Ferry, ...], Field(max_length=100)] = ()
    """Crossings by water, used only under the optional rule of ferries."""
    coast: Coastline = ""
    """The coastline: a GeoJSON file, or the name of a built-in one. With none, all is land."""
    background: Annotated[Background, BeforeValidator(_as_background)] | None = None
    """A picture of your own, drawn in place of the land and the sea."""
    centre: Place | None = None
    """Where the map is truest to scale. By default, the middle of the towns."""

    @cached_property
    def order(self) -> Mapping[str, int]:
        return FrozenDict((town, place) for place, town in enumerate(self.towns))

    def in_order(self, towns: Iterable[str]) -> list[str]:
        return sorted(towns, key=self.order.__getitem__)

    @cached_property
    def neighbours(self) -> Mapping[str, tuple[str, ...]]:
        linked: dict[str, set[str]] = {town: set() for town in self.towns}
        for a, b in self.roads + self.highways:
            linked[a].add(b)
            linked[b].add(a)
        return FrozenDict((town, tuple(self.in_order(near))) for town, near in linked.items())

    @cached_property
    def ports(self) -> tuple[str, ...]:
        return tuple(name for name, town in self.towns.items() if town.port)

    @cached_property
    def cities(self) -> tuple[str, ...]:
        return tuple(name for name, town in self.towns.items() if town.city)

    @cached_property
    def _distances(self) -> dict[str, Mapping[str, int]]:
        return {}

    def distances(self, start: str) -> Mapping[str, int]:
        """Return the links from `start` to every town, nearest first, then in board order."""
        if start not in self._distances:
            if len(self._distances) == _MOST_KEPT:
                del self._distances[next(iter(self._distances))]
            self._distances[start] = FrozenDict(
                (town, links)
                for links, ring in enumerate(rings(self.neighbours, start))
                for town in self.in_order(ring)
            )
        return self._distances[start]

    @cached_property
    def _surroundings(self) -> dict[tuple[str, int], tuple[str, ...]]:
        return {}

    def within(self, start: str, reach: int) -> tuple[str, ...]:
        if (start, reach) not in self._surroundings:
            near = (town for town, links in self.distances(start).items() if links <= reach)
            self._surroundings[start, reach] = tuple(near)
        return self._surroundings[start, reach]

    @cached_property
    def from_capital(self) -> Mapping[str, int]:
        return self.distances(self.capital)

    @cached_property
    def to_a_port(self) -> Mapping[str, int]:
        """Return the links from each town to the nearest port. With no port, it is very many."""
        nearest = dict.fromkeys(self.towns, MOST_TOWNS)
        for port in self.ports:
            nearest = {town: min(nearest[town], n) for town, n in self.distances(port).items()}
        return FrozenDict(nearest)

    @cached_property
    def toward_capital(self) -> Mapping[str, tuple[str, ...]]:
        """Return, for each town, the next steps of its shortest routes to the capital."""
        links = self.from_capital
        return FrozenDict(
            (town, tuple(step for step in near if links[step] < links[town]))
            for town, near in self.neighbours.items()
        )

    def toward(self, goal: str, town: str) -> tuple[str, ...]:
        """Return the next steps of the shortest routes from a town to a goal."""
        if goal == self.capital:
            return self.toward_capital[town]
        links = self.distances(goal)
        return tuple([step for step in self.neighbours[town] if links[step] < links[town]])

    def passes_capital(self, town: str, goal: str) -> bool:
        """Tell whether the capital lies on a shortest route from the town to the goal."""
        return self.from_capital[town] + self.from_capital[goal] == self.distances(goal)[town]

    def towns_in(self, places: Iterable[str]) -> set[str]:
        """Return the towns that are named, and those of the provinces that are named."""
        named = set(places)
        if named <= self.towns.keys():
            return named
        return {name for name, town in self.towns.items() if {name, town.province} & named}

    def weigh(self, table: Table, *, rural: bool) -> Weighted:
        near = {town for city in self.cities for town in self.neighbours[city]}
        return Weighted.of(
            {
                name: table.weight(name, town.province, city=town.city, near_city=name in near)
                for name, town in self.towns.items()
                if not (rural and town.city)
            }
        )
