"""What the critic says, and how sure it must be to say it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...scenario.phrasing import listed
from ..intervals import Z_99, wilson_interval

_MOST_NAMED = 4
_MOST_TOLD = 8

# How much a finding matters: the game is no game, or is the worse for it, or has a loose end.
GRAVE, SERIOUS, MINOR = 80, 50, 20


@dataclass(frozen=True)
class Finding:
    """One flaw, or several of a kind. `key` locates the worst, and `also` the others."""

    kind: str
    key: str
    headline: str
    evidence: str
    advice: str
    weight: int = MINOR  # the heaviest comes first
    also: tuple[str, ...] = ()

    @property
    def gravity(self) -> str:
        return "grave" if self.weight >= GRAVE else "serious" if self.weight >= SERIOUS else "minor"


class Case(NamedTuple):
    """One of several things that have the same flaw."""

    key: str
    name: str
    evidence: str


def surely_under(count: int, of: int, share: float, games: int | None = None) -> bool:
    """Tell whether a share is below a mark beyond luck. The sample is at most `games` large."""
    size = of if games is None else min(of, games)
    return size > 0 and wilson_interval(min(1, count / of) * size, size, Z_99)[1] < share


def surely_over(count: int, of: int, share: float, games: int | None = None) -> bool:
    return surely_under(of - count, of, 1 - share, games)


def in_games(count: int, games: int) -> str:
    return f"{count:,} of {games:,} games" if count else f"none of {games:,} games"


def case_names(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return listed(list(names))


def grouped_finding(
    kind: str, cases: Iterable[Case], one: str, many: str, advice: str, weight: int
) -> Iterator[Finding]:
    """Yield one finding for all the cases, if any. `one` and `many` take their names at `{}`."""
    if found := list(cases):
        told = [case.evidence for case in found[:_MOST_TOLD]]
        if len(found) > _MOST_TOLD:
            told.append(f"{len(found) - _MOST_TOLD} more are alike.")
        headline = (one if len(found) == 1 else many).format(case_names([c.name for c in found]))
        first, *others = (case.key for case in found)
        yield Finding(kind, first, headline, " ".join(told), advice, weight, tuple(others))
