"""Declared indexes: tables of the entities that have certain components.

An index only says what its table holds. Each world keeps its own, and its writes keep it right.
"""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, Generic, TypeVar

from ..scenario.values import FrozenDict
from .entity import Entity, EntityId

K = TypeVar("K")
V = TypeVar("V")
Entities = Mapping[EntityId, Entity]

INDEXES: list["Index[Any, Any]"] = []


def frozen(row: Any) -> Callable[[Entity], Any]:
    """Rows of a NamedTuple, which keep their values, so that views and copies can share them."""
    fields, new = attrgetter(*row._fields), tuple.__new__
    return lambda entity: new(row, fields(entity))


class Index(Generic[K, V]):
    """`key` and `order` name fields of the `components`. With no `row`, it holds the entities."""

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
        """Whether a new value of this kind of component can change the table."""
        return bool(self._row) or not self._fields.isdisjoint(component._fields)

    def add(self, table: dict[K, V], entity: Entity, entities: Entities) -> None:
        raise NotImplementedError

    def remove(self, table: dict[K, V], entity: Entity) -> None:
        raise NotImplementedError

    def copy(self, table: dict[K, V], entities: Entities) -> dict[K, V]:
        """For another world, which has these entities."""
        return table.copy()


class Lookup(Index[K, V]):
    """One entity to a key."""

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
    """Any number to a key. A key with none is not in the table."""

    def add(self, table: dict[K, Any], entity: Entity, entities: Entities) -> None:
        key, row = getattr(entity, self._key), self._row(entity) if self._row else entity
        if (others := table.get(key)) is None:
            table[key] = (row,)
        elif (rank := self._rank) and rank(entities[others[-1].id]) > rank(entity):
            table[key] = tuple(sorted((*others, row), key=lambda each: rank(entities[each.id])))
        else:
            table[key] = (*others, row)

    def remove(self, table: dict[K, Any], entity: Entity) -> None:
        key, gone = getattr(entity, self._key), entity.id
        if len(rows := table[key]) == 1:
            del table[key]
        elif rows[0].id == gone:
            table[key] = rows[1:]
        elif rows[-1].id == gone:
            table[key] = rows[:-1]
        else:
            table[key] = tuple([each for each in rows if each.id != gone])

    def copy(self, table: dict[K, Any], entities: Entities) -> dict[K, Any]:
        if self._row:
            return table.copy()
        return {key: tuple([entities[e.id] for e in group]) for key, group in table.items()}


class Tally(Index[K, int]):
    """How many have each key."""

    def add(self, table: dict[K, int], entity: Entity, entities: Entities) -> None:
        key = getattr(entity, self._key)
        table[key] = table.get(key, 0) + 1

    def remove(self, table: dict[K, int], entity: Entity) -> None:
        table[getattr(entity, self._key)] -= 1


class Nested(Index[K, dict[Any, V]]):
    """A table for each key. Its `row` gives a key and a value in that table."""

    def add(self, table: dict[K, Any], entity: Entity, entities: Entities) -> None:
        assert self._row
        inner, value = self._row(entity)
        table.setdefault(getattr(entity, self._key), {})[inner] = value

    def remove(self, table: dict[K, Any], entity: Entity) -> None:
        assert self._row
        key = getattr(entity, self._key)
        del table[key][self._row(entity)[0]]
        if not table[key]:
            del table[key]

    def copy(self, table: dict[K, Any], entities: Entities) -> dict[K, Any]:
        return {key: inner.copy() for key, inner in table.items()}


class Shelves(Index[K, Mapping[Any, V]]):
    """For each key, a read-only table of rows, in the order of their own `id`."""

    def add(self, table: dict[K, Any], entity: Entity, entities: Entities) -> None:
        assert self._row
        key, row = getattr(entity, self._key), self._row(entity)
        others = table[key].items() if key in table else ()
        table[key] = FrozenDict(sorted([*others, (row.id, row)]))

    def remove(self, table: dict[K, Any], entity: Entity) -> None:
        assert self._row
        key = getattr(entity, self._key)
        rest = dict(table.pop(key))
        del rest[self._row(entity).id]
        if rest:
            table[key] = FrozenDict(rest)
