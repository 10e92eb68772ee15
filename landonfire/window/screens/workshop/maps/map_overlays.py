"""What is drawn over the editor's ground: heat, roads, the opening pieces and the towns' names."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from .....atlas.roads import road
from .....atlas.svg_map import LAND, SEPIA
from .....scenario import Scenario
from .....scenario.board import Board
from ....map import piece_drawing
from ....map.layout import box_around
from ....ui.canvas import Box, Canvas, Point
from ....ui.theme import BRIGHT, EMBER, INK, SMALL, STRONG
from ....ui.widgets import split_columns

_GLOW = "".join(f'<circle r="{r}" fill="{EMBER}" opacity=".2"/>' for r in (10, 8, 6, 4))
_PIECES = 5  # straight ones, of a road's curve


def draw_heat(canvas: Canvas, heat: Mapping[str, int], seen: dict[str, Point]) -> None:
    for town, at in seen.items():
        if (tenths := heat.get(town, 0)) > 1:
            width = round(14 + 4.6 * tenths)
            canvas.svg(_GLOW, box_around(at, width, width), "-10 -10 20 20")


def draw_roads(canvas: Canvas, board: Board, places: dict[str, Point], box: Box) -> None:
    """Draw the roads bent as in the game, so that one which passes too near a town shows it."""
    for links, width in ((board.roads, 1.3), (board.highways, 2.8)):
        for a, b in links:
            way = road(a, b, places[a], places[b])
            for ends in pairwise(way.at(step / _PIECES) for step in range(_PIECES + 1)):
                if box.clipline(*ends):
                    canvas.line(*ends, SEPIA, width)


def draw_pieces(canvas: Canvas, scenario: Scenario, seen: dict[str, Point]) -> list[Box]:
    """Draw the set-up's pieces in a row over their town, and return the space taken."""
    starts = {name: each.at or scenario.board.capital for name, each in scenario.generals.items()}
    rows = []
    for town, (x, y) in seen.items():
        generals = [name for name, at in starts.items() if at == town]
        bands = [*Counter(scenario.setup.bands.get(town, {})).elements()]
        marks = ["flame"] if town in scenario.setup.pillaged else []
        if any(each.ports.get(town) for each in scenario.expeditions.values()):
            marks.append("flag")
        if not (count := len(generals) + len(bands) + len(marks)):
            continue
        # Bands may overlap in a crowded row, but initials must be read.
        labels = [piece_drawing.initials(scenario, general) for general in generals]
        widths = [9 + 8 * len(label) for label in labels]
        others = min(90, 17 * (count - len(generals)))
        rows.append(row := box_around((x, y - 19), sum(widths) + others, 16))
        left = row.left
        for label, width in zip(labels, widths, strict=True):
            piece_drawing.general_flag(canvas, scenario, Box(left, row.top, width - 1, 15), label)
            left += width
        rest = split_columns(Box(left, row.top, others, 16), max(1, count - len(generals)), 0)
        cells = (box_around(cell.center, 16, 15) for cell in rest)
        for faction, cell in zip(bands, cells, strict=False):
            piece_drawing.band(canvas, scenario, faction, cell.center, 16)
        for mark, cell in zip(marks, cells, strict=False):
            if mark == "flag":
                piece_drawing.french_flag(canvas, scenario, cell.inflate(0, -4))
            else:
                canvas.art(mark, cell.center, 17, INK, BRIGHT)
    return rows


def draw_names(
    canvas: Canvas, board: Board, seen: dict[str, Point], box: Box, taken: list[Box]
) -> set[str]:
    """Draw the towns' names, and return the towns whose names have no room at this zoom."""
    unnamed = set(seen)
    taken = taken + [box_around(at, 20, 20) for at in seen.values()]
    for town, (x, y) in seen.items():
        spec = board.towns[town]
        style = STRONG.at(12.5) if spec.city else SMALL.at(12)
        width = canvas.width_of(spec.name, style)
        beside = (0, 17), (width / 2 + 12, 0), (-width / 2 - 12, 0), (0, -17)
        for label in (box_around((x + dx, y + dy), width, 13) for dx, dy in beside):
            if label.collidelist(taken) < 0 and box.contains(label):
                canvas.text(spec.name, label.center, style, "centre", halo=LAND)
                taken.append(label)
                unnamed.remove(town)
                break
    return unnamed
