"""A scenario: everything about a game that does not change while it is played."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from .adversaries import Adversary, Design
from .battle_day import BattleDay, Intent, Tactic
from .board import Board, Table, Weighted
from .effects import Effect, Effects, Habit, Stays
from .language import (
    COUNTS,
    HERE,
    MOMENTS,
    Conditions,
    Course,
    Leader,
    Leadership,
    Objective,
    Plots,
    Track,
    Trait,
    Trigger,
    Verdict,
)
from .optional import OPTIONAL_RULES, OptionalNumbers
from .period import Calendar, FaceNumber, Nouns, Period, Troops
from .staff import Reform, Staff
from .validation import Known, adapter
from .value_types import (
    COLOUR,
    MOST_BANDS,
    PICTURE,
    Change,
    Count,
    EventId,
    Face,
    FactionId,
    Few,
    FrozenDict,
    Id,
    IntentId,
    Keyed,
    Listed,
    Name,
    Picture,
    Positive,
    Roll,
    Some,
    Strength,
    TacticId,
    Text,
    TownId,
    TraitId,
    Weight,
    parse_dice,
    reference,
    section,
)

FORMAT = 2
OPPONENTS = ("tables", "directory", "council")
GOALS = ("capital", "city", "french")
ENDINGS = ("victory", "anarchy", "overrun", "capital-taken", "capital-risen", "armies-lost")
_PLAIN_PLURALS = ("track", "leader", "trait", "objective", "tactic", "intent", "design")
EMBLEMS: tuple[str, ...] = ("harp", "cap", "cross", "sheaf", "rose", "targe", "saltire", "star")
EMBLEMS += ("axe", "sun", "hammer", "torch")

Crowd = Annotated[Some, Field(le=MOST_BANDS)]
Copies = Annotated[Count, Field(le=100)]
Colour = Annotated[str, Field(pattern=COLOUR)]
OptionalRuleId = Annotated[str, reference("optional rule")]
Arms = Keyed[Literal["artillery", "cavalry", "baggage"], Count]


@section
class Sides:
    """What the three sides are called, and their colours."""

    british: Name
    """The player's side, as it reads after "the": Royalists, Republicans."""
    french: Name
    """The invaders, as it reads after "the": Vikings, Spaniards."""
    british_colour: Colour = "#b0241b"
    """The colour of the generals' standards."""
    french_flag: tuple[Colour, Colour, Colour] = ("#23458c", "#ffffff", "#d12d2d")
    """The invaders' three stripes. The middle one bears a number, so keep it light."""
    rebels: Name = "rebels"
    """All the factions together, as it reads after "the": rebels, Royalists."""
    rebels_colour: Colour = "#2f7d4f"
    """The colour of the pennant that flies over every mob."""
    british_adjective: Name | None = None
    """As in "a Republican army", if that is not the side's name."""
    french_adjective: Name | None = None
    """As in "a Spanish army", if that is not the invaders' name."""
    rebels_adjective: Name = "rebel"
    """As in "a rebel band"."""


@section
class Endings:
    """How the game is won and lost (1)."""

    victories: Few
    """Invading armies to destroy. With 0, only an objective can win (1.1)."""
    markers: Positive
    """Pillaged markers that bring anarchy, and lose the game (1.2)."""
    capital_bands: Crowd
    """Bands in the capital that lose the game (1.5)."""
    words: Keyed[Annotated[str, reference("ending")], Text] = field(default_factory=FrozenDict)
    """What the last page says of each ending, in your own words."""


@section
class Alarms:
    """Where the window's meters turn to alarm. These change no rule."""

    markers: Count
    """Pillaged markers at which their meter turns red."""
    bands: Count
    """Bands of one faction at which its meter turns red."""
    capital_bands: Count
    """Bands in the capital at which its meter turns red."""
    french_turns: Count
    """The invaders' meter turns red when they are this many turns from the capital."""


@section
class Setup:
    """What is on the board as the game begins (2)."""

    cards: Few
    """Asset cards dealt to each general (2.1)."""
    risings: Few
    """Risings for each faction before the first turn (2.2)."""
    events: Annotated[tuple[EventId, ...], Field(max_length=20)] = ()
    """Events that take effect next, as if in turn 1. They stay in the deck."""
    pillaged: tuple[TownId, ...] = ()
    """Towns that start Pillaged."""
    bands: Keyed[TownId, Keyed[FactionId, Crowd]] = field(default_factory=FrozenDict)
    """Bands of each faction that start in a town, before the risings."""
    shuffle_expeditions: bool = True
    """The expeditions sail in a secret order, and not as they are listed (2.3)."""


