import re
from pathlib import Path

import pytest

from landonfire import BadFile, Game, load_scenario, reports
from landonfire.lab.lint import lint_scenario
from landonfire.players import BOTS
from landonfire.players.advisor import advise
from landonfire.scenario.files.documents import built_in_scenarios
from landonfire.window.screens.menus.rulebook_passages import rulebook
from tests.harness import play_checked, state
from tests.positions import given
from tests.window.driver import Driver

NAMES = built_in_scenarios()
LEVELS = ["easy", "normal", "hard", "brutal"]


@pytest.mark.parametrize("name", NAMES)
def test_each_has_a_briefing_and_four_levels_and_holds_in_the_harness(name, seeds):
    scenario = load_scenario(name)
    assert len(scenario.briefing) > 100
    assert (list(scenario.difficulties)[:4], list(lint_scenario(scenario, name))) == (LEVELS, [])
    for seed in seeds(1):
        level = LEVELS[(NAMES.index(name) + seed) % len(LEVELS)]
        assert (
            play_checked(Game(load_scenario(name, difficulty=level), seed), seed)["decisions"] > 0
        )


def test_the_normal_level_is_1796_as_it_stands(scenario):
    normal = load_scenario("1796", difficulty=" Normal")
    assert normal.document() == {**scenario.document(), "difficulty": "Normal"}
    assert normal.opponent == "tables"


def test_settings_are_laid_over_a_level_and_a_wrong_level_is_named():
    assert load_scenario("1796", {"muster.dice": "3d6"}, "easy").muster.dice == "3d6"
    assert load_scenario("1796", {"muster.dice": "3d6"}, "hard").opponent == "directory"
    with pytest.raises(BadFile, match="did you mean 'brutal'"):
        load_scenario("1796", difficulty="brutall")


def test_bantry_bay_has_hoche_at_sea_and_his_defeat_alone_wins():
    scenario = load_scenario("bantry-bay")
    assert {name: army.town for name, army in Game(scenario, 1).view().french.items()} == {
        "hoche": None
    }
    assert given("french.hoche.out = true", scenario=scenario).outcome == "victory"


@pytest.mark.parametrize("seed", range(6))
def test_the_year_of_the_french_opens_in_flames_and_humbert_comes_first(seed):
    game = Game(load_scenario("year-of-the-french"), seed)
    causes = {r.cause for r in game.history[0].reports if isinstance(r, reports.BandPlaced)}
    assert {"event:leinster-rises", "event:ulster-rises"} <= causes
    assert game.view().pillaged == ("ballymena", "kildare", "wexford")
    assert state(game).unsailed == state(game.fork(seed)).unsailed == ("humbert", "hardy")


def test_three_generals_has_three():
    assert len(Game(load_scenario("three-generals"), 1).view().generals) == 3


def test_nothing_of_ireland_shows_in_another_rebellion(scenario):
    game = Game(load_scenario("the-forty-five", difficulty="hard"), 1)
    player, words = BOTS["doctrine"](0), []
    while game.outcome is None:
        if len(game.history) % 25 == 0:
            window = Driver(game.copy())
            words += [window.words(), advise(game).reason]
            words += [str(spot.tip()) for spot in window.app.hotspots if spot.tip]
        game.apply(player.choose(game))
    window = Driver(game)
    window.send()
    words += [passage.text for passage in rulebook(game.scenario)]
    words += [window.words(), *(item.text for item in window.controller.playback.log)]
    names = [town.name for town in scenario.board.towns.values()]
    assert "Edinburgh" in " ".join(words)
    assert (
        re.findall(
            "|".join([*names, "Ireland", "British", r"the French\b(?! service)"]), " ".join(words)
        )
        == []
    )


def test_the_manual_has_the_copies_of_1796(scenario):
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    listed = {
        name: int(n) for name, n in re.findall(r"(?m)^\| `([a-z-]+)`(?: ◆)? \| (\d+) \|", manual)
    }
    for name, card in {**scenario.events, **scenario.assets}.items():
        assert listed.get(name, 0) == card.copies, name
