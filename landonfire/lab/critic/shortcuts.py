"""Cheap strategies, raced against the careful bot on its own seeds."""

from collections.abc import Iterator, Mapping, Sequence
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
_WINNING = 0.2  # to match a bot that loses is no shortcut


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
        """An idea that leaves many games as they were is the careful bot under another name."""
        return self.departures > _DISTINCT * self.difference.pairs

    @property
    def proven(self) -> bool:
        winning = self.wins >= _WINNING * self.difference.pairs
        return winning and self._interval[0] > (_AS_GOOD if self._distinct else _BETTER)

    @property
    def promising(self) -> bool:
        """Whether more games might prove it."""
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


def shortcuts(scenario: Scenario, story: Counts) -> list[Shortcut]:
    """Those that this scenario gives any scope, and diggers for the cards most eagerly played."""
    french, capital = scenario.sides.french, scenario.board.towns[scenario.board.capital].name
    invaded = bool(scenario.expeditions)
    track = next(iter(scenario.tracks), "")
    mood = scenario.tracks[track].name if track else ""
    ideas: Mapping[str, tuple[object, str, str, str]] = {
        "homebody": (
            True,
            "factions",
            f"Staying by {capital}",
            "Let more of the risings come far from the capital, or bring anarchy nearer.",
        ),
        "big-stack": (
            len(scenario.generals) > 1,
            "generals",
            "Keeping every army together",
            "Threaten more places at once, so that one army cannot answer them all.",
        ),
        "hit-and-run": (
            invaded,
            "expeditions",
            f"Fighting the {french} one round at a time",
            f"Make the {french} faster, or recruits dearer.",
        ),
        "on-the-beach": (
            invaded,
            "expeditions",
            f"Always meeting the {french} at once",
            "Let them land stronger, and lose regiments as they march.",
        ),
        "at-the-gate": (
            invaded,
            "expeditions",
            f"Waiting for the {french} at {capital}",
            "Let them do harm as they march, by leaving markers or bands.",
        ),
        "ignore-plots": (
            scenario.plots,
            "plots",
            "Ignoring the plots",
            "Let a plot hatch more bands, or reward one that is foiled.",
        ),
        "ignore-leaders": (
            scenario.leaders,
            "leadership",
            "Ignoring the leaders",
            "Let a leader recruit more, or reward his capture.",
        ),
        "first-choice": (
            any(len(event.choices) > 1 for event in scenario.events.values()),
            "events",
            "Taking the first course of every dilemma",
            "Give the first courses a price, or the others a reward.",
        ),
        "always-terror": (
            track,
            f"tracks.{track}",
            f"Paying no heed to {mood}",
            f"Let {mood} do more harm, or do it sooner.",
        ),
        "never-terror": (
            track,
            f"tracks.{track}",
            f"Refusing whatever worsens {mood}",
            f"Make what worsens {mood} more tempting.",
        ),
    }
    found = [Shortcut(bot, *idea[1:]) for bot, idea in ideas.items() if idea[0]]
    return [idling(scenario), *found, *_diggers(scenario, story)]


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
