"""One game's esper world, its three writes, and what they keep right. Only this imports esper."""

import os
import weakref
from collections.abc import Callable, Iterable
from functools import cache
from itertools import count, starmap
from operator import attrgetter
from threading import RLock
from typing import Any, TypeVar

import esper

from .entity import Component, Entity, EntityId, Id, entity_of, in_id_order, reader, writer
from .indexes import INDEXES, Index

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")

Processor = esper.Processor

# esper's worlds are module globals, and even `multiprocessing` unpickles in a thread of its own.
_esper = RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_esper.acquire, after_in_parent=_esper.release, after_in_child=_esper.release
    )
_new, _NUMBER = tuple.__new__, attrgetter("_number")
_serials = count(1)
# A finalizer can fire in the middle of a rule, so it only queues its world for deletion.
_abandoned: list[str] = []

# For each name in `Store.kept`: a write to an entity with one of these components drops it.
KEPT_UNTIL: dict[str, frozenset[type]] = {}


class _Shape:
    """What follows from an entity's kinds of component."""

    def __init__(self, kinds: tuple[Any, ...], indexes: list[Index[Any, Any]]) -> None:
        self.kinds = kinds
        fields = tuple(name for kind in kinds for name in kind._fields)
        if len(set(fields)) < len(fields):
            raise TypeError(f"two of an entity's components share a field: {fields}")
        self.read = reader(kinds)
        self.indexes = tuple(index for index in indexes if index.components.issubset(kinds))
        self.drops = tuple(name for name, each in KEPT_UNTIL.items() if not each.isdisjoint(kinds))
        # For each kind: how to copy one into the entity, and the indexes that this moves it in.
        self.puts = {
            kind: (_writer(kind), tuple(index for index in self.indexes if index.reads(kind)))
            for kind in kinds
        }


_writer = cache(writer)


@cache
def _shape(kinds: tuple[Any, ...], indexes_declared: int) -> _Shape:
    """An index serves the worlds that are made after it is declared."""
    return _Shape(kinds, INDEXES[:indexes_declared])


class Store:
    """Rules read entities and indexes freely, and change them by `spawn`, `put` and `despawn`."""

    def __init__(self, processors: Iterable[Processor]) -> None:
        # For what is worked out from the entities. Every write empties it.
        self.memo: dict[object, Any] = {}
        self.kept: dict[str, Any] = {}  # for longer, as `KEPT_UNTIL` says; copies share the values
        self.entities: dict[EntityId, Entity] = {}
        self._tables: dict[Index[Any, Any], dict[Any, Any]] = {index: {} for index in INDEXES}
        self._name = f"landonfire-{next(_serials)}"
        self._held: str | None = None  # its name, between `hold` and `release`
        with _esper:
            esper.switch_world(self._name)
            while _abandoned:
                esper.delete_world(_abandoned.pop())
            for processor in processors:
                esper.add_processor(processor, processor.priority)
        weakref.finalize(self, _abandoned.append, self._name)

    def hold(self) -> None:
        """Keep other threads out of esper until `release`, so that no write need lock it."""
        _esper.acquire()
        self._held = self._name

    def release(self) -> None:
        self._held = None
        _esper.release()

    def _locked(self, call: Callable[..., T], *arguments: object) -> T:
        with _esper:
            if esper.current_world != self._name:
                esper.switch_world(self._name)
            return call(*arguments)

    def spawn(self, name: EntityId, *components: Component) -> Entity:
        entities, tables, parts = self.entities, self._tables, (_new(Id, (name,)), *components)
        if name in entities:
            raise ValueError(f"there is already an entity {name!r}")
        kinds: Any = tuple(map(type, parts))
        shape = _shape(kinds, len(tables))
        fields = shape.read(parts)
        entity = entities[name] = entity_of(fields)
        fields["_shape"] = shape
        if esper.current_world is self._held:
            fields["_number"] = esper.create_entity(*parts)
        else:
            fields["_number"] = self._locked(esper.create_entity, *parts)
        for index in shape.indexes:
            index.add(tables[index], entity, entities)
        if self.kept or self.memo:
            self._forget(shape)
        return entity

    def put(self, name: EntityId, component: Any) -> None:
        """Give an entity this component, in place of any that it has of the kind."""
        entity = self.entities[name]
        fields = entity.__dict__
        shape = fields["_shape"]
        try:
            write, moved = shape.puts[type(component)]
        except KeyError:
            shape = self._reshape(entity, component)
        else:
            if moved:
                for index in moved:
                    index.remove(self._tables[index], entity)
                write(fields, component)
                for index in moved:
                    index.add(self._tables[index], entity, self.entities)
            else:
                write(fields, component)
        if esper.current_world is self._held:
            esper.add_component(fields["_number"], component)
        else:
            self._locked(esper.add_component, fields["_number"], component)
        for stale in shape.drops:  # as `_forget`, without the call
            if stale in self.kept:
                del self.kept[stale]
        if self.memo:
            self.memo.clear()

    def _reshape(self, entity: Entity, component: Any) -> _Shape:
        """It is a new kind of component for this entity."""
        fields = entity.__dict__
        kinds: Any = (*entity._shape.kinds, type(component))
        shape = _shape(kinds, len(self._tables))
        for index in entity._shape.indexes:
            index.remove(self._tables[index], entity)
        fields.update(component._asdict(), memo=None, _shape=shape)
        for index in shape.indexes:
            index.add(self._tables[index], entity, self.entities)
        return shape

    def despawn(self, name: EntityId) -> None:
        entity = self.entities.pop(name)
        shape = entity._shape
        for index in shape.indexes:
            index.remove(self._tables[index], entity)
        if esper.current_world is self._held:
            esper.delete_entity(entity._number, True)
        else:
            self._locked(esper.delete_entity, entity._number, True)
        if self.kept or self.memo:
            self._forget(shape)

    def _forget(self, written: _Shape) -> None:
        kept = self.kept
        for name in written.drops:
            if name in kept:
                del kept[name]
        if self.memo:
            self.memo.clear()

    def index(self, index: Index[K, V]) -> dict[K, V]:
        """Its table, to read. Where it states no order, sort it before acting on it."""
        return self._tables[index]

    def query(self, *kinds: type) -> list[Entity]:
        """Whatever has all these components, by id, since esper's own order follows sets."""
        found: list[Any] = self._locked(esper.get_components, Id, *kinds)
        return sorted([self.entities[parts[0].id] for _, parts in found], key=in_id_order)

    def components(self) -> tuple[tuple[Component, ...], ...]:
        """Those of every entity, its `Id` first."""
        numbers = map(_NUMBER, self.entities.values())
        return self._locked(tuple, map(esper.components_for_entity, numbers))

    def process(self) -> None:
        """Run the systems that react to whatever has just happened."""
        self._locked(esper.process, self)

    def _fill_from(self, other: "Store") -> None:
        """As spawning each of its entities would, but without sorting any index again."""
        entities = self.entities
        numbers: list[int] = self._locked(list, starmap(esper.create_entity, other.components()))
        for (name, original), number in zip(other.entities.items(), numbers, strict=True):
            fields = original.__dict__.copy()
            fields["_number"] = number
            entities[name] = entity_of(fields)
        self._tables = {i: i.copy(table, entities) for i, table in other._tables.items()}
        self.kept = other.kept.copy()
