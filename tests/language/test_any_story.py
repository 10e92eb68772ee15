"""Whatever is written in the language plays, saves and folds, or else is refused in words."""

import json
from contextlib import suppress
from functools import reduce
from random import Random

import pytest

from landonfire import BadFile, EndlessChain, Game, load_scenario
from landonfire.game import opening_view
from landonfire.players import BOTS
from landonfire.players.advisor import advise
from landonfire.players.planner import Planner
from landonfire.rules.queries import apply_report
from landonfire.saves.files import dumps, loads
from landonfire.scenario.language import MOMENTS
from landonfire.text.forecast import forecast_lines
from landonfire.text.scenario_rules import event_words, trait_words, trigger_words
from landonfire.text.tracks import track_moves
from landonfire.text.warnings import end_of_turn
from landonfire.window.map.tooltips import town_tip
from landonfire.window.session.controller import Controller
from tests.positions import some_rules
from tests.test_hostile_files import mutated

EFFECTS = [
    *({"kind": "shift", "track": "grievance", "by": by} for by in (-1, 1)),
    *({"kind": "event", "event": name} for name in ("tithes", "bad-weather", "odd", "prisoner")),
    *({"kind": kind, "regiments": 2} for kind in ("attach", "restore", "lose", "harass")),
    *({"kind": kind, "regiments": 9} for kind in ("weaken-fleet", "next-landing")),
    *({"kind": kind, "reach": 2} for kind in ("disperse", "foil", "pacify")),
    *({"kind": kind, "bands": 3} for kind in ("betray", "disperse-nearest", "escape")),
    *({"kind": kind, "cards": 3} for kind in ("draw", "deal")),
    *({"kind": kind} for kind in ("garrison", "leader", "put-to-sea", "pillage", "plot", "rise")),
    *({"kind": kind, "ap": 3} for kind in ("gain-ap", "next-muster")),
    *({"kind": "next-march", "links": links} for links in (-9, 1)),
    {"kind": "rise", "faction": "whiteboys", "here": True},
    {"kind": "plot", "faction": "jacobins", "near": True},
    {"kind": "pillage", "table": {"cities": 1}},
    {"kind": "go-home", "faction": "united-irishmen"},
    {"kind": "uncover", "plots": 2},
    {"kind": "calm", "markers": 2},
    {"kind": "fortify", "towns": 9},
]


def strange_story(random):
    """Each effect goes through an event, where it needs nothing of its moment."""
    settings = {"events.odd": {"name": "Odd", "copies": 0, "effects": random.sample(EFFECTS, 2)}}
    settings["events.odd"]["if"] = {"count": "turn", "at_most": 99}
    for number in range(6):
        event = {"name": f"E{number}", "copies": 0, "effects": random.sample(EFFECTS, 2)}
        event["choices"] = (
            {"a": {"name": "A", "do": random.sample(EFFECTS, 2)}} if number < 2 else {}
        )
        call = {"kind": "event", "event": f"e{number}"}
        rule = {"when": random.choice(list(MOMENTS)), "do": call, "once": random.random() < 0.3}
        rule["if"] = {"count": "pillaged", "at_most": 6}
        settings |= {f"events.e{number}": event, f"triggers.t{number}": rule}
    settings["traits.drilled"] = rule | {"name": "T"}
    settings["traits.plunderers"] = rule | {"name": "U", "if": []} | {"once": True}
    settings["assets.informer"] = {"copies": 9, "do": call}
    settings["expeditions.hardy.target"] = "sligo"
    settings["setup.events"] = ["french-at-sea"]
    rules = some_rules(random.random()) * (random.random() < 0.3)
    return load_scenario("the-rising", settings, random.choice([None, "brutal"]), rules)


def play_some(game, random, decisions):
    player = BOTS["doctrine"](0)
    for _ in range(decisions):
        if game.outcome:
            break
        legal, before = game.legal_orders(), game.view()
        order = random.choice([player.choose(game)] * 3 + [random.choice(legal), legal[-1]])
        assert game.dialog().options
        try:
            told = game.apply(order)
        except EndlessChain:
            assert game.view() == before
            break
        assert reduce(apply_report, told, before) == game.view()
        if (
            game.outcome is None
            and game.view().question.kind != "orders"
            and random.random() < 0.04
        ):
            assert loads(dumps(game), "a save").view() == game.view()


def test_strange_stories_play(seeds):
    for seed in seeds(4):
        random = Random(seed)
        scenario = strange_story(random)
        assert all(trigger_words(scenario, name) for name in scenario.triggers)
        assert all(trait_words(scenario, name, "He") for name in scenario.traits)
        assert all(event_words(scenario, event) for event in scenario.events.values())
        try:
            game = Game(scenario, seed)
        except EndlessChain:
            continue
        assert reduce(apply_report, game.history[0].reports, opening_view(game)) == game.view()
        play_some(game, random, 150)


def ask_everything(game):
    """Ask all that the window may ask at a decision."""
    controller = Controller(game.copy())
    forecast = controller.finish_forecast()
    forecast_lines(game.view(), forecast)
    end_of_turn(game, forecast)
    for town in list(controller.reach)[::7]:
        town_tip(controller, town)
    for order in controller.legal:
        track_moves(game.view(), controller.consequences(order))


def test_strange_stories_can_be_advised_on_and_looked_at(seeds, monkeypatch):
    monkeypatch.setattr("landonfire.rules.forecast.turn.TRIALS", 3)
    monkeypatch.setattr("landonfire.players.advisor.Planner", lambda: Planner(budget=0))
    for seed in seeds(2):
        with suppress(EndlessChain):
            game = Game(strange_story(Random(f"advice {seed}")), seed)
            for number in range(40):
                advice = advise(game)
                assert advice.orders or game.outcome
                if number % 4 == 0:
                    ask_everything(game)
                for order in advice.orders:
                    game.apply(order)


@pytest.mark.parametrize("part", ["scenario", "state"])
def test_a_damaged_save_of_the_language_plays_or_is_refused(seeds, part):
    game = Game(load_scenario("the-rising"), 1, history=False)
    player, loaded = BOTS["doctrine"](0), 0
    while game.turn < 4 or game.view().question.kind != "choice":
        game.apply(player.choose(game))
    whole = json.loads(dumps(game))
    tables = {"scenario": ["triggers", "traits", "leaders", "tracks", "plots", "objectives"]}
    for seed in seeds(20):
        random = Random(seed)
        table = random.choice(tables.get(part, ["pieces", "pieces", "steps"]))
        document = whole | {part: mutated(whole[part], random, table)}
        try:
            opened = loads(json.dumps(document), "a save")
        except BadFile:
            continue
        loaded += 1
        play_some(opened, random, 15)
    assert loaded
