"""95% intervals for a win rate, and for a difference between two on the same seeds."""

from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]

_Z_95 = NormalDist().inv_cdf(0.975)
Z_99 = NormalDist().inv_cdf(0.995)  # for 99%, where many things are tested at once


def wilson_interval(wins: float, games: float, z: float = _Z_95) -> Interval:
    if not games:
        return 0.0, 1.0
    centre, scale = wins + z**2 / 2, games + z**2
    spread = z * sqrt(wins * (games - wins) / games + z**2 / 4)
    low, high = (centre - spread) / scale, (centre + spread) / scale
    return low if wins else 0.0, high if wins < games else 1.0


def paired_interval(gained: int, lost: int, pairs: int, z: float = _Z_95) -> Interval:
    """Return Bonett and Price's interval, from the seeds that only one of two runs won.

    Adding one to each count keeps it honest when few seeds differ, or none.
    """
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    spread = z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(-1.0, up - down - spread), min(1.0, up - down + spread)
