"""Build the desktop app into dist/, and archive it: `python tools/build_app.py`.

It works in a virtual environment of its own under build/, so that the app holds only what the
game needs.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import venv
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from notices import Entry, NoNotice, notices
from run import ROOT, python_in

BUILD, DIST = ROOT / "build", ROOT / "dist"
FOLDER = DIST / "land-on-fire"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def write_notices(contents: list[Entry]) -> None:
    (FOLDER / "licences").mkdir()
    try:
        for name, text in notices(contents).items():
            (FOLDER / "licences" / name).write_text(text, encoding="utf-8")
    except NoNotice as error:
        sys.exit(str(error))


def strip_symbols() -> None:
    """Of a Python built from source, of fontTools and of pyclipper, most is debugging symbols."""
    inside = FOLDER / "_internal"
    files = [*inside.glob("libpython*"), *inside.glob("python3*/lib-dynload/*")]
    files += [*inside.glob("fontTools/**/*.so"), *inside.glob("pyclipper/*.so")]
    if files:
        subprocess.run(["strip", "--strip-debug", *files], check=True)


def archive() -> Path:
    name = f"land-on-fire-{metadata.version('landonfire')}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(DIST / name), "zip", DIST, FOLDER.name))
    # A zip would lose the links and the permissions that the other two need.
    with tarfile.open(DIST / f"{name}.tar.gz", "w:gz", compresslevel=6) as tar:
        tar.add(FOLDER, FOLDER.name)
    return DIST / f"{name}.tar.gz"


def build() -> Path:
    from landonfire.window.ui import sprites

    icon = BUILD / "land-on-fire.png"
    sprites.write_png(sprites.art("icon", 512, "", ""), icon)
    shutil.rmtree(DIST, ignore_errors=True)
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    command = [sys.executable, "-m", "PyInstaller", *options, str(ROOT / "tools" / "app.spec")]
    subprocess.run(command, env={**os.environ, "ICON": str(icon)}, check=True)
    if SYSTEM == "macos":
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        (DIST / "Land on Fire.app").rename(FOLDER / "Land on Fire.app")
    if SYSTEM == "linux":
        strip_symbols()
        for path in (icon, *(ROOT / "tools" / "linux").iterdir()):
            shutil.copy(path, FOLDER)
    write_notices(json.loads((BUILD / "app" / "contents.json").read_text()))
    shutil.copytree(ROOT / "docs", FOLDER / "docs")
    for name in ("README.md", "CREDITS.md"):
        shutil.copy(ROOT / name, FOLDER)
    return archive()


def main() -> int:
    home = BUILD / "venv"
    if Path(sys.prefix).resolve() == home.resolve():
        print(f"Built {build()}")
        return 0
    lacks_pip = not find_spec("pip")  # to use this Python's is quicker than to install another
    venv.create(home, with_pip=lacks_pip, clear=True, symlinks=os.name != "nt")
    pip = [str(python_in(home)) if lacks_pip else sys.executable, "-m", "pip"]
    install = [*pip, f"--python={python_in(home)}", "install", "--quiet", "--no-compile", ".[app]"]
    return subprocess.call(install, cwd=ROOT) or subprocess.call([python_in(home), __file__])


if __name__ == "__main__":
    sys.exit(main())
