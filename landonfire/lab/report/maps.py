"""Heat maps: where bands rise, and where towns are Pillaged."""

from base64 import b64encode
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from ...atlas.projection import chart
from ...atlas.rings import Point
from ...atlas.svg_map import base_map
from ..runs import RunSpec
from ..tallies import Tally

WIDTH, HEIGHT = 520, 680
_LARGEST = 19


class Spot(NamedTuple):
    name: str
    x: float
    y: float
    heat: float  # as a share of the hottest town's
    each_game: float

    @property
    def radius(self) -> float:
        return _LARGEST * sqrt(self.heat)


@lru_cache(maxsize=8)
def _ground(spec: RunSpec) -> tuple[str, dict[str, Point]]:
    flat = chart(spec.scenario.board)
    frame = flat.fit(WIDTH, HEIGHT, margin=22)
    drawn = base_map(flat, frame, WIDTH, HEIGHT, pen=0.6)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">{drawn}</svg>'
    address = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return address, {town: frame.at(at) for town, at in flat.towns.items()}


def map_under_heat(tally: Tally) -> str:
    return _ground(tally.spec)[0]


def heat_spots(tally: Tally, what: str, *beside: Tally) -> list[Spot]:
    """Return every town, the hottest first, on the same scale as the runs beside it."""
    places, towns = _ground(tally.spec)[1], tally.spec.scenario.board.towns
    counts = {town: tally.stats["town", town, what] for town in towns}
    hottest = max(
        run.stats["town", town, what] / run.finished
        for run in (tally, *beside)
        for town in run.spec.scenario.board.towns
    )
    most = hottest * tally.finished or 1
    return [
        Spot(towns[town].name, *places[town], count / most, count / tally.finished)
        for town, count in sorted(counts.items(), key=lambda each: -each[1])
    ]
