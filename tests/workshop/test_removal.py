from functools import partial
from random import Random

import pytest

from landonfire import load_scenario
from landonfire.scenario.files.documents import built_in_scenarios
from landonfire.scenario.package import checked_files, pack
from landonfire.workshop.creating import files
from landonfire.workshop.document.draft import Draft
from landonfire.workshop.document.keys import put
from landonfire.workshop.document.labels import describe_fault
from landonfire.workshop.editing import entries
from landonfire.workshop.editing.pack_checks import PackChecks
from landonfire.workshop.editing.removal import plan_removal
from tests.workshop.rows import child_of, every_row

LEVEL = """
[difficulties.mine]
name = "Mine"
[difficulties.mine.set]
"generals.lake.at" = "tuam"
"costs.sail" = 9
generals = { moore = false }
"setup.bands" = { tuam = { defenders = 1 } }
"""


def remove(draft, *key):
    outcome = plan_removal(draft, key)
    if not outcome.refused:
        draft.change("Remove", partial(entries.remove, key=key))
    return outcome


def test_an_invader_goes_from_the_rung_that_names_him_and_the_scenario_packs(tmp_path):
    draft = child_of("the-rising")
    (change,) = remove(draft, "expeditions", "tate").changes
    assert "5. Veterans of Italy" in change
    pack(draft.path, package := tmp_path / "mine.lof")
    top, whole = (load_scenario(each, difficulty="rung-10") for each in (package, "the-rising"))
    assert top.expeditions == {n: each for n, each in whole.expeditions.items() if n != "tate"}


def test_a_level_loses_only_the_settings_that_name_what_has_gone():
    draft = child_of("1796", LEVEL)
    remove(draft, "board", "towns", "tuam")
    remove(draft, "generals", "moore")
    assert draft.scenario.difficulties["mine"].set == {"costs.sail": 9}


def test_the_ladder_closes_over_a_rung_that_is_removed():
    remove(draft := child_of("the-rising"), "difficulties", "rung-3")
    assert draft.scenario.difficulties["rung-4"].above == "rung-2"


@pytest.mark.parametrize(
    ("key", "why"),
    [
        (("events", "french-at-sea"), "Event deck: Sailing"),
        (("traits", "beloved", "do", 0), "“When” and “Then” go together"),
        (("difficulties", "rung-2", "set", "events.spithead"), "2. Spithead: at this level"),
    ],
)
def test_a_removal_that_would_break_it_is_refused_in_the_words_of_the_forms(key, why):
    outcome = plan_removal(child_of("the-rising"), key)
    assert why in " ".join(outcome.needed_by + outcome.faults)


def test_with_no_invaders_the_sailing_event_can_go():
    draft = child_of("1796")
    for name in draft.scenario.expeditions:
        remove(draft, "expeditions", name)
    remove(draft, "events", "french-at-sea")
    assert (draft.faults, draft.scenario.event_deck.sailing) == ((), None)


def test_an_inherited_adjective_can_be_cleared():
    draft = child_of("the-forty-five", 'sides.british_adjective = "Loyal"')
    draft = Draft(files.create("B", files.extension_text("B", draft.path)))
    draft.change("Clear", partial(put, key=("sides", "british_adjective"), value=None))
    assert draft.scenario.sides.british_adjective is None


@pytest.mark.parametrize("name", built_in_scenarios())
def test_whatever_may_be_removed_leaves_a_scenario_that_packs(name, seeds, tmp_path):
    draft = child_of(name)
    keys = [row.key for _, row in every_row(draft) if row.removable and len(row.key) == 2]
    Random(name).shuffle(keys)
    for key in keys[: len(seeds(3))]:
        if not remove(draft, *key).refused:
            assert (draft.faults, PackChecks(draft).faults(), draft.undo_label) == (
                (),
                (),
                "Remove",
            ), key
    pack(draft.path, package := tmp_path / "mine.lof")
    assert "mine.toml" in checked_files(package)


def test_an_edit_that_breaks_a_rung_is_reported_once_and_so_is_a_lost_picture():
    draft = child_of("the-rising", 'generals.lake.portrait = "gone.png"')
    most = draft.scenario.tracks["grievance"].most
    draft.change("Start", partial(put, key=("tracks", "grievance", "start"), value=most))
    rung, picture = (describe_fault(draft.document, fault) for fault in PackChecks(draft).faults())
    assert rung.startswith("Levels: 3. Old wounds: at this level, Tracks: Grievance: “Start”")
    assert picture.startswith("Lake: Portrait: ")
