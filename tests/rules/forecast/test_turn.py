"""The forecast in positions whose chances can be worked out."""

import pytest

from landonfire import Happening, load_scenario
from landonfire.text.forecast import forecast_lines
from tests.harness import state, with_other_secrets
from tests.positions import given, late_game

RISING = load_scenario("the-rising")
NINE = ["armagh", "omagh", "cavan", "sligo", "cashel", "fermoy", "macroom", "tralee", "ennis"]


def quiet(**settings):
    """Return a country in which every event is a calm, and nothing rises unseen."""
    events = dict.fromkeys(load_scenario("1796").events.keys() - {"french-at-sea"}, False)
    events = {f"events.{name}": off for name, off in events.items()}
    deck = {"events.calm.copies": 12}
    return load_scenario("tests/scenarios/quiet-country.toml", events | deck | settings)


@pytest.fixture(autouse=True)
def _fewer_trials(monkeypatch):
    monkeypatch.setattr("landonfire.rules.forecast.turn.TRIALS", 40)


@pytest.mark.parametrize(("garrisons", "burns"), [("[]", 1), ('["tuam"]', 0)])
def test_a_garrison_keeps_a_plot_from_burning_its_town(garrisons, burns):
    position = f'garrisons = {garrisons}\nbands.tuam.defenders = 1\nplots.tuam = "defenders"'
    game = given(position, scenario=quiet())
    assert game.forecast().chance(Happening.PILLAGE, "tuam") == burns
    assert game.outlook().pillage == ("tuam",) * burns


def test_only_what_no_chance_precedes_is_certain():
    position = 'generals.lake.at = "kells"\nbands = { kells.jacobins = 2, tuam.jacobins = 3 }'
    forecast = given(position, scenario=quiet()).forecast()
    [attrition], [pillage] = forecast.of(Happening.ATTRITION), forecast.of(Happening.PILLAGE)
    assert (attrition.town, attrition.mean, attrition.is_certain) == ("kells", 2, True)
    assert (pillage.town, pillage.chance, pillage.is_certain) == ("tuam", 1, False)


def test_the_panel_warns_of_a_defeat_that_takes_more_than_what_is_announced():
    ripe = "".join(f"bands.{town}.defenders = 2\n" for town in ("tuam", "kells", "newry", "arklow"))
    plots = 'plots = { tuam = "defenders", kells = "defenders", newry = "defenders" }\n'
    game = given(f"turn = 6\npillaged = {NINE}\n{ripe}{plots}", scenario=RISING)
    [first, *_] = forecast_lines(game.view(), forecast := game.forecast())
    assert forecast.defeats["anarchy"] > 0.5
    assert (first.headline[:17], first.detail) == ("You lose the game", "Most likely by anarchy.")


def test_a_defeat_as_the_next_turn_opens_is_foreseen():
    late = {"name": "Too late", "if": {"count": "turn", "at_least": 5}, "outcome": "defeat"}
    scenario = quiet(**{"objectives.late": late})
    assert [given(f"turn = {t}", scenario=scenario).forecast().defeats for t in (3, 4)] == [
        {},
        {"defeat": 1},
    ]


def test_trials_take_no_course_that_loses_on_the_spot():
    game = given("tracks.grievance = 9", scenario=RISING)
    assert game.forecast().defeats == {}


LAST_BATTLE = """
turn = 9
french.tate.out = true
french.hardy.out = true
french.hoche = { at = "cashel", regiments = 14 }
french.humbert.at = "sea"
generals.abercromby.at = "cashel"
generals.cornwallis.at = "cashel"
generals.lake.at = "cashel"
generals.moore = { at = "kilkenny", ap = 9 }
bands.tuam.defenders = 3
"""


def far_from_the_battle(game):
    forecast = game.forecast()
    return forecast.chance(Happening.LANDING), forecast.chance(Happening.PILLAGE, "tuam")


def test_a_battle_that_may_end_the_game_changes_no_chance_elsewhere():
    game = given(LAST_BATTLE, scenario=RISING)
    before, victory = (
        far_from_the_battle(game),
        game.forecast().chance(Happening.ENDING, "", "victory"),
    )
    for order in game.routes("moore").orders("cashel"):
        game.apply(order)
    assert game.forecast().chance(Happening.ENDING, "", "victory") > victory + 0.2
    assert far_from_the_battle(game) == before
    assert min(before) > 0.7


@pytest.mark.parametrize("name", ["1796", "the-rising", "grand-campaign"])
@pytest.mark.parametrize("orders", [["move lake kells", "move lake dublin"], ["draw lake"]])
def test_an_unrelated_order_changes_no_figure(name, orders):
    position = 'turn = 3\nfrench.hoche.at = "sea"\nbands.tuam.defenders = 2\ngenerals.lake.ap = 4'
    game = given(position, scenario=load_scenario(name))
    before = game.forecast()
    for order in orders:
        game.apply(order)
    assert game.forecast() == before


def test_a_march_far_from_all_trouble_changes_no_chance_of_it():
    position = 'turn = 3\nfrench.hoche.at = "sea"\nbands.tuam.defenders = 2\ngenerals.lake.ap = 4'
    game = given(position, scenario=RISING)
    before = far_from_the_battle(game)
    game.apply("move lake drogheda")
    assert far_from_the_battle(game) == before


def test_it_knows_no_secret_and_changes_nothing(scenario):
    game = late_game(scenario, 3)
    before = state(game)
    assert game.forecast() == with_other_secrets(game).forecast()
    assert state(game) == before
