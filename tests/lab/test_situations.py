"""The checker itself: a situation that is wrong must fail, and say how."""

import pytest

from landonfire import BadFile
from landonfire.lab.situation_runner import failures
from landonfire.lab.situations import load_situation

ATTACK = """
orders = ["attack lake"]
given.generals.lake = { at = "kells", ap = 3 }
given.bands.kells = { defenders = 2 }
"""
MARCH = (
    'given = { phase = "invasion", french.hardy.at = "armagh" }\nuntil = "rising"\nexpect.turn = '
    "1\n"
)


@pytest.fixture
def run(tmp_path):
    def run(text):
        (tmp_path / "s.toml").write_text(text, encoding="utf-8")
        return failures(load_situation(tmp_path / "s.toml"))

    return run


@pytest.mark.parametrize(
    ("text", "failure"),
    [
        (
            ATTACK + "dice = [1, 6]\nexpect.generals.lake.ap = 2",
            "generals.lake.ap: expected 2, got 1",
        ),
        (
            ATTACK + "dice = [1, 6]\nexpect.bands.kells = {}",
            "bands.kells: expected {}, got {defenders = 1}",
        ),
        (ATTACK + "dice = [1, 6]\nexpect.generals.lake.out = true", "expected true, got false"),
        (ATTACK + "dice = [1]\nexpect.turn = 1", "too few dice"),
        (ATTACK + "dice = [1, 1, 4]\nexpect.turn = 1", "too many dice: [4]"),
        (ATTACK + 'expect.refused = "3.7"', "expected rule 3.7, but `attack lake` is allowed"),
        (MARCH, "too few picks"),
        (MARCH + 'picks = ["omagh"]', "cannot pick omagh: its list is newry, cavan"),
        (MARCH + 'picks = ["cavan", "kells"]', "too many picks: kells"),
        (
            'orders = ["sail lake cork"]\nexpect.refused = "3.3"',
            "expected rule 3.3, got: Lake has 0 AP",
        ),
        ('orders = ["sail lake cork"]\nexpect.turn = 1', "order 1, `sail lake cork`, was refused"),
        ('expect.outcome = "victory"', "outcome: expected victory, got none"),
        ('expect.pillaged = ["cork"]', "pillaged: expected [cork], got []"),
        ('expect.french.tate.at = "sea"', "tate has not sailed"),
        ('until = "event"\nexpect.turn = 1', "event did not begin before the next decision"),
    ],
)
def test_a_wrong_situation_fails(run, text, failure):
    [found] = run(text)
    assert failure in found


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[expect]", "expect: is empty"),
        ("dice = []", "expect: is missing"),
        ("expect.generals.lake = {}", "expect.generals.lake: is empty"),
        ("expect.pilaged = []", "did you mean 'pillaged'"),
        ("expect.events = []", "expect.events: unknown key"),
        ('given.outcome = "none"\nexpect.turn = 1', "given.outcome: unknown key"),
        ('given.generals.lake.at = "kels"\nexpect.turn = 1', "did you mean 'kells'"),
        ("given.french.tate.regiments = 2\nexpect.turn = 1", "needs `at`"),
        ("given.bands.cork.jacobins = 26\nexpect.turn = 1", "has only 25"),
        ('given.pillaged = ["cork", "cork"]\nexpect.turn = 1', "lists cork twice"),
        ('orders = ["mvoe"]\nexpect.turn = 1', r"orders\[1\]: unknown order"),
        ("dice = [7]\nexpect.turn = 1", "at most 6"),
        ('scenario = "1976"\nexpect.turn = 1', "scenario: unknown scenario"),
        ('orders = ["end"]\nexpect.refused = 3.10', "in quotes"),
        ('given.steps = [{ name = "round", town = "cork" }]\nexpect.turn = 1', "given.steps"),
    ],
)
def test_a_malformed_situation_is_an_error(run, text, fault):
    with pytest.raises(BadFile, match=f"s.toml: .*{fault}"):
        run(text)


def test_too_few_picks_names_the_event_that_needed_one(tmp_path):
    path = tmp_path / "a.toml"
    path.write_text('given = { phase = "event", events = ["ulster-rises"] }\nexpect.turn = 1')
    [failure] = failures(load_situation(path))
    assert failure.startswith("too few picks")
    assert "event:ulster-rises" in failure
