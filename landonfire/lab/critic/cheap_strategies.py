"""Cheap strategies, which are compared with the careful bot on the same seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...scenario import Scenario
from ...scenario.phrasing import percent
from ..game_stats import Counts
from ..intervals import Z_99, paired_interval
from ..runs import GameResult
from ..tallies import Difference
from .findings import GRAVE, SERIOUS, Finding

_DIGGERS = 3
_AS_GOOD = -0.05
_BETTER = 0.02
_DISTINCT = 0.8  # of games
_WINNING = 0.2  # the least win rate: matching a bot that loses proves nothing


@dataclass
class CheapStrategy:
    bot: str
    key: str
    deed: str
    advice: str
    difference: Difference = field(default_factory=Difference)
    wins: int = 0
    departures: int = 0  # games that went otherwise than the careful bot's

    def add(self, careful: GameResult, cheap: GameResult) -> None:
        self.difference.add(careful, cheap)
        if careful.finished and cheap.finished:
            self.wins += cheap.won
            self.departures += careful != cheap

    @property
    def _interval(self) -> tuple[float, float]:
        return paired_interval(
            self.difference.gained, self.difference.lost, self.difference.pairs, Z_99
        )

    @property
    def _distinct(self) -> bool:
        """Tell whether it changes enough games to be more than the careful bot in disguise."""
        return self.departures > _DISTINCT * self.difference.pairs

    @property
    def proven(self) -> bool:
        winning = self.wins >= _WINNING * self.difference.pairs
        return winning and self._interval[0] > (_AS_GOOD if self._distinct else _BETTER)

    @property
    def promising(self) -> bool:
        """Tell whether more games might prove it."""
        differs = self._distinct or self.difference.size > 0
        return differs and self.wins > 0 and self._interval[1] > 0 and not self.proven

    def finding(self, careful: str) -> Finding:
        games, better = self.difference.pairs, self._interval[0] > 0
        doubt = " Until then, the balance is that of a bad player." * better
        return Finding(
            "cheap-strategy",
            self.key,
            f"The bot misplays this war. {self.deed} beats it"
            if better
            else f"{self.deed} does as well as careful play",
            f"The bot {self.bot} won {percent(self.wins / games)} of {games:,} games, and "
            f"{careful} {percent(self.wins / games - self.difference.size)} of the same.",
            self.advice + doubt,
            GRAVE + 5 if better or self.bot == "idle" else SERIOUS + 18,
        )


def idle_strategy(scenario: Scenario) -> CheapStrategy:
    key = "objectives" if scenario.objectives else "endings"
    advice = "Make the victory depend on something that the generals must do."
    return CheapStrategy("idle", key, "Giving no orders at all", advice)


def cheap_strategies(scenario: Scenario, stats: Counts) -> Iterator[CheapStrategy]:
    """Yield each cheap strategy that the scenario gives any scope."""
    french, capital = scenario.sides.french, scenario.board.towns[scenario.board.capital].name
    yield idle_strategy(scenario)
    advice = "Let more of the risings come far from the capital, or bring anarchy nearer."
    yield CheapStrategy("homebody", "factions", f"Staying by {capital}", advice)
    if len(scenario.generals) > 1:
        advice = "Threaten more places at once, so that one army cannot answer them all."
        yield CheapStrategy("big-stack", "generals", "Keeping every army together", advice)
    if scenario.expeditions:
        key, advice = "expeditions", f"Make the {french} faster, or recruits dearer."
        yield CheapStrategy(
            "hit-and-run", key, f"Fighting the {french} one round at a time", advice
        )
        advice = "Let them land stronger, and lose regiments as they march."
        yield CheapStrategy("on-the-beach", key, f"Always meeting the {french} at once", advice)
        advice = "Let them do harm as they march, by leaving markers or bands."
        yield CheapStrategy("at-the-gate", key, f"Waiting for the {french} at {capital}", advice)
    if scenario.battle and scenario.expeditions:
        advice = "Give the commanders intents that punish it."
        yield CheapStrategy("most-hits-now", "intents", "Always hitting hardest at once", advice)
        yield CheapStrategy("first-tactic", "intents", "Always taking the first tactic", advice)
        advice = "Narrow the front, or give the other generals more to do meanwhile."
        yield CheapStrategy("all-generals", "battle", "Bringing every general to battle", advice)
    if scenario.adversaries:
        advice = "Let a design gain more, or reward one that is thwarted."
        yield CheapStrategy("ignore-designs", "designs", "Ignoring the designs", advice)
    if scenario.plots:
        advice = "Let a plot hatch more bands, or reward one that is foiled."
        yield CheapStrategy("ignore-plots", "plots", "Ignoring the plots", advice)
    if scenario.leaders:
        advice = "Let a leader recruit more, or reward his capture."
        yield CheapStrategy("ignore-leaders", "leadership", "Ignoring the leaders", advice)
    if any(len(event.choices) > 1 for event in scenario.events.values()):
        for which in ("first", "last"):
            deed = f"Taking the {which} course of every dilemma"
            advice = f"Give the {which} courses a price, or the others a reward."
            yield CheapStrategy(f"{which}-choice", "events", deed, advice)
    if track := next(iter(scenario.tracks), ""):
        key, mood = f"tracks.{track}", scenario.tracks[track].name
        advice = f"Let {mood} do more harm, or do it sooner."
        yield CheapStrategy("always-terror", key, f"Paying no heed to {mood}", advice)
        advice = f"Make what worsens {mood} more tempting."
        yield CheapStrategy("never-terror", key, f"Refusing whatever worsens {mood}", advice)
    yield from _card_diggers(scenario, stats)


def _card_diggers(scenario: Scenario, stats: Counts) -> Iterator[CheapStrategy]:
    eagerness = {
        name: stats["card", name, "played"] / drawn
        for name in scenario.assets
        if (drawn := stats["card", name, "drawn"])
    }
    for name in sorted(eagerness, key=lambda name: -eagerness[name])[:_DIGGERS]:
        deed = f"Drawing until {scenario.assets[name].name} comes"
        yield CheapStrategy(
            f"dig-{name}", f"assets.{name}", deed, "Weaken it, or make a draw dearer."
        )


def leading_strategies(runners: Sequence[CheapStrategy], most: int) -> list[CheapStrategy]:
    return sorted((r for r in runners if r.promising), key=lambda r: -r.difference.size)[:most]
