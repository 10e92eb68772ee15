"""Take the docs' pictures: python -m tests.window.pictures [game|workshop]"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame
from PIL import Image

from landonfire import load_scenario
from landonfire.players import BOTS
from landonfire.window.screens.workshop import editor, export
from landonfire.window.session import debriefing
from tests.lab.debriefed import wasting
from tests.positions import played
from tests.window.driver import Driver
from tests.window.far_wars import SWORDS, Counting, build, hand_on
from tests.window.workshop import AtOnce, Waiting, do_the_job

FRAME = 0.2  # seconds


def first(scenario, there):
    games = (played(scenario, seed, until=there) for seed in range(60))
    return next(game for game in games if there(game))


def invaded(game):
    view = game.view()
    ashore = [army for army in view.french.values() if army.town]
    far = ashore and game.scenario.board.from_capital[ashore[0].town] > 3
    fresh = all(army.ap > 2 for army in view.generals.values())
    ordering = not game.outcome and view.question.kind == "orders"
    return ordering and far and fresh and len(view.leaders) > 1


def torn(game):
    question = game.view().question
    return game.turn > 3 and question and question.about in game.scenario.events


def in_the_balance(game):
    view = game.view()
    if game.outcome or view.question.kind != "tactic":
        return False
    town = view.question.town
    fought = len(view.pieces_of("day")[town].tactics)
    french = view.french_in[town][0].regiments
    return fought == 1 and len(view.armies_in(town)) == 3 and french in (11, 12)


def picture(window):
    window.finish_forecast()
    window.app.step((), window.now)
    surface = window.app.surface
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def one_turn(game):
    window, player, turn = Driver(game, sound="off"), BOTS["doctrine"](game.seed), game.turn
    window.settle()
    frames = [picture(window)] * 8
    while game.turn == turn and not game.outcome:
        window.controller.give(player.choose(game))
        while True:
            window.send(seconds=FRAME)
            frames.append(picture(window))
            if not window.controller.waiting and not window.top.busy:
                break
    return frames + frames[-1:] * 8


def main(folder):
    flagship = load_scenario("ninety-eight")
    stills = {
        "campaign": first(flagship, invaded),
        "dilemma": first(flagship, torn),
        "battle": first(flagship, in_the_balance),
        "victory": first(flagship, lambda game: game.outcome == "victory"),
        "title": None,
    }
    for name, game in (stills | {"debrief": wasting(flagship, 1, turn=3)}).items():
        with patch.object(debriefing, "JobRunner", Waiting):
            window = Driver(game and game.copy(), size=(1920, 1080), sound="off")
        if game and game.outcome:
            do_the_job(window)
        for key in ("debrief", "side:bots") if name == "debrief" else ():
            window.click(key)
        for _ in range(5):
            window.send(seconds=5)
        picture(window).save(folder / f"{name}.jpg", quality=88)

    frames = [frame.resize((960, 540), Image.LANCZOS) for frame in one_turn(stills["campaign"])]
    # One palette, so that a frame holds only what has changed.
    sample = Image.new("RGB", (960, 540 * 4))
    for row in range(4):
        sample.paste(frames[row * len(frames) // 4], (0, 540 * row))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    head, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    head.save(folder / "turn.gif", save_all=True, append_images=rest, duration=1000 * FRAME, loop=0)


def workshop(folder):
    def take(name):
        window.send(pygame.Event(pygame.WINDOWLEAVE))
        for _ in range(3):
            window.top.do_idle_work()
            window.send(seconds=5)
        picture(window).save(folder / f"workshop-{name}.jpg", quality=88)

    with (
        TemporaryDirectory() as documents,
        patch.object(editor, "JobRunner", Waiting),
        patch.object(export, "_writer", AtOnce()),
    ):
        window = Counting(size=(1600, 900), sound="off")
        for stop in build(window, SWORDS):
            if stop in ("map", "loan"):
                window.wait(None if stop == "map" else 112)
            if stop in ("place", "map", "loan"):
                take("dilemma" if stop == "loan" else stop)
        package, _ = hand_on(window, Path(documents))
        window.stack.go_home()
        window.drop(package)
        with patch("secrets.randbelow", return_value=3):
            window.do("begin", "back")
        window.settle()
        take("played")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(LANDONFIRE_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        for take in {"game": [main], "workshop": [workshop]}.get(sys.argv[-1], [main, workshop]):
            take(Path("docs/screenshots"))
