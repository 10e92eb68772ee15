"""Try the built app as its user would: `python tools/try_app.py`, after tools/build_app.py.

The archive is unpacked under an awkward path, and run with no Python to be found. On Linux, it also
plays and edits in the real window, which needs Xvfb and xdotool, and leaves what it saw in
build/screens.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from run import ROOT
from virtual_screen import Screen, virtual_screen, wait

MOST_BYTES = 100_000_000
SCARLET = bytes.fromhex("1b24b0")  # of the main button, as Xvfb stores it
BAND = bytes.fromhex("c4937d")  # of the interval, which is drawn once the workers have played
PICTURED = 'format = 2\nextends = "1796"\ntitle = "Éire"\n\n[board]\nbackground = "first.png"\n'


def expect(holds: object, what: str) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {what}", flush=True)
    if not holds:
        sys.exit(1)


def try_commands(program: Path, scratch: Path, env: dict[str, str]) -> None:
    def run(line: str, *more: str, status: int = 0) -> str:
        command = [str(program), *line.split(), *more]
        ran = subprocess.run(command, cwd=scratch, env=env, capture_output=True)
        out, err = (each.decode(errors="replace") for each in (ran.stdout, ran.stderr))
        if ran.returncode != status or "Traceback" in err:
            expect(False, f"{line}\n{out}{err}")
        return err if status else out

    def written(pattern: str) -> bytes:
        [path] = scratch.glob(pattern)
        return path.read_bytes()

    expect("no-such" in run("no-such", status=2), "a mistyped command")
    run("new-scenario Ulaidh")
    expect(b"Copies in the deck" in written("*.schema.json"), "new-scenario, with its schema")
    run("play --screenshot=first.png")
    (scratch / "Éire.toml").write_text(PICTURED, encoding="utf-8")
    run("pack Éire.toml --out=Éire.lof")
    expect(b".png" in written("Éire.lof"), "pack, with a screenshot for its map")
    expect(run("validate Ulaidh.toml Éire.lof the-rising").count(": ok.") == 3, "validate")
    run("print Éire.lof --out=kit.pdf")
    expect(all(part in written("kit.pdf") for part in (b"/FontFile2", b"/Subtype /Image")), "print")
    expect(" 0 failed" in run("check", str(ROOT / "tests" / "situations" / "examples")), "check")
    alone = run("simulate --games=6 --workers=1 --json --save=0")
    shared = run("simulate --games=6 --workers=2 --json --report=report.html")
    expect(alone == shared and json.loads(shared)["finished"] == 6, "simulate, with two workers")
    expect(b"<svg" in written("report.html"), "--report")
    review = json.loads(run("review --games=20 --workers=1 --json"))
    expect(review["games"] >= 20 and not review["interrupted"], "review")  # cheap bots play more
    run("tune --vary=setup.risings=2,8 --target=50% --trials=2 --games=2 --confirm=2 --workers=1")
    expect(b"risings" in written("tuned.toml"), "tune")
    run("export game-0.json position.toml")
    expect(b"[given]" in written("position.toml"), "export")
    expect("not in the desktop app" in run("simulate --cluster=nowhere", status=2), "no --cluster")


def turn_of(save: Path) -> int:
    """An autosave is a JSON document, and then its changes."""
    document, _, changes = save.read_bytes().partition(b"\x1e")
    later = re.findall(rb'\["state","turn"\],"put":(\d+)', changes)
    return int(later[-1] if later else json.loads(document)["state"]["turn"])


def try_window(command: list[str], home: Path, env: dict[str, str], screen: Screen) -> None:
    """`home` is where the game is expected to keep its user's files."""
    pictures = ROOT / "build" / "screens"
    shutil.rmtree(pictures, ignore_errors=True)
    pictures.mkdir(parents=True)

    def wait_for(holds: Callable[[], object], what: str) -> None:
        came = wait(holds, 120 * screen.patience)  # workers give way to all else on the machine
        screen.save(pictures / f"{what}.bmp")
        expect(came, what)

    def turns(pattern: str) -> list[int]:
        paths = [path for path in (home / "saves").glob(pattern) if "previous" not in path.name]
        try:
            return [turn_of(path) for path in paths]
        except FileNotFoundError:  # it was being replaced
            return []

    @contextmanager
    def running(*arguments: str) -> Iterator["subprocess.Popen[bytes]"]:
        wait(lambda: SCARLET not in screen.pixels(), 30)
        shown = {**env, "DISPLAY": screen.display, "SDL_AUDIODRIVER": "dummy"}
        with subprocess.Popen([*command, *arguments], cwd=home, env=shown) as game:
            try:
                wait_for(lambda: screen.pixels().count(SCARLET) > 1000, "the window opens")
                screen.do("mousemove", "800", "90")
                yield game
            finally:
                game.kill()

    def leave(game: "subprocess.Popen[bytes]") -> None:
        screen.press("Escape", *["shift+Tab"] * 4, "Return")
        wait_for(lambda: game.poll() == 0, "quit, from the menu")

    # A scenario that asks nothing in its first turns, so that the keys below can be fixed.
    home.mkdir(parents=True)
    (home / "settings.json").write_text('{"scenario": "1796"}')
    with running() as game:
        screen.press("Tab", "Tab", "Return", "7", "Return", "Return", "e", "Return", "space")
        wait_for(lambda: turns("autosave-*.json") == [2], "a turn played and autosaved")
        screen.press("ctrl+s")
        screen.type("My game")
        screen.press("Return", "Return")
        wait_for(lambda: turns("My game.json") == [2], "a named save")
        leave(game)
    with running() as game:
        screen.press("Return", "e", "Return", "space")
        wait_for(lambda: turns("autosave-*.json") == [3], "the game continued")
        leave(game)
    draft = home / "Mo chogadh féin.toml"
    draft.write_text('format = 2\nextends = "1796" # as it was\n')
    with running("edit", draft.name) as game:
        wait_for(lambda: screen.pixels(left=1200).count(BAND) > 100, "the workshop's live balance")
        screen.press("t")
        screen.do("mousemove", "640", "540", "click", "1")
        screen.type("Hy Brasil")
        screen.press("Return")
        wait_for(lambda: "Hy Brasil" in draft.read_text("utf-8"), "a town added in the workshop")
        expect(b"# as it was" in draft.read_bytes(), "its file keeps its comment")
        screen.do("mousemove", "1460", "68", "click", "1")  # Close
        screen.press("shift+Tab", "Return")
        wait_for(lambda: game.poll() == 0, "quit, from the title")
    expect(not (home / "errors.log").exists(), "no error was logged")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patience", type=float, default=1, help="more, on a slow machine")
    patience = parser.parse_args().patience
    [archive] = (ROOT / "dist").glob("land-on-fire-*")
    with tempfile.TemporaryDirectory(prefix="Éire à feu ") as temporary:
        scratch = Path(temporary)
        shutil.unpack_archive(archive, scratch)
        files = [path for path in scratch.rglob("*") if path.is_file() and not path.is_symlink()]
        size = sum(path.stat().st_size for path in files)
        expect(size < MOST_BYTES, f"{size / 1e6:.0f} MB unpacked")
        [program] = [path for path in files if path.name in ("landonfire", "landonfire.exe")]
        kept = {
            key: value
            for key, value in os.environ.items()
            if key in ("SYSTEMROOT", "TEMP", "LOCALAPPDATA", "USERPROFILE")
        }
        env = {**kept, "PATH": "", "HOME": str(scratch), "LANG": "C.UTF-8"}
        try_commands(program, scratch, env)
        for windowed in (path for path in files if path.stem == "Land on Fire"):
            subprocess.run([windowed, f"--screenshot={scratch / 'title.png'}"], env=env, check=True)
            expect((scratch / "title.png").exists(), "the program with no console")
        if sys.platform == "linux":
            with virtual_screen(patience) as screen:
                try_window([str(program)], scratch / ".local/share/landonfire", env, screen)


if __name__ == "__main__":
    main()
