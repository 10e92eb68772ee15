"""Effects on a town: its marker and its garrison."""

from collections.abc import Container, Sequence
from typing import Any, Literal

from ....scenario.board import Table
from ....scenario.effects import NO_TOWN, Effect, effect
from ....scenario.phrasing import counted
from ....scenario.schema import Scenario
from ....scenario.value_types import Count, Some
from ....world.components import At, Garrison
from ....world.pieces import General
from ....world.reports import Garrisoned, Pacified, Report
from ....world.world import World
from ...core.game_state import GameState
from ...core.language.effects import (
    NOTHING,
    OUT_OF_REACH,
    Aims,
    ArmyView,
    Evaluator,
    Occasion,
    reach_words,
    shortfall_words,
)
from ...core.opponents import pick
from ...core.opponents.pick_request import Pick
from ...core.verbs import RefusalReason
from ...rebels.bands import weighted_towns
from ...rebels.pillage import pacify, pillage
from ...rebels.plots import is_foiled
from .rebels import capital_name, table_words

ALREADY_GARRISONED = RefusalReason("{rule} 3.2", "{here} already has a garrison")
ENEMY_HERE = RefusalReason("{rule}", "No garrison can be left while the enemy is in {here}")
NO_MARKER_NEAR = RefusalReason(
    "{rule} 3.2", "No Pillaged town free of the enemy is within reach of {means}"
)
TOO_NEAR = RefusalReason(
    "{rule}", "{means} is for towns further off; to pacify {here}, use that order"
)
NO_MARKER_THERE = RefusalReason("{rule} 3.2", "{town} is not Pillaged")
ENEMY_THERE = RefusalReason("{rule}", "The enemy is in {town}")
NO_USE = RefusalReason("{rule} 3.2", "{means} has no use here")


def garrison(world: World, town: str, occasion: Occasion) -> None:
    world.spawn(piece := world.new_id(), At(town), Garrison())
    world.report(Garrisoned(occasion.rule, occasion.cause, town, piece))


@effect
class PlaceGarrison(Effect):
    """Garrisons his town against the next band."""

    kind: Literal["garrison"] = "garrison"

    personal, emblem = True, "garrison"

    def aims(self, world: World, general: General) -> Aims:
        if world.has_enemy(general.town):
            return ENEMY_HERE
        return ALREADY_GARRISONED if general.town in world.garrisons else NO_TOWN

    def act(self, world: World, occasion: Occasion) -> None:
        garrison(world, occasion.actor.town, occasion)

    def words(self, scenario: Scenario) -> str:
        return "Garrison his town: the next band to rise there is cancelled."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        if army.town in bot.view.garrisons or army.town in bot.enemy_towns:
            return NOTHING
        return 2.7 if army.town == bot.scenario.board.capital else 1.7, ""

    def worth_in_hand(self, view: Any) -> float:
        return 0.8


