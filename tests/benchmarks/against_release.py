"""How long `simulate the-rising` takes against release 2.0.0, by the clock, in one run.

It needs a clone with its history, and an idle machine. The two take turns on the same Python.
Name another Python that has the game's libraries to time today's code on that too.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "5445c21"
ROUNDS = 3
MOST = 0.85


def seconds(python, tree, *options):
    command = [python, "-m", "landonfire", "simulate", "the-rising", *options]
    env = os.environ | {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run(command, cwd=tree, env=env, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main(other_pythons):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as release:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(release, filter="data")
        sides = {"2.0.0": (sys.executable, release), "today": (sys.executable, ROOT)}
        sides |= {f"today, on {python}": (python, ROOT) for python in other_pythons}
        for side in sides.values():
            seconds(*side, "--games=1")  # So that neither is timed compiling its source.
        rounds = [[seconds(*side) for side in sides.values()] for _ in range(ROUNDS)]
    times = dict(zip(sides, map(median, zip(*rounds, strict=True)), strict=True))
    for name, taken in times.items():
        print(f"{name}: {taken:.1f} s, {taken / times['2.0.0']:.2f}x")
    return times["today"] > MOST * times["2.0.0"]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
