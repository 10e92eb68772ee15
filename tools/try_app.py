"""Try the built app as its user would: `python tools/try_app.py`, after tools/build_app.py.

The archive is unpacked under an awkward path, and run with no Python to be found. On Linux, a turn
is also played, saved and continued in the real window, which needs Xvfb and xdotool.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from run import ROOT

MOST_BYTES = 100_000_000
SCARLET = bytes.fromhex("1b24b0")  # of the main button, as Xvfb stores it


def expect(holds: object, what: str) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {what}", flush=True)
    if not holds:
        sys.exit(1)


def wait_for(holds: Callable[[], object], what: str) -> float:
    start = time.monotonic()
    while not holds() and time.monotonic() < start + 30:
        time.sleep(0.02)
    expect(holds(), what)
    return time.monotonic() - start


def try_commands(program: Path, scratch: Path, env: dict[str, str]) -> None:
    def run(*arguments: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            [program, *arguments],
            cwd=scratch,
            env=env,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )

    expect(run("new-scenario", "Éire").returncode == 0, "new-scenario")
    expect(run("validate", "Éire.toml", "grand-campaign").stdout.count(": ok.") == 2, "validate")
    expect(" 0 failed" in run("check", str(ROOT / "tests" / "situations")).stdout, "check")
    batches = [run("simulate", "--games=20", f"--workers={count}", "--json") for count in (1, 3)]
    same = batches[0].stdout == batches[1].stdout
    expect(same and json.loads(batches[1].stdout)["finished"] == 20, "simulate, with three workers")
    run("simulate", "--games=4", "--report=a.html")
    expect((scratch / "a.html").exists(), "a report")
    run("play", "--screenshot=first.png")
    expect((scratch / "first.png").exists(), "a first frame")


@contextmanager
def virtual_screen(folder: Path) -> Iterator[str]:
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1600x900x24",
        "-fbdir",
        str(folder),
        "-noreset",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as xvfb:
        assert xvfb.stdout
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


def turn_of(save: Path) -> int:
    """An autosave is a JSON document, and then its changes."""
    document, _, changes = save.read_bytes().partition(b"\x1e")
    later = re.findall(rb'\["state","turn"\],"put":(\d+)', changes)
    return int(later[-1] if later else json.loads(document)["state"]["turn"])


def try_window(program: Path, scratch: Path, env: dict[str, str], display: str) -> None:
    saves, screen = scratch / ".local" / "share" / "landonfire" / "saves", scratch / "Xvfb_screen0"

    def xdotool(*words: str) -> None:
        subprocess.run(["xdotool", *words], env={**os.environ, "DISPLAY": display}, check=True)

    def press(*keys: str) -> None:
        for key in keys:
            xdotool("key", key)
            time.sleep(0.1 if "Tab" in key else 1)

    def turns(pattern: str) -> list[int]:
        paths = [path for path in saves.glob(pattern) if "previous" not in path.name]
        try:
            return [turn_of(path) for path in paths]
        except FileNotFoundError:  # it was being replaced
            return []

    @contextmanager
    def running() -> Iterator[None]:
        with subprocess.Popen([program], cwd="/", env={**env, "DISPLAY": display}) as game:
            try:
                seconds = wait_for(
                    lambda: screen.read_bytes().count(SCARLET) > 5000, "the title screen"
                )
                print(f"The first frame came after {seconds:.2f} s.")
                xdotool("mousemove", "800", "90")
                time.sleep(0.5)
                yield
                press("Escape", *["shift+Tab"] * 4, "Return")
                wait_for(lambda: game.poll() == 0, "quit, from the menu")
            finally:
                game.kill()

    # A scenario that asks nothing in its first turns, so that the keys below can be fixed.
    saves.parent.mkdir(parents=True, exist_ok=True)
    (saves.parent / "settings.json").write_text('{"scenario": "1796"}')
    with running():
        press("Tab", "Tab", "Return", "7", "Return", "Return", "e", "Return", "space", "ctrl+s")
        wait_for(lambda: turns("autosave-*.json") == [2], "a turn played and autosaved")
        xdotool("type", "My game")
        press("Return", "Return")
        wait_for(lambda: turns("My game.json") == [2], "a named save")
    with running():
        press("Return", "e", "Return", "space")
        wait_for(lambda: turns("autosave-*.json") == [3], "the game continued")


def main() -> None:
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
            with virtual_screen(scratch) as display:
                try_window(program, scratch, env, display)


if __name__ == "__main__":
    main()
