"""What the critic finds, seed after seed: python tests/benchmarks/critic.py [--reviews N]

It exits 1 if a review of 1796 misses a known flaw, or one of The Rising finds a serious one.
"""

import argparse
import os
import sys
import time
from collections import Counter
from contextlib import closing

from landonfire import load_scenario
from landonfire.lab.critic import review
from landonfire.lab.workers import LocalWorkers, all_cores

KNOWN = {"foregone-battles", "dice-decide", "dud-card assets.firing-squad"}


def reviewed(scenario, seed, workers):
    """The last review, and its seconds: by the clock, and of the processor in all."""
    start, before = time.perf_counter(), os.times()
    with closing(LocalWorkers(workers)) as cores:
        *_, last = review(scenario, cores, seed=seed)
    return last, time.perf_counter() - start, sum(os.times()[:4]) - sum(before[:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["1796", "the-rising"])
    parser.add_argument("--reviews", type=int, default=5, help="of each, on different seeds")
    parser.add_argument("--seed", type=int, default=1_000_000)
    parser.add_argument("--workers", type=int, default=all_cores())
    options, missed = parser.parse_args(), False
    for name in options.scenarios:
        scenario, seen = load_scenario(name), Counter()
        for seed in range(options.seed, options.seed + 1000 * options.reviews, 1000):
            last, clock, spent = reviewed(scenario, seed, options.workers)
            found = {f"{f.kind} {key}" for f in last.findings for key in (f.key, *f.also)}
            seen.update(found)
            kinds = [each.kind for each in last.findings]
            missed |= name == "1796" and not found.union(kinds) >= KNOWN
            missed |= name == "the-rising" and any(f.severity != "minor" for f in last.findings)
            times = f"{clock:.0f} s, {spent:.0f} s of the processor"
            print(f"{name}, seed {seed}: {last.games} games, {times}: {kinds}", flush=True)
        for finding, count in seen.most_common():
            print(f"  {count} of {options.reviews}  {finding}")
    return missed


if __name__ == "__main__":
    sys.exit(main())
