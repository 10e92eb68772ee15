"""Draw the base map as SVG: sea, coast, provinces, terrain and roads, with no lettering."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from math import dist
from random import Random

from .projection import Chart, Frame
from .provinces import provinces
from .rings import Point, Ring
from .roads import Road, road
from .scenery import Area, scenery

SEA = "#a9c0b6"
LAND = "#f1e5c4"
FOREIGN = "#d6ceb0"
SEPIA = "#5b4229"
WATER_LINE = "#46696b"
WASHES = ("#d98c7a", "#8fb06c", "#e3b84f", "#8fa3bd", "#b68fb8", "#7fb8ac")

# How far each water-line stands from the coast, and how strongly it is inked.
_WATER_LINES = ((13.0, 0.2), (8.5, 0.3), (5.0, 0.45), (2.3, 0.7))
_RIVER = "#5f8a90"


def _outline(rings: Iterable[Ring], frame: Frame, grain: float) -> str:
    """Return SVG path data, skipping points within `grain` pixels of the last one kept."""
    parts, least = [], grain / frame.scale
    for ring in rings:
        kept = [last := ring[0]]
        for point in ring:
            if dist(point, last) >= least:
                kept.append(last := point)
        if len(kept) > 2:
            parts.append("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in map(frame.at, kept)) + "Z")
    return "".join(parts)


def _path(
    data: str, fill: str = "none", stroke: str = "none", width: float = 0, more: str = ""
) -> str:
    return f'<path d="{data}" fill="{fill}" stroke="{stroke}" stroke-width="{width:.2f}" {more}/>'


def _coast(chart: Chart, frame: Frame, height: int, pen: float) -> Iterator[str]:
    # A water-line is a broad stroke of ink along the coast, all but covered by one of sea.
    for reach, strength in _WATER_LINES:
        shore = _outline(chart.rings("land", "foreign"), frame, pen * (1 + reach / 2.2))
        yield _path(shore, "none", WATER_LINE, 2 * reach * pen, f'stroke-opacity="{strength}"')
        yield _path(shore, "none", SEA, (2 * reach - 1.3) * pen)
    yield _path(_outline(chart.rings("foreign"), frame, 1.5 * pen), FOREIGN, SEPIA, 0.6 * pen)
    land = _outline(chart.rings("land"), frame, 1.2 * pen)
    shadow = f'opacity=".45" transform="translate({1.3 * pen:.1f} {1.5 * pen:.1f})"'
    yield _path(land, "#24403f", more=shadow)
    yield _path(land, LAND)
    yield from _provinces(chart, frame, height, pen)
    yield _path(land, "none", "#43301c", 1.05 * pen)


def _lines(lines: Iterable[Iterable[Point]]) -> str:
    return "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in line) for line in lines)


def _drawn_provinces(chart: Chart, frame: Frame, pen: float) -> Iterator[str]:
    drawn = [shape for shape in chart.shapes if shape.kind == "province"]
    for place, province in enumerate(drawn):
        wash, border = WASHES[place % len(WASHES)], _outline(province.rings, frame, 2 * pen)
        yield _path(border, wash, wash, 2.6 * pen, 'fill-opacity=".11" stroke-opacity=".4"')


def _provinces(chart: Chart, frame: Frame, height: int, pen: float) -> Iterator[str]:
    """Tint each province, as the coast file outlines it or else around its towns."""
    if any(shape.kind == "province" for shape in chart.shapes):
        yield from _drawn_provinces(chart, frame, pen)
        return
    land = chart.rings("land")
    row = max(1, pen)
    rows = range(int(-frame.y / row) - 1, int((height - frame.y) / row) + 2)
    ashore = Area(land, frame, row, rows)

    def on_land(lines: list[Ring]) -> str:
        def dry(at: Point) -> bool:
            return not land or ashore.holds(at[0], round((at[1] - frame.y) / row))

        parts = (part for line in lines for part in groupby(map(frame.at, line), dry))
        return _lines(points for kept, points in parts if kept)

    for place, province in enumerate(provinces(chart).values()):
        if land:
            # The window's rasteriser has no clipping paths, so the tint is laid in strips.
            ground = "".join(
                f"M{a:.1f} {frame.y + (line - 0.5) * row:.2f}H{b:.1f}v{row:.2f}H{a:.1f}Z"
                for line, a, b in ashore.shared(Area(province.patches, frame, row, rows))
            )
        else:
            ground = _outline(province.patches, frame, 0)
        wash = WASHES[place % len(WASHES)]
        yield _path(ground, wash, more='fill-opacity=".17"')
        yield _path(on_land(province.outline), "none", wash, 3.2 * pen, 'stroke-opacity=".4"')
    borders = [line for province in provinces(chart).values() for line in province.borders]
    dots = f'stroke-dasharray="{0.2 * pen:.2f} {2.8 * pen:.2f}" stroke-opacity=".6"'
    yield _path(on_land(borders), "none", SEPIA, 1.1 * pen, dots)


def _river_lines(chart: Chart, frame: Frame, pen: float) -> list[list[Point]]:
    """Return each river's line with its corners rounded, and its long straights bent."""
    courses = []
    for line in chart.rings("river"):
        chance, points = Random(len(line)), [frame.at(line[0])]
        for x, y in map(frame.at, line[1:]):
            (ax, ay), aside = points[-1], chance.uniform(-0.2, 0.2)
            if (length := dist((ax, ay), (x, y))) > 8 * pen:
                points.append(((ax + x) / 2 + (y - ay) * aside, (ay + y) / 2 - (x - ax) * aside))
            if length > pen:
                points.append((x, y))
        cut = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        courses.append([points[0], *cut, points[-1]])
    return courses


