"""The counters, in the numbers that the scenario needs."""

from collections import Counter as Tally
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..rules.queries import every_effect, full_strength_arms, plotting_factions
from ..scenario import Scenario
from ..scenario.short_names import distinct_labels
from ..scenario.value_types import parse_dice
from . import art
from .battle_cards import has_intents
from .card_face import portrait
from .pages import Sheet, cutting_sheets
from .shapes import COUNTER, CREAM, GOLD, INK, RULE, SHADE, Box, ink_on, panel, tint
from .typesetting import BOLD, fits, line

_ARMS = {"infantry": "muskets", "artillery": "cannon", "cavalry": "sabre", "baggage": "output"}
_SPARE = 8  # of what the rules do not limit
_PALE = 0.35
_LABEL_WIDTH = COUNTER - 1.8 * mm
TURNS = 20

Face = Callable[[Canvas, Box], None]


class Counter(NamedTuple):
    kind: str  # as the list of components calls it
    copies: int
    colour: str
    label: str
    face: Face
    corner: str = ""

    def draw(self, canvas: Canvas, box: Box) -> None:
        ink = ink_on(self.colour)
        panel(canvas, box, self.colour, RULE if ink == INK else CREAM, 0.3)
        face, label = box.inset(0.9 * mm).split_top(10 * mm)
        self.face(canvas, face.inset(0, 0.2 * mm))
        line(canvas, self.label, label, 7, BOLD, ink)
        if self.corner:
            tab = Box(box.right - 5.4 * mm, box.top - 4.6 * mm, 4.6 * mm, 3.8 * mm)
            panel(canvas, tab, CREAM, INK, 0.4, mm)
            line(canvas, self.corner, tab, 8, BOLD)


def _sign(name: str, colour: str = CREAM) -> Face:
    return lambda canvas, box: art.sign(canvas, name, box, ink_on(colour), colour)


def _large(words: str, colour: str = CREAM) -> Face:
    return lambda canvas, box: line(canvas, words, box, 19, BOLD, ink_on(colour))


def _marker(kind: str, copies: int, label: str, sign: str, colour: str = CREAM) -> Counter:
    return Counter(kind, copies, colour, label, _sign(sign, colour))


def _emblem(scenario: Scenario, faction: str) -> Face:
    return lambda canvas, box: art.emblem(canvas, scenario, faction, box)


def counters(scenario: Scenario) -> list[Counter]:
    groups = (_armies, _rebels, _designs, _markers, _optional)
    return [each for group in groups for each in group(scenario) if each.copies]


def with_distinct_labels(every: list[Counter]) -> list[Counter]:
    """Shorten long names so that no two read alike, as they might if simply cut off."""
    short = distinct_labels(
        [each.label for each in every], partial(fits, width=_LABEL_WIDTH, face=BOLD)
    )
    return [each._replace(label=short[each.label]) for each in every]


def counter_sheets(every: list[Counter]) -> list[Sheet]:
    pieces = [(each.draw, each.copies) for each in with_distinct_labels(every)]
    return cutting_sheets(pieces, (COUNTER, COUNTER), "Paste onto card, and cut along the marks.")


def _regiments(scenario: Scenario, army: str, name: str, colour: str) -> Iterator[Counter]:
    """Yield an army's regiments, in a paler colour than their commander's."""
    colour = tint(colour, _PALE)
    arms = full_strength_arms(scenario, army)
    armed = "combat-sequence" in scenario.rules
    for arm, copies in Tally(arms if armed else ["infantry"] * len(arms)).items():
        corner = arm[0].upper() if armed else ""
        yield Counter("regiments", copies, colour, name, _sign(_ARMS[arm], colour), corner)


def _serving(scenario: Scenario) -> int:
    """Return how many generals take part in one game."""
    staff = scenario.staff
    return (
        min(len(scenario.generals), len(staff.chosen) or staff.size)
        if staff
        else len(scenario.generals)
    )


def _most_raw(scenario: Scenario) -> int:
    """Return the most regiments that can be raw at once."""
    if not scenario.battle:
        return 0
    replaced = scenario.battle.raw_recruits
    most = (each.regiments if replaced else each.raw for each in scenario.generals.values())
    return sum(sorted(most, reverse=True)[: _serving(scenario)])


