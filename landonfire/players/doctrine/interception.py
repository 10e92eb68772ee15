"""Meeting the French: where, and with which generals."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ...game import Game
from ...rules.forecast.odds import BattleOdds, Foe, battle_odds
from ...rules.forecast.outlook import turns_from_capital
from ...rules.view import Army, Invader, View
from .means import means
from .worth import Worth


class Option(NamedTuple):
    """A way to deal with one French army this turn, and what it is likely to cost in AP."""

    price: float
    town: str
    generals: tuple[str, ...]


def foe(view: View, army: Invader) -> Foe:
    spec = view.scenario.expeditions[army.id]
    return Foe(army.regiments, spec.hit_on, spec.consequences)


def _odds(
    worth: Worth, force: Sequence[Army], spare: Sequence[int], town: str, foes: tuple[Foe, ...]
) -> BattleOdds:
    view, batteries, left = worth.view, [], 0
    for army, ap in zip(force, spare, strict=True):
        dice = 0
        for _, effect, cost in means(view, army):
            if effect.kind == "against-french" and cost <= ap:
                dice, ap = dice + effect.dice, ap - cost
        batteries += [dice] * bool(dice)
        left = max(left, ap)
    bands = len(view.bands.get(town, ()))
    if left >= bands * view.scenario.costs.attack:
        bands //= 2
    strength = sum(army.strength for army in force)
    return battle_odds(strength, tuple(batteries), foes, bands * view.scenario.losses.opening)


def _ground(view: View, invader: Invader) -> Iterator[tuple[str, int]]:
    """Where he stands, and every town short of the capital that he can enter this turn."""
    board, speed = view.scenario.board, view.scenario.expeditions[invader.id].speed
    towns = [invader.town or ""]
    for links in range(speed + 1):
        yield from ((town, links) for town in towns if town != board.capital)
        towns = list(dict.fromkeys(step for town in towns for step in board.toward_capital[town]))


def _options(
    worth: Worth, invader: Invader, costs: Mapping[str, Mapping[str, int]]
) -> Iterator[Option]:
    view, scenario, weights = worth.view, worth.scenario, worth.weights
    spec, turns = scenario.expeditions[invader.id], turns_from_capital(view, invader.id) or 0
    trail = weights.trail * worth.marker * spec.leaves_marker
    trail += sum(worth.band[name] * bands for name, bands in spec.leaves_bands.items())
    markers_left = scenario.endings.markers - len(view.pillaged)
    last = len(view.destroyed) + 1 >= scenario.endings.victories
    to_go = scenario.board.from_capital[invader.town or ""]

    def marching(links: int) -> float:
        return trail * links + weights.disaster * (spec.leaves_marker and links >= markers_left)

    # Putting the battle off saves nothing, since it must still be fought: hence its price here.
    later = weights.later * (6 + invader.regiments * spec.consequences / (7 - spec.hit_on))
    delay = weights.stand_off + weights.last_army * last + weights.second_line * (turns == 2)
    yield Option(weights.disaster if turns <= 1 else later + delay + marching(spec.speed), "", ())

    for town, links in _ground(view, invader):
        able = [army for army in view.generals.values() if town in costs.get(army.id, ())]
        there = [each for each in view.french.values() if each.town == town and each is not invader]
        foes = tuple(foe(view, each) for each in (invader, *there))
        # A defeat on the road still stops him for the turn; one in his own town does not.
        stake = weights.defeat * (2 if to_go - links <= spec.speed else 1)
        stake += weights.disaster / 2 * (turns <= 1 and not links)
        attrition = len(view.bands.get(town, ())) * bool(links) * 0.5 * weights.regiment
        for size in range(1, len(able) + 1):
            for force in combinations(able, size):
                spent = [costs[army.id][town] for army in force]
                spare = [army.ap - cost for army, cost in zip(force, spent, strict=True)]
                odds = _odds(worth, force, spare, town, foes)
                price = (1 - odds.victory) * stake + marching(links) + attrition
                thrift = 0.4 if last else 1
                price += thrift * weights.march_ap * (sum(spent) + size)
                price += thrift * odds.mean_losses * weights.regiment
                yield Option(price, town, tuple(army.id for army in force))


def posts(game: Game, worth: Worth) -> dict[str, str]:
    """The town in which each general who is needed against the French should end the turn."""
    view = worth.view
    ashore = [army for army in view.french.values() if army.town]
    if not ashore:
        return {}
    costs = {
        name: {army.town: 0, **game.routes(name).costs} for name, army in view.generals.items()
    }
    chosen: dict[str, str] = {}
    for invader in sorted(ashore, key=lambda army: turns_from_capital(view, army.id) or 0):
        if invader.town not in chosen.values():
            best = min(_options(worth, invader, costs))
            for name in best.generals:
                chosen[name] = best.town
                del costs[name]
    return chosen
