"""The middle of the editor: the map, and the tools that change it."""

from functools import partial
from math import dist
from pathlib import Path

from ....atlas.svg_map import SEPIA, WASHES
from ....scenario.board import Board
from ....scenario.faults import Key
from ....scenario.files.documents import Document
from ....scenario.files.pictures import picture_size
from ....workshop import board as edits
from ....workshop.board import TOWNS, Stamp
from ....workshop.keys import put
from ....workshop.slots import slot_at
from ...map.layout import around
from ...map.towns import sign_of
from ...ui.canvas import Box, Canvas, Point, Tip
from ...ui.theme import ALARM, ASIDE, BLUE, BRIGHT, GOLD, STRONG
from ...ui.widgets import across, button, cut_bottom, panel, toggle
from . import commands, markings
from .asking import AskName, Pick
from .desk import Desk
from .ground import Ground

_TOOLS = {
    "move": ("Move", "Click a town to open it, or drag it. Drag the map, and zoom with the wheel."),
    "town": ("+ Town", "Click where the new town lies."),
    "road": ("Road", "Click two towns to join them, or to take their road away."),
    "stamp": ("Place…", "Click each town."),
}
_HEAT = Tip(
    "The heat map", ["The larger the glow, the more often the town is Pillaged in the bot’s games."]
)
_REACH = 11  # units from a town, within which it is hit
_BACKGROUND = ("board", "background")


