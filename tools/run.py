"""Run the game, or its tests, from a clone: `python tools/run.py [test] [ARGUMENTS]`.

The first run makes a virtual environment in .venv and installs the project there. It works
the same on every platform, and leaves the system's Python alone.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"


def python_in(home: Path) -> Path:
    return home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


PYTHON = python_in(HOME)


def is_foreign() -> bool:
    """Whether another Python made the environment. One made over it would be half of each."""
    ask = [str(PYTHON), "-c", "import sys; print(ascii((sys.base_prefix, sys.version)))"]
    try:
        answer = subprocess.run(ask, capture_output=True).stdout
    except OSError:  # that Python is gone
        return True
    return answer.strip() != ascii((sys.base_prefix, sys.version)).encode()


def install(extras: str) -> None:
    """Install once, and again whenever pyproject.toml or the Python changes."""
    stamp, wanted = HOME / f"installed{extras}", (ROOT / "pyproject.toml").read_bytes()
    foreign = is_foreign()
    if not foreign and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {HOME} ...", file=sys.stderr)
    venv.create(HOME, clear=foreign, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT):
        sys.exit("The installation failed; pip says why above.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Land on Fire needs Python 3.11 or newer.")
    # Before 3.13, Python on Windows loses an editable install whose path has an accent.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    install("[cluster]" if "--cluster" in " ".join(arguments) else "")
    with subprocess.Popen([PYTHON, "-m", "landonfire", *arguments]) as game:
        while True:
            try:
                return game.wait()
            except KeyboardInterrupt:
                continue  # the command has had it too, and may have something to say


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
