"""An entity as a rule reads it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

Component = tuple[Any, ...]  # a NamedTuple
EntityId = int | str
Fields = dict[str, Any]


class Id(NamedTuple):
    """Our own, since esper's numbers do not outlast a save."""

    id: Any


class Entity:
    """The fields of all its components, as attributes. The store's writes keep them current."""

    town: Any = None  # for one that is `At` none
    memo: Any  # for what is worked out from it; a `put` drops it

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("an entity is changed with `world.put`")

    __delattr__ = __setattr__

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __repr__(self) -> str:
        return f"<Entity {self.id}>"


_hold = vars(Entity)["__dict__"].__set__


def entity_of(fields: Fields) -> Entity:
    entity = Entity()
    _hold(entity, fields)
    return entity


# These two write out their functions, as `dataclasses` does: a loop takes four times as long.


def reader(kinds: Sequence[Any]) -> Callable[[Sequence[Component]], Fields]:
    """A function that gives the fields of components of these kinds, in this order."""
    items = [
        f"{name!r}: parts[{part}][{place}]"
        for part, kind in enumerate(kinds)
        for place, name in enumerate(kind._fields)
    ]
    return _compiled(f"def made(parts): return {{{', '.join(items)}, 'memo': None}}")


def writer(kind: Any) -> Callable[[Fields, Component], None]:
    """A function that copies a component of this kind into an entity's fields."""
    stores = [f"fields[{name!r}] = part[{place}]; " for place, name in enumerate(kind._fields)]
    return _compiled(f"def made(fields, part): {''.join(stores)}fields['memo'] = None")


def _compiled(source: str) -> Callable[..., Any]:
    names: dict[str, Callable[..., Any]] = {}
    exec(source, {}, names)
    return names["made"]


def in_id_order(entity: Entity) -> tuple[bool, EntityId]:
    return isinstance(entity.id, str), entity.id
