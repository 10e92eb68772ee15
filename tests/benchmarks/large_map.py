"""Clicks in the editor of a large map: `python tests/benchmarks/large_map.py [sheet|world]`.

Each click is timed on 40 towns and on 400, from the press to the end of the frame that answers
it, with the live balance paused. A time is the median of three clicks, in the processor time of
all threads, since the engraver's holds up the window's. It exits with 1 if one on 400 towns is
over the target.

The editor proposes about twenty towns from the built-in world, so the `world` war is what such a
one becomes as real towns are added to it: the largest in and around France, on their coast.
"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from math import dist
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

import pygame

sys.path.insert(0, str(Path(__file__).parents[2]))

from landonfire.window.screens.workshop import editor
from landonfire.window.screens.workshop.maps import map_viewport
from landonfire.workshop.creating import files
from landonfire.workshop.creating.spreadsheets import read_board
from landonfire.workshop.creating.template import from_spreadsheets, scenario_text
from landonfire.workshop.document.draft import Draft
from landonfire.workshop.places.bounds import Bounds
from landonfire.workshop.places.gazetteer import gazetteer
from landonfire.workshop.places.new_war import write_coast
from tests.window.workshop import Designer, Waiting

SMALL, LARGE = 40, 400  # towns
TARGET = 0.3  # seconds
ROUNDS = 3


def sheet_of(places, folder):
    """Write a spreadsheet of towns at these latitudes and longitudes."""
    rows = [
        f"Town {n},Province {int(lon) % 6},{lat:.4f},{lon:.4f},{n % 10 == 0},{n % 8 == 1}"
        for n, (lat, lon) in enumerate(places)
    ]
    (path := folder / "towns.csv").write_text("\n".join(["name,province,lat,lon,city,port", *rows]))
    return path


def sheet_war(size, folder):
    chance, side = Random(0), round(size**0.5)
    places = [
        (45 + 0.3 * (n // side + chance.random() / 2), 0.4 * (n % side + chance.random() / 2))
        for n in range(size)
    ]
    return files.create("Sheet", from_spreadsheets("Sheet", sheet_of(places, folder), None))


def world_war(size, folder):
    places = []
    for town in sorted(gazetteer().towns_in(Bounds.around(2, 47, 480)), key=lambda t: -t.people):
        if len(places) < size and all(dist((town.lat, town.lon), at) > 0.2 for at in places):
            places.append((town.lat, town.lon))
    board, notes = read_board("World", sheet_of(places, folder), None)
    path = files.create("World", "")
    path.write_text(scenario_text(replace(board, coast=write_coast(board, path)), notes), "utf-8")
    return path


class Timed(Designer):
    def __init__(self, path):
        super().__init__(size=(1920, 1080), paced=True, sound="off")
        self.times = defaultdict(list)
        self.stack.show(editor.Editor(self.stack, Draft(path)))
        self.send()

    def come_to_rest(self):
        """Let the engraver finish, so that no click is charged with the work of the one before."""
        for _ in range(2):
            map_viewport._engraver.submit(int).result()
            self.send()
        while self.app.do_idle_work():
            pass

    @contextmanager
    def timing(self, name, *, edits=True):
        self.come_to_rest()
        before, start = self.draft.path.read_bytes(), time.process_time()
        yield
        self.times[name].append(time.process_time() - start)
        assert (self.draft.path.read_bytes() != before) == edits, name
        assert self.draft.scenario, self.draft.faults

    def timed_click(self, name, key, *, edits=True):
        self.reach(key)
        at = self.position(key)
        with self.timing(name, edits=edits):
            self.click_at(at)

    def clear_towns(self):
        """Return the towns that no other one covers, and on which no invader lands."""
        spots = [spot for spot in self.app.hotspots if spot.key.startswith("town:")]
        scenario = self.draft.scenario
        needed = {scenario.board.capital, *scenario.board.ports}
        return [
            spot.key[5:]
            for spot in spots
            if spot.key[5:] not in needed
            and sum(other.box.collidepoint(spot.box.center) for other in spots) == 1
        ]

    def open_ground(self):
        """Return the pixel of the map's middle part that is furthest from any town."""
        towns = [spot.box.center for spot in self.app.hotspots if spot.key.startswith("town:")]
        box = self.spot("ground").box
        steps = [n / 40 for n in range(-15, 16, 2)]
        points = [
            (box.centerx + x * box.width, box.centery + y * box.height)
            for x in steps
            for y in steps
        ]
        return self.app.pointer_at(max(points, key=lambda at: min(dist(at, t) for t in towns)))

    def try_each_click(self, number):
        town, *_, far = self.clear_towns()[3 * number :]
        self.timed_click("select a town", f"town:{town}", edits=False)
        for mark in ("port", "city"):
            self.timed_click(f"toggle {mark}", f"flag:board.towns.{town}.{mark}")
        self.timed_click("undo", "undo")
        self.timed_click("redo", "redo")

        x, y = self.position(f"town:{town}")
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1))
        with self.timing("drag a town: a move", edits=False):
            self.send(pygame.Event(pygame.MOUSEMOTION, pos=(x + 20, y)))
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=(x + 3, y + 3)))
        with self.timing("drag a town: the drop"):
            self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=(x + 3, y + 3), button=1))

        self.do("tool:road")
        for name in ("add a road", "remove a road"):
            self.do(f"town:{town}")
            self.timed_click(name, f"town:{far}")

        self.do("tool:town")
        self.click_at(self.open_ground())
        self.type(f"New {number}")
        with self.timing("add a town"):
            self.press(pygame.K_RETURN)

        self.do("tool:move", f"town:{town}")
        with self.timing("delete a town"):
            self.press(pygame.K_DELETE)
        self.timed_click("undo a deletion", "undo")

        self.timed_click("change tab: Rules", "tab:Rules", edits=False)
        self.timed_click("step a number", "more:setup.risings")
        self.timed_click("change tab: Map", "tab:Map", edits=False)
        for listed in ("towns", "roads"):
            self.timed_click(f"list the {listed}", f"open:board.{listed}", edits=False)
            self.do("tab:Map")

        self.do(f"town:{town}", f"field:board.towns.{town}.name")
        self.type(f"Renamed {number}")
        with self.timing("rename a town"):
            self.press(pygame.K_RETURN)


def measure(make, size, folder):
    window = Timed(make(size, folder))
    assert len(window.draft.scenario.board.towns) == size
    for number in range(ROUNDS):
        window.try_each_click(number)
    return {name: median(times) for name, times in window.times.items()}


def main(folder):
    wars, slowest = {"sheet": sheet_war, "world": world_war}, 0
    for war in sys.argv[1:] or wars:
        small, large = (measure(wars[war], size, folder) for size in (SMALL, LARGE))
        print(f"{war:24}{SMALL:>4} towns{LARGE:>5} towns  ratio")
        for name, seconds in large.items():
            miss = f"  over {TARGET} s" * (seconds > TARGET)
            print(
                f"{name:24}{small[name]:8.3f} s{seconds:9.3f} s{seconds / small[name]:7.1f}{miss}"
            )
        slowest = max(slowest, *large.values())
    return slowest > TARGET


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, patch.object(editor, "JobRunner", Waiting):
        os.environ.update(LANDONFIRE_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        sys.exit(main(Path(home)))
