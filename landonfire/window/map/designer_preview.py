"""A scenario's board alone, as a picture for its designer."""

from pathlib import Path

import pygame

from ...atlas.projection import Frame, chart
from ...scenario import Scenario
from ..ui import sprites
from ..ui.canvas import Canvas
from .backdrop import Backdrop, Viewport
from .towns import TownLabels, draw_leader_line


def draw_board(scenario: Scenario, path: Path) -> None:
    pygame.font.init()
    # A board of many towns gets a larger sheet, so that its names still have room.
    side = 800 * max(1, (len(scenario.board.towns) / 60) ** 0.5)
    scale, flat = min(2, 4000 / side), chart(scenario.board)
    frame, size = flat.fit(side, side, margin=24), (round(side * scale),) * 2
    backdrop = Backdrop(
        scenario, Viewport(flat, Frame(*(each * scale for each in frame)), size, scale)
    )
    canvas = Canvas(backdrop.image, scale)
    towns = TownLabels(canvas, scenario, {town: frame.at(at) for town, at in flat.towns.items()})
    for town, at in towns.layout.towns.items():
        draw_leader_line(canvas, at, towns.label(town, (0, 0)))
        towns.draw_sign(canvas, town, at)
    for town in flat.towns:
        towns.draw_name(canvas, town, towns.label(town, (0, 0)), False)
    sprites.write_png(canvas.surface, path)
