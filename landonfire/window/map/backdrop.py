"""The parts of the map that no order changes: the engraving, the provinces and the ornaments."""

from collections.abc import Callable, Iterable
from itertools import chain, product
from math import hypot, prod
from random import Random
from statistics import fmean
from typing import NamedTuple

import pygame

from ...atlas.projection import Chart, Frame
from ...atlas.svg_map import LAND, SEA, SEPIA, WASHES, base_map, land_mask, road_map, sketch
from ...scenario import Scenario
from ..ui import pictures, sprites
from ..ui.canvas import Box, Canvas, Point
from ..ui.theme import ASIDE, HEADING, INK, PAPER, TITLE
from .key import draw_key, key_sizes, signs_of
from .layers.click_mode_buttons import BUTTONS_SIZE
from .layers.lighting import Lighting, LitMaps
from .layers.stack_painter import BERTH
from .layout import box_around, gap

_OUTWARD = sorted(product(range(-204, 205, 12), repeat=2), key=lambda step: hypot(*step))
_PALED = 0.25
_KEPT_PIXELS = 3_000_000  # The most pixels that the cached backdrops may hold together.


class Viewport(NamedTuple):
    """A view of the chart at one size in pixels. `pen` is the pixels to one unit of its art."""

    chart: Chart
    frame: Frame
    size: tuple[int, int]
    pen: float

    def engraved(self) -> pygame.Surface:
        """Render the finished map. This is slow, but safe to run on another thread."""
        svg = base_map(self.chart, self.frame, *self.size, self.pen, engraved=True)
        return self._pictured(sprites.rendered(svg, *self.size), pictures.large_picture)

    def sketched(self) -> pygame.Surface:
        svg = sketch(self.chart, self.frame, *self.size, self.pen)
        return self._pictured(sprites.rendered(svg, *self.size), pictures.small_picture)

    def _pictured(
        self, ground: pygame.Surface, read: Callable[[str], pygame.Surface | None]
    ) -> pygame.Surface:
        """Lay any picture that the board has over the land, paled so that pieces stand out."""
        if (own := self.chart.picture) and (picture := read(own.path)):
            (left, top), (right, bottom) = map(self.frame.at, (own.north_west, own.south_east))
            box, canvas = Box(left, top, right - left, bottom - top), Canvas(ground, 1)
            seen = box.clip(canvas.box.inflate(20, 20))
            canvas.fill(seen.clip(canvas.box), LAND)
            pictures.stretch(picture, ground, box)
            canvas.veil(seen, LAND, _PALED)
            canvas.outline(seen, SEPIA, self.pen)
            ground.blit(sprites.rendered(road_map(self.chart, self.frame, self.pen), *self.size))
        return ground


