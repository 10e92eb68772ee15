"""The map with its pieces, and what the chosen general can do on it."""

from functools import partial
from itertools import pairwise
from math import dist

from pygame import Vector2

from ...atlas.chart import Frame, chart
from ...rules.forecast.outlook import french_roads
from ...rules.view import Army, Invader, View
from ...world import reports as r
from .. import pieces
from ..canvas import Box, Canvas, Point
from ..table import Table
from ..theme import BLUE, BRIGHT, EMBER, GOLD, GREEN, INK, SCARLET, STRONG
from .backdrop import Backdrop
from .layout import BAND, around, band_places, cost_place, flag_place
from .tips import french_tip, general_tip, town_tip

MOST_ZOOM = 4
_TONES = {"good": GREEN, "bad": SCARLET, "french": BLUE}


class Board:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._chart = chart(table.scenario.board)
        self._zoom, self._pan = 1.0, Vector2()
        self._made_for: object = None
        self._flags_for: object = None
        self._flags: dict[str, Box] = {}
        self.box = Box()

    def zoom(self, steps: float, about: Point) -> None:
        zoom = min(MOST_ZOOM, max(1, self._zoom * 1.25**steps))
        anchor = Vector2(about) - self.box.center
        pan, self._pan = anchor - (anchor - self._pan) * zoom / self._zoom, Vector2()
        self._zoom = zoom
        self.pan((pan.x, pan.y))

    def pan(self, by: Point) -> None:
        x, y = Vector2(self.box.size) * (self._zoom - 1) / 2
        pan = self._pan + by
        self._pan = Vector2(max(-x, min(x, pan.x)), max(-y, min(y, pan.y)))

    def _frame(self) -> Frame:
        fit, box, zoom = self._chart.fit(*self.box.size, margin=9), self.box, self._zoom
        origin = (Vector2(fit.x, fit.y) - Vector2(box.size) / 2) * zoom + box.center + self._pan
        return Frame(fit.scale * zoom, origin.x, origin.y)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.box = canvas.map = box
        wanted = (canvas.surface.get_size(), tuple(box), self._zoom, tuple(self._pan))
        if wanted != self._made_for:
            self._backdrop = Backdrop(canvas, box, self._table.scenario, self._chart, self._frame())
            self._made_for, self._at = wanted, self._backdrop.places
        canvas.surface.blit(self._backdrop.image, canvas.pixels(box))
        view = self._table.playback.shown
        with canvas.clipped(box.inflate(-8, -8)):
            self._fires(canvas, view)
            if town := self._table.spotlight:
                canvas.circle(self._at[town], 27, EMBER, 2.5)
            self._roads(canvas, view)
            self._reach(canvas)
            self._flames(canvas, view)
            self._backdrop.draw_towns(canvas)
            self._rebels(canvas, view)
            self._costs(canvas)
            self._armies(canvas, view)
            self._spotlight(canvas)

    def _fires(self, canvas: Canvas, view: View) -> None:
        for town, bands in view.bands.items():
            canvas.art("glow", self._at[town], 26 + 11 * min(4, len(bands)), fill="#f5a623")
        for town in view.pillaged:
            canvas.art("glow", self._at[town], 84, fill="#d9381a")

    def _roads(self, canvas: Canvas, view: View) -> None:
        for name in view.french:
            for a, b in french_roads(view, name):
                _arrows(canvas, self._at[a], self._at[b], BLUE)
        table = self._table
        route = table.reach.get(canvas.pointed.removeprefix("town:"))
        if route and not table.waiting and route.orders[-1].verb in ("move", "sail", "retreat"):
            stops = [view.generals[table.chosen].town, *(order.town for order in route.orders)]
            for order, (a, b) in zip(route.orders, pairwise(stops), strict=True):
                if order.verb != "sail":
                    canvas.line(self._at[a], self._at[b], SCARLET, 3)
                _arrows(canvas, self._at[a], self._at[b], SCARLET)

    def _reach(self, canvas: Canvas) -> None:
        table = self._table
        for town in self._backdrop.names:
            at = self._at[town]
            click, tip = partial(table.click_town, town), partial(town_tip, table, town)
            pointed = canvas.hot(f"town:{town}", around((at[0], at[1] - 1), 34, 38), click, tip)
            if town in table.reach and not table.waiting:
                radius = 13 if pointed or table.aim or table.asked == "retreat" else 8.3
                canvas.circle(at, radius, GOLD)
                canvas.circle(at, radius, "#a07a22", 0.7)

    def _costs(self, canvas: Canvas) -> None:
        table = self._table
        for town, route in {} if table.waiting else table.reach.items():
            if route.orders[-1].verb in ("move", "sail"):
                bands = len(table.playback.shown.bands.get(town, ()))
                at = cost_place(self._at[town], bands, list(self._backdrop.names.values()))
                canvas.circle(at, 5.8, "#fff3c4")
                canvas.circle(at, 5.8, "#a07a22", 0.7)
                canvas.text(str(route.cost), at, STRONG.at(10.5).in_("#6b4708"), "centre")

    def _flames(self, canvas: Canvas, view: View) -> None:
        for town in view.pillaged:
            x, y = self._at[town]
            canvas.art(
                "flame",
                (x, y - (19 if town in view.bands else 13)),
                30 if town in view.bands else 21,
            )

    def _rebels(self, canvas: Canvas, view: View) -> None:
        table = self._table
        for town in view.garrisons:
            x, y = self._at[town]
            canvas.art("garrison", (x - 13, y - 1), 14, INK, SCARLET)
        for town, bands in view.bands.items():
            for band, at in zip(bands, band_places(self._at[town], len(bands)), strict=True):
                pieces.band(canvas, view.scenario, band.faction, at, BAND)
        for town in () if table.waiting else table.outlook.pillage:
            x, y = self._at[town]
            canvas.art("warning", (x, y - 25), 14)

    def _place_flags(self, view: View) -> dict[str, Box]:
        stacks: dict[str, list[str]] = {}
        armies: list[Army | Invader] = [*view.french.values(), *view.generals.values()]
        for army in armies:
            if army.town:
                stacks.setdefault(army.town, []).append(army.id)
        wanted = (self._made_for, stacks, view.bands, view.pillaged)
        if wanted != self._flags_for:
            taken = [around(at, 20) for at in self._at.values() for _ in range(3)]
            taken += [around((x + 12, y + 1), 13) for x, y in self._at.values()]
            taken += self._backdrop.names.values()
            for town, bands in view.bands.items():
                taken += [around(at, BAND) for at in band_places(self._at[town], len(bands))] * 3
            taken += [around((self._at[t][0], self._at[t][1] - 17), 20, 28) for t in view.pillaged]
            width, height = pieces.FLAG
            self._flags_for, self._flags = wanted, {}
            for town, names in stacks.items():
                rows = len(names) if len(names) < 3 else -(-len(names) // 2)
                size = width * -(-len(names) // rows), height * rows
                stack = flag_place(self._at[town], size, taken, self._at.values())
                taken += [stack.inflate(3, 3)] * 4
                for place, name in enumerate(names):
                    corner = stack.left + place // rows * width, stack.top + place % rows * height
                    self._flags[name] = Box(corner, pieces.FLAG)
        return self._flags

    def _armies(self, canvas: Canvas, view: View) -> None:
        table, playback = self._table, self._table.playback
        moving = playback.beat.reports[0] if playback.beat else None
        flags = []
        stacks: dict[Point, list[Box]] = {}
        for name, place in self._place_flags(view).items():
            town = (view.generals.get(name) or view.french[name]).town
            assert town
            foot, box = Vector2(self._at[town]), place
            if isinstance(moving, r.Moved | r.FrenchMarched) and name == _mover(moving):
                behind = (self._at[moving.origin] - foot) * (1 - playback.progress(canvas.now))
                foot, box = foot + behind, place.move(behind)
            stacks.setdefault((foot.x, foot.y), []).append(box)
            flags.append((name, box))
        for at, boxes in stacks.items():
            _pole(canvas, Vector2(at), boxes[0].unionall(boxes))
        for name, box in flags:
            if army := view.generals.get(name):
                label = f"{pieces.initials(view.scenario, name)}{army.strength}"
                if chosen := name == table.chosen and not table.waiting:
                    canvas.fill(box.inflate(3, 2), INK, 2)
                pieces.standard(canvas, view.scenario, box, label, chosen=chosen)
                tip = partial(general_tip, view, name)
                canvas.hot(f"flag:{name}", box, partial(table.choose, name), tip)
            else:
                pieces.french_flag(canvas, view.scenario, box, str(view.french[name].regiments))
                click = partial(table.click_town, view.french[name].town or "")
                canvas.hot(f"flag:{name}", box, click, partial(french_tip, view, name))

    def _spotlight(self, canvas: Canvas) -> None:
        playback = self._table.playback
        beat = playback.beat
        if beat and beat.town and not isinstance(beat.reports[0], r.Moved):
            radius = 44 - 20 * min(1, 2.5 * playback.progress(canvas.now))
            canvas.circle(self._at[beat.town], radius, _TONES.get(beat.tone, EMBER), 2.5)


def _mover(report: r.Moved | r.FrenchMarched) -> str:
    return report.general if isinstance(report, r.Moved) else report.expedition


def _pole(canvas: Canvas, foot: Vector2, flags: Box) -> None:
    """Tie a stack of flags to its town."""
    flags = flags.inflate(-6, -6)
    top = max(flags.left, min(flags.right, foot.x)), max(flags.top, min(flags.bottom, foot.y))
    start = foot.move_towards(top, 7)
    canvas.line((start.x, start.y), top, BRIGHT, 4)
    canvas.line((start.x, start.y), top, INK, 2)
    canvas.circle((foot.x, foot.y), 7.5, INK, 1.6)


def _arrows(canvas: Canvas, a: Point, b: Point, colour: str) -> None:
    """A line of chevrons from one town to the next."""
    length = dist(a, b)
    ahead = (Vector2(b) - a) / max(1, length)
    for along in range(14, int(length) - 5, 9):
        tip = ahead * along + a
        for side in (-1, 1):
            wing = tip - ahead.rotate(38 * side) * 5.5
            canvas.line((wing.x, wing.y), (tip.x, tip.y), colour, 1.8)
