"""Leaders: announced, risen, on the march, and captured (11.2)."""

from collections.abc import Container
from typing import NamedTuple

from ...scenario.board import Weighted
from ...scenario.faults import unknown
from ...scenario.phrasing import counted
from ...scenario.schema import Scenario
from ...scenario.value_types import Positive, TownId
from ...world.components import At, Faction
from ...world.kinds import Piece, PieceKind
from ...world.progress import Phase, Step
from ...world.world import World
from ..core.game_state import GameState
from ..core.modifiers import modifiable
from ..core.opponents import pick
from ..core.opponents.pick_request import Pick
from ..core.pieces import change_piece, place_piece, remove_piece
from ..core.systems import System, step
from .bands import march_band, nearest_with_room, place_bands, room_for_bands, weighted_towns

RULE = "11.2"


class Leads(NamedTuple):
    risen: bool = True  # or else he is only announced
    next: TownId | None = None  # where he means to march


class Since(NamedTuple):
    turn: Positive = 1


def _unknown(scenario: Scenario, piece: Piece) -> str:
    return "" if piece.id in scenario.leaders else unknown("leader", piece.id, scenario.leaders)


class LeaderKind(PieceKind):
    name, components = "leader", (At, Faction, Leads)

    def title(self, scenario: Scenario, piece: Piece) -> str:
        return scenario.leaders[piece.id].name

    def words(self, scenario: Scenario, piece: Piece) -> str:
        numbers, towns = scenario.leadership, scenario.board.towns
        if not piece.risen:
            return f"He rises here in the rising phase, with {counted(numbers.bands, 'band')}."
        gains = (
            f"Unless an army is in his town, he gains {counted(numbers.recruits, 'band')} a turn."
        )
        march = (
            f" Once it is Pillaged and holds {numbers.column} bands, "
            f"he marches them to {towns[piece.next].name}."
            if piece.next
            else ""
        )
        return f"{gains}{march} Disperse the last band here to capture him."

    def news(self, scenario: Scenario, piece: Piece, cause: str) -> str:
        name, town = self.title(scenario, piece), scenario.board.towns[piece.town].name
        return {
            "announced": f"{name} is about to rise at {town}.",
            "rises": f"{name} rises at {town}.",
            "marches": f"{name} marches into {town}.",
            "escapes": f"{name} slips away to {town}.",
            "captured": f"{name} is captured at {town}.",
        }.get(cause, "")

    def fault(self, scenario: Scenario, piece: Piece) -> str:
        return _unknown(scenario, piece)


class CaptiveKind(PieceKind):
    name, components = "captive", (Since,)

    def fault(self, scenario: Scenario, piece: Piece) -> str:
        return _unknown(scenario, piece)


class AwaitedKind(CaptiveKind):
    """A leader who has been drawn, and who will land with the French."""

    name = "awaited"

    def title(self, scenario: Scenario, piece: Piece) -> str:
        return scenario.leaders[piece.id].name

    def words(self, scenario: Scenario, piece: Piece) -> str:
        return (
            f"{self.title(scenario, piece)} will rise where the {scenario.sides.french} next land."
        )

    def news(self, scenario: Scenario, piece: Piece, cause: str) -> str:
        return self.words(scenario, piece) if cause == "announced" else ""


def undrawn_leaders(state: GameState) -> list[str]:
    seen = {name for kind in ("leader", "captive", "awaited") for name in state.pieces_of(kind)}
    return [name for name in state.scenario.leaders if name not in seen]


def announce_leader(world: World, name: str | None = None) -> None:
    """Announce this leader, or one drawn from those who have no turn of their own."""
    scenario, waiting = world.scenario, undrawn_leaders(world)
    if name is None and (drawn := [n for n in waiting if not scenario.leaders[n].turn]):
        name = drawn[int(world.chance.fraction("leaders") * len(drawn))]
    if name is None or name not in waiting:
        return
    leader = scenario.leaders[name]
    if any(scenario.traits[trait].sails for trait in leader.traits):
        place_piece(world, "awaited", name, Since(world.turn), rule=RULE, cause="announced")
        return
    table = scenario.tables[leader.faction]
    if leader.table:
        table = weighted_towns(
            scenario, leader.table, rural=scenario.factions[leader.faction].rural
        )
    choice = Pick("leader", leader.faction, scenario.leadership.bands, RULE, f"leader:{name}")
    if town := pick(world, choice, table):
        parts = At(town), Faction(leader.faction), Leads(risen=False)
        place_piece(world, "leader", name, *parts, rule=RULE, cause="announced")


def announce_leaders_for(world: World, turn: int) -> None:
    for name, leader in world.scenario.leaders.items():
        if leader.turn == turn:
            announce_leader(world, name)
    for _ in range(world.scenario.leadership.turns.count(turn)):
        announce_leader(world)


