import re

import pytest

from landonfire import load_scenario
from landonfire.scenario import BadFile

OWN = {
    "TOWN": "cork",
    "FACTION": "jacobins",
    "EVENT": "harvest",
    "EFFECTS": '{ kind = "deal", cards = 1 }',
    "ID": "mine",
}


@pytest.mark.parametrize(
    ("wish", "table"),
    [
        ("endings.turns = 10", ""),
        ('endings.hold = ["cork"]', ""),
        ('factions.jacobins.leader = { name = "Tone" }', ""),
        ('leaders.tone = { name = "Tone", faction = "jacobins", bonus = 1 }', ""),
        ("events.harvest.turn = 5", ""),
        ('events.harvest.effects = [{ kind = "choice", options = ["a"] }]', "events.harvest."),
    ],
)
def test_a_wish_is_answered_with_a_line_that_loads(wish, table, tmp_path):
    def load(line):
        (tmp_path / "a.toml").write_text(f'format = 2\nextends = "1796"\n{line}', encoding="utf-8")
        return load_scenario(tmp_path / "a.toml")

    with pytest.raises(BadFile) as refusal:
        load(wish)
    (fault,) = refusal.value.faults
    line = re.search(r"\w+\.[\w-]+ = \{.*\}", fault.cause)[0]
    assert load(table + re.sub("|".join(OWN), lambda m: OWN[m[0]], line)) != load("")
