"""The French: sailing, landing and marching on the capital (section 7)."""

from collections.abc import Container, Iterable

from ...scenario import Scenario
from ...scenario.board import Board, Weighted
from ...scenario.schema import Expedition as Commander
from ...scenario.value_types import MOST_REGIMENTS
from ...world.components import Advances, Army, At, Expedition, Pile, without_one
from ...world.pieces import UNSAILED, FrenchArmy, a_french_army
from ...world.progress import Phase, Step
from ...world.reports import (
    FrenchLosses,
    FrenchMarched,
    FrenchReinforced,
    KeptAtSea,
    Landed,
    Sailed,
)
from ...world.world import World
from ..core.endings import check_endings
from ..core.game_state import GameState
from ..core.language.pending import LINKS, REGIMENTS, take_pending
from ..core.modifiers import modifiable
from ..core.opponents import Pick, pick
from ..core.systems import System, step
from ..rebels.bands import place_bands
from ..rebels.leaders import land_leaders
from ..rebels.pillage import pillage
from .regiments import casualties, disband, enlist, kinds_to_report


def put_to_sea(world: World, cause: str, name: str | None = None) -> None:
    """Launch the named expedition, if it has yet to sail, or with no name, the next."""
    untimed = (each for each in world.unsailed if not world.scenario.expeditions[each].turn)
    name = name or next(untimed, "")
    if name in world.unsailed:
        world.put(UNSAILED, Pile(without_one(world.unsailed, name)))
        world.spawn(*a_french_army(world.scenario, name, None, world.turn, world.new_id()))
        regiments = enlist(world, name, world.scenario.expeditions[name].regiments)
        world.report(Sailed("7.1", cause, name, regiments, kinds_to_report(world, name, regiments)))


def at_sea(world: World) -> list[FrenchArmy]:
    """Return the expeditions at sea, the first to have sailed first."""
    return [army for army in world.french.values() if army.town is None]


def event_barring_landings(state: GameState) -> str | None:
    """Return the event in play that keeps every fleet at sea, if there is one (7.3)."""
    for event in state.in_play:
        if (stays := state.scenario.events[event].stays) and stays.no_landing:
            return event
    return None


def next_steps(board: Board, town: str, armies: Container[str], goal: str = "") -> list[str]:
    """Return the next towns on those shortest routes to a goal that meet an army soonest (7.2)."""
    goal = goal or board.capital
    steps = board.toward(goal, town)
    ahead = {step: {step} for step in steps}
    while len(steps) > 1 and any(ahead.values()):
        if meeting := [step for step, towns in ahead.items() if any(t in armies for t in towns)]:
            return meeting
        ahead = {
            step: {onward for t in towns for onward in board.toward(goal, t)}
            for step, towns in ahead.items()
        }
    return list(steps)


@modifiable
def steps_to_the_capital(state: GameState, town: str, steps: list[str]) -> list[str]:
    """Return the towns that the French may enter next, given those that the roads offer."""
    return steps


@modifiable
def french_reach_by_turn(state: GameState, expedition: str) -> list[dict[str, int]] | None:
    """Return, for each turn until he is at the capital, the links to each town that he may enter.

    It is None where he simply marches as many links a turn as his speed.
    """
    return None


def move_french_army(world: World, army: FrenchArmy, town: str) -> None:
    world.put(army.id, At(town))
    if town == army.goal:
        world.put(army.id, Advances(world.board.capital, army.speed))


def weaken_french(
    world: World, army: str, count: int, rule: str, cause: str, least: int = 1
) -> None:
    if (count := min(count, len(world.regiments[army]) - least)) > 0:
        world.report(
            FrenchLosses(rule, cause, army, disband(world, casualties(world, army, count)))
        )


def change_strength(world: World, army: str, more: int, rule: str, cause: str) -> None:
    """Add regiments to a French army or, below 0, take them, as far as its limits."""
    if more < 0:
        weaken_french(world, army, -more, rule, cause)
    elif more := min(more, MOST_REGIMENTS - len(world.regiments[army])):
        raised = enlist(world, army, more)
        kinds = kinds_to_report(world, army, raised)
        world.report(FrenchReinforced(rule, cause, army, raised, kinds))


def regiments_after_march(commander: Commander, regiments: int, links: int) -> int:
    """Return what is left of so many regiments once they have marched so far (11.7)."""
    return max(min(commander.least, regiments), regiments - links * commander.march_losses)