@section
class Difficulty:
    """A level of difficulty: a few changes that are laid over the scenario."""

    name: Name
    """What the player sees it called."""
    description: Text = ""
    """A line that tells the player what it changes."""
    above: Annotated[str, reference("level")] | None = None
    """The rung of a ladder below this one, all of whose changes it keeps."""
    set: Keyed[str, JsonValue] = field(default_factory=FrozenDict)
    """New values by their dotted keys. `{ add = 1 }` is one more than the scenario's."""


@section
class EventDeck:
    """How the event deck is stacked, so that the invaders come at a steady pace (2.3)."""

    piles: Few
    """Piles on top of the deck, with one sailing card in each (2.3)."""
    pile_size: Few
    """Other events in each pile. More of them bring the invaders later (2.3)."""
    sailing: EventId | None = None
    """The event that is shuffled into each pile (2.3)."""

    def __post_init__(self) -> None:
        if self.piles and not self.sailing:
            raise ValueError("needs `sailing`, the event that goes into each pile")


@section
class Muster:
    """How generals get their action points, or AP (3.1)."""

    dice: Roll
    """Each general's AP for a turn, like 2d6 or 1d6+2 (3.1)."""
    even: bool = False
    """Throws are dealt from all that are possible, without repeats (11.8)."""

    def __post_init__(self) -> None:
        if self.even and not 0 < parse_dice(self.dice).dice <= 3:
            raise ValueError("`even` needs a roll of one to three dice")


@section
class Costs:
    """AP for each order (3)."""

    move: Positive
    """AP to march one link (3.3)."""
    sail: Positive
    """AP to sail from one port to any other (3.5)."""
    engage: Count
    """AP added on entering a town with an invading army (3.6)."""
    attack: Positive
    """AP to attack rebels, for each band in the town (3.7)."""
    play: Count
    """AP to play an asset card (3.8)."""
    draw: Positive
    """AP to draw cards in a port (3.9)."""
    recruit: Count
    """AP to restore a regiment in a city (3.11)."""
    recruit_in_capital: Count
    """AP to restore a regiment in the capital (3.11)."""
    pacify: Count
    """AP to lift a Pillaged marker (3.12)."""
    entrench: Positive | None = None
    """AP to garrison his own town. With no price, there is no such order (12.7)."""
    drill: Positive | None = None
    """AP to season two raw regiments. With no price, there is no such order (12.7)."""


@section
class Hand:
    """A general's asset cards (3.9)."""

    draw: Some
    """Cards for one `draw` order (3.9)."""
    limit: Some
    """Cards that a general may keep (3.10)."""


@section
class Losses:
    """Regiments lost to rebels."""

    attrition: Few
    """Regiments lost each turn for each band in an army's town (5.4)."""
    opening: Few
    """Regiments lost for each band in the town as a battle opens (6.3)."""
    retreat: Few
    """Regiments lost on retreating among bands (6.6)."""


@section
class Rebels:
    """How bands crowd and burn (8)."""

    town_room: Crowd
    """Bands that a town other than the capital holds (8.4)."""
    capital_room: Few
    """New bands that the capital takes in a turn (8.4)."""
    pillage_bands: Some
    """Bands that pillage a town with no army in it (8.6)."""


@section
class Risings:
    """The pace of risings (8.3)."""

    extra_from: Positive
    """The first turn with an extra rising (8.3)."""
    extra_every: Positive
    """Turns until there is one more (8.3)."""
    extra_order: Annotated[tuple[FactionId, ...], Field(max_length=100)]
    """Whose they are. The list starts afresh each turn, and repeats (8.3)."""


@section
class Ability:
    """What a general can do once a turn (3.13)."""

    name: Name
    """What the player sees it called."""
    cost: Count = 0
    """AP to use it (3.13)."""
    effect: Effect
    """What it does (3.13)."""
    do: Effects = ()
    """What else follows, as soon as it is used."""


