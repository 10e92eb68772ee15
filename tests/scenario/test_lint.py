import pytest

from landonfire import Game, load_scenario
from landonfire.lab.lint import lint_scenario
from landonfire.scenario.files.documents import built_in_scenarios

UI = "factions.united-irishmen"
RURAL = {
    f"factions.{name}.rural": True for name in ("united-irishmen", "jacobins", "defenders")
} | {"events.dublin-plot": False}


def warnings(settings):
    return list(lint_scenario(load_scenario("1796", settings), ""))


@pytest.mark.parametrize("name", built_in_scenarios())
def test_no_built_in_scenario_is_odd_at_any_level(name):
    for level in load_scenario(name).difficulties:
        assert list(lint_scenario(load_scenario(name, difficulty=level), name)) == []


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"muster.dice": "1d6-9"}, "muster.dice"),
        ({"factions.whiteboys.table.towns.cork": 9}, "factions.whiteboys.table.towns.cork"),
        ({"expeditions.hardy.target": "wexford"}, "expeditions.hardy.target"),
        ({"board.towns.sligo.lon": 8.47}, "board.towns.sligo"),
        ({"board.towns.tuam": {"lat": 53.1969, "lon": -8.5669}}, "board.towns.loughrea"),
    ],
)
def test_one_slip_gets_one_warning(settings, key):
    assert [odd.key for odd in warnings(settings)] == [key]


@pytest.mark.parametrize(
    ("settings", "key", "other"),
    [
        ({f"{UI}.bands": 11}, f"{UI}.bands", "12 placed by setup.risings"),
        ({f"{UI}.bands": 12}, f"{UI}.bands", "disperse 2 bands"),
        ({f"{UI}.bands": 15, "setup.events": ["ulster-rises"]}, f"{UI}.bands", "setup.events"),
        ({f"{UI}.bands": 1, "setup.risings": 0}, f"{UI}.bands", f"one turn by {UI}.rising"),
        ({f"{UI}.bands": 3, "setup.risings": 0}, "events.ulster-rises.effects", f"{UI}.bands"),
        ({f"{UI}.bands": 200}, f"{UI}.bands", "rebels.town_room"),
        (
            {"factions.jacobins.bands": 9, "expeditions.tate.rising.jacobins": 10},
            "expeditions.tate.rising.jacobins",
            "factions.jacobins.bands",
        ),
        ({"endings.markers": 49}, "endings.markers", "board.towns"),
        ({"endings.markers": 8, "rebels.pillage_bands": 1}, "endings.markers", "setup.risings"),
        ({"rebels.capital_room": 0}, "endings.capital_bands", "rebels.capital_room"),
        (RURAL, "endings.capital_bands", "rural"),
        (
            {"endings.capital_bands": 2, f"{UI}.table": False, f"{UI}.table.towns.dublin": 1},
            "endings.capital_bands",
            f"{UI}.table",
        ),
        ({"rebels.pillage_bands": 5}, "rebels.pillage_bands", "rebels.town_room"),
        ({f"{UI}.habit.bands": 5}, f"{UI}.habit.bands", "rebels.town_room"),
        ({"rebels.town_room": 1}, "factions.whiteboys.habit.kind", "rebels.town_room"),
        ({"costs.sail": 13}, "costs.sail", "muster.dice"),
        ({"costs.engage": 12}, "costs.engage", "costs.move"),
        ({"costs.attack": 4}, "costs.attack", "rebels.town_room"),
        ({"generals.lake.ability.cost": 13}, "generals.lake.ability.cost", "muster.dice"),
        ({"rules": ["elite-units"], "optional.elite_cost": 13}, "optional.elite_cost", "muster"),
        ({"rules": ["ferries"], "optional.ferry_links": 4}, "optional.ferry_links", "road_links"),
        ({"events.bad-weather.stays.least_ap": 1}, "events.bad-weather.stays.least_ap", "fewer_ap"),
        ({"alarms.markers": 12}, "alarms.markers", "endings.markers"),
        ({"alarms.capital_bands": 5}, "alarms.capital_bands", "endings.capital_bands"),
        ({"alarms.bands": 26}, "alarms.bands", f"{UI}.bands"),
        ({"hand.draw": 4}, "hand.draw", "hand.limit"),
        ({"hand.limit": 9, "setup.cards": 8}, "setup.cards", "assets.*.copies"),
        ({"assets.amnesty.effect.nearest": 3}, "assets.amnesty.effect.nearest", "effect.reach"),
        ({"generals.moore.arms.cavalry": 5}, "generals.moore.arms", "generals.moore.regiments"),
        ({"event_deck.piles": 5}, "event_deck.piles", "expeditions"),
        ({"board.towns.cork.name": "dublin"}, "board.towns.cork.name", "board.towns.dublin.name"),
        ({"expeditions.tate.name": "Lake"}, "expeditions.tate.name", "generals.lake.name"),
        ({"factions.jacobins": {"emblem": "harp", "colour": "#2F7D4F"}}, "factions.jacobins", UI),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_contradiction_names_both_keys(settings, key, other):
    assert other in {odd.key: odd.cause for odd in warnings(settings)}[key]


@pytest.mark.parametrize(("bands", "outcome"), [(11, "overrun"), (12, None)])
def test_a_loss_at_set_up_is_foretold_exactly(bands, outcome):
    settings = {f"{UI}.bands": bands}
    foretold = any("before the first order" in odd.cause for odd in warnings(settings))
    assert (Game(load_scenario("1796", settings), 1).outcome, foretold) == (outcome, bool(outcome))