def _rivers(courses: Iterable[list[Point]], pen: float) -> Iterator[str]:
    """Draw each river in four stretches, which broaden toward its mouth."""
    for course in courses:
        for part in range(4):
            reach = course[len(course) * part // 4 : len(course) * (part + 1) // 4 + 1]
            yield _path(_lines([reach]), "none", _RIVER, (0.7 + 0.4 * part) * pen)


def _roads(chart: Chart, frame: Frame, links: Iterable[tuple[str, str]]) -> list[Road]:
    return [road(a, b, frame.at(chart.towns[a]), frame.at(chart.towns[b])) for a, b in links]


def _ruled_sea(width: int, height: int, pen: float) -> str:
    rules = "".join(f"M0 {y}.5H{width}" for y in range(0, height, max(3, round(2.6 * pen))))
    return _path(rules, "none", WATER_LINE, 1, 'stroke-opacity=".2"')


def land_mask(chart: Chart, frame: Frame, width: int, height: int) -> str:
    """Return SVG elements that are white on the board's own land, and black elsewhere."""
    land = chart.rings("land")
    ground = f'<rect width="{width}" height="{height}" fill="{"#000" if land else "#fff"}"/>'
    return ground + _path(_outline(land, frame, 2), "#fff")


def sketch(chart: Chart, frame: Frame, width: int, height: int, pen: float) -> str:
    """Return SVG elements of only the land and its roads, which are quick to draw."""
    land = chart.rings("land")
    ways = _roads(chart, frame, chart.board.roads + chart.board.highways)
    return (
        f'<rect width="{width}" height="{height}" fill="{SEA if land else LAND}"/>'
        + _path(_outline(land, frame, 2 * pen), LAND, SEPIA, pen)
        + _path("".join(way.data() for way in ways), "none", SEPIA, 1.25 * pen)
    )


def base_map(
    chart: Chart, frame: Frame, width: int, height: int, pen: float, *, engraved: bool = False
) -> str:
    """Return SVG elements that fill `width` by `height`. A fine line is `pen` pixels wide.

    `engraved` adds the scenery and rules the sea, which would crowd a small chart of figures.
    """
    has_coast = chart.has_coast
    parts = [f'<rect width="{width}" height="{height}" fill="{SEA if has_coast else LAND}"/>']
    if engraved and has_coast:
        parts.append(_ruled_sea(width, height, pen))
    parts += (_coast if has_coast else _provinces)(chart, frame, height, pen)
    courses = _river_lines(chart, frame, pen)
    parts += _rivers(courses, pen)
    parts.append(_path(_outline(chart.rings("lake"), frame, 1), SEA, "#3f6166", 0.7 * pen))
    if engraved:
        clear = [point for course in courses for point in course]
        for way in _roads(chart, frame, chart.board.roads + chart.board.highways):
            steps = min(200, 1 + int(dist(way.start, way.end) / (3 * pen)))
            clear += [way.at(step / steps) for step in range(steps)]
        parts += scenery(chart, frame, (width, height), pen, clear)
    return _rounded(parts) + road_map(chart, frame, pen)


def road_map(chart: Chart, frame: Frame, pen: float) -> str:
    """Return SVG elements of only the roads, to lay over a picture."""
    minor, major = (
        "".join(way.data() for way in _roads(chart, frame, links))
        for links in (chart.board.roads, chart.board.highways)
    )
    parts = [_path(minor + major, "none", LAND, 3.6 * pen, 'stroke-opacity=".7"')]
    parts.append(_path(minor, "none", "#6f4c2b", 1.25 * pen))
    parts += [_path(major, "none", SEPIA, 2.9 * pen), _path(major, "none", "#e9cf94", 1.4 * pen)]
    return _rounded(parts)


def _rounded(parts: list[str]) -> str:
    return f'<g stroke-linejoin="round" stroke-linecap="round">{"".join(parts)}</g>'
