"""A map of the world is cut at 180°, or at 0°. A board that lies on the cut needs it closed."""

from collections import defaultdict
from collections.abc import Iterator
from math import floor

from ..scenario.globe import turns_to
from .coast import Shape
from .rings import Ring, extent, is_clockwise, moved, sides

_IN_SIGHT = 45  # degrees of longitude from the centre
_ON_THE_CUT = 2e-4  # degrees. Some files stop at 179.9999.


def around(shapes: tuple[Shape, ...], lon: float) -> tuple[Shape, ...]:
    """These shapes as they lie on both sides of a longitude, with their cut halves joined."""
    placed = [shape._replace(rings=tuple(_brought(shape, lon))) for shape in shapes]
    for cut in (west := 180 * floor(lon / 180), west + 180):
        placed = _joined(placed, cut)
    return tuple(placed)


def _brought(shape: Shape, lon: float) -> Iterator[Ring]:
    """A hole goes with the ring before it. What spans the world may be seen on both sides."""
    steps: list[int] = []
    outer = bool(shape.rings) and is_clockwise(shape.rings[0])
    for ring in shape.rings:
        if shape.kind == "river" or not steps or is_clockwise(ring) == outer:
            west, east = extent(ring)
            step = turns_to((west + east) / 2, lon)
            others = (step - 360, step + 360)
            steps = [step, *(s for s in others if west - _IN_SIGHT < lon - s < east + _IN_SIGHT)]
        yield from (moved(ring, step) for step in steps)


def _joined(shapes: list[Shape], cut: float) -> list[Shape]:
    """The first shape of a kind to be cut takes all the joined rings. Provinces are kept apart."""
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
    """The open lines that are left without its sides along the cut; none, if it has none there."""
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
    """Their ends and their starts are paired from south to north."""
    ends, starts = (sorted(range(len(lines)), key=lambda n: lines[n][at][1]) for at in (-1, 0))
    following = dict(zip(ends, starts, strict=True))
    for line in range(len(lines)):
        points: list[tuple[float, float]] = []
        while line in following:
            points += lines[line]
            line = following.pop(line)
        if points:
            yield tuple(points)
