"""Days of battle, adversaries, a staff and reforms, added and removed in the editor."""

import pytest

from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.workshop.creating.template import blank_scenario_text
from tests.window.workshop import Designer, open_editor

STARTS = {"1796": 'format = 2\nextends = "1796"\n', "blank": blank_scenario_text("Mine")}


def editor(text=STARTS["1796"]):
    open_editor(window := Designer(sound="off"), text)
    return window


def add(window, tab, table, name):
    window.do(f"tab:{tab}", f"add:{table}")
    window.enter(name)
    assert window.draft.faults == (), table


def pick(window, key, name):
    window.do(key)
    window.enter(name)


@pytest.mark.parametrize("start", STARTS)
def test_each_table_that_is_added_plays(start):
    window = editor(STARTS[start])
    window.do("tab:Battle", *(() if window.draft.scenario.battle else ("open:battle", "confirm")))
    pick(window, "add:battle.grounds", "City")
    add(window, "Battle", "tactics", "Wheel")
    window.do("open:tactics.wheel.this_round", "more:tactics.wheel.this_round.dice")
    assert "You attack: roll 1 more die." in window.words()  # It has the manner of the last.
    window.do("tab:Battle")
    pick(window, "add:battle.tactics", "Wheel")
    add(window, "Battle", "intents", "Charges")
    pick(window, "add:intents.charges.against", "Hold")
    window.do("less:intents.charges.against.hold.losses")
    assert "; you lose 2. If you hold, lose 1 fewer." in window.words()
    army = next(iter(window.draft.scenario.expeditions))
    window.do("tab:Forces", f"open:expeditions.{army}")
    pick(window, f"add:expeditions.{army}.intents", "Charges")
    add(window, "Enemy", "adversaries", "The Fox")
    window.do("open:adversaries.the-fox.rule", "add-supposed")
    add(window, "Enemy", "designs", "Westward")
    add(window, "Cards", "reforms", "Roads")
    window.do("tab:Forces", "open:staff", "add-supposed")

    scenario = window.draft.scenario
    assert scenario.battle.tactics[3:] == ("wheel",)
    assert scenario.battle.grounds["city"].front == scenario.battle.front
    assert scenario.staff.size == max(1, len(scenario.generals) - 1)
    games = list(play_seeds(RunSpec.of(scenario, "doctrine", 60, with_stats=True), range(2)))
    assert all(game.finished for game in games)
    assert all(game.stats["design", "a-great-rising", "begun"] for game in games)
    assert any(game.stats["reform", "roads", "chosen"] for game in games)


def test_a_list_offers_only_what_can_be_added_to_it():
    window = editor()
    window.do("tab:Battle", "open:battle", "confirm", "add:battle.tactics")
    assert window.editor.editing.notice.startswith("There is no other tactic to list.")
    window.do("tab:Forces", "open:expeditions.hoche", "add:expeditions.hoche.intents")
    assert window.editor.editing.notice.startswith("There is no intent to list.")


def test_adding_to_a_list_keeps_the_default_that_it_showed():
    add(window := editor(), "Enemy", "designs", "Westward")
    window.do("add:designs.westward.turns")
    assert window.draft.scenario.designs["westward"].turns == (2, 3, 1)


def test_an_inherited_day_of_battle_and_draft_can_be_removed():
    window = editor('format = 2\nextends = "ninety-eight"\n')
    for tab, table in (("Battle", "battle"), ("Forces", "staff")):
        window.do(f"tab:{tab}", f"remove:{table}")
        if window.screen != "Editor":
            window.do("back")
        assert getattr(window.draft.scenario, table) is None
