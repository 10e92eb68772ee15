"""Where a regiment stands in a battle: in the line, in reserve, or freshly come up."""

from collections.abc import Iterable

from ....world.components import Arm
from ....world.pieces import Regiment
from ....world.progress import Phase, Step
from ....world.reports import BattleEnded, Posted, Report, RoundBegan
from ....world.world import World
from ...armies.battle import is_battle, is_in_a_round, round_steps, takes_part
from ...core.game_state import GameState
from ...core.modifiers import modifies
from ...core.systems import step
from ...core.verbs import ArmyWideVerb
from ..arms import FRESH, LINE, RESERVE
from ..base import OptionalRule
from ..town_control import BRITISH, FRENCH


def attacker(state: GameState) -> str:
    """Return the attacker, which is the French if they marched or landed on the army (6.1)."""
    return FRENCH if state.phase == Phase.INVASION else BRITISH


def armies_of(state: GameState, town: str, side: str) -> list[str]:
    """Return a side's armies in a battle. Of the French, only the first to land is fought (6.7)."""
    if side == BRITISH:
        return [general.id for general in state.armies_in(town)]
    return [army.id for army in state.french_in.get(town, ())[:1]]


def regiments_in(state: GameState, town: str, side: str, *stances: str) -> list[Regiment]:
    armies = armies_of(state, town, side)
    return [each for army in armies for each in state.regiments[army] if each.stance in stances]


def set_stance(
    world: World, army: str, regiments: Iterable[Regiment], stance: str, rule: str
) -> None:
    if moved := [regiment for regiment in regiments if regiment.stance != stance]:
        for regiment in moved:
            world.put(regiment.id, Arm(regiment.kind, stance))
        world.report(Posted(rule, stance, army, tuple(each.id for each in moved), stance))


class Hold(ArmyWideVerb):
    """Do no more of what is being asked, and let the round go on."""

    name = "hold"

    def act(self, world: World, order: object) -> None:
        world.progress.steps.pop()


def is_asked_in_a_round(world: World, step: Step) -> bool:
    """Tell whether this question is one that a British step of a round may ask."""
    if step.who or not is_battle(world, step.town):
        return False
    asker = step._replace(who=BRITISH)
    return any(each[1:] == asker[1:] for each in round_steps(world, step.town, True))


def form_line(world: World, *stances: str) -> None:
    for army in (*world.generals, *world.french):
        set_stance(
            world, army, [r for r in world.regiments[army] if r.stance in stances], LINE, "6.4"
        )


def open_round(world: World, town: str) -> None:
    if is_battle(world, town):
        world.report(RoundBegan("6.4", "fight", town, world.french_in[town][0].id))
        form_line(world, FRESH)


class Stances(OptionalRule):
    needed_by = ("combat-sequence", "march-to-the-guns")

    @modifies(round_steps)
    def add_opening_step(
        self, steps: list[Step], world: World, town: str, opening: bool
    ) -> list[Step]:
        return [Step("open-round", town), *steps]

    @step("open-round", is_in_a_round)
    def open_round(self, world: World, step: Step) -> None:
        open_round(world, step.town)

    @modifies(takes_part)
    def require_a_line(self, usual: bool, state: GameState, army: str) -> bool:
        return any(regiment.stance == LINE for regiment in state.regiments[army])

    def hear(self, world: World, report: Report) -> None:
        if isinstance(report, BattleEnded):
            form_line(world, FRESH, RESERVE)
