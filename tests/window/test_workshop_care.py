"""The workshop loses no work, makes no change unasked, and says nothing untrue."""

from random import Random

import pygame
import pytest

from landonfire import load_scenario
from landonfire.saves.user_folder import scenarios_folder
from landonfire.scenario.faults import dotted_key
from landonfire.scenario.files.documents import built_in_scenarios
from landonfire.scenario.package import pack
from landonfire.window.screens.workshop.start_dialog import open_workshop
from landonfire.workshop.creating import files
from landonfire.workshop.document import labels
from landonfire.workshop.document.schema_slots import walk
from landonfire.workshop.forms import pages
from tests.window.workshop import Designer, open_editor
from tests.workshop.rows import child_of, every_row


def editing(parent="the-rising", more=""):
    open_editor(window := Designer(sound="off"), files.extension_text("Mine", parent) + more)
    return window


def look_at(window, page, row):
    """Open a row and leave it, by whatever way changes nothing that is shown."""
    editing, name = window.editor.editing, dotted_key(row.key)
    editing.tab = pages.tab_of(row.key)
    editing.open_page(page, row.key)
    window.resize(window.app.surface.size)  # which draws it afresh
    for key in (f"{way}:{name}" for way in ("open", "choose", "colour", "field")):
        if window.spot(key):
            window.click(key)
            if window.screen == "PickList":
                window.top._pick(window.top._chosen)
            window.press(pygame.K_RETURN if editing.typing else pygame.K_ESCAPE)
            return key
    return None


@pytest.mark.parametrize("name", built_in_scenarios())
def test_looking_never_edits(name, seeds):
    window = editing(name)
    before, rows = window.draft.path.read_bytes(), every_row(window.draft)
    rows = [(p, r) for p, r in rows if r.kind in ("link", "field") and r.slot.kind != "flag"]
    Random(name).shuffle(rows)
    absent = {row.key[-1]: (page, row) for page, row in rows if row.value is None}
    for page, row in [*absent.values()] * (name == "the-rising") + rows[: len(seeds(4))]:
        assert look_at(window, page, row), row.key
        assert (window.draft.path.read_bytes(), window.draft.undo_label) == (before, ""), row.key


def test_an_optional_table_is_written_whole_by_its_first_change_and_by_no_other():
    window = editing("1796")
    window.do("tab:Story", "open:plots")
    assert "not in the scenario yet" in window.words()
    x, y = window.position("town:tuam")
    window.drag((x, y), (x + 14, y + 20))
    assert (window.draft.undo_label, window.draft.scenario.plots) == ("Moved Tuam", None)
    window.do("tab:Story", "open:plots", "more:plots.bands")
    assert (window.draft.scenario.plots.count, window.draft.scenario.plots.bands) == (1, 3)
    window.do("undo", "open:plots", "add-supposed")
    assert window.draft.scenario.plots.bands == 2


def test_a_removal_says_what_else_changed_and_a_broken_rung_stands_in_the_critics_place():
    window = editing()
    window.do("tab:Forces", "remove:expeditions.tate")
    assert "The level “5. Veterans of Italy” has lost its settings for it" in window.words()
    window.do("back", "tab:Story", "open:tracks.grievance")
    window.fill("tracks.grievance.start", str(window.draft.scenario.tracks["grievance"].most))
    window.send()
    assert "Mend before you pack it" in window.words()
    window.do("remark:0", "pack")
    assert window.editor.editing.page == ("difficulties", "rung-3")
    assert "It cannot be packed yet" in window.words()


def test_a_package_that_is_opened_again_leads_to_its_edited_copy(tmp_path):
    def reopen():
        open_workshop(window.stack)
        window.drop(package)

    pack("1796", package := tmp_path / "war.lof")
    window = Designer(sound="off")
    reopen()
    copy = window.draft.path
    reopen()
    assert window.draft.path == copy
    window.do("tab:Words")
    window.fill("title", "Renamed")
    reopen()
    assert "Go on with Renamed" in window.words()
    window.do("pick:land-on-fire/1796.toml")
    assert (window.draft.path, len([*scenarios_folder().iterdir()])) == (copy, 1)
    reopen()
    window.do("pick:afresh")
    assert (window.draft.scenario.title, load_scenario(copy).title) == ("Land on Fire", "Renamed")


def test_a_new_war_with_an_old_title_asks_first():
    window = editing("1796")
    open_workshop(window.stack)
    window.send()
    window.do("from-blank")
    window.enter("mine")
    assert "Go on with Mine" in window.words()