@section
class Commander:
    """One of the player's generals, with his army (4)."""

    name: Name
    """His name."""
    regiments: Strength
    """His army at full strength, with which he starts (2.1)."""
    at: TownId | None = None
    """Where he starts, if not in the capital (2.1)."""
    rule: Name = "4"
    """The number of the rule that a refusal of his ability cites."""
    suffers_attrition: bool = True
    """Bands in his town cost him regiments each turn (5.4)."""
    pacify_cost: Count | None = None
    """AP that he pays to pacify, if not the usual price (3.12)."""
    free_links: Few = 0
    """Links that he marches each turn for no AP (4.4)."""
    ability: Ability | None = None
    """What he alone can do, once a turn (3.13)."""
    ap: Change = 0
    """AP added to each of his musters; below 0, taken from it (3.1)."""
    tactic: TacticId | None = None
    """The tactic that he brings to a battle (12.3)."""
    raw: Few = 0
    """How many of the regiments that he starts with are raw (12.6)."""
    weakness: Trigger | None = None
    """A trigger about him alone (14.1)."""
    arms: Arms | None = None
    """His regiments that are not infantry, if not the usual ones (combat-sequence)."""
    player: Name | None = None
    """Who gives his orders, where several people share the screen."""
    portrait: Picture | None = None
    """A PNG or JPEG file. It is cropped to an upright oval."""
    face: FaceNumber | None = None
    """One of the period's faces. By default, he is dealt one that nobody else has."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""


@section
class Expedition:
    """An invading army (7)."""

    name: Name
    """Its commander's name."""
    regiments: Strength
    """Its strength as it sails (7)."""
    hit_on: Face
    """The least roll with which your dice hit it (6.4)."""
    consequences: Some
    """Regiments that you lose in each round of battle that it survives (6.5)."""
    speed: Some
    """Links that it marches in a turn (7.2)."""
    ports: Keyed[TownId, Weight]
    """Where it may land, with a weight for each port (7.3)."""
    turn: Positive | None = None
    """It always sails in this turn, and is not among those that the events send (7.1)."""
    rising: Keyed[FactionId, Few] = field(default_factory=FrozenDict)
    """Bands of each faction that rise where it lands (7.3)."""
    arms: Arms | None = None
    """Its regiments that are not infantry, if not the usual ones (combat-sequence)."""
    leaves_marker: bool = False
    """Each town that it leaves is Pillaged (7.2)."""
    leaves_bands: Keyed[FactionId, Few] = field(default_factory=FrozenDict)
    """Bands of each faction placed in each town that it leaves (7.2)."""
    march_losses: Few = 0
    """Regiments lost at each link that it marches (11.7)."""
    least: Strength = 1
    """Marching takes it no lower than this many regiments (11.7)."""
    target: TownId | None = None
    """It marches here first, and then on the capital (7.2)."""
    overland: bool = False
    """It enters by land: its `ports` may be any towns, in any weather (7.3)."""
    traits: Listed[TraitId] = ()
    """What sets its commander apart (11.5)."""
    intents: Annotated[Listed[IntentId], Field(max_length=6)] = ()
    """What he may do in a round of a day, in place of `hit_on` and `consequences` (12.2)."""
    style: Text = ""
    """A line that tells the player how he fights a day. It changes no rule."""
    portrait: Picture | None = None
    """A PNG or JPEG file. It is cropped to an upright oval."""
    face: FaceNumber | None = None
    """One of the period's faces. By default, he is dealt one that nobody else has."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""


@section
class Faction:
    """One kind of rebel band (8.1)."""

    name: Name
    """What its bands are called, as it reads after "the"."""
    bands: Positive
    """Its counters. If it needs one more than this, you lose (1.3)."""
    discipline: Face
    """The least roll that disperses one of its bands (5.2)."""
    rising: Some
    """Bands placed by each rising (8.2)."""
    table: Table
    """Where it rises (8.1)."""
    rural: bool = False
    """It never enters a city, by any route (8.1)."""
    habit: Habit | None = None
    """What it does besides rising (8.1)."""
    emblem: Annotated[str, PICTURE, reference("emblem", or_picture=True)] = EMBLEMS[0]
    """The badge on its counters: a built-in one, or a PNG or JPEG file."""
    colour: Colour = "#2f7d4f"
    """The colour of its counters."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""


