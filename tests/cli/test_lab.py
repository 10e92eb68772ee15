import csv
import json
import os
import signal
import subprocess
import time
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
from distributed import Client

from landonfire import load_scenario, saves
from landonfire.lab.intervals import wilson_interval

BOTS = """
import os
from landonfire.players import BOTS

class Last:
    def choose(self, game):
        print("chatter")
        return str(game.legal_orders()[-1]).upper()

class Faulty(Last):
    def choose(self, game):
        if game.turn == 2 and game.seed == 3:
            raise ZeroDivisionError("<b>oops</b>")
        if game.turn == 2 and game.seed == 12:
            os._exit(9)
        return "attack lake" if game.seed == 14 else game.legal_orders()[-1]
"""


def rows(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_json_is_the_sum_of_the_rows_whatever_the_workers(run):
    one = run("simulate --games 24 --seed 5 --workers 1 --json --csv one.csv")
    three = run("simulate --games 24 --seed 5 --workers 3 --json --csv three.csv")
    assert (one.status, one.out) == (0, three.out)
    games, summary = rows("one.csv"), json.loads(one.out)
    assert games == rows("three.csv")
    assert [int(game["seed"]) for game in games] == list(range(5, 29))
    outcomes = Counter(game["outcome"] for game in games)
    assert 0 < outcomes["victory"] < 24 == summary["games"]
    assert +Counter(summary["outcomes"]) == outcomes
    assert summary["win_rate"] == outcomes["victory"] / 24
    assert summary["win_rate_ci95"] == list(wilson_interval(outcomes["victory"], 24))
    assert summary["mean_turns"] == sum(int(game["turns"]) for game in games) / 24


def test_any_game_of_a_batch_can_be_saved(run):
    status, out, _ = run("simulate --games 6 --set costs.sail=5 --save 4 --csv a.csv")
    game, row = saves.load("game-4.json"), rows("a.csv")[4]
    assert (status, "Win rate" in out, game.scenario.costs.sail) == (0, True, 5)
    assert (game.outcome, game.turn, len(game.history) - 1) == (
        row["outcome"],
        int(row["turns"]),
        int(row["decisions"]),
    )


def test_a_users_bot_plugs_in_from_the_current_folder(run, write):
    write("chatty_bot.py", BOTS)
    status, out, _ = run("simulate --games 4 --bot chatty_bot:Last --json")
    assert (status, json.loads(out)["finished"]) == (0, 4)


def test_crashes_are_reported_by_seed_and_counted_in_no_rate(run, write):
    write("faulty_bot.py", BOTS)
    status, out, err = run(
        "simulate --games 16 --bot faulty_bot:Faulty --json --csv a.csv --report a.html --save 3",
        "--workers=2",
    )
    summary = json.loads(out)
    assert (status, summary["games"], summary["finished"], sum(summary["outcomes"].values())) == (
        1,
        16,
        13,
        13,
    )
    problems = {each["seed"]: each["message"] for each in summary["problems"]}
    assert (
        sorted(problems)
        == [3, 12, 14]
        == [int(r["seed"]) for r in rows("a.csv") if r["outcome"] == "crashed"]
    )
    assert "ZeroDivisionError: <b>oops</b> (faulty_bot.py, line" in problems[3]
    assert "died" in problems[12]
    assert "IllegalOrder" in problems[14]
    assert "seed 12" in err
    assert "&lt;b&gt;oops" in Path("a.html").read_text(encoding="utf-8")
    assert saves.load("game-3.json").turn == 2


def test_a_game_past_the_turn_limit_is_no_loss(run):
    status, out, _ = run("simulate --games 3 --turn-limit 2 --json --report a.html")
    summary = json.loads(out)
    assert (status, summary["win_rate"], sum(summary["outcomes"].values())) == (1, None, 0)
    assert [(p["seed"], p["kind"]) for p in summary["problems"]] == [
        (n, "turn-limit") for n in range(3)
    ]


def test_compare_pairs_the_seeds_and_says_what_is_real(run):
    summary = json.loads(run("compare --set muster.dice=4d6 --games 40 --json --csv a.csv").out)
    won = {
        side: {
            r["seed"] for r in rows("a.csv") if r["run"][0] == side and r["outcome"] == "victory"
        }
        for side in "AB"
    }
    assert (summary["only_b_won"], summary["only_a_won"]) == (
        len(won["B"] - won["A"]),
        len(won["A"] - won["B"]),
    )
    assert summary["difference"] == pytest.approx(
        summary["b"]["win_rate"] - summary["a"]["win_rate"]
    )
    assert summary["real"]
    assert summary["differences"] == [{"key": "muster.dice", "a": "2d6", "b": "4d6"}]
    out = " ".join(run("compare --set title=Renamed --games 10").out.split())
    assert out.index("title Land on Fire Renamed") < out.index("won exactly the same seeds")


def test_review_points_to_the_place_in_words_and_in_json(run):
    flawed = Path(__file__).parents[1] / "lab/parish-flawed.toml"
    line = "review --games 16 --workers 1 --set sides.french=[red]Reivers"
    status, out, _ = run(f"{line} --json", flawed)
    summary = json.loads(out)
    found = {each["kind"]: each for each in summary["findings"]}
    assert (status, summary["interrupted"], list(found)) == (0, False, ["slip", "foregone-battles"])
    assert found["foregone-battles"]["key"] == "expeditions.fleet"
    assert "the [red]Reivers are won" in found["foregone-battles"]["headline"]
    assert summary["games"] > 16  # cheap strategies ran too, and none is blamed
    status, out, _ = run(f"{line} --turn-limit 1 --set tracks.mood.name=[red]Mood", flawed)
    assert (status, "1. Some games never end" in out) == (1, True)
    assert ("a slip in [red]Mood" in out, "At: tracks.mood" in out) == (True, True)


def test_a_sweep_of_two_values_gives_what_simulate_gives_for_each(run):
    line = "--games 6 --json --set costs.sail=3"
    runs = json.loads(
        run(f"sweep --vary muster.dice=1d6,3d6 --vary setup.cards=0..1 {line} --report a.html").out
    )["runs"]
    assert [tuple(each["settings"].values()) for each in runs] == [
        ("1d6", 0),
        ("1d6", 1),
        ("3d6", 0),
        ("3d6", 1),
    ]
    alone = json.loads(run(f"simulate --set muster.dice=3d6 --set setup.cards=0 {line}").out)
    assert runs[2]["turns"] == alone["turns"] != runs[0]["turns"]
    assert "The sweep" in Path("a.html").read_text(encoding="utf-8")


def test_tune_finds_the_value_confirms_it_afresh_and_writes_a_scenario(run, write):
    write("base.toml", 'format = 1\nextends = "1796"\ntitle = "Base"')
    Path("out").mkdir()
    line = (
        "tune base.toml --vary muster.dice=1,5d6,2d8 --games 6 --confirm 8 --set costs.sail=3 "
        "--json --force"
    )
    status, out, err = run(f"{line} --target 100% --out out/tuned.toml")
    summary, tuned = json.loads(out), load_scenario("out/tuned.toml")
    assert (status, summary["settings"], summary["seed"], summary["games"]) == (
        0,
        {"muster.dice": "5d6"},
        6,
        8,
    )
    assert (tuned.title, tuned.muster.dice, tuned.costs.sail) == ("Base", "5d6", 3)
    assert "muster.dice=2d8: not playable" in err
    assert run(f"{line} --target 50%").status == 1


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.addresses = Counter(), "", []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_a_scenarios_text_stays_text(run, write):
    title, name = "=1+1 <script>alert(1)</script>", "<blink>$\\x$ [red]"
    keys = ("generals.lake.name", "board.towns.cork.name", "assets.informer.name", "sides.british")
    write(
        "odd.toml",
        f"format = 1\nextends = '1796'\ntitle = '{title}'\n"
        + "\n".join(f"{key} = '{name}'" for key in keys),
    )
    assert run("simulate odd.toml --games 6 --report a.html --csv a.csv").status == 0
    page = Page("a.html")
    assert (page.tags["script"], page.tags["blink"], page.tags["circle"]) == (0, 0, 2 * 48)
    assert title in page.text
    assert page.text.count(name) >= 4
    assert not page.addresses
    for heading in (
        "How games end",
        "How long",
        "The tension",
        "The generals",
        "The expeditions",
        "The asset cards",
    ):
        assert heading in page.text
    assert rows("a.csv")[0]["scenario"] == f"'{title}"


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


PIPED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
LONG = ("--games", "100000")  # no test waits for it, yet it ends if the tests are killed


@pytest.fixture
def started(python, tmp_path):
    """A batch, once some of it is played."""

    def started(*options):
        line = "-m landonfire simulate --bot idle --json --csv a.csv"
        batch, table = python(*line.split(), *options, **PIPED), tmp_path / "a.csv"
        wait_for(lambda: batch.poll() is not None or (table.exists() and table.stat().st_size))
        assert batch.poll() is None, batch.communicate()
        return batch

    return started


def gone(processes):
    return not any(
        each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes
    )


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal to a process group")
def test_ctrl_c_reports_what_has_finished_and_leaves_no_process(started, tmp_path):
    batch = started(*LONG, "--workers", "2")
    workers = batch.children(recursive=True)
    os.killpg(batch.pid, signal.SIGINT)
    out, err = batch.communicate(timeout=60)
    summary = json.loads(out)
    assert (batch.returncode, summary["interrupted"], "Traceback" in err) == (130, True, False)
    assert [int(row["seed"]) for row in rows(tmp_path / "a.csv")] == list(range(summary["games"]))
    assert len(workers) >= 2
    wait_for(lambda: gone(workers))


def test_the_workers_go_even_if_the_command_is_killed(started):
    batch = started(*LONG, "--workers", "2")
    workers = batch.children(recursive=True)
    batch.kill()
    batch.communicate(timeout=60)
    wait_for(lambda: gone(workers))


class Dask(NamedTuple):
    client: Client
    scheduler: psutil.Popen
    workers: list[psutil.Popen]


@pytest.fixture
def dask(python, tmp_path, request):
    """A scheduler, and as many workers as the test's parameter says."""

    def start(line):
        where = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return python(*f"-m dask {line} {where} --scheduler-file where.json".split(), **quiet)

    # These timeouts end them even if the tests are killed.
    scheduler = start("scheduler --port 0 --idle-timeout 300s")
    workers = [
        start("worker --no-nanny --nthreads 2 --death-timeout 120") for _ in range(request.param)
    ]
    wait_for((tmp_path / "where.json").exists)
    with Client(scheduler_file=str(tmp_path / "where.json"), timeout=60) as client:
        client.wait_for_workers(len(workers), timeout=60)
        yield Dask(client, scheduler, workers)


HELD_BOT = """
import os, time
from landonfire.players import BOTS

class Held(BOTS["idle"]):
    def choose(self, game):
        for _ in range(2400 * (game.seed >= 80)):
            if os.path.exists("killed"):
                break
            time.sleep(0.05)
        return super().choose(game)
"""


@pytest.mark.parametrize("dask", [2], indirect=True)
def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(run, write, dask, python):
    def busy(dask_worker):
        return dask_worker.state.executed_count and dask_worker.state.executing_count

    write("held_bot.py", HELD_BOT)
    line, address = "simulate --bot held_bot:Held --games 160 --json", dask.client.scheduler.address
    batch = python(*f"-m landonfire {line} --csv a.csv --cluster {address}".split(), **PIPED)
    wait_for(lambda: all(dask.client.run(busy).values()))
    dask.workers[0].kill()
    assert batch.poll() is None, "the batch was over before the worker was killed"
    write("killed", "")
    out, _ = batch.communicate(timeout=300)
    local = run(f"{line} --workers 1 --csv local.csv")
    assert (batch.returncode, out) == (0, local.out)
    assert rows("a.csv") == rows("local.csv")


@pytest.mark.parametrize("dask", [1], indirect=True)
@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_what_has_finished_is_reported_when_the_scheduler_goes(dask, started, tmp_path, how):
    batch = started(*LONG, "--cluster", dask.client.scheduler.address)
    dask.client.close()
    getattr(dask.scheduler, how)()
    out, err = batch.communicate(timeout=120)
    summary = json.loads(out)
    assert (batch.returncode, summary["interrupted"], summary["games"] > 0) == (1, True, True)
    assert [int(row["seed"]) for row in rows(tmp_path / "a.csv")] == list(range(summary["games"]))
    wrote, stopped = err.strip().splitlines()
    assert wrote == "Wrote a.csv."
    assert stopped.startswith("Stopped: ")
    assert stopped.endswith(f"These are the first {summary['games']:,} of 100,000 seeds.")


@pytest.mark.skipif(
    os.name == "nt" or not Path("/dev/full").exists(), reason="needs a device that is always full"
)
def test_a_full_disk_does_not_cost_the_summary(run):
    status, out, err = run("simulate --bot idle --games 5 --workers 1 --json --csv /dev/full")
    assert (status, json.loads(out)["games"]) == (1, 5)
    assert err.strip().startswith("Stopped: /dev/full: ")


TUNE = "tune --games 2 --confirm 8 --workers 1 --bot idle"


def test_tune_says_when_it_missed_and_when_it_changed_nothing(run):
    status, out, _ = run(f"{TUNE} --vary setup.risings=6 --target 90%")
    lines = Path("tuned.toml").read_text(encoding="utf-8").splitlines()
    assert status == 1
    assert lines[0].startswith("# Missed the target of 90.0%: idle wins 0.0%")
    assert "changed nothing" in lines[1]
    assert "changed nothing" in out
    status, out, _ = run(f"{TUNE} --vary setup.risings=5 --target 0 --force --difficulty easy")
    text = Path("tuned.toml").read_text(encoding="utf-8")
    assert (status, "changed nothing" in out + text) == (0, False)
    assert text.startswith("# Tuned for 0.0%")
    assert load_scenario("tuned.toml").muster.dice == "2d6+1"


@pytest.mark.parametrize("way", ["link", "drive"])
def test_a_tuned_file_finds_its_scenario_from_anywhere(run, write, monkeypatch, way):
    def no_way(path, start):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    write("base.toml", 'format = 1\nextends = "1796"\ntitle = "Base"')
    Path("far/down").mkdir(parents=True)
    if way == "drive":
        Path("out").mkdir()
        monkeypatch.setattr("os.path.relpath", no_way)
    elif os.name == "nt":
        pytest.skip("making a link needs a privilege")
    else:
        Path("out").symlink_to("far/down")
    assert run(f"{TUNE} base.toml --vary setup.risings=5 --target 0 --out out/t.toml").status == 0
    assert load_scenario("out/t.toml").title == "Base"


def test_tune_never_replaces_a_file_that_its_scenario_extends(run, write):
    write("base.toml", text := 'format = 1\nextends = "1796"')
    write("top.toml", 'format = 1\nextends = "base.toml"')
    status, _, err = run(f"{TUNE} top.toml --vary hand.draw=1 --target 0 --out base.toml --force")
    assert (status, "is a part of the scenario" in err) == (2, True)
    assert Path("base.toml").read_text(encoding="utf-8") == text
