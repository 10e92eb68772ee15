from collections import Counter
from pathlib import Path

import pytest

from landonfire import Game, load_scenario, saves
from landonfire.lab.debrief import CannotDebrief, debriefs, decision_at, second_try
from landonfire.lab.debrief.decisions import decisions_of, is_the_bots_answer
from landonfire.lab.debrief.estimates import Estimator
from landonfire.lab.debrief.playouts import Playout
from landonfire.lab.debrief.verdict import turning_point_words
from landonfire.players import BOTS
from landonfire.scenario.files.documents import built_in_scenarios
from landonfire.text.chronicle import Chronicle
from tests.lab.debriefed import IDLE_TURN, SHORT, here, idle_debrief, idle_game
from tests.positions import given, played

SAVES = Path(__file__).parents[1] / "saves"


def quickly(game):
    return list(debriefs(game, here, budget=1))[-1]


def test_a_turn_with_no_orders_is_the_worst_mistake_and_is_told_so():
    worst = idle_debrief().mistakes[0]
    assert (worst.turn, worst.yours) == (IDLE_TURN, "You gave no orders.")
    assert worst.gain.value < -worst.gain.doubt
    assert len(worst.bots.orders) > 1


def test_judgement_and_luck_add_up_to_each_change_in_the_chance():
    turns = idle_debrief().turns
    chances = [turn.chance.value for turn in turns] + [float(idle_game().outcome == "victory")]
    assert [turn.turn for turn in turns] == list(range(1, idle_game().turn + 1))
    for turn, after in zip(turns, chances[1:], strict=True):
        assert turn.chance.value + turn.judgement.value + turn.luck.value == pytest.approx(after)


def test_the_bots_own_orders_on_a_second_try_are_no_mistake():
    *_, verdict = second_try(idle_debrief().mistakes[0].bots, here, budget=3000)
    assert verdict.decision.met_luck
    assert verdict.gain.value == 0
    assert "about as well as the bot’s" in verdict.heading


def test_a_decision_is_a_whole_turns_orders_and_is_unfinished_until_the_turn_is_ended():
    game = Game(load_scenario(SHORT), 1)
    game.apply(move := next(order for order in game.legal_orders() if order.verb == "move"))
    assert decision_at(game, 1) is None
    game.apply("end")
    assert [str(order) for order in decision_at(game, 1).orders] == [str(move), "end"]


@pytest.mark.parametrize(("dice", "sign"), [({1, 2}, -1), ({6}, 1)])
def test_the_dice_of_an_attack_count_as_luck(dice, sign):
    position = 'generals.lake = { at = "kells", ap = 1 }\nbands.kells.united-irishmen = 1'
    for seed in range(99):
        game = given(position, seed)
        attack = next(each for each in game.apply("attack lake") if hasattr(each, "dice"))
        if attack.dice[0] in dice:
            break
    game.apply("end")
    assert sign * next(decisions_of(game)).attack_luck > 0


def test_armies_that_wait_in_the_capital_are_told_that_they_left_the_road_open():
    game = given(
        'french.tate.at = "kildare"\ngenerals = { lake.ap = 6, moore.ap = 6, cornwallis.ap = 6 }'
    )
    for order in ("move lake drogheda", "end"):
        game.apply(order)
    *_, verdict = second_try(decision_at(game, 1), here, budget=1000)
    assert "left the road open to Tate (armies in Dublin do not bar it)" in verdict.yours
    assert "The game is lost (capital taken) that turn >95% of the time your way" in verdict.effect


def test_whole_games_overrule_a_wrong_guess():
    def forks(guess, wins, games):
        return [Playout(guess, False, True, n < wins, Counter(), 1) for n in range(games)]

    guessed_too_high = forks(0.9, 100, 400)
    chance = Estimator(guessed_too_high).chance(guessed_too_high)
    assert abs(chance.value - 0.25) < chance.doubt < 0.1


@pytest.mark.parametrize("name", built_in_scenarios())
def test_a_careless_game_of_any_scenario_is_debriefed(name):
    game = played(load_scenario(name), 1, "random", until=lambda game: game.turn > 2)
    found = quickly(game)
    assert [turn.turn for turn in found.turns][:2] == [1, 2][: game.turn]
    assert all(0 <= turn.chance.value <= 1 for turn in found.turns)


@pytest.mark.parametrize(
    "file", ["format-1", "format-1-optional-rules", "format-2", "format-2-autosave"]
)
def test_a_save_of_an_earlier_release_is_debriefed(file):
    game = saves.load(SAVES / f"{file}.json")
    assert len(quickly(game).turns) == game.turn - (not game.outcome)


@pytest.mark.parametrize(
    ("history", "cause"), [(False, "without its history"), (True, "no finished turn")]
)
def test_a_game_that_cannot_be_analysed_is_refused_with_the_cause(history, cause):
    with pytest.raises(CannotDebrief, match=cause):
        quickly(Game(load_scenario(SHORT), 1, history=history))


def test_an_answer_that_the_bot_gives_with_another_seed_is_its_own():
    scenario = load_scenario("ninety-eight")
    drafts = set()
    for seed in range(4):
        game, bot = Game(scenario, 1), BOTS["doctrine"](seed)
        while game.view().question.kind == "staff":
            game.apply(bot.choose(game))
        drafts.add((decision := decision_at(game, 1)).orders)
        assert is_the_bots_answer(decision)
    assert len(drafts) > 1


def test_a_lost_game_is_told_its_cause_and_the_turn_in_which_it_slipped_away():
    game = given('french.tate.at = "kildare"\ngenerals = { lake.ap = 6, moore.ap = 6 }')
    game.apply("end")
    assert game.outcome == "capital-taken"
    words = turning_point_words(Chronicle(game), game.turn)
    assert words.startswith("You lost because the French reached Dublin. It slipped away in turn 1")