@section
class Event:
    """A card of the event deck. With choices, it is a dilemma (9, 11.4)."""

    name: Name
    """The card's title."""
    copies: Copies
    """Copies in the deck. With 0, it comes only when something calls it (2.3)."""
    effects: Effects = ()
    """What happens at once, in this order (9)."""
    stays: Stays | None = None
    """What holds until the next event is drawn (9)."""
    if_: Conditions = ()
    """It comes only while all of these hold (11.4)."""
    choices: Annotated[Keyed[Id, Course], Field(max_length=6)] = field(default_factory=FrozenDict)
    """The courses that the player must choose among (11.4)."""
    picture: Picture | None = None
    """A PNG or JPEG file for the card. It is cropped to 12 wide by 7 high."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""


@section
class Asset:
    """A card that a general holds and plays (10)."""

    name: Name
    """The card's title."""
    copies: Copies
    """Copies in the deck (10)."""
    effect: Effect
    """What it does when it is played (10)."""
    do: Effects = ()
    """What else follows, as soon as it is played."""
    rule: OptionalRuleId | None = None
    """It is in the deck only while this optional rule is on."""
    picture: Picture | None = None
    """A PNG or JPEG file for the card. It is cropped to 12 wide by 7 high."""
    history: Text = ""
    """A line of history for the player. It changes no rule."""
    once: bool = False
    """When it has been played, it never returns to the deck (3.8)."""


