"""The debrief against its targets: python -m tests.benchmarks.debrief [SCENARIO] [GAMES] [BOT]

It debriefs so many games in which the doctrine gave no orders in turn 1, 2 or 3, and as many of a
bot's own. The planner's are the sterner test, since its orders differ and are no worse.
It exits 1 if a target is missed.
"""

import sys
import time
from contextlib import closing
from statistics import median

from landonfire import load_scenario
from landonfire.lab.debrief import debriefs, runner_on
from landonfire.lab.workers import LocalWorkers
from tests.lab.debriefed import wasting
from tests.positions import played

FIRST_SEED = 1_000_000


def debriefed(game):
    """Its mistakes' turns, and the seconds to its first figures and its last, on new workers."""
    start = time.perf_counter()
    with closing(LocalWorkers(2)) as workers:
        steps = [(time.perf_counter() - start, d) for d in debriefs(game, runner_on(workers))]
    return [each.turn for each in steps[-1][1].mistakes], steps[0][0], steps[-1][0]


def main(name="the-rising", games="10", bot="doctrine"):
    scenario, found, accused, firsts, lasts = load_scenario(name), 0, 0, [], []
    for seed in range(FIRST_SEED, FIRST_SEED + (count := int(games))):
        for idle in (1 + seed % 3, None):
            turns, first, last = debriefed(
                wasting(scenario, seed, idle) if idle else played(scenario, seed, bot)
            )
            print(
                f"seed {seed}, idle in {idle}: {turns} in {first:.1f} s and {last:.1f} s",
                flush=True,
            )
            found += idle in turns
            accused += bool(turns) and not idle
            firsts.append(first)
            lasts.append(last)
    print(f"wasted turns found: {found} of {count}; the bot's own accused: {accused} of {count}")
    for what, times in (("first figures", firsts), ("settled", lasts)):
        print(f"{what}: median {median(times):.1f} s, longest {max(times):.1f} s")
    return not (found >= 0.8 * count > 4 * accused and max(firsts) <= 3 and max(lasts) <= 30)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
