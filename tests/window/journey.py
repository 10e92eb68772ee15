"""A designer's evening with his own spreadsheets, coast and portrait, and no text editor."""

import os
import shutil
from pathlib import Path
from unittest.mock import patch

import pygame

from landonfire.scenario.resources import shipped_folder
from tests.window.workshop import Designer


def _documents(folder):
    shutil.copytree(Path(__file__).with_name("vendee"), folder, dirs_exist_ok=True)
    (sheet := pygame.Surface((400, 480))).fill("#66755c")
    sheet.blit(
        pygame.image.load_sized_svg(
            shipped_folder("assets") / "portraits/richelieu.svg", sheet.size
        )
    )
    pygame.image.save(sheet, folder / "charette.png")


def journey(folder, games, size=(1280, 720)):
    """Yields each stop's name, and the window there. It waits for so many `games` of figures."""
    _documents(folder)
    window = Designer(size=size, sound="off")
    window.do("workshop", "from-spreadsheets")
    window.enter(str(folder / "towns.csv"))
    window.do("file:roads.csv")
    window.enter("La Vendée")
    window.do("choose:board.coast", "file:coast.geojson", "tool:town")
    (x, _), (_, y) = window.position("town:angers"), window.position("town:les-herbiers")
    window.click_at((x + 10, y + 8))
    window.enter("Bressuire")
    window.do("tool:road", "town:bressuire", "town:saumur", "tool:move")
    window.wait(games)
    yield "map", window

    window.do("tab:Forces", "add:leaders")
    window.enter("Charette")
    window.do("choose:leaders.charette.portrait", "file:charette.png")
    yield "leader", window

    window.do("tab:Story", "dilemma")
    window.enter("Amnesty or terror")
    courses = "events.amnesty-or-terror.choices"
    window.fill(f"{courses}.accept.name", "Send the columns")
    window.do(f"add:{courses}.send-the-columns.do")
    window.enter("rise")
    window.wait(min(games, 304))
    yield "dilemma", window

    window.do("tab:Story", "turn-limit")
    window.fill("objectives.time-runs-out.if[1].at_least", "10")
    window.do("tab:Rules", *["more:setup.risings"] * 4)
    window.do("mark:muster.dice", "mark:setup.risings", "mark:endings.markers", "fair")
    window.wait()
    yield "fair", window

    window.do("confirm")
    window.wait(min(games, 304))
    yield "balanced", window

    for command, name in ((["pack"], "vendee.lof"), (["print", "a4"], "vendee.pdf")):
        window.do(*command)
        window.enter(name)
        window.send()
        assert "It is written" in window.words()
        window.do("back")
    window.stack.quit()

    shutil.rmtree(os.environ["LANDONFIRE_HOME"])  # the friend has none of the designer's files
    for name in ("charette.png", "coast.geojson"):
        (folder / name).unlink()
    window = Designer(size=size, sound="off")
    window.drop(folder / "vendee.lof")
    with patch("secrets.randbelow", return_value=3):
        window.do("begin", "back")
    window.settle()
    yield "played", window