def march_link(world: World, army: FrenchArmy, steps: Iterable[str]) -> str | None:
    """Take one of these steps. Gives the town, unless a battle there ends the march."""
    expedition, cause = world.scenario.expeditions[army.id], f"expedition:{army.id}"
    origin = army.town
    town = pick(world, Pick("french-march", army.id, 0, "7.2", cause), Weighted.evenly(steps))
    assert origin
    assert town  # only the capital has no next step, and the game ends there
    if expedition.leaves_marker:
        pillage(world, origin, "7.2", cause)
    for faction, bands in expedition.leaves_bands.items():
        place_bands(world, faction, bands, origin, "7.2", cause)
    move_french_army(world, army, town)
    world.report(FrenchMarched("7.2", "invasion", army.id, origin, town))
    check_endings(world, cause)
    if expedition.march_losses:
        weaken_french(
            world, army.id, expedition.march_losses, "11.7", "stragglers", expedition.least
        )
    # Nobody fights for the capital (1.4), even in a forecast, which plays on past its fall.
    if world.armies_in(town) and town != world.board.capital:
        world.schedule(Step("battle", town))
        return None
    return town


def march_on(world: World, name: str) -> bool:
    """March an army one link toward its goal, and tell whether it is free to go further."""
    army = world.french.get(name)
    if army is None or army.town is None:  # destroyed in a battle that another brought on
        return False
    steps = next_steps(world.board, army.town, world.army_towns(), army.goal)
    return bool(steps and march_link(world, army, steps))


def names_an_expedition(world: World, step: Step) -> bool:
    return step.who in world.scenario.expeditions


class TimedSailingSystem(System):
    """An expedition that has a turn of its own sails then, before the event is drawn (7.1)."""

    phase, priority = Phase.EVENT, 1

    def serves(self, scenario: Scenario) -> bool:
        return any(each.turn for each in scenario.expeditions.values())

    def process(self, world: World) -> None:
        for name, expedition in world.scenario.expeditions.items():
            if expedition.turn == world.turn:
                put_to_sea(world, f"expedition:{name}", name)


class FrenchMarchSystem(System):
    """The French ashore head for their goal, the earliest to land going first (7.2)."""

    phase, priority = Phase.INVASION, 1

    def process(self, world: World) -> None:
        if world.french_in:
            armies = sorted(world.query(At, Expedition, Advances), key=lambda army: army.rank)
            more = take_pending(world, LINKS)
            marches = (Step("march", who=army.id, number=army.speed + more) for army in armies)
            world.schedule(*(march for march in marches if march.number > 0))

    @step("march", names_an_expedition)
    def march(self, world: World, step: Step) -> None:
        """March an army one link, of the `number` that it has left this turn."""
        if march_on(world, step.who) and step.number > 1:
            world.schedule(step._replace(number=step.number - 1))


class LandingSystem(System):
    """Every expedition that sailed before this turn comes ashore (7.3)."""

    phase = Phase.INVASION

    def process(self, world: World) -> None:
        if world.french:
            due = [army for army in at_sea(world) if army.sailed < world.progress.turn]
            world.schedule(*[Step("land", who=army.id) for army in due])

    @step("land", lambda world, step: any(army.id == step.who for army in at_sea(world)))
    def land(self, world: World, step: Step) -> None:
        name = step.who
        if (event := event_barring_landings(world)) and not world.scenario.expeditions[
            name
        ].overland:
            world.report(KeptAtSea("7.3", f"event:{event}", name))
            return
        ports = Weighted.of(world.scenario.expeditions[name].ports)
        port = pick(world, Pick("landing", name, 0, "7.3", f"expedition:{name}"), ports)
        assert port  # a scenario gives every expedition a port
        world.put(name, Army(world.new_id()))
        move_french_army(world, world.french[name], port)
        world.report(Landed("7.3", "invasion", name, port))
        change_strength(world, name, take_pending(world, REGIMENTS), "11.9", "pending")
        world.schedule(Step("battle", port), Step("welcome", port, name))

    @step("welcome", lambda world, step: bool(step.town) and step.who in world.scenario.expeditions)
    def welcome(self, world: World, step: Step) -> None:
        """Raise an expedition's bands in its port, if it has survived its landing (7.3)."""
        if step.who in world.french:
            for faction, bands in world.scenario.expeditions[step.who].rising.items():
                place_bands(world, faction, bands, step.town, "7.3", f"expedition:{step.who}")
            land_leaders(world, step.town)
