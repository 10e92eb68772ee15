"""Portrait medallions and woodcut vignettes, drawn alike on the map and in the panels."""

from functools import lru_cache

import pygame

from ...art.faces import colour_of, faces_of, portrait_drawing
from ...art.vignettes import is_woodcut, vignette_drawing
from ...scenario import Scenario
from ..ui import pictures, sprites
from ..ui.canvas import Box, Canvas, Point
from ..ui.theme import BRIGHT, GOLD, INK

WIDTH = 100 / 120  # of a medallion, to its height
_MASTER = 168  # pixels
_CUT = 360  # pixels across the vignette from which small ones are reduced
_OVAL = 'cx="50" cy="60" rx="{}" ry="{}"'


@lru_cache(maxsize=192)
def _medallion(portrait: str | pygame.Surface, colour: str, height: int) -> pygame.Surface:
    """Return a medallion. Small ones are reduced from one drawing, which is far quicker."""
    if height > _MASTER * 0.75:
        return _engraved(portrait, colour, height)
    size = max(1, round(height * WIDTH)), height
    return pygame.transform.smoothscale(_engraved(portrait, colour, _MASTER), size)


@lru_cache(maxsize=48)
def _engraved(portrait: str | pygame.Surface, colour: str, height: int) -> pygame.Surface:
    def sheet(elements: str) -> pygame.Surface:
        return sprites.rendered(elements, max(1, round(height * WIDTH)), height, "0 0 100 120")

    def oval(inset: float, paint: str) -> str:
        return f"<ellipse {_OVAL.format(50 - inset, 60 - inset)} {paint}/>"

    rim = 9 if height == _MASTER else 7  # a small one needs more of its colour
    ground = oval(2, f'fill="{BRIGHT}"')
    if isinstance(portrait, str):
        image = sheet(f'{ground}<g transform="translate(5 9) scale(.9)">{portrait}</g>')
    else:
        image = sheet(ground)
        within = image.get_rect().inflate(-height // 10, -height // 10)
        image.blit(pictures.cropped(portrait, (max(1, within.w), max(1, within.h))), within)
    # The rasteriser has no clipping paths.
    image.blit(sheet(oval(2, 'fill="#fff"')), special_flags=pygame.BLEND_RGBA_MULT)
    rings = ((rim / 2 + 1, INK, rim + 2), (rim / 2 + 1.4, colour, rim - 2), (rim + 1.4, GOLD, 1.6))
    paint = 'fill="none" stroke="{}" stroke-width="{}"'
    image.blit(sheet("".join(oval(inset, paint.format(*pen)) for inset, *pen in rings)))
    return image


def medallion(canvas: Canvas, scenario: Scenario, who: str, centre: Point, height: float) -> None:
    """Draw the portrait of anyone with a name, in an oval of his side's colour."""
    own = pictures.small_picture(scenario.people[who].portrait)
    in_oval(
        canvas, own or portrait_drawing(scenario, who), colour_of(scenario, who), centre, height
    )


def in_oval(
    canvas: Canvas, portrait: str | pygame.Surface, colour: str, centre: Point, height: float
) -> None:
    """Draw a picture, or SVG elements, as a medallion."""
    canvas.stamp(_medallion(portrait, colour, max(2, canvas.px(height))), centre)


def looks_like_another(scenario: Scenario, general: str) -> bool:
    faces = {n: g.portrait or faces_of(scenario).get(n, n) for n, g in scenario.generals.items()}
    return [*faces.values()].count(faces[general]) > 1


def prepare_vignette(scenario: Scenario, name: str, own: str | None = None) -> None:
    """Render a woodcut ahead of time, so that small copies are quick to draw."""
    if not pictures.small_picture(own) and is_woodcut(scenario, name):
        _cut(vignette_drawing(scenario, name, ""), _CUT)


@lru_cache(maxsize=64)
def _vignette(svg: str, width: int) -> pygame.Surface:
    if width > _CUT * 0.6:
        return _cut(svg, width)
    return pygame.transform.smoothscale(_cut(svg, _CUT), (width, max(1, round(width * 140 / 240))))


@lru_cache(maxsize=72)
def _cut(svg: str, width: int) -> pygame.Surface:
    return sprites.rendered(svg, width, round(width * 140 / 240), "0 0 240 140")


def vignette(
    canvas: Canvas, scenario: Scenario, name: str, box: Box, emblem: str, own: str | None = None
) -> None:
    """Fill `box` with the scenario's `own` picture, or the named one, or one for the emblem."""
    width = max(1, canvas.px(min(box.width, box.height * 240 / 140)))
    if picture := pictures.small_picture(own):
        size = width, max(1, round(width * 140 / 240))
        canvas.stamp(pictures.framed(picture, size, INK), box.center)
    elif svg := vignette_drawing(scenario, name, emblem):
        canvas.stamp(_vignette(svg, width), box.center)
