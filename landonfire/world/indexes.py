"""Declared indexes: tables of the entities that have certain components.

An index only says what its table holds. Each world keeps a table of its own for every index that
was declared before it was made, and its writes keep that table right.
"""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, Generic, TypeVar

from ..scenario.value_types import FrozenDict
from .entity import Entity, EntityId

K = TypeVar("K")
V = TypeVar("V")
Entities = Mapping[EntityId, Entity]

INDEXES: list["Index[Any, Any]"] = []


def row_maker(row: Any) -> Callable[[Entity], Any]:
    """Return a function that copies an entity's fields into a NamedTuple, for views to share."""
    fields = attrgetter(*row._fields)
    return lambda entity: row._make(fields(entity))


class Index(Generic[K, V]):
    """A table of the entities that have all the `components`, by the field named `key`.

    It is sorted by the fields named in `order`. It holds what `row` makes of each entity, or with
    no `row`, the entities themselves.
    """

    def __init__(
        self,
        *components: type,
        key: str,
        order: tuple[str, ...] = (),
        row: Callable[[Entity], Any] | None = None,
    ) -> None:
        self.components = frozenset(components)
        self._key, self._row, self._fields = key, row, {key, *order}
        self._rank = attrgetter(*order) if order else None
        INDEXES.append(self)

    def reads(self, component: Any) -> bool:
        """Tell whether a new value of this kind of component can change the table."""
        return bool(self._row) or not self._fields.isdisjoint(component._fields)

    def add(self, table: dict[K, V], entity: Entity, entities: Entities) -> None:
        raise NotImplementedError

    def remove(self, table: dict[K, V], entity: Entity) -> None:
        raise NotImplementedError

    def copy(self, table: dict[K, V], entities: Entities) -> dict[K, V]:
        """Return the same table for another world, which has these entities."""
        return table.copy()


class Lookup(Index[K, V]):
    """An index with one entity for each key."""

    def add(self, table: dict[K, Any], entity: Entity, entities: Entities) -> None:
        table[getattr(entity, self._key)] = self._row(entity) if self._row else entity
        if (rank := self._rank) and len(table) > 1:
            ranked = sorted(table.items(), key=lambda item: rank(item[1]))
            table.clear()
            table.update(ranked)

    def remove(self, table: dict[K, Any], entity: Entity) -> None:
        del table[getattr(entity, self._key)]

    def copy(self, table: dict[K, Any], entities: Entities) -> dict[K, Any]:
        return table.copy() if self._row else {key: entities[e.id] for key, e in table.items()}


class Groups(Index[K, tuple[V, ...]]):
    """An index with any number of entities for each key. A key with none is not in the table."""

    def add(self, table: dict[K, Any], entity: Entity, entities: Entities) -> None:
        key, row = getattr(entity, self._key), self._row(entity) if self._row else entity
        others, rank = table.get(key, ()), self._rank
        table[key] = (*others, row)
        if others and rank and rank(entities[others[-1].id]) > rank(entity):
            table[key] = tuple(sorted(table[key], key=lambda each: rank(entities[each.id])))

    def remove(self, table: dict[K, Any], entity: Entity) -> None:
        key = getattr(entity, self._key)
        table[key] = tuple([each for each in table[key] if each.id != entity.id])
        if not table[key]:
            del table[key]

    def copy(self, table: dict[K, Any], entities: Entities) -> dict[K, Any]:
        if self._row:
            return table.copy()
        return {key: tuple(entities[e.id] for e in group) for key, group in table.items()}


class Tally(Index[K, int]):
    """An index of how many entities have each key."""

    def add(self, table: dict[K, int], entity: Entity, entities: Entities) -> None:
        key = getattr(entity, self._key)
        table[key] = table.get(key, 0) + 1

    def remove(self, table: dict[K, int], entity: Entity) -> None:
        table[getattr(entity, self._key)] -= 1


class SortedGroups(Index[K, Mapping[Any, V]]):
    """An index with a sorted, read-only table for each key. Its `row` gives an item of that."""

    def add(self, table: dict[K, Any], entity: Entity, entities: Entities) -> None:
        assert self._row
        key = getattr(entity, self._key)
        table[key] = FrozenDict(sorted([*table.get(key, {}).items(), self._row(entity)]))

    def remove(self, table: dict[K, Any], entity: Entity) -> None:
        assert self._row
        key, (gone, _) = getattr(entity, self._key), self._row(entity)
        if rest := {name: row for name, row in table.pop(key).items() if name != gone}:
            table[key] = FrozenDict(rest)
