"""The live balance of `1796`: `python tests/benchmarks/workshop.py`. It exits with 1 on a miss.

The editor runs at 60 frames a second, with the mouse moving, while three edits are made. The
second comes in the middle of the first one's games. Then `simulate` plays the last one's games.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import pygame

sys.path.insert(0, str(Path(__file__).parents[2]))

from landonfire.workshop.balance.live import GAMES
from tests.window.workshop import Designer, open_editor

FIRST, FIRM, FRAME = 2, 15, 1 / 30  # seconds


def frames_until(window, done, frames):
    """Seconds until it holds. The time of each frame that is drawn is added to `frames`."""
    start, clock = time.perf_counter(), pygame.Clock()
    path = cycle([(x, 420) for x in range(40, 1500, 9)])
    while not done():
        began = time.perf_counter()
        window.now += 1 / 60
        if window.app.step([pygame.Event(pygame.MOUSEMOTION, pos=next(path))], window.now):
            frames.append(time.perf_counter() - began)
        clock.tick(60)
    return time.perf_counter() - start


def edit(window, key, games, frames):
    """Seconds from the click to the first figures on the screen, and to so many games."""
    editor, start = window.editor, time.perf_counter()
    stale = editor.figures.games
    window.click(key, seconds=0)
    frames_until(window, lambda: 0 < editor.figures.games < stale, frames)
    first = time.perf_counter() - start
    frames_until(window, lambda: editor.figures.games >= games, frames)
    return first, time.perf_counter() - start


def main():
    window = Designer(size=(1920, 1080), paced=True, sound="off")
    open_editor(window)
    editor, frames, idle = window.editor, [], []
    opening = frames_until(window, lambda: editor.figures.games, [])
    frames_until(window, lambda: editor.figures.games > 200, [])
    window.click("tab:Rules", seconds=0)
    firsts = [
        edit(window, key, 200, frames)[0] for key in ("more:setup.cards", "more:setup.risings")
    ]
    first, firm = edit(window, "less:setup.cards", GAMES, frames)
    figures, path = editor.figures, window.draft.path
    frames_until(window, lambda: editor.balance.review.done > 0.2, frames)
    editor.background.pause()
    frames_until(window, lambda: len(idle) > 200, idle)
    window.stack.quit()

    start = time.perf_counter()
    command = [
        sys.executable,
        "-m",
        "landonfire",
        "simulate",
        path,
        "--games",
        str(GAMES),
        "--json",
    ]
    plain = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    simulated = time.perf_counter() - start

    first, slow = max(first, *firsts), quantiles(frames, n=100)[-1]
    low, high = figures.interval
    print(f"first figures on opening, with the workers' start: {opening:.1f} s")
    print(f"first figures after an edit, the worst of three: {first:.2f} s (target {FIRST})")
    print(f"±{50 * (high - low):.2f} points, {GAMES} games: {firm:.1f} s (target {FIRM})")
    print(
        f"simulate, the same games: {simulated:.1f} s; the editor takes {firm / simulated:.2f} "
        "times that"
    )
    print(f"win rates: {figures.win_rate:.4f} and {plain['win_rate']:.4f}")
    for name, times in (("during games", frames), ("with none", idle)):
        spread = median(times), quantiles(times, n=100)[-1], max(times)
        print(
            f"frames {name}: median, 99th, worst: " + ", ".join(f"{1000 * t:.1f}" for t in spread),
            "ms",
        )
    return first > FIRST or firm > FIRM or slow > FRAME or figures.win_rate != plain["win_rate"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(LANDONFIRE_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        sys.exit(main())
