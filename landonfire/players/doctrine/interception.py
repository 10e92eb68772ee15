"""Meeting the French: where, and with which generals."""

from bisect import insort
from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from ...game import Game
from ...rules.planning import (
    AgainstFrench,
    Foe,
    battle_odds,
    links_to_go,
    recruit_cost,
    regiments_after,
    towns_in_reach,
)
from ...rules.queries import Army, Invader, View
from .evaluation import Worth
from .french_threat import must_not_fall, turns_from_disaster
from .optional_rules import support_posts

_ROUNDING = 1e-6


class Interception(NamedTuple):
    """A way to deal with one French army this turn, and what it is likely to cost in AP."""

    price: float
    town: str
    generals: tuple[str, ...]


def foe(view: View, army: Invader) -> Foe:
    spec = view.scenario.expeditions[army.id]
    return Foe(army.regiments, spec.hit_on, spec.consequences)


# Some generals, as they would stand once in a town: their names, regiments, batteries, the AP that
# they spend, and the AP left to whichever could best attack the bands there.
Force = tuple[tuple[str, ...], int, tuple[int, ...], int, int]


def _forces(worth: Worth, costs: Mapping[str, Mapping[str, int]], town: str) -> list[Force]:
    """Return every set of generals that can reach a town."""
    view = worth.view
    forces: list[Force] = [((), 0, (), 0, 0)]
    for name, reach in costs.items():
        if town in reach:
            army, dice, march = view.generals[name], 0, reach[town]
            left = army.ap - march
            for _, effect, cost in worth.cards.guns.held(army):
                if isinstance(effect, AgainstFrench) and cost <= left:
                    dice, left = dice + effect.dice, left - cost
            him, guns, strength = (name,), (dice,) if dice else (), army.strength
            if worth.goals.is_mobile:
                strength += _raised_on_the_way(view, army, reach, town, left)
            forces += [
                (names + him, men + strength, ours + guns, ap + march, max(left, top))
                for names, men, ours, ap, top in forces
            ]
    return forces[1:]


def _raised_on_the_way(
    view: View, army: Army, reach: Mapping[str, int], town: str, left: int
) -> int:
    """Return the regiments that he could recruit in the capital, and still be there."""
    scenario, capital = view.scenario, view.scenario.board.capital
    missing = scenario.generals[army.id].regiments - army.regiments
    if (
        not missing
        or capital not in reach
        or capital in view.bands
        or recruit_cost(scenario, capital)
    ):
        return 0
    engaging = scenario.costs.engage * any(each.town == town for each in view.french.values())
    detour = reach[capital] + scenario.board.from_capital[town] * scenario.costs.move + engaging
    return missing if detour <= reach[town] + left else 0


def _meeting_places(view: View, invader: Invader) -> list[tuple[str, int]]:
    """Return the links to where he stands, and to each town in which he may be met this turn."""
    goal = invader.goal if must_not_fall(view.scenario, invader.goal) else ""
    towns = {invader.town or "": 0, **towns_in_reach(view, invader.id)}
    return [each for each in towns.items() if each[0] not in (view.scenario.board.capital, goal)]


def _is_hopeless(worth: Worth, regiments: int, foe: Foe) -> bool:
    if not worth.goals.is_mobile:
        return regiments * (7 - foe.hit_on) < 2 * foe.regiments
    dice = regiments * (regiments + foe.consequences) / (2 * foe.consequences)  # in all its rounds
    return dice * (7 - foe.hit_on) / 6 < 0.6 * foe.regiments


