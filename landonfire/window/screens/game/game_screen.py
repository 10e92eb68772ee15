"""The three columns that playing and replaying share: the generals, the map and the meters."""

from collections.abc import Callable
from functools import partial

from ....rules.queries import adversary_of
from ....scenario import Scenario
from ....text.forecast import ForecastLine, forecast_lines
from ...map.map_view import MapView
from ...panels.generals import draw_generals, generals_height
from ...panels.map_overlay import MapOverlay
from ...panels.status.adversary import AdversaryPanel
from ...panels.status.forecast_panel import ForecastPanel
from ...panels.status.last_event import draw_event, event_height
from ...panels.status.log import LogPanel, style_of
from ...panels.status.meters import draw_meters, meters_height, meters_state
from ...session.controller import Controller
from ...session.playback import DICE_REPORTS, PACES
from ...ui.cached_scene import Scene
from ...ui.canvas import TEXT_SIZES, Box, Canvas, Point
from ...ui.scrolling import Passage
from ...ui.sound import sound_of
from ...ui.theme import ALARM, BODY, BRIGHT, GOLD, STRONG
from ...ui.widgets import cut_top
from ..menus.text_screens import Reading, open_rulebook
from ..screen import Screen, ScreenStack

GAP = 4
_SPEEDS = tuple(PACES)
_LEAST_LOG = 46


def columns_of(canvas: Canvas) -> tuple[Box, Box, Box]:
    whole = canvas.box.inflate(-2 * GAP, -2 * GAP)
    side = min(380, max(282, whole.width * 0.235))
    left = Box(whole.topleft, (side, whole.height))
    right = Box(whole.right - side + 16, whole.top, side - 16, whole.height)
    middle = Box(left.right + GAP, whole.top, right.left - left.right - 2 * GAP, whole.height)
    return left, middle, right


