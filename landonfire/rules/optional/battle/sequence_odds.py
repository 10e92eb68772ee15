"""The odds of a battle under combat-sequence, volley by volley, for one order of losses."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ....scenario.value_types import FrozenDict
from ....world.components import ELITE
from ...core.odds import hit_chances
from ..arms import ARMS, ARTILLERY

_NEGLIGIBLE = 1e-6
_MOST_ROUNDS = 200
# The chance of each count of losses so far, British and French.
LossChances = dict[tuple[int, int], float]


class FrenchFire(NamedTuple):
    """A French army."""

    dice: tuple[tuple[int, ...], ...]  # of each arm, after each count of losses
    ships: int
    hit_on: int


@lru_cache(maxsize=4096)
def _british_hits(regular: int, elite: int, hit_on: int) -> tuple[float, ...]:
    chances = [0.0] * (regular + elite + 1)
    for some, a in enumerate(hit_chances(regular, hit_on)):
        for more, b in enumerate(hit_chances(elite, max(1, hit_on - 1))):
            chances[some + more] += a * b
    return tuple(chances)


def _round(
    field: LossChances, ours: tuple[str, ...], extra: int, foe: FrenchFire, defending: bool
) -> LossChances:
    strength, theirs = len(ours), len(foe.dice)
    volleys = [(False, -1)]
    volleys += [
        (british, arm) for arm in range(len(ARMS)) for british in (defending, not defending)
    ]
    for british, arm in volleys:
        after: LossChances = defaultdict(float)
        for (lost, felled), chance in field.items():
            if lost == strength or felled == theirs or chance < _NEGLIGIBLE:
                after[lost, felled] += chance
            elif british:
                left, kind = ours[lost:], ARMS[arm]
                dice = left.count(kind) + extra * (kind == ARTILLERY)
                for hits, share in enumerate(
                    _british_hits(dice, left.count(ELITE + kind), foe.hit_on)
                ):
                    after[lost, min(theirs, felled + hits)] += chance * share
            else:
                dice = foe.ships if arm < 0 else foe.dice[felled][arm]
                for hits, share in enumerate(hit_chances(dice, 6)):
                    after[min(strength, lost + hits), felled] += chance * share
        field = after
    return field


@lru_cache(maxsize=2048)
def sequence_odds(
    ours: tuple[str, ...], extra: int, foes: tuple[FrenchFire, ...], defending: bool
) -> tuple[Mapping[tuple[int, int], float], float, int]:
    """Return the `ends`, `next_round` and `at_risk` of BattleOdds.

    `ours` are the kinds of the British regiments, the first to fall first.
    """
    strength, ends = len(ours), defaultdict[tuple[int, int], float](float)
    first = _round({(0, 0): 1.0}, ours, extra, foes[0], defending)
    next_round = sum(chance for (_, felled), chance in first.items() if felled == len(foes[0].dice))
    at_risk = round(sum(lost * chance for (lost, _), chance in first.items()))
    entering: LossChances = {(0, 0): 1.0}
    for place, foe in enumerate(foes):
        waiting = sum(len(later.dice) for later in foes[place:])
        field, entering = entering, defaultdict(float)
        for _ in range(_MOST_ROUNDS):
            fought, field = _round(field, ours, extra, foe, defending), {}
            for (lost, felled), chance in fought.items():
                if felled == len(foe.dice):
                    entering[lost, 0] += chance
                elif lost == strength:
                    ends[0, waiting - felled] += chance
                elif chance >= _NEGLIGIBLE:
                    field[lost, felled] = chance
            if not field:
                break
    for (lost, _), chance in entering.items():
        ends[strength - lost, 0] += chance
    total = sum(ends.values())
    return FrozenDict({end: c / total for end, c in sorted(ends.items()) if c}), next_round, at_risk
