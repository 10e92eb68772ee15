"""The vocabulary from which cards, abilities, events and habits are composed."""

from typing import Annotated, Literal

from pydantic import Field

from .board import Table
from .values import MOST_REROLLS, Count, FactionId, Few, Positive, Some, section

# What a general does with an asset card or his ability.


@section
class AgainstRebels:
    """Waits for his next attack on rebels."""

    kind: Literal["against-rebels"] = "against-rebels"
    dice: Few = 0
    bonus: Few = 0
    """Added to every die."""
    rerolls: Annotated[Few, Field(le=MOST_REROLLS)] = 0
    """How often the dice that dispersed none are rolled again."""
    pillages: bool = False
    """The attack leaves the town Pillaged."""


@section
class AgainstFrench:
    """Waits for his next battle, and serves in every round of it."""

    kind: Literal["against-french"] = "against-french"
    dice: Some


@section
class Attach:
    """Attaches regiments to an army that has none attached."""

    kind: Literal["attach"] = "attach"
    regiments: Some


@section
class Garrison:
    """Garrisons his town against the next band."""

    kind: Literal["garrison"] = "garrison"


@section
class GainAp:
    """Gives him AP."""

    kind: Literal["gain-ap"] = "gain-ap"
    ap: Some


@section
class Disperse:
    """Disperses the most disciplined band of a town within `reach` links."""

    kind: Literal["disperse"] = "disperse"
    reach: Count


@section
class Pacify:
    """Removes the marker from a town with no enemy, `nearest` to `reach` links away."""

    kind: Literal["pacify"] = "pacify"
    nearest: Count = 0
    reach: Count


@section
class WeakenFleet:
    """Takes regiments, but not the last, from the expedition longest at sea."""

    kind: Literal["weaken-fleet"] = "weaken-fleet"
    regiments: Some


@section
class Draw:
    """Draws asset cards."""

    kind: Literal["draw"] = "draw"
    cards: Some
    in_port: bool = False


@section
class ByOptionalRule:
    """Does what its card's optional rule says."""

    kind: Literal["optional"] = "optional"


Effect = Annotated[
    AgainstRebels
    | AgainstFrench
    | Attach
    | Garrison
    | GainAp
    | Disperse
    | Pacify
    | WeakenFleet
    | Draw
    | ByOptionalRule,
    Field(discriminator="kind"),
]

# What an event does.


@section
class Rise:
    """Risings without habits. `bands` and `table` are the faction's own unless given."""

    kind: Literal["rise"] = "rise"
    faction: FactionId
    times: Some = 1
    bands: Some | None = None
    table: Table | None = None


@section
class GoHome:
    """Removes every band of a faction."""

    kind: Literal["go-home"] = "go-home"
    faction: FactionId


@section
class DisperseNearest:
    """Disperses the bands of a faction that are nearest the capital."""

    kind: Literal["disperse-nearest"] = "disperse-nearest"
    faction: FactionId
    bands: Positive


@section
class Deal:
    """Each general draws asset cards."""

    kind: Literal["deal"] = "deal"
    cards: Some


@section
class PutToSea:
    """The next expedition sails."""

    kind: Literal["put-to-sea"] = "put-to-sea"


EventEffect = Annotated[
    Rise | GoHome | DisperseNearest | Deal | PutToSea, Field(discriminator="kind")
]


@section
class Stays:
    """What holds until the next event is drawn."""

    no_sailing: bool = False
    no_landing: bool = False
    fewer_ap: Count = 0
    least_ap: Count = 0


@section
class Habit:
    """What a faction does besides rising (8.1)."""

    kind: Literal["march", "spread", "flock"]
    bands: Some
