"""How soon files past a limit are refused, and how a large board's cost grows.

`python -m tests.benchmarks.limits` exits with 1 if a refusal takes a second, or if ten times the
towns cost more than ten times as much.
"""

import os
import sys
import tempfile
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path

from landonfire import BadFile, Game, load_scenario, saves
from landonfire.players import BOTS
from tests.positions import grid_board
from tests.test_hostile_files import PAST_THE_LIMITS
from tests.window.driver import Driver


def seconds(work):
    start = time.process_time()
    with suppress(BadFile):
        work()
    return time.process_time() - start


def refusals(folder):
    files = {case: (text, load_scenario) for case, (text, _) in PAST_THE_LIMITS.items()}
    files["a save's size"] = (" " * 20_000_001, saves.load)
    files["a save's values"] = ("[" + "0," * 9_000_000, saves.load)
    files["a save's nesting"] = ("[" * 5_000_000, saves.load)
    for case, (text, load) in files.items():
        (path := folder / "file.toml").write_text(text, encoding="utf-8")
        yield seconds(lambda load=load, path=path: load(path)), case


def decisions(scenario, games):
    count = 0
    for seed in range(games):
        game, bot = Game(scenario, seed, history=False), BOTS["doctrine"](seed)
        while game.outcome is None:
            game.apply(bot.choose(game))
            count += 1
    return count


def costs(path):
    """Of a board: milliseconds for each job, and the megabytes that twenty games hold."""
    found = {"load": 1000 * seconds(lambda: load_scenario(path))}
    scenario, start = load_scenario(path), time.process_time()
    count = decisions(scenario, 40)
    found["100 decisions"] = 100_000 * (time.process_time() - start) / count
    found["first frame"] = 1000 * seconds(lambda: Driver(Game(scenario, 1)))
    tracemalloc.start()
    decisions(load_scenario(path), 20)
    found["peak MB"] = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return found


def main(folder):
    load_scenario()
    slowest, case = max(refusals(folder))
    print(f"The slowest refusal ({case}): {slowest:.2f} s")
    measured = []
    for towns in (48, 48, 480):  # the first warms the caches
        (path := folder / "board.toml").write_text(grid_board(towns), encoding="utf-8")
        measured.append(costs(path))
    _, small, large = measured
    for job in small:
        print(
            f"{job}: {small[job]:.1f} at 48 towns, {large[job]:.1f} at 480: "
            f"{large[job] / small[job]:.1f}x"
        )
    return slowest >= 1 or any(large[job] > 10 * small[job] for job in small)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["LANDONFIRE_HOME"]:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        sys.exit(main(Path(os.environ["LANDONFIRE_HOME"])))
