from random import Random

import pytest

from landonfire.saves.save_list import list_saves
from landonfire.window.screens.learning.tutorial import Tutorial
from landonfire.window.session.lessons import lessons
from tests.window.driver import Driver
from tests.window.test_monkey import prod


def follow_the_coach(window):
    """Click only what is pointed out. Gives the kinds of report that the lesson showed."""
    lesson = window.top
    for _ in range(40):
        window.send()
        if window.top is not lesson:
            return {
                type(r).__name__ + r.cause
                for e in lesson.controller.game.history
                for r in e.reports
            }
        task, controller = lesson.task, lesson.controller
        assert "another way" not in task.say
        if window.spot("next"):
            assert all(window.spot(key) for key in task.show)
            window.click("next")
        elif task.general not in ("", controller.chosen):
            window.click(f"general:{task.general}")
        else:
            window.click(next(k for k in task.show[::-1] if window.spot(k) and "town:wex" not in k))
            if window.spot("confirm"):
                window.click("confirm")
    raise AssertionError("the lesson does not end")


def test_following_the_coach_teaches_everything_and_leads_to_a_first_game():
    window, seen = Driver(speed="instant"), set()
    window.go_to("tutorial")
    while window.screen == "Tutorial":
        seen |= follow_the_coach(window)
    wanted = "Movedmarch Movedsail BandDispersedattack RegimentsLostattrition Pillagedpillage"
    assert {*wanted.split(), "Pacifiedpacify", "CardPlayedplay", "FrenchDestroyedfight"} <= seen
    assert list_saves() == []
    window.click("begin")
    assert window.game.scenario.title == "Ninety-Eight"


@pytest.mark.parametrize("number", range(len(lessons()[1])))
def test_whatever_is_clicked_a_lesson_can_be_begun_again(number):
    window, random = Driver(size=(960, 540), speed="instant"), Random(number)
    window.stack.show(lesson := Tutorial(window.stack, number))
    window.send()
    for _ in range(4):
        for _ in range(3):
            prod(window, random)
            window.stack.show(lesson)
            window.send()
        if lesson.controller.legal:
            lesson.controller.playback.skip()
            lesson.controller.give(random.choice(lesson.controller.legal))
    lesson.advisor.dismiss()
    lesson.controller.playback.skip()
    window.stack.preferences.change(speed="instant")
    window.send()
    window.click("again")
    assert window.top is not lesson
    assert window.game.history == lesson.controller.game.history[:1]


def test_the_coach_notices_when_a_task_can_no_longer_be_done():
    window = Driver(speed="instant")
    window.stack.show(Tutorial(window.stack, 1))
    window.send()
    for key in ("general:lake", "town:killala"):
        window.click(key)
    assert "That has gone another way" in window.words()
    window.click("undo")
    assert "have risen at" in window.words()
