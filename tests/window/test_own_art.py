"""A scenario's own pictures and words, as the window shows them."""

import re
from pathlib import Path

import pygame
import pytest
from PIL import Image

from landonfire import Game, load_scenario
from landonfire.atlas.projection import chart
from landonfire.saves.user_folder import scenarios_folder
from landonfire.text.log import log_items
from landonfire.text.rulebook import blocks
from landonfire.window.map.backdrop import Viewport
from tests.positions import given, played
from tests.window.driver import Driver

SCENARIOS = Path(__file__).parent.parent / "scenarios"
ISLAND, PACKAGE = SCENARIOS / "island.toml", SCENARIOS / "package-1.lof"
PAINTS = {"portrait": "#ff00ff", "emblem": "#00ffff", "card": "#00ff00", "dilemma": "#0000ff"}


def painted(folder):
    settings = {
        "generals.warden.portrait": str(folder / "portrait.png"),
        "factions.crofters.emblem": str(folder / "emblem.png"),
        "assets.spy": {"name": "Spy", "copies": 1, "picture": str(folder / "card.png")},
        "assets.spy.effect": {"kind": "gain-ap", "ap": 1},
        "events.ask": {"name": "Ask", "copies": 0, "picture": str(folder / "dilemma.png")},
        "events.ask.choices": {"a": {"name": "Yes"}, "b": {"name": "No"}},
        "triggers.ask": {"when": "after-orders", "do": {"kind": "event", "event": "ask"}},
    }
    position = 'generals.warden = { ap = 3, hand = ["spy"] }\nbands.moor = { crofters = 1 }'
    return given(position, scenario=load_scenario(ISLAND, settings))


def paints_in(window, key=None):
    surface = window.app.surface
    part = surface.subsurface(window.spot(key).box) if key else surface
    masks = {name: pygame.mask.from_threshold(part, c, (9,) * 4) for name, c in PAINTS.items()}
    return {name for name, mask in masks.items() if mask.count() > 20}


@pytest.mark.parametrize("there", [True, False])
def test_each_picture_is_drawn_in_its_place_and_a_game_plays_without_them(tmp_path, there):
    for name, paint in PAINTS.items() if there else ():
        Image.new("RGB", (30, 20), paint).save(tmp_path / f"{name}.png")
    window = Driver(painted(tmp_path))
    places = {"general:warden": "portrait", "card:0": "card", "town:moor": "emblem"}
    for key, name in places.items():
        assert paints_in(window, key) == ({name} if there else set())
    assert "dilemma" not in paints_in(window)
    window.give(next(order for order in window.game.legal_orders() if order.verb == "end"))
    assert window.game.dialog()
    assert ("dilemma" in paints_in(window)) == there


def test_a_background_lies_between_its_edges_and_follows_its_file(tmp_path):
    edges = {"north": 0.8, "south": 0.35, "west": -0.1, "east": 0.7}
    settings = {"board.background": {"picture": str(path := tmp_path / "a.png"), **edges}}
    board = load_scenario(ISLAND, settings).board
    for width, west, east in ((80, "red", "blue"), (160, "blue", "red")):
        picture = Image.new("RGB", (width, 40), west)
        picture.paste(east, (width // 2, 0, width, 40))
        picture.save(path)
        flat = chart(board)
        sheet = Viewport(flat, frame := flat.fit(300, 300, 9), (300, 300), 1).engraved()

        def seen(town, flat=flat, sheet=sheet, frame=frame):
            x, y = frame.at(flat.towns[town])
            pixel = sheet.get_at((int(x + (12 if town == "ford" else -12)), int(y)))
            return "plain" if pixel.g > 120 else "red" if pixel.r > pixel.b else "blue"

        # Mill and Ford are at 0.45 north, either side of 0.3 east. Moor is at 0.25 north.
        assert [*map(seen, ("mill", "ford", "moor"))] == [west, east, "plain"]


def test_a_dropped_package_is_installed_and_offered_and_a_bad_one_is_not(tmp_path):
    (short := tmp_path / "short.lof").write_bytes(PACKAGE.read_bytes()[:-40])
    window = Driver()
    window.send(pygame.Event(pygame.DROPFILE, file=str(short)))
    assert "cut short" in window.words()
    assert not scenarios_folder().exists()
    window.click("back")
    window.send(pygame.Event(pygame.DROPFILE, file=str(PACKAGE)))
    window.click("begin")
    assert window.game.scenario == load_scenario(scenarios_folder() / PACKAGE.name)


def test_another_war_is_told_in_its_own_words():
    sides = {"rebels": "outlaws", "rebels_adjective": "outlaw"}
    overland = {f"expeditions.{name}.overland": True for name in ("first", "second")}
    scenario = load_scenario(ISLAND, {"sides": sides, **overland})
    game = played(scenario, 1)
    reports = [report for entry in game.history for report in entry.reports]
    told = [Driver(game).words(), *(item.text for item in log_items(scenario, reports))]
    assert re.search(r"Fleet arrived at", told[0])
    assert not re.findall(r"\b(?:lands|landed|at sea)\b", " ".join(told))
    told += [block.text for block in blocks(scenario)]
    told.append(str(Game(scenario, 1).why_not("attack warden")))
    assert "no outlaws in Keep" in told[-1]
    assert not re.findall(r"British|French|Dublin|Irish|Ireland|[Rr]ebel", " ".join(told))
