import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from landonfire.cli import main, terminal


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The `landonfire` command, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("landonfire.cli.batch_runner.all_cores", lambda: 1)  # each is slow to start
    monkeypatch.setattr(sys, "path", list(sys.path))
    # On Windows, the null device that a test worker starts with passes for a terminal.
    for console in (terminal.out, terminal.err):
        monkeypatch.setattr(console, "_color_system", None)

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["landonfire", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        Path(tmp_path, name).write_text(text, encoding="utf-8")

    return write
