"""The shapes of a chart, for a template to draw.

They are placed in hundredths of its size, so it stretches while its lettering does not.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil, floor, log10
from typing import NamedTuple

Tick = tuple[float, str]


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Sequence[Tick]
    label: str = ""

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)


def ticks(
    low: float,
    high: float,
    most: int,
    form: Callable[[float], str] = "{:g}".format,
    least: float = 0,
) -> list[Tick]:
    """Return round numbers from `low` to `high`, in at most `most` steps of at least `least`."""
    rough = max((high - low) / most, least) or 1
    unit = 10.0 ** floor(log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough * (1 - 1e-9))
    places = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
    return [(place * step, form(place * step)) for place in places]


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    tip: str


class Trace(NamedTuple):
    points: str
    colour: str
    dashes: str = "none"


class Dot(NamedTuple):
    x: float
    y: float
    low: float
    high: float
    colour: str
    tip: str
    aside: float  # pixels, so that the intervals of several lines do not hide each other


class LegendEntry(NamedTuple):
    """A line of the legend. With no `dashes`, it is for a bar."""

    label: str
    colour: str
    dashes: str = ""


@dataclass
class Figure:
    title: str
    x: Axis
    y: Axis
    bars: list[Bar] = field(default_factory=list)
    areas: list[Trace] = field(default_factory=list)
    lines: list[Trace] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    legend: list[LegendEntry] = field(default_factory=list)

    def down(self, y: float) -> float:
        return round(100 - self.y.at(y), 2)

    def trace(
        self, points: Iterable[tuple[float, float]], colour: str, dashes: str = "none"
    ) -> Trace:
        return Trace(" ".join(f"{self.x.at(x)},{self.down(y)}" for x, y in points), colour, dashes)

    def bar(self, x: float, low: float, high: float, colour: str, tip: str) -> None:
        left, right, top = self.x.at(x - 0.4), self.x.at(x + 0.4), self.down(high)
        width, height = round(right - left, 2), round(self.down(low) - top, 2)
        self.bars.append(Bar(left, top, width, height, colour, tip))
