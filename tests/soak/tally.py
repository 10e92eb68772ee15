"""Play a run of seeds, and add up what they covered."""

import gc
import json
import signal
import time
import traceback
from collections import Counter
from itertools import groupby
from textwrap import fill
from typing import NamedTuple

from tests.soak import games

MOST_SECONDS = 120  # for one seed


class Tally(NamedTuple):
    seeds: range
    seen: Counter  # by heading and item
    failures: dict[str, str]  # by seed
    seconds: float  # of the processor

    def line(self):
        seen = [[*key, number] for key, number in self.seen.items()]
        return json.dumps([self.seeds.start, self.seeds.stop, seen, self.failures, self.seconds])

    @classmethod
    def read(cls, line):
        start, stop, seen, *rest = json.loads(line)
        return cls(range(start, stop), Counter({(h, item): n for h, item, n in seen}), *rest)


def blocks(seeds):
    """Cut where the scenario changes."""
    starts = range(seeds.start - seeds.start % games.BLOCK, seeds.stop, games.BLOCK)
    return [range(max(at, seeds.start), min(at + games.BLOCK, seeds.stop)) for at in starts]


def tally_of(seeds, soak=games.soak):
    seen, failures, start = Counter(), {}, time.process_time()
    for seed in seeds:
        try:
            seen.update(soak(seed))
        except Exception:
            failures[str(seed)] = traceback.format_exc(limit=-4)
    return Tally(seeds, seen, failures, time.process_time() - start)


def _hung(number, frame):
    raise TimeoutError(f"it took over {MOST_SECONDS} s of the processor")


def watched(soak, seed):
    """Run one seed in a worker, where a hang is a failure. Windows has no such timer."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, _hung)
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    return soak(seed)


def listed(heading, counts):
    """Lines break only between the items."""
    items = [f"{item} {counts[item]:,}".replace(" ", "\0") for item in sorted(counts)]
    text = fill(
        f"{heading}: {'; '.join(items)}", 100, subsequent_indent="    ", break_on_hyphens=False
    )
    return text.replace("\0", " ")


def summary(tallies, options=""):
    seen = sum((each.seen for each in tallies), Counter())
    for heading, keys in groupby(sorted(seen), lambda key: key[0]):
        yield listed(heading, {key[1]: seen[key] for key in keys})
    failures = {seed: why for each in tallies for seed, why in each.failures.items()}
    for seed in failures:
        yield f"FAILED: python -m tests.soak{options} --seeds {seed}"
    played = sum(len(each.seeds) for each in tallies)
    decisions = sum(number for (heading, _), number in seen.items() if heading == "decisions")
    yield (
        f"{played:,} games, {decisions:,} decisions, {len(failures):,} failed; "
        f"{sum(each.seconds for each in tallies):,.0f} s of processor time"
    )


def start_worker():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    gc.set_threshold(20_000)
