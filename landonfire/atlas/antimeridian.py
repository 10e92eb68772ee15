"""Join shapes that a world map splits at 180° or 0°, for a board that lies on the split."""

from collections import defaultdict
from collections.abc import Iterator
from math import floor

from ..scenario.globe import wrap_offset
from .coast import Shape
from .rings import Ring, extent, is_clockwise, shifted_east, sides

_IN_SIGHT = 45  # degrees of longitude from the centre
_ON_THE_CUT = 2e-4  # degrees. Some files stop at 179.9999.


def shapes_around(shapes: tuple[Shape, ...], lon: float) -> tuple[Shape, ...]:
    """Return the shapes moved next to a longitude, with their split halves joined."""
    placed = [shape._replace(rings=tuple(_rings_near(shape, lon))) for shape in shapes]
    for cut in (west := 180 * floor(lon / 180), west + 180):
        placed = _joined(placed, cut)
    return tuple(placed)


def _rings_near(shape: Shape, lon: float) -> Iterator[Ring]:
    """Yield the rings moved near `lon`. Holes follow their outline, and wide rings repeat."""
    steps: list[int] = []
    outer = bool(shape.rings) and is_clockwise(shape.rings[0])
    for ring in shape.rings:
        if shape.kind == "river" or not steps or is_clockwise(ring) == outer:
            west, east = extent(ring)
            step = wrap_offset((west + east) / 2, lon)
            others = (step - 360, step + 360)
            steps = [step, *(s for s in others if west - _IN_SIGHT < lon - s < east + _IN_SIGHT)]
        yield from (shifted_east(ring, step) for step in steps)


def _joined(shapes: list[Shape], cut: float) -> list[Shape]:
    """Join the rings along a cut, and give them to the first shape of their kind or province."""
    shores: dict[int, list[Ring]] = defaultdict(list)
    first: dict[tuple[str, str], int] = {}
    whole: list[list[Ring]] = [[] for _ in shapes]
    for place, (kind, name, rings) in enumerate(shapes):
        for ring in rings:
            if kind != "river" and (parts := _off_the_cut(ring, cut)):
                label = (name or str(place)) if kind == "province" else ""
                shores[first.setdefault((kind, label), place)] += parts
            else:
                whole[place].append(ring)
    return [
        shape._replace(rings=(*whole[place], *_linked(shores[place])))
        for place, shape in enumerate(shapes)
    ]


def _off_the_cut(ring: Ring, cut: float) -> list[Ring]:
    """Return the open lines left once the ring's sides along the cut are removed, if any are."""
    west, east = extent(ring)
    if min(abs(west - cut), abs(east - cut)) > _ON_THE_CUT:
        return []
    lines = [[ring[0]]]
    for a, b in sides(ring):
        if max(abs(a[0] - cut), abs(b[0] - cut)) <= _ON_THE_CUT:
            lines.append([])
        lines[-1].append(b)
    if len(lines) == 1:
        return []
    lines[0] = lines.pop() + lines[0][1:]
    return [tuple(line) for line in lines if len(line) > 1]


def _linked(lines: list[Ring]) -> Iterator[Ring]:
    """Chain open lines into rings, pairing their ends with their starts from south to north."""
    ends, starts = (sorted(range(len(lines)), key=lambda n: lines[n][at][1]) for at in (-1, 0))
    following = dict(zip(ends, starts, strict=True))
    for line in range(len(lines)):
        points: list[tuple[float, float]] = []
        while line in following:
            points += lines[line]
            line = following.pop(line)
        if points:
            yield tuple(points)
