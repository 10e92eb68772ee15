"""Test, build and try the Windows app on Linux, under Wine: `python3 tools/try_windows.py`.

It needs Wine, micromamba, Xvfb, xdotool and binutils. All that it makes is under build/windows, and
it works there on a copy of the checkout, under a path with spaces and accents.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from run import ROOT
from try_app import expect, try_window
from virtual_screen import virtual_screen

HOME = ROOT / "build" / "windows"
DRIVE = HOME / "wine" / "drive_c"
PYTHON = DRIVE / "Python"
USER = "Seán Ó Néill"
COPY = DRIVE / "Éire à feu"
ENV = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")} | {
    "LANG": "C.UTF-8",
    "USER": USER,
    "WINEPREFIX": str(DRIVE.parent),
    "WINEDEBUG": "-all",
    "WINEPATH": r"C:\Python;C:\Python\Library\bin",
    # Microsoft's own C library, which comes with this Python; no debugger, and no desktop menus.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
}
# Wine 8 lacks the library from which Rust, and so pydantic, takes random bytes.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def python(*arguments: str | Path, program: Path = PYTHON / "python.exe", **env: str) -> bool:
    """Its output goes through a pipe, since a Python under Wine cannot start on every file."""
    with subprocess.Popen(
        ["wine", program, "-u", *arguments],
        cwd=COPY,
        env=ENV | env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while chunk := os.read(process.stdout.fileno(), 4096):
            os.write(sys.stdout.fileno(), chunk)
    return process.returncode == 0


def set_up() -> None:
    HOME.mkdir(parents=True, exist_ok=True)
    subprocess.run(["wineboot", "--init"], env=ENV | {"DISPLAY": ""}, check=True)
    # Wine 8 says that it is Windows 7, and a pool of processes then waits for ever on its pipes.
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=ENV | {"DISPLAY": ""}, check=True)
    library = DRIVE / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        (exports := HOME / "exports.def").write_text(RANDOM_BYTES)
        link = ["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", str(library), str(exports)]
        subprocess.run(link, check=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", f"--prefix={PYTHON}"]
    subprocess.run([*create, "--channel=conda-forge", "python=3.14"], check=True)
    # micromamba puts pip where Linux would have it, and Wine would take that folder for Lib.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    # Wine 8 aborts in two calls that platform and shutil can do without, so they are taken away.
    (PYTHON / "DLLs" / "_wmi.pyd").unlink()
    with (PYTHON / "Lib" / "shutil.py").open("a") as source:
        source.write("del _winapi.CopyFile2\n")
    (HOME / "ready").touch()


def copy_checkout() -> None:
    """Its environments are kept from run to run."""
    COPY.mkdir(exist_ok=True)
    for old in COPY.iterdir():
        if old.name not in (".venv", "build", "dist"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, COPY / name)


def try_in_the_window(patience: float) -> None:
    folder = DRIVE / "Program Files" / COPY.name
    home = DRIVE / "users" / USER / "AppData" / "Local" / "landonfire"
    for old in (folder, home):
        shutil.rmtree(old, ignore_errors=True)
    shutil.unpack_archive(next((COPY / "dist").glob("*.zip")), folder)
    program = folder / "land-on-fire" / "Land on Fire.exe"
    subprocess.run(["wineserver", "--wait"], env=ENV)  # a Wine that is running has no screen
    with virtual_screen(patience) as screen:
        # As a double click starts it, with no standard streams.
        command = ["wine", "start", "/wait", f"C:/{program.relative_to(DRIVE)}".replace("/", "\\")]
        try:
            try_window(command, home, ENV | {"WINEPATH": ""}, screen)
        finally:
            subprocess.run(["wineserver", "--kill"], env=ENV)


def main() -> None:
    steps = ["tests", "build", "commands", "window"]
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to pytest.")
    parser.add_argument("--only", action="append", choices=[*steps, "script"])
    parser.add_argument("--script", type=Path, help="run this too, with the game to import")
    parser.add_argument("--patience", type=float, default=3, help="more, on a slow machine")
    options, for_pytest = parser.parse_known_args()
    wanted = options.only or [*steps, "script"]
    if not (HOME / "ready").exists():
        set_up()
    copy_checkout()
    if "tests" in wanted:
        expect(python("tools/run.py", "test", "-q", *for_pytest), "the tests")
    if "script" in wanted and options.script:
        expect(python("tools/run.py", "test", "--version"), "the installation")
        installed = COPY / ".venv" / "Scripts" / "python.exe"
        script = f"Z:{options.script.resolve()}"
        expect(python(script, program=installed, PYTHONPATH=f"C:/{COPY.name}"), options.script.name)
    if "build" in wanted:
        expect(python("tools/build_app.py"), "the build")
    if "commands" in wanted:
        expect(python("tools/try_app.py"), "the app's commands")
    if "window" in wanted:
        try_in_the_window(options.patience)


if __name__ == "__main__":
    main()
