"""What an effect is. Each kind is one class, which the rules define and register with `effect`."""

from collections.abc import Sequence
from dataclasses import field
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, dataclass_transform

from pydantic import AfterValidator, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

from .validation import adapter
from .value_types import Count, Listed, Some, section

NO_TOWN = ("",)
NO_EFFECT = "no effect now"


@section
class Effect:
    """Something that a card, an ability or an event does. Its fields are its keys in a file.

    The rules are above this module, so what they hand to these methods is typed in each subclass.
    """

    kind: str

    kinds: ClassVar[dict[str, type["Effect"]]] = {}
    emblem: ClassVar[str] = "scroll"
    personal: ClassVar[bool] = False  # it needs a general; with none named, each has it in turn
    aimed: ClassVar[bool] = False  # whoever plays it names a town
    waits: ClassVar[bool] = False  # for his next fight, so only a card or an ability can have it

    def aims(self, world: Any, general: Any) -> Any:
        """Return the towns that it may be aimed at, `NO_TOWN` if it takes none, or a refusal."""
        return NO_TOWN

    def target_refusal(self, world: Any, general: Any, town: str) -> Any:
        """Return why an `aimed` effect cannot be aimed at a town that is not among its aims."""
        raise NotImplementedError

    def act(self, world: Any, occasion: Any) -> None:
        raise NotImplementedError

    def words(self, scenario: Any) -> str:
        """Return a sentence that tells a player what it does, with its numbers."""
        return f"He {self.predicate(scenario)}."

    def predicate(self, scenario: Any) -> str:
        """Return what a personal effect does to him, as in "gains 3 AP", in place of `words`."""
        return ""

    def shortfall(self, world: Any, reports: Sequence[Any]) -> str:
        """Say in a few words how it fell short of its `words`, given the reports of a try."""
        return "" if reports else NO_EFFECT

    def needs(self) -> tuple[str, ...]:
        """Return what its moment must name, such as `town` or `leader`."""
        return ()

    def events_called(self) -> tuple[str, ...]:
        """Return the events that it brings on."""
        return ()

    def picture(self) -> str:
        return self.emblem

    def worth(self, bot: Any, army: Any) -> tuple[float, str]:
        """Return the most that it can do now for this army, in AP, and at which town."""
        return 0.0, ""

    def worth_in_hand(self, view: Any) -> float:
        """Estimate the AP that its card will save some day, for choosing what to discard."""
        return 1.5

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        if cls is not Effect:
            return handler(source)
        union: Any = Union[*cls.kinds.values()]
        return handler.generate_schema(Annotated[union, Field(discriminator="kind")])


E = TypeVar("E", bound=Effect)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def effect(cls: type[E]) -> type[E]:
    """Make a subclass of Effect one that any file can name by its `kind`."""
    Effect.kinds[cls.kind] = made = section(cls)
    adapter.cache_clear()  # type: ignore[attr-defined]
    return made


def _needs_no_card(effect: Effect) -> Effect:
    if effect.waits:
        raise ValueError(f"{effect.kind} is only for a card or an ability")
    return effect


Effects = Listed[Annotated[Effect, AfterValidator(_needs_no_card)]]


@section
class Stays:
    """What holds until the next event is drawn (9)."""

    no_sailing: bool = False
    """Your armies cannot sail (3.5)."""
    no_landing: bool = False
    """No expedition can land (7.3)."""
    fewer_ap: Count = 0
    """Each general musters this many AP fewer (3.1)."""
    least_ap: Count = 0
    """But he musters no fewer than this (3.1)."""


@section
class Habit:
    """What a faction does besides rising (8.1)."""

    kind: Literal["march", "spread", "flock", "evade", "none"] = "none"
    """March on the capital, spread next door, flock to a crowd, or evade armies (8.1)."""
    bands: Some = 1
    """How many bands do so at a time (8.1)."""
    do: Effects = ()
    """What else follows each of its risings, in that town (8.2)."""
