"""Effects on plots and leaders."""

from collections.abc import Sequence
from typing import Any, Literal

from ....scenario.board import Table, Weighted
from ....scenario.effects import NO_TOWN, Effect, effect
from ....scenario.phrasing import counted
from ....scenario.schema import Scenario
from ....scenario.value_types import Count, FactionId, LeaderId, Some
from ....world.pieces import General
from ....world.reports import BandDispersed, PieceRemoved, Report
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
    subject_name,
)
from ...core.opponents import pick
from ...core.opponents.pick_request import Pick
from ...core.verbs import RefusalReason
from ...rebels.bands import disperse, leader_towns, place_bands, room_for_bands
from ...rebels.leaders import announce_leader, place_leader
from ...rebels.plots import foil_plot, is_foiled, pick_and_lay_plot
from .rebels import band_worth, capital_name, faction_for, table_for, table_words

NO_PLOT_NEAR = RefusalReason("{rule} 3.2", "No plot is within reach of {means}")
ALL_ANSWERED = RefusalReason("{rule} 3.2", "There is no plot that an army is not already foiling")
NO_PLOT_THERE = RefusalReason("{rule} 3.2", "There is no plot in {town}")
NOT_A_PLOT = RefusalReason("11.2", "That is a leader in {town}, and only a plot can be foiled")
NO_LEADER = RefusalReason("{rule} 3.2", "No leader is in the field")
NO_LEADER_THERE = RefusalReason("{rule} 3.2", "There is no leader in {town}")


@effect
class LayPlot(Effect):
    """Lays new plots."""

    kind: Literal["plot"] = "plot"
    faction: FactionId | None = None
    """Whose they are. By default, the faction that the moment is about (11.1)."""
    times: Some = 1
    """How many plots are laid (11.1)."""
    table: Table | None = None
    """Where they are laid, if not by the faction's own table (11.1)."""
    near: bool = False
    """They are laid next to the moment's town."""

    emblem = "pikes"

    def needs(self) -> tuple[str, ...]:
        return (("town",) if self.near else ()) + (() if self.faction else ("faction",))

    def act(self, world: World, occasion: Occasion) -> None:
        name = faction_for(world, self.faction, occasion)
        table = self.table
        if self.near and occasion.town:
            table = Table(towns=dict.fromkeys(world.board.neighbours[occasion.town], 1))
        for _ in range(self.times):
            pick_and_lay_plot(
                world, name, table_for(world, name, table), occasion.rule, occasion.cause
            )

    def words(self, scenario: Scenario) -> str:
        where = " in a neighbouring town" if self.near else table_words(scenario, self.table)
        who = f" by the {scenario.factions[self.faction].name}" if self.faction else ""
        return f"{'A plot is' if self.times == 1 else f'{self.times} plots are'} laid{who}{where}."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return -1.7 * self.times * band_worth(bot, self.faction), ""


@effect
class Foil(Effect):
    """Foils a plot near him."""

    kind: Literal["foil"] = "foil"
    reach: Count
    """How many links away it may be; 0 is his own town (11.1)."""

    personal = aimed = True
    emblem = "letter"

    def aims(self, world: World, general: General) -> Aims:
        plots = world.pieces_of("plot")
        return (
            tuple([t for t in world.board.within(general.town, self.reach) if t in plots])
            or NO_PLOT_NEAR
        )

    def target_refusal(self, world: World, general: General, town: str) -> RefusalReason:
        if town in world.pieces_of("plot"):
            return OUT_OF_REACH
        leaders = world.pieces_of("leader").values()
        return NOT_A_PLOT if any(each.town == town for each in leaders) else NO_PLOT_THERE

    def act(self, world: World, occasion: Occasion) -> None:
        foil_plot(world, occasion.town)

    def words(self, scenario: Scenario) -> str:
        return f"Foil a plot in {reach_words(0, self.reach)}."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        links = bot.scenario.board.distances(army.town)
        near = [(bot.foil_worth(t), t) for t in bot.view.plots if links[t] <= self.reach]
        return max(near, default=NOTHING)

    def worth_in_hand(self, view: Any) -> float:
        return 3.2


