from landonfire import load_scenario
from landonfire.kit.counters import counters, with_distinct_labels


def test_generals_of_one_long_rank_keep_their_own_names_on_every_counter():
    ranks = {
        f"generals.{n.lower()}.name": f"Lieutenant-General Lord {n}" for n in ("Lake", "Moore")
    }
    plain, ranked = (counters(load_scenario("1796", settings)) for settings in ({}, ranks))
    assert [each.label for each in with_distinct_labels(ranked)] == [each.label for each in plain]
