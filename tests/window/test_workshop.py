import pygame
import pytest

from landonfire import load_scenario
from landonfire.saves.player_record import record_folder
from landonfire.saves.save_list import list_saves
from landonfire.window.map.backdrop import Viewport
from landonfire.window.screens.workshop.maps import map_viewport
from landonfire.workshop.creating.template import blank_scenario_text
from landonfire.workshop.document.schema_slots import walk
from landonfire.workshop.forms import pages
from landonfire.workshop.forms.relevance import is_in_force
from tests.window.driver import Typist
from tests.window.workshop import Designer, Here, open_editor


@pytest.fixture
def window():
    open_editor(window := Designer(sound="off"))
    return window


def test_a_number_shows_its_meaning_its_rule_and_the_way_back_to_the_inherited(window):
    window.do("tab:Rules", "more:setup.risings", "more:setup.risings")
    assert window.draft.scenario.setup.risings == 8
    assert "Inherited: 6. Go back to that" in window.words()
    assert window.spot("about:setup.risings").tip().rule == "2.2"
    window.do("inherit:setup.risings")
    assert "risings" not in window.draft.path.read_text()


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("setup.risings", "21", "whole number from 0 to 20"),
        ("setup.risings", "", "empty"),
        ("muster.dice", "2d8", "six-sided"),
    ],
)
def test_what_is_typed_wrong_is_explained_and_stays_to_be_put_right(window, key, text, cause):
    window.do("tab:Rules", f"field:{key}")
    window.press(pygame.K_BACKSPACE)
    window.enter(text)
    assert cause in window.editor.editing.notice
    assert (window.top.field.text, window.editor.editing.tab, window.draft.undo_label) == (
        text,
        "Rules",
        "",
    )
    window.click("tab:Map")
    assert (window.top.field, window.draft.undo_label) == (None, "")


def test_a_long_text_is_edited_at_its_caret_and_kept_when_the_window_closes(window):
    path, before = window.draft.path, window.draft.scenario.briefing
    window.do("tab:Words", "field:briefing")
    for key in (pygame.K_HOME, pygame.K_DELETE, pygame.K_RIGHT):
        window.press(key)
    window.type("œ #")
    window.send(pygame.Event(pygame.QUIT))
    assert load_scenario(path).briefing == f"{before[1]}œ #{before[2:]}"


def test_a_town_is_dragged_to_where_the_mouse_lets_go_and_no_other_moves(window):
    towns, cork = window.draft.scenario.board.towns, window.position("town:cork")
    x, y = window.position("town:tuam")
    window.drag((x, y), (x + 14, y + 20))
    assert window.position("town:tuam") == pytest.approx((x + 14, y + 20), abs=1)
    assert window.position("town:cork") == cork
    moved = window.draft.scenario.board.towns["tuam"]
    assert moved.lat < towns["tuam"].lat
    assert moved.lon > towns["tuam"].lon
    window.press(pygame.K_z, pygame.KMOD_CTRL)
    assert window.draft.scenario.board.towns == towns


def test_a_town_that_is_cut_off_is_still_drawn_and_its_fault_leads_to_it(window):
    window.do("tool:road")
    for other in window.draft.scenario.board.neighbours["bantry"]:
        window.do("town:bantry", f"town:{other}")
    assert "It cannot be played yet" in window.words()
    window.do("remark:0")
    assert window.editor.editing.page == ("board", "towns", "bantry")
    window.drag(window.position("town:bantry"), window.position("town:cork"))
    assert window.draft.scenario.board.neighbours["bantry"] == ("cork",)


def test_the_opening_pieces_are_placed_on_the_map(window):
    for stamp in ("general moore", "band defenders", "band defenders", "pillaged", "port"):
        window.do("tool:stamp")
        window.type(stamp)
        window.do(f"pick:{stamp}", "town:tuam")
    window.press(pygame.K_F5)
    view = window.game.view()
    assert (view.generals["moore"].town, "tuam" in view.pillaged) == ("tuam", True)
    assert window.game.scenario.setup.bands == {"tuam": {"defenders": 2}}
    assert "tuam" in window.game.scenario.board.ports


