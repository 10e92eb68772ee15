"""Running totals of a batch. They hold counts, not games, so they do not grow with it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ..world.progress import Outcome
from .game_stats import Counts
from .intervals import Interval, paired_interval, wilson_interval
from .runs import GameResult, RunSpec


@dataclass
class Tally:
    """The totals of one run. Unfinished games are `problems`, and count in no rate or mean."""

    label: str
    spec: RunSpec
    settings: dict[str, object] = field(default_factory=dict)  # what a sweep varied
    endings: Counter[tuple[str, int]] = field(default_factory=Counter)  # by outcome and turn
    problems: dict[tuple[str, str], list[int]] = field(default_factory=dict)  # their seeds
    stats: Counts = field(default_factory=Counter)
    side: str = ""  # "A" or "B" in a comparison
    objectives: Counter[str] = field(default_factory=Counter)  # the games that each ended

    @property
    def full_label(self) -> str:
        return f"{self.side}: {self.label}" if self.side else self.label

    def add(self, result: GameResult) -> None:
        if result.finished:
            self.endings[result.outcome, result.turns] += 1
            self.stats.update(result.stats)
            self.objectives.update(filter(None, [result.objective]))
        else:
            self.problems.setdefault((result.outcome, result.problem), []).append(result.seed)

    @property
    def finished(self) -> int:
        return self.endings.total()

    @property
    def unfinished(self) -> int:
        return sum(map(len, self.problems.values()))

    @property
    def outcomes(self) -> list[Outcome]:
        """Return the outcomes that its scenario can have."""
        defeats = any(each.outcome == "defeat" for each in self.spec.scenario.objectives.values())
        return [outcome for outcome in Outcome if defeats or outcome != Outcome.DEFEAT]

    def count(self, outcome: str) -> int:
        return sum(games for (ended, _), games in self.endings.items() if ended == outcome)

    @property
    def win_rate(self) -> float | None:
        return self.count(Outcome.VICTORY) / self.finished if self.finished else None

    @property
    def interval(self) -> Interval:
        return wilson_interval(self.count(Outcome.VICTORY), self.finished)

    def lengths(self, outcome: str | None = None) -> Counter[int]:
        turns: Counter[int] = Counter()
        for (ended, turn), games in sorted(self.endings.items(), key=lambda each: each[0][1]):
            if outcome in (None, ended):
                turns[turn] += games
        return turns

    def mean_turns(self, outcome: str | None = None) -> float | None:
        turns = self.lengths(outcome)
        return sum(turn * games for turn, games in turns.items()) / turns.total() if turns else None

    def summary(self) -> dict[str, Any]:
        return {
            "games": self.finished + self.unfinished,
            "finished": self.finished,
            "outcomes": {str(outcome): self.count(outcome) for outcome in self.outcomes},
            "objectives": {name: self.objectives[name] for name in self.spec.scenario.objectives},
            "win_rate": self.win_rate,
            "win_rate_ci95": list(self.interval),
            "mean_turns": self.mean_turns(),
            "turns": {str(o): dict(self.lengths(o)) for o in self.outcomes},
            "problems": [
                {"seed": seed, "kind": kind, "message": message}
                for (kind, message), seeds in self.problems.items()
                for seed in seeds
            ],
            "bot": self.spec.bot,
            "learnt": dict(self.spec.answers),
        }


def quantile(counts: Counter[int], share: float) -> int:
    """Return the least value that this share of the counts does not exceed."""
    seen = 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= share * counts.total():
            break
    return value


@dataclass
class Difference:
    """How the second of two runs did against the first, on the seeds that both finished."""

    pairs: int = 0
    gained: int = 0
    lost: int = 0

    def add(self, first: GameResult, second: GameResult) -> None:
        if first.finished and second.finished:
            self.pairs += 1
            self.gained += second.won and not first.won
            self.lost += first.won and not second.won

    @property
    def size(self) -> float:
        return (self.gained - self.lost) / self.pairs if self.pairs else 0.0

    @property
    def interval(self) -> Interval:
        return paired_interval(self.gained, self.lost, self.pairs)

    @property
    def real(self) -> bool:
        low, high = self.interval
        return low > 0 or high < 0

    def verdict(self) -> str:
        low, high = (100 * end for end in self.interval)
        span = f"95% interval {low:+.1f} to {high:+.1f}"
        if not self.pairs:
            return "No seed was finished by both, so nothing can be said."
        if self.real:
            way = "more" if self.size > 0 else "less"
            return (
                f"The difference is real: B wins {abs(100 * self.size):.1f} points {way} often "
                f"than A ({span})."
            )
        if not (self.gained or self.lost):
            return f"No difference shows: A and B won exactly the same seeds ({span})."
        return (
            f"The difference of {100 * self.size:+.1f} points may be only luck ({span}). "
            "Four times the games would halve that interval."
        )

    def summary(self) -> dict[str, Any]:
        return {
            "pairs": self.pairs,
            "only_a_won": self.lost,
            "only_b_won": self.gained,
            "difference": self.size,
            "difference_ci95": list(self.interval),
            "real": self.real,
            "verdict": self.verdict(),
        }
