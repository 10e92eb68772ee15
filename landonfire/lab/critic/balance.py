"""Find flaws of the whole game: it cannot be won, lost or finished, or dice decide it."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from ...scenario import Scenario
from ...scenario.phrasing import percent
from ...scenario.value_types import parse_dice
from ...world.progress import Outcome
from ..game_stats import EARLY_TURNS, SURE, Counts, sum_stats
from ..intervals import Z_99
from ..runs import CRASHED, TURN_LIMIT
from ..tallies import Tally
from .findings import GRAVE, SERIOUS, Finding, case_names, in_games, surely_over, surely_under

_LOPSIDED = 0.1  # a win rate this near to 0 or 1
_AT_ONCE = 2  # turns
_MUSTERS_GAP = 0.12
_UNFINISHED = {
    TURN_LIMIT: (
        "Some games never end",
        "Add an objective that ends the game on a set turn, or let the risings grow.",
    ),
    CRASHED: ("Some games break down", "`simulate --save SEED` keeps such a game, to be replayed."),
}


def ending_key_and_words(scenario: Scenario, outcome: str, stats: Counts) -> tuple[str, str]:
    """Return the scenario's key that sets an ending, and the ending in words."""
    capital, sides = scenario.board.towns[scenario.board.capital].name, scenario.sides
    reached = [name for name, each in scenario.objectives.items() if each.outcome == outcome]
    name = max(reached, key=lambda name: stats["objective", name, "reached"], default=None)
    if name and (stats["objective", name, "reached"] or not scenario.endings.victories):
        return f"objectives.{name}", f"“{scenario.objectives[name].name}”"
    faction = max(scenario.factions, key=lambda name: stats["faction", name, "overran"])
    places: dict[str, tuple[str, str]] = {
        Outcome.VICTORY: ("endings.victories", "victory"),
        Outcome.ANARCHY: ("endings.markers", "anarchy"),
        Outcome.OVERRUN: (f"factions.{faction}.bands", "the country being overrun"),
        Outcome.CAPITAL_TAKEN: ("expeditions", f"the {sides.french} taking {capital}"),
        Outcome.CAPITAL_RISEN: ("endings.capital_bands", f"a rising in {capital}"),
        Outcome.ARMIES_LOST: ("generals", "the loss of every army"),
    }
    return places.get(outcome, ("objectives", "an objective"))


def unfinished(tally: Tally) -> Iterator[Finding]:
    games = tally.finished + tally.unfinished
    for kind, (headline, advice) in _UNFINISHED.items():
        found = [(why, seeds) for (each, why), seeds in tally.problems.items() if each == kind]
        if found:
            count, (why, seeds) = sum(len(seeds) for _, seeds in found), found[0]
            evidence = f"{in_games(count, games)} did not finish. Seed {seeds[0]}: {why}"
            blamed = "triggers" if tally.spec.scenario.triggers else ""
            key = "endings" if kind == TURN_LIMIT else blamed
            yield Finding(kind, key, headline, f"{evidence.rstrip('.')}.", advice, GRAVE + 20)


def over_at_once(tally: Tally) -> Iterator[Finding]:
    early: Counter[str] = Counter()
    for (outcome, turn), games in tally.endings.items():
        early[outcome] += games if turn <= _AT_ONCE else 0
    if surely_over(early.total(), tally.finished, 0.15):
        key, words = ending_key_and_words(
            tally.spec.scenario, early.most_common(1)[0][0], tally.stats
        )
        mostly = 2 * early.total() > tally.finished
        yield Finding(
            "over-at-once",
            key,
            f"The game is {'' if mostly else 'often '}over before it has begun",
            f"{in_games(early.total(), tally.finished)} ended by turn {_AT_ONCE}, "
            f"most of them in {words}.",
            "Put that ending further off, or start from a quieter position.",
            GRAVE + 15 if mostly else SERIOUS + 19,
        )


def lopsided(tally: Tally) -> Iterator[Finding]:
    scenario, games, bot = tally.spec.scenario, tally.finished, tally.spec.bot
    wins = tally.count(Outcome.VICTORY)
    if surely_under(wins, games, _LOPSIDED):
        worst = max(tally.outcomes[1:], key=tally.count)
        key, words = ending_key_and_words(scenario, worst, tally.stats)
        yield Finding(
            "unwinnable",
            key,
            "The game can hardly be won" if wins else "The game is never won",
            f"The bot {bot} won {in_games(wins, games)}; {percent(tally.count(worst) / games)} "
            f"ended in {words}, on about turn {tally.mean_turns(worst):.0f}.",
            "Put that ending further off, give the generals more AP, or have fewer risings.",
            GRAVE + 10,
        )
    elif surely_over(wins, games, 1 - _LOPSIDED):
        yield Finding(
            "unlosable",
            "plots" if scenario.plots else "risings",
            "The game can hardly be lost" if wins < games else "The game is never lost",
            f"The bot {bot} won {in_games(wins, games)}.",
            "Have more risings, give the generals fewer AP, or bring a defeat nearer.",
            GRAVE + 10,
        )


