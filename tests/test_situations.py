import re
from pathlib import Path

import pytest

from landonfire.lab.situation_runner import failures
from landonfire.lab.situations import load_situation

TESTS = Path(__file__).parent
FILES = sorted((TESTS / "situations").rglob("*.toml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_situation(path):
    assert failures(load_situation(path)) == []


def test_every_rule_of_the_manual_has_a_situation():
    manual = (TESTS.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    rules = set(re.findall(r"\*\*(\d+(?:\.\d+)?)(?: ◆)?\*\*", manual))
    set_up = {"2.1", "2.2", "2.3"}  # a situation starts after it: see rules/test_setup.py
    assert len(rules) > 45
    assert rules - set_up - {path.name.split("-")[0] for path in FILES} == set()
