"""From playouts to chances, each with its doubt.

A whole game is slow, and its result is all or nothing. So most forks are played for one turn and
then guessed at. The whole games correct those guesses, and count for more the more there are.
"""

from collections.abc import Iterable, Sequence
from math import hypot, sqrt
from statistics import fmean, linear_regression
from typing import NamedTuple

from .playouts import Playout

_GUESS_ERROR = 0.04  # by which a sound guess may miss, however many forks it is made on
_BLIND_ERROR = 0.12  # and more, where the guesses tell nothing of the results
_GAP_ERROR = 0.3  # and this share of any difference that they find
_UNTIL_SHOWN = [(0.2, 0.2), (0.8, 0.8)] * 10  # Guesses are taken as sound until games say not.
# The variance of one guess, and of one game about its guess, before any have been seen.
_GUESS_VARIANCE, _RESULT_VARIANCE = 0.03, 0.3


class Estimate(NamedTuple):
    value: float
    error: float  # the standard error

    @property
    def doubt(self) -> float:
        """The margin that holds the truth about 19 times in 20."""
        return 2 * self.error

    @property
    def is_clear(self) -> bool:
        return abs(self.value) > self.doubt

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, self.error)


def total(parts: Iterable[Estimate]) -> Estimate:
    found = list(parts)
    return Estimate(sum(each.value for each in found), hypot(*(each.error for each in found)))


def _variance_of_mean(values: Sequence[float], expected: float) -> float:
    """Return it with one made-up value added, so that a few that agree do not seem certain."""
    mean = fmean(values)
    return (expected + sum((each - mean) ** 2 for each in values)) / len(values) ** 2


class Estimator:
    """It first fits the guesses to the results, since they know nothing of the level."""

    def __init__(self, playouts: Iterable[Playout]) -> None:
        tried = [(p.guess, float(p.won)) for p in playouts if p.whole and not p.decided]
        guesses, results = zip(*tried, *_UNTIL_SHOWN, strict=True)
        self._slope, self._intercept = linear_regression(guesses, results)
        self._error = _GUESS_ERROR + _BLIND_ERROR * min(1, max(0, 1 - self._slope))

    def _guess(self, playout: Playout) -> float:
        fitted = self._intercept + self._slope * playout.guess
        return playout.guess if playout.decided else min(1, max(0, fitted))

    def chance(self, playouts: Sequence[Playout]) -> Estimate:
        """Return the chance of winning from the position that these were played from."""
        guesses = [self._guess(each) for each in playouts]
        misses = [p.won - g for p, g in zip(playouts, guesses, strict=True) if p.whole]
        found = _corrected(guesses, misses, 1.8 * self._error * _open_share(playouts))
        return found._replace(value=min(0.99, max(0.01, found.value)))

    def gain(self, ours: Sequence[Playout], theirs: Sequence[Playout]) -> Estimate:
        """Return how much better the first position is. Each pair of forks had the same seed."""
        pairs = list(zip(ours, theirs, strict=True))
        gaps = [self._guess(a) - self._guess(b) for a, b in pairs]
        misses = [a.won - b.won - gap for (a, b), gap in zip(pairs, gaps, strict=True) if a.whole]
        error = hypot(self._error, _GAP_ERROR * fmean(gaps))
        return _corrected(gaps, misses, error * _open_share([*ours, *theirs]))


def _open_share(playouts: Sequence[Playout]) -> float:
    return fmean(not each.decided for each in playouts)


def _corrected(guesses: Sequence[float], misses: Sequence[float], error: float) -> Estimate:
    """Return the mean guess, moved by as much of the mean miss as its sample can be trusted for."""
    trust = error**2 / (error**2 + _variance_of_mean(misses, _RESULT_VARIANCE)) if misses else 0
    variance = _variance_of_mean(guesses, _GUESS_VARIANCE) + (1 - trust) * error**2
    return Estimate(fmean(guesses) + trust * fmean(misses or [0]), sqrt(variance))
