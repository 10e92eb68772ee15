"""Hold the forecast, with all its trials, to forks: `python -m tests.benchmarks.forecast`."""

import sys
import time
from statistics import fmean, median

from landonfire import load_scenario
from tests.rules.forecast.test_calibration import BINS, SCENARIOS, comparisons, positions

MOST_POINTS_OUT = 5


def main():
    found, times = [], []
    for name in SCENARIOS:
        for seed in range(1000, 1004):
            for game in positions(load_scenario(name), seed):
                start = time.process_time()
                game.forecast()
                times.append(time.process_time() - start)
                found += comparisons(game, forks=20)
    print(f"{len(times)} positions; seconds: median {median(times):.2f}, most {max(times):.2f}")
    certain = [amount == each.mean for _, each, amount in found if each.is_certain]
    print(f"Called certain: {sum(certain)} of {len(certain)} came true")
    worst = 0
    for low in range(BINS):
        binned = [
            (e.chance, n is not None) for _, e, n in found if low < BINS * e.chance <= low + 1
        ]
        stated, happened = (100 * fmean(column) for column in zip(*binned, strict=True))
        print(f"Stated {stated:.1f}%, happened {happened:.1f}%, of {len(binned)}")
        worst = max(worst, abs(stated - happened))
    return not all(certain) or worst > MOST_POINTS_OUT


if __name__ == "__main__":
    sys.exit(main())
