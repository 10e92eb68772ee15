from unittest.mock import patch

import pygame
import pytest

from landonfire import Game, load_scenario
from landonfire.players import BOTS
from landonfire.rules.queries import Happening, is_foiled
from landonfire.text.coach import hints
from landonfire.window.screens.dialog import BACK
from landonfire.window.screens.learning.coach_note import CoachedPlay, CoachNote
from tests.positions import crowded, ireland
from tests.window.driver import Driver, Typist


def first_game(seed, driver=Driver):
    window = driver(speed="instant")
    with patch("secrets.randbelow", return_value=seed):
        window.click("first-game")
    assert "to win" in window.words()
    window.click("back")
    return window


@pytest.mark.parametrize(("seed", "driver"), [(1, Driver), (3, Typist)])
def test_clicking_only_what_is_ringed_plays_a_first_turn(seed, driver):
    window, told = first_game(seed, driver), []
    coach = window.top
    assert window.game.scenario.difficulty == "Coached"
    while coach.hint.rule != "end":
        hint, note = coach.hint, coach.note
        told.append(hint.rule)
        assert len(told) < 20
        for key in note.show:
            assert not window.spot(key).box.colliderect(window.spot("next").box)
        window.click(note.show[0] if hint.is_task else "next")
        window.settle()
        window.send()
    view = window.game.view()
    assert "attack" in [entry.order.verb for entry in window.game.history[1:]]
    assert ("plot" in told) <= any(is_foiled(view, town) for town in view.plots)
    window.click("end")
    if window.spot("confirm"):  # the attack may have left him among bands
        window.click("confirm")
    assert window.game.view().phase != "orders" or window.game.turn == 2


MATTERS = {
    "plot": lambda game: game.view().plots,
    "pillage": lambda game: game.forecast().of(Happening.PILLAGE),
    "pacify": lambda game: game.view().pillaged,
    "attrition": lambda game: game.forecast().of(Happening.ATTRITION),
    "leader": lambda game: any(each.risen for each in game.view().leaders.values()),
    "fleet": lambda game: any(not army.town for army in game.view().french.values()),
    "ashore": lambda game: any(army.town for army in game.view().french.values()),
    "prelude": lambda game: game.view().question.kind == "prelude",
    "dilemma": lambda game: game.view().question.kind == "choice",
}


def test_each_rule_is_offered_and_only_while_it_matters():
    scenario, offered = load_scenario("the-rising", difficulty="easy"), set()
    for seed in range(10):
        game, bot = Game(scenario, seed), BOTS["doctrine"](seed)
        while not game.outcome:
            for hint in hints(game, game.forecast()):
                assert MATTERS.get(hint.rule, bool)(game), hint
                offered.add(hint.rule)
            game.apply(bot.choose(game))
        if offered >= {*MATTERS, "track", "cards"}:
            return
    raise AssertionError(offered)


def test_the_coach_resumes_with_the_game_repeats_nothing_and_can_be_sent_away():
    window = first_game(1)
    said = window.top.hint.rule
    window.click("next")
    window.send()
    window = Driver()
    window.click("continue")
    assert window.top.hint.rule != said
    window.click("no-coach")
    window.send()
    assert not window.spot("next")
    window = Driver()
    window.click("continue")
    assert window.screen == "Play"


def test_the_coachs_ring_clears_the_stack_and_the_name_that_it_points_at():
    window = Driver(crowded(ireland(), "cashel"))
    window.stack.show(coached := CoachedPlay(window.stack, window.game, None))
    window.send()
    window.words()
    areas = [pygame.Rect(box) for box in coached.board.extent("cashel")]
    plain = [pygame.image.tobytes(window.app.surface.subsurface(each), "RGB") for each in areas]
    around = pygame.image.tobytes(window.app.surface.subsurface(areas[0].inflate(200, 200)), "RGB")
    coached.note = CoachNote("Here", "Look.", show=["town:cashel"], choices=[BACK])
    window.words()
    ringed = window.app.surface
    assert [pygame.image.tobytes(ringed.subsurface(each), "RGB") for each in areas] == plain
    assert pygame.image.tobytes(ringed.subsurface(areas[0].inflate(200, 200)), "RGB") != around