def test_what_the_command_says_of_spreadsheets_the_window_says_too(tmp_path):
    (towns := tmp_path / "towns.csv").write_text("name,lat,lon,mayor\nA,50,1,X\nB,51,1,Y\n")
    open_workshop((window := Designer(sound="off")).stack)
    window.drop(towns)
    window.do("none")
    window.enter("War")
    assert "Not used from towns.csv: 'mayor'" in window.words()


def test_print_warns_of_boxes_and_of_lost_art_but_not_of_a_folders_name(monkeypatch):
    monkeypatch.setattr("landonfire.kit.write_kit", lambda *_: 30)
    window = editing("1796", 'generals.lake = { name = "湖", portrait = "gone.png" }')
    window.do("print", "a4", "confirm")
    window.send()
    assert "Warning: generals.lake.name: the game's type lacks 湖, so each" in window.words()
    assert "generals.lake.portrait" in window.words()


def test_pack_does_not_write_over_a_package_that_the_scenario_extends(tmp_path):
    pack("1796", package := tmp_path / "mine.lof")
    window, before = editing(package.as_posix()), package.read_bytes()
    window.do("pack", "confirm", "confirm")
    window.send()
    assert ("made from this file" in window.words(), package.read_bytes()) == (True, before)


@pytest.mark.parametrize("name", built_in_scenarios())
def test_all_that_has_a_name_is_in_the_index(name):
    document = child_of(name).document
    index = dict(pages.search_index(document))
    named = {key[:-1]: value for key, _, value in walk(document) if key[-1:] == ("name",)}
    assert len(named) > 50
    assert [key for key, value in named.items() if value not in index[key][0]] == []


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("chateau d'if", ("events", "mine", "choices", "a")),
        ("redcoats", ("sides", "british")),
        ("moon", ("difficulties", "easy", "set", "events.x")),
    ],
)
def test_find_leads_to_a_course_a_side_and_a_levels_own_card(typed, key):
    window = editing(
        "1796",
        'sides.british = "Redcoats"\n'
        'events.mine = { name = "Mine", copies = 1, choices.a.name = "Château d’If" }\n'
        'difficulties.easy.set."events.x" = { name = "Moon", copies = 1 }',
    )
    window.press(pygame.K_f, pygame.KMOD_CTRL)
    window.enter(typed)
    assert window.editor.editing.highlighted == key


def test_a_key_with_two_meanings_has_a_label_for_each():
    document = {"triggers": {"a": {"do": [{"kind": k} for k in ("rise", "pillage", "plot")]}}}
    keys = [("generals", "a", "rule"), ("assets", "a", "rule")]
    keys += [("triggers", "a", "do", place, "table") for place in range(3)]
    assert [labels.label(document, key) for key in keys] == [
        *("Rule to cite", "Only with the rule"),
        *("Where they rise", "Where it strikes", "Where they are laid"),
    ]


def test_two_lords_are_told_apart_on_the_editors_map_and_on_the_games():
    lords = (
        f'generals.{n} = {{ name = "Lord {n.title()}", regiments = 4, face = 1 }}'
        for n in ("moore-hall", "mwamba")
    )
    window = editing("three-generals", "\n".join(lords))
    assert {"Mo", "Mw"} <= {*window.words().split()}
    window.press(pygame.K_F5)
    window.hover("town:dublin")  # This opens out the stack.
    assert {"Mo", "Mw"} <= {*window.words().split()}


def test_looking_at_a_table_that_is_not_there_raises_no_fault():
    window = editing()
    [(page, row)] = [e for e in every_row(window.draft) if e[1].key == ("leaders", "tone", "table")]
    window.editor.editing.tab = pages.tab_of(row.key)
    window.editor.editing.open_page(page, row.key)
    window.resize(window.app.surface.size)
    window.do("open:leaders.tone.table")
    window.send(seconds=5)
    assert window.draft.placeholder_key
    assert window.editor.pack_faults == ()


def naming_a_general():
    window = editing("1796")
    window.editor.editing.go_to(("generals", "lake", "name"))
    window.resize(window.app.surface.size)
    window.do("field:generals.lake.name")
    window.type("Gerard")
    return window


def test_find_opens_while_a_field_is_being_typed_in():
    window = naming_a_general()
    window.press(pygame.K_f, pygame.KMOD_CTRL)
    assert window.screen == "PickList"
    window.enter("Tralee")
    assert "Tralee" not in window.draft.scenario.generals["lake"].name
    assert "Gerard" in window.draft.scenario.generals["lake"].name


def test_tab_goes_on_from_the_field_that_was_clicked():
    window = naming_a_general()
    window.press(pygame.K_TAB)
    assert ":generals.lake." in window.stack.focus
    assert window.stack.focus != "field:generals.lake.name"
