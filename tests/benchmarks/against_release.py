"""What a doctrine game costs against release 2.0.0, in one run.

It needs a clone with its history. The two play each seed in turn, so that a busy machine slows
neither more than the other.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "5445c21"
GAMES = {"1796": 100, "the-rising": 100, "grand-campaign": 10}
MOST = 1.25

PLAY = """
import sys, time
from landonfire import Game, load_scenario
from landonfire.players import BOTS
from functools import cache
load_scenario = cache(load_scenario)
for line in sys.stdin:
    scenario, seed = load_scenario(line.split()[0]), int(line.split()[1])
    start = time.process_time()
    game, player = Game(scenario, seed, history=False), BOTS["doctrine"](seed)
    while game.outcome is None:
        game.apply(player.choose(game))
    print(time.process_time() - start, flush=True)
"""


def player(tree):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"PYTHONPATH": str(tree)}
    return subprocess.Popen([sys.executable, "-c", PLAY], cwd=tree, env=env, **pipes)


def seconds(side, scenario, seed):
    print(scenario, seed, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def main():
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    worst = 0
    with tempfile.TemporaryDirectory() as release, ExitStack() as running:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(release, filter="data")
        sides = [running.enter_context(player(tree)) for tree in (release, ROOT)]
        for scenario, games in GAMES.items():
            times = [[seconds(side, scenario, seed) for side in sides] for seed in range(games)]
            then, now = (sum(each) / games for each in zip(*times, strict=True))
            worst = max(worst, now / then)
            print(f"{scenario}: {1000 * now:.1f} ms against {1000 * then:.1f}: {now / then:.2f}x")
    return worst > MOST


if __name__ == "__main__":
    sys.exit(main())
