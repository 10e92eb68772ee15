"""Check a document against the class that describes it, and word what does not fit."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from .faults import BadFile, Fault, Key, closest_name, dotted_key, unknown
from .key_hints import hint_for
from .value_types import COLOUR, DECIMAL_COMMA, UNKNOWN_ID

T = TypeVar("T")
Known = Mapping[str, Collection[str]]
Misfit = tuple[Key, str]  # where a document does not fit its class, and why

MOST_FAULTS = 40
MISSING = "is missing"
_TOO_MANY = 60_000

_SHOULD_BE = {
    "dataclass_type": "a table of keys",
    "dict_type": "a table of keys",
    "mapping_type": "a table of keys",
    "model_attributes_type": "a table of keys",
    "tuple_type": "a list in [brackets]",
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
    "greater_than": "more than {gt}",
    "less_than": "less than {lt}",
    "finite_number": "an ordinary number",
    "int_parsing_size": "a smaller number",
    "list_type": "a list in [brackets]",
    "string_too_long": "at most {max_length} letters long",
    "string_unicode": "text with no broken letter",
    "invalid-json-value": "text, a number, true or false, a list or a table",
    "literal_error": "{expected}",
    "enum": "{expected}",
}


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class TooLong(str):
    """The cause of a fault in a list or a table that has too many entries."""


def validate_as(shape: type[T], document: object, known: Known) -> tuple[T | None, list[Misfit]]:
    """Return the document as a `shape` and no faults, or else None and every fault."""
    try:
        return adapter(shape).validate_python(document, context=known), []
    except ValidationError as error:
        if error.error_count() > _TOO_MANY:  # even to list them would take seconds
            return None, [((), f"has {error.error_count():,} faults")]
        return None, list(_misfits(shape, error.errors(include_url=False)[:MOST_FAULTS], known))


def bad_file(file: object, misfits: Iterable[Misfit], at: Key = ()) -> BadFile:
    return BadFile(Fault(str(file), dotted_key(at + key), cause) for key, cause in misfits)


def fit_or_raise(
    shape: type[T], document: object, file: object, known: Known | None = None, at: Key = ()
) -> T:
    """Return the document, which lies `at` a key of a file, as a `shape`. Raises BadFile."""
    fitted, misfits = validate_as(shape, document, known or {})
    if fitted is None:
        raise bad_file(file, misfits, at)
    return fitted


def _misfits(shape: Any, errors: list[ErrorDetails], known: Known) -> Iterator[Misfit]:
    located = [(*_locate(shape, error["loc"]), error) for error in errors]
    misspelt = {
        (*key[:-1], closest_name(str(key[-1]), beside))
        for key, beside, error in located
        if error["type"] == "unexpected_keyword_argument"
    }
    for key, beside, error in located:
        # A list is also called too short when its items are faulty; those faults say enough.
        echo = error["type"] == "too_short" and any(
            len(other) > len(key) and other[: len(key)] == key for other, _, _ in located
        )
        if error["type"] == UNKNOWN_ID:
            kind = error["ctx"]["kind"]
            cause = unknown(kind, error["input"], known[kind])
            if kind == "emblem" and not closest_name(error["input"], known[kind]):
                cause += ", or the path of a PNG or JPEG picture"
            yield key, cause
        elif not echo and not (error["type"] == "missing" and key in misspelt):
            yield key, _cause(error, key, beside)


def _cause(error: ErrorDetails, key: Key, beside: list[str]) -> str:
    kind, facts = error["type"], error.get("ctx", {})
    match kind:
        case "unexpected_keyword_argument" if way := hint_for(key):
            return f"unknown key; {way}"
        case "unexpected_keyword_argument":
            return unknown("key", str(key[-1]), beside)
        case "missing":
            return MISSING
        case "value_error":
            return str(facts["error"])
        case "union_tag_invalid" if way := hint_for((*key, facts["tag"])):
            return f"unknown kind {facts['tag']!r:.60}; {way}"
        case "union_tag_invalid":
            kinds = facts["expected_tags"].replace("'", "").split(", ")
            return unknown("kind", facts["tag"], kinds)
        case "union_tag_not_found":
            return "needs a `kind`"
        case "too_short":
            return f"should list at least {facts['min_length']}"
        case "too_long":
            return TooLong(f"should list at most {facts['max_length']}")
        case "string_pattern_mismatch":
            form = "a colour like #2f7d4f" if facts["pattern"] == COLOUR else facts["pattern"]
            return f"should be {form}, not {error['input']!r:.60}"
        case "float_parsing" if re.fullmatch(r"\s*-?\d+,\d+\s*", error["input"]):
            return f"should be a number, not {error['input']!r:.60}; {DECIMAL_COMMA}"
    if kind in _SHOULD_BE:
        return f"should be {_SHOULD_BE[kind].format_map(facts)}, not {error['input']!r:.60}"
    return error["msg"]


def _locate(shape: Any, place: Key) -> tuple[Key, list[str]]:
    """Return the key as the file spells it, and the keys that are allowed beside it."""
    key: list[str | int] = []
    beside: list[str] = []
    for part in place:
        choices = _choices(shape)
        if len(choices) > 1:  # pydantic names the kind here, which is no key of the file
            shape = next((c for c in choices if getattr(c, "kind", None) == part), None)
            continue
        if part == "[key]":
            continue
        key.append(part)
        shape = choices[0]
        if is_dataclass(shape):
            hints = get_type_hints(shape)
            keys = {each.name.rstrip("_"): each.name for each in fields(shape)}  # `if` is `if_`
            beside, shape = list(keys), hints.get(keys.get(str(part), ""))
        else:
            inner = [each for each in get_args(shape) if each is not ...]
            shape = inner[-1] if inner else None
    return tuple(key), beside


def _choices(shape: Any) -> list[Any]:
    if get_origin(shape) is Annotated:
        return _choices(get_args(shape)[0])
    if get_origin(shape) in (Union, UnionType):
        return [c for each in get_args(shape) if each is not NoneType for c in _choices(each)]
    return [*shape.kinds.values()] if "kinds" in getattr(shape, "__dict__", ()) else [shape]
