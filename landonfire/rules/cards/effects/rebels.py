"""Effects that raise bands and disperse them."""

from collections.abc import Sequence
from typing import Any, Literal

from ....scenario.board import Table, Weighted
from ....scenario.effects import Effect, effect
from ....scenario.phrasing import counted
from ....scenario.schema import Scenario
from ....scenario.value_types import Count, FactionId, Positive, Some
from ....world.pieces import General
from ....world.reports import BandDispersed, Report
from ....world.world import World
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
from ...core.verbs import RefusalReason
from ...rebels.bands import bands_nearest_capital, disperse, weighted_towns
from ...rebels.risings import rise

NO_BANDS_NEAR = RefusalReason("{rule} 3.2", "No {rebels} are within reach of {means}")
NO_BANDS_THERE = RefusalReason("{rule} 3.2", "There are no {rebels} in {town}")


def faction_for(world: World, faction: str | None, occasion: Occasion) -> str:
    """Return the faction that an effect names, or else its moment's, or else the first."""
    return (
        faction or subject_name(occasion.subject, "faction") or next(iter(world.scenario.factions))
    )


def table_for(world: World, faction: str, table: Table | None) -> Weighted:
    if table is None:
        return world.scenario.tables[faction]
    return weighted_towns(world.scenario, table, rural=world.scenario.factions[faction].rural)


def band_worth(bot: Evaluator, faction: str | None) -> float:
    return bot.band[faction] if faction else sum(bot.band.values()) / len(bot.band)


def capital_name(scenario: Scenario) -> str:
    return scenario.board.towns[scenario.board.capital].name


@effect
class Rise(Effect):
    """Bands rise, without their faction's habit."""

    kind: Literal["rise"] = "rise"
    faction: FactionId | None = None
    """Whose they are. By default, the faction that the moment is about (8.2)."""
    times: Some = 1
    """How many risings there are (8.2)."""
    bands: Some | None = None
    """Bands in each rising, if not the faction's usual number (8.2)."""
    table: Table | None = None
    """Where they rise, if not by the faction's own table (8.1)."""
    here: bool = False
    """They rise in the moment's town."""

    emblem = "pikes"

    def needs(self) -> tuple[str, ...]:
        return (("town",) if self.here else ()) + (() if self.faction else ("faction",))

    def _size(self, scenario: Scenario) -> int:
        return self.bands or (scenario.factions[self.faction].rising if self.faction else 1)

    def act(self, world: World, occasion: Occasion) -> None:
        name = faction_for(world, self.faction, occasion)
        here = self.here and occasion.town
        table = Weighted.evenly([here]) if here else table_for(world, name, self.table)
        for _ in range(self.times):
            rise(world, name, self._size(world.scenario), table, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        name = scenario.factions[self.faction].name if self.faction else "More of them"
        where = " there" if self.here else table_words(scenario, self.table)
        times = {1: "", 2: ", twice"}.get(self.times, f", {self.times} times")
        return f"{name} rise{where}: {counted(self._size(scenario), 'band')}{times}."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return -band_worth(bot, self.faction) * self._size(bot.scenario) * self.times, ""


def table_words(scenario: Scenario, table: Table | None) -> str:
    board = scenario.board
    if table is None or table.cities or table.near_cities:
        return ""
    names = [board.towns[name].name for name, weight in table.towns.items() if weight]
    names += [board.provinces[name] for name, weight in table.provinces.items() if weight]
    return f" in {' or '.join(names)}" if len(names) < 4 else ""


@effect
class GoHome(Effect):
    """Removes every band of a faction."""

    kind: Literal["go-home"] = "go-home"
    faction: FactionId
    """The faction that goes home."""

    emblem = "sheaf"

    def act(self, world: World, occasion: Occasion) -> None:
        for band in bands_nearest_capital(world, self.faction):
            disperse(world, band, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return f"All the {scenario.factions[self.faction].name} go home."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return bot.band[self.faction] * bot.view.band_count(self.faction), ""


@effect
class DisperseNearest(Effect):
    """Disperses the bands nearest the capital."""

    kind: Literal["disperse-nearest"] = "disperse-nearest"
    faction: FactionId | None = None
    """Only this faction's bands. By default, any."""
    bands: Positive
    """How many bands are dispersed."""

    emblem = "letter"

    def act(self, world: World, occasion: Occasion) -> None:
        for band in bands_nearest_capital(world, self.faction)[: self.bands]:
            disperse(world, band, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        name = scenario.factions[self.faction].name if self.faction else scenario.sides.rebels
        bands = "band" if self.bands == 1 else f"{self.bands} bands"
        return f"The {name} lose the {bands} nearest {capital_name(scenario)}."

    def shortfall(self, world: World, reports: Sequence[Report]) -> str:
        return shortfall_words(self.bands, reports, BandDispersed)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        there = sum(map(bot.view.band_count, [self.faction] if self.faction else bot.band))
        return band_worth(bot, self.faction) * min(self.bands, there), ""


@effect
class Disperse(Effect):
    """Disperses the most disciplined bands of a town near him."""

    kind: Literal["disperse"] = "disperse"
    reach: Count
    """How many links away the town may be; 0 is his own."""
    bands: Some = 1
    """How many bands are dispersed."""

    personal = aimed = True
    emblem = "letter"

    def aims(self, world: World, general: General) -> Aims:
        near = world.board.within(general.town, self.reach)
        return tuple([town for town in near if town in world.bands]) or NO_BANDS_NEAR

    def target_refusal(self, world: World, general: General, town: str) -> RefusalReason:
        far = world.board.distances(general.town)[town] > self.reach
        return OUT_OF_REACH if far else NO_BANDS_THERE

    def act(self, world: World, occasion: Occasion) -> None:
        for band in world.bands[occasion.town][: self.bands]:
            disperse(world, band, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        which = "band" if self.bands == 1 else f"{self.bands} bands"
        return f"Disperse the best {which} in {reach_words(0, self.reach)}."

    def shortfall(self, world: World, reports: Sequence[Report]) -> str:
        return shortfall_words(self.bands, reports, BandDispersed)

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        bands = bot.view.bands
        near = [town for town in bot.scenario.board.within(army.town, self.reach) if town in bands]
        return max(
            [
                (bot.dispersal_worth(t, bands[t], min(self.bands, len(bands[t]))) - 0.8, t)
                for t in near
            ],
            default=NOTHING,
        )

    def worth_in_hand(self, view: Any) -> float:
        return 2.8 * self.bands
