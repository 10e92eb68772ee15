"""Estimate the win rate everywhere on a grid, from the few points that have been played.

It is a Gaussian process on the log-odds: a steep straight line along each axis, since more of
a thing mostly helps or mostly harms, and a gentler bend for where that is not so.
"""

from collections.abc import Sequence
from math import dist, exp, log, sqrt
from operator import mul
from statistics import NormalDist

GridPoint = tuple[float, ...]  # each from -1 to 1

# How far the log-odds may be expected to stray: at the middle, by a line, and by the bend.
_LEVEL, _SLOPE, _BEND = 2.0, 3.0, 0.5
_REACH = 0.8  # of the bend
_GAMES = 200  # behind a rate, for its noise
_NORMAL = NormalDist()


def _clamped(rate: float) -> float:
    return min(max(rate, 1 / _GAMES), 1 - 1 / _GAMES)


def log_odds(rate: float) -> float:
    return log(_clamped(rate) / (1 - _clamped(rate)))


def noise(rate: float) -> float:
    """Return the variance of a measured rate's log-odds."""
    return 1 / (_GAMES * _clamped(rate) * (1 - _clamped(rate)))


def nearness(a: GridPoint, b: GridPoint) -> float:
    return exp(-dist(a, b) / _REACH)


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return float(sum(map(mul, a, b)))


def _covariance(a: GridPoint, b: GridPoint) -> float:
    return _LEVEL**2 + _SLOPE**2 * _dot(a, b) + _BEND**2 * nearness(a, b)


class WinRateModel:
    def __init__(self, rates: Sequence[tuple[GridPoint, float]]) -> None:
        self._points: list[GridPoint] = []
        self._factor: list[list[float]] = []  # Cholesky's, a row for each point
        self._surprises: list[float] = []
        for point, rate in rates:
            row = self._row(point)
            spread = sqrt(_covariance(point, point) + noise(rate) - _dot(row, row))
            self._surprises.append((log_odds(rate) - _dot(row, self._surprises)) / spread)
            self._factor.append([*row, spread])
            self._points.append(point)

    def _row(self, point: GridPoint) -> list[float]:
        row: list[float] = []
        for known, factors in zip(self._points, self._factor, strict=True):
            row.append((_covariance(point, known) - _dot(row, factors)) / factors[-1])
        return row

    def gain(self, point: GridPoint, aim: float, miss: float) -> float:
        """Return how much nearer to `aim` than `miss` a point is expected to come, in log-odds."""
        row = self._row(point)
        mean, spread = _dot(row, self._surprises), sqrt(_covariance(point, point) - _dot(row, row))

        def excess(level: float) -> float:
            z = (mean - level) / spread
            return spread * (_NORMAL.pdf(z) + z * _NORMAL.cdf(z))

        return max(0, excess(aim - miss) - 2 * excess(aim) + excess(aim + miss))
