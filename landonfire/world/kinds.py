"""Any piece beyond those of the base rules. Saves, views, reports and situations carry them all."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from pydantic import ValidationInfo
from pydantic_core import CoreSchema, core_schema

from ..scenario import Scenario
from ..scenario.faults import unknown
from ..scenario.value_types import FrozenDict
from .components import BASE_PIECES, Kind
from .entity import COMPONENT_NAMES, Component, Entity, Id, component, read_component
from .pieces import Parts


class PieceKind:
    """Subclass it for a new kind. The fields of its `components` are its keys in a file."""

    kinds: ClassVar[dict[str, "PieceKind"]] = {}

    name: ClassVar[str]
    components: ClassVar[tuple[Any, ...]]
    emblem: ClassVar[str] = "star"  # drawn in its town, if it is `At` one
    fields: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        cls.fields = tuple(name for each in cls.components for name in each._fields)
        for each in cls.components:
            if each not in COMPONENT_NAMES:
                component(each, prefix=f"{cls.name}-")
        PieceKind.kinds[cls.name] = cls()

    def words(self, scenario: Scenario, piece: "Piece") -> str:
        """Return what a piece will do, in words for a player."""
        return ""

    def title(self, scenario: Scenario, piece: "Piece") -> str:
        return self.name.replace("-", " ").capitalize()

    def news(self, scenario: Scenario, piece: "Piece", cause: str) -> str:
        """Return the log's line for a report of a piece, or "" to leave it out of the log."""
        return ""

    def fault(self, scenario: Scenario, piece: "Piece") -> str:
        """Return what is wrong with a piece from a file, beyond the types of its fields."""
        return ""


def usual_components(kinds: tuple[type, ...], piece: str) -> set[type]:
    """Return the components that make an entity what it is, given those that it has.

    `piece` is the name of its PieceKind, if it has one.
    """
    for kind in kinds:
        if kind is Kind:
            return {Id, Kind, *PieceKind.kinds[piece].components}
        if kind in BASE_PIECES:
            return {Id, *BASE_PIECES[kind]}
    return {Id}


class Piece:
    """A piece as it stood: its `kind`, its `id` among that kind, and its components' fields."""

    kind: str
    id: str
    town: Any = None

    def __init__(self, kind: str, name: str, fields: Mapping[str, Any]) -> None:
        vars(self).update(fields, kind=kind, id=name)

    @classmethod
    def of(cls, entity: Entity) -> "Piece":
        fields = {name: getattr(entity, name) for name in PieceKind.kinds[entity.kind].fields}
        return cls(entity.kind, entity.id.partition(":")[2], fields)

    @classmethod
    def read(cls, kind: str, name: str, stated: Mapping[str, Any], known: Any) -> "Piece":
        """Build a piece from the keys that a file gives it. Raises ValueError."""
        if kind not in PieceKind.kinds:
            raise ValueError(unknown("kind of piece", kind, PieceKind.kinds))
        spec, fields = PieceKind.kinds[kind], dict[str, Any]()
        for key in stated:
            if key not in spec.fields:
                raise ValueError(unknown("key", key, spec.fields))
        for each in spec.components:
            own = {key: stated[key] for key in each._fields if key in stated}
            fields |= read_component(each, own, known, f"a {kind}")._asdict()
        return cls(kind, name, fields)

    @property
    def key(self) -> str:
        """Its entity's id."""
        return f"{self.kind}:{self.id}"

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PieceKind.kinds[self.kind].fields}

    def parts(self) -> Parts:
        own, kinds = vars(self), PieceKind.kinds[self.kind].components
        parts: list[Component] = [each(*map(own.get, each._fields)) for each in kinds]
        return (self.key, Kind(self.kind), *parts)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a piece is read-only")

    __delattr__ = __setattr__

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Piece({self.kind!r}, {self.id!r}, {self.fields()!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        def read(plain: dict[str, Any], info: ValidationInfo) -> Piece:
            stated = dict(plain)
            kind, name = str(stated.pop("kind", "")), str(stated.pop("id", ""))
            return cls.read(kind, name, stated, info.context)

        written = core_schema.plain_serializer_function_ser_schema(lambda piece: vars(piece))
        return core_schema.with_info_after_validator_function(
            read, core_schema.dict_schema(core_schema.str_schema()), serialization=written
        )


PiecesByKind = Mapping[str, Mapping[str, Piece]]  # by kind, and then by id
NO_PIECES: Mapping[str, Piece] = FrozenDict()


def sorted_pieces(pieces: PiecesByKind) -> PiecesByKind:
    """Return pieces sorted by kind and id, so that their order owes nothing to when they came."""
    return FrozenDict(
        {kind: FrozenDict(sorted(pieces[kind].items())) for kind in sorted(pieces) if pieces[kind]}
    )
