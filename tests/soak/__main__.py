"""The soak: many whole games, invented scenarios, random input on every screen, or longer tests."""

import sys
from argparse import ArgumentParser
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from landonfire.lab.workers import all_cores
from tests.soak import games, stories
from tests.soak.tally import Tally, blocks, start_worker, summary, tally_of, watched
from tests.soak.under_pytest import soak_screens, soak_tests


def seed_range(text):
    first, _, stop = text.partition(":")
    if not (seeds := range(int(first), int(stop or int(first) + 1))):
        raise ValueError
    return seeds


def soak_games(seeds, workers, log, invent):
    soak, options = (stories.soak, " --invent") if invent else (games.soak, "")
    lines = log.read_text().splitlines() if log and log.exists() else []
    wanted = blocks(seeds)
    tallies = [each for each in map(Tally.read, lines) if each.seeds in wanted]
    left = [block for block in wanted if block not in {each.seeds for each in tallies}]
    with get_context("spawn").Pool(min(workers, len(left) or 1), start_worker) as pool:
        try:
            for tally in pool.imap(partial(tally_of, soak=partial(watched, soak)), left):
                tallies.append(tally)
                if log:
                    with log.open("a") as file:
                        print(tally.line(), file=file)
                for seed, why in tally.failures.items():
                    print(f"Seed {seed}:\n{why}", flush=True)
                print(f"{len(tallies) / len(wanted):.0%}", end="\r", file=sys.stderr)
        except KeyboardInterrupt:
            pass
    print(*summary(tallies, options), sep="\n")
    if left := [block for block in left if block not in {each.seeds for each in tallies}]:
        rest = f"{left[0].start}:{seeds.stop}"
        print(f"Stopped. To go on: python -m tests.soak{options} --seeds {rest}")
    return int(bool(left) or any(each.failures for each in tallies))


def main(arguments):
    parser = ArgumentParser("python -m tests.soak", description=__doc__)
    add = parser.add_argument
    add("--seeds", type=seed_range, metavar="FIRST[:STOP]", help="play only these")
    add("--invent", action="store_true", help="invent a scenario for each seed")
    add("--workers", type=int, default=all_cores())
    add("--log", type=Path, help="keep the games' tallies here, and skip those already kept")
    add("--screens", nargs="*", metavar="SCREEN", help="prod these screens, or all; play no games")
    add(
        "--tests",
        nargs="?",
        type=int,
        const=10,
        metavar="TIMES",
        help="run the seeded tests longer",
    )
    asked = parser.parse_args(arguments)
    if asked.tests:
        return soak_tests(asked.tests, asked.workers)
    if asked.screens is not None:
        return soak_screens(asked.seeds or range(12), asked.workers, asked.screens)
    seeds = asked.seeds or range(1000 if asked.invent else 20_000)
    return soak_games(seeds, asked.workers, asked.log, asked.invent)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
