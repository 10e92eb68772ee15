"""The tables of the enemy's mind: adversaries, their designs and their voices."""

import re
from dataclasses import field
from typing import Annotated

from pydantic import AfterValidator, Field

from .board import Table
from .effects import Effects
from .language import Trigger
from .period import FaceNumber
from .value_types import DesignId, FactionId, Few, Listed, Name, Picture, Some, Text, section

BLANK = re.compile(r"\{([^{}]*)\}")


def _with_blanks(*names: str) -> AfterValidator:
    """Allow sentences whose blanks, such as {town}, are among these names."""

    def check(sentences: tuple[str, ...]) -> tuple[str, ...]:
        for blank in (blank for each in sentences for blank in BLANK.findall(each)):
            if blank not in names:
                known = ", ".join(f"{{{name}}}" for name in names) or "no blank"
                raise ValueError(f"{{{blank[:40]}}} cannot be filled in here; it takes {known}")
        return sentences

    return AfterValidator(check)


Sentences = Annotated[Listed[Annotated[Text, Field(max_length=200)]], Field(min_length=1)]


@section
class Voice:
    """What an adversary writes. Each key has one sentence or several, used in turn (13.5)."""

    neglected: Annotated[Sentences, _with_blanks("province")] = (
        "No general has been seen in {province} for some time. We begin there.",
    )
    """It begins a design in a {province} that you have left alone."""
    timed: Annotated[Sentences, _with_blanks("commander")] = (
        "We have fixed the day for when they must be facing {commander}.",
    )
    """It begins a design that falls due when you must meet a {commander}."""
    ripe: Annotated[Sentences, _with_blanks("town")] = (
        "Our people are already out at {town}. We shall build on that.",
    )
    """It begins a design around a {town} where bands already stand."""
    remote: Annotated[Sentences, _with_blanks("town")] = (
        "Their armies are a long march from {town}. We begin there.",
    )
    """It begins a design around a {town} that is far from your generals."""
    begun: Annotated[Sentences, _with_blanks("town")] = ("We have a new design, around {town}.",)
    """It begins a design around a {town}, for no better reason."""
    unreachable: Annotated[Sentences, _with_blanks("town")] = (
        "No general can be at {town} in time. Let it rise.",
    )
    """It plots in a {town} that no general can answer this turn."""
    stretched: Annotated[Sentences, _with_blanks("town", "other", "general")] = (
        "Only {general} can answer {town} or {other}, and he cannot do both.",
    )
    """It plots in a {town} and an {other} that only one {general} can answer."""
    feint: Annotated[Sentences, _with_blanks("town", "general")] = (
        "The noise at {town} is only to draw {general} from our real business.",
    )
    """It plots in a {town} outside its design, to draw off a {general} who could thwart that."""
    lure: Annotated[Sentences, _with_blanks("town", "commander")] = (
        "Whoever goes to {town} will be far from {commander}.",
    )
    """It plots in a {town} that is far from a {commander}."""
    due: Annotated[Sentences, _with_blanks("town")] = ("The day has come. Begin at {town}.",)
    """Its design is due this turn, and counts on this {town}."""
    preparing: Annotated[Sentences, _with_blanks("town")] = ("Make ready at {town}.",)
    """It plots in a {town}, for no better reason."""
    succeeded: Annotated[Sentences, _with_blanks()] = ("It has gone as we planned.",)
    """A remark: its design has just succeeded."""
    thwarted: Annotated[Sentences, _with_blanks()] = ("They have spoiled our design.",)
    """A remark: you have just thwarted its design."""
    abandoned: Annotated[Sentences, _with_blanks()] = ("The last design is hopeless. Let it go.",)
    """A remark: it has just given up its design."""
    beaten: Annotated[Sentences, _with_blanks("commander")] = ("{commander} is beaten.",)
    """A remark: you have destroyed the army of a {commander}."""
    captured: Annotated[Sentences, _with_blanks("leader")] = ("They have taken {leader}.",)
    """A remark: you have captured a {leader}."""
    repulsed: Annotated[Sentences, _with_blanks("town")] = ("They have fallen back from {town}.",)
    """A remark: you have left the field of a battle at a {town}."""
    together: Annotated[Sentences, _with_blanks("town")] = (
        "They keep their generals together at {town}.",
    )
    """A remark: three generals or more stand in one {town}."""
    foiled: Annotated[Sentences, _with_blanks("town", "general")] = (
        "{general} was at {town} before us.",
    )
    """A remark: a {general} has foiled its plot in a {town}."""


@section
class Design:
    """An aim that the enemy works toward, in marked towns and by a date (13.2)."""

    name: Name
    """What the player sees it called."""
    faction: FactionId
    """Whose plots are laid in its towns on its date (13.3)."""
    table: Table
    """The towns from which the marked ones are drawn (13.2)."""
    towns: Annotated[Some, Field(le=6)] = 4
    """How many towns are marked (13.2)."""
    spare_towns: Few = 2
    """How many more are drawn, for a mind to choose among (13.2)."""
    needs: Some = 2
    """How many of them it must hold on its date (13.4)."""
    bands: Some = 1
    """Bands that hold a marked town, if no army is there. Its plots hatch as many (13.4)."""
    turns: Annotated[tuple[Some, ...], Field(min_length=1, max_length=6)] = (2, 3)
    """How many turns it may take, counting the one in which it begins (13.2)."""
    in_each: Effects = ()
    """What follows in each town that it holds, if it succeeds (13.4)."""
    gain: Effects = ()
    """What else follows if it succeeds (13.4)."""
    thwarted: Effects = ()
    """What follows if it fails, or is given up (13.4)."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""

    def __post_init__(self) -> None:
        if self.needs > self.towns:
            raise ValueError("could never succeed: `needs` is more than `towns`")


@section
class Adversary:
    """The mind behind the rising (13.1)."""

    name: Name
    """What the player sees it called."""
    designs: Annotated[Listed[DesignId], Field(min_length=1, max_length=8)]
    """The designs that it chooses among (13.2)."""
    rule: Trigger | None = None
    """A trigger that is in force only in its games (13.1)."""
    voice: Voice = field(default_factory=Voice)
    """What it writes in its letters (13.5)."""
    portrait: Picture | None = None
    """A PNG or JPEG file. It is cropped to an upright oval."""
    face: FaceNumber | None = None
    """One of the period's faces. By default, he is dealt one that nobody else has."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""
