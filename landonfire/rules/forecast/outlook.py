"""What the turn's end will bring if nothing else is done."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ...scenario.values import FrozenDict
from ...world.world import World
from ..armies.french import after_marching, next_steps
from ..armies.regiments import attrition_losses
from ..core.hooks import Forces, hooks_in
from ..core.language.pending import LINKS, pending
from ..core.odds import BattleOdds
from ..rebels.leaders import will_march
from ..rebels.pillage import towns_to_pillage
from ..rebels.plots import is_foiled
from ..rebels.risings import rising_factions
from ..ruleset import hooks_of
from ..view.view import View
from .odds import battle_in


@dataclass(frozen=True, slots=True)
class Outlook:
    attrition: Mapping[str, int]  # regiments that will be lost, by town
    pillage: tuple[str, ...]  # towns that have the bands for it, or are known to be getting them
    battles: Mapping[str, BattleOdds]  # by town
    starving: tuple[str, ...] = ()  # a town of each group of armies that is out of supply
    hatching: tuple[str, ...] = ()  # towns whose plots nobody is foiling
    marching: tuple[str, ...] = ()  # leaders who will march


def outlook(world: World) -> Outlook:
    towns = world.board.in_order(world.army_towns())
    losses = {town: loss for town in towns if (loss := attrition_losses(world, town))}
    battles = {town: odds for town in towns if (odds := battle_in(world, town, opened=False))}
    hooks = hooks_in(world)
    hatching = [town for town in world.pieces_of("plot") if not is_foiled(world, town)]
    leaders = world.pieces_of("leader").values()
    pillage = {*towns_to_pillage(world), *hooks.also_pillaged(world)}
    if hatching or leaders:
        enough, held = world.scenario.rebels.pillage_bands, {*towns, *world.markers}
        coming = announced_bands(world).items()
        pillage |= {
            t
            for t, more in coming
            if t not in held and len(world.bands.get(t, ())) + more >= enough
        }
    return Outlook(
        *(FrozenDict(losses), tuple(world.board.in_order(pillage)), FrozenDict(battles)),
        *(tuple(hooks.starving(world)), tuple(world.board.in_order(hatching))),
        tuple(each.id for each in leaders if will_march(world, each)),
    )


def announced_bands(forces: Forces) -> dict[str, int]:
    """The bands that plots and leaders will bring to each town this turn, as things stand."""
    numbers, coming = forces.scenario.leadership, defaultdict[str, int](int)
    held = {army.town for army in forces.generals.values()}
    for town, plot in forces.pieces_of("plot").items():
        coming[town] += 0 if is_foiled(forces, town) else plot.bands
    for leader in forces.pieces_of("leader").values():
        if will_march(forces, leader):
            coming[leader.next] += numbers.column
        elif leader.town not in held or not leader.risen:
            coming[leader.town] += numbers.recruits if leader.risen else numbers.bands
    return {town: bands for town, bands in coming.items() if bands}


def rising_chances(view: View) -> dict[str, float]:
    """That the tables pick each town for a rising this turn. Habits and events come on top."""
    spared = dict.fromkeys(view.scenario.board.towns, 1.0)
    for faction in rising_factions(view.scenario, view.turn):
        for town, chance in view.scenario.tables[faction].chances().items():
            spared[town] *= 1 - chance
    return {town: 1 - chance for town, chance in spared.items()}


def french_roads(view: View, expedition: str) -> list[tuple[str, str]]:
    """Every link that an army ashore may march, as the British stand now (7.2)."""
    board, armies = view.scenario.board, {army.town for army in view.generals.values()}
    army, hooks = view.french[expedition], hooks_of(view.scenario)
    links: list[tuple[str, str]] = []
    towns = [army.town] if army.town else []
    for goal in dict.fromkeys([army.goal, board.capital]):
        while towns:
            onward = []
            for town in towns:
                steps = next_steps(board, town, armies, goal)
                steps = hooks.french_steps(view, town, steps) if goal == board.capital else steps
                onward += [(town, step) for step in steps]
            links += onward
            towns = list(dict.fromkeys(step for _, step in onward if step != board.capital))
        towns = [goal] if goal == army.town or any(step == goal for _, step in links) else []
    return links


def links_to_go(view: View, expedition: str) -> int:
    """From an army ashore to the capital, by way of any goal that it has first."""
    board, (_, town, _, _, goal) = view.scenario.board, view.french[expedition]
    if town and board.passes_capital(town, goal):
        return board.from_capital[town]
    return board.distances(goal)[town or goal] + board.from_capital[goal]


def regiments_after(view: View, expedition: str, links: int) -> int:
    """What is left of an army once it has marched so much further (11.7)."""
    spec, regiments = view.scenario.expeditions[expedition], view.french[expedition].regiments
    return after_marching(spec, regiments, links)


def turns_from_capital(view: View, expedition: str) -> int | None:
    """Invasion phases until an army ashore takes the capital, if nobody stops it."""
    army, speed = view.french[expedition], view.scenario.expeditions[expedition].speed
    if army.town is None:
        return None
    if army.goal == view.scenario.board.capital and (
        turns := hooks_of(view.scenario).french_turns(view, expedition)
    ):
        return len(turns)
    first = max(0, speed + pending(view, LINKS))
    left = links_to_go(view, expedition)
    return min(1, left) + max(0, -(-(left - first) // speed))