class DrawingBoard:
    def __init__(self, desk: Desk) -> None:
        self._desk, self.ground = desk, Ground()
        self.tool, self.heated = "move", True
        self.heat: dict[str, int] = {}  # how often each town is Pillaged, out of 10 for the worst
        self._stamp: Stamp | None = None
        self._board: tuple[int, Board | None] = 0, None
        self._places: dict[str, Point] = {}
        self._mouse: Point = (0, 0)
        self._held = ""  # the town that is being dragged
        self._unnamed: set[str] = set()
        self._panning = False
        self._from = ""  # the first end of a road

    @property
    def board(self) -> Board | None:
        draft = self._desk.draft
        if self._board[0] != draft.revision:
            board = draft.scenario.board if draft.scenario else edits.drawable(draft.document)
            self._board = draft.revision, board
            if self._stamp and self._stamp not in edits.stamps(draft.document):
                self._stamp, self.tool = None, "move"  # what it placed is no more
        return self._board[1]

    @property
    def state(self) -> object:
        desk, following = self._desk, (self._held or self._from) and self._mouse
        heat = self.heated and self.heat
        return (
            desk.draft.revision,
            desk.page,
            self.ground.state,
            self.tool,
            self._stamp,
            self._from,
            following,
            heat,
        )

    def take_tool(self, tool: str) -> None:
        self._from = ""
        if tool != "stamp":
            self.tool = tool
            return
        stamps = {
            f"{each.what} {each.whose}".strip(): each
            for each in edits.stamps(self._desk.draft.document)
        }

        def take(option: str) -> None:
            self.tool, self._stamp = tool, stamps[option]

        stack, options = self._desk.stack, {key: each.name for key, each in stamps.items()}
        stack.push(Pick(stack, "What shall a click do?", options, take))

    def cancel(self) -> bool:
        """Tells whether there was anything to give up."""
        busy = self.tool != "move"
        self.take_tool("road" if self._from else "move")
        return busy

    def point(self, at: Point) -> bool:
        self._mouse = at
        return bool(self._from)

    def _town_at(self, at: Point) -> str:
        near = min(self._places, key=lambda town: dist(self._places[town], at), default="")
        return near if near and dist(self._places[near], at) <= _REACH * 1.5 else ""

    def drag(self, start: Point, by: Point) -> bool:
        if self.tool in ("move", "road"):
            self._held = self._held or self._town_at(start) * (not self._panning)
        if not self._held:
            self._panning = True
            self.ground.pan(by)
        elif self.tool == "road":
            self._from = self._held
        return True

    def let_go(self) -> None:
        town, self._held, self._panning = self._held, "", False
        if town and self.tool == "road":
            self._press(self._town_at(self._mouse) or town)
        elif town and self.ground.box.collidepoint(self._mouse):
            move = partial(edits.move_town, town=town, to=self.ground.place(self._mouse))
            self._desk.change(f"Moved {self._name(town)}", move)
            self._desk.go_to((*TOWNS, town))

    def _name(self, town: str) -> str:
        return self.ground.chart.board.towns[town].name

    def _press(self, town: str) -> None:
        desk, first = self._desk, self._from
        if self.tool == "stamp" and self._stamp:
            desk.change(f"{self._name(town)}: {self._stamp.name}", self._stamp.on(town))
        elif self.tool != "road":
            desk.go_to((*TOWNS, town))
        elif first in self._places and first != town:
            verb = "Took away" if town in self.ground.chart.board.neighbours[first] else "Drew"
            label = f"{verb} the road from {self._name(first)} to {self._name(town)}"
            desk.change(label, partial(edits.toggle_road, a=first, b=town))
            self._from = ""
        else:
            self._from = "" if first else town

    def _press_ground(self) -> None:
        desk, board, self._from = self._desk, self.board, ""
        if self.tool != "town" or not board:
            return
        at = self.ground.place(self.ground.box.center if desk.stack.focus else self._mouse)

        def named(name: str) -> None:
            label = f"Added {name}, with a road to {self._name(edits.nearest_town(board, at))}"
            desk.make(label, lambda document: (*TOWNS, edits.add_town(document, board, name, at)))

        desk.stack.push(AskName(desk.stack, "A new town", named))

    def trace(self) -> None:
        key: Key = (*_BACKGROUND, "picture")
        if slot := slot_at(self._desk.draft.document, key):
            commands.choose_file(self._desk, key, slot, self.lay_picture)

    def lay_picture(self, name: str) -> None:
        """It fills what is in sight, and stays there however the towns are moved."""
        size = picture_size(self._desk.draft.path.parent / Path(name))
        area = Box((0, 0), size).fit(self.ground.box)
        top, bottom = self.ground.place(area.topleft), self.ground.place(area.bottomright)
        edges = {"north": top.lat, "south": bottom.lat, "west": top.lon, "east": bottom.lon}
        background: Document = {"picture": name} | {
            edge: round(at, 4) for edge, at in edges.items()
        }
        self._desk.change(
            "Laid a picture under the map", lambda doc: put(doc, _BACKGROUND, background)
        )

    def draw_tools(self, canvas: Canvas, box: Box) -> None:
        *places, heat, whole = across(panel(canvas, box), len(_TOOLS) + 2, 4)
        for (tool, (label, _)), place in zip(_TOOLS.items(), places, strict=True):
            toggle(
                canvas,
                f"tool:{tool}",
                place,
                label,
                partial(self.take_tool, tool),
                down=tool == self.tool,
            )
        toggle(
            canvas,
            "heat",
            heat,
            "Heat",
            lambda: setattr(self, "heated", not self.heated),
            down=self.heated,
            tip=lambda: _HEAT,
        )
        button(canvas, "whole", whole, "Fit", self.ground.refit)

    def ring_the_pointed(self, canvas: Canvas) -> None:
        """Over the kept map, so that a moving mouse does not have it drawn again."""
        kind, _, town = canvas.pointed.partition(":")
        if kind == "town" and town in self._places:
            with canvas.clipped(self.ground.box):
                canvas.circle(at := self._places[town], 13, GOLD, 3)
                if town in self._unnamed:
                    canvas.text(
                        self._name(town),
                        (at[0], at[1] + 20),
                        STRONG.in_(BLUE),
                        "centre",
                        halo=BRIGHT,
                    )

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = panel(canvas, box)
        hint = cut_bottom(box, 18, 2)
        words = f"{self._stamp.name}. " if self.tool == "stamp" and self._stamp else ""
        canvas.text(
            words + _TOOLS[self.tool][1], hint.center, ASIDE.at(13.5), "centre", room=hint.width
        )
        if not (board := self.board):
            canvas.text(
                "The map will be drawn once its faults are mended.",
                box.center,
                ASIDE.at(16),
                "centre",
            )
            return
        chart = self.ground.lay_out(board, box)
        self._places = {town: self.ground.frame.at(at) for town, at in chart.towns.items()}
        if self._held in self._places and self.tool == "move":
            self._places[self._held] = self._mouse
        with canvas.clipped(box):
            self.ground.draw(canvas)
            canvas.hot(
                "ground", box, self._press_ground, group="" if self.tool == "town" else "mouse"
            )
            seen = {
                town: at
                for town, at in self._places.items()
                if box.inflate(20, 20).collidepoint(at)
            }
            markings.draw_heat(canvas, self.heat if self.heated else {}, seen)
            markings.draw_roads(canvas, board, self._places, box)
            if self._from in self._places:
                canvas.line(self._places[self._from], self._mouse, BLUE, 2)
            self._draw_towns(canvas, board, seen)
            sound = self._desk.draft.last_sound
            taken = markings.draw_pieces(canvas, sound.scenario, seen) if sound else []
            self._unnamed = markings.draw_names(canvas, board, seen, box, taken)
        canvas.outline(box, SEPIA)

    def _draw_towns(self, canvas: Canvas, board: Board, seen: dict[str, Point]) -> None:
        desk, provinces = self._desk, [*board.provinces]
        faulty = {fault.key for fault in desk.draft.faults}
        for town, at in seen.items():
            canvas.hot(
                f"town:{town}",
                around(at, 2 * _REACH, 2 * _REACH),
                partial(self._press, town),
                group="towns",
            )
            canvas.circle(at, 10, WASHES[provinces.index(board.towns[town].province) % len(WASHES)])
            chosen = desk.page[:3] == (*TOWNS, town) or town == self._from
            if chosen or f"board.towns.{town}" in faulty:
                canvas.circle(at, 13, BLUE if chosen else ALARM, 3)
            canvas.art(sign_of(board, town), at, 19 if town == board.capital else 13.5)
