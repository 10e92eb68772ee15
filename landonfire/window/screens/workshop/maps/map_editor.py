"""The middle of the editor: the map, and the tools that change it."""

from functools import partial
from math import dist
from pathlib import Path

from .....atlas.svg_map import SEPIA, WASHES
from .....scenario.board import Board, Place
from .....scenario.faults import Key
from .....scenario.files.pictures import picture_size
from .....scenario.phrasing import printable
from .....workshop.document.keys import put
from .....workshop.document.schema_slots import slot_at
from .....workshop.editing import map_edits as edits
from .....workshop.editing.map_edits import TOWNS, TownStamp
from ....map.layout import box_around
from ....map.towns import sign_of
from ....ui.canvas import Box, Canvas, Point, Tip
from ....ui.theme import ALARM, ASIDE, BLUE, BRIGHT, GOLD, STRONG
from ....ui.widgets import button, cut_bottom, cut_right, panel, split_columns, toggle
from ...dialog import tell
from .. import commands
from ..editor_state import EditorState
from ..prompts import NamePrompt, PickList
from . import map_overlays
from .map_viewport import MapViewport

_TOOLS = {
    "move": ("Move", "Click a town to open it, or drag it. Drag the map, and zoom with the wheel."),
    "town": ("+ Town", "Click where the new town lies."),
    "name": ("By name", ""),
    "road": ("Road", "Click two towns to join them, or to take their road away."),
    "stamp": ("Place…", "Click each town."),
}
_HEAT = Tip(
    "The heat map", ["The larger the glow, the more often the town is Pillaged in the bot’s games."]
)
_REACH = 11  # units from a town, within which it is hit
_BACKGROUND = ("board", "background")


