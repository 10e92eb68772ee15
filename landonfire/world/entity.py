"""An entity as a rule reads it, and the register of the components that it may have."""

import re
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, NoReturn, TypeVar

from pydantic import PlainSerializer, PlainValidator, ValidationInfo
from pydantic_core import to_jsonable_python

from ..scenario.faults import unknown
from ..scenario.validation import adapter

Component = Any  # An instance of a registered NamedTuple.
EntityId = int | str
C = TypeVar("C", bound=type)

COMPONENTS: dict[str, Any] = {}  # Each class by its name in saves and views.
COMPONENT_NAMES: dict[type, str] = {}


def component(kind: C, prefix: str = "") -> C:
    """Register a NamedTuple, so that any entity may have it and saves and views carry it.

    Its name is that of the class, with hyphens: `SiegeTrain` becomes `siege-train`.
    """
    name = prefix + re.sub(r"(?<=.)(?=[A-Z])", "-", kind.__name__).lower()
    if (other := COMPONENTS.get(name)) and other.__module__ != kind.__module__:
        raise TypeError(f"{other.__module__} already has a component named {name!r}")
    COMPONENTS[name], COMPONENT_NAMES[kind] = kind, name
    return kind


def read_component(kind: Any, stated: dict[str, Any], known: Any, owner: str = "it") -> Component:
    """Build a component from the keys that a file gives it. Raises ValueError."""
    if missing := [key for key in kind._fields if key not in {*stated, *kind._field_defaults}]:
        raise ValueError(f"{owner} needs `{missing[0]}`")
    return adapter(kind).validate_python(stated, context=known)


def _from_file(stated: Any, info: ValidationInfo) -> Component:
    match stated:
        case [str(name), dict(keys)] if name in COMPONENTS:
            return read_component(COMPONENTS[name], keys, info.context)
        case [str(name), dict()]:
            raise ValueError(unknown("component", name, COMPONENTS))
    raise ValueError("should be a component's name, and a table of its fields")


def _to_file(part: Component) -> Any:
    return [COMPONENT_NAMES[type(part)], to_jsonable_python(part._asdict())]


# A component of any registered kind, as a field of a report or of a save.
StoredComponent = Annotated[Component, PlainValidator(_from_file), PlainSerializer(_to_file)]


@component
class Id(NamedTuple):
    """The game's own id for an entity. The numbers that esper gives do not outlast a save."""

    id: Any


class Entity:
    """The fields of all of an entity's components, as read-only attributes.

    >>> world.generals["lake"].town  # from its `At`  # doctest: +SKIP
    'dublin'
    """

    town: Any = None  # An army at sea has no `At`.
    goal: Any = None  # An army that does not march has no `Advances`.

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("an entity is changed with `world.put`")

    __delattr__ = __setattr__

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __repr__(self) -> str:
        return f"<Entity {self.id}>"


def in_id_order(name: EntityId) -> tuple[bool, EntityId]:
    """Return a key that sorts numbered entities before named ones."""
    return isinstance(name, str), name
