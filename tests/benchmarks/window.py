"""The window's speed and memory. Under Xvfb or on a desktop: `python tests/benchmarks/window.py`.

Name `start_and_idle`, `pace`, `clicks`, `crowding` or `upkeep` to run only those. It exits with 1
if a target is missed. `--quick` plays two turns in place of whole games, and leaves out memory.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import fmean, median, quantiles
from unittest.mock import patch

import psutil
import pygame

sys.path.insert(0, str(Path(__file__).parents[2]))

from landonfire import Game, load_scenario, saves
from landonfire.players import BOTS
from landonfire.saves.autosave import Autosave
from landonfire.saves.settings import Preferences, Settings
from landonfire.saves.user_folder import saves_folder
from tests.positions import ireland, played
from tests.window.clicks import count_clicks
from tests.window.crowding import faults, most_crowded, shown
from tests.window.driver import Driver

SIZE = (1920, 1080)
# The real command, which prints a line when its first frame is on the screen.
ANNOUNCING = """
import sys, pygame
from landonfire.cli import main
class Window(pygame.Window):
    def flip(self):
        super().flip()
        print("frame", flush=True)
pygame.Window = Window
main()
"""


def timed(work, clock=time.perf_counter):
    start = clock()
    done = work()
    return done, 1000 * (clock() - start)


def bare_blit(screen, picture):
    """Milliseconds to copy one picture over the whole window."""
    return [timed(lambda: screen.blit(picture), time.thread_time)[1] for _ in range(3)][-1]


@patch("landonfire.rules.forecast.turn.TRIALS", 3)  # they are in no frame, and only take time
def whole_game(seed=1, turns=99):
    """The doctrine's game of the flagship, animated at 60 frames a second.

    Gives the processor's milliseconds for each frame, for each with the autosave that follows it,
    and for bare blits made among them; and the seconds of each enemy turn, apart from battles and
    questions. An order counts toward the frame that answers it. What the window does while it has
    nothing to draw is no frame.
    """
    game = Game(load_scenario("ninety-eight"), seed)
    window, player = Driver(game, SIZE, paced=True, sound="off"), BOTS["doctrine"](seed)
    frames, saved, blits, enemy = [], [], [], Counter()
    playback, screen = window.controller.playback, window.app.surface
    picture = screen.copy()
    while game.outcome is None and game.turn <= turns:
        while window.app.do_idle_work():
            pass
        order, turn = player.choose(game), game.turn
        owed = timed(partial(window.controller.give, order), time.thread_time)[1]
        while window.controller.waiting or owed or window.app.unfinished:
            window.now += 1 / 60
            drew, spent = timed(lambda: window.app.step((), window.now), time.thread_time)
            saving = timed(window.app.save_changes, time.thread_time)[1]
            frames += [owed + spent] * drew
            saved += [owed + spent + saving] * drew
            owed = 0
            enemy[turn] += (playback.shown.phase != "orders" and not playback.battle) / 60
        blits.append(bare_blit(screen, picture))
    return frames, saved, median(blits), list(enemy.values())


def pace(quick):
    frames, saved, bare, enemy = whole_game(turns=2 if quick else 99)
    cuts = quantiles([each / bare for each in frames], n=100)
    print(
        f"{len(enemy)} turns, in {len(frames)} frames, over a bare blit of {bare:.2f} ms: median "
        f"{cuts[49]:.1f}x, 95th percentile {cuts[94]:.1f}x, 99th {cuts[98]:.1f}x, "
        f"worst {max(frames) / bare:.0f}x"
    )
    print(f"with the autosave that follows a frame: 99th {quantiles(saved, n=100)[98] / bare:.1f}x")
    print(f"the enemy's turn: mean {fmean(enemy):.1f} s, longest {max(enemy):.1f} s")
    return [cuts[98] <= 6, max(frames) / bare <= 20, max(enemy) < 10]


def clicks(quick):
    counts = []
    for seed in range(1 if quick else 2):
        Preferences().change(standing=Settings().standing)  # each game pays for its switches
        counts.append(count_clicks(Game(load_scenario("ninety-eight"), seed), 2 if quick else 99))
    turns, made = sum(c.turns for c in counts), sum((c.clicks for c in counts), Counter())
    print(
        f"over {turns} turns: {sum(c.orders for c in counts) / turns:.1f} orders a turn, in "
        f"{made.total() / turns:.1f} clicks:",
        "; ".join(f"{kind} {number / turns:.1f}" for kind, number in made.most_common()),
    )
    return [made.total() / turns <= 15]


@patch("landonfire.rules.forecast.turn.TRIALS", 10)  # They only set which towns have a tag.
def crowding(quick):
    games = most_crowded(
        load_scenario("ninety-eight"), range(6 if quick else 60), 20 if quick else 200
    )
    window = Driver(sound="off")
    found = [[*faults(shown(window, game))] for game in games]
    print(f"of the {len(games)} most crowded positions, {sum(map(bool, found))} have a fault")
    print(*{fault for each in found for fault in each}, sep="\n")
    return [not any(found)]


def ratio(first, second, times):
    """The second's median time over the first's. They take turns, so both meet the same load."""
    pairs = [(first(), second()) for _ in range(times)]
    return median(b for _, b in pairs) / median(a for a, _ in pairs)


def autosaving(seeds):
    """A long game's orders, and the cost of saving its last over its first: autosave, and whole."""
    slow = {"endings.markers": 40, "endings.capital_bands": 12, "muster.dice": "6d6"}
    games = (played(load_scenario("1796", slow), seed) for seed in range(seeds))
    long = max(games, key=lambda game: len(game.history))
    orders, whole = [entry.order for entry in long.history[1:]], saves_folder() / "whole.json"

    def costs(start, write):
        game = Game(long.scenario, long.seed)
        for order in orders[:start]:
            game.apply(order)
        write(game)
        for order in orders[start:]:
            game.apply(order)
            yield timed(lambda: write(game))[1]

    def growth(writer):
        early, last = costs(0, writer()), costs(-60, writer())
        return ratio(lambda: next(early), lambda: next(last), 60)

    return (
        len(orders),
        growth(lambda: Autosave().write),
        growth(lambda: partial(saves.save, path=whole)),
    )


