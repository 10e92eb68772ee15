import pygame

from landonfire import Game, saves
from landonfire.lab.debrief import second_try
from landonfire.saves.player_record import read_record
from landonfire.saves.user_folder import saves_folder
from tests.lab.debriefed import IDLE_TURN, idle_debrief
from tests.positions import ireland
from tests.window.driver import Driver
from tests.window.screens import SCREENS
from tests.window.workshop import do_the_job


def debriefed():
    window = Driver(speed="instant")
    SCREENS["debrief"](window)
    return window


def test_the_worst_mistake_is_told_here_and_on_the_last_page():
    window, worst = debriefed(), idle_debrief().mistakes[0]
    assert worst.heading in window.words()
    assert worst.instead in window.words()
    window.press(pygame.K_ESCAPE)
    assert worst.heading in window.words()
    assert f"Play again from turn {IDLE_TURN}" in window.words()


def test_the_map_shows_where_the_generals_stood_either_way():
    window, worst = debriefed(), idle_debrief().mistakes[0]
    for side, decision in (("bots", worst.bots), ("yours", worst.decision)):
        window.click(f"side:{side}")
        for army in decision.before_last.view().generals.values():
            assert window.spot(f"host:{army.town}")
        assert window.top.spectator.shown == decision.before_last.view()
        assert bool(window.top.spectator.trail) == (side == "bots")


def test_a_second_try_is_weighed_and_is_neither_saved_nor_recorded(monkeypatch):
    monkeypatch.setattr(
        "landonfire.window.session.debriefing.second_try",
        lambda decision, run: second_try(decision, run, budget=2000),
    )
    window, worst = debriefed(), idle_debrief().mistakes[0]
    kept = read_record().games, [*saves_folder().glob("*")]
    window.click("try-again")
    assert window.game.view() == worst.decision.before.view()
    for order in worst.bots.orders:
        window.controller.give(order)
        window.send()
    assert "playing on from your new position" in window.words()
    do_the_job(window)
    assert "about as well as the bot’s" in window.words()
    window.click("leave")
    assert window.screen == "DebriefScreen"
    assert (read_record().games, [*saves_folder().glob("*")]) == kept
    assert idle_debrief().mistakes[0].decision.before.turn == IDLE_TURN


def test_show_me_plays_the_bots_turn_step_by_step_and_takes_no_other_order():
    window, worst = debriefed(), idle_debrief().mistakes[0]
    window.click("show-me")
    window.click("end")
    window.press(pygame.K_e)
    assert window.game.view() == worst.decision.before.view()
    while window.send() or window.spot("next"):
        if window.send() or not window.spot("next"):
            continue  # It is still thinking.
        assert ": " in window.top.note.text  # It is an order, and its reason.
        window.click("next")
        window.settle()
    assert window.game.history == worst.shown.history
    assert worst.effect in window.top.note.text


def test_any_turn_can_be_picked_from_the_chart():
    window, listed = debriefed(), {each.turn for each in idle_debrief().lessons}
    turn = next(each.turn for each in idle_debrief().turns if each.turn not in listed)
    window.click(f"chance:{turn}")
    window.click("try-again")
    assert (window.screen, window.game.turn) == ("SecondTry", turn)


def test_a_save_that_cannot_be_debriefed_says_why():
    saves_folder().mkdir(parents=True, exist_ok=True)
    saves.save(Game(ireland(), 1), saves_folder() / "New.json")
    window = Driver()
    window.go_to("load")
    window.click("debrief:0")
    do_the_job(window)
    assert "cannot be debriefed: it has no finished turn" in window.words()
