import json
import re
from pathlib import Path

import jsonschema
import pytest
import tomli

from landonfire import BadFile, Game, load_scenario, saves
from landonfire.game import start_from
from landonfire.lab.lint import lint_scenario
from landonfire.lab.report import tables
from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.lab.situation_export import situation_text
from landonfire.lab.situation_runner import failures
from landonfire.lab.situations import load_situation
from landonfire.lab.tallies import Tally
from landonfire.players import BOTS
from landonfire.saves.files import dumps
from landonfire.scenario.json_schema import json_schema
from landonfire.scenario.levels import ladder
from tests.harness import play_checked
from tests.positions import played, some_rules

ROOT = Path(__file__).parents[2]
TRACK = 'tracks.heat = { name = "Heat", most = 5 }\n'
CALL = 'do = { kind = "event", event = "harvest" }'


def trigger(keys, when="turn-begins"):
    return f'{TRACK}triggers.t = {{ when = "{when}", {keys} }}'


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        (trigger(CALL, "turn-begin"), "triggers.t.when", "did you mean 'turn-begins'"),
        (trigger('do = { kind = "shif" }'), "triggers.t.do[1]", "did you mean 'shift'"),
        (
            trigger('do = { kind = "shift", track = "heet", by = 1 }'),
            "triggers.t.do[1].track",
            "'heat'",
        ),
        (
            trigger('do = { kind = "against-french", dice = 1 }'),
            "triggers.t.do[1]",
            "only for a card",
        ),
        (
            trigger('do = { kind = "pillage" }'),
            "triggers.t.do[1]",
            "town, but turn-begins has none",
        ),
        (trigger(f"iff = [], {CALL}"), "triggers.t.iff", "did you mean 'if'"),
        (trigger(f'if = {{ count = "turn" }}, {CALL}'), "triggers.t.if[1]", "needs `at_least`"),
        (trigger(f"if = {{ at_least = 1 }}, {CALL}"), "triggers.t.if[1]", "needs a `count`"),
        (
            trigger(f'if = {{ count = "track", at_most = 1 }}, {CALL}'),
            "triggers.t.if[1]",
            "a `track`",
        ),
        (
            trigger(f'if = {{ count = "bands", in = "ulstre", at_most = 1 }}, {CALL}'),
            "triggers.t.if[1].in[1]",
            "'ulster'",
        ),
        (
            trigger(CALL, "event"),
            "triggers.t",
            "never stops: triggers.t sets off events.harvest",
        ),
        (
            'events.harvest.effects = { kind = "event", event = "harvest" }',
            "events.harvest",
            "never stops",
        ),
        (
            'events.harvest.effects = { kind = "escape" }',
            "events.harvest.effects[1]",
            "from the deck",
        ),
        ('tracks.a = { name = "A", start = 9, most = 5 }', "tracks.a", "`start` should lie"),
        (
            'leaders.a = { name = "A", faction = "jacobins", goal = "corc" }',
            "leaders.a.goal",
            "'cork'",
        ),
        (
            'leaders.a = { name = "A", faction = "jacobins", traits = "x" }',
            "leaders.a.traits[1]",
            "unknown trait",
        ),
        (
            'objectives.a = { name = "A", if = [], outcome = "defeat" }',
            "objectives.a",
            "at least one",
        ),
        ("endings.victories = 0", "endings.victories", "nobody could win"),
        ("setup.bands.cork.whiteboys = 1", "setup.bands.cork.whiteboys", "never enter a city"),
        ('muster = { dice = "7", even = true }', "muster", "one to three dice"),
        ('board.remove_roads = [["cork", "sligo"]]', "board.remove_roads[1]", "no road between"),
        ('board.add_roads = [["cork", "slig"]]', "board.add_roads[1][2]", "'sligo'"),
        ('difficulties.easy.above = "easy"', "difficulties.easy.above", "loops"),
    ],
)
def test_a_bad_file_gets_the_file_the_place_and_the_cause(written, text, key, cause):
    with pytest.raises(BadFile) as caught:
        load_scenario(path := written(text))
    [fault] = caught.value.faults
    assert (fault.file, fault.key) == (str(path), key)
    assert cause in fault.cause


def test_format_1_is_told_how_to_get_the_language(written):
    with pytest.raises(BadFile, match="tracks: is not in format 1; write `format = 2`"):
        load_scenario(written(TRACK, version=1))
    assert load_scenario(written("hand.limit = 4", "the-rising", version=1)).format == 2


def test_a_scenario_can_say_where_all_starts_and_change_one_road(written):
    text = """
        generals.lake.at = "cork"
        setup = { risings = 0, bands.tuam = { defenders = 2, jacobins = 1 } }
        board = { add_roads = [["cork", "sligo"]], remove_roads = [["fermoy", "cork"]] }
    """
    view = Game(load_scenario(written(text)), 0).view()
    assert (view.generals["lake"].town, list(view.bands), len(view.bands["tuam"])) == (
        "cork",
        ["tuam"],
        3,
    )
    assert view.scenario.board.neighbours["cork"] == ("dungarvan", "macroom", "sligo")


def test_the_french_need_never_come(written):
    text = """
        endings.victories = 0
        event_deck.piles = 0
        expeditions = { hoche = false, humbert = false, hardy = false, tate = false }
        objectives.a = { name = "A", if = { count = "turn", at_least = 4 }, outcome = "victory" }
    """
    game = played(load_scenario(written(text)), 1)
    assert (game.outcome, game.turn, game.view().french) == ("victory", 4, {})


