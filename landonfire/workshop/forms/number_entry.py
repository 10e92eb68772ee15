"""Numbers and rolls, as they are typed and as they are clicked up and down."""

from contextlib import suppress
from typing import Any

from ...scenario.loading import parse_value
from ...scenario.value_types import parse_dice
from ..document.schema_slots import Slot


def nudged(slot: Slot, value: Any, steps: int) -> Any:
    """Return a value so many steps up or down, as far as the slot allows."""
    if slot.kind == "dice":
        with suppress(ValueError):
            roll = parse_dice(str(value))
            return str(roll._replace(plus=max(-99 if roll.dice else 0, min(99, roll.plus + steps))))
        return value
    low, high = slot.bounds
    number = value if type(value) in (int, float) else 0
    step = 0.01 if isinstance(number, float) and low < 0 else 1  # degrees
    nearest = max(low, min(high, round(number + steps * step, 4)))
    return int(nearest) if isinstance(number, int) else nearest


def parse_typed(slot: Slot, text: str) -> Any:
    """Return typed text as the slot's kind of value, or `None` if empty. Raises ValueError."""
    if not (text := text.strip()):
        if slot.required:
            raise ValueError("it cannot be left empty")
        return None
    if slot.kind == "dice":
        return str(parse_dice(text))
    if slot.kind == "colour":
        if len(digits := text.removeprefix("#")) != 6 or digits.strip("0123456789abcdefABCDEF"):
            raise ValueError("a colour is six digits like #2f7d4f")
        return f"#{digits}"
    if slot.kind != "number":
        return parse_value(text) if slot.kind == "any" else text
    whole, (low, high) = slot.node["type"] == "integer", slot.bounds
    with suppress(ValueError):
        number = float(text.replace(",", ".").replace("−", "-"))
        if low <= number <= high and (number.is_integer() or not whole):
            return int(number) if number.is_integer() else number
    kind = "whole number" if whole else "number"
    raise ValueError(f"it should be a {kind} from {low:,.0f} to {high:,.0f}")
