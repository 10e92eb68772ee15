"""On the map: roads open and contested, ferries, supply lines, output and destruction."""

from collections.abc import Callable, Iterator
from math import dist

from pygame import Vector2

from ...atlas.roads import Road
from ...rules.queries import (
    BOMB_VESSEL,
    BRITISH,
    FRENCH,
    FRESH,
    NO_OUTPUT,
    RESERVE,
    SHIPS,
    Ground,
    Network,
    View,
    booty,
    chit,
    cities_supplied,
    network_of,
    recruit_refusal,
    ruleset_of,
    supply_lines,
)
from ...scenario.words import counted, listed
from ...text.optional_rules import arms_listed
from ..ui.canvas import Canvas
from ..ui.theme import ALARM, BLUE, BRIGHT, GREEN, INK, SCARLET
from .layers.plate import Plate
from .layers.ways import stroke, trace
from .pieces import Counter

_SUPPLIED = {"city-supply", "front-line-replacements", "elite-units"}


def _networks(view: View) -> tuple[Network, Network] | None:
    if "road-network" not in view.scenario.rules:
        return None
    return network_of(view, Ground.of(view), BRITISH), network_of(view, Ground.of(view), FRENCH)


def _dotted(canvas: Canvas, way: Road, colour: str, radius: float, aside: float = 0) -> None:
    length = dist(way.start, way.end)
    shift = ((Vector2(way.end) - way.start) / max(1, length)).rotate(90) * aside
    for along in range(10, min(3000, int(length) - 7), 6):
        x, y = shift + way.at(along / length)
        canvas.circle((x, y), radius, colour)


def add_ground(plate: Plate, view: View, way: Callable[[str, str], Road], chosen: str) -> None:
    """Your roads are solid and the invader's hollow, so that they differ without colour."""
    board = view.scenario.board
    if networks := _networks(view):
        ours, theirs = networks
        for a, b in board.roads + board.highways:
            if {a, b} <= ours.roads:
                plate.add(trace, way(a, b), stroke("#c9644f", 3.6))
            elif {a, b} <= theirs.roads:
                plate.add(trace, way(a, b), stroke("#5876b0", 4.4), stroke(BRIGHT, 1.8))
        for a, b in (ferry.ends for ferry in board.ferries if "ferries" in view.scenario.rules):
            colour, radius = (SCARLET, 2) if b in ours.ferries.get(a, ()) else ("#5d5a50", 1.4)
            plate.add(_dotted, way(a, b), colour, radius)
    if chosen in view.generals and _SUPPLIED.intersection(view.scenario.rules):
        start = view.generals[chosen].town
        lines, drawn = supply_lines(view, start), {start}
        for town in cities_supplied(view, start):
            while town not in drawn:
                drawn.add(town)
                plate.add(_dotted, way(town, town := lines[town]), GREEN, 1.5, 4)


def counters(view: View) -> Iterator[tuple[str, Counter]]:
    has_output = "output" in ruleset_of(view.scenario).chits
    for city in view.scenario.board.cities if view.scenario.rules else ():
        closed = recruit_refusal(view, city)
        if has_output:
            output = str(chit(view, "output", city))
            yield city, Counter("output", INK, "#d8cdb4" if closed else BRIGHT, output)
        if closed and closed is not NO_OUTPUT:
            yield city, Counter("besieged", BRIGHT, ALARM)
        yield from [(city, Counter("rubble", INK, BRIGHT))] * min(
            3, chit(view, "destruction", city)
        )
    if networks := _networks(view):
        for town in view.scenario.board.in_order(networks[0].contested):
            yield town, Counter("contested", BLUE, BRIGHT)


def town_lines(view: View, name: str) -> Iterator[str]:
    scenario = view.scenario
    town = scenario.board.towns[name]
    if networks := _networks(view):
        ours, theirs = networks
        if name in ours.contested:
            yield "Contested: its roads serve nobody."
        elif name in ours.roads:
            zone = " A road move ends here, next to the enemy." * (name in ours.zones)
            yield (
                f"On your roads (red): {scenario.optional.road_links} links for the price of "
                f"one.{zone}"
            )
        elif name in theirs.roads:
            yield f"On the {scenario.sides.french} roads (blue)."
        if ours.stops(name):
            yield f"A {town.terrain} town: entering it ends his marching."
    if town.city and "output" in ruleset_of(scenario).chits:
        supplied = [scenario.board.towns[c].name for c in cities_supplied(view, name) if c != name]
        yield f"Output: {chit(view, 'output', name)} of {town.pp} PP left."
        if "city-supply" in scenario.rules:
            many = counted(len(supplied), "city", "cities")
            yield f"Supply lines to {listed(supplied) if 0 < len(supplied) < 4 else many}."
    if "infrastructure-damage" in scenario.rules and town.city:
        markers, tally = chit(view, "destruction", name), chit(view, "tally", name)
        yield (
            f"{counted(markers, 'destruction marker')}; tally {tally} of {scenario.optional.tally}."
        )
        if name in Ground.of(view).enemy_held and chit(view, "output", name):
            yield "Left to the enemy, it will arm a band this turn."
    if town.city and (closed := recruit_refusal(view, name)):
        yield f"{closed.words.format(city=town.name)}."


def army_lines(view: View, army: str) -> Iterator[str]:
    regiments = view.regiments.get(army, ())
    if len(ruleset_of(view.scenario).regiment_kinds) > 1 and regiments:
        yield f"{arms_listed(each.kind for each in regiments)}."
    for stance, words in ((RESERVE, "In reserve"), (FRESH, "Just come up, and not yet firing")):
        if army in view.generals and (posted := [r.kind for r in regiments if r.stance == stance]):
            yield f"{words}: {arms_listed(posted)}."
    if road := chit(view, "road", army):
        yield f"{counted(road, 'link')} of his road move to go."
    if ships := ships_of(view, army):
        yield f"Escort: {ships}."
    at_sea = army in view.french and not view.french[army].town
    if at_sea and "booty" in view.scenario.rules and (gain := booty(view)):
        yield f"Landing now, he would gain {arms_listed(gain)} as booty."


def ships_of(view: View, army: str) -> str:
    steps = {ship: chit(view, ship, army) for ship in SHIPS}
    bomb_vessel = steps.pop(BOMB_VESSEL)
    frigates = [str(each) for each in steps.values() if each]
    ships = [f"frigates of {listed(frigates)} steps"] * bool(frigates)
    return ", ".join(ships + [f"a bomb vessel of {bomb_vessel}"] * bool(bomb_vessel))
