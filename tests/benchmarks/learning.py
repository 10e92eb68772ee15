"""The doctrine against every fixed way of answering: python -m tests.benchmarks.learning [WAR...]

Each way plays 300 seeds. The best then meets the doctrine on 1,000 others, before and after it has
learnt the war. It exits 1 if that way wins 3 points more often.
"""

import sys
import time
from contextlib import closing
from dataclasses import replace
from itertools import product
from statistics import fmean

from landonfire.lab.batches import play
from landonfire.lab.learning import Learner
from landonfire.lab.runs import MOST_TURNS, RunSpec
from landonfire.lab.workers import LocalWorkers
from tests.lab.small_wars import NAMES, small_war


def fixed_ways(scenario):
    events = {name: event for name, event in scenario.events.items() if event.choices}
    picks = product(*(event.choices for event in events.values()))
    return [tuple(zip(events, each, strict=True)) for each in picks]


def margin(workers, name):
    spec = RunSpec.of(small_war(name), "doctrine", MOST_TURNS)

    def rate(answers, seeds):
        return fmean(r.won for [r] in play(workers, [replace(spec, answers=answers)], seeds))

    start = time.perf_counter()
    learnt = Learner().taught(workers, spec).answers
    seconds = time.perf_counter() - start
    best = max(fixed_ways(spec.scenario), key=lambda way: rate(way, range(5000, 5300)))
    rates = {way: rate(way, range(1000)) for way in {(), learnt, best}}
    print(
        f"{name}: untaught {rates[()]:.1%}, taught {rates[learnt]:.1%} in {seconds:.0f} s, "
        f"best fixed {rates[best]:.1%}; learnt {dict(learnt)}, against {dict(best)}",
        flush=True,
    )
    return rates[best] - rates[learnt]


if __name__ == "__main__":
    with closing(LocalWorkers(2)) as pool:
        sys.exit(max(margin(pool, name) for name in sys.argv[1:] or NAMES) > 0.03)
