"""Tries that `tune`'s search needs, against Optuna's: python tests/benchmarks/tuning.py

The responses are made up, with the noise of 200 games, and each has a combination within 3 points
of the target. A search is done when the combination that it would choose is truly within 5;
one that is not done in 20 tries is unfound, and counts 20. It exits 1 if Optuna needs fewer.
"""

import argparse
import sys
from itertools import product
from math import exp
from random import Random
from statistics import fmean

import optuna

from landonfire.lab.tuning import search
from landonfire.lab.variations import Variation

TARGET, MOST_TRIES, GAMES = 0.5, 20, 200
# The size of each range, and what bends the response.
KINDS = {
    "one key": ((21,), ""),
    "one key, from 0% or 100%": ((41,), "steep"),
    "two keys": ((9, 9), ""),
    "four keys": ((7, 5, 9, 5), ""),
    "three keys, in uneven steps": ((9, 7, 7), "steps"),
    "two keys, one with a peak": ((11, 9), "peak"),
    "a range and a list": ((11, 4), "list"),
}


def response(sizes, shape, chance):
    """The true win rate of every combination."""
    scale = 3 if shape == "steep" else 1
    while True:
        level, effects = chance.uniform(-3, 3) * scale, []
        for axis, size in enumerate(sizes):
            xs = [2 * place / (size - 1) - 1 for place in range(size)]
            slope = chance.choice((-1, 1)) * chance.uniform(0.3, 4) * scale
            if shape == "steps":
                xs = sorted(chance.uniform(-1, 1) for _ in xs)
            elif shape == "peak" and not axis:
                peak = chance.uniform(-0.6, 0.6)
                xs = [0.5 - (x - peak) ** 2 for x in xs]
            elif shape == "list" and axis:
                chance.shuffle(xs)
            effects.append([slope * x for x in xs])
        rates = {
            places: 1 / (1 + exp(-level - sum(e[p] for e, p in zip(effects, places, strict=True))))
            for places in product(*map(range, sizes))
        }
        if min(abs(rate - TARGET) for rate in rates.values()) <= 0.03:
            return rates


def ours(sizes, shape, measure, seed):
    variations = [Variation(str(axis), tuple(range(size))) for axis, size in enumerate(sizes)]
    if shape == "list":
        variations[1] = Variation("1", tuple("abcd"))

    def places(settings):
        return tuple(v.values.index(settings[v.key]) for v in variations)

    found = search(variations, lambda settings: measure(places(settings)), TARGET, MOST_TRIES, seed)
    return ((places(settings), rate) for settings, rate in found)


def optunas(sizes, shape, measure, seed):
    """As release 1.0.0 used it. A repeat costs no try."""
    sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=6)
    study, rates, repeats = optuna.create_study(sampler=sampler), {}, 0
    while len(rates) < MOST_TRIES:
        if repeats >= 30:
            untried = next(each for each in product(*map(range, sizes)) if each not in rates)
            study.enqueue_trial({str(axis): place for axis, place in enumerate(untried)})
        trial = study.ask()
        places = tuple(
            trial.suggest_categorical(str(axis), range(size))
            if shape == "list" and axis
            else trial.suggest_int(str(axis), 0, size - 1)
            for axis, size in enumerate(sizes)
        )
        repeats = repeats + 1 if places in rates else 0
        if not repeats:
            rates[places] = measure(places)
            yield places, rates[places]
        study.tell(trial, abs(rates[places] - TARGET))


def run(searcher, sizes, shape, seed):
    """The tries that it took, and its change from the middle, as a share of the greatest."""
    chance = Random(seed)
    rates, tried = response(sizes, shape, chance), {}

    def measure(places):
        return sum(chance.random() < rates[places] for _ in range(GAMES)) / GAMES

    for places, rate in searcher(sizes, shape, measure, seed):
        tried[places] = abs(rate - TARGET)
        best = min(tried, key=tried.get)
        if abs(rates[best] - TARGET) <= 0.05:
            break
    ranges = list(zip(best, sizes, strict=True))[: 1 if shape == "list" else None]
    change = fmean(abs(2 * place / (size - 1) - 1) for place, size in ranges)
    return len(tried), abs(rates[best] - TARGET) > 0.05, change


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--responses", type=int, default=40, help="of each kind")
    parser.add_argument("--seed", type=int, default=1000, help="the search was tuned on lower ones")
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    seeds, behind = range(options.seed, options.seed + options.responses), False
    headings = (f"{who + ': tries':>16}{'unfound':>9}{'change':>8}" for who in ("ours", "Optuna"))
    print(f"{'':<30}{''.join(headings)}")
    for kind, (sizes, shape) in KINDS.items():
        means = [
            [fmean(each) for each in zip(*(run(by, sizes, shape, s) for s in seeds), strict=True)]
            for by in (ours, optunas)
        ]
        cells = (f"{tries:16.1f}{lost:9.0%}{change:8.2f}" for tries, lost, change in means)
        print(f"{kind:<30}{''.join(cells)}", flush=True)
        behind |= means[0][0] > means[1][0]
    return behind


if __name__ == "__main__":
    sys.exit(main())
