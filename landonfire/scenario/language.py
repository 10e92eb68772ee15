"""The tables of format 2: tracks, triggers, choices, objectives, plots, leaders and traits."""

from typing import Annotated, Literal

from pydantic import Field

from .board import Table
from .effects import Effects
from .period import FaceNumber
from .value_types import (
    AssetId,
    EventId,
    ExpeditionId,
    FactionId,
    Few,
    GeneralId,
    LeaderId,
    Listed,
    Name,
    Picture,
    Positive,
    Signed,
    Some,
    Text,
    TrackId,
    TraitId,
    reference,
    section,
)

HERE = "here"  # the town of the moment

# Each moment in words, and what it can name.
MOMENTS = {
    "game-begins": ("At the start of the game", ""),
    "turn-begins": ("As each turn begins", ""),
    "after-orders": ("After your orders", ""),
    "after-battles": ("After the battle phase", ""),
    "after-event": ("After the event", ""),
    "after-invasion": ("After the invasion phase", ""),
    "after-risings": ("After the risings", ""),
    "turn-ends": ("As each turn ends", ""),
    "event": ("When an event comes", "event"),
    "track-shifts": ("When a track moves", "track"),
    "card-played": ("When a card is played", "town general card"),
    "ability-used": ("When an ability is used", "town general"),
    "march": ("When {general} enters a town", "town general"),
    "attack": ("When {general} attacks rebels", "town general"),
    "town-cleared": ("When {general} clears a town by an attack", "town general"),
    "general-lost": ("When {general} is lost", "town"),
    "town-pillaged": ("When a town is Pillaged", "town"),
    "town-pacified": ("When a town is pacified", "town"),
    "sailing": ("When {expedition} sails", "expedition"),
    "landing": ("When {expedition} lands", "town expedition"),
    "french-march": ("When {expedition} marches into a town", "town expedition"),
    "battle-begins": ("When a battle with {expedition} begins", "town expedition"),
    "battle-ends": ("When a battle with {expedition} ends", "town expedition"),
    "french-destroyed": ("When {expedition} is destroyed", "town expedition"),
    "plot-foiled": ("When a plot is foiled", "town faction"),
    "plot-hatched": ("When a plot hatches", "town faction"),
    "leader-rises": ("When {leader} rises", "town leader faction"),
    "leader-marches": ("When {leader} marches", "town leader faction"),
    "leader-cornered": ("When the last band with {leader} is dispersed", "town leader faction"),
    "leader-captured": ("When {leader} is captured", "town leader faction"),
    "design-begins": ("When a design is begun", ""),
    "design-succeeds": ("When a design succeeds", ""),
    "design-thwarted": ("When a design is thwarted or given up", ""),
}
# What can be counted, and the keys that narrow each count.
COUNTS = {
    "turn": "",
    "track": "track",
    "pillaged": "in",
    "bands": "in faction",
    "plots": "in",
    "leaders": "in",
    "captured": "leader",
    "generals": "in",
    "regiments": "in",
    "french": "in",
    "fleets": "",
    "landed": "",
    "destroyed": "",
}
NAMEABLE = ("general", "leader", "expedition", "faction", "card", "event", "track")

Moment = Annotated[str, reference("moment")]
Places = Listed[Annotated[str, reference("town or province")]]
Turns = Annotated[tuple[Positive, ...], Field(max_length=50)]


@section
class Condition:
    """A test: a count within its bounds, or else what the moment is about (11.5)."""

    count: Annotated[str, reference("count")] | None = None
    """What to count. Leave it out to ask what the moment is about (11.5)."""
    at_least: Signed | None = None
    """The count must be this or more (11.5)."""
    at_most: Signed | None = None
    """The count must be this or less (11.5)."""
    in_: Annotated[Places | None, Field(alias="in")] = None
    """Count only in these towns or provinces; `here` is the moment's town (11.5)."""
    town: Places | None = None
    """The moment is in one of these towns or provinces (11.5)."""
    general: GeneralId | None = None
    """The moment is about this general (11.5)."""
    leader: LeaderId | None = None
    """The moment is about this leader; or, in a count of the captured, count only him (11.5)."""
    expedition: ExpeditionId | None = None
    """The moment is about this expedition (11.5)."""
    faction: FactionId | None = None
    """The moment is about this faction; or, in a count of bands, count only its (11.5)."""
    card: AssetId | None = None
    """The moment is about this asset card (11.5)."""
    event: EventId | None = None
    """The moment is about this event (11.5)."""
    track: TrackId | None = None
    """The track to read; or, with no count, the one that has just moved (11.3)."""

    def __post_init__(self) -> None:
        keys = {key.rstrip("_") for key, value in vars(self).items() if value is not None}
        bounds, rest = keys & {"at_least", "at_most"}, keys - {"count", "at_least", "at_most"}
        if self.count is None:
            if bounds or "in" in keys or not keys:
                raise ValueError(f"needs a `count`: one of {', '.join(COUNTS)}")
        elif not bounds:
            raise ValueError("needs `at_least` or `at_most`")
        elif extra := sorted(rest.difference(COUNTS[self.count].split())):
            raise ValueError(f"a count of {self.count} takes no `{extra[0]}`")
        elif self.count == "track" and not rest:
            raise ValueError("needs a `track`")
        elif self.leader and self.admits(0) == self.admits(1):
            raise ValueError("needs `at_least = 1` if he is taken, or `at_most = 0` if not")
        elif len(bounds) == 2 and (self.at_least or 0) > (self.at_most or 0):
            raise ValueError("can never hold: `at_least` is more than `at_most`")

    def admits(self, number: int) -> bool:
        least, most = self.at_least, self.at_most
        return (least is None or number >= least) and (most is None or number <= most)


