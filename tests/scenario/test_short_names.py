import pytest

from landonfire.scenario.short_names import distinct_labels, initials


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Abercromby, Lake, Moore", "A L M"),
        ("Lake, Loudoun", "La Lo"),
        ("Lord Gower, Lord Lewis", "G L"),
        ("Lord Gower, Lord Grey, Sir John Cope, Sir John Moore", "Go Gr C M"),
        ("Moore, Morris, Moore", "Mo Mr Me"),
        ("X, X", "X1 X2"),
    ],
)
def test_no_two_initials_are_alike(names, short):
    assert initials(names.split(", ")) == short.split()


def test_no_two_labels_are_cut_to_the_same_words():
    names = ["Lake", "Major-General Lake", "Major-General Moore", "Featherstone I", "Featherstones"]
    made = distinct_labels([*names, "Featherstonehaugh"], lambda text: len(text) <= 8)
    assert [*made.values()] == ["Lake", "Lake 2", "Moore", "Feather…", "Feath… 2", "Feath… 3"]