class GameScreen(Screen):
    def __init__(self, stack: ScreenStack, controller: Controller) -> None:
        self._stack, self.controller = stack, controller
        self._scene, self.board = Scene(), MapView(controller)
        self._log = LogPanel(controller, self.show_town)
        self.overlay = MapOverlay(controller)
        self._last_forecast: tuple[object, object, list[ForecastLine]] = None, None, []
        self._now = 0.0
        self._followed = ""

    @property
    def war(self) -> Scenario:
        return self.controller.scenario

    def update(self, now: float) -> bool:
        playback, settings, self._now = self.controller.playback, self._stack.settings, now
        playback.speed, playback.animated = self.speed, settings.motion == "full"
        moving = playback.busy
        if item := playback.update(now):
            self._stack.sound(sound_of(item.reports[0]))
        moving |= self.overlay.update(now)
        self._stack.sound(self.overlay.sound())
        if (focus := self._stack.focus) != self._followed and focus.startswith("town:"):
            self.board.camera.bring_into_sight(focus.removeprefix("town:"))
        self._followed = focus
        return (self.board.update(now) and not self.overlay.in_field) or moving

    def do_idle_work(self) -> bool:
        return self.overlay.do_idle_work() or self.board.do_idle_work()

    @property
    def busy(self) -> bool:
        return self.controller.playback.busy

    @property
    def news(self) -> object:
        controller = self.controller
        return controller.moves, len(controller.playback.log), controller.aim

    @property
    def speed(self) -> str:
        return self._stack.settings.speed

    def keys(self) -> dict[str, Callable[[], object]]:
        camera = self.board.camera
        return {
            "=": partial(camera.zoom, 2, camera.box.center),
            "-": partial(camera.zoom, -2, camera.box.center),
            "k": self.overlay.look,
            "l": self._read_log,
            "w": self._read_forecast,
            "v": self.next_speed,
        }

    def key(self, name: str) -> bool:
        if action := self.keys().get(name):
            action()
        return action is not None

    def read(self, rule: str) -> None:
        open_rulebook(self._stack, self.controller.scenario, rule)

    def wheel(self, at: Point, steps: int) -> None:
        if self.board.camera.box.collidepoint(at) and not self.overlay.hides_map:
            self.board.camera.zoom(steps, at)
        elif self._log.box.collidepoint(at):
            self._log.scroll(2 * steps)

    def drag(self, start: Point, at: Point, by: Point) -> bool:
        return self.board.drag(start, by)

    def show_town(self, town: str) -> None:
        self.controller.spotlight = town
        self.overlay.looking |= self.overlay.hides_map
        self.board.camera.bring_into_sight(town)

    def next_speed(self) -> None:
        place = _SPEEDS.index(self._stack.settings.speed)
        self._stack.preferences.change(speed=_SPEEDS[(place + 1) % len(_SPEEDS)])

    def _read_log(self) -> None:
        scenario, log = self.controller.scenario, self.controller.playback.log
        lines = [
            Passage(b.text, style_of(scenario, b.tone).at(15), str(n)) for n, b in enumerate(log)
        ]
        self._stack.push(Reading(self._stack, "The campaign so far", lines, str(len(log) - 1)))

    def _forecast_lines(self) -> tuple[str, list[ForecastLine]]:
        """Return the title and the lines. The last ones stay while a new forecast is made."""
        controller, view = self.controller, self.controller.shown
        forecast, ordering = controller.fresh_forecast, view.phase == "orders"
        last_view, last_forecast, lines = self._last_forecast
        catching_up = ordering and controller.forecast and not forecast and last_forecast
        if not catching_up and (view is not last_view or forecast is not last_forecast):
            lines = forecast_lines(view, forecast)
            self._last_forecast = view, forecast, lines
        return "If you do nothing" if ordering else "What is afoot", lines

    def _read_forecast(self) -> None:
        title, upcoming = self._forecast_lines()
        lines = [
            Passage(text, style)
            for line in upcoming
            for text, style in (
                (line.headline, STRONG.at(16)),
                (" ".join([line.detail, *line.more]).strip(), BODY.at(15)),
            )
            if text
        ]
        self._stack.push(Reading(self._stack, title, lines))

    def prompt(self) -> str:
        """Return the line that is shown above the map."""
        raise NotImplementedError

    def draw_left(self, canvas: Canvas, column: Box) -> None:
        """Draw the part of the left column that is below the generals."""
        raise NotImplementedError

    def draw_right(self, canvas: Canvas, column: Box) -> None:
        """Draw at the bottom of the right column, and cut the room that this takes from it."""

    def draw(self, canvas: Canvas) -> None:
        controller, scene = self.controller, self._scene
        left, middle, right = columns_of(canvas)
        playback = controller.playback
        with scene.frame(canvas):
            generals = cut_top(left, generals_height(controller, left), GAP)
            draw_generals(scene, generals, controller, canvas.now)
            self.draw_left(canvas, left)
            state_of_prompt = controller.notice, self._prompt(), playback.busy
            scene.part("prompt", cut_top(middle, 24, GAP), state_of_prompt, self._draw_prompt)
            lettering = max(1, TEXT_SIZES[self._stack.settings.text_size]) ** 0.4
            if self.overlay.in_field:
                self.board.camera.box = middle
                self.overlay.draw_field(scene, canvas, middle)
            else:
                self.board.draw(scene, canvas, middle, lettering)
            self.draw_right(canvas, right)
            self._draw_state(canvas, right)
        if not self.overlay.hides_map:
            self.board.draw_moving(canvas)
        self.overlay.draw(canvas, middle)

    def _prompt(self) -> str:
        if item := self.controller.playback.item:
            return "" if self.controller.playback.tumble(self._now, *DICE_REPORTS) else item.text
        return self.prompt()

    def _draw_prompt(self, canvas: Canvas, box: Box) -> None:
        text = self.controller.notice or self._prompt()
        if self.controller.notice:
            canvas.fill(box, ALARM, 3)
        style = STRONG.at(15.5).in_(GOLD if self.controller.playback.busy else BRIGHT)
        if canvas.width_of(text, style) < 1.2 * box.width - 10:
            canvas.text(text, box.center, style, "centre", room=box.width - 8)
            return
        style = style.at(11.5)
        first, *rest = canvas.lines(text, style, box.width - 8)
        for line, y in ((first, -6 * bool(rest)), (" ".join(rest), 6)):
            canvas.text(line, (box.centerx, box.centery + y), style, "centre", room=box.width - 4)

    def _draw_state(self, canvas: Canvas, column: Box) -> None:
        scene, view = self._scene, self.controller.shown
        meters = cut_top(column, meters_height(view), GAP)
        scene.part("meters", meters, meters_state(view), partial(draw_meters, view=view))
        if adversary_of(view):
            forecast = self.controller.forecast if view.phase == "orders" else None
            foe = AdversaryPanel(canvas, view, forecast, column.width, column.height / 2 + 10)
            draw = partial(foe.draw, show=self.show_town)
            scene.part("adversary", cut_top(column, foe.height, GAP), foe.state, draw)
        event = event_height(canvas, view, column.width) if view.events_drawn or view.in_play else 0
        # An event in play matters more than the log; one that is over matters less.
        room = column.height - GAP - (event + GAP if view.in_play else 0)
        title, upcoming = self._forecast_lines()
        for_the_log = _LEAST_LOG if room > 4 * _LEAST_LOG else 0
        panel = ForecastPanel(canvas, upcoming, column.width, room - for_the_log)
        if upcoming and panel.height <= room + GAP:
            show, read_all = self.show_town, self._read_forecast
            stale = view.phase == "orders" and view is not self._last_forecast[0]
            lines = partial(
                panel.draw, view=view, title=title, show=show, read_all=read_all, stale=stale
            )
            state = title, upcoming, stale, view.french, view.scenario.rules and view
            scene.part("coming", cut_top(column, panel.height, GAP), state, lines)
        if event and column.height >= event + 1.6 * _LEAST_LOG * (not view.in_play):
            drawn = view.events_drawn, view.in_play
            scene.part("event", cut_top(column, event, GAP), drawn, partial(draw_event, view=view))
        if column.height >= _LEAST_LOG:
            scene.part("log", column, self._log.state(), self._log.draw)
        elif column.height > -GAP:
            scene.part("gap", column, None, lambda canvas, box: None)