@effect
class Uncover(Effect):
    """Foils the plots nearest the capital, of those that no army is foiling."""

    kind: Literal["uncover"] = "uncover"
    plots: Some
    """How many plots are foiled (11.1)."""

    emblem = "letter"

    def _found(self, state: GameState) -> list[str]:
        plots = state.pieces_of("plot")
        towns = state.scenario.board.from_capital
        return [t for t in towns if t in plots and not is_foiled(state, t)][: self.plots]

    def aims(self, world: World, general: General | None) -> Aims:
        return NO_TOWN if self._found(world) else ALL_ANSWERED

    def act(self, world: World, occasion: Occasion) -> None:
        for town in self._found(world):
            foil_plot(world, town)

    def words(self, scenario: Scenario) -> str:
        which = "unanswered plot" if self.plots == 1 else f"{self.plots} unanswered plots"
        return f"Foil the {which} nearest {capital_name(scenario)}."

    def shortfall(self, world: World, reports: Sequence[Report]) -> str:
        return shortfall_words(self.plots, reports, PieceRemoved)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return sum(map(bot.foil_worth, self._found(bot.view))), ""


@effect
class Betray(Effect):
    """Disperses bands in the town of any leader, however far off."""

    kind: Literal["betray"] = "betray"
    bands: Some
    """How many bands are dispersed (11.2)."""

    aimed, emblem = True, "scroll"

    def aims(self, world: World, general: General | None) -> Aims:
        return tuple(world.board.in_order(leader_towns(world) & world.bands.keys())) or NO_LEADER

    def target_refusal(self, world: World, general: General, town: str) -> RefusalReason:
        return NO_LEADER_THERE

    def act(self, world: World, occasion: Occasion) -> None:
        for band in world.bands[occasion.town][: self.bands]:
            disperse(world, band, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return f"Disperse {counted(self.bands, 'band')} in any leader's town."

    def shortfall(self, world: World, reports: Sequence[Report]) -> str:
        return shortfall_words(self.bands, reports, BandDispersed)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        bands = bot.view.bands
        towns = leader_towns(bot.view) & bands.keys()
        return max(
            [(bot.dispersal_worth(t, bands[t], min(self.bands, len(bands[t]))), t) for t in towns],
            default=NOTHING,
        )

    def worth_in_hand(self, view: Any) -> float:
        return 1.6 * self.bands


@effect
class Escape(Effect):
    """The moment's leader gets away, to the nearest town with no army."""

    kind: Literal["escape"] = "escape"
    bands: Some = 1
    """Bands that join him there (11.2)."""

    def needs(self) -> tuple[str, ...]:
        return ("leader",)

    def act(self, world: World, occasion: Occasion) -> None:
        if not (leader := world.pieces_of("leader").get(subject_name(occasion.subject, "leader"))):
            return
        links = world.board.distances(leader.town)
        shunned = {leader.town, *world.army_towns(), *world.garrisons}
        open_to_him = [
            t for t in links if t not in shunned and room_for_bands(world, t, leader.faction)
        ]
        nearest = Weighted.evenly(t for t in open_to_him if links[t] == links[open_to_him[0]])
        choice = Pick("leader-march", leader.faction, self.bands, occasion.rule, occasion.cause)
        if town := pick(world, choice, nearest):
            place_leader(world, leader, town, "escapes")
            place_bands(world, leader.faction, self.bands, town, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return (
            f"He slips away to the nearest town with no army, with {counted(self.bands, 'band')}."
        )


@effect
class RaiseLeader(Effect):
    """A leader is announced, to rise in the next rising phase."""

    kind: Literal["leader"] = "leader"
    leader: LeaderId | None = None
    """Who it is. By default, one is drawn (11.2)."""

    emblem = "pikes"

    def act(self, world: World, occasion: Occasion) -> None:
        announce_leader(world, self.leader)

    def words(self, scenario: Scenario) -> str:
        who = scenario.leaders[self.leader].name if self.leader else "Another leader"
        return f"{who} comes out, to rise in the next rising phase."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return -(bot.scenario.leadership.bands + 2) * band_worth(bot, None), ""
