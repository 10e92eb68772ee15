"""The map in the middle column, which joins the camera, the still pieces and the animations."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame

from ...rules.queries import Panel
from ..session.controller import Controller
from ..session.move_plans import MovePlan
from ..ui.cached_scene import Scene
from ..ui.canvas import Box, Canvas, Point
from .camera import Camera
from .layers import animations, road_marks
from .layers.click_mode_buttons import draw_click_mode_buttons
from .layers.lighting import lighting_of
from .layers.move_preview import draw_move_preview
from .layers.stack_painter import StackPainter
from .layers.town_stacks import FACE, folded, opened
from .layout import MapLayout
from .portraits import medallion, prepare_vignette
from .static_layer import StaticLayer
from .towns import TownLabels

_IdleJob = Callable[[], object]
_FAST = 0.05  # seconds between frames


class MapView:
    def __init__(self, controller: Controller) -> None:
        self._controller, self.camera = controller, Camera(controller.scenario)
        self._painter = StackPainter(controller.scenario)
        self._laid_for: object = None
        self._framed_for: object = None
        self._layer: StaticLayer | None = None
        self._idle_jobs: Iterator[_IdleJob] = iter(())
        self._act: object = None
        self._inked: object = None
        self._state: tuple[object, ...] = ()
        self._updated, self._gap = 0.0, _FAST
        self._forecast: object = None

    @property
    def layout(self) -> MapLayout:
        return self._towns.layout

    def extent(self, town: str) -> list[Box]:
        """Return the boxes on the screen of a town's sign, name, stack and tags."""
        return self._layer.extent(town) if self._layer else []

    def town_under(self, key: str) -> str | None:
        return self._layer.town_under(key) if self._layer else None

    def update(self, now: float) -> bool:
        """Advance the camera. Return whether the map has anything new to show."""
        playback, forecast = self._controller.playback, self._controller.forecast
        if now > self._updated:
            self._updated, self._gap = now, now - self._updated
        if playback.act and playback.act is not self._act and playback.animated:
            self.camera.follow({item.town for item in playback.act if item.town}, now)
        self._act = playback.act
        foretold, self._forecast = forecast is not self._forecast, forecast
        return foretold or self.camera.sharpening()

    def drag(self, start: Point, by: Point) -> bool:
        """Pan the map, and tell whether the drag began on a map that can be panned."""
        if on_map := self.camera.zoomed and self.camera.box.collidepoint(start):
            self.camera.pan(by)
        return on_map

    def do_idle_work(self) -> bool:
        """Do a little of what would otherwise slow a frame. Return whether there was any."""
        if self._controller.work_on_forecast():
            return True
        if job := next(self._idle_jobs, None):
            job()
        return job is not None

    def _preparations(self, canvas: Canvas, seen: StaticLayer) -> Iterator[_IdleJob]:
        """Yield small jobs that cache pictures before they are needed."""
        scenario, view = self._controller.scenario, self._controller.shown
        scrap = Canvas(pygame.Surface((1, 1)), canvas.scale * self.camera.size)
        lighting = lighting_of(view)
        if not self.camera.zoomed:
            yield partial(self.camera.whole.lit, lighting.next())
        for who in [*scenario.generals, *scenario.expeditions, *scenario.leaders][:40]:
            yield partial(medallion, scrap, scenario, who, (0, 0), FACE)
        cards = [(name, card.picture) for name, card in scenario.assets.items()]
        cards += [(name, card.picture) for name, card in scenario.events.items()]
        for card in cards[:48]:
            yield partial(prepare_vignette, scenario, *card)
        for a, b in (scenario.board.roads + scenario.board.highways)[:150]:
            yield partial(seen.surface.prepare, road_marks.highlight, seen.way(a, b))
            yield partial(seen.surface.prepare, road_marks.highlight, seen.way(b, a))

    def draw(self, scene: Scene, canvas: Canvas, box: Box, lettering: float) -> None:
        """Draw all that stands still. `lettering` is a factor that enlarges the towns' names."""
        controller, camera = self._controller, self.camera
        view, ready = controller.shown, not controller.waiting
        camera.look(canvas, box, lighting_of(view))
        canvas.map = box
        spread = round(camera.frame.scale / camera.size, 3)  # The pieces' units per kilometre.
        if self._laid_for != (spread, lettering):
            self._laid_for, flat = (spread, lettering), camera.chart.towns.items()
            places = {town: (x * spread, y * spread) for town, (x, y) in flat}
            scaled = canvas.scaled(camera.size)
            self._towns = TownLabels(scaled, controller.scenario, places, lettering)
        self._journeys = list(animations.moving_pieces(controller.playback))
        self._away = {each for journey in self._journeys for each in journey.ids}
        marching = [army[:4] for army in view.generals.values() if army.id not in self._away]
        camera_state = camera.image, self._laid_for
        rebels = view.bands, view.pillaged, view.pieces
        armies = marching, self._away, view.garrisons, view.french, view.chits
        future = (
            view.turn,
            view.in_play,
            controller.spotlight,
            controller.trail,
            controller.forecast,
        )
        selection = ready and (controller.moves, controller.chosen, controller.aim)
        state = (*camera_state, rebels, armies, future, selection)
        if self._layer and not scene.kept("map"):
            self._layer.surface.wipe()
        # The panels change as an act begins. If frames are coming fast, the map takes the next.
        begins = controller.playback.progress(canvas.now) == 0
        if not (begins and self._gap < _FAST and self._state and self._state[0] is camera.image):
            self._state = state
        # A piece that comes to rest must not vanish meanwhile, nor a drag lag behind the hand.
        urgent = self._inked != (camera.image, self._away) and self._state is state
        scene.part("map", box, self._state, self._still, hover=False, urgent=urgent)

    def _still(self, sheet: Canvas, box: Box) -> None:
        camera = self.camera
        self._inked = camera.image, self._away
        framed = sheet.surface, sheet.scale, tuple(box), camera.frame, self._laid_for, camera.whole
        if self._framed_for != framed or not self._layer:
            self._framed_for = framed
            self._layer = StaticLayer(self._controller, camera, self._towns, sheet, self._painter)
        self._layer.draw(self._away)
        sheet.hotspots += self._layer.hotspots
        self._idle_jobs = self._preparations(sheet, self._layer)

    def draw_moving(self, sheet: Canvas) -> None:
        """Draw whatever changes from frame to frame, over the rest."""
        controller, playback, seen = self._controller, self._controller.playback, self._layer
        if seen is None:
            return
        canvas, done = sheet.scaled(self.camera.size), playback.progress(sheet.now)
        with sheet.clipped(self.camera.box.inflate(-8, -8)):
            for journey in self._journeys:
                end = seen.places[journey.town]
                berths = {} if journey.origin else seen.berths(playback.before)
                berth = berths.get(journey.figure.who)
                start = berth[1] if berth else seen.places.get(journey.origin, end)
                animations.draw_moving_piece(canvas, self._painter, journey, start, end, done)
            if playback.act:
                animations.show_act(canvas, playback, seen.places.__getitem__, done)
            if controller.panel == Panel.ORDERS:
                draw_click_mode_buttons(sheet, controller, self.camera.box, self.camera.whole.desk)
            self._draw_pointed(canvas, seen)

    def _draw_pointed(self, canvas: Canvas, seen: StaticLayer) -> None:
        """Open out the stack that is pointed at, and show what a click there would do."""
        if not (town := seen.town_under(canvas.pointed)):
            return
        top, stack = seen.top(town), seen.stacks.get(town, ())
        if opened(stack) != folded(stack) and not self._controller.waiting:
            foot = seen.places[town][0], top - 2
            top = self._painter.opened(canvas, opened(stack), foot, seen.room).top
        if seen.town_of(canvas.pointed) and (plan := self._plan_for(canvas, town)):
            draw_move_preview(canvas, self._controller, town, plan, seen.way, seen.room, top)

    def _plan_for(self, canvas: Canvas, town: str) -> MovePlan | None:
        controller = self._controller
        if plan := controller.plan_for(town, march_only=canvas.pointed.startswith("name:")):
            return plan
        route = None if controller.waiting else controller.reach.get(town)
        moves = route and route.orders[-1].verb in ("move", "sail", "retreat")
        return MovePlan(route.orders, route.cost, None) if route and moves else None