def title_redraw():
    """The title's redraw with 1,000 saves, as a multiple of that with one."""

    def redrawing(home, count):
        with patch.dict(os.environ, LANDONFIRE_HOME=home):
            saves_folder().mkdir()
            saves.save(Game(ireland(), 1), first := saves_folder() / "0.json")
            for number in range(1, count):
                first.with_stem(str(number)).hardlink_to(first)
            window = Driver()

        def redraw():
            with patch.dict(os.environ, LANDONFIRE_HOME=home):
                expose = pygame.Event(pygame.WINDOWEXPOSED)
                return timed(lambda: window.send(expose), time.process_time)[1]

        return redraw

    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as many:
        return ratio(redrawing(one, 1), redrawing(many, 1000), 40)


def started(arguments, watched):
    """Seconds to the first frame, by the clock and of the processor; and its share when idle."""
    start, quiet = time.perf_counter(), {**os.environ, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    command = [sys.executable, "-c", ANNOUNCING, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=quiet) as game:
        assert game.stdout.readline(), "the window did not open"
        first = time.perf_counter() - start
        used = sum((process := psutil.Process(game.pid)).cpu_times()[:2])
        time.sleep(3)  # it first engraves the map, and estimates the turn's chances
        idle = process.cpu_percent(watched)
        game.kill()
    return first, used, idle


def memory():
    """Megabytes after each of ten whole games in one window."""
    window, sizes = Driver(size=SIZE, speed="instant", sound="off"), []
    for seed in range(10):
        window.stack.begin(Game(ireland(), seed))
        player = BOTS["doctrine"](seed)
        while window.game.outcome is None:
            window.controller.give(player.choose(window.game))
            window.send()
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    return sizes


def start_and_idle(quick):
    met, burning = [], played(load_scenario("the-rising"), 1, until=lambda g: g.view().pillaged)
    saves.save(burning, save := Path(os.environ["LANDONFIRE_HOME"]) / "burning.json")
    for name, arguments in {"title": (), "burning towns": ("play", "--load", str(save))}.items():
        first, used, idle = started(arguments, 2 if quick else 5)
        print(f"{name}: first frame in {first:.2f} s ({used:.2f} s of the processor's)")
        print(f"{name}: idle at {idle:.1f}% of a core")
        met += [first < 2, idle < 3]
    return met


def upkeep(quick):
    met = []
    orders, growth, whole = autosaving(1 if quick else 5)
    print(f"over {orders} orders, an autosave grows {growth:.2f}x, and a whole save {whole:.2f}x")
    print(f"the title with 1,000 saves: {(title := title_redraw()):.2f}x")
    met += [growth < 1.5, title < 1.5]
    if quick:  # a leak shows only over many games
        return met
    sizes = memory()
    print("MB after each game:", *(f"{size:.0f}" for size in sizes))
    met += [max(sizes) < 300, max(sizes[5:]) < 1.03 * max(sizes[:5])]
    return met


def main():
    parts = {part.__name__: part for part in (start_and_idle, pace, clicks, crowding, upkeep)}
    quick, named = "--quick" in sys.argv, [name for name in sys.argv[1:] if name != "--quick"]
    return not all(met for met in [all(parts[name](quick)) for name in named or parts])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["LANDONFIRE_HOME"]:
        sys.exit(main())
