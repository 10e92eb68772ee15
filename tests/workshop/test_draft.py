import shutil
from copy import deepcopy
from random import Random

import pytest

from landonfire import load_scenario
from landonfire.scenario import BadFile
from landonfire.scenario.files.documents import built_in
from landonfire.workshop.document.draft import EXTERNAL_CHANGE, Draft, Refused
from landonfire.workshop.document.keys import put, value_at
from landonfire.workshop.document.schema_slots import walk
from landonfire.workshop.editing import entries, map_edits
from landonfire.workshop.forms.number_entry import nudged

BY_HAND = """\
# A harder war.
format = 2
extends = "1796"   # the usual one
title = "Mine"
muster.dice = "1d6+4"  # was too generous

# Sea travel is dear.
[costs]
sail = 5 # fares
move = 1

[generals]
moore = false  # he is in the West Indies
"""


@pytest.fixture
def draft(tmp_path):
    (path := tmp_path / "mine.toml").write_text(BY_HAND)
    return Draft(path)


def set_(draft, key, value):
    draft.change("Set", lambda document: put(document, tuple(key.split(".")), value))
    return draft.path.read_text()


def test_a_change_touches_only_its_own_value(draft):
    assert set_(draft, "costs.sail", 6) == BY_HAND.replace("sail = 5", "sail = 6")
    assert draft.scenario.costs.sail == 6


def test_only_what_differs_from_the_parent_is_written(draft):
    assert set_(draft, "generals.lake.regiments", 9).endswith("\n[generals.lake]\nregiments = 9\n")
    inherited = load_scenario("1796").generals["lake"].regiments
    assert set_(draft, "generals.lake.regiments", inherited).strip() == BY_HAND.strip()


def test_a_table_added_among_dotted_keys_captures_none_of_them(tmp_path):
    (path := tmp_path / "a.toml").write_text(
        'format = 2\nextends = "1796"\nsetup.cards = 2\ntitle = "A"\n'
    )
    draft = Draft(path)
    set_(draft, "setup.bands", {"tuam": {"defenders": 2}})
    assert (draft.scenario.title, draft.scenario.setup.bands) == ("A", {"tuam": {"defenders": 2}})


def test_a_road_is_added_to_the_parents_or_taken_from_them_without_restating_them(draft):
    for ends in (("cork", "belfast"), ("cashel", "dungarvan"), ("dublin", "drogheda")):
        draft.change("Road", lambda document, ends=ends: map_edits.toggle_road(document, *ends))
    near = draft.scenario.board.neighbours
    assert (
        "belfast" in near["cork"],
        "cashel" in near["dungarvan"],
        "dublin" in near["drogheda"],
    ) == (True, False, False)
    assert len(draft.path.read_text()) < len(BY_HAND) + 140


def test_a_deleted_town_takes_its_roads_and_its_weights_with_it(draft):
    assert "tralee" in draft.scenario.expeditions["hoche"].ports
    draft.change("Delete", lambda document: entries.remove(document, ("board", "towns", "tralee")))
    assert draft.faults == ()
    assert "tralee" not in str(draft.scenario.document())


def test_what_was_inherited_and_is_optional_can_be_taken_away(tmp_path):
    (tmp_path / "a.toml").write_text(
        'format = 2\nextends = "1796"\ngenerals.lake.at = "cork"\n'
        "setup.bands.tuam = { defenders = 2, whiteboys = 1 }"
    )
    (tmp_path / "b.toml").write_text('format = 2\nextends = "a.toml"')
    draft = Draft(tmp_path / "b.toml")
    set_(draft, "generals.lake.at", None)
    set_(draft, "setup.bands.tuam.whiteboys", None)
    assert draft.scenario.generals["lake"].at is None
    assert draft.scenario.setup.bands == {"tuam": {"defenders": 2}}


def test_undo_and_redo_go_all_the_way_and_are_on_the_disk(draft):
    texts = [BY_HAND, *(set_(draft, "endings.markers", count) for count in range(20, 32))]
    for text in texts[-2::-1]:
        draft.undo()
        assert draft.path.read_text() == text
    for text in texts[1:]:
        draft.redo()
        assert draft.path.read_text() == text
    assert Draft(draft.path).scenario.endings.markers == 31


