"""A weighted pick as a roll of six-sided dice, which are read in order like digits."""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

_MOST_EXACT = 6**4
_FEW_AGAIN = Fraction(1, 3)  # more rolling again than this is worth a further die, up to three


class Rolls(NamedTuple):
    """So many of the throws fall to each town, in order. The rest are rolled again."""

    dice: int
    throws: Mapping[str, int]
    exact: bool

    def rows(self) -> list[tuple[str, str]]:
        """Return each range, such as `11–23`, with its town. The range to roll again has none."""
        spare = 6**self.dice - sum(self.throws.values())
        rows, start = [], 0
        for town, count in ({**self.throws, "": spare} if spare else self.throws).items():
            ends = dict.fromkeys(self._read(each) for each in (start, start + count - 1))
            rows.append(("–".join(ends), town))
            start += count
        return rows

    def _read(self, throw: int) -> str:
        return "".join(str(throw // 6**place % 6 + 1) for place in reversed(range(self.dice)))


def rolls_for(weights: Mapping[str, float]) -> Rolls:
    """Return a dice table for these weights, which is exact if four dice are enough."""
    shares = {town: Fraction(f"{weight:.9g}") for town, weight in weights.items() if weight > 0}
    scale = lcm(*(share.denominator for share in shares.values()))
    common = gcd(*(int(share * scale) for share in shares.values()))
    whole = {town: int(share * scale) // common for town, share in shares.items()}
    total = sum(whole.values())
    if total > max(_MOST_EXACT, len(whole)):
        return _rounded(shares)
    enough = [dice for dice in range(1, 6) if 6**dice >= total]
    again = {n: Fraction(6**n % total, 6**n) for n in enough if n <= max(3, enough[0])}
    dice = min(again, key=lambda n: (max(again[n], _FEW_AGAIN), n))
    return Rolls(dice, {town: n * (6**dice // total) for town, n in whole.items()}, True)


def _rounded(shares: Mapping[str, Fraction]) -> Rolls:
    """Round the weights to throws. Each town gets one, and the largest remainders get the rest."""
    dice = 4 if len(shares) <= 100 else 5
    spare, total = 6**dice - len(shares), sum(shares.values())
    over = {town: max(Fraction(), share / total * 6**dice - 1) for town, share in shares.items()}
    scale = spare / sum(over.values(), Fraction())
    due = {town: each * scale for town, each in over.items()}
    left = spare - sum(map(int, due.values()))
    lucky = set(sorted(due, key=lambda town: -(due[town] % 1))[:left])
    return Rolls(dice, {town: 1 + int(each) + (town in lucky) for town, each in due.items()}, False)
