from pathlib import Path

from landonfire.saves.user_folder import scenarios_folder

PACKAGE = Path(__file__).parent.parent / "scenarios/package-1.lof"


def test_a_packed_scenario_is_taken_as_any_other_and_is_never_its_own_output(run, write):
    write("mine.toml", f"format = 2\nextends = '{PACKAGE}'\ntitle = 'Mine'")
    assert run("pack mine.toml").out.startswith("Wrote mine.lof: 6 files")
    assert run("validate mine.lof") == (0, run("validate mine.toml").out.replace("toml", "lof"), "")
    before = Path("mine.lof").read_bytes()
    assert "is made from this file" in run("pack mine.lof").err
    assert "ends in .lof" in run("pack mine.lof --out mine.toml").err
    assert Path("mine.lof").read_bytes() == before


def test_playing_a_package_or_dropping_it_on_the_icon_installs_it(run, monkeypatch):
    from tests.window.driver import Driver

    window = Driver()
    monkeypatch.setattr("landonfire.window.desktop.run", lambda opening: opening(window.stack))
    assert run("play", PACKAGE).status == 0
    (installed,) = scenarios_folder().iterdir()
    assert Path(window.game.scenario.board.coast).parent == installed
    installed.unlink()
    assert run("", PACKAGE).status == 0
    assert (window.screen, installed.exists()) == ("NewGame", True)


def test_validate_warns_of_a_picture_that_is_not_one(run, write):
    write("face.png", "<html>")
    write("a.toml", f"format = 2\nextends = '{PACKAGE}'\ngenerals.warden.portrait = 'face.png'")
    status, out, err = run("validate a.toml")
    assert (status, "1 warning" in out) == (0, True)
    assert "generals.warden.portrait" in err
    assert "face.png: is not a PNG or JPEG picture" in err


def test_editing_a_package_or_a_built_in_again_names_the_earlier_copy(run, monkeypatch):
    monkeypatch.setattr("landonfire.cli.play.show_window", lambda *_: None)
    for count, source in enumerate((PACKAGE, "1796"), 1):
        copy = run("edit", source).err.partition("Your scenario is ")[2]
        assert copy.strip().endswith(".toml")
        assert "".join(copy.split()) in "".join(run("edit", source).err.split())
        assert len([*scenarios_folder().iterdir()]) == count
