"""The odds against every way that the dice can fall, played through the real rules."""

import tomllib
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from math import factorial, prod

import pytest
from hypothesis import given as for_any
from hypothesis import strategies as st

from landonfire import IllegalOrder, reports
from landonfire.game import ScriptedGame
from landonfire.rules.armies.attack import match_dice
from landonfire.rules.armies.odds import Foe, attack_odds, battle_odds
from landonfire.world.chance import Script
from landonfire.world.progress import Phase
from tests.positions import given, ireland, position

EVERY_FACE = dict.fromkeys(range(1, 7), 1)


class NeedsDiceError(Exception):
    pass


class Asking(Script):
    def roll(self, count, stream):
        if count > len(self.dice):
            raise NeedsDiceError(count)
        return super().roll(count, stream)


def enumerate_rolls(toml, play, faces=EVERY_FACE):
    """Replay with each roll in turn. `faces` says how many faces each listed one stands for."""
    start, results = position(ireland(), tomllib.loads(toml)), Counter()
    scripts = [((), Fraction(1))]
    while scripts:
        dice, chance = scripts.pop()
        try:
            results[play(ScriptedGame(ireland(), start, Asking(dice), None))] += chance
        except NeedsDiceError as more:
            [count] = more.args
            for roll in combinations_with_replacement(faces, count):
                ways = factorial(count) // prod(map(factorial, Counter(roll).values()))
                share = Fraction(ways * prod(faces[face] for face in roll), 6**count)
                scripts.append((dice + roll, chance * share))
    assert sum(results.values()) == 1
    return {result: float(chance) for result, chance in results.items()}


@pytest.mark.parametrize(
    ("bands", "ready"),
    [
        ("jacobins = 1", "waiting = []"),
        ("united-irishmen = 2, defenders = 1, whiteboys = 1", "waiting = []"),
        ("jacobins = 1, whiteboys = 2", 'waiting = ["whiff-of-grapeshot"]'),
        ("jacobins = 2, defenders = 1", 'waiting = ["firing-squad"], ability = "waiting"'),
        ("jacobins = 1, defenders = 1, whiteboys = 1", 'waiting = ["dragoons"]'),
        ("jacobins = 1, defenders = 1", 'waiting = ["dragoons", "dragoons", "firing-squad"]'),
        ("jacobins = 1", 'waiting = ["dragoons", "whiff-of-grapeshot"]'),
    ],
)
def test_attack_odds_match_enumeration(bands, ready):
    toml = f'generals.lake = {{ at = "kells", ap = 4, {ready} }}\nbands.kells = {{ {bands} }}'

    def attack(game):
        return sum(isinstance(r, reports.BandDispersed) for r in game.apply("attack lake"))

    odds = given(toml).preview("attack lake").attack
    assert {n: p for n, p in enumerate(odds.dispersed) if p} == pytest.approx(
        enumerate_rolls(toml, attack)
    )


@pytest.mark.parametrize(
    ("toml", "faces"),
    [
        ('generals.lake.at = "cork"\nfrench.hardy = { at = "cork", regiments = 3 }', {1: 4, 6: 2}),
        (
            """
            generals.lake = { at = "cork", regiments = 3, attached = 1 }
            generals.moore = { at = "cork", regiments = 2, waiting = ["royal-artillery"] }
            french.hoche = { at = "cork", regiments = 5 }
            bands.cork = { jacobins = 1 }
            """,
            {1: 4, 6: 2},
        ),
        (
            """
            generals.lake.at = "cork"
            french.hoche = { at = "cork", regiments = 1 }
            french.tate = { at = "cork", regiments = 3 }
            """,
            {1: 3, 4: 1, 6: 2},
        ),
        (
            'generals.moore.at = "cork"\nfrench.tate.at = "cork"\nbands.cork = { jacobins = 4 }',
            EVERY_FACE,
        ),
    ],
)
def test_battle_odds_match_enumeration(toml, faces):
    toml = f'phase = "battle"\n{toml}'

    def fight_it_out(game):
        while asked := (view := game.view()).question:
            # The guns are kept to the last, as the odds assume.
            armies = [army for army in view.generals.values() if army.town == "cork"]
            bearer = max(armies, key=lambda army: (not army.waiting, army.strength))
            game.apply(f"lose {bearer.id}" if asked.kind == "lose" else "fight", Phase.EVENT)
        british = sum(army.strength for army in view.generals.values() if army.town == "cork")
        return british, sum(army.regiments for army in view.french.values())

    odds = given(toml).preview("fight").battle
    assert dict(odds.ends) == pytest.approx(enumerate_rolls(toml, fight_it_out, faces))


def test_figures_worked_by_hand():
    assert attack_odds((4, 4)).dispersed == pytest.approx((1 / 4, 1 / 2, 1 / 4))
    # Two regiments against one that is hit on 5+ and costs them both: one round of two dice.
    odds = battle_odds(2, (), (Foe(1, 5, 2),))
    assert (odds.victory, odds.next_round, odds.at_risk) == pytest.approx((5 / 9, 5 / 9, 2))
    assert odds.mean_losses == pytest.approx(2 * 4 / 9)


def test_a_preview_shows_what_a_card_or_a_march_does_and_changes_nothing():
    game = given(
        """
        generals.lake = { at = "kells", ap = 4, hand = ["whiff-of-grapeshot"] }
        bands.kells = { jacobins = 1 }
        french.tate = { at = "cavan", regiments = 1 }
        """
    )
    before = game.view()
    card = game.preview("play lake whiff-of-grapeshot")
    assert (card.cost, card.attack_before.clears, card.attack.clears) == pytest.approx(
        (1, 1 / 2, 15 / 16)
    )
    march = game.preview("move lake cavan")
    assert (march.cost, march.attack, march.battle.next_round) == (3, None, pytest.approx(31 / 32))
    assert game.view() == before
    with pytest.raises(IllegalOrder):
        game.preview("attack moore")


faces = st.lists(st.integers(1, 6), max_size=5)


@for_any(faces, st.integers(0, 2), faces)
def test_dice_are_matched_to_disperse_the_most_and_then_the_best(dice, bonus, disciplines):
    disciplines.sort(reverse=True)
    padded = dice + [-9] * len(disciplines)
    ways = {
        tuple(d for d, die in zip(disciplines, order, strict=True) if die + bonus >= d)
        for order in permutations(padded[: max(len(dice), len(disciplines))], len(disciplines))
    }
    matched = tuple(disciplines[band] for band in match_dice(dice, bonus, disciplines))
    assert matched == max(ways, key=lambda way: (len(way), way))