class Backdrop:
    def __init__(
        self,
        scenario: Scenario,
        viewport: Viewport,
        ground: pygame.Surface | None = None,
        *,
        ornaments: bool = True,
    ) -> None:
        """`ground` is the rendered map. If none is given, it is rendered now."""
        chart, frame, size, pen = viewport
        self._scenario, self._frame = scenario, frame
        self._island = bool(chart.islands)
        self.image, self._land = pygame.Surface(size), pygame.Surface(size)
        self.image.blit(ground or viewport.engraved())
        self._land.blit(sprites.rendered(land_mask(chart, frame, *size), *size))
        self._light = LitMaps(self.image, self._land)
        canvas, units = Canvas(self.image, pen), Frame(*(each / pen for each in frame))
        self._box, self._pen, self._units = canvas.box, pen, units
        self.desk = (1.0, 1.0)  # the corner that is kept for the map's buttons
        self._berths: dict[tuple[str, ...], dict[bool, Point]] = {}
        self._places = places = {town: units.at(at) for town, at in chart.towns.items()}
        self._taken = [box_around((x, y - 6), 70, 54) for x, y in places.values()]
        land = (shape for shape in chart.shapes if shape.kind == "land")
        self._shore = [units.at(point) for shape in land for ring in shape.rings for point in ring]
        if ornaments:
            self._ornaments(canvas, compass=not chart.picture)
            if not chart.picture:  # which has its own lettering
                self._provinces(canvas, places)
        _age(self.image)
        canvas.outline(canvas.box.inflate(-6, -6), SEPIA, 0.8)

    def lit(self, lighting: Lighting) -> pygame.Surface:
        return self._light.picture(lighting)

    def berth(self, *ports: str, overland: bool = False) -> Point:
        """Return where a fleet lies off the last port, in kilometres, clear of other fleets."""
        if overland not in (known := self._berths.setdefault(ports, {})):
            taken, (x, y) = self._taken.copy(), self._places[ports[-1]]
            for count in range(1, len(ports)):
                earlier = self.berth(*ports[:count], overland=overland)
                taken.append(box_around(self._units.at(earlier), *BERTH))
            taken += [
                box_around(at, 130, 50) for at in self._places.values()
            ]  # room for their tags
            inner = self._box.inflate(-12, -12)
            boxes = (box_around((x + dx, y + dy), *BERTH) for dx, dy in _OUTWARD)
            free = [box for box in boxes if inner.contains(box) and box.collidelist(taken) < 0]
            anywhere = free[0] if free else box_around((x, y - 60), *BERTH).clamp(inner)
            fitting = (box for box in free if self._afloat(box.inflate(-20, -16)) != overland)
            best = next(fitting, anywhere)
            scale, left, top = self._units
            known[overland] = (best.centerx - left) / scale, (best.centery - top) / scale
        return known[overland]

    def _afloat(self, box: Box) -> bool:
        across = [box.left + box.width * step / 7 for step in range(8)]
        down = box.top, box.centery, box.bottom
        pixels = ((int(x * self._pen), int(y * self._pen)) for x in across for y in down)
        return not any(self._land.get_at(pixel).r for pixel in pixels)

    def stretched(self, frame: Frame, size: tuple[int, int], lighting: Lighting) -> pygame.Surface:
        """Return a quick, blurred copy for another frame, to show while the map is moving."""
        ratio, draft = self._frame.scale / frame.scale, pygame.Surface(size)
        x, y = self._frame.x - frame.x * ratio, self._frame.y - frame.y * ratio
        part = self.image.get_rect().clip(x, y, size[0] * ratio, size[1] * ratio)
        draft.fill(SEA if self._island else LAND)
        enlarged = pygame.transform.scale_by(self.lit(lighting).subsurface(part), 1 / ratio)
        draft.blit(enlarged, ((part.x - x) / ratio, (part.y - y) / ratio))
        return draft

    def _provinces(self, canvas: Canvas, places: dict[str, Point]) -> None:
        """Name each province where it hides nothing, at sea if the board is an island."""
        board, inner = self._scenario.board, self._box.inflate(-24, -24)

        for place, (province, name) in enumerate(board.provinces.items()):
            own = [places[t] for t, town in board.towns.items() if town.province == province]
            if not own or len(board.provinces) > 12:
                continue
            ink = pygame.Color(WASHES[place % len(WASHES)]).lerp(INK, 0.72)
            style, (x, y) = HEADING.at(16).in_(ink.hex[:7]), map(fmean, zip(*own, strict=True))
            width = canvas.width_of(name, style)
            boxes = (box_around((x + dx, y + dy), width + 8, 22) for dx, dy in _OUTWARD)
            free = [b for b in boxes if inner.contains(b) and b.collidelist(self._taken) < 0]
            for box in chain((b for b in free if self._afloat(b) == self._island), free):
                nearest = min(places, key=lambda town: gap(box, places[town]))
                if board.towns[nearest].province == province:
                    halo = "" if self._afloat(box) else LAND
                    canvas.text(name, box.center, style, "centre", halo=halo)
                    self._taken.append(box)
                    break

    def _room(self, size: Point, spots: Iterable[Point]) -> Box | None:
        """Claim the free spot that covers least land. Spots are shares of the frame's size."""
        inner = self._box.inflate(-28 - size[0], -28 - size[1])
        boxes = (
            box_around((inner.left + x * inner.width, inner.top + y * inner.height), *size)
            for x, y in spots
        )
        free = [box for box in boxes if box.collidelist(self._taken) < 0]
        best = min(free, key=lambda box: sum(map(box.collidepoint, self._shore)) // 8, default=None)
        if best:
            self._taken.append(best.inflate(10, 10))
        return best

    def _ornaments(self, canvas: Canvas, *, compass: bool) -> None:
        """Draw the title, the key and the compass, each only if the board leaves room for it."""
        scenario = self._scenario
        if cartouche := self._room((186, 70), [(0, 0), (1, 0), (0, 1), (1, 1)]):
            canvas.fill(cartouche, PAPER, 10)
            canvas.outline(cartouche, SEPIA, 1.6, 10)
            canvas.outline(cartouche.inflate(-8, -8), SEPIA, 0.6, 7)
            x, y = cartouche.center
            size = min(27, 27 * 162 / max(1, canvas.width_of(scenario.title, TITLE.at(27))))
            top = y - 10 * bool(scenario.subtitle)
            canvas.text(scenario.title, (x, top), TITLE.at(max(15, size)), "centre", room=168)
            canvas.text(scenario.subtitle[:80], (x, y + 16), ASIDE.at(14), "centre", room=168)
        if desk := self._room(BUTTONS_SIZE, [(1, 1), (0, 1), (1, 0), (0, 0)]):
            self.desk = round(desk.centerx / self._box.w), round(desk.centery / self._box.h)
        spots = [(x, y) for y in (0.22, 0.5, 1, 0) for x in (0, 1)]
        if key := next(filter(None, (self._room(s, spots) for s in key_sizes(scenario))), None):
            draw_key(canvas, scenario, key)
        spots = [(x, y) for y in (0.8, 0.17, 0.5) for x in (1, 0)]
        if compass and (rose := self._room((92, 92), spots)):
            canvas.art("compass", (rose.centerx, rose.centery + 7), 76, SEPIA, LAND)
            canvas.text("N", (rose.centerx, rose.top + 8), HEADING.at(14).in_(SEPIA), "centre")


_kept: dict[object, Backdrop] = {}  # the latest last


def _key(scenario: Scenario, viewport: Viewport) -> object:
    return viewport, scenario.title, scenario.subtitle, tuple(signs_of(scenario))


def is_cached(scenario: Scenario, viewport: Viewport) -> bool:
    return _key(scenario, viewport) in _kept


def whole_board(scenario: Scenario, viewport: Viewport, ground: pygame.Surface | None) -> Backdrop:
    """Return the backdrop of the whole board, which is cached for the next game on it."""
    key = _key(scenario, viewport)
    _kept[key] = backdrop = _kept.pop(key, None) or Backdrop(scenario, viewport, ground)
    while len(_kept) > 1 and sum(prod(each.image.size) for each in _kept.values()) > _KEPT_PIXELS:
        del _kept[next(iter(_kept))]
    return backdrop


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
