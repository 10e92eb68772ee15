"""What may be written at each key of a scenario, read from its JSON Schema."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal, get_args

from ...scenario.faults import Key
from ...scenario.files.documents import Document
from ...scenario.json_schema import whole_schema
from ...scenario.value_types import COLOUR
from .keys import items_at, value_at

NestedKind = Literal["table", "keyed", "list", "row"]
PlainKind = Literal["number", "flag", "text", "choice", "dice", "colour", "file", "face", "any"]
Kind = PlainKind | NestedKind
_PLAIN: dict[str, Kind] = {
    "integer": "number",
    "number": "number",
    "boolean": "flag",
    "string": "text",
}
_NESTED = get_args(NestedKind)


def _resolved(node: dict[str, Any]) -> dict[str, Any]:
    """Return a schema with its reference followed, and without the choice of `null`."""
    own = {name: each for name, each in node.items() if name not in ("$ref", "anyOf")}
    if "$ref" in node:
        return _resolved(whole_schema()["$defs"][node["$ref"].rpartition("/")[2]]) | own
    forms = [_resolved(each) for each in node.get("anyOf", ()) if each.get("type") != "null"]
    # Where a short form is allowed beside a table, the forms write the table.
    return max(forms, key=lambda form: "properties" in form, default={}) | own


@dataclass(frozen=True, eq=False)
class Slot:
    node: dict[str, Any]
    required: bool = False

    @cached_property
    def kind(self) -> Kind:
        node = self.node
        if "file" in node:
            return "file"
        if "face" in node:
            return "face"
        if "enum" in node or "refers" in node:
            return "choice"
        if "properties" in node or "discriminator" in node:
            return "table"
        if node.get("type") == "object":
            return "keyed"
        if node.get("type") == "array":
            return "row" if "prefixItems" in node else "list"
        if node.get("pattern") == COLOUR:
            return "colour"
        return "dice" if node.get("dice") else _PLAIN.get(node.get("type", ""), "any")

    @property
    def nested(self) -> bool:
        return self.kind in _NESTED

    @property
    def meaning(self) -> str:
        words = " ".join(self.node.get("description", "").replace("`", "").split())
        return re.sub(r"\((?=\d+(\.\d+)?[,)])", "(rule ", words)

    @property
    def rule(self) -> str:
        """The number in the manual that its meaning cites."""
        cited = re.findall(r"\((?:section|rule) (\d+(?:\.\d+)?)[,)]", self.meaning)
        return cited[-1] if cited else ""

    @property
    def default(self) -> Any:
        return self.node.get("default")

    @property
    def refers(self) -> str:
        """The kind of id that it holds."""
        return str(self.node.get("refers", ""))

    @property
    def bounds(self) -> tuple[float, float]:
        node = self.node
        return node.get("minimum", -1e6), min(node.get("maximum", 1e6), node.get("le", 1e6))

    @property
    def most(self) -> int:
        """Letters, items or entries."""
        limits = ("maxLength", "maxItems", "maxProperties")
        return int(next((self.node[name] for name in limits if name in self.node), 4000))

    @property
    def least(self) -> int:
        """The fewest items that a list may have."""
        return int(self.node.get("minItems", self.node.get("minLength", 0)))

    @cached_property
    def variants(self) -> dict[str, "Slot"]:
        """Of an effect: its form for each `kind`."""
        mapping = self.node.get("discriminator", {}).get("mapping", {})
        return {kind: Slot(_resolved({"$ref": ref})) for kind, ref in mapping.items()}

    @cached_property
    def _fields(self) -> dict[str, "Slot"]:
        required = self.node.get("required", ())
        properties = self.node.get("properties", {}).items()
        return {name: Slot(_resolved(each), name in required) for name, each in properties}

    def fields(self, value: Any) -> dict[str, "Slot"]:
        """Return the slots of a table's fields."""
        if not self.variants:
            return self._fields
        chosen = self.variants.get(str(value_at(value, ("kind",))))
        kind = {"enum": [*self.variants], "description": chosen.meaning if chosen else ""}
        return (chosen.fields(value) if chosen else {}) | {"kind": Slot(kind, True)}

    @cached_property
    def entry(self) -> "Slot":
        """Each value of a list, or of a table whose keys are the designer's."""
        inner = self.node.get("items", self.node.get("additionalProperties"))
        return Slot(_resolved(inner if isinstance(inner, dict) else {}), True)

    @cached_property
    def name(self) -> "Slot":
        """Each key of such a table."""
        return Slot(_resolved({"type": "string", **self.node.get("propertyNames", {})}), True)

    @cached_property
    def _cells(self) -> list["Slot"]:
        return [Slot(_resolved(each), True) for each in self.node["prefixItems"]]

    def inside(self, value: Any) -> dict[str | int, "Slot"]:
        """Return the slot of each thing that is, or for a table may be, within `value`."""
        match self.kind:
            case "table":
                return dict(self.fields(value).items())
            case "keyed":
                return dict.fromkeys(value if isinstance(value, dict) else (), self.entry)
            case "list":
                return dict.fromkeys(range(len(items_at({"": value}, ("",)))), self.entry)
            case "row":
                return dict(enumerate(self._cells))
        return {}


@cache
def root() -> Slot:
    return Slot(whole_schema(), True)


@cache
def field_names() -> frozenset[str]:
    tables = whole_schema()["$defs"].values()
    return frozenset(name for table in tables for name in table.get("properties", ()))


def slot_at(document: Document, key: Key) -> Slot | None:
    slot = root()
    for depth, part in enumerate(key):
        if slot.kind in ("keyed", "list"):
            slot = slot.entry
        elif found := slot.inside(value_at(document, key[:depth])).get(part):
            slot = found
        else:
            return None
    return slot


def walk(value: Any, slot: Slot | None = None, key: Key = ()) -> Iterator[tuple[Key, Slot, Any]]:
    """Yield everything that a document says, each table before what is in it."""
    slot = slot or root()
    yield key, slot, value
    for part, inner in slot.inside(value).items():
        if (each := value_at(value, (part,))) is not None:
            yield from walk(each, inner, (*key, part))
