"""What gives a war its own age: its period, its nouns, its dates and its troops."""

from typing import Annotated, Literal

from pydantic import Field

from .value_types import Name, Picture, section

FACES = 80  # in each period, which is more than a scenario can have people
PERIODS = {"sword": "Sword and bow", "musket": "Musket", "rifle": "Rifle"}

Period = Literal["sword", "musket", "rifle"]
FaceNumber = Annotated[int, Field(ge=1, le=FACES, strict=True, json_schema_extra={"face": True})]
Noun = Annotated[Name, Field(max_length=20)]


@section
class Nouns:
    """What this war calls its things, on the screen and in the kit. These change no rule."""

    regiment: Noun | None = None
    """A unit of an army, such as company or legion."""
    regiments: Noun | None = None
    """Several of those, if the usual ending would be wrong."""
    band: Noun | None = None
    """A unit of rebels, such as mob or cell."""
    bands: Noun | None = None
    """Several of those, if the usual ending would be wrong."""
    general: Noun | None = None
    """One of the player's commanders, such as lord or colonel."""
    generals: Noun | None = None
    """Several of those, if the usual ending would be wrong."""
    town: Noun | None = None
    """A space on the map, such as castle or district."""
    towns: Noun | None = None
    """Several of those, if the usual ending would be wrong."""


@section
class Calendar:
    """Dates for the turns. These change no rule."""

    year: Annotated[int, Field(ge=-9999, le=9999)]
    """The year of the first turn. Below 0, it is BC."""
    month: Annotated[int, Field(ge=1, le=12)] | None = None
    """The month of the first turn, from 1 to 12. With none, the turns are years."""
    every: Annotated[int, Field(ge=1, le=100)] = 1
    """The months, or the years, in each turn."""


@section
class Troops:
    """Pictures of your own for the battlefield, in place of the period's figures."""

    ours: Picture | None = None
    """One of the player's soldiers, facing right. A PNG file with a clear ground is best."""
    theirs: Picture | None = None
    """One of the invaders, also facing right."""
    rebels: Picture | None = None
    """One of the rebels, also facing right."""