@section
class Scenario:
    """A validated scenario. It never changes, so any number of games may share one."""

    format: int
    """The version of the file format."""
    title: Name
    """The scenario's name."""
    subtitle: Text = ""
    """A line under the title, such as the place and the year."""
    briefing: Text = ""
    """What the player reads before the first turn."""
    author: Name | None = None
    """Who made it. The name is shown with the title, on the screen and in the kit."""
    period: Period | None = None
    """The age of its troops, faces, pictures and sounds. With none, it has the built-in art."""
    nouns: Nouns | None = None
    """What it calls a regiment, a band, a general and a town."""
    calendar: Calendar | None = None
    """Years or months, in place of the turns' numbers."""
    troops: Troops | None = None
    """Pictures of your own for the battlefield."""
    opponent: Annotated[str, reference("opponent")] = OPPONENTS[0]
    """Who picks the enemy's towns: chance alone (`tables`), or a mind."""
    candidates: Some = 3
    """Towns that a thinking opponent draws for each pick, of which it takes the best."""
    difficulty: Text = ""
    """The name of the level that has been applied. The game fills this in."""
    difficulties: Annotated[Keyed[Id, Difficulty], Field(max_length=24)] = field(
        default_factory=FrozenDict
    )
    """The levels that the player may choose among."""
    rules: tuple[OptionalRuleId, ...] = ()
    """Optional rules to switch on. Each brings in those that it needs."""
    optional: OptionalNumbers = field(default_factory=OptionalNumbers)
    """The numbers of the optional rules."""
    sides: Sides
    """What the three sides are called, and their colours."""
    board: Board
    """The map: its towns, and the links between them."""
    endings: Endings
    """How the game is won and lost (1)."""
    alarms: Alarms
    """Where the window's meters turn red."""
    setup: Setup
    """What is on the board as the game begins (2)."""
    event_deck: EventDeck
    """How the event deck is stacked (2.3)."""
    muster: Muster
    """How generals get their AP (3.1)."""
    costs: Costs
    """AP for each order (3)."""
    hand: Hand
    """How many cards a general draws and keeps (3.9, 3.10)."""
    losses: Losses
    """Regiments lost to rebels (5.4, 6.3, 6.6)."""
    rebels: Rebels
    """How bands crowd and burn (8.4, 8.6)."""
    risings: Risings
    """The pace of risings (8.3)."""
    generals: Annotated[Keyed[Id, Commander], Field(min_length=1, max_length=8)]
    """The player's generals (4)."""
    expeditions: Annotated[Keyed[Id, Expedition], Field(max_length=20)] = field(
        default_factory=FrozenDict
    )
    """The invading armies (7)."""
    factions: Annotated[Keyed[Id, Faction], Field(min_length=1, max_length=8)]
    """The kinds of rebel band (8.1)."""
    events: Annotated[Keyed[Id, Event], Field(max_length=200)]
    """The event cards, and the dilemmas (9, 11.4)."""
    assets: Annotated[Keyed[Id, Asset], Field(max_length=200)]
    """The cards that generals hold and play (10)."""
    tracks: Annotated[Keyed[Id, Track], Field(max_length=4)] = field(default_factory=FrozenDict)
    """Numbers that effects move and conditions read (11.3)."""
    triggers: Annotated[Keyed[Id, Trigger], Field(max_length=200)] = field(
        default_factory=FrozenDict
    )
    """Things that happen at a moment, if their conditions hold (11.5)."""
    objectives: Annotated[Keyed[Id, Objective], Field(max_length=20)] = field(
        default_factory=FrozenDict
    )
    """Other ways for the game to end, such as a turn limit (11.6)."""
    verdicts: Annotated[Keyed[Id, Verdict], Field(max_length=20)] = field(
        default_factory=FrozenDict
    )
    """Judgements of a victory (11.6)."""
    traits: Annotated[Keyed[Id, Trait], Field(max_length=100)] = field(default_factory=FrozenDict)
    """What sets leaders and invaders apart (11.5)."""
    leaders: Annotated[Keyed[Id, Leader], Field(max_length=40)] = field(default_factory=FrozenDict)
    """Rebels with names (11.2)."""
    leadership: Leadership = field(default_factory=Leadership)
    """How leaders rise and march (11.2)."""
    plots: Plots | None = None
    """Risings that are shown before they happen (11.1)."""
    battle: BattleDay | None = None
    """Battles that last a day, with ground, intents and tactics (12.1)."""
    tactics: Annotated[Keyed[Id, Tactic], Field(max_length=40)] = field(default_factory=FrozenDict)
    """The ways in which you can fight a round (12.3)."""
    intents: Annotated[Keyed[Id, Intent], Field(max_length=100)] = field(default_factory=FrozenDict)
    """What the invaders may do in a round (12.2)."""
    adversaries: Annotated[Keyed[Id, Adversary], Field(max_length=8)] = field(
        default_factory=FrozenDict
    )
    """The minds that may be behind the rising, of which a game has one (13.1)."""
    adversary: Annotated[str, reference("adversary")] | None = None
    """The one to be faced. By default, it is drawn (13.1)."""
    designs: Annotated[Keyed[Id, Design], Field(max_length=60)] = field(default_factory=FrozenDict)
    """The aims that adversaries work toward (13.2)."""
    staff: Staff | None = None
    """A draft, so that only some of the generals serve (14.1)."""
    reforms: Annotated[Keyed[Id, Reform], Field(max_length=40)] = field(default_factory=FrozenDict)
    """The lasting changes that the effect `reform` offers (14.2)."""

    def __repr__(self) -> str:
        return f"<Scenario {self.title!r}>"

    @cached_property
    def people(self) -> Mapping[str, Commander | Expedition | Leader | Adversary]:
        """Return everyone who has a portrait."""
        return FrozenDict({**self.adversaries, **self.leaders, **self.expeditions, **self.generals})

    @cached_property
    def tables(self) -> Mapping[str, Weighted]:
        """Return the weighted towns in which each faction rises."""
        return FrozenDict(
            (name, self.board.weigh(faction.table, rural=faction.rural))
            for name, faction in self.factions.items()
        )

    @cached_property
    def precedence(self) -> Mapping[str, int]:
        """Return the order in which factions disperse: the most disciplined first (5.2)."""
        ranked = sorted(self.factions, key=lambda name: -self.factions[name].discipline)
        return FrozenDict((name, place) for place, name in enumerate(ranked))

    @cached_property
    def scripts(self) -> Mapping[str, tuple[Effect, ...]]:
        """Return every list of effects, by the cause that its reports give."""
        found = {f"event:{name}": event.effects for name, event in self.events.items()}
        for name, event in self.events.items():
            found |= {f"choice:{name}.{key}": course.do for key, course in event.choices.items()}
        found |= {cause: each.do for cause, each in self.reactions.items()}
        found |= {f"card:{name}": each.do for name, each in self.assets.items()}
        found |= {f"ability:{n}": g.ability.do for n, g in self.generals.items() if g.ability}
        found |= {f"habit:{n}": f.habit.do for n, f in self.factions.items() if f.habit}
        found |= {f"tactic:{name}": each.do for name, each in self.tactics.items()}
        found |= {f"intent:{name}": each.do for name, each in self.intents.items()}
        found |= {f"enacted:{name}": each.do for name, each in self.reforms.items()}
        for name, design in self.designs.items():
            found[f"design:{name}"], found[f"in-each:{name}"] = design.gain, design.in_each
            found[f"thwarted:{name}"] = design.thwarted
        return FrozenDict(found)

    @cached_property
    def reactions(self) -> Mapping[str, Trigger | Trait]:
        """Return every trigger and trait, whoever owns it, by the cause that its reports give."""
        found: dict[str, Trigger | Trait | None] = {
            **{f"trigger:{name}": each for name, each in self.triggers.items()},
            **{f"trait:{name}": each for name, each in self.traits.items()},
            **{f"weakness:{name}": each.weakness for name, each in self.generals.items()},
            **{f"reform:{name}": each.rule for name, each in self.reforms.items()},
            **{f"adversary:{name}": each.rule for name, each in self.adversaries.items()},
        }
        return FrozenDict({cause: each for cause, each in found.items() if each})

    @cached_property
    def moments(self) -> Mapping[str, tuple[str, ...]]:
        """Return the reactions that wait for each moment, in their order."""
        found: dict[str, tuple[str, ...]] = {}
        for cause, each in self.reactions.items():
            if each.when:
                found[each.when] = (*found.get(each.when, ()), cause)
        return FrozenDict(found)

    def all_effects(self) -> list[Effect]:
        effects = [each for script in self.scripts.values() for each in script]
        effects += [each.effect for each in self.assets.values()]
        return effects + [each.ability.effect for each in self.generals.values() if each.ability]

    @property
    def speaks_the_language(self) -> bool:
        """Tell whether it has anything of format 2 that can interrupt the base rules."""
        asks = any(event.choices for event in self.events.values())
        calls = any(each.events_called() or each.kind == "plot" for each in self.all_effects())
        tables = self.plots, self.leaders, self.battle, self.adversaries, self.staff, self.reforms
        return bool(self.moments or any(tables) or asks or calls)

    @cached_property
    def stiffening(self) -> Mapping[str, int]:
        """Return what each leader adds to his bands' discipline, if he adds anything."""
        each = {n: sum(self.traits[t].stiffens for t in r.traits) for n, r in self.leaders.items()}
        return FrozenDict({name: more for name, more in each.items() if more})

    @cached_property
    def known(self) -> Known:
        """Return the ids of each kind, for checking a file that refers to this scenario."""
        return known_ids(self.document())

    def document(self) -> dict[str, Any]:
        """Return the scenario as plain data that stands alone, with nothing left to extend."""
        plain: dict[str, Any] = adapter(Scenario).dump_python(
            self, mode="json", exclude_none=True, by_alias=True
        )
        return plain


def known_ids(document: Mapping[str, Any]) -> Known:
    """Return the ids that a document defines, by kind. A faulty table is left out."""
    board = document.get("board")
    board = board if isinstance(board, dict) else {}
    tables = {
        "town": board.get("towns"),
        "province": board.get("provinces"),
        "faction": document.get("factions"),
        "general": document.get("generals"),
        "expedition": document.get("expeditions"),
        "event": document.get("events"),
        "asset card": document.get("assets"),
        "level": document.get("difficulties", {}),
        "adversary": document.get("adversaries", {}),
        **{kind: document.get(f"{kind}s", {}) for kind in _PLAIN_PLURALS},
    }
    towns, provinces = tables["town"], tables["province"]
    if isinstance(towns, dict) and isinstance(provinces, dict):
        tables["town or province"] = {**towns, **provinces, HERE: ""}
        tables["goal"] = {**dict.fromkeys(GOALS), **towns}
    return {
        "moment": MOMENTS,
        "count": COUNTS,
        "ending": ENDINGS,
        "opponent": OPPONENTS,
        "optional rule": OPTIONAL_RULES,
        "emblem": EMBLEMS,
        **{kind: table for kind, table in tables.items() if isinstance(table, dict)},
    }
