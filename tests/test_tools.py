import importlib
import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pydantic_core
import pytest
import rich

TOOLS = Path(__file__).parent.parent / "tools"


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(TOOLS)
    return importlib.import_module


@pytest.fixture
def notices(tool, monkeypatch):
    """Among a few packages, with PyInstaller, which the tests do not install, played by one."""
    packages = [metadata.distribution(name) for name in ("rich", "pydantic_core", "esper")]
    monkeypatch.setattr(metadata, "distributions", lambda: packages)
    monkeypatch.setattr(tool("notices"), "BOOTLOADER", "esper")
    return tool("notices")


def test_the_manual_is_made_from_the_rulebook_as_it_stands(tool):
    for path, text in tool("make_manual").pages().items():
        assert path.read_text(encoding="utf-8") == text, "Run python tools/make_manual.py"


def test_the_notices_follow_from_what_is_in_the_app(notices):
    written = notices.notices(
        [
            ("rich", rich.__file__, "PYMODULE"),
            ("pydantic_core/core.so", pydantic_core._pydantic_core.__file__, "EXTENSION"),
            ("pygame_ce.libs/libfluidsynth-c9041a6a.so.3.6.2", "", "BINARY"),
            ("SDL2_ttf.dll", "", "BINARY"),
        ]
    )
    assert "Will McGugan" in written["rich.txt"]
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in written["LGPL-2.1.txt"]
    assert "PYTHON SOFTWARE FOUNDATION" in written["python.txt"]
    assert "harfbuzz.txt\n    SDL2_ttf.dll" in written["README.txt"]
    assert "the crate jiter" in written["README.txt"].partition("rust-crates.txt")[2]
    assert {"alegreya.txt", "datamaps.txt"} < set(written)
    assert "wavpack.txt" not in written


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        (("libssl.so.3", "", "BINARY"), "libssl.so.3"),
        (("pygame/freesansbold.ttf", "", "DATA"), "freesansbold.ttf"),
        (("rich/fast.so", rich.__file__, "EXTENSION"), "the compiled modules of rich"),
    ],
)
def test_a_library_or_font_with_no_notice_stops_the_build(notices, entry, named):
    with pytest.raises(notices.NoNotice, match=f"No licence for {named}:"):
        notices.notices([entry])


@pytest.mark.parametrize("maker", ["this", "another", "gone"])
def test_an_environment_is_kept_only_if_this_python_made_it(tool, tmp_path, monkeypatch, maker):
    run, home = tool("run"), tmp_path / "venv"
    create = run.venv.create
    create(home, symlinks=os.name != "nt")
    (home / "old").touch()
    monkeypatch.setattr(run, "HOME", home)
    monkeypatch.setattr(run, "PYTHON", run.python_in(home))
    monkeypatch.setattr(run.venv, "create", lambda at, **o: create(at, **o | {"with_pip": False}))
    monkeypatch.setattr(subprocess, "call", lambda *command, **options: 0)
    if maker == "another":
        monkeypatch.setattr(sys, "version", "3.99.0")
    if maker == "gone":
        run.PYTHON.unlink()
    run.install("")
    assert (home / "old").exists() == (maker == "this")
    assert run.PYTHON.exists()


@pytest.mark.skipif(not shutil.which("gio"), reason="it needs GLib, to start a desktop entry")
@pytest.mark.parametrize("in_the_menu", [False, True])
def test_a_desktop_entry_hands_on_the_file_that_it_is_given(tmp_path, in_the_menu):
    folder = shutil.copytree(TOOLS / "linux", tmp_path / "an app")
    (folder / "land-on-fire.png").touch()
    (folder / "landonfire").write_text('#!/bin/sh\nprintf "<%s>" "$#" "$@"')
    (folder / "landonfire").chmod(0o755)
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path / "share")}
    if in_the_menu:
        subprocess.run([folder / "add-to-menu"], env=env, check=True)
        folder = tmp_path / "share/applications"
    launch, file = ["gio", "launch", folder / "land-on-fire.desktop"], tmp_path / "a b.lof"
    assert subprocess.check_output(launch, cwd=folder, env=env, text=True) == "<0>"
    assert subprocess.check_output([*launch, file], cwd=folder, env=env, text=True) == (
        f"<1><{file}>"
    )
