"""The layer of the map that stands still between animations: its towns, pieces and hotspots."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial

from ...art.faces import colour_of
from ...atlas.roads import Road, road
from ...rules.queries import (
    Happening,
    Panel,
    View,
    design_afoot,
    event_barring_landings,
    french_roads,
    is_foiled,
    port_chances,
    regiments_on_landing,
    terrain_of,
)
from ...scenario.phrasing import percent
from ...text import glossary
from ...text.forecast import LEAST_SHOWN, chance_words
from ...world.progress import Phase
from ..session.controller import Controller
from ..ui.canvas import Box, Canvas, Hotspot, Point
from ..ui.focus import UNREACHED
from ..ui.theme import CHAR
from .camera import Camera
from .layers import fire, road_marks, town_marks
from .layers.map_surface import MapSurface
from .layers.stack_painter import BERTH, StackPainter
from .layers.tags import MAY_BURN, Tag, draw_tags, size_of
from .layers.town_stacks import Stack, figures_in, folded, formation, town_stacks
from .layout import box_around
from .optional_rules import counters, mark_roads
from .piece_drawing import invader_road_colour
from .tooltips import fleet_tip, french_tip, leader_tip, stack_tip, town_tip
from .towns import TownLabels, draw_leader_line


def _ground_sign(view: View, town: str) -> str:
    scenario = view.scenario
    return terrain_of(scenario, town) if scenario.battle and town != scenario.board.capital else ""


class StaticLayer:
    """The still layer for one position of the camera. It measures in the pieces' units."""

    def __init__(
        self,
        controller: Controller,
        camera: Camera,
        towns: TownLabels,
        sheet: Canvas,
        painter: StackPainter,
    ) -> None:
        self._controller, self._camera, self._towns = controller, camera, towns
        self._painter = painter
        self._canvas, size = sheet.scaled(camera.size), camera.size
        self.surface = MapSurface(
            sheet.surface, sheet.pixels(camera.box), self._canvas.scale, sheet.dress
        )
        self._margin = sheet.px(4)
        self._origin = x, y = camera.frame.x / size, camera.frame.y / size
        self.places = {town: (a + x, b + y) for town, (a, b) in towns.layout.towns.items()}
        self.room = Box([edge / size for edge in camera.box.inflate(-8, -8)])
        viewport = self.room.inflate(200, 200)
        self._seen = {town: at for town, at in self.places.items() if viewport.collidepoint(at)}
        self._ways: dict[tuple[str, str], Road] = {}
        self._spots: dict[tuple[str, tuple[float, ...]], Hotspot] = {}
        self.hotspots: list[Hotspot] = []
        self.stacks: Mapping[str, Stack] = {}

    def way(self, origin: str, town: str) -> Road:
        if (origin, town) not in self._ways:
            self._ways[origin, town] = road(origin, town, self.places[origin], self.places[town])
        return self._ways[origin, town]

    def _box(self, town: str, kind: str) -> Box:
        return self._towns.layout.box(town, kind).move(self._origin)

    def extent(self, town: str) -> list[Box]:
        layout, size = self._towns.layout, self._camera.size
        kinds = [kind for kind in ("symbol", "name", "host", "tags") if layout.box(town, kind)]
        return [Box([edge * size for edge in self._box(town, kind)]) for kind in kinds]

    def top(self, town: str) -> float:
        """Return the y of the top of a town's pieces, or of its sign if it has none."""
        stack = self._box(town, "host")
        return stack.top if stack else self.places[town][1] - 8

    def berths(self, view: View) -> dict[str, tuple[str, Point]]:
        """Return, for each fleet, its likeliest port and where it lies off that port."""
        berths, ports, camera = {}, [], self._camera
        for name in (name for name, army in view.french.items() if not army.town):
            weights = view.scenario.expeditions[name].ports
            ports.append(max(weights, key=weights.__getitem__))
            overland = view.scenario.expeditions[name].overland
            x, y = camera.frame.at(camera.whole.berth(*ports, overland=overland))
            berths[name] = ports[-1], (x / camera.size, y / camera.size)
        return berths

    def draw(self, away: Collection[str | int]) -> None:
        """Draw the layer from the ground up, without the pieces whose ids are `away`."""
        controller, view, surface = self._controller, self._controller.shown, self.surface
        chosen = "" if controller.waiting else controller.chosen
        self.stacks, tags = town_stacks(view, chosen, away, counters(view)), self._tags(view)
        stacks = {town: folded(stack) for town, stack in self.stacks.items()}
        self._towns.layout.arrange(
            {town: formation(stack)[0] for town, stack in stacks.items()},
            {town: size_of(self._canvas, each) for town, each in tags.items()},
        )
        self._fires(view)
        aiming = controller.aim or controller.panel != Panel.ORDERS
        if chosen and not aiming:
            self._reach()
        mark_roads(surface, view, self.way, chosen)
        self._enemy_plans(view)
        for link in controller.trail:
            surface.add(road_marks.march, self.way(*link), view.scenario.sides.british_colour, 7)
        for town in controller.reach if chosen and aiming else ():
            stack = self._box(town, "host") if town in stacks else box_around(self.places[town], 20)
            surface.add(town_marks.target, tuple(stack))
        labels = {town: self._towns.label(town, self._origin) for town in self._seen}
        for town, at in self._seen.items():
            surface.add(self._towns.draw_sign, town, at)
        burnt = set(view.pillaged)
        for town, label in labels.items():
            surface.add(self._name, town, label, town in burnt)
        for town in (town for town in tags if town in labels):
            surface.add(draw_leader_line, self.places[town], tuple(box := self._box(town, "tags")))
            surface.add(draw_tags, tags[town], box.center)
        for town in sorted(stacks.keys() & labels.keys(), key=lambda t: self.places[t][::-1]):
            surface.add(self._painter.stack, stacks[town], tuple(self._box(town, "host")))
        self._add_hotspots(view, stacks, labels)
        self._at_sea(view)
        surface.ink(self._camera.image, self._margin)

    def _name(self, canvas: Canvas, town: str, label: tuple[float, ...], burnt: bool) -> None:
        draw_leader_line(canvas, self.places[town], label)
        self._towns.draw_name(canvas, town, label, burnt)

    def _chances(self, happening: Happening, least: float = 0) -> dict[str, float]:
        """Return the chance of such a thing in each town, except during the enemy's turn."""
        forecast, shown = self._controller.forecast, self._controller.shown
        if not forecast or (self._controller.waiting and shown.phase != Phase.ORDERS):
            return {}
        return {each.town: each.chance for each in forecast.of(happening, least)}

    def _tags(self, view: View) -> dict[str, tuple[Tag, ...]]:
        tags = defaultdict[str, tuple[Tag, ...]](tuple)
        for town, chance in self._chances(Happening.PILLAGE, LEAST_SHOWN).items():
            if town not in view.pillaged:
                tags[town] += (Tag("flame", chance_words(chance), MAY_BURN),)
        colour = view.scenario.sides.french_flag[0]
        for name, army in view.french.items():
            if not army.town:
                sign = "boot" if view.scenario.expeditions[name].overland else "anchor"
                for port, odds in port_chances(view, name, self._controller.forecast).items():
                    if odds != 0:
                        tags[port] += (Tag(sign, "?" if odds is None else percent(odds), colour),)
            elif view.scenario.expeditions[name].march_losses or view.scenario.battle:
                left = {link.town: link.regiments for link in french_roads(view, name)}
                for town, regiments in left.items():
                    tags[town] += (Tag(_ground_sign(view, town), str(regiments), colour),)
        return dict(tags)

    def _fires(self, view: View) -> None:
        surface, places, board = self.surface, self.places, view.scenario.board
        for town, bands in view.bands.items():
            if town not in view.pillaged:
                surface.add(fire.rising_glow, places[town], min(3, len(bands)))
        for town in (town for town in view.plots if not is_foiled(view, town)):
            surface.add(fire.warning_glow, places[town])
        for town in view.pillaged:
            surface.add(fire.burning, places[town])
        for town in view.pillaged:  # The engraved roads are under the fire, so they go on again.
            for other in board.neighbours[town]:
                surface.add(road_marks.first_stretch, self.way(town, other))

    def _reach(self) -> None:
        controller, surface = self._controller, self.surface
        # A road is washed if it is the last link of the cheapest way to a town.
        for town, origin in controller.last_links().items():
            surface.add(road_marks.highlight, self.way(origin, town))
        for town in controller.march_costs():
            surface.add(town_marks.in_reach, self.places[town])

    def _enemy_plans(self, view: View) -> None:
        surface, scenario = self.surface, view.scenario
        for town in design.towns if (design := design_afoot(view)) else ():
            surface.add(town_marks.of_a_design, self.places[town], scenario.sides.rebels_colour)
        colour = invader_road_colour(scenario)
        for name, (port, at) in self.berths(view).items():
            odds = {
                t: c or 0 for t, c in port_chances(view, name, self._controller.forecast).items()
            }
            if odds[port] == max(odds.values()):  # An adversary may prefer another.
                surface.add(road_marks.fleet_course, at, self.places[port], colour)
            for each in odds:
                surface.add(town_marks.ring, self.places[each], 12, colour)
        this_turn = self._chances(Happening.FRENCH_MARCH, LEAST_SHOWN)
        for name in view.french:
            for link in reversed(french_roads(view, name)):
                width = 8 if link.town in this_turn else 4.5
                surface.add(road_marks.march, self.way(link.origin, link.town), colour, width)
        likely = self._chances(Happening.LEADER_MARCH, 0.5)
        for name, leader in view.leaders.items():
            if leader.next:
                way = self.way(leader.town, leader.next)
                surface.add(road_marks.arrow, way, colour_of(scenario, name), leader.next in likely)
        if spotlight := self._controller.spotlight:
            surface.add(town_marks.ring, self.places[spotlight], 30, CHAR)

    def _at_sea(self, view: View) -> None:
        for name, (_, at) in self.berths(view).items():
            forecast, approach = self._controller.forecast, glossary.approach(view.scenario, name)
            when = approach.at_sea.capitalize()
            if forecast and self._controller.panel:
                chance = chance_words(forecast.chance(Happening.LANDING, who=name))
                # An event comes before the landing, and may lift one that bars it.
                soon = "after the event" if event_barring_landings(view) else "now"
                when = f"May {approach.land} {soon}: {chance}"
            self.surface.add(self._painter.fleet, name, regiments_on_landing(view, name), at, when)
            tip = partial(fleet_tip, self._controller, name)
            if area := self._area(box_around(at, *BERTH)):
                self.hotspots.append(Hotspot(f"flag:{name}", area, None, tip, "map"))

    def _area(self, box: Box) -> Box:
        """Return the visible part of a box, in the screen's units."""
        (x, y, width, height), size = box.clip(self.room), self._camera.size
        return Box(x * size, y * size, width * size, height * size)

    def _town_spot(self, key: str, town: str, edges: tuple[float, ...]) -> Hotspot:
        if (key, edges) not in self._spots:
            only, group = key.startswith("name:"), "map" if key.startswith("town:") else UNREACHED
            click = partial(self._controller.click_town, town, march_only=only)
            tip = partial(town_tip, self._controller, town, march_only=only)
            self._spots[key, edges] = Hotspot(key, self._area(Box(edges)), click, tip, group)
        return self._spots[key, edges]

    def _add_hotspots(
        self, view: View, stacks: Mapping[str, Stack], labels: Mapping[str, tuple[float, ...]]
    ) -> None:
        controller, spot = self._controller, self._town_spot
        spots = [spot(f"name:{town}", town, label) for town, label in labels.items()]
        spots += [
            spot(f"town:{t}", t, (x - 16, y - 11, 32, 22)) for t, (x, y) in self._seen.items()
        ]
        for town in (town for town in stacks if town in labels):
            # The foot of every piece is left to the town, so that it can always be clicked.
            box = self._box(town, "host")
            above = Box(box.topleft, (box.width, self.places[town][1] - box.top))
            spots.append(spot(f"host:{town}", town, tuple(above)))
            for figure, place in figures_in(formation(stacks[town]), box):
                who, click = figure.who, partial(controller.click_town, town)
                if figure.kind == "general":
                    key, tip = f"flag:{who}", partial(stack_tip, controller, who)
                    click = partial(controller.click_next_general_in, town)
                elif figure.kind == "invader":
                    key, tip = f"flag:{who}", partial(french_tip, view, who)
                elif figure.kind == "leader":
                    key, tip = f"leader:{who}", partial(leader_tip, controller, who)
                else:
                    continue
                spots.append(Hotspot(key, self._area(place.clip(above)), click, tip, UNREACHED))
        self.hotspots = [each for each in spots if each.box]

    def town_of(self, key: str) -> str | None:
        """Return the town that a click on this hotspot acts on."""
        (kind, _, name), view = key.partition(":"), self._controller.shown
        if kind in ("town", "name", "host"):
            return name if name in self.places else None
        piece = view.leaders.get(name) if kind == "leader" else view.french.get(name)
        return piece.town if piece and kind in ("leader", "flag") else None

    def town_under(self, key: str) -> str | None:
        """Return the town that this hotspot is in, even if a click on it chooses a general."""
        kind, _, name = key.partition(":")
        army = self._controller.shown.generals.get(name) if kind == "flag" else None
        return army.town if army else self.town_of(key)
