"""Start from a place: type its name or drag a frame, and see the board that it would give."""

from collections.abc import Callable
from functools import partial

from .....atlas.svg_map import LAND, SEPIA
from .....scenario.phrasing import counted
from .....workshop.places.bounds import Bounds
from .....workshop.places.gazetteer import NamedPlace, gazetteer
from .....workshop.places.proposal import Area, NoBoard, Proposal, area_of, propose
from ....map.towns import sign_of
from ....ui.canvas import Box, Canvas, Point
from ....ui.theme import ALARM, ASIDE, BLUE, SMALL, STRONG
from ....ui.widgets import Field, button, cut_bottom, cut_left, cut_top, split_columns, tile
from ...dialog import BACK, Choice, Dialog
from ...screen import ScreenStack
from . import map_overlays
from .world_view import WorldView

_HINT = "Drag to draw a frame, or to move this one. Zoom with the wheel, or with + and −."


class PlacePicker(Dialog):
    figure_height = 530
    field: Field

    def __init__(self, stack: ScreenStack, take: Callable[[Proposal, str], object]) -> None:
        self._use = Choice("confirm", "Use this map", self._finish, closes=False)
        super().__init__(stack, "Where is your war?", [], [BACK, self._use], 1220)
        self.field, self._on_board = Field(hint="A town, region or country", most=80), take
        self.world = WorldView()
        self._sought, self._found = "", list[NamedPlace]()
        self._place: NamedPlace | None = None
        self._area: Area | None = None
        self._dragged: Bounds | None = None  # the frame, while the mouse is down
        self.proposal: Proposal | None = None
        self._trouble, self._is_fresh = "", False

    @property
    def home(self) -> str:
        return "field:place"

    def is_ready(self, choice: Choice) -> bool:
        return choice is BACK or self.proposal is not None

    def _finish(self) -> None:
        if proposal := self.proposal:
            self._stack.pop()
            self._on_board(proposal, self._place.name if self._place else proposal.board.name)

    def do_idle_work(self) -> bool:
        """Search only between frames, so that typing is never held up."""
        if is_due := self._sought != self.field.text:
            self._search()
        return is_due

    def _search(self) -> None:
        self._sought, self._is_fresh = self.field.text, True
        self._found = gazetteer().likely(self._sought)

    def update(self, now: float) -> bool:
        is_fresh, self._is_fresh = self._is_fresh, False
        return is_fresh

    def key(self, name: str) -> bool:
        if name == "return" and self.field.text:
            self._search()
            if self._found and self._place not in self._found:
                self._pick(self._found[0])
                return True
        return super().key(name)

    def _pick(self, place: NamedPlace) -> None:
        self._place = place
        self._frame(area_of(place))

    def _frame(self, area: Area) -> None:
        self._area, self.proposal, self._trouble = area, None, ""
        self.world.show(area.frame)
        try:
            self.proposal = propose(area)
        except NoBoard as error:
            self._trouble = f"{error} Draw another frame."

    def wheel(self, at: Point, steps: int) -> None:
        if self.world.box.collidepoint(at):
            self.world.zoom(steps, at)

    def drag(self, start: Point, at: Point, by: Point) -> bool:
        if not self.world.box.collidepoint(start):
            return False
        (x, y), (lon, lat) = self.world.place(start), self.world.place(at)
        if self._area and self.proposal and self._area.frame.holds(x, y):
            west, south, east, north = self._area.frame
            across, up = lon - x, lat - y
            self._dragged = Bounds(west + across, south + up, east + across, north + up).widened(0)
        else:
            self._dragged = Bounds.of((x, lon), (y, lat))
        return True

    def let_go(self) -> None:
        frame, self._dragged = self._dragged, None
        if frame and frame.east > frame.west and frame.north > frame.south:
            seat = self._area.seat if self._area else None
            self._place = self._place if seat and frame.holds(seat.lon, seat.lat) else None
            self._frame(Area(frame, (), seat))

    def figure(self, canvas: Canvas, box: Box) -> None:
        box.height -= 8
        side = cut_left(box, 280).inflate(-10, 0).move(-5, 0)
        self.field.draw(canvas, "place", cut_top(side, 32, 6), lambda: None, active=True)
        self._draw_summary(canvas, cut_bottom(side, 96))
        self._draw_matches(canvas, side)
        canvas.text(_HINT, cut_bottom(box, 18, 2).center, ASIDE.at(13.5), "centre", room=box.width)
        self.world.draw(canvas, box)
        with canvas.clipped(box):
            self._draw_board(canvas, box)
        canvas.outline(box, SEPIA)
        corner = split_columns(Box(box.right - 68, box.top + 6, 62, 28), 2, 4)
        for (way, sign, steps), place in zip(
            (("in", "+", 1), ("out", "−", -1)), corner, strict=True
        ):
            zoom = partial(self.world.zoom, steps, box.center)
            button(canvas, f"zoom:{way}", place, sign, zoom, size=18)

    def _draw_matches(self, canvas: Canvas, box: Box) -> None:
        if self._sought and not self._found:
            words = "No place has that name. Try a larger town nearby, or draw a frame."
            canvas.paragraph(words, box.topleft, box.width, ASIDE.at(14))
        for number, place in enumerate(self._found[: int(box.height // 46)]):
            pick, down = partial(self._pick, place), place == self._place
            room = tile(canvas, f"place:{number}", cut_top(box, 43, 3), pick, down=down)
            canvas.text(place.name, cut_top(room, 17).midleft, STRONG.at(15), room=room.width)
            kind = "A town" if place.town else "A region" if place.whereabouts else "A country"
            where = " in ".join(filter(None, (kind, ", ".join(place.whereabouts))))
            canvas.text(where, room.midleft, ASIDE.at(13), room=room.width)

    def _draw_summary(self, canvas: Canvas, box: Box) -> None:
        if not self.proposal:
            canvas.paragraph(self._trouble, box.topleft, box.width, STRONG.in_(ALARM))
            return
        board = self.proposal.board
        ports = counted(len(board.ports), "port") if board.ports else "no port"
        words = f"{counted(len(board.towns), 'town')}, {ports}. {self.proposal.notes[0]}"
        canvas.paragraph(f"{words} You can change any of it.", box.topleft, box.width, SMALL.at(14))

    def _draw_board(self, canvas: Canvas, box: Box) -> None:
        if self.proposal:
            board = self.proposal.board
            places = {name: self.world.at(town.lon, town.lat) for name, town in board.towns.items()}
            map_overlays.draw_roads(canvas, board, places, box)
            for name, at in places.items():
                canvas.art(sign_of(board, name), at, 19 if name == board.capital else 13.5)
            map_overlays.draw_names(canvas, board, places, box, [])
        if frame := self._dragged or (self._area and self._area.frame):
            (left, top), (right, bottom) = (
                self.world.at(frame.west, frame.north),
                self.world.at(frame.east, frame.south),
            )
            for colour, pen in ((LAND, 4), (BLUE, 2)):
                canvas.outline(
                    Box(left, top, right - left, bottom - top).inflate(pen, pen), colour, pen
                )
