"""The parts of the map that no order changes: the engraving, the lettering and the ornaments."""

from collections.abc import Iterable
from random import Random

import pygame

from ...atlas.chart import Chart, Frame
from ...atlas.engraving import LAND, SEPIA, base_map
from ...scenario import Scenario
from .. import sprites
from ..canvas import Box, Canvas, Point
from ..theme import ASIDE, BRIGHT, HEADING, INK, PAPER, SMALL, STRONG, TITLE, Style
from .layout import around, name_places

_NAME = SMALL.at(11.5)
_CITY = STRONG.at(12)


def name_style(scenario: Scenario, town: str) -> Style:
    return _CITY if scenario.board.towns[town].city else _NAME


class Backdrop:
    """The map for one size and one frame."""

    def __init__(self, canvas: Canvas, box: Box, scenario: Scenario, chart: Chart, frame: Frame):
        self.scenario, self.box, self.frame = scenario, box, frame
        self.places: dict[str, Point] = {town: frame.at(at) for town, at in chart.towns.items()}
        near = {t: at for t, at in self.places.items() if box.inflate(80, 80).collidepoint(at)}
        towns = scenario.board.towns
        widths = {t: canvas.width_of(towns[t].name, name_style(scenario, t)) for t in near}
        self.names = name_places(near, widths)
        self._taken = [*self.names.values(), *(around(at, 44) for at in near.values())]
        land = (shape for shape in chart.shapes if shape.kind == "land")
        self._shore = [frame.at(point) for shape in land for ring in shape.rings for point in ring]

        area, scale = canvas.pixels(box), canvas.scale
        pixels = Frame(frame.scale * scale, frame.x * scale - area.x, frame.y * scale - area.y)
        engraving = sprites.rendered(base_map(chart, pixels, *area.size, pen=scale), *area.size)
        sheet = Canvas(canvas.surface.copy(), scale=scale)
        sheet.surface.blit(engraving, area)
        with sheet.clipped(box):
            self._ornaments(sheet)
        _age(sheet.surface.subsurface(area))
        sheet.outline(box.inflate(-6, -6), SEPIA, 0.8)
        self.image = sheet.surface.subsurface(area).copy()

    def _room(self, size: Point, spots: Iterable[Point]) -> Box | None:
        """A place by the frame, as shares of its width and height, that covers least land."""
        inner = self.box.inflate(-32 - size[0], -32 - size[1])
        boxes = (
            around((inner.left + x * inner.width, inner.top + y * inner.height), *size)
            for x, y in spots
        )
        free = [box for box in boxes if box.collidelist(self._taken) < 0]
        best = min(free, key=lambda box: sum(map(box.collidepoint, self._shore)) // 8, default=None)
        self._taken += [best.inflate(10, 10)] if best else []
        return best

    def _ornaments(self, canvas: Canvas) -> None:
        """Each is drawn only where the board leaves room for it."""
        scenario = self.scenario
        if cartouche := self._room((196, 74), [(0, 0), (1, 0), (0, 1), (1, 1)]):
            canvas.fill(cartouche, PAPER, 10)
            canvas.outline(cartouche, SEPIA, 1.6, 10)
            canvas.outline(cartouche.inflate(-8, -8), SEPIA, 0.6, 7)
            x, y = cartouche.center
            size = min(28, 28 * 174 / canvas.width_of(scenario.title, TITLE.at(28)))
            top = y - 11 * bool(scenario.subtitle)
            canvas.text(scenario.title, (x, top), TITLE.at(max(16, size)), "centre", room=176)
            canvas.text(scenario.subtitle, (x, y + 17), ASIDE.at(14), "centre", room=176)
        if key := self._room((210, 46), [(1, 1), (0, 1), (1, 0), (0, 0)]):
            canvas.fill(key, PAPER, 4)
            canvas.outline(key, SEPIA, 0.8, 4)
            signs = ("town", "port", "city", "capital", "flame", "warning")
            labels = ("Town", "Port", "City", "Capital", "Pillaged", "At risk")
            for place, (sign, label) in enumerate(zip(signs, labels, strict=True)):
                x, y = key.left + 14 + place % 3 * 68, key.top + 13 + place // 3 * 20
                canvas.art(sign, (x, y), 13, INK, BRIGHT)
                canvas.text(label, (x + 10, y), _NAME)
        if rose := self._room((92, 92), [(x, y) for y in (0.17, 0.5, 0.8) for x in (0, 1)]):
            canvas.art("compass", (rose.centerx, rose.centery + 7), 76, SEPIA, LAND)
            canvas.text("N", (rose.centerx, rose.top + 8), HEADING.at(14).in_(SEPIA), "centre")

    def draw_towns(self, canvas: Canvas) -> None:
        board = self.scenario.board
        for name, label in self.names.items():
            town, at = board.towns[name], self.places[name]
            if name == board.capital:
                canvas.art("capital", at, 19)
            elif town.city:
                canvas.art("city-port" if town.port else "city", at, 13.5)
            else:
                canvas.art("port" if town.port else "town", at, 13)
            canvas.text(
                town.name, label.center, name_style(self.scenario, name), "centre", halo=LAND
            )


def _age(paper: pygame.Surface) -> None:
    """Mottle the paper, and darken it toward the edges."""
    grain = Random(1798)
    stains = pygame.Surface((24, 28))
    for x in range(24):
        for y in range(28):
            edge = max(0, 3 - min(x, y, 23 - x, 27 - y))
            dark = grain.random() * 7 + edge * edge * 2.2
            stains.set_at((x, y), [round(255 - dark * share) for share in (0.6, 1, 1.6)])
    stains = pygame.transform.smoothscale(stains, paper.get_size())
    paper.blit(stains, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