def test_play_from_here_keeps_nothing_and_comes_back_to_the_same_page(window):
    window.do("tab:Rules", "more:setup.cards", "play")
    window.give(window.game.legal_orders()[0])
    window.do("menu")
    assert "The workshop" in window.words()
    assert "is saved" not in window.words()
    window.do("home", "undo")
    assert (window.screen, window.editor.editing.tab) == ("Editor", "Rules")
    assert window.draft.scenario.setup.cards == load_scenario("1796").setup.cards
    assert (list_saves(), record_folder().exists()) == ([], False)
    window.do("home")
    assert window.screen == "Title"


def test_a_trigger_is_built_from_menus_and_read_back_as_the_player_will_read_it(window):
    window.do("tab:Story", "add:tracks")
    window.enter("Unrest")
    window.do("up", "add:triggers")
    window.enter("Fire spreads")
    window.do("choose:triggers.fire-spreads.when")
    window.enter("town is pillaged")
    window.do("add:triggers.fire-spreads.if")
    window.enter("which town")
    window.do("choose:triggers.fire-spreads.if[1].town[1]")
    window.enter("munster")
    window.do("up", "open:triggers.fire-spreads.do[1]", "choose:triggers.fire-spreads.do[1].kind")
    window.enter("shift")
    assert "When a town is Pillaged, if it is in Munster: Unrest +1." in window.words()


def test_a_change_made_outside_is_shown_and_is_not_undone_unasked(window):
    path = window.draft.path
    path.write_text(outside := path.read_text() + "costs.sail = 9\n")
    window.send()
    assert "changed outside the workshop" in window.words()
    window.do("undo", "back")
    assert (path.read_text(), window.draft.scenario.costs.sail) == (outside, 9)


def test_a_file_that_is_no_picture_is_refused_and_nothing_is_kept(window, tmp_path):
    (fake := tmp_path / "map.png").write_text("not a picture")
    before = set(window.draft.path.parent.iterdir())
    window.drop(fake)
    assert "map.png: is not a PNG or JPEG picture" in window.words().replace("map .png", "map.png")
    assert set(window.draft.path.parent.iterdir()) == before


def test_a_picture_to_trace_over_keeps_its_shape_and_its_place(window, tmp_path):
    (sheet := pygame.Surface((300, 200))).fill("#ff00ff")
    pygame.image.save(sheet, tmp_path / "old map.png")
    window.do("open:board.background")
    window.enter(f'"{tmp_path / "old map.png"}"')
    assert 'picture = "old map.png"' in window.draft.path.read_text()
    _, (west, north), (east, south), _ = window.editor.board.viewport.chart.picture
    assert (east - west) / (south - north) == pytest.approx(1.5, abs=0.01)
    x, y = window.editor.board.viewport.box.midleft
    assert window.app.surface.get_at((int(x) + 9, int(y))).g < 100


def test_a_finding_of_the_critic_leads_to_its_place(window):
    window.do("town:cork")
    window.fill("board.towns.cork.name", "Tuam")
    window.do("tab:Rules")
    window.wait(1)
    window.do("remark:0", "confirm")
    assert window.editor.editing.page in [("board", "towns", town) for town in ("cork", "tuam")]


def test_every_key_of_a_scenario_is_on_some_page():
    open_editor(window := Designer(sound="off"), 'format = 2\nextends = "the-rising"')
    draft = window.draft
    rows = [row for tab in pages.TABS for row in pages.tab_rows(draft, tab)]
    for deck in pages.CARDS:  # These are opened from the table of cards.
        rows += [
            row for card in draft.document[deck] for row in pages.page_rows(draft, (deck, card))
        ]
    for row in rows:
        if row.kind == "link" and row.value is not None and row.key[0] != "board":
            rows += [
                each for each in pages.page_rows(draft, row.key) if len(each.key) > len(row.key)
            ]
    written = {
        key for key, slot, _ in walk(draft.document) if not slot.nested and key[0] != "board"
    }
    hidden = {
        key for key, slot, _ in walk(draft.document) if not is_in_force(draft.document, key, slot)
    }
    unseen = written - {row.key for row in rows}
    unseen = {key for key in unseen if not any(key[: len(each)] == each for each in hidden)}
    assert {key[-1] for key in unseen} == {"format", "count"}  # which a condition's sentence gives


