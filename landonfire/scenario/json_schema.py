"""The JSON Schema of a scenario, for a designer's text editor and the workshop's forms."""

import ast
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import DataclassSchema

from .schema import FORMAT, Scenario
from .validation import adapter

SCHEMA_FILE = "scenario.schema.json"
_BOUNDS = {"ge": "minimum", "le": "maximum"}


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """Read a module's docstrings, by class and then by key. A class's own is under "".

    Pydantic can do this, but parses the module again for each class, which takes most of a second.
    """
    beside = Path(sys.modules[module].__file__ or "")  # it may be frozen or compiled
    source = beside.with_name(f"{beside.name.partition('.')[0]}.py")
    found: dict[str, dict[str, str]] = {}
    for node in ast.parse(source.read_bytes()).body:
        if isinstance(node, ast.ClassDef):
            found[node.name] = words = {"": ast.get_docstring(node) or ""}
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                        words[key.rstrip("_")] = text
    return found


class _SchemaWithDocstrings(GenerateJsonSchema):
    def dataclass_schema(self, schema: DataclassSchema) -> dict[str, Any]:
        made, words = super().dataclass_schema(schema), dict[str, str]()
        for each in reversed(schema["cls"].__mro__[:-1]):
            words |= _docstrings(each.__module__).get(each.__name__, {})
        words.setdefault("kind", words[""])
        for key, entry in made["properties"].items():
            entry["description"] = words.get(key, "")
        return made | {"description": words[""]}


@cache
def whole_schema() -> dict[str, Any]:
    """Return the schema of a complete scenario. It is shared, so it must not be changed."""
    return adapter(Scenario).json_schema(schema_generator=_SchemaWithDocstrings)


def json_schema() -> dict[str, Any]:
    """Return the schema of one file, which may give only a few keys besides `format`."""
    schema: dict[str, Any] = _partial(whole_schema())
    text = {"type": ["string", "integer"]}
    schema["properties"] |= {
        "format": {"enum": [1, FORMAT], "description": "The version of this file format."},
        "extends": {
            "description": "The scenario, or list of them, that this one changes: names or paths.",
            "anyOf": [text, {"type": "array", "items": text}],
        },
    }
    board = schema["$defs"]["Board"]["properties"]
    for key, what in (("add_roads", "added to"), ("remove_roads", "taken from")):
        board[key] = board["roads"] | {"title": key, "description": f"Links {what} its parent's."}
    board["background"]["anyOf"].append(schema["$defs"]["Background"]["properties"]["picture"])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Land on Fire scenario",
        "description": "See docs/scenarios.md.",
        "required": ["format"],
    }


def _partial(node: Any) -> Any:
    if isinstance(node, list):
        return [_partial(each) for each in node]
    if not isinstance(node, dict):
        return node
    # An effect that only changes a number has no `kind`, and so may fit several.
    kept = {
        "anyOf" if key == "oneOf" else key: _partial(value)
        for key, value in node.items()
        if key not in ("required", "discriminator", "minProperties") and value is not None
    }
    # Pydantic words a bound in its own way when it narrows another.
    kept |= {bound: kept.pop(own) for own, bound in _BOUNDS.items() if own in kept}
    if isinstance(entry := kept.get("additionalProperties"), dict) and "type" in entry:
        kept["additionalProperties"] = {"anyOf": [entry, {"const": False}]}  # or a weight
    if kept.pop("listed", False):  # a list of one may be written bare
        return {"anyOf": [kept, kept["items"]], "description": kept.get("description", "")}
    if "$ref" in kept:  # `false` removes a table that an extended file gave
        return {"anyOf": [{"$ref": kept.pop("$ref")}, {"const": False}], **kept}
    return kept
