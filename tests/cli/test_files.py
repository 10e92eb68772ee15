import json
import re
import sys
from pathlib import Path

import jsonschema
import pygame
import pytest
import tomli

from landonfire import load_scenario
from landonfire.cli import main
from landonfire.scenario.files.documents import built_in

TESTS = Path(__file__).parent.parent
EXAMPLES = TESTS / "situations" / "examples"
ISLAND = TESTS / "scenarios" / "island.toml"


def test_validate_passes_the_good_and_lists_the_faults_of_the_bad(run, write):
    write("bad.toml", 'format = 1\nextends = "1796"\ncosts.sial = 1\n"[bold]x\\u001b" = 1')
    assert run("validate 1796")[:2] == (
        0,
        "1796: ok. Land on Fire: 48 towns, 4 generals, 4 factions, 4 expeditions.\n",
    )
    status, out, err = run("validate bad.toml 1796 gone.toml")
    assert (status, out.count("ok.")) == (2, 1)
    assert "bad.toml: costs.sial: unknown key 'sial'; did you mean 'sail'?" in err
    assert "[bold]x\\x1b" in err
    assert "gone.toml: cannot be read" in err
    assert "3 faults found" in err


def test_check_exits_0_1_or_2(run, write):
    assert run("check", EXAMPLES)[:2] == (0, "5 passed, 0 failed\n")
    write("wrong.toml", 'title = "Wrong"\nexpect.turn = 2')
    assert run("check wrong.toml")[:2] == (
        1,
        "FAILED wrong.toml: Wrong\n  turn: expected 2, got 1\n0 passed, 1 failed\n",
    )
    write("empty.toml", "[expect]")
    assert run("check .").status == 2