def test_a_number_can_be_changed_with_no_mouse():
    open_editor(window := Typist(sound="off"))
    window.click("tab:Rules")
    window.click("more:setup.cards")
    assert window.top.editing.draft.scenario.setup.cards == 2


def test_find_leads_to_a_field_by_its_meaning_and_the_bar_drags_to_the_end(window):
    window.press(pygame.K_f, pygame.KMOD_CTRL)
    window.enter("sail costs")
    assert window.spot("more:costs.sail")
    window.drag(
        tuple(a + b for a, b in zip(window.position("form:up"), (0, 40), strict=True)), (360, 719)
    )
    assert window.editor.form.rows[-1].label in window.words()


def test_what_is_needed_is_not_removed_and_the_designer_is_told_what_needs_it():
    open_editor(window := Designer(sound="off"), 'format = 2\nextends = "the-rising"')
    window.do("town:dublin", "delete")
    assert "Board: Capital" in window.words()
    window.do("back", "tab:Story", "remove:tracks.grievance")
    assert "Generals: Lake" in window.words()
    window.do("back", "tab:Cards", "open:events.french-at-sea", "delete")
    assert ("Event deck: Sailing" in window.words(), window.draft.undo_label) == (True, "")


def test_invaders_come_by_land_or_never_and_their_tool_goes_with_them():
    open_editor(window := Designer(sound="off"), blank_scenario_text("War"))
    window.do("tool:town")
    window.click_at(window.editor.board.viewport.box.move(0, 90).center)
    window.enter("Bath")
    window.do("tool:stamp")
    window.enter("by land")
    window.do("town:bath")
    assert window.draft.scenario.expeditions["vanguard"].overland
    window.do("tab:Forces", "remove:expeditions.reserve", "remove:expeditions.main-army")
    window.do("remove:expeditions.vanguard")
    assert "Endings: Victories is now 0" in window.words()
    window.do("back", "town:bath")
    war = window.draft.scenario
    assert (war.expeditions, war.endings.victories, war.event_deck.piles) == ({}, 0, 0)
    assert [each.outcome for each in war.objectives.values()] == ["victory"]


def test_a_board_with_no_capital_can_be_mended_on_the_map_and_faults_use_the_towns_names():
    text = (
        blank_scenario_text("War")
        .replace('capital = "first-town"', 'capital = "gone"')
        .replace('"West"', '"Lyme"')
    )
    open_editor(window := Designer(sound="off"), text)
    window.do("tool:stamp", "pick:capital", "town:west")
    for town in window.draft.scenario.board.neighbours["east"]:
        window.do("tool:road", "town:east", f"town:{town}")
    assert "no road leads from it to Lyme" in window.words()


def test_a_town_whose_name_has_no_room_is_named_when_it_is_pointed_at(window):
    towns, words = window.draft.scenario.board.towns, window.words()
    town = next(town for town in towns if towns[town].name not in words)
    window.hover(f"town:{town}")
    assert towns[town].name in window.words()


def test_the_ground_is_engraved_again_only_for_a_change_that_shows_on_it(window, monkeypatch):
    window.do("town:tuam")
    window.app.do_idle_work()
    sketched, sights = Viewport.sketched, []
    monkeypatch.setattr(Viewport, "sketched", lambda sight: sights.append(sight) or sketched(sight))
    window.do("flag:board.towns.tuam.port", "flag:board.towns.tuam.city")
    assert (window.draft.scenario.board.towns["tuam"].port, sights) == (True, [])
    window.editor.editing.set(("board", "towns", "tuam", "terrain"), "wood")
    window.send()
    assert len(sights) == 1


def test_the_real_window_engraves_a_moved_town_and_then_rests(monkeypatch):
    sights = []

    class Engraver:
        def submit(self, engraved):
            sights.append(engraved.__self__)
            return Here().start(engraved)

    monkeypatch.setattr(map_viewport, "_engraver", Engraver())
    open_editor(window := Designer(paced=True, sound="off"))
    x, y = window.position("town:tuam")
    window.drag((x, y), (x + 14, y + 20))
    for _ in range(3):
        window.send()
    assert len(sights) == 2
    assert sights[-1].chart.towns == window.editor.board.viewport.chart.towns
