"""Cheap strategies, which are compared with the careful bot on the same seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...scenario import Scenario
from ...scenario.words import percent
from ..intervals import FIRM, paired
from ..story import Counts
from ..tallies import Difference
from ..trials import Result
from .findings import GRAVE, SERIOUS, Finding

_DIGGERS = 3
_AS_GOOD = -0.05
_BETTER = 0.02
_DISTINCT = 0.8  # of games
_WINNING = 0.2  # the least win rate: matching a bot that loses proves nothing


@dataclass
class Shortcut:
    bot: str
    key: str
    deed: str
    advice: str
    difference: Difference = field(default_factory=Difference)
    wins: int = 0
    departures: int = 0  # games that went otherwise than the careful bot's

    def add(self, careful: Result, cheap: Result) -> None:
        self.difference.add(careful, cheap)
        if careful.finished and cheap.finished:
            self.wins += cheap.won
            self.departures += careful != cheap

    @property
    def _interval(self) -> tuple[float, float]:
        return paired(self.difference.gained, self.difference.lost, self.difference.pairs, FIRM)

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
        return Finding(
            "cheap-strategy",
            self.key,
            f"{self.deed} {'beats' if better else 'does as well as'} careful play",
            f"The bot {self.bot} won {percent(self.wins / games)} of {games:,} games, and "
            f"{careful} {percent(self.wins / games - self.difference.size)} of the same.",
            self.advice,
            GRAVE + 5 if better or self.bot == "idle" else SERIOUS + 18,
        )


def idling(scenario: Scenario) -> Shortcut:
    key = "objectives" if scenario.objectives else "endings"
    advice = "Make the victory depend on something that the generals must do."
    return Shortcut("idle", key, "Giving no orders at all", advice)


def shortcuts(scenario: Scenario, story: Counts) -> Iterator[Shortcut]:
    """Yield each cheap strategy that the scenario gives any scope."""
    french, capital = scenario.sides.french, scenario.board.towns[scenario.board.capital].name
    yield idling(scenario)
    advice = "Let more of the risings come far from the capital, or bring anarchy nearer."
    yield Shortcut("homebody", "factions", f"Staying by {capital}", advice)
    if len(scenario.generals) > 1:
        advice = "Threaten more places at once, so that one army cannot answer them all."
        yield Shortcut("big-stack", "generals", "Keeping every army together", advice)
    if scenario.expeditions:
        key, advice = "expeditions", f"Make the {french} faster, or recruits dearer."
        yield Shortcut("hit-and-run", key, f"Fighting the {french} one round at a time", advice)
        advice = "Let them land stronger, and lose regiments as they march."
        yield Shortcut("on-the-beach", key, f"Always meeting the {french} at once", advice)
        advice = "Let them do harm as they march, by leaving markers or bands."
        yield Shortcut("at-the-gate", key, f"Waiting for the {french} at {capital}", advice)
    if scenario.plots:
        advice = "Let a plot hatch more bands, or reward one that is foiled."
        yield Shortcut("ignore-plots", "plots", "Ignoring the plots", advice)
    if scenario.leaders:
        advice = "Let a leader recruit more, or reward his capture."
        yield Shortcut("ignore-leaders", "leadership", "Ignoring the leaders", advice)
    if any(len(event.choices) > 1 for event in scenario.events.values()):
        advice = "Give the first courses a price, or the others a reward."
        yield Shortcut("first-choice", "events", "Taking the first course of every dilemma", advice)
    if track := next(iter(scenario.tracks), ""):
        key, mood = f"tracks.{track}", scenario.tracks[track].name
        advice = f"Let {mood} do more harm, or do it sooner."
        yield Shortcut("always-terror", key, f"Paying no heed to {mood}", advice)
        advice = f"Make what worsens {mood} more tempting."
        yield Shortcut("never-terror", key, f"Refusing whatever worsens {mood}", advice)
    yield from _diggers(scenario, story)


def _diggers(scenario: Scenario, story: Counts) -> Iterator[Shortcut]:
    eagerness = {
        name: story["card", name, "played"] / drawn
        for name in scenario.assets
        if (drawn := story["card", name, "drawn"])
    }
    for name in sorted(eagerness, key=lambda name: -eagerness[name])[:_DIGGERS]:
        deed = f"Drawing until {scenario.assets[name].name} comes"
        yield Shortcut(f"dig-{name}", f"assets.{name}", deed, "Weaken it, or make a draw dearer.")


def leading(runners: Sequence[Shortcut], most: int) -> list[Shortcut]:
    return sorted((r for r in runners if r.promising), key=lambda r: -r.difference.size)[:most]
