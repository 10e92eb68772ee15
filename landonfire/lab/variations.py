"""The values that a sweep or a search may give a key: `KEY=a,b,c` or `KEY=LOW..HIGH[:STEP]`."""

import re
from decimal import Decimal
from typing import NamedTuple

from ..scenario import BadFile
from ..scenario.loading import parse_value
from ..scenario.value_types import parse_dice

MOST_VALUES = 200

_NUMBER = r"\s*(-?[0-9]{1,9}(?:\.[0-9]{1,9})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


class Variation(NamedTuple):
    key: str
    values: tuple[object, ...]

    @property
    def numeric(self) -> bool:
        return all(type(value) in (int, float) for value in self.values)

    @property
    def in_order(self) -> tuple[object, ...] | None:
        """Return numbers sorted by size and rolls by their mean, or None for other values."""
        try:
            return tuple(sorted(self.values, key=_size))
        except ValueError:
            return None


def _size(value: object) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    roll = parse_dice(str(value))
    return 3.5 * roll.dice + roll.plus


def parse_variation(text: str) -> Variation:
    key, _, listed = text.partition("=")
    try:
        if not (key.strip() and listed.strip()):
            raise ValueError("write KEY=a,b,c or KEY=LOW..HIGH, like setup.risings=2..5")
        values = _range(found) if (found := _RANGE.fullmatch(listed)) else _list(listed)
    except ValueError as error:
        raise BadFile.at(f"--vary {text}", str(error)) from None
    return Variation(key.strip(), tuple(values))


def _range(found: re.Match[str]) -> list[object]:
    low, high, step = (Decimal(number) for number in found.groups(default="1"))
    if step <= 0 or high < low:
        raise ValueError("a range runs from low to high, by a step above 0")
    if (count := int((high - low) / step) + 1) > MOST_VALUES:
        raise ValueError(f"gives more than {MOST_VALUES} values")
    return [parse_value(str(low + step * n)) for n in range(count)]


def _list(text: str) -> list[object]:
    """Split at the commas that are outside brackets."""
    items, depth = [""], 0
    for character in text:
        depth += (character in "[{") - (character in "]}")
        if character == "," and not depth:
            items.append("")
        else:
            items[-1] += character
    typed = list(dict.fromkeys(item.strip() for item in items if item.strip()))
    if not 0 < len(typed) <= MOST_VALUES:
        raise ValueError(f"list from 1 to {MOST_VALUES} values")
    return [parse_value(item) for item in typed]
