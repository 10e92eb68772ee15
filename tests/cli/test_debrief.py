import json
from functools import partial

from landonfire import Game, saves
from landonfire.lab.debrief import debriefs
from tests.lab.debriefed import IDLE_TURN, idle_debrief, idle_game
from tests.positions import ireland


def test_workers_give_the_same_debrief_as_json(run, monkeypatch, tmp_path):
    monkeypatch.setattr("landonfire.lab.debrief.debriefs", partial(debriefs, budget=20_000))
    saves.save(idle_game(), tmp_path / "idle.json")
    found = json.loads(run("debrief idle.json --json --workers 1").out)
    assert [each["turn"] for each in found["turns"]] == list(range(1, idle_game().turn + 1))
    worst, cost = found["mistakes"][0], round(-idle_debrief().mistakes[0].gain.value, 3)
    assert (worst["turn"], worst["cost"], worst["orders"]) == (IDLE_TURN, cost, ["end"])


def test_the_text_names_the_mistake_and_says_whose_estimate_it_is(run, monkeypatch, tmp_path):
    monkeypatch.setattr("landonfire.lab.debrief.debriefs", lambda *_: [idle_debrief()])
    saves.save(idle_game(), tmp_path / "idle.json")
    out = run("debrief idle.json").out
    assert idle_debrief().mistakes[0].heading in out
    assert "a bot’s estimates" in out


def test_a_save_that_cannot_be_analysed_gets_its_name_and_the_cause(run, tmp_path):
    saves.save(Game(ireland(), 1, history=False), tmp_path / "bare.json")
    status, out, err = run("debrief bare.json")
    assert (status, out) == (2, "")
    assert "bare.json: cannot be debriefed: it was saved without its history" in err