@pytest.mark.parametrize("act", [lambda d: set_(d, "costs.sail", 6), Draft.undo, Draft.redo])
def test_a_change_made_outside_is_never_overwritten(draft, act):
    set_(draft, "costs.move", 2)
    draft.path.write_text(outside := BY_HAND + "# A thought.\n")
    with pytest.raises(Refused, match="changed outside"):
        act(draft)
    assert (draft.path.read_text(), draft.undo_label) == (outside, EXTERNAL_CHANGE)
    assert set_(draft, "costs.sail", 6) == outside.replace("sail = 5", "sail = 6")


@pytest.mark.parametrize("half_written", [b"title = [", "title = 'Éire'".encode("utf-16")])
def test_a_file_that_another_program_has_left_unreadable_is_left_alone(draft, half_written):
    draft.path.write_bytes(half_written)
    assert draft.refresh()
    assert draft.faults
    with pytest.raises(Refused, match="Mend the file first"):
        set_(draft, "costs.sail", 6)
    assert draft.path.read_bytes() == half_written
    with pytest.raises(BadFile):
        Draft(draft.path)


def test_a_change_to_a_parent_is_noticed(tmp_path):
    (parent := tmp_path / "a.toml").write_text('format = 2\nextends = "1796"')
    (tmp_path / "b.toml").write_text('format = 2\nextends = "a.toml"')
    draft = Draft(tmp_path / "b.toml")
    assert not draft.refresh()
    parent.write_text('format = 2\nextends = "1796"\ncosts.sail = 9')
    assert draft.refresh()
    assert draft.scenario.costs.sail == 9


def test_a_change_that_cannot_be_written_is_not_made(draft, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Refused, match="No space left"):
        set_(draft, "costs.sail", 6)
    assert (draft.path.read_text(), draft.scenario.costs.sail, draft.undo_label) == (BY_HAND, 5, "")


def random_edit(document, random):
    key, slot, value = random.choice([*walk(document)][2:])
    if slot.kind in ("number", "dice"):
        put(document, key, nudged(slot, value, random.choice([-1, 1])))
    elif slot.kind == "text":
        put(document, key, random.choice(['Paimbœuf "sur" Loire', "a\\b # c", "[x]"]))
    elif slot.kind == "keyed" and slot.entry.kind == "table" and slot.name.kind == "text":
        entries.add_entry(document, key, "Château")
    elif slot.kind == "list" and key[-1] != "highways":
        put(document, (*key, 99), entries.minimal_value(document, slot.entry))
    elif slot.kind == "table" and (isinstance(key[-1], int) or len(key) == 2):
        entries.remove(document, key)
    elif random.random() < 0.3:
        entries.add_dilemma(document, "Amnesty")


def as_meant(document):
    """Roads are a set, and an empty table or list says nothing."""
    leaves = {key: value for key, slot, value in walk(document) if not slot.nested}
    links = {
        frozenset(link)
        for kind in ("roads", "highways")
        for link in value_at(document, ("board", kind)) or ()
    }
    return {
        k: v
        for k, v in leaves.items()
        if k[:2] not in (("board", "roads"), ("board", "highways")) and k != ("format",)
    }, links


@pytest.mark.parametrize("name", [name for name in built_in() if "/" not in name])
def test_any_edit_of_a_hand_written_file_gives_just_what_was_wanted(name, tmp_path, seeds):
    random, path = Random(name), tmp_path / "copy.toml"
    shutil.copy(built_in()[name], path)
    draft, original = Draft(path), path.read_text()
    for _ in seeds(8):
        random_edit(wanted := deepcopy(draft.document), random)
        draft.change(
            "Edit", lambda document, wanted=wanted: (document.clear(), document.update(wanted))
        )
        assert as_meant(draft.document) == as_meant(wanted)
    assert path.read_text().startswith(original.partition("\n")[0])
    while draft.undo_label:
        draft.undo()
    assert path.read_text() == original


@pytest.mark.parametrize("ends", [-1, 3])
def test_a_file_from_windows_keeps_its_mark_and_line_ends_and_undo_gives_its_very_bytes(
    draft, ends
):
    draft.path.write_bytes(data := BY_HAND.replace("\n", "\r\n", ends).encode("utf-8-sig"))
    set_(draft := Draft(draft.path), "costs.sail", 6)
    assert draft.path.read_bytes() == data.replace(b"sail = 5", b"sail = 6")
    draft.undo()
    assert draft.path.read_bytes() == data


def test_a_read_only_file_is_not_changed(draft):
    draft.path.chmod(0o444)
    with pytest.raises(Refused, match="it is read-only"):
        set_(draft, "costs.sail", 6)
    assert (draft.path.read_text(), draft.undo_label) == (BY_HAND, "")
