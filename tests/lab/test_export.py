from dataclasses import replace

import pytest

from landonfire import Game, load_scenario
from landonfire.game import start_from
from landonfire.lab.situation_export import NoSuchPosition, orders_before, situation_text
from landonfire.lab.situation_runner import describe, failures
from landonfire.lab.situations import load_situation
from tests.harness import state
from tests.positions import late_game, play_on


def exported(game, after, tmp_path):
    path = tmp_path / "position.toml"
    path.write_text(situation_text(game, after, "a save"), encoding="utf-8")
    situation = load_situation(path)
    assert failures(situation) == []
    return start_from(situation.scenario, situation.written.given, seed=0)


def secrets_of(game):
    now = state(game)
    return replace(now.events, piles=sum(now.events.piles, ())), now.assets, now.unsailed, now.steps


def test_a_position_at_every_kind_of_question_comes_back_whole(scenario, tmp_path):
    kinds = set()
    for seed in range(1, 25, 2):
        whole, game, seen = late_game(scenario, seed), late_game(scenario, seed), set()
        play_on(whole, seed)
        for after, entry in enumerate(whole.history[1:]):
            view = game.view()
            if (kind := (view.question.kind, view.phase)) not in seen:
                seen.add(kind)
                back = exported(whole, after, tmp_path)
                assert describe(back.view()) == describe(view)
                assert back.legal_orders() == game.legal_orders()
                assert secrets_of(back) == secrets_of(game)
            game.apply(entry.order)
        kinds |= {kind for kind, _ in seen}
    assert kinds == {"orders", "discard", "lose", "prelude", "round", "retreat"}


def test_a_scenario_of_ones_own_travels_inside_the_situation(tmp_path):
    game = Game(load_scenario("1796", {"costs.sail": 6, "title": 'A "quoted" title'}), 1)
    assert exported(game, None, tmp_path).scenario == game.scenario


def test_positions_by_turn_and_past_the_end(scenario, tmp_path):
    game = Game(scenario, 1)
    play_on(game, 1)
    assert exported(game, orders_before(game, 3), tmp_path).turn == 3
    assert exported(game, None, tmp_path).outcome is None
    with pytest.raises(NoSuchPosition, match="no decision of turn 99"):
        orders_before(game, 99)
    with pytest.raises(NoSuchPosition, match="its decisions come after 0 to"):
        situation_text(game, 9999, "a save")
