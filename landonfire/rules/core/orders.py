"""Orders, and how they are written."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...scenario import Scenario
from ...scenario.faults import unknown

# What follows each verb. Only the last word may be optional.
FORMS = {
    "move": "GENERAL TOWN",
    "sail": "GENERAL TOWN",
    "attack": "GENERAL",
    "play": "GENERAL CARD [TOWN]",
    "draw": "GENERAL",
    "discard": "GENERAL CARD",
    "recruit": "GENERAL",
    "pacify": "GENERAL",
    "ability": "GENERAL [TOWN]",
    "lose": "GENERAL",
    "retreat": "GENERAL TOWN",
    "fight": "",
    "disengage": "",
    "end": "",
}


class Order(NamedTuple):
    """One decision. `str` gives its notation.

    >>> str(Order("move", "lake", town="kildare"))
    'move lake kildare'
    """

    verb: str
    general: str = ""
    card: str = ""
    town: str = ""
    arm: str = ""

    @property
    def option(self) -> str:
        """Of `choose`. It shares a field with `arm`, since programs unpack an order as five."""
        return self.arm if self.verb == "choose" else ""

    def __str__(self) -> str:
        return " ".join(word for word in self if word)


def choice_order(option: str) -> Order:
    return Order("choose", arm=option)


class IllegalOrder(ValueError):
    """An order was refused, and changed nothing. `rule` is the rule that it breaks."""

    rule: str | None = None


class MalformedOrder(IllegalOrder):
    """The text is no order at all, so it breaks no rule in particular."""


def read_order(
    text: str, scenario: Scenario, forms: Mapping[str, str], arms: Collection[str]
) -> Order:
    """Read an order. Letter case and spacing do not matter."""
    verb, *words = text[:400].lower().split() or [""]
    if verb not in forms:
        raise MalformedOrder(unknown("order", verb, forms))
    form = forms[verb].lower().split()
    if not sum(not slot.startswith("[") for slot in form) <= len(words) <= len(form):
        raise MalformedOrder(f"write `{f'{verb} {forms[verb]}'.strip()}`, not {text[:80]!r}")
    named = {slot.strip("[]"): word for slot, word in zip(form, words, strict=False)}
    ids: dict[str, Collection[str]] = {
        "general": scenario.generals,
        "card": scenario.assets,
        "town": scenario.board.towns,
        "arm": arms,
    }
    if "option" in named:  # the question in hand knows its options, and refuses any other
        return choice_order(named["option"])
    for slot, word in named.items():
        if word not in ids[slot]:
            raise MalformedOrder(unknown(slot, word, ids[slot]))
    return Order(verb, **named)


def names_only_what_exists(order: Order, scenario: Scenario) -> bool:
    """Tell whether an order's town and card exist, which is all that the gates take on trust."""
    return (not order.town or order.town in scenario.board.towns) and (
        not order.card or order.card in scenario.assets
    )


# Listing legal orders is the hottest path, so the orders are built once and looked up.


@lru_cache(maxsize=4096)
def single_order(verb: str, general: str = "", card: str = "") -> tuple[Order]:
    return (Order(verb, general, card),)


@lru_cache(maxsize=16384)
def orders_for_towns(
    verb: str, general: str, towns: tuple[str, ...], card: str = ""
) -> tuple[Order, ...]:
    return tuple(Order(verb, general, card, town) for town in towns)
