"""One game's esper world, and the four writes that change it. No other module imports esper."""

import os
import weakref
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, count
from threading import RLock
from typing import Any, TypeVar

import esper

from .components import Kind
from .entity import COMPONENT_NAMES, Component, Entity, EntityId, Id, in_id_order
from .indexes import INDEXES, Index
from .kinds import usual_components
from .reports import ComponentRemoved, ComponentSet, Report

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")

Processor = esper.Processor

# esper's worlds are module globals, and even `multiprocessing` unpickles in a thread of its own.
_lock = RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )
_serials = count(1)
# A finalizer can fire in the middle of a rule, so it only queues its world for deletion.
_abandoned: list[str] = []


class _Archetype:
    """What all entities with the same kinds of component have in common."""

    def __init__(self, kinds: tuple[Any, ...], piece: str, indexes: list[Index[Any, Any]]) -> None:
        if strangers := [kind.__name__ for kind in kinds if kind not in COMPONENT_NAMES]:
            raise TypeError(f"{strangers[0]} is not registered: decorate it with @component")
        self.kinds, self.fields = kinds, [name for kind in kinds for name in kind._fields]
        if len(set(self.fields)) < len(self.fields):
            raise TypeError(f"two of an entity's components share a field: {self.fields}")
        self.added = [kind for kind in kinds if kind not in usual_components(kinds, piece)]
        self.indexes = [index for index in indexes if index.components.issubset(kinds)]
        self.indexes_reading = {k: [i for i in self.indexes if i.reads(k)] for k in kinds}


@cache
def _archetype(kinds: tuple[type, ...], piece: str, indexes_declared: int) -> _Archetype:
    return _Archetype(kinds, piece, INDEXES[:indexes_declared])


def _mirror(entity: Entity, component: Component) -> None:
    """Copy a component's fields onto its entity, where rules read them."""
    fields = entity.__dict__
    for place, name in enumerate(component._fields):
        fields[name] = component[place]