@modifiable
def leader_goal(world: World, leader: Piece) -> str:
    board, goal = world.board, world.scenario.leaders[leader.id].goal
    if goal == "french" or (world.scenario.opponent == "council" and world.french_in):
        goals: Container[str] = world.french_in
    elif goal == "city":
        goals = set(board.cities).difference(world.markers, [leader.town])
    else:
        goals = (goal,) if goal != leader.town and goal not in world.markers else ()
    return next((town for town in board.distances(leader.town) if town in goals), board.capital)


def _next_step(world: World, leader: Piece, shunned: Container[str] = ()) -> str | None:
    board, faction = world.board, world.scenario.factions[leader.faction]
    goal = leader_goal(world, leader)

    def may_enter(town: str) -> bool:
        return town not in shunned and not (faction.rural and board.towns[town].city)

    steps = [town for town in board.toward(goal, leader.town) if may_enter(town)]
    if not steps and goal != leader.town:  # he goes round what bars the straight road
        steps = [town for town in board.neighbours[leader.town] if may_enter(town)]
    column = world.scenario.leadership.column
    choice = Pick("leader-march", leader.faction, column, RULE, f"leader:{leader.id}")
    return pick(world, choice, Weighted.evenly(steps))


def place_leader(world: World, leader: Piece, town: str, cause: str) -> None:
    """Put a leader in a town, and show where he will march from it."""
    world.put(leader.key, At(town))
    step = _next_step(world, world.pieces_of("leader")[leader.id])
    change_piece(world, leader, Leads(True, step), rule=RULE, cause=cause)


def _rise(world: World, leader: Piece) -> None:
    place_leader(world, leader, leader.town, "rises")
    bands = world.scenario.leadership.bands
    place_bands(world, leader.faction, bands, leader.town, RULE, f"leader:{leader.id}")


def will_march(state: GameState, leader: Piece) -> bool:
    """Tell whether a leader will march this turn, as things stand."""
    numbers, town = state.scenario.leadership, leader.town
    free = leader.risen and all(army.town != town for army in state.generals.values())
    enough = len(state.bands.get(town, ())) + numbers.recruits >= numbers.column
    return bool(free and enough and leader.next and town in state.pillaged)


def _recruit_and_march(world: World, leader: Piece) -> None:
    numbers, cause, step = world.scenario.leadership, f"leader:{leader.id}", leader.next
    place_bands(world, leader.faction, numbers.recruits, leader.town, RULE, cause)
    bands = sorted(
        world.bands.get(leader.town, ()), key=lambda band: band.faction != leader.faction
    )
    marched = False
    if step and leader.town in world.markers and len(bands) >= numbers.column:
        if world.scenario.opponent == "council" and step in (armies := world.army_towns()):
            step = _next_step(world, leader, armies)
        for band in bands[: numbers.column] if step else ():
            if room_for_bands(world, step, band.faction):
                if not marched:
                    place_leader(world, leader, step, "marches")
                march_band(world, band, step, RULE, cause)
                marched = True
    if not marched and not step:
        place_leader(world, leader, leader.town, "waits")


class LeaderSystem(System):
    """A leader with no army in his town recruits, and marches if it is Pillaged and he has a
    column. Then those who were announced rise, and next turn's are announced.
    """

    phase, priority = Phase.RISING, 2

    def serves(self, scenario: Scenario) -> bool:
        return bool(scenario.leaders)

    def process(self, world: World) -> None:
        leaders, held = [Piece.of(each) for each in world.query(At, Leads)], world.army_towns()
        for leader in leaders:
            if leader.risen and leader.town not in held:
                _recruit_and_march(world, leader)
        for leader in leaders:
            if not leader.risen:
                _rise(world, leader)
        announce_leaders_for(world, world.turn + 1)


class CaptureSystem(System):
    """A leader is captured when the last band in his town is gone."""

    reacts, priority = True, 3

    def serves(self, scenario: Scenario) -> bool:
        return bool(scenario.leaders)

    def process(self, world: World) -> None:
        for leader in world.pieces_of("leader").values():
            if leader.risen and leader.town not in world.bands:
                capture = Step("capture", who=leader.id)
                if capture not in world.progress.steps:
                    world.schedule(capture)
                    change_piece(world, leader, rule=RULE, cause="cornered")

    @step("capture", lambda world, step: step.who in world.scenario.leaders)
    def capture(self, world: World, step: Step) -> None:
        leader = world.pieces_of("leader").get(step.who)
        if leader and leader.town not in world.bands:  # a trait may have got him away
            remove_piece(world, leader, rule=RULE, cause="captured")
            place_piece(world, "captive", leader.id, Since(world.turn), rule=RULE, cause="held")


def land_leaders(world: World, port: str) -> None:
    for name, awaited in world.pieces_of("awaited").items():
        faction = world.scenario.leaders[name].faction
        if town := next(iter(nearest_with_room(world, port, faction)), None):
            remove_piece(world, awaited, rule=RULE, cause="lands")
            parts = At(town), Faction(faction), Leads(risen=False)
            _rise(world, place_piece(world, "leader", name, *parts, rule=RULE, cause="lands"))
