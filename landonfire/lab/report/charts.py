"""The page's charts. Runs that are shown together share their axes."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...world.progress import Outcome
from ..tallies import Tally, quantile
from ..variations import Variation
from .plotting import Axis, Dot, Figure, LegendEntry, ticks

# Okabe and Ito's colours, which stay apart with red-green colour blindness.
_PALETTE = ("#0072b2", "#d55e00", "#e69f00", "#009e73", "#cc79a7", "#555555", "#56b4e9")
COLOURS = dict(zip(Outcome, _PALETTE, strict=False))

_DASHES = ("none", "8 4", "2 3", "10 3 2 3")
_DOTTED = "1 4"
_FEW_GAMES = 0.02  # a turn that a smaller share of games reach is left off
_MOST_LABELS = 9  # that fit under a chart on a telephone

_percent = "{:.0%}".format


def lengths(tally: Tally, *beside: Tally) -> Figure:
    runs = [(each.lengths(), each.finished) for each in (tally, *beside)]
    first, last = min(min(turns) for turns, _ in runs), max(max(turns) for turns, _ in runs)
    top = 1.05 * max(max(turns.values()) / games for turns, games in runs)
    chart = Figure(
        "Share of games that end on each turn",
        Axis(first - 0.7, last + 0.7, ticks(first, last, 15, least=1), "last turn"),
        Axis(0, top, ticks(0, top, 6, _percent, least=0.01)),
    )
    below: dict[int, float] = defaultdict(float)
    for outcome in filter(tally.count, tally.outcomes):
        chart.legend.append(LegendEntry(outcome, COLOURS[outcome]))
        for turn, games in tally.lengths(outcome).items():
            share = games / tally.finished
            tip = f"{outcome} on turn {turn}: {share:.1%}"
            chart.bar(turn, below[turn], below[turn] + share, COLOURS[outcome], tip)
            below[turn] += share
    return chart


def _spread(tally: Tally, measure: str) -> dict[int, list[int]]:
    """Return, for each turn, the 10th, 50th and 90th percentiles of a measure."""
    by_turn: dict[int, Counter[int]] = defaultdict(Counter)
    for key, games in tally.stats.items():
        if key[0] == "tension" and key[2] == measure:
            by_turn[int(key[1])][int(key[3])] = games
    return {
        turn: [quantile(by_turn[turn], share) for share in (0.1, 0.5, 0.9)]
        for turn in sorted(by_turn)
        if by_turn[turn].total() >= _FEW_GAMES * tally.finished
    }


def _limit(tally: Tally, measure: str) -> int:
    scenario = tally.spec.scenario
    bands = max(faction.bands for faction in scenario.factions.values())
    return {"markers": scenario.endings.markers, "bands": bands}.get(measure, 0)


def _panel(tallies: Sequence[Tally], measure: str, title: str, colours: Sequence[str]) -> Figure:
    spreads = [_spread(tally, measure) for tally in tallies]
    limits = [_limit(tally, measure) for tally in tallies]
    last = max(2, *(max(spread, default=0) for spread in spreads))
    top = 1.08 * max(1, *limits, *(high for spread in spreads for *_, high in spread.values()))
    chart = Figure(
        title,
        Axis(1, last, ticks(1, last, 7, least=1), "turn"),
        Axis(0, top, ticks(0, top, 7, least=1)),
    )
    for spread, limit, colour, dashes in zip(spreads, limits, colours, _DASHES, strict=False):
        low, middle, high = ([(turn, each[n]) for turn, each in spread.items()] for n in range(3))
        chart.areas.append(chart.trace([*low, *reversed(high)], colour))
        chart.lines.append(chart.trace(middle, colour, dashes))
        if limit:
            ink = colour if len(set(limits)) > 1 else _PALETTE[5]
            chart.lines.append(chart.trace([(1, limit), (last, limit)], ink, _DOTTED))
    if len(tallies) > 1:
        chart.legend += map(LegendEntry, "AB", colours, _DASHES)
    return chart


def tension(*tallies: Tally) -> list[Figure]:
    """Chart the pressure turn by turn, for one run or for two laid over each other."""
    panels = (
        ("markers", "Pillaged towns", _PALETTE[1]),
        ("bands", "Bands of the largest faction", _PALETTE[3]),
        ("regiments", f"Regiments of the {tallies[0].spec.scenario.sides.british}", _PALETTE[0]),
    )
    return [
        _panel(tallies, measure, title, _PALETTE if len(tallies) > 1 else [colour])
        for measure, title, colour in panels
    ]


def _along(variation: Variation) -> tuple[Axis, list[float]]:
    """Return an axis for a varied key, and the place of each value on it."""
    values = variation.values
    if variation.numeric:
        places = [float(str(value)) for value in values]
        marks = [(place, f"{place:g}") for place in places]
        if len(marks) > _MOST_LABELS:
            marks = ticks(min(places), max(places), _MOST_LABELS)
    else:
        places, every = list(map(float, range(len(values)))), 1 + (len(values) - 1) // _MOST_LABELS
        marks = [(place, str(values[int(place)])[:24]) for place in places[::every]]
    margin = 0.06 * (max(places) - min(places)) or 1
    return Axis(min(places) - margin, max(places) + margin, marks, variation.key), places


def curve(tallies: Sequence[Tally], variations: Sequence[Variation]) -> Figure:
    """Chart the win rate along the first varied key, with a line for each value of the second."""
    first, *second = variations
    axis, places = _along(first)
    chart = Figure("Win rate, with its 95% interval", axis, Axis(0, 1, ticks(0, 1, 5, _percent)))
    lines: dict[str, list[tuple[float, Tally]]] = defaultdict(list)
    for tally in tallies:
        if tally.finished:
            label = f"{second[0].key}={tally.settings[second[0].key]}" if second else ""
            lines[label].append((places[first.values.index(tally.settings[first.key])], tally))
    for place, (label, line) in enumerate(lines.items()):
        colour, dashes = _PALETTE[place % len(_PALETTE)], _DASHES[place % len(_DASHES)]
        aside = (place - (len(lines) - 1) / 2) * min(4, 24 / len(lines))
        line.sort(key=lambda each: each[0])
        chart.lines.append(chart.trace([(x, t.win_rate or 0) for x, t in line], colour, dashes))
        for x, tally in line:
            y, low, high = map(chart.down, (tally.win_rate or 0, *tally.interval))
            tip = f"{tally.label}: {tally.win_rate:.1%}"
            chart.dots.append(Dot(axis.at(x), y, low, high, colour, tip, aside))
        if label:
            chart.legend.append(LegendEntry(label, colour, dashes))
    return chart
