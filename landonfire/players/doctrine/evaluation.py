"""What things are worth to the British, in AP."""

from collections.abc import Collection, Mapping, Sequence

from ...rules.planning import (
    ArmyView,
    added_refusal,
    bands_to_pillage,
    reach,
    recruits_left,
    sea_is_closed,
    stopping_places,
)
from ...rules.queries import (
    Army,
    Order,
    View,
    cached_per_scenario,
    disciplines,
)
from ...scenario import Scenario
from ...world.pieces import Band
from .card_index import card_index
from .design_stakes import DesignStakes, design_stakes
from .french_threat import ambush_losses, chance_of_being_late
from .scenario_goals import ScenarioGoals
from .weights import Weights


@cached_per_scenario
def _efforts(scenario: Scenario) -> Mapping[str, float]:
    """Return the AP that it takes to disperse a band of each faction."""
    price = scenario.costs.attack
    return {name: price * 6 / (7 - each.discipline) for name, each in scenario.factions.items()}


class Worth:
    """The worth of everything on the board."""

    def __init__(self, view: View, weights: Weights, inflow: dict[str, float]) -> None:
        self.scenario, self.weights = view.scenario, weights
        self._inflow, self._capital = inflow, view.scenario.board.capital
        self._pillaged: object = None
        self._costs_from: dict[tuple[str, int, bool], tuple[int, set[str], dict[str, int]]] = {}
        self._stakes: dict[str, tuple[object, bool, tuple[float, float, float]]] = {}
        self.cards, self.effort = card_index(view.scenario), _efforts(view.scenario)
        self.optional = bool(view.scenario.rules)
        self.pillage_at = bands_to_pillage(view)
        damage = "infrastructure-damage" in view.scenario.rules
        self._arsenals = view.scenario.board.cities if damage else ()
        self.foe, self.goals = weights.foe, ScenarioGoals(view, weights)
        self.shunned: set[str] = set()  # Towns to which no errand goes.
        self.seasoning, self.design = weights.seasoning, DesignStakes()
        self.marked = {self._capital, *self._arsenals}  # where more than pillage is at stake
        self.close_calls: dict[object, dict[Order, float]] = {}  # this turn's, by dilemma
        self._pieces: object = None
        self._exposures: dict[str, float] | None = None
        self.update_view(view)
        self.appraise()

    def update_view(self, view: View) -> None:
        self.view = view
        self.bands = view.bands
        self.french_towns = [army.town for army in view.french.values() if army.town]
        self.enemy_towns: Collection[str] = (
            {*self.bands, *self.french_towns} if self.french_towns else self.bands
        )
        if view.pillaged is not self._pillaged:
            self._pillaged, self.pillaged = view.pillaged, set(view.pillaged)
        self._stops: Collection[str] | None = None
        if self.goals.is_scripted and view.pieces is not self._pieces:
            self._pieces, self._stakes = view.pieces, {}
            self.goals.update_view(view)
            self.marked = {self._capital, *self._arsenals, *self.goals.towns, *self.goals.stiff}

    def reach(self, general: str, start: str, free_links: int, ap: int) -> dict[str, int]:
        """Return the AP from `start` to each town, if he were there."""
        return reach(self.view, general, start, free_links, ap).costs

    def costs_from(self, general: str, post: str, ap: int, extra: int = 0) -> dict[str, int]:
        """Return the AP from his post to each town, plus `extra`. Some may be beyond his AP."""
        key = post, extra, sea_is_closed(self.scenario, self.view.in_play)
        known = None if self.optional else self._costs_from.get(key)
        if known is None or known[0] < ap or known[1].symmetric_difference(self.enemy_towns):
            costs = self.reach(general, post, 0, ap)
            costs = {town: cost + extra for town, cost in costs.items()} if extra else costs
            known = self._costs_from[key] = ap, set(self.enemy_towns), costs
        return known[2]

    def is_stuck(self, army: Army, town: str) -> bool:
        """Tell whether an optional rule would let him go no further, once he is in this town."""
        if town == army.town:
            return bool(added_refusal(self.view, Order("move", army.id)))
        if self._stops is None:
            self._stops = stopping_places(self.view)
        return town in self._stops

    def may_attack(self, army: Army) -> bool:
        return not (self.optional and added_refusal(self.view, Order("attack", army.id)))

    def recruits(self, town: str, wanted: int) -> int:
        """Return how many of the wanted regiments the town could raise, if it had no enemy."""
        if not self.scenario.board.towns[town].city:
            return 0
        left = recruits_left(self.view, town) if self.optional else None
        return wanted if left is None else min(wanted, left)

    def appraise(self) -> None:
        """Set the values afresh. They move slowly, so once for each general is enough."""
        scenario, weights = self.scenario, self.weights
        count, enough, pillaged = self.view.band_count, self.pillage_at, self.pillaged
        markers = len(pillaged)
        for town, bands in self.bands.items():
            if len(bands) >= enough[town] and town not in pillaged:
                markers += 1
        self._stakes = {}
        self.band: dict[str, float] = {}
        for name, faction in scenario.factions.items():
            load = (count(name) + weights.foresight * self._inflow[name]) / faction.bands
            self.band[name] = weights.band + weights.overrun * load**3
        self.marker = weights.marker + weights.anarchy * (markers / scenario.endings.markers) ** 3
        if scenario.adversaries:
            self.design = design_stakes(self, weights)

    def release_view(self) -> None:
        """Let go of the view: one that is still held when an order is given must be read whole."""
        del self.view

    def shift_worth(self, track: str, by: int) -> float:
        return self.goals.shift_worth(self, track, by)

    def foil_worth(self, town: str) -> float:
        """Return the gain if the plot in this town does not hatch."""
        plot, bands = self.view.plots[town], len(self.bands.get(town, ()))
        rising: float = plot.bands * self.band[plot.faction]
        worse = self.crowd_threat(town, bands + plot.bands) - self.crowd_threat(town, bands)
        for_the_design = 0.0 if bands else self.design.standing.get(town, 0.0)
        return self.weights.plot * (rising + worse) + for_the_design

    def exposure(self, town: str) -> float:
        """Return the harm of ending the turn here: caught alone, or far from the next battle."""
        if self._exposures is None:
            self._exposures, view, weights = {}, self.view, self.weights
            if self.goals.is_mobile and view.french:
                self._exposures = {
                    t: weights.gather * c for t, c in chance_of_being_late(view).items()
                }
                for place, loss in ambush_losses(view).items():
                    self._exposures[place] = self._exposures.get(place, 0) + weights.ambush * loss
        return self._exposures.get(town, 0.0)

    def side_effects_worth(self, army: Army, card: str) -> float:
        """Return the worth of the further effects of a card, or with no card, of his ability."""
        script = self.scenario.scripts[f"card:{card}" if card else f"ability:{army.id}"]
        return sum([each.worth(self, army)[0] for each in script]) if script else 0.0

    def stakes(self, town: str) -> tuple[float, float, float]:
        """Return the worth of a town's bands, the AP needed to clear them, and their threat."""
        bands, burning = self.bands[town], town in self.pillaged
        known = self._stakes.get(town)
        if known is None or known[0] is not bands or known[1] != burning:
            value = clearing = 0.0
            for band in bands:
                faction = band.faction
                value += self.band[faction]
                clearing += self.effort[faction]
            if town not in self.marked:
                threat = self.pillage_threat(town, len(bands))
            else:
                threat, price = self.threat(town, len(bands)), self.scenario.costs.attack
                if town in self.goals.stiff:
                    clearing = sum(price * 6 / (7 - d) for d in disciplines(self.view, town))
            known = self._stakes[town] = bands, burning, (value, clearing, threat)
        return known[2]

    def threat(self, town: str, bands: int) -> float:
        """Return the harm in so many bands standing in this town, beyond their number."""
        if town not in self.marked:
            return self.pillage_threat(town, bands) if bands else 0.0
        if not (bands and town in self.goals.towns):
            return self.crowd_threat(town, bands)
        story, coming = self.goals, self.goals.coming.get(town, 0)
        harm = self.crowd_threat(town, bands + coming) - self.crowd_threat(town, coming)
        return harm + story.at_stake.get(town, 0.0) + self.design.clearing.get(town, 0.0)

    def crowd_threat(self, town: str, bands: int) -> float:
        """Return the harm of so many bands here, leaving aside any plot, leader or objective."""
        harm = self.pillage_threat(town, bands) if bands else 0.0
        if bands and town in self._arsenals:
            harm += self.weights.arsenal
        if town == self._capital:
            margin = self.scenario.endings.capital_bands - bands - self.scenario.rebels.capital_room
            harm += self.weights.capital * (1 - margin) if margin <= 0 else 5 * bands / margin**2
        return harm

    def pillage_threat(self, town: str, bands: int) -> float:
        if town in self.pillaged:
            return 0.0
        short = self.pillage_at[town] - bands
        return self.marker * self.weights.near_pillage**short if short > 0 else self.marker

    def dispersal_worth(self, town: str, bands: Sequence[Band], how_many: int) -> float:
        """Return the gain from dispersing the first `how_many` of a town's bands."""
        gain = sum([self.band[band.faction] for band in bands[:how_many]])
        return gain + self.threat(town, len(bands)) - self.threat(town, len(bands) - how_many)

    def regiment_worth(self, army: ArmyView) -> float:
        """Return one regiment's worth. It is more if he has few, or if the French are about."""
        about = 1.4 * self.weights.arming if self.view.french else 1
        return self.weights.regiment * about * (1 + 3 / army.strength**2)
