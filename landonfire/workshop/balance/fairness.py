"""Make it fair: a search of the marked numbers for a win rate."""

from collections.abc import Generator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from ...lab.batches import play
from ...lab.intervals import Interval
from ...lab.learning import Learner
from ...lab.runs import MOST_TURNS, RunSpec
from ...lab.tallies import Tally
from ...lab.tuning import search
from ...lab.variations import Variation
from ...lab.workers import Workers
from ...scenario import BadFile
from ...scenario.faults import Key, dotted_key
from ...scenario.files.documents import Document
from ...scenario.loading import scenario_from
from ..document.keys import put, value_at
from ..document.schema_slots import slot_at
from ..forms.number_entry import nudged
from .live import BOT

TRIES = 16
GAMES = 400
CLOSE = 0.03  # to the target, at which the search ends
_FIRST_SEED = 1_000_000  # so that the live figures, which follow, are of other games
_FIRST_LOOK = 30  # games, after which a try that is plainly wide is dropped
_REACH = 4  # steps each way


class Candidate(NamedTuple):
    values: Mapping[Key, Any]
    games: int
    win_rate: float
    interval: Interval

    def apply(self, document: Document) -> None:
        for key, value in self.values.items():
            put(document, key, value)


class FairnessSearch:
    def __init__(self, document: Document, marked: Sequence[Key], target: float = 0.5) -> None:
        self.target, self._document = target, document
        self.tries: tuple[Candidate, ...] = ()
        self.playing = 0  # games so far, of the try in hand
        self.done = False  # set it to stop the search
        self._learner = Learner(by_story=True)
        self._keys = {dotted_key(key): key for key in marked}
        self.present = {key: self._present(key) for key in marked}

    def _present(self, key: Key) -> Any:
        slot, value = slot_at(self._document, key), value_at(self._document, key)
        return slot.default if slot and value is None else value

    def _range(self, key: Key) -> tuple[object, ...]:
        slot = slot_at(self._document, key)
        assert slot
        steps = range(-_REACH, _REACH + 1)
        return tuple(dict.fromkeys(nudged(slot, self.present[key], step) for step in steps))

    @property
    def best(self) -> Candidate | None:
        """The nearest to the target, of those that were played out if any was."""
        return min(
            (each for each in self.tries if self.done or each.games == GAMES),
            key=lambda t: (t.games < GAMES, abs(t.win_rate - self.target)),
            default=None,
        )

    def job(self, workers: Workers) -> Generator[None]:
        variations = [Variation(name, self._range(key)) for name, key in self._keys.items()]
        # What it is now comes first, so that nothing is proposed that does no better.
        now = {name: self.present[key] for name, key in self._keys.items()}
        tries = search(variations, partial(self._rate, workers), self.target, TRIES, 0, start=now)
        try:
            for _ in tries:
                best = self.best
                close = best and best.games == GAMES and abs(best.win_rate - self.target) <= CLOSE
                if self.done or close:
                    break
                yield
        finally:
            self.done = True

    def _rate(self, workers: Workers, settings: Mapping[str, object]) -> float | None:
        values = {key: settings[name] for name, key in self._keys.items()}
        Candidate(values, 0, 0, (0, 1)).apply(document := deepcopy(self._document))
        try:
            spec = RunSpec.of(scenario_from(document, "the draft"), BOT, MOST_TURNS)
        except BadFile:
            return None
        tally = Tally("", self._learner.taught(workers, spec))
        seeds = range(_FIRST_SEED, _FIRST_SEED + GAMES)
        for self.playing, (result,) in enumerate(play(workers, [tally.spec], seeds), 1):
            tally.add(result)
            low, high = tally.interval
            wide = self.playing >= _FIRST_LOOK and not low - CLOSE <= self.target <= high + CLOSE
            if wide or self.done:
                break
        if tally.win_rate is None or tally.unfinished:
            return None
        self.tries += (Candidate(values, self.playing, tally.win_rate, tally.interval),)
        return tally.win_rate


def default_keys(document: Document) -> list[Key]:
    """Return the numbers to tune for a designer who has marked none."""
    pace = ("plots", "count") if "plots" in document else ("risings", "extra_from")
    return [("muster", "dice"), ("setup", "risings"), pace, ("endings", "markers")]
