import os
import re
import shutil
from unittest.mock import patch

import pygame
import pytest
from pypdf import PdfReader

from landonfire.art.faces import faces_of
from landonfire.players import BOTS
from landonfire.window.panels.battle.troops import Uniform, _figure
from landonfire.window.screens.workshop import reporting
from landonfire.window.ui.sound import sound_file
from landonfire.workshop.creating.template import blank_scenario_text
from landonfire.workshop.editing.entries import add_dilemma
from landonfire.workshop.forms import pages
from tests.window.far_wars import RIFLES, SWORDS, Counting, build, hand_on
from tests.window.workshop import open_editor

OF_1798 = re.compile(r"French|Irish|Ireland|Dublin|British|[Mm]usket|[Pp]ike|179\d|french")


@pytest.fixture
def window():
    open_editor(window := Counting(sound="off"), blank_scenario_text("Mine", "sword"))
    return window


@pytest.mark.parametrize("war", [SWORDS, RIFLES], ids=lambda war: war.period)
def test_a_far_war_is_made_by_clicks_and_has_no_word_of_1798(tmp_path, war):
    window = Counting(sound="off")
    clicks = dict.fromkeys(build(window, war), window.clicks)
    assert clicks["map"] < 10
    assert clicks["loan"] - clicks["purse"] < 8
    draft = window.draft
    rows = [row for tab in pages.TABS for row in pages.tab_rows(draft, tab)]
    for row in rows:  # The list grows, as each page leads to more.
        opens = row.kind == "link" and row.value and len(row.key) < 4 and row.key[0] != "board"
        inner = pages.page_rows(draft, row.key) if opens else []
        rows += [each for each in inner if each.key[:-1] == row.key]
    assert not [row for row in rows if OF_1798.search(f"{row.label} {row.note}")]

    package, kit = hand_on(window, tmp_path)
    window.stack.quit()
    shutil.rmtree(os.environ["LANDONFIRE_HOME"])
    window = Counting(sound="off")
    window.drop(package)
    assert "by A. Designer" in window.words()
    with patch("secrets.randbelow", return_value=3):
        window.do("begin", "back")
    window.settle()
    assert window.game.scenario.difficulty == "Normal"
    assert war.year in window.words()
    bot, seen, kinds = BOTS["doctrine"](1), [], set()
    while not window.game.outcome:
        if (kind := window.game.view().question.kind) not in kinds:
            kinds.add(kind)
            window.settle()
            seen.append(window.words())
        window.controller.give(bot.choose(window.game))
        window.controller.playback.skip()
    window.settle()
    printed = [page.extract_text() for page in PdfReader(kit).pages]
    assert "by A. Designer" in printed[0]
    for text in (" ".join([*seen, window.words()]), " ".join(printed)):
        assert war.regiment in text
        assert not OF_1798.search(text)
        assert "regiment" not in text


def test_an_id_follows_its_name_in_its_place_until_the_war_is_packed(window, tmp_path):
    window.do("tab:Forces", "open:factions.insurgents")
    window.do("field:factions.insurgents.name")
    window.type("The Welsh")
    window.do("more:factions.insurgents.discipline")  # The click that ends the typing still counts.
    window.send()
    war = window.draft.scenario
    assert [*war.factions] == ["the-welsh", "radicals", "peasants"]
    assert war.factions["the-welsh"].discipline == 5
    assert war.events["call-to-arms"].effects[0].faction == "the-welsh"
    window.do("town:first-town")
    window.fill("board.towns.first-town.name", "Harlech")
    board = window.draft.scenario.board
    assert (board.capital, next(iter(board.towns))) == ("harlech", "harlech")

    hand_on(window, tmp_path)
    window.fill("board.towns.harlech.name", "Conwy")
    assert window.draft.scenario.board.towns["harlech"].name == "Conwy"


