"""How soon the French threaten, where they may catch a general, and how long the war will last."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from ...rules.planning import towns_in_reach
from ...rules.queries import Invader, View, turns_from_capital
from ...scenario.board import Weighted
from ...scenario.schema import Scenario
from ...scenario.value_types import parse_dice

_LONG = 12.0


def _until_the_french_are_beaten(view: View) -> float:
    scenario, sailed = view.scenario, len(view.destroyed) + len(view.french)
    if not scenario.endings.victories:
        return _LONG
    if sailed >= scenario.endings.victories:
        return 1.0 if any(army.town is None for army in view.french.values()) else 0.0
    pile = scenario.event_deck.pile_size + 1
    return max(2.0, (scenario.endings.victories - 0.5) * pile - view.turn + 2)


def turns_to_go(view: View) -> float:
    """Estimate the turns until the last French army can be beaten, or time runs out."""
    limits = [
        each.at_least - view.turn
        for objective in view.scenario.objectives.values()
        for each in objective.if_
        if each.count == "turn" and each.at_least and each.at_least > view.turn
    ]
    return min([_until_the_french_are_beaten(view), *limits])


def turns_from_disaster(view: View, army: Invader) -> int:
    """Return the invasion phases until he takes the capital, or a town that must not fall."""
    scenario = view.scenario
    if army.goal != scenario.board.capital and must_not_fall(scenario, army.goal):
        links = scenario.board.distances(army.goal)[army.town or army.goal]
        return -(-links // scenario.expeditions[army.id].speed)
    return turns_from_capital(view, army.id) or 0


@cache
def _muster_shortfall_chances(dice: str) -> tuple[float, ...]:
    """Return, for each number of AP, the chance that a muster gives fewer."""
    roll, totals = parse_dice(dice), {0: 1.0}
    for _ in range(roll.dice):
        totals = {
            total: sum(totals.get(total - face, 0) for face in range(1, 7)) / 6
            for total in range(max(totals) + 7)
        }
    return tuple(
        sum(c for total, c in totals.items() if total + roll.plus < ap) for ap in range(40)
    )


def chance_of_being_late(view: View) -> dict[str, float]:
    """Return each town's chance of being too far from the next battle, weighted by urgency."""
    scenario, found = view.scenario, defaultdict[str, float](float)
    short, costs = _muster_shortfall_chances(scenario.muster.dice), scenario.costs
    for links, urgency in _rallying_points(view):
        toll = costs.engage * (urgency == 1)
        for town, far in links.items():
            found[town] += urgency * short[min(39, far * costs.move + toll)]
    return found


def _rallying_points(view: View) -> list[tuple[Mapping[str, int], float]]:
    """Return, for each French army ashore, the links to its next battle, and the urgency."""
    board, found = view.scenario.board, []
    for army in view.french.values():
        if town := army.town:
            turns = turns_from_disaster(view, army)
            for _ in range(view.scenario.expeditions[army.id].speed + 1):
                onward = board.toward(army.goal, town)
                town = onward[0] if onward and onward[0] != army.goal else town
            found.append((board.distances(town), 1.0 if turns <= 2 else 0.5))
    return found


def must_not_fall(scenario: Scenario, town: str) -> bool:
    """Tell whether an objective makes it a defeat for the French to stand here."""
    return any(
        objective.outcome == "defeat" and each.count == "french" and town in (each.in_ or ())
        for objective in scenario.objectives.values()
        for each in objective.if_
    )


def ambush_losses(view: View) -> dict[str, float]:
    """Return the regiments that a general may expect to lose by ending the turn alone in a town."""
    scenario, found = view.scenario, defaultdict[str, float](float)
    for army in view.french.values():
        spec = scenario.expeditions[army.id]
        if not army.town:
            for port, chance in Weighted.of(spec.ports).chances().items():
                found[port] += chance * spec.consequences
        found |= dict.fromkeys(towns_in_reach(view, army.id), spec.consequences)
    return found