def _interceptions(
    worth: Worth, invader: Invader, costs: Mapping[str, Mapping[str, int]], most: int
) -> list[Interception]:
    """Return the cheapest ways to deal with one French army, the cheapest first."""
    view, scenario, weights = worth.view, worth.scenario, worth.weights
    spec, turns = scenario.expeditions[invader.id], turns_from_disaster(view, invader)
    trail = weights.trail * worth.marker * spec.leaves_marker
    trail += sum(worth.band[name] * bands for name, bands in spec.leaves_bands.items())
    markers_left = scenario.endings.markers - len(view.pillaged)
    last = len(view.destroyed) + 1 >= scenario.endings.victories > 0
    to_go = links_to_go(view, invader.id)

    def worn(links: int) -> Foe:
        return Foe(regiments_after(view, invader.id, links), spec.hit_on, spec.consequences)

    def marching(links: int) -> float:
        return trail * links + weights.disaster * (spec.leaves_marker and links >= markers_left)

    # Putting the battle off saves nothing, since it must still be fought: hence its price here.
    later = weights.later * (6 + invader.regiments * spec.consequences / (7 - spec.hit_on))
    delay = weights.stand_off + weights.last_army * last + weights.second_line * (turns == 2)
    thrift = 0.4 if last else 1  # nothing saved is any use once the game is won

    def at_stake(links: int) -> float:
        # A defeat on the road still stops him for the turn; one in his own town does not.
        return weights.defeat * (weights.last_line if to_go - links <= spec.speed else 1)

    def putting_off(links: int) -> float:
        """Return the price of meeting him so many links on, with most of the army, later."""
        ours = sum(army.strength for army in view.generals.values())
        ours += round(weights.mustered * (full - ours))
        odds = battle_odds(ours, (), (worn(links),))
        outlay = weights.march_ap * 3.5 * len(view.generals) + weights.regiment * odds.mean_losses
        return marching(links) + (1 - odds.victory) * at_stake(links) + thrift * outlay

    later += marching(spec.speed)
    if spec.march_losses and (further := range(spec.speed, to_go)):
        full = sum(scenario.generals[name].regiments for name in view.generals)
        later = weights.later * min(map(putting_off, further))
    best = [Interception(weights.disaster if turns <= 1 else later + delay, "", ())]
    ceiling = best[0].price + _ROUNDING if most == 1 else inf

    for town, links in _meeting_places(view, invader):
        there = [each for each in view.french.values() if each.town == town and each is not invader]
        foes = (worn(links), *[foe(view, each) for each in there])
        stake = at_stake(links) + weights.disaster / 2 * (turns <= 1 and not links)
        bands = len(view.bands.get(town, ()))
        fixed = marching(links) + bands * bool(links) * 0.5 * weights.regiment
        for names, regiments, batteries, spent, most_left in _forces(worth, costs, town):
            effort = weights.march_ap * (spent + len(names))
            if fixed + thrift * effort > ceiling:
                continue
            if turns > 1 and _is_hopeless(worth, regiments, foes[0]):
                continue  # there is time to do better
            standing = bands // 2 if most_left >= bands * scenario.costs.attack else bands
            odds = battle_odds(
                max(0, regiments - standing * scenario.losses.opening), batteries, foes
            )
            lost = regiments - odds.regiments + odds.mean_losses
            outlay = effort + weights.regiment * lost
            if (price := fixed + (1 - odds.victory) * stake + thrift * outlay) <= ceiling:
                insort(best, Interception(price, town, names))
                del best[most:]
                ceiling = best[-1].price + _ROUNDING if len(best) == most else inf
    return best


def interception_plans(
    game: Game, worth: Worth, most: int = 1
) -> list[tuple[float, dict[str, str]]]:
    """Return ways to meet the French, the cheapest first, each with its price in AP.

    A way gives the town in which each general who is needed should end the turn. The ways differ in
    how they meet the army nearest the capital.
    """
    view = worth.view
    ashore = [army for army in view.french.values() if army.town]
    if not ashore:
        return [(0, {})]
    first, *others = sorted(ashore, key=lambda army: turns_from_disaster(view, army))
    costs = {g: {army.town: 0, **game.routes(g).costs} for g, army in view.generals.items()}
    ways = []
    for price, town, generals in _interceptions(worth, first, costs, most):
        posts = dict.fromkeys(generals, town)
        for invader in others:
            if invader.town not in posts.values():
                free = {name: reach for name, reach in costs.items() if name not in posts}
                (best,) = _interceptions(worth, invader, free, 1)
                price += best.price
                posts |= dict.fromkeys(best.generals, best.town)
        ways.append((price, posts | support_posts(game, worth, posts) if worth.optional else posts))
    return sorted(ways, key=lambda way: way[0])