def test_each_rung_keeps_those_below_and_adds_to_them():
    rising = load_scenario("the-rising")
    assert ladder(rising) == [f"rung-{number}" for number in range(1, 11)]
    top = load_scenario("the-rising", difficulty="rung-10")
    assert top.muster.dice == load_scenario("the-rising", difficulty="rung-1").muster.dice
    assert ("spithead" in top.triggers, top.opponent) == (True, "council")


EXAMPLES = re.findall(r"(?s)```toml\n(.*?)```", (ROOT / "docs/scenarios.md").read_text("utf-8"))


@pytest.mark.parametrize("place", range(len(EXAMPLES)))
def test_the_guides_examples_load_fit_the_schema_and_play(written, place):
    """Each may use what came before it."""
    text = "\n".join(EXAMPLES[1 : place + 1])
    assert EXAMPLES[0] == 'format = 2\nextends = "1796"\n'
    if place == len(EXAMPLES) - 1:
        jsonschema.Draft202012Validator(json_schema()).validate(tomli.loads(EXAMPLES[0] + text))
    game = played(load_scenario(written(text)), place, until=lambda game: game.turn > 3)
    assert game.turn > 1


@pytest.mark.parametrize(
    ("name", "level", "seed", "bot"),
    [
        ("the-rising", None, 0, None),
        ("the-rising", "rung-10", 1, None),
        ("the-white-rose", None, 3, None),
        ("the-white-rose", "hard", 4, "doctrine"),
    ],
)
def test_the_harness_holds(name, level, seed, bot):
    scenario = load_scenario(name, difficulty=level, rules=some_rules(seed) * (seed == 1))
    seen = play_checked(Game(scenario, seed), seed, bot and BOTS[bot](0).choose)
    assert seen["PieceSet"] > 10


def at_a_dilemma():
    scenario = load_scenario("the-rising")
    return played(scenario, 1, until=lambda g: g.turn > 2 and g.view().question.kind == "choice")


def test_a_dilemma_is_exported_as_a_situation_that_asks_it_again(tmp_path):
    game = at_a_dilemma()
    (path := tmp_path / "exported.toml").write_text(situation_text(game, None, "a"), "utf-8")
    situation = load_situation(path)
    assert failures(situation) == []
    again = start_from(situation.scenario, situation.written.given, 0)
    assert (again.dialog(), again.view().pieces) == (game.dialog(), game.view().pieces)


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ({"track": {}}, "the track grievance is missing"),
        ({"track": {"grievance": {"value": 99}}}, "should lie from 0 to 10"),
        ({"leader": {"nobody": {"town": "cork", "faction": "jacobins"}}}, "unknown leader"),
        ({"plot": {"cork": {"town": "cork"}}}, "a plot needs `faction`"),
        ({"dragon": {"a": {}}}, "unknown kind of piece"),
    ],
)
def test_a_save_with_impossible_pieces_is_refused(tmp_path, pieces, cause):
    document = json.loads(dumps(Game(load_scenario("the-rising"), 0)))
    document["state"]["pieces"] |= pieces
    (path := tmp_path / "game.json").write_text(json.dumps(document))
    with pytest.raises(BadFile, match=cause):
        saves.load(path)


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        (TRACK, "tracks.heat", "never moves"),
        ('leaders.a = { name = "A", faction = "jacobins" }', "leaders.a", "never rises"),
        ('traits.a = { name = "A", stiffens = 1 }', "traits.a", "no leader"),
        ("leadership.turns = [2]", "leadership.turns", "only 0 to draw"),
        ('events.a = { name = "A", copies = 0, choices.b.name = "B" }', "events.a.copies", "never"),
        (trigger(CALL, "plot-foiled"), "triggers.t.when", "no `plots`"),
        (
            trigger(f'if = {{ count = "track", track = "heat", at_least = 6 }}, {CALL}'),
            "triggers.t.if[1]",
            "0 to 5",
        ),
    ],
)
def test_validate_warns_of_what_never_comes_into_play(written, text, key, cause):
    found = {
        each.key: each.cause for each in lint_scenario(load_scenario(written(text)), "mine.toml")
    }
    assert cause in found[key]


def test_the_lab_reports_on_leaders_plots_dilemmas_and_tracks():
    trial = RunSpec.of(load_scenario("the-rising"), "doctrine", 30, with_stats=True)
    tally = Tally("A", trial)
    for result in play_seeds(trial, range(3)):
        tally.add(result)
    rows = {table.title: groups for table, groups in tables.grouped_tables([tally])}
    prisoner = [cells["A"] for names, cells in rows["The dilemmas"] if names[0] == "A prisoner"]
    assert sum(int(cells[0].rstrip("%")) for cells in prisoner) in (99, 100, 101)
    assert [len(rows[title]) for title in ("The leaders", "Tracks and objectives")] == [10, 2]
    assert "defeat" in tally.summary()["outcomes"]


def test_an_idle_trigger_changes_nothing_that_the_doctrine_does(written):
    idle = load_scenario(written(trigger('do = { kind = "shift", track = "heat", by = 1 }')))
    for seed in range(3):
        games = [played(scenario, seed) for scenario in (idle, load_scenario("1796"))]
        ours, theirs = ([entry.order for entry in game.history] for game in games)
        assert ours == theirs
