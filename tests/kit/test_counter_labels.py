from landonfire import load_scenario
from landonfire.kit.counter_labels import with_distinct_labels
from landonfire.kit.counters import counters
from landonfire.kit.typesetting import load_fonts


def test_generals_of_one_long_rank_keep_their_own_names_on_every_counter():
    load_fonts()
    ranks = {
        f"generals.{n.lower()}.name": f"Lieutenant-General Lord {n}" for n in ("Lake", "Moore")
    }
    plain, ranked = (counters(load_scenario("1796", settings)) for settings in ({}, ranks))
    assert [each.label for each in with_distinct_labels(ranked)] == [each.label for each in plain]
