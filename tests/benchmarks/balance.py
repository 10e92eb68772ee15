"""The balance targets of 1796, and attempts to break it: python -m tests.benchmarks.balance

The seeds are far from those on which the scenario and the doctrine were tuned. The exit status
is 1 if a target is missed, or a cheap strategy really beats the doctrine.
"""

import argparse
import sys
from contextlib import closing

from landonfire import load_scenario
from landonfire.cli.tables import print_endings, win_rate
from landonfire.lab import batches
from landonfire.lab.runs import RunSpec
from landonfire.lab.tallies import Difference, Tally
from landonfire.lab.workers import LocalWorkers, all_cores
from landonfire.players import BOTS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=100_000)
    options = parser.parse_args()
    scenario = load_scenario("1796")
    bots = [
        *(bot for bot in BOTS if bot != "planner"),
        *(f"dig-{card}" for card in scenario.assets),
    ]
    tallies = {bot: Tally("1796", RunSpec.of(scenario, bot, turn_limit=200)) for bot in bots}
    differences = {bot: Difference() for bot in bots}
    seeds = range(options.seed, options.seed + options.games)
    with closing(LocalWorkers(all_cores())) as workers:
        for results in batches.play(workers, [tally.spec for tally in tallies.values()], seeds):
            for bot, result in zip(bots, results, strict=True):
                tallies[bot].add(result)
                differences[bot].add(results[bots.index("doctrine")], result)

    doctrine = tallies["doctrine"]
    print_endings(doctrine)
    for bot, difference in differences.items():
        low, high = (100 * end for end in difference.interval)
        print(
            f"{bot:24}{win_rate(tallies[bot]):26}{100 * difference.size:+6.1f} ({low:+.1f} to "
            f"{high:+.1f})"
        )
    share = {end: doctrine.count(end) / doctrine.finished for end, _ in doctrine.endings}
    targets = {
        "every game finishes": not any(tally.problems for tally in tallies.values()),
        "doctrine wins 35-55%": 0.35 <= doctrine.win_rate <= 0.55,
        "idle and random win under 1%": max(tallies[b].win_rate for b in ("idle", "random")) < 0.01,
        **{
            f"{end} is at least 3%": share.get(end, 0) >= 0.03
            for end in ("anarchy", "overrun", "capital-taken")
        },
        "capital-risen occurs": "capital-risen" in share,
        "a game lasts 10-15 turns": 10 <= doctrine.mean_turns() <= 15,
        "no cheap strategy is better": not any(d.real and d.size > 0 for d in differences.values()),
    }
    for target, met in targets.items():
        print(f"{'ok    ' if met else 'MISSED'} {target}")
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
