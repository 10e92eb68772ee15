from pathlib import Path

import pytest

from landonfire import BadFile, Game, MalformedOrder, load_scenario
from landonfire.rules.optional import OPTIONAL_SYSTEMS
from landonfire.scenario.optional import OPTIONAL_RULES
from landonfire.window.screens.menus.rulebook_passages import anchor_of, rulebook

TESTS = Path(__file__).parents[2]
POINTS = {
    "road-network": 6,
    "pillage-attacks": 5,
    "city-supply": 2,
    "infrastructure-damage": 5,
    "reserves": 5,
}


def test_a_rule_brings_in_all_that_it_needs():
    on = load_scenario(rules=["Sieges by road", "booty"]).rules
    assert on == ("road-network", "zones-of-control", "sieges-by-road", "pillage-attacks", "booty")


@pytest.mark.parametrize(
    ("source", "rules", "message"),
    [
        ("1796", ["ferrys"], "unknown optional rule 'ferrys'; did you mean 'ferries'?"),
        ("1796", ["sieges-by-road", "sieges"], "sieges and sieges-by-road exclude each other"),
        (
            "grand-campaign",
            ["march-to-the-guns"],
            "march-to-the-guns and reserves exclude each other",
        ),
    ],
)
def test_unknown_and_clashing_rules_are_refused(source, rules, message):
    with pytest.raises(BadFile) as refused:
        load_scenario(source, rules=rules)
    assert message in str(refused.value)


def test_cards_and_orders_come_only_with_their_rule(scenario):
    raiding = load_scenario("1796", {"assets.frigate.copies": 5}, rules=["pillage-attacks"])
    assert (raiding.assets["frigate"].copies, "mortars" in raiding.assets) == (5, False)
    assert "frigate" not in scenario.assets
    with pytest.raises(MalformedOrder):
        Game(scenario, 1).apply("pillage lake")


def test_the_grand_campaign_has_all_that_can_go_together():
    left_out = set(OPTIONAL_RULES) - set(load_scenario("grand-campaign").rules)
    assert left_out == {"sieges", "march-to-the-guns"}


@pytest.mark.parametrize("rule", OPTIONAL_RULES)
def test_each_point_has_a_situation_and_is_in_the_manual_and_the_rulebook(rule):
    points = [f"{rule}.{n}" for n in range(1, POINTS[rule] + 1)] if rule in POINTS else [rule]
    files, book = (
        [p.name for p in TESTS.glob("situations/optional/*")],
        rulebook(load_scenario(rules=[rule])),
    )
    assert (rule,) in [system.needed_by for system in OPTIONAL_SYSTEMS]
    assert f"### `{rule}`" in (TESTS.parent / "docs" / "optional-rules.md").read_text("utf-8")
    for point in points:
        assert any(name.startswith(f"{point}-") for name in files), point
        assert anchor_of(book, point) == point