class MapEditor:
    def __init__(self, editing: EditorState) -> None:
        self._editing, self.viewport = editing, MapViewport()
        self.tool, self.shows_heat = "move", True
        self.heat: dict[str, int] = {}  # how often each town is Pillaged, out of 10 for the worst
        self._stamp: TownStamp | None = None
        self._board: tuple[int, Board | None] = 0, None
        self._places: dict[str, Point] = {}
        self._mouse: Point = (0, 0)
        self._dragged = ""  # the town that is being dragged
        self._unnamed: set[str] = set()
        self._panning = False
        self._road_start = ""  # the first end of a road

    @property
    def board(self) -> Board | None:
        draft = self._editing.draft
        if self._board[0] != draft.revision:
            board = draft.scenario.board if draft.scenario else edits.drawable_board(draft.document)
            self._board = draft.revision, board
            if self._stamp and self._stamp not in edits.click_tools(draft.document):
                self._stamp, self.tool = None, "move"  # what it placed is no more
        return self._board[1]

    @property
    def state(self) -> object:
        following = (self._dragged or self._road_start) and self._mouse
        tool = self.tool, self._stamp, self._road_start, following
        heat = self.shows_heat and self.heat
        return self._editing.draft.revision, self._editing.page, self.viewport.state, tool, heat

    def take_tool(self, tool: str) -> None:
        self._road_start = ""
        if tool == "name":
            ask = NamePrompt(self._editing.stack, "A real town", self._add_real_town)
            self._editing.stack.push(ask)
            return
        if tool != "stamp":
            self.tool = tool
            return
        offered = edits.click_tools(self._editing.draft.document)
        stamps = {f"{each.what} {each.whose}".strip(): each for each in offered}

        def take(option: str) -> None:
            self.tool, self._stamp = tool, stamps[option]

        stack, options = self._editing.stack, {key: each.name for key, each in stamps.items()}
        stack.push(PickList(stack, "What shall a click do?", options, take))

    def _add_real_town(self, name: str) -> None:
        from .....workshop.places.proposal import towns_near

        editing, board = self._editing, self.board
        if not (board and (found := towns_near(board, name))):
            words = f"No town near this map is called {printable(name)}."
            tell(editing.stack, "Not found", words, "You can place it by hand, with + Town.")
            return

        def add(number: str) -> None:
            town, is_port = found[int(number)]
            edit = partial(edits.add_town, board=board, name=town.name, port=is_port)
            at = Place(lat=town.lat, lon=town.lon)
            editing.make(f"Added {town.name}", lambda document: (*TOWNS, edit(document, at=at)))
            self.viewport.refit()

        if len(found) == 1:
            add("0")
        else:
            options = {
                str(n): ", ".join((t.name, *t.region[::-1])) for n, (t, _) in enumerate(found)
            }
            editing.stack.push(PickList(editing.stack, "Which one?", options, add))

    def cancel(self) -> bool:
        """Give up whatever is under way, and tell whether there was anything."""
        busy = self.tool != "move"
        self.take_tool("road" if self._road_start else "move")
        return busy

    def point(self, at: Point) -> bool:
        self._mouse = at
        return bool(self._road_start)

    def _town_at(self, at: Point) -> str:
        near = min(self._places, key=lambda town: dist(self._places[town], at), default="")
        return near if near and dist(self._places[near], at) <= _REACH * 1.5 else ""

    def drag(self, start: Point, by: Point) -> bool:
        if self.tool in ("move", "road") and not (self._dragged or self._panning):
            self._dragged = self._town_at(start)
        if not self._dragged:
            self._panning = True
            self.viewport.pan(by)
        elif self.tool == "road":
            self._road_start = self._dragged
        return True

    def let_go(self) -> None:
        town, self._dragged, self._panning = self._dragged, "", False
        if town and self.tool == "road":
            self._press(self._town_at(self._mouse) or town)
        elif town and self.viewport.box.collidepoint(self._mouse):
            move = partial(edits.move_town, town=town, to=self.viewport.place(self._mouse))
            self._editing.change(f"Moved {self._name(town)}", move)
            self._editing.go_to((*TOWNS, town))

    def _name(self, town: str) -> str:
        return self.viewport.chart.board.towns[town].name

    def _press(self, town: str) -> None:
        editing, first = self._editing, self._road_start
        if self.tool == "stamp" and self._stamp:
            editing.change(f"{self._name(town)}: {self._stamp.name}", self._stamp.on(town))
        elif self.tool != "road":
            editing.go_to((*TOWNS, town))
        elif first in self._places and first != town:
            verb = "Took away" if town in self.viewport.chart.board.neighbours[first] else "Drew"
            label = f"{verb} the road from {self._name(first)} to {self._name(town)}"
            editing.change(label, partial(edits.toggle_road, a=first, b=town))
            self._road_start = ""
        else:
            self._road_start = "" if first else town

    def _press_ground(self) -> None:
        editing, board, self._road_start = self._editing, self.board, ""
        if self.tool != "town" or not board:
            return
        at = self.viewport.place(self.viewport.box.center if editing.stack.focus else self._mouse)

        def named(name: str) -> None:
            label = f"Added {name}, with a road to {self._name(edits.nearest_town(board, at))}"
            editing.make(
                label, lambda document: (*TOWNS, edits.add_town(document, board, name, at))
            )

        editing.stack.push(NamePrompt(editing.stack, "A new town", named))

    def trace(self) -> None:
        key: Key = (*_BACKGROUND, "picture")
        if slot := slot_at(self._editing.draft.document, key):
            commands.choose_file(self._editing, key, slot, self.lay_picture)

    def lay_picture(self, name: str) -> None:
        """Lay a picture under all of the map that is in sight. It stays put if towns are moved."""
        size = picture_size(self._editing.draft.path.parent / Path(name))
        area = Box((0, 0), size).fit(self.viewport.box)
        top, bottom = self.viewport.place(area.topleft), self.viewport.place(area.bottomright)
        edges = {"north": top.lat, "south": bottom.lat, "west": top.lon, "east": bottom.lon}
        background = {"picture": name, **{edge: round(at, 4) for edge, at in edges.items()}}
        lay = partial(put, key=_BACKGROUND, value=background)
        self._editing.change("Laid a picture under the map", lay)

    def _flip_heat(self) -> None:
        self.shows_heat = not self.shows_heat

    def draw_tools(self, canvas: Canvas, box: Box) -> None:
        row = panel(canvas, box)
        whole, heat = cut_right(row, 34, 4), cut_right(row, 44, 4)
        places = split_columns(row, len(_TOOLS), 4)
        for (tool, (label, _)), place in zip(_TOOLS.items(), places, strict=True):
            take = partial(self.take_tool, tool)
            toggle(canvas, f"tool:{tool}", place, label, take, down=tool == self.tool)
        toggle(
            canvas, "heat", heat, "Heat", self._flip_heat, down=self.shows_heat, tip=lambda: _HEAT
        )
        button(canvas, "whole", whole, "Fit", self.viewport.refit)

    def draw_hover(self, canvas: Canvas) -> None:
        """Draw what follows the mouse over the cached map, which need not then be drawn again."""
        kind, _, town = canvas.pointed.partition(":")
        if kind == "town" and town in self._places:
            with canvas.clipped(self.viewport.box):
                canvas.circle(at := self._places[town], 13, GOLD, 3)
                if town in self._unnamed:
                    below = at[0], at[1] + 20
                    canvas.text(self._name(town), below, STRONG.in_(BLUE), "centre", halo=BRIGHT)

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = panel(canvas, box)
        hint = cut_bottom(box, 18, 2)
        prefix = f"{self._stamp.name}. " if self.tool == "stamp" and self._stamp else ""
        words = prefix + _TOOLS[self.tool][1]
        canvas.text(words, hint.center, ASIDE.at(13.5), "centre", room=hint.width)
        if not (board := self.board):
            words = "The map will be drawn once its faults are mended."
            canvas.text(words, box.center, ASIDE.at(16), "centre")
            return
        chart = self.viewport.lay_out(board, box)
        self._places = {town: self.viewport.frame.at(at) for town, at in chart.towns.items()}
        if self._dragged in self._places and self.tool == "move":
            self._places[self._dragged] = self._mouse
        with canvas.clipped(box):
            self.viewport.draw(canvas)
            group = "" if self.tool == "town" else "mouse"
            canvas.hot("ground", box, self._press_ground, group=group)
            near = box.inflate(20, 20)
            seen = {town: at for town, at in self._places.items() if near.collidepoint(at)}
            map_overlays.draw_heat(canvas, self.heat if self.shows_heat else {}, seen)
            map_overlays.draw_roads(canvas, board, self._places, box)
            if self._road_start in self._places:
                canvas.line(self._places[self._road_start], self._mouse, BLUE, 2)
            self._draw_towns(canvas, board, seen)
            sound = self._editing.draft.last_valid
            taken = map_overlays.draw_pieces(canvas, sound.scenario, seen) if sound else []
            self._unnamed = map_overlays.draw_names(canvas, board, seen, box, taken)
        canvas.outline(box, SEPIA)
        self.viewport.engrave()  # last, since its thread would slow the drawing

    def _draw_towns(self, canvas: Canvas, board: Board, seen: dict[str, Point]) -> None:
        editing, provinces = self._editing, [*board.provinces]
        faulty, opened = {fault.key for fault in editing.draft.faults}, editing.page[:3]
        for town, at in seen.items():
            target = box_around(at, 2 * _REACH, 2 * _REACH)
            canvas.hot(f"town:{town}", target, partial(self._press, town), group="towns")
            canvas.circle(at, 10, WASHES[provinces.index(board.towns[town].province) % len(WASHES)])
            chosen = opened == (*TOWNS, town) or town == self._road_start
            if chosen or f"board.towns.{town}" in faulty:
                canvas.circle(at, 13, BLUE if chosen else ALARM, 3)
            canvas.art(sign_of(board, town), at, 19 if town == board.capital else 13.5)