def foregone_battles(tally: Tally) -> Iterator[Finding]:
    scenario, stats = tally.spec.scenario, tally.stats
    fought, sure, hopeless = (
        sum_stats(stats, "expedition", what) for what in ("battles", "sure", "hopeless")
    )
    if not surely_over(sure + hopeless, fought, 0.5, tally.finished):
        return
    what, french = "sure" if sure >= hopeless else "hopeless", scenario.sides.french
    shares = {
        name: stats["expedition", name, what] / met
        for name in scenario.expeditions
        if (met := stats["expedition", name, "battles"])
    }
    worst, *others = sorted(shares, key=lambda name: -shares[name])
    others = [name for name in others if shares[name] > 0.5]
    each = [f"{scenario.expeditions[n].name} ({percent(shares[n])})" for n in (worst, *others)]
    odds, reverse = f"{SURE:.0%} or better", f"{1 - SURE:.0%} or worse"
    odds, reverse = (odds, reverse) if what == "sure" else (reverse, odds)
    most, rest = max(sure, hopeless) / fought, min(sure, hopeless) / fought
    evidence = f"{percent(most)} of {fought:,} battles opened at odds of {odds}"
    if len(shares) > 1:
        evidence += f", above all against {case_names(each)}"
    if rest >= 0.05:
        evidence += f"; and another {percent(rest)} at {reverse}"
    yield Finding(
        "foregone-battles",
        f"expeditions.{worst}",
        f"Battles with the {french} are {'won' if what == 'sure' else 'lost'} before they begin",
        f"{evidence}.",
        f"Make the {french} stronger or harder to hit. Few hits needed, each unlikely, keep a "
        "battle in doubt."
        if what == "sure"
        else f"Give the {french} fewer regiments or lighter consequences, or the generals more.",
        SERIOUS + 15,
        tuple(f"expeditions.{name}" for name in others),
    )


class MusterLuck(NamedTuple):
    """The win rates of the quarter of games with the worst musters, and with the best."""

    worst: float
    best: float
    games: float  # in a quarter

    @property
    def gap(self) -> float:
        return self.best - self.worst

    @property
    def least_gap(self) -> float:
        # One win and one loss are added, or a quarter that is all won would seem certain.
        rates = [(rate * self.games + 1) / (self.games + 2) for rate in (self.worst, self.best)]
        spread = sqrt(sum(rate * (1 - rate) for rate in rates) / (self.games + 2))
        return rates[1] - rates[0] - Z_99 * spread


def muster_luck(stats: Counts, span: str) -> MusterLuck:
    """Rank games by their mean muster in the `early` turns or in `all`. Ties are shared."""
    games: Counter[int] = Counter()
    for key, count in stats.items():
        if key[:2] == ("musters", span):
            games[int(key[3])] += count
    quarter, rates = games.total() / 4, []
    for throws in (sorted(games), sorted(games, reverse=True)):
        wins, room = 0.0, quarter
        for throw in throws:
            taken = min(room, games[throw])
            wins += taken * stats["musters", span, "won", throw] / games[throw]
            room -= taken
        rates.append(wins / quarter if quarter else 0.0)
    return MusterLuck(rates[0], rates[1], quarter)


def dice_decide(tally: Tally) -> Iterator[Finding]:
    muster = tally.spec.scenario.muster
    whole, early = muster_luck(tally.stats, "all"), muster_luck(tally.stats, "early")
    # Luck in only the last turns makes a tense finish, so the early musters must matter too.
    if min(whole.least_gap, early.gap) > _MUSTERS_GAP:
        opening = (
            f" By the musters of the first {EARLY_TURNS} turns alone, it is {percent(early.best)} "
            f"against {percent(early.worst)}."
        )
        even = not muster.even and parse_dice(muster.dice).dice <= 3
        yield Finding(
            "dice-decide",
            "muster.dice",
            "The musters' dice decide the game",
            f"Of {tally.finished:,} games, the quarter with the best musters won "
            f"{percent(whole.best)}, and the quarter with the worst {percent(whole.worst)}."
            + (opening if early != whole else ""),
            "Deal the throws evenly (muster.even), or roll fewer dice and add a number."
            if even
            else "Roll fewer dice, and add a number in their place.",
            SERIOUS + 10,
        )