class Store:
    """Rules read entities and indexes, and write with `spawn`, `put`, `remove` and `despawn`.

    The writes keep the indexes right and empty the caches. They also report any component that is
    added to an entity's usual ones, so no rule has to.
    """

    def __init__(self, processors: Iterable[Processor]) -> None:
        self.entities: dict[EntityId, Entity] = {}
        self.reports: list[Report] = []
        self.memo: dict[object, Any] = {}  # Rules keep results here. Every write empties it.
        self._tables: dict[Index[Any, Any], dict[Any, Any]] = {index: {} for index in INDEXES}
        self._frozen: dict[Index[Any, Any], Any] = {}
        self._name = f"landonfire-{next(_serials)}"
        with _lock:
            esper.switch_world(self._name)
            while _abandoned:
                esper.delete_world(_abandoned.pop())
            for processor in processors:
                esper.add_processor(processor, processor.priority)
        weakref.finalize(self, _abandoned.append, self._name)

    def _select_world(self) -> None:
        """Make this game's world the one that esper's functions act on. The lock must be held."""
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def spawn(self, name: EntityId, *components: Component) -> Entity:
        """Create an entity that has these components."""
        if name in self.entities:
            raise ValueError(f"there is already an entity {name!r}")
        entity, parts = Entity(), (Id(name), *components)
        self._compose(entity, parts)
        with _lock:
            self._select_world()
            vars(entity)["_number"] = esper.create_entity(*parts)
        self.entities[name] = entity
        self._enter(entity, entity._archetype.indexes)
        if added := entity._archetype.added:
            self.reports += [ComponentSet("", "spawn", name, p) for p in parts if type(p) in added]
        return entity

    def put(self, name: EntityId, component: Component) -> None:
        """Give an entity this component, in place of any that it has of the same kind."""
        entity, kind = self.entities[name], type(component)
        moved = entity._archetype.indexes_reading.get(kind)
        if moved is None:
            self._recompose(entity, (*self._parts_of(entity), component))
        elif moved:
            self._leave(entity, moved)
            _mirror(entity, component)
            self._enter(entity, moved)
        else:
            _mirror(entity, component)
            self.memo.clear()
        with _lock:
            self._select_world()
            esper.add_component(entity._number, component)
        if kind in entity._archetype.added:
            self.reports.append(ComponentSet("", "put", name, component))

    def remove(self, name: EntityId, kind: type) -> None:
        """Take an entity's component of this kind away. Raises KeyError if it has none."""
        entity = self.entities[name]
        with _lock:
            self._select_world()
            esper.remove_component(entity._number, kind)
        if kind in entity._archetype.added:
            self.reports.append(ComponentRemoved("", "remove", name, COMPONENT_NAMES[kind]))
        self._recompose(entity, self._parts_of(entity))

    def despawn(self, name: EntityId) -> None:
        """Delete an entity. A rule that still holds it can go on reading it."""
        entity = self.entities.pop(name)
        self._leave(entity, entity._archetype.indexes)
        with _lock:
            self._select_world()
            esper.delete_entity(entity._number, immediate=True)
        self.memo.clear()
        for kind in entity._archetype.added:
            self.reports.append(ComponentRemoved("", "despawn", name, COMPONENT_NAMES[kind]))

    def _compose(self, entity: Entity, parts: tuple[Component, ...]) -> None:
        kinds = tuple(map(type, parts))
        piece = parts[kinds.index(Kind)].kind if Kind in kinds else ""
        archetype = _archetype(kinds, piece, len(self._tables))
        vars(entity).update(zip(archetype.fields, chain(*parts), strict=True), _archetype=archetype)

    def _recompose(self, entity: Entity, parts: tuple[Component, ...]) -> None:
        changed = Entity()
        self._compose(changed, parts)  # This comes first, since it may refuse them.
        old, new = entity._archetype, changed._archetype
        self._leave(entity, [index for index in old.indexes if index not in new.indexes])
        for name in old.fields:
            del vars(entity)[name]
        vars(entity).update(vars(changed))
        self._enter(entity, [index for index in new.indexes if index not in old.indexes])

    def _leave(self, entity: Entity, indexes: list[Index[Any, Any]]) -> None:
        for index in indexes:
            index.remove(self._tables[index], entity)
            self._frozen[index] = None

    def _enter(self, entity: Entity, indexes: list[Index[Any, Any]]) -> None:
        for index in indexes:
            index.add(self._tables[index], entity, self.entities)
            self._frozen[index] = None
        self.memo.clear()

    def _parts_of(self, entity: Entity) -> tuple[Component, ...]:
        with _lock:
            self._select_world()
            return esper.components_for_entity(entity._number)

    def index(self, index: Index[K, V]) -> dict[K, V]:
        """Return an index's live table. If it states no order, sort it before acting on it."""
        return self._tables[index]

    def frozen(self, index: Index[K, V], freeze: Callable[[dict[K, V]], T]) -> T:
        """Return a read-only copy of an index's table, which is kept until that table changes."""
        if self._frozen.get(index) is None:
            self._frozen[index] = freeze(self._tables[index])
        copy: T = self._frozen[index]
        return copy

    def query(self, *kinds: type) -> list[Entity]:
        """Return the entities that have all these components, in the order of their ids."""
        with _lock:
            self._select_world()
            found: list[Any] = esper.get_components(Id, *kinds)
        names = sorted((parts[0].id for _, parts in found), key=in_id_order)
        return [self.entities[name] for name in names]

    def components(self) -> tuple[tuple[Component, ...], ...]:
        """Return the components of every entity, each with its `Id` first."""
        numbers = [entity._number for entity in self.entities.values()]
        with _lock:
            self._select_world()
            return tuple(map(esper.components_for_entity, numbers))

    def added_components(self) -> dict[EntityId, list[Component]]:
        """Return the components that entities have beyond their usual ones."""
        return {
            name: [part for part in self._parts_of(entity) if type(part) in added]
            for name, entity in self.entities.items()
            if (added := entity._archetype.added)
        }

    def process(self) -> None:
        """Run the systems that react to whatever has just happened."""
        with _lock:
            self._select_world()
            esper.process(self)

    def _fill_from(self, other: "Store") -> None:
        """Copy another store's entities, and its indexes as they are already sorted."""
        components = other.components()
        with _lock:
            self._select_world()
            numbers = [esper.create_entity(*parts) for parts in components]
        for (name, original), number in zip(other.entities.items(), numbers, strict=True):
            self.entities[name] = entity = Entity()
            vars(entity).update(vars(original), _number=number)
        self._tables = {i: i.copy(table, self.entities) for i, table in other._tables.items()}
        self._frozen = other._frozen.copy()
