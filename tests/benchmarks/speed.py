"""Speed, as ratios within one run: python -m tests.benchmarks.speed

Catanatron, the peer, is in the `benchmark` dependency group. Without it, only our own figures
are shown. The sides take turns in short rounds on one core, so both meet the same machine,
and each figure is over all the rounds. The exit status is 1 if a target is missed.
"""

import argparse
import platform
import random
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import count
from statistics import fmean

import psutil

from landonfire import Game, load_scenario
from landonfire.players import BOTS
from landonfire.players.advisor import advising
from landonfire.rules.armies import odds
from tests.positions import given, ireland

SECONDS = 0.1


def a_round(play, seeds):
    """Games, decisions and seconds of CPU, set-up included."""
    began, games, decisions = time.process_time(), 0, 0
    while (spent := time.process_time() - began) < SECONDS:
        decisions += play(next(seeds))
        games += 1
    return games, decisions, spent


def ours(bot, history=False):
    scenario = load_scenario("1796")

    def play(seed):
        game, player, decisions = Game(scenario, seed, history=history), BOTS[bot](seed), 0
        while game.outcome is None:
            game.apply(player.choose(game))
            decisions += 1
        return decisions

    return play


def catanatron_game(seed):
    import catanatron

    random.seed(seed)
    return catanatron.Game(
        [catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed + 1
    )


def catanatron_plays(seed):
    game = catanatron_game(seed)
    game.play()
    return len(game.state.actions)


def microseconds(action, times):
    began = time.process_time()
    for _ in range(times):
        action()
    return (time.process_time() - began) / times * 1e6


def midgames(peer):
    game, player = Game(ireland(), 1, history=False), BOTS["doctrine"](1)
    while game.turn < 7:
        game.apply(player.choose(game))
    copies = {"fork": lambda: game.fork(seed=1), "copy": game.copy}
    if peer:
        theirs = catanatron_game(1)
        for _ in range(400):
            theirs.play_tick()
        copies["catanatron copy"] = theirs.copy
    return copies


def largest_fight():
    """Milliseconds for the odds of every regiment and card against three armies and four bands."""
    game = given(
        """
        generals.abercromby = { at = "cork", attached = 1, waiting = ["royal-artillery"] }
        generals.cornwallis = { at = "cork", attached = 1, waiting = ["royal-artillery"] }
        generals.moore = { at = "cork", attached = 1, waiting = ["royal-artillery"] }
        french = { hoche.at = "cork", hardy.at = "cork", humbert.at = "cork" }
        bands.cork = { united-irishmen = 1, jacobins = 1, defenders = 1, whiteboys = 1 }
        [generals.lake]
        at = "cork"
        ap = 4
        attached = 1
        waiting = [
          "royal-artillery", "dragoons", "dragoons", "dragoons", "dragoons",
          "whiff-of-grapeshot", "whiff-of-grapeshot", "whiff-of-grapeshot", "whiff-of-grapeshot",
        ]
        """
    )
    game.apply("end")

    def cold(order):
        for cache in (each for each in vars(odds).values() if hasattr(each, "cache_clear")):
            cache.cache_clear()
        game.preview(order)

    return [microseconds(lambda o=o: cold(o), 10) / 1000 for o in ("attack lake", "fight")]


def thinking():
    """The longest enemy turn under the directory, and the longest advice and slice of it, in ms."""
    scenario, longest = load_scenario("1796", difficulty="brutal"), defaultdict(float)

    def timed(name, action):
        began = time.process_time()
        try:
            return action()
        finally:
            longest[name] = max(longest[name], (time.process_time() - began) * 1000)

    def sliced(game):
        slices = advising(game)
        with suppress(StopIteration):
            while True:
                timed("slice", lambda: next(slices))

    for seed in range(2):
        game, player = Game(scenario, seed), BOTS["doctrine"](seed)
        while game.outcome is None:
            if len(game.history) % 3 == 0:
                timed("advice", partial(sliced, game))
            timed("turn", partial(game.apply, player.choose(game)))
    return longest


def batch(games, workers, bot="doctrine"):
    """Seconds by the clock, and the peak megabytes of the command and of its largest worker."""
    options = f"simulate --json --games {games} --workers {workers} --bot {bot}".split()
    began, own, worker = time.perf_counter(), 0, 0
    with psutil.Popen(
        [sys.executable, "-m", "landonfire", *options], stdout=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                own = max(own, run.memory_info().rss)
                worker = max([worker, *(child.memory_info().rss for child in run.children())])
            time.sleep(0.1)
    assert run.returncode == 0
    return time.perf_counter() - began, own / 1e6, worker / 1e6


def one_core(rounds):
    peer = find_spec("catanatron") is not None
    sides = {name: ours(name) for name in ("random", "doctrine")}
    sides["random, with history"] = ours("random", history=True)
    sides |= {"catanatron": catanatron_plays} if peer else {}
    seeds, copies, measured = {name: count() for name in sides}, midgames(peer), defaultdict(list)
    for _ in range(rounds):
        for name, play in sides.items():
            measured[name].append(a_round(play, seeds[name]))
        for name, action in copies.items():
            measured[name].append(microseconds(action, 30))
    totals = {name: [sum(each) for each in zip(*measured[name], strict=True)] for name in sides}
    speed = {name: (games / spent, moves / spent) for name, (games, moves, spent) in totals.items()}
    for name, (games, decisions) in speed.items():
        print(f"{name:24}{decisions:9,.0f} decisions/s {games:8.1f} games/s")
    for name in copies:
        print(f"{name:24}{fmean(measured[name]):9.0f} us")
    for name, time_taken in zip(("attack", "battle"), largest_fight(), strict=True):
        yield f"odds of the largest {name}, ms", time_taken, "<", 20
    longest = thinking()
    print(f"{'longest slice of advice':24}{longest['slice']:9.0f} ms")
    yield "longest turn of the directory, ms", longest["turn"], "<", 200
    yield "longest piece of advice, ms", longest["advice"], "<", 1000
    if peer:
        yield "random decisions / Catanatron's", speed["random"][1] / speed["catanatron"][1], ">", 2
        yield "doctrine games / Catanatron's", speed["doctrine"][0] / speed["catanatron"][0], ">", 2


def many_cores():
    (one, _, _), (two, _, worker) = batch(600, 1), batch(600, 2)
    yield "two workers / one", one / two, ">", 1.7
    yield "a worker, MB", worker, "<", 150
    small, large = (batch(games, 2, "idle")[1:] for games in (1000, 10_000))
    for name, before, after in zip(("command", "worker"), small, large, strict=True):
        yield f"{name}'s memory, 10,000 games / 1,000", after / before, "<", 1.1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=70)
    parser.add_argument("--one-core", action="store_true", help="leave out the batches")
    options = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}, {psutil.cpu_count()} cores")
    missed = False
    for targets in (one_core(options.rounds), () if options.one_core else many_cores()):
        for name, value, sign, target in targets:
            met = value < target if sign == "<" else value > target
            print(f"{name:42}{value:7.2f}  target {sign} {target}" + "  MISSED" * (not met))
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