@pytest.mark.parametrize(
    "source",
    [
        ("--seed", 7),
        ("--situation", EXAMPLES / "grapeshot.toml"),
        ("--load", TESTS / "saves" / "format-1.json"),
        (ISLAND,),
    ],
    ids=["new", "situation", "save", "island"],
)
def test_play_writes_its_first_frame(run, source):
    assert run("play --screenshot a.png", *source).status == 0
    picture = pygame.image.load("a.png")
    assert picture.size == (1920, 1080)
    assert len({tuple(picture.get_at((x, 500))) for x in range(1920)}) > 50


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play 1797", "did you mean '1796'"),
        ("play --load gone.json", "gone.json: cannot be read"),
        ("play --load a.json --seed 1", "--load takes no"),
        ("play --set muster", "write KEY=VALUE"),
        ("play --screenshot nowhere/a.png", "there is no folder"),
        ("simulate --bot docrine", "did you mean 'doctrine'"),
        ("simulate --rule flying", "unknown optional rule"),
        ("simulate --opponent napoleon", "unknown opponent"),
        ("simulate --set costs.sail=cheap", "costs.sail: should be a whole number"),
        ("simulate --games 0", "--games"),
        ("simulate --games 5 --save 9", "has seeds 0 to 4"),
        ("simulate --report nowhere/a.html", "there is no folder"),
        ("compare 1796", "nothing to compare"),
        ("sweep --vary costs.sail=3,0", "should be at least 1"),
        ("sweep --vary a=1 --vary b=1 --vary c=1", "one key, or two"),
        ("tune --vary setup.risngs=1..3 --target 40%", "did you mean 'risings'"),
        ("tune --vary setup.risings=1..3 --target often", "write a win rate"),
        ("export gone.json a.toml", "gone.json: cannot be read"),
        ("validate 1796 1796 --map a.png", "one scenario at a time"),
        ("validate 1796 --map b.pdf", "is written as PNG, not PDF; name it b.png"),
        ("validate 1796 --map b.SVG", "as PNG, not SVG"),
        ("play --screenshot b.jpg", "as PNG, not JPG"),
        ("--screenshot b.gif", "as PNG, not GIF"),
        ("simulate --csv b.xlsx", "as CSV, not XLSX"),
        ("compare --rule sieges --report b.pdf", "as HTML, not PDF"),
        ("simulate --csv b --report b", "need a file each"),
        ("tune --vary hand.draw=1 --target 1 --out b.json", "as TOML, not JSON"),
        ("export gone.json b.json", "as TOML, not JSON"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(run, line, message):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert message in err
    assert list(Path().iterdir()) == []


def test_results_never_overwrite_a_scenario(run, write):
    write("mine.toml", "precious")
    for line in (
        "simulate --csv mine.toml",
        "new-scenario mine",
        "tune --vary a=1 --target 1 --out mine.toml",
    ):
        assert "already exists" in run(line).err
    assert Path("mine.toml").read_text() == "precious"


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setattr("landonfire.cli.batch_runner.find_spec", lambda name: None)
    assert 'pip install ".[cluster]"' in run("simulate --cluster 127.0.0.1:1").err


def test_the_starter_is_valid_with_any_or_all_of_its_examples_switched_on(run, write):
    assert run("new-scenario mine").status == 0
    text = Path("mine.toml").read_text(encoding="utf-8")
    plain = load_scenario("mine.toml")
    examples = re.findall(r"(?m)^#([a-z].*)$", text)
    assert len(examples) > 10
    for lines in (*examples, "\n".join(examples)):
        write("changed.toml", text + lines)
        assert load_scenario("changed.toml") != plain, lines


def test_the_schema_takes_real_files_and_refuses_slips(run):
    run("new-scenario mine.toml")
    text = Path("mine.toml").read_text(encoding="utf-8")
    schema = json.loads(Path(re.match("#:schema (.*)", text)[1]).read_text(encoding="utf-8"))
    checker = jsonschema.Draft202012Validator(schema)
    checker.check_schema(schema)
    checker.validate(tomli.loads(re.sub(r"(?m)^#(?=[a-z])", "", text)))
    for path in (*built_in().values(), ISLAND):
        checker.validate(tomli.loads(path.read_text(encoding="utf-8")))
    for slip in (
        "costs.sial = 1",
        "costs.sail = 0",
        'assets.a.effect.kind = "x"',
        "generals.a.regiments = 99",
    ):
        assert not checker.is_valid(tomli.loads(f"format = 1\n{slip}")), slip


def test_validate_draws_a_board_with_or_without_a_coast(run, write):
    ring = [[-0.2, -0.3], [0.8, -0.3], [0.8, 0.8], [-0.2, 0.8], [-0.2, -0.3]]
    write(
        "coast.geojson",
        json.dumps({"features": [{"geometry": {"type": "Polygon", "coordinates": [ring]}}]}),
    )
    write("coasted.toml", f"format = 1\nextends = '{ISLAND}'\nboard.coast = 'coast.geojson'")
    assert (
        run("validate --map bare.png", ISLAND).status
        == run("validate coasted.toml --map coasted.png").status
        == 0
    )
    assert Path("bare.png").read_bytes() != Path("coasted.png").read_bytes()
    write("coast.geojson", "{}")
    write("broken.toml", f"format = 1\nextends = '{ISLAND}'\nboard.coast = 'gone.geojson'")
    status, _, err = run("validate broken.toml")
    assert (status, err.startswith("warning: broken.toml: board.coast: ")) == (0, True)
    assert run("play broken.toml --screenshot a.png").status == 0


def test_a_save_is_exported_as_a_situation_that_passes(run):
    assert run("export", TESTS / "saves" / "format-1.json", "now.toml").status == 0
    assert run("export --turn 2", TESTS / "saves" / "format-1.json", "then.toml").status == 0
    assert run("check .")[:2] == (0, "2 passed, 0 failed\n")


def test_validate_warns_once_and_under_each_level(run, write):
    write(
        "mine.toml",
        'format = 1\nextends = "1796"\nhand.draw = 4\n'
        'difficulties.hard.set = { "rebels.town_room" = { add = -2 } }',
    )
    status, out, err = run("validate mine.toml")
    assert (status, out.endswith("But see 2 warnings above.\n")) == (0, True)
    assert [line.split(": ")[1:3] for line in err.splitlines()] == [
        ["mine.toml", "hand.draw"],
        ["mine.toml, difficulties.hard", "rebels.pillage_bands"],
    ]


def test_check_passes_over_other_files_but_never_a_broken_situation(run, write):
    write("mine.toml", ISLAND.read_text(encoding="utf-8"))
    write("variant.toml", 'format = 1\nextends = "mine.toml"')
    write("pyproject.toml", "[project]")
    assert run("check .").err.endswith(".: holds no situation\n")
    write("good.toml", "expect.turn = 1")
    assert run("check .") == (
        0,
        "1 passed, 0 failed\n",
        "Skipped, as not situations: mine.toml, pyproject.toml and variant.toml\n",
    )
    for line in ("check mine.toml", "play --situation mine.toml"):
        status, _, err = run(line)
        assert (status, err.count("\n"), "is a scenario, not a situation" in err) == (2, 1, True)
    write("slip.toml", "expcet.turn = 1")
    status, _, err = run("check .")
    assert (status, "did you mean 'expect'" in err) == (2, True)


def test_typer_reads_the_arguments_itself_so_that_windows_gets_its_wildcards(monkeypatch):
    given = []
    monkeypatch.setattr("landonfire.cli.app", lambda arguments, **_: given.append(arguments))
    for words in (["validate", "*.toml"], ["game [1].json"]):
        monkeypatch.setattr(sys, "argv", ["landonfire", *words])
        main()
    assert given == [None, ["play", "--load", "game [1].json"]]


def test_help_shows_defaults_plainly(run):
    out = " ".join(run("simulate --help").out.split())
    assert ("[default: 200" in out, "\\[" in out) == (True, False)


def test_the_version_is_the_newest_release_in_the_changelog(run):
    newest = re.search(r"## (\d\S*)", (TESTS.parent / "CHANGELOG.md").read_text("utf-8"))[1]
    assert run("--version").out == f"Land on Fire {newest}\n"


def test_edit_starts_a_scenario_from_a_built_in_one_and_refuses_what_it_cannot_read(
    run, user_folder
):
    assert run("edit bantry-bay --screenshot a.png").status == 0
    [made] = user_folder.glob("scenarios/*/*.toml")
    assert 'extends = "bantry-bay"' in made.read_text("utf-8")
    missing = run("edit nowhere.toml --screenshot b.png")
    assert (missing.status, "nowhere.toml: cannot be read" in missing.err) == (2, True)
