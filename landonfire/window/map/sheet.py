"""A scenario's board alone, as a picture for its designer."""

from pathlib import Path

import pygame

from ...atlas.chart import chart
from ...scenario import Scenario
from .. import sprites
from ..canvas import Canvas
from .backdrop import Backdrop


def draw_board(scenario: Scenario, path: Path) -> None:
    pygame.font.init()
    # A board of many towns gets a larger sheet, so that its names still have room.
    side = 800 * max(1, (len(scenario.board.towns) / 60) ** 0.5)
    scale = min(2, 4000 / side)
    canvas = Canvas(pygame.Surface((side * scale, side * scale)), scale=scale)
    flat = chart(scenario.board)
    backdrop = Backdrop(canvas, canvas.box, scenario, flat, flat.fit(*canvas.box.size, margin=24))
    canvas.surface.blit(backdrop.image)
    backdrop.draw_towns(canvas)
    sprites.write_png(canvas.surface, path)