@effect
class LiftMarker(Effect):
    """Lifts the Pillaged marker from a town near him that has no enemy."""

    kind: Literal["pacify"] = "pacify"
    nearest: Count = 0
    """The town must be at least this many links away; 0 allows his own."""
    reach: Count
    """The town may be at most this many links away."""

    personal = aimed = True
    emblem = "scroll"

    def aims(self, world: World, general: General) -> Aims:
        if not world.markers:
            return NO_MARKER_NEAR
        links, bands, french = world.board.distances(general.town), world.bands, world.french_in
        towns = [
            town
            for town in world.markers
            if town not in bands
            and town not in french
            and self.nearest <= links[town] <= self.reach
        ]
        return tuple(world.board.in_order(towns)) if towns else NO_MARKER_NEAR

    def target_refusal(self, world: World, general: General, town: str) -> RefusalReason:
        links = world.board.distances(general.town)[town]
        if not self.nearest <= links <= self.reach:
            return OUT_OF_REACH if links else TOO_NEAR
        return ENEMY_THERE if town in world.markers else NO_MARKER_THERE

    def act(self, world: World, occasion: Occasion) -> None:
        pacify(world, occasion.town, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return f"Pacify {reach_words(self.nearest, self.reach)} that has no enemy."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        best, enemies = NOTHING, bot.enemy_towns
        for town in bot.view.pillaged:
            if town not in enemies:
                links = bot.scenario.board.distances(army.town)[town]
                if links and self.nearest <= links <= self.reach:
                    # The further off, the more marching it saves.
                    best = max(best, (bot.marker + 0.1 * links, town))
        return best

    def worth_in_hand(self, view: Any) -> float:
        return 2.2 - (len(view.pillaged) < 2)


@effect
class ByOptionalRule(Effect):
    """Does what its card's optional rule says."""

    kind: Literal["optional"] = "optional"

    emblem = "ship"

    def aims(self, world: World, general: General | None) -> Aims:
        return NO_USE

    def words(self, scenario: Scenario) -> str:
        return "Pillage or repair a port next to a city, if it has no enemy."

    def worth_in_hand(self, view: Any) -> float:
        return 2.2


@effect
class Burn(Effect):
    """Pillages the moment's town, or picked ones."""

    kind: Literal["pillage"] = "pillage"
    table: Table | None = None
    """Where the towns are picked. By default, it is the moment's town."""
    times: Some = 1
    """How many towns are picked from the table."""

    emblem = "flame"

    def needs(self) -> tuple[str, ...]:
        return () if self.table else ("town",)

    def act(self, world: World, occasion: Occasion) -> None:
        for _ in range(self.times if self.table else 1):
            town = (
                _picked(world, self.table, world.markers, occasion) if self.table else occasion.town
            )
            if town:
                pillage(world, town, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        if not self.table:
            return "That town is Pillaged."
        towns, verb = ("A town", "is") if self.times == 1 else (f"{self.times} towns", "are")
        return f"{towns}{table_words(scenario, self.table)} {verb} Pillaged."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return -bot.marker * self.times, ""


def _picked(
    world: World, table: Table, passed_over: Container[str], occasion: Occasion
) -> str | None:
    towns = weighted_towns(world.scenario, table, rural=False).without(passed_over)
    choice = Pick("effect", next(iter(world.scenario.factions)), 0, occasion.rule, occasion.cause)
    return pick(world, choice, towns)


@effect
class Calm(Effect):
    """Lifts markers from the towns with no enemy that are furthest from any general."""

    kind: Literal["calm"] = "calm"
    markers: Some
    """How many Pillaged markers are lifted."""

    def _found(self, state: GameState) -> list[str]:
        board, french = state.scenario.board, {army.town for army in state.french.values()}
        quiet = [
            t for t in board.in_order(state.pillaged) if t not in state.bands and t not in french
        ]
        reach = [board.distances(army.town or "") for army in state.generals.values()]
        quiet.sort(key=lambda town: -min((links[town] for links in reach), default=0))
        return quiet[: self.markers]

    def aims(self, world: World, general: General | None) -> Aims:
        return NO_TOWN if self._found(world) else NO_MARKER_NEAR

    def act(self, world: World, occasion: Occasion) -> None:
        for town in self._found(world):
            pacify(world, town, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        which = "Pillaged town" if self.markers == 1 else f"{self.markers} Pillaged towns"
        return f"Pacify the {which} with no enemy furthest from your armies."

    def shortfall(self, world: World, reports: Sequence[Report]) -> str:
        return shortfall_words(self.markers, reports, Pacified)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return bot.marker * len(self._found(bot.view)), ""

    def worth_in_hand(self, view: Any) -> float:
        return 2.2


@effect
class Fortify(Effect):
    """Garrisons towns with no enemy: those with plots first, then the nearest to the capital."""

    kind: Literal["fortify"] = "fortify"
    towns: Some
    """How many towns get a garrison, which cancels the next band to rise there."""

    emblem = "garrison"

    def _found(self, state: GameState) -> list[str]:
        plots, french = state.pieces_of("plot"), {army.town for army in state.french.values()}
        taken = {*state.bands, *french, *state.garrisons}
        free = [town for town in state.scenario.board.from_capital if town not in taken]
        urgent = [town for town in free if town in plots and not is_foiled(state, town)]
        return [*urgent, *[town for town in free[: self.towns] if town not in urgent]][: self.towns]

    def aims(self, world: World, general: General | None) -> Aims:
        return NO_TOWN if self._found(world) else NO_USE

    def act(self, world: World, occasion: Occasion) -> None:
        for town in self._found(world):
            garrison(world, town, occasion)

    def words(self, scenario: Scenario) -> str:
        return (
            f"Garrison {counted(self.towns, 'town')} with no enemy, to cancel the next band there: "
            f"unanswered plots first, then the nearest to {capital_name(scenario)}."
        )

    def shortfall(self, world: World, reports: Sequence[Report]) -> str:
        return shortfall_words(self.towns, reports, Garrisoned)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        plots = bot.view.plots
        return sum(bot.foil_worth(t) / 2 if t in plots else 1.2 for t in self._found(bot.view)), ""

    def worth_in_hand(self, view: Any) -> float:
        return 1.3 * self.towns