Conditions = Annotated[Listed[Condition], Field(alias="if")]


@section
class Track:
    """A number that effects move and conditions read (11.3)."""

    name: Name
    """What the player sees it called."""
    start: Signed = 0
    """Where it stands as the game begins (11.3)."""
    least: Signed = 0
    """It goes no lower than this (11.3)."""
    most: Signed
    """It goes no higher than this (11.3)."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""

    def __post_init__(self) -> None:
        if not self.least <= self.start <= self.most:
            raise ValueError("`start` should lie from `least` to `most`")


@section
class Trigger:
    """At a moment, if every condition holds, its effects follow (11.5)."""

    name: Name | None = None
    """What the log and the rulebook call it."""
    when: Moment
    """The moment that it waits for (11.5)."""
    if_: Conditions = ()
    """It fires only if all of these hold (11.5)."""
    do: Effects
    """What follows, in this order (11.5)."""
    once: bool = False
    """It fires only once in a game (11.5)."""
    each_general: bool = False
    """It fires for each general whom the moment concerns, in his own town (11.5)."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""


@section
class Trait:
    """What sets a leader or an invader apart: a number, or a trigger about him (11.5)."""

    name: Name
    """What the player sees it called."""
    stiffens: Few = 0
    """Added to the discipline of the bands in a leader's town (11.5)."""
    sails: bool = False
    """A leader waits for the invaders, and rises where they next land (11.2)."""
    when: Moment | None = None
    """The moment that it waits for, if it is a trigger (11.5)."""
    if_: Conditions = ()
    """It fires only if all of these hold (11.5)."""
    do: Effects = ()
    """What follows, in this order (11.5)."""
    once: bool = False
    """It fires only once in a game (11.5)."""

    def __post_init__(self) -> None:
        if bool(self.when) != bool(self.do):
            raise ValueError("`when` and `do` go together")


@section
class Course:
    """One answer to a dilemma (11.4)."""

    name: Name
    """The words on its button."""
    if_: Conditions = ()
    """It is offered only while all of these hold (11.4)."""
    do: Effects = ()
    """What follows if the player takes it (11.4)."""


@section
class Objective:
    """It ends the game as soon as every condition holds (11.6)."""

    name: Name
    """The heading of the last page."""
    if_: Conditions
    """The game ends when all of these hold. A count of turns makes a turn limit (11.6)."""
    outcome: Literal["victory", "defeat"]
    """Whether the player then wins or loses (11.6)."""
    history: Text = ""
    """What the last page says when it ends the game."""

    def __post_init__(self) -> None:
        if not self.if_:
            raise ValueError("needs at least one condition in `if`")


@section
class Verdict:
    """A judgement of a victory. The first whose conditions hold is given (11.6)."""

    name: Name
    """What the last page calls this peace."""
    if_: Conditions = ()
    """It is given only if all of these hold (11.6)."""
    honours: Annotated[int, Field(ge=-5, le=5)] = 0
    """Added to the victory's grade (11.6)."""
    history: Text = ""
    """What the last page says of it."""


@section
class Plots:
    """Risings that are shown before they happen, in place of those of rule 8.3 (11.1)."""

    count: Few
    """Plots in the first turn (11.1)."""
    more_from: Turns = ()
    """From each of these turns there is one more (11.1)."""
    bands: Some = 2
    """Bands that a plot hatches (11.1)."""
    order: Annotated[tuple[FactionId, ...], Field(max_length=100)] = ()
    """Whose they are, in rotation. By default, every faction's (11.1)."""
    unseen: Few = 1
    """Ordinary risings a turn, of the factions in rotation (11.1)."""


@section
class Leader:
    """A rebel with a name (11.2)."""

    name: Name
    """His name."""
    faction: FactionId
    """The faction whose bands he raises (11.2)."""
    table: Table | None = None
    """Where he rises, if not by his faction's table (11.2)."""
    goal: Annotated[str, reference("goal")] = "capital"
    """Where he marches: a town, the capital, the nearest city or the invaders (11.2)."""
    traits: Listed[TraitId] = ()
    """What sets him apart (11.5)."""
    turn: Positive | None = None
    """He always rises in this turn, and is not among those drawn (11.2)."""
    portrait: Picture | None = None
    """A PNG or JPEG file. It is cropped to an upright oval."""
    face: FaceNumber | None = None
    """One of the period's faces. By default, he is dealt one that nobody else has."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""


@section
class Leadership:
    """How leaders rise and march (11.2)."""

    turns: Turns = ()
    """A leader is drawn to rise in each of these turns (11.2)."""
    bands: Some = 3
    """Bands that he rises with (11.2)."""
    recruits: Few = 1
    """Bands that join him each turn (11.2)."""
    column: Some = 3
    """Bands with which he marches (11.2)."""
