"""The towns' signs and names."""

from collections.abc import Mapping

from pygame import Vector2

from ...atlas.svg_map import LAND, SEPIA
from ...scenario import Scenario
from ...scenario.board import Board
from ..ui.canvas import Box, Canvas, Point
from ..ui.theme import BRIGHT, CHAR, SMALL, STRONG, Style
from .layout import MapLayout, box_around, gap, nearest_in

_STRAYED = 14  # units from its town, beyond which a name is tied to it by a line
_ONE_LINE = 12  # letters


class TownLabels:
    def __init__(
        self, canvas: Canvas, scenario: Scenario, places: Mapping[str, Point], lettering: float = 1
    ) -> None:
        self._board = board = scenario.board
        self._styles: dict[str, Style] = {
            name: STRONG.at(12 * lettering) if town.city else SMALL.at(11.5 * lettering)
            for name, town in board.towns.items()
        }
        self._sizes = {name: 19 if name == board.capital else 13.5 for name in board.towns}
        self._lines = {name: _wrapped(town.name) for name, town in board.towns.items()}
        names = {
            name: (
                round(max(canvas.width_of(line, self._styles[name]) for line in lines)) + 3.0,
                11 * lettering * len(lines),
            )
            for name, lines in self._lines.items()
        }
        self.layout = MapLayout(places, self._sizes, names)

    def label(self, name: str, origin: Point) -> tuple[float, ...]:
        return tuple(self.layout.box(name, "name").move(origin))

    def draw_sign(self, canvas: Canvas, name: str, at: Point) -> None:
        canvas.art(sign_of(self._board, name), at, self._sizes[name])

    def draw_name(self, canvas: Canvas, name: str, edges: tuple[float, ...], burnt: bool) -> None:
        """Draw a town's name. That of a Pillaged town is charred, which reads without colour."""
        label, lines, style, halo = Box(edges), self._lines[name], self._styles[name], LAND
        if burnt:
            width, height = round(label.width + 1), round(label.height + 1)
            plate = f'<rect width="{width}" height="{height}" rx="2" fill="{CHAR}"/>'
            canvas.svg(plate, box_around(label.center, width, height), f"0 0 {width} {height}")
            style, halo = style.in_(BRIGHT), ""
        for number, line in enumerate(lines):
            y = label.top + label.height * (number + 0.5) / len(lines)
            canvas.text(line, (label.centerx, y), style, "centre", halo=halo)


def sign_of(board: Board, name: str) -> str:
    town = board.towns[name]
    if name == board.capital:
        return "capital"
    if town.city:
        return "city-port" if town.port else "city"
    return "port" if town.port else "town"


def draw_leader_line(canvas: Canvas, at: Point, edges: tuple[float, ...]) -> None:
    """Draw a dotted line to a name or a tag that has strayed from its town."""
    if (length := gap(box := Box(edges), at)) > _STRAYED:
        for along in range(6, int(length) + 2, 3):
            x, y = Vector2(at).move_towards(nearest_in(box, at), along)
            canvas.circle((x, y), 1.1, SEPIA)


def _wrapped(name: str) -> list[str]:
    """Break a long name into two lines, so that it can stay by its town."""
    breaks = [place + 1 for place, letter in enumerate(name[:-1]) if letter in " -"]
    if len(name) <= _ONE_LINE or not breaks:
        return [name]
    middle = min(breaks, key=lambda place: abs(2 * place - len(name)))
    return [name[:middle].rstrip(), name[middle:]]