def _armies(scenario: Scenario) -> Iterator[Counter]:
    ours, theirs = scenario.sides.british_colour, scenario.sides.french_flag[0]
    effects = every_effect(scenario)
    for name, general in scenario.generals.items():
        yield Counter("generals", 1, ours, general.name, portrait(scenario, name))
        yield from _regiments(scenario, name, general.name, ours)
    attached = [vars(each)["regiments"] for each in effects if each.kind == "attach"]
    spare = max(attached, default=0) * _serving(scenario)
    yield _marker("spare regiments", spare, "Attached", "muskets", tint(ours, _PALE))
    yield _marker("raw regiments", _most_raw(scenario), "Raw", "boot", tint(ours, _PALE / 3))
    for name, army in scenario.expeditions.items():
        face = portrait(scenario, name)
        hit_on = "" if has_intents(scenario, name) else f"{army.hit_on}+"
        yield Counter("invading armies", 1, theirs, army.name, face, hit_on)
        yield from _regiments(scenario, name, army.name, theirs)
    grows = any(each.kind == "next-landing" and vars(each)["regiments"] > 0 for each in effects)
    joining = [max(0, vars(each)["regiments"]) for each in effects if each.kind == "reinforce"]
    spare = _SPARE * (grows or "booty" in scenario.rules) + min(sum(joining), 3 * _SPARE)
    yield _marker("spare regiments", spare, "Extra", "muskets", tint(theirs, _PALE))


def _rebels(scenario: Scenario) -> Iterator[Counter]:
    more = 3 * any(each.kind == "plot" for each in every_effect(scenario))
    turns = [Tally(plotting_factions(scenario, turn)) for turn in range(1, 5 * TURNS)]
    for name, faction in scenario.factions.items():
        face = _emblem(scenario, name)

        number = f"{faction.discipline}+"
        yield Counter("bands", faction.bands, faction.colour, faction.name, face, number)
        yield Counter("plots", max(turn[name] for turn in turns) + more, SHADE, "Plot", face)
    for name, leader in scenario.leaders.items():
        colour = scenario.factions[leader.faction].colour
        yield Counter("leaders", 1, colour, leader.name, portrait(scenario, name))
        yield Counter("other markers", 1, SHADE, leader.name, _large("next"))


def _designs(scenario: Scenario) -> Iterator[Counter]:
    """Yield a design's marks, its date, and its plots, which show the bands that they hatch."""
    if not scenario.adversaries:
        return
    designs, colour = scenario.designs.values(), scenario.sides.rebels_colour
    yield _marker("design marks", max(each.towns for each in designs), "Design", "seal", colour)
    yield _marker("other markers", 1, "Due", "seal", GOLD)
    plots = Tally[tuple[str, int]]()
    for each in designs:
        plots |= Tally({(each.faction, each.bands): each.towns})
    for (faction, bands), copies in plots.items():
        yield Counter("plots", copies, SHADE, "Plot", _emblem(scenario, faction), str(bands))


def _markers(scenario: Scenario) -> Iterator[Counter]:
    ours, kinds = scenario.sides.british_colour, {each.kind for each in every_effect(scenario)}
    yield _marker("Pillaged markers", scenario.endings.markers, "Pillaged", "flame", "#33140b")
    garrisons = (
        2 * _SPARE if scenario.costs.entrench else _SPARE * bool(kinds & {"garrison", "fortify"})
    )
    yield _marker("garrisons", min(len(scenario.board.towns), garrisons), "Garrison", "garrison")
    if scenario.battle:
        yield _marker("other markers", 1, "Round", "sabre", GOLD)
    yield _marker("other markers", 1, "Turn", "drum", GOLD)
    for track in scenario.tracks.values():
        yield _marker("other markers", 1, track.name, "scroll", GOLD)
    for general in scenario.generals.values():
        yield Counter("other markers", 1, ours, general.name, _large("AP", ours))
    if scenario.muster.even:
        roll = parse_dice(scenario.muster.dice)
        throws = Tally(sum(each) + roll.plus for each in product(range(1, 7), repeat=roll.dice))
        for total, copies in throws.items():
            yield Counter("muster chits", copies, CREAM, "Muster", _large(str(max(0, total))))


def _optional(scenario: Scenario) -> Iterator[Counter]:
    rules, numbers, kind = scenario.rules, scenario.optional, "other markers"
    theirs, fleets = scenario.sides.french_flag[0], min(2, len(scenario.expeditions))
    if "pillage-attacks" in rules:
        yield _marker(kind, _SPARE, "By you", "flame", scenario.sides.british_colour)
    if "combat-sequence" in rules:
        steps = fleets * numbers.frigates * numbers.frigate_steps
        yield _marker(kind, steps, "Frigate step", "ship", theirs)
    if "infrastructure-damage" in rules:
        yield _marker(kind, fleets * numbers.bomb_vessel_steps, "Bomb step", "ship", theirs)
        output = sum(scenario.board.towns[city].pp for city in scenario.board.cities)
        yield _marker(kind, min(24, output), "Destruction", "rubble")
    if "elite-units" in rules:
        steps = numbers.elite_steps * len(scenario.generals)
        yield _marker("spare regiments", steps, "Elite step", "honour", GOLD)