def test_faces_and_emblems_are_chosen_by_sight_and_copies_in_the_table(window):
    window.do("tab:Forces", "open:generals.marshal", "face", "pick:5")
    window.do("tab:Forces", "open:factions.peasants", "choose:factions.peasants.emblem", "pick:sun")
    window.do("tab:Cards", "more:assets.spy.copies", "open:assets.spy")
    war = window.draft.scenario
    assert (war.generals["marshal"].face, war.factions["peasants"].emblem) == (5, "sun")
    assert war.assets["spy"].copies == 3
    assert "As the player will see it" in window.words()


def test_choosing_a_face_leaves_the_others_as_they_were(window):
    before = faces_of(window.draft.scenario)
    window.do("tab:Forces", "open:generals.marshal", "face", "pick:5")
    assert faces_of(window.draft.scenario) == {**before, "marshal": 5}


def test_a_sides_adjective_follows_its_name_until_one_is_typed(window):
    window.do("tab:Words")
    for key, text, adjective in [
        ("british", "Incas", "Inca"),
        ("british", "Romans", "Roman"),
        ("british_adjective", "Imperial", "Imperial"),
        ("british", "Greeks", "Imperial"),
    ]:
        window.fill(f"sides.{key}", text)
        assert window.draft.scenario.sides.british_adjective == adjective


def test_a_dilemma_opens_again_from_the_story(window):
    window.editor.editing.make("Added", lambda document: add_dilemma(document, "Toll"))
    window.do("tab:Story", "open:triggers.toll")
    assert window.editor.editing.page == ("events", "toll")
    window.do("open:triggers.toll")
    assert window.editor.editing.page == ("triggers", "toll")


def test_the_numbers_of_a_rule_are_shown_only_while_it_is_on(window):
    def shown():
        return {row.key for row in pages.tab_rows(window.draft, "Rules")}

    assert not {key for key in shown() if key[0] in ("optional", "risings")}
    window.editor.editing.set(("rules",), ["pillage-attacks"])
    assert ("optional", "pillage_cost") in shown()
    assert ("optional", "join_cost") not in shown()


def test_a_frame_that_is_dragged_over_the_world_gives_its_towns():
    window = Counting(sound="off")
    window.do("workshop", "from-place")
    world = window.top.world
    window.drag(world.at(-9, 43), world.at(3, 37))
    assert "Madrid" in window.words()
    window.do("confirm", "confirm", "tool:name")
    window.enter("Toledo")
    window.do(*(["pick:0"] if window.spot("pick:0") else []))
    assert round(window.draft.scenario.board.towns["toledo"].lat, 1) == 39.9


def test_the_report_is_written_and_opened(window, monkeypatch):
    opened = []
    monkeypatch.setattr(reporting, "GAMES", 4)
    monkeypatch.setattr(reporting.webbrowser, "open", lambda page: opened.append(page) or True)
    window.do("report")
    window.wait()
    assert "open in your browser" in window.words()
    path = window.draft.path.with_name("mine-report.html")
    assert opened == [path.as_uri()]
    assert "Insurgents" in path.read_text(encoding="utf-8")


def test_each_objective_has_its_own_row_in_the_balance(window):
    window.do("tab:Story", "turn-limit")
    window.fill("objectives.time-runs-out.if[1].at_least", "2")
    window.wait(8)
    assert ("defeat", "Time runs out", 1) in window.editor.balance.figures.endings


def test_a_designers_own_soldier_stands_on_the_field(tmp_path):
    (soldier := pygame.Surface((20, 60))).fill("magenta")
    pygame.image.save(soldier, path := tmp_path / "soldier.png")
    figure = _figure("infantry", Uniform("#000000", "sword", str(path)), 60, 1)
    assert figure.get_at((30, 50))[:3] == pytest.approx((255, 0, 255), abs=4)


def test_a_period_has_its_own_sounds_of_battle_and_shares_the_rest():
    assert len({sound_file("volley", period) for period in ("sword", "musket", "rifle")}) == 3
    assert sound_file("dice", "sword") == sound_file("dice", None)
