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
from ...armies.battle import is_battle, remove_french_regiments, takes_part
from ...armies.combat_cards import artillery_dice, ready_effects
from ...armies.regiments import in_order_of_loss
from ...core.game_state import GameState
from ...core.modifiers import modifiable
from ...core.optional_rule_chits import chit
from ..arms import ARMS, ARTILLERY, BAGGAGE, CAVALRY, FRESH, LINE, arm_of
from ..town_control import BRITISH, FRENCH
from .stances import attacker, regiments_in

RULE = "combat-sequence"
BOMB_VESSEL, FRIGATE = "bomb-vessel", "frigate"
SHIPS = (BOMB_VESSEL, "frigate-1", "frigate-2", "frigate-3")  # each a chit that counts its steps
FRENCH_HIT_ON = 6

HitHandler = Callable[[World, Step, int], None]  # It applies so many hits.


class Shot(NamedTuple):
    dice: int
    hit_on: int
    ship: str = ""


def full_strength_arms(scenario: Scenario, army: str) -> list[str]:
    """Return the arms of an army at full strength, the best first."""
    spec = scenario.generals.get(army) or scenario.expeditions[army]
    usual = {ARTILLERY: int(spec.regiments >= scenario.optional.artillery_from), CAVALRY: 1}
    arms = Counter(usual if spec.arms is None else dict(spec.arms))
    listed = [arm for arm in (ARTILLERY, CAVALRY, BAGGAGE) for _ in range(arms[arm])]
    return (listed + [INFANTRY] * spec.regiments)[: spec.regiments]


def french_dice(scenario: Scenario, army: str, arm: str, regiments: int) -> int:
    """Return an arm's dice. A whole army rolls six for each regiment of its consequences."""
    full, total = full_strength_arms(scenario, army), 6 * scenario.expeditions[army].consequences
    each, foot = max(1, total // len(full)), full.count(INFANTRY)
    if arm != INFANTRY or not foot:
        return each * regiments
    share = (total - each * (len(full) - foot)) / foot
    return max(min(1, regiments), int(share * regiments + 0.5))


def fort_dice(state: GameState, town: str) -> int:
    """Return the dice of a city's fort, which serves the British when they defend it."""
    return state.scenario.optional.fort_dice * (
        state.scenario.board.towns[town].city and attacker(state) == FRENCH
    )


@modifiable
def shooters(state: GameState, town: str, side: str, arm: str) -> list[Regiment]:
    return [each for each in regiments_in(state, town, side, LINE) if arm_of(each) == arm]


def british_shots(world: World, town: str, arm: str, hit_on: int) -> list[Shot]:
    """Return the shot of the regulars, with the cards' guns and the fort, and that of the elite."""
    firing = shooters(world, town, BRITISH, arm)
    elite = sum(regiment.kind.startswith(ELITE) for regiment in firing)
    dice = len(firing) - elite
    if arm == ARTILLERY:
        generals = [general for general in world.armies_in(town) if takes_part(world, general.id)]
        dice += sum(artillery_dice(ready_effects(world, each)) for each in generals) + fort_dice(
            world, town
        )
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
    """Fire a volley, or ask for its target. The step names the side in `who`, and the arm."""
    if is_battle(world, step.town) and _shots(world, step):
        aim = take_aim(world, step)
        if isinstance(aim, Step):
            world.schedule(aim)
        else:
            fire(world, step, aim)


@modifiable
def take_aim(world: World, step: Step) -> str | Step:
    """Return what a volley is aimed at, or the question that asks the player."""
    return LINE


@modifiable
def actual_target(world: World, step: Step, aim: str) -> str | None:
    """Return what the volley in fact fires on, or None if it is wasted."""
    return aim


@modifiable
def adjusted_shot(world: World, step: Step, shot: Shot, target: str) -> Shot:
    return shot


def fire(world: World, step: Step, aim: str) -> None:
    if (target := actual_target(world, step, aim)) is None:
        return
    hits = 0
    for planned in _shots(world, step):
        count, hit_on, _ = adjusted_shot(world, step, planned, target)
        dice = world.chance.roll(f"volley/{step.who}/{step.arm}", count)
        fired = Volley(RULE, "fight", step.town, step.who, step.arm, target, dice, hit_on)
        world.report(fired)
        hits += len(fired.hits)
    if hits:
        hit_handler(world, target)(world, step, hits)


@modifiable
def hit_handler(world: World, target: str) -> HitHandler:
    """Return the function that applies hits to this target."""
    return _strike_the_line


def _strike_the_line(world: World, step: Step, hits: int) -> None:
    if step.who == FRENCH:
        world.schedule(Step("hits", step.town, number=hits))
    else:
        line = in_order_of_loss(world, regiments_in(world, step.town, FRENCH, LINE, FRESH))
        apply_french_hits(world, step.town, line[:hits])


@modifiable
def french_casualties(world: World, town: str, regiments: Sequence[Regiment]) -> Sequence[Regiment]:
    """Return the regiments that fall, of those that a volley has hit."""
    return regiments


def apply_french_hits(world: World, town: str, regiments: Sequence[Regiment]) -> None:
    if not remove_french_regiments(
        world, world.french_in[town][0], french_casualties(world, town, regiments)
    ):
        # Spare volleys do not carry over to an army that is waiting (6.7).
        while world.progress.steps[-1].arm:
            world.progress.steps.pop()
