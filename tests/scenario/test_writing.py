import os
import shutil
import stat
from codecs import BOM_UTF8

import pytest

from landonfire import Game, saves
from landonfire.cli.output_checks import check_result_file
from landonfire.cli.terminal import BadInput
from landonfire.saves.autosave import Autosave
from landonfire.scenario.files.safe_write import write_whole
from landonfire.scenario.package import checked_files, pack

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, links or signals")
KILLED = """
import os, pathlib
from landonfire.scenario.files.safe_write import write_whole
os.fsync = lambda _: os._exit(9)
write_whole(pathlib.Path("mine.lof"), "new")
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.lof").write_bytes(b"old\n")
    return path


@pytest.fixture(params=["text", "save", "package"])
def write(request, scenario):
    return {
        "text": lambda path: write_whole(path, "new"),
        "save": lambda path: saves.save(Game(scenario, 1), path),
        "package": lambda path: pack("tests/scenarios/island.toml", path),
    }[request.param]


def test_a_read_only_file_is_left_alone(file, write):
    file.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write(file)
    assert (file.read_bytes(), [*file.parent.iterdir()]) == (b"old\n", [file])


def test_a_command_refuses_a_read_only_file_before_it_works(file):
    file.chmod(0o444)
    with pytest.raises(BadInput, match="is read-only"):
        check_result_file(file, "CSV")


@posix
def test_a_file_keeps_its_mode_and_its_links(file, write):
    file.chmod(0o640)
    (link := file.with_name("link.lof")).symlink_to(file)
    write(link)
    assert (link.is_symlink(), stat.S_IMODE(file.stat().st_mode)) == (True, 0o640)
    assert (written := file.read_bytes()) != b"old\n"
    file.write_bytes(b"old\n")
    (twin := file.with_name("twin.lof")).hardlink_to(file)
    write(twin)
    assert file.read_bytes() == written


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"a\nb\n", b"a\nx\nb\n"),
        (b"a\r\nb\r\n", b"a\r\nx\r\nb\r\n"),
        (BOM_UTF8 + b"a\r\nb", BOM_UTF8 + b"a\r\nx\r\nb\r\n"),
        (b"a\r\nb\nc\n", b"a\r\nx\nb\n"),
    ],
)
def test_a_text_keeps_its_byte_order_mark_and_its_line_ends(file, old, new):
    file.write_bytes(old)
    write_whole(file, "a\nx\nb\n")
    assert file.read_bytes() == new


def test_what_a_killed_write_left_goes_with_the_next_and_nothing_else_does(file, python):
    assert python("-c", KILLED).wait() == 9
    assert (file.read_bytes(), len([*file.parent.iterdir()])) == (b"old\n", 2)
    kept = [f".{os.getpid()}-0123abcd.part", ".notes.part", "film.part"]
    for name in (*kept, ".0123abcd.part"):
        shutil.copy(file, file.with_name(name))
    pack("tests/scenarios/island.toml", file)
    assert {path.name for path in file.parent.iterdir()} == {*kept, file.name}
    assert "island.toml" in checked_files(file)


def test_a_game_goes_on_in_a_new_autosave_if_its_own_is_made_read_only(scenario):
    game, autosave = Game(scenario, 1), Autosave()
    autosave.write(game)
    (locked := autosave.path).chmod(0o444)
    before = locked.read_bytes()
    game.apply(game.legal_orders()[0])
    autosave.write(game)
    assert (locked.read_bytes(), saves.load(autosave.path).view()) == (before, game.view())
