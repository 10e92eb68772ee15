"""One volley of the combat sequence: who fires, at what, and what the hits do."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ....scenario import Scenario
from ....world.components import ELITE, INFANTRY
from ....world.pieces import Regiment
from ....world.progress import Step
from ....world.reports import Volley
from ....world.world import World
from ...armies.aids import guns, held_ready
from ...armies.battle import fires, hit_french, is_battle
from ...armies.regiments import first_to_fall
from ...core.chits import chit
from ...core.forces import Forces
from ...core.modifiers import modifiable
from ..arms import ARMS, ARTILLERY, BAGGAGE, CAVALRY, FRESH, LINE, arm_of
from ..ground import BRITISH, FRENCH
from .stances import attacker, standing

RULE = "combat-sequence"
BOMB_VESSEL, FRIGATE = "bomb-vessel", "frigate"
SHIPS = (BOMB_VESSEL, "frigate-1", "frigate-2", "frigate-3")  # each a chit that counts its steps
FRENCH_HIT_ON = 6

Strike = Callable[[World, Step, int], None]  # It applies so many hits.


class Shot(NamedTuple):
    dice: int
    hit_on: int
    ship: str = ""


def establishment(scenario: Scenario, army: str) -> list[str]:
    """The arms of an army at full strength, the best first."""
    spec = scenario.generals.get(army) or scenario.expeditions[army]
    usual = {ARTILLERY: int(spec.regiments >= scenario.optional.artillery_from), CAVALRY: 1}
    arms = Counter(usual if spec.arms is None else dict(spec.arms))
    listed = [arm for arm in (ARTILLERY, CAVALRY, BAGGAGE) for _ in range(arms[arm])]
    return (listed + [INFANTRY] * spec.regiments)[: spec.regiments]


def french_dice(scenario: Scenario, army: str, arm: str, regiments: int) -> int:
    """At full strength they come to six for each regiment of his consequences, and hit on 6."""
    full, total = establishment(scenario, army), 6 * scenario.expeditions[army].consequences
    each, foot = max(1, total // len(full)), full.count(INFANTRY)
    if arm != INFANTRY or not foot:
        return each * regiments
    share = (total - each * (len(full) - foot)) / foot
    return max(min(1, regiments), int(share * regiments + 0.5))


def fort_dice(forces: Forces, town: str) -> int:
    """A city's fort serves the British when they defend it."""
    return forces.scenario.optional.fort_dice * (
        forces.scenario.board.towns[town].city and attacker(forces) == FRENCH
    )


@modifiable
def shooters(forces: Forces, town: str, side: str, arm: str) -> list[Regiment]:
    return [each for each in standing(forces, town, side, LINE) if arm_of(each) == arm]


def british_shots(world: World, town: str, arm: str, hit_on: int) -> list[Shot]:
    """Return the shot of the regulars, with the cards' guns and the fort, and that of the elite."""
    firing = shooters(world, town, BRITISH, arm)
    elite = sum(regiment.kind.startswith(ELITE) for regiment in firing)
    dice = len(firing) - elite
    if arm == ARTILLERY:
        generals = [general for general in world.armies_in(town) if fires(world, general.id)]
        dice += sum(guns(held_ready(world, each)) for each in generals) + fort_dice(world, town)
    return [shot for shot in (Shot(dice, hit_on), Shot(elite, max(1, hit_on - 1))) if shot.dice]


def _shots(world: World, step: Step) -> list[Shot]:
    scenario, french = world.scenario, world.french_in[step.town][0].id
    if step.who == BRITISH:
        return british_shots(world, step.town, step.arm, scenario.expeditions[french].hit_on)
    if step.arm in ARMS:
        regiments = len(shooters(world, step.town, FRENCH, step.arm))
        shots = [Shot(french_dice(scenario, french, step.arm, regiments), FRENCH_HIT_ON)]
    else:
        ships = [ship for ship in SHIPS if ship.startswith(step.arm)]
        shots = [Shot(chit(world, ship, french), FRENCH_HIT_ON, ship) for ship in ships]
    return [shot for shot in shots if shot.dice]


def volley(world: World, step: Step) -> None:
    """The step names the side in `who`, and the arm that fires."""
    if is_battle(world, step.town) and _shots(world, step):
        aim = take_aim(world, step)
        world.schedule(aim) if isinstance(aim, Step) else fire(world, step, aim)


@modifiable
def take_aim(world: World, step: Step) -> str | Step:
    """Return what a volley is aimed at, or the question that asks the player."""
    return LINE


@modifiable
def target_found(world: World, step: Step, aim: str) -> str | None:
    """Return what the volley in fact fires on, or None if it is wasted."""
    return aim


@modifiable
def as_fired(world: World, step: Step, shot: Shot, target: str) -> Shot:
    return shot


def fire(world: World, step: Step, aim: str) -> None:
    if (target := target_found(world, step, aim)) is None:
        return
    hits = 0
    for planned in _shots(world, step):
        count, hit_on, _ = as_fired(world, step, planned, target)
        dice = world.chance.roll(f"volley/{step.who}/{step.arm}", count)
        world.report(Volley(RULE, "fight", step.town, step.who, step.arm, target, dice, hit_on))
        hits += sum(die >= hit_on for die in dice)
    if hits:
        strike_on(world, target)(world, step, hits)


@modifiable
def strike_on(world: World, target: str) -> Strike:
    """Return the function that applies hits to this target."""
    return _strike_the_line


def _strike_the_line(world: World, step: Step, hits: int) -> None:
    if step.who == FRENCH:
        world.schedule(Step("hits", step.town, number=hits))
    else:
        line = first_to_fall(world, standing(world, step.town, FRENCH, LINE, FRESH))
        fell_french(world, step.town, line[:hits])


@modifiable
def french_fallen(world: World, town: str, regiments: Sequence[Regiment]) -> Sequence[Regiment]:
    """Return the regiments that fall, of those that a volley has hit."""
    return regiments


def fell_french(world: World, town: str, regiments: Sequence[Regiment]) -> None:
    if not hit_french(world, world.french_in[town][0], french_fallen(world, town, regiments)):
        # Spare volleys do not carry over to an army that is waiting (6.7).
        while world.progress.steps[-1].arm:
            world.progress.steps.pop()
