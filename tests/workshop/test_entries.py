import pytest

from landonfire.scenario.board import Place
from landonfire.scenario.effects import Effect
from landonfire.scenario.language import COUNTS
from landonfire.workshop.creating import files
from landonfire.workshop.creating.template import blank_scenario_text
from landonfire.workshop.document.draft import Draft
from landonfire.workshop.document.keys import put
from landonfire.workshop.document.labels import display_value
from landonfire.workshop.document.schema_slots import root, slot_at
from landonfire.workshop.editing import entries, map_edits
from landonfire.workshop.editing.scaling import rescale
from landonfire.workshop.forms.sentences import players_words


@pytest.fixture
def draft():
    return Draft(files.create("War", blank_scenario_text("War")))


def test_whatever_is_added_from_a_menu_still_plays(draft):
    rosters = [(name,) for name, slot in root().fields({}).items() if slot.kind == "keyed"]
    assert len(rosters) > 10
    for key in [*rosters, ("board", "provinces")]:
        draft.change(
            "Add", lambda document, key=key: entries.add_entry(document, key, f"A {key[-1]}")
        )
        assert draft.faults == (), key

    def every_effect_and_count(document):
        put(document, (*trigger, "when"), "leader-cornered")
        slot = slot_at(document, (*trigger, "do", 0))
        kinds = [
            kind
            for kind, each in Effect.kinds.items()
            if kind in slot.variants and not each.waits and kind != "optional"
        ]
        put(
            document,
            (*trigger, "do"),
            [entries.minimal_value(document, slot, kind) for kind in kinds],
        )
        put(
            document,
            (*trigger, "if"),
            [
                entries.condition(document, kind)
                for kind in entries.condition_kinds(document, (*trigger, "if"))
            ],
        )

    trigger = ("triggers", "a-triggers")
    draft.change("All", every_effect_and_count)
    assert draft.faults == ()
    assert len(draft.scenario.triggers["a-triggers"].if_) == len(COUNTS) + 4
    assert all(players_words(draft, (*trigger, "do", place)) for place in range(25))


def test_a_war_begun_on_a_blank_map_grows_with_it_and_keeps_its_names(draft):
    def draw(document):
        put(document, ("generals", "marshal", "name"), "Feversham")
        entries.add_entry(document, ("board", "provinces"), "Somerset")
        for number in range(14):
            map_edits.add_town(
                document, draft.scenario.board, f"Town {number}", Place(lat=46, lon=number / 9)
            )
        put(document, ("board", "towns", "town-3", "province"), "somerset")

    draft.change("Draw", draw)
    assert "town-3" in draft.scenario.tables["insurgents"].towns
    draft.change("Suit", lambda document: rescale(document, draft.scenario.board))
    war = draft.scenario
    assert [each.name for each in war.generals.values()] == ["Feversham", "Governor", "Brigadier"]
    assert (war.plots.count, war.endings.victories, len(war.expeditions)) == (3, 2, 3)


def test_a_road_is_worded_by_its_towns_names_or_else_as_it_is_written(draft):
    slot = slot_at(draft.document, ("board", "roads", 0))
    assert display_value(draft.document, slot, ["First Town", "No Where"]) == "Capital – No Where"
