from statistics import fmean

import pytest

from landonfire import load_scenario
from landonfire.rules.optional.battle.combat_sequence import french_dice, full_strength_arms
from landonfire.scenario.files.documents import built_in_scenarios
from tests.positions import given

CHEAPEST = ["infantry", "cavalry", "artillery", "elite-infantry"]


@pytest.mark.parametrize("name", built_in_scenarios())
def test_at_full_strength_a_round_costs_what_it_does_in_the_base_game(name):
    scenario = load_scenario(name)
    for army, spec in scenario.expeditions.items():
        arms = full_strength_arms(scenario, army)
        dice = sum(french_dice(scenario, army, arm, arms.count(arm)) for arm in set(arms))
        assert dice / 6 == spec.consequences


@pytest.mark.parametrize(
    "position",
    [
        'generals.lake.at = "cashel"\nfrench.tate = { at = "cashel", regiments = 4 }',
        # The French attack a city with its fort, from the sea, and a second army waits.
        """
        phase = "invasion"
        generals.lake = { at = "cork", arms = { artillery = 1, infantry = 4, elite-infantry = 2 } }
        french.tate.at = "cork"
        french.hardy = { at = "cork", regiments = 6 }
        chits.frigate-1.tate = 3
        steps = [{ name = "battle", town = "cork" }, { name = "phase", who = "muster" }]
        """,
    ],
)
def test_the_estimate_agrees_with_the_battles_that_it_describes(position):
    game = given(position, scenario=load_scenario(rules=["elite-units"]))
    if game.view().question.kind == "orders":
        game.apply("end")
    odds, left = game.preview("fight").battle, []
    for seed in range(1200):
        trial = game.fork(seed)
        while trial.outcome is None and trial.view().question.kind in ("prelude", "round", "hit"):
            orders = [order for order in trial.legal_orders() if order.verb != "disengage"]
            told = trial.apply(min(orders, key=lambda o: CHEAPEST.index(o.arm or "infantry")))
            if any(type(report).__name__ == "BattleEnded" for report in told):
                break
        lake = trial.view().generals.get("lake")
        left.append(lake.strength if lake else 0)
    assert odds.estimated
    assert 0.2 < odds.victory < 0.9
    # Three standard errors of 1,200 battles.
    assert fmean(map(bool, left)) == pytest.approx(odds.victory, abs=0.045)
    assert odds.regiments - fmean(left) == pytest.approx(odds.mean_losses, abs=0.2)


@pytest.mark.parametrize(("town", "estimated"), [("roscrea", True), ("belfast", False)])
def test_odds_are_called_estimates_only_while_somebody_could_join(town, estimated):
    position = (
        f'generals = {{ lake.at = "cashel", moore.at = "{town}" }}\nfrench.tate.at = "cashel"'
    )
    game = given(position, scenario=load_scenario(rules=["march-to-the-guns"]))
    assert game.outlook().battles["cashel"].estimated == estimated
