"""Find the parts of a scenario that play no part in its games."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ...scenario.phrasing import counted, percent
from ...world.progress import Outcome
from ..tallies import Tally
from .balance import ending_key_and_words
from .findings import (
    MINOR,
    SERIOUS,
    Case,
    Finding,
    grouped_finding,
    in_games,
    surely_over,
    surely_under,
)

_SELDOM_PLAYED = 0.25  # of the times that a card is drawn
_SELDOM_CHOSEN = 0.1  # all the other courses of a dilemma together
_SELDOM_SEEN = 0.03  # of games
_QUIET = 0.1  # of games, for a town
_DOOMED = 0.8  # of the games in which a leader rises


def cards(tally: Tally) -> Iterator[Finding]:
    stats, found = tally.stats, []
    for name, card in tally.spec.scenario.assets.items():
        drawn, played, games = (stats["card", name, w] for w in ("drawn", "played", "games"))
        if surely_under(played, drawn, _SELDOM_PLAYED, games):
            how = f"played {percent(played / drawn)} of" if played else "never played, in"
            evidence = f"{card.name} was {how} the {drawn:,} times that it was drawn."
            found.append((played / drawn, Case(f"assets.{name}", card.name, evidence)))
    often = "seldom" if any(share for share, _ in found) else "never"
    return grouped_finding(
        "dud-card",
        (case for _, case in sorted(found)),
        f"{{}} is {often} worth playing",
        f"{{}} are {often} worth playing",
        "Make such a card stronger or easier to use, or have fewer copies of it.",
        SERIOUS,
    )


def abilities(tally: Tally) -> Iterator[Finding]:
    found = []
    for name, general in tally.spec.scenario.generals.items():
        used = tally.stats["general", name, "ability"]
        games = (
            tally.stats["general", name, "games"] if tally.spec.scenario.staff else tally.finished
        )
        if general.ability and surely_under(used, games, _QUIET):
            title = general.ability.name
            deed = f"used {title} {counted(used, 'time')}" if used else f"never used {title}"
            evidence = f"{general.name} {deed} in {games:,} games."
            found.append(Case(f"generals.{name}.ability", title, evidence))
    return grouped_finding(
        "dud-ability",
        found,
        "The ability {} goes unused",
        "The abilities {} go unused",
        "Make such an ability stronger or cheaper.",
        MINOR + 20,
    )


def offers(tally: Tally) -> Iterator[Finding]:
    """Find tactics and reforms that are hardly ever taken."""
    scenario, found = tally.spec.scenario, []
    for kind, table in (("tactic", scenario.tactics), ("reform", scenario.reforms)):
        for name, each in table.items():
            taken, offered = (tally.stats[kind, name, what] for what in ("chosen", "offered"))
            if surely_under(taken, offered, _SELDOM_CHOSEN / 2, tally.finished):
                evidence = (
                    f"{each.name} was taken {taken:,} of the {offered:,} times it was offered."
                )
                found.append(Case(f"{kind}s.{name}", each.name, evidence))
    return grouped_finding(
        "dud-offer",
        found,
        "{} is hardly ever chosen",
        "{} are hardly ever chosen",
        "Make it stronger, or better than its rivals against something in particular.",
        MINOR + 20,
    )


def designs(tally: Tally) -> Iterator[Finding]:
    found = []
    for name, design in tally.spec.scenario.designs.items():
        won, lost = (tally.stats["design", name, what] for what in ("succeeded", "failed"))
        if surely_under(min(won, lost), won + lost, _SELDOM_CHOSEN / 2):
            evidence = f"{design.name} succeeded {won:,} times, and failed {lost:,}."
            found.append(Case(f"designs.{name}", design.name, evidence))
    return grouped_finding(
        "foregone-design",
        found,
        "The design {} nearly always ends the same way",
        "The designs {} nearly always end the same way",
        "Change how many towns it needs, how far apart they lie, or what it gains.",
        MINOR + 20,
    )


def leaders(tally: Tally) -> Iterator[Finding]:
    """Find leaders who are taken where they rise."""
    found = []
    for name, leader in tally.spec.scenario.leaders.items():
        rose, taken, marched = (
            tally.stats["leader", name, what] for what in ("games", "captured", "marched")
        )
        if surely_over(taken, rose, _DOOMED) and surely_under(marched, rose, _QUIET):
            marches = f"marched in {percent(marched / rose)}" if marched else "never marched"
            evidence = (
                f"{leader.name} rose in {rose:,} games, was captured in {percent(taken / rose)} of "
                f"them, and {marches}."
            )
            found.append(Case(f"leaders.{name}", leader.name, evidence))
    return grouped_finding(
        "doomed-leader",
        found,
        "{} is captured before he can march",
        "{} are captured before they can march",
        "Let such a leader rise further from the armies, with more bands, or with a trait that "
        "stiffens them or lets him escape.",
        SERIOUS + 5,
    )


def _one_answer(tally: Tally, name: str) -> tuple[float, str] | None:
    """Return the share of a dilemma's usual answer and the evidence, if it dominates."""
    stats, event = tally.stats, tally.spec.scenario.events[name]
    chosen, forced = (
        Counter({key: stats["course", f"{name}.{key}", what] for key in event.choices})
        for what in ("chosen", "forced")
    )
    games = stats["event", name, "games"] or tally.finished
    caveat = ", often with no other course open" if any(forced.values()) else ""
    for answers, when in ((chosen - forced, ""), (chosen, caveat)):  # free answers count first
        asked = answers.total()
        for usual, times in answers.most_common(1):
            if surely_under(asked - times, asked, _SELDOM_CHOSEN, games):
                answer = f"“{event.choices[usual].name}” {times:,} times in {asked:,}"
                return times / asked, f"{event.name} was answered {answer}{when}."
    return None


def dilemmas(tally: Tally) -> Iterator[Finding]:
    found = [
        (-answer[0], Case(f"events.{name}", event.name, answer[1]))
        for name, event in tally.spec.scenario.events.items()
        if len(event.choices) > 1 and (answer := _one_answer(tally, name))
    ]
    return grouped_finding(
        "one-answer",
        (case for _, case in sorted(found)),
        "{} is a dilemma with one answer",
        "{} are dilemmas with one answer",
        "Give the usual course a price, or the others a reward. A person may weigh them otherwise "
        "than the bot does.",
        MINOR + 25,
    )


def _unseen(tally: Tally, things: Iterable[tuple[str, str, int]], deed: str) -> list[Case]:
    """Return a case for each (key, name, games) that hardly any game saw."""
    return [
        Case(key, name, f"{name} {deed} in {in_games(games, tally.finished)}.")
        for key, name, games in sorted(things, key=lambda each: each[2])
        if surely_under(games, tally.finished, _SELDOM_SEEN)
    ]


def triggers(tally: Tally) -> Iterator[Finding]:
    """Find triggers that never fire. A rare one is fine, since many are meant as threats."""
    scenario, stats = tally.spec.scenario, tally.stats
    things = [
        (f"triggers.{name}", f"“{each.name or name}”", stats["trigger", name, "games"])
        for name, each in scenario.triggers.items()
    ]
    things += [
        (f"traits.{name}", f"“{each.name}”", stats["trait", name, "games"])
        for name, each in scenario.traits.items()
        if each.when
    ]
    return grouped_finding(
        "idle-trigger",
        _unseen(tally, [each for each in things if not each[2]], "had an effect"),
        "The trigger {} never fires",
        "The triggers {} never fire",
        "Loosen the conditions, or choose a moment that comes more often.",
        MINOR + 20,
    )


def absent_pieces(tally: Tally) -> Iterator[Finding]:
    scenario, stats = tally.spec.scenario, tally.stats
    called = {
        name for script in scenario.scripts.values() for e in script for name in e.events_called()
    }
    events = [
        (f"events.{name}", each.name, stats["event", name, "games"])
        for name, each in scenario.events.items()
        # With no copy it is switched off; and the set-up's events make no report of their own.
        if (each.copies or name in called) and name not in scenario.setup.events
    ]
    leaders = [
        (f"leaders.{name}", each.name, stats["leader", name, "games"])
        for name, each in scenario.leaders.items()
    ]
    expeditions = [
        (f"expeditions.{name}", each.name, stats["expedition", name, "Landed"])
        for name, each in scenario.expeditions.items()
        if scenario.event_deck.piles or each.turn
    ]
    return grouped_finding(
        "never-comes",
        _unseen(tally, expeditions, "landed")
        + _unseen(tally, leaders, "rose")
        + _unseen(tally, events, "came"),
        "{} hardly ever comes into the game",
        "{} hardly ever come into the game",
        f"A game lasts about {tally.mean_turns() or 0:.0f} turns. Bring such a part on sooner or "
        "on looser conditions, or take it out.",
        MINOR + 10,
    )


def endings(tally: Tally) -> Iterator[Finding]:
    """Find endings that hardly come, apart from the loss of every army, which nobody aims at."""
    scenario, stats = tally.spec.scenario, tally.stats
    defeats = [Outcome.ANARCHY, Outcome.OVERRUN, Outcome.CAPITAL_RISEN]
    if scenario.expeditions and scenario.event_deck.piles:
        defeats.append(Outcome.CAPITAL_TAKEN)
    things = [(*ending_key_and_words(scenario, each, stats), tally.count(each)) for each in defeats]
    things += [
        (f"objectives.{name}", f"“{each.name}”", stats["objective", name, "reached"])
        for name, each in scenario.objectives.items()
    ]
    games, wins = tally.finished, tally.count(Outcome.VICTORY)
    found = [
        Case(key, words, f"{in_games(count, games).capitalize()} ended in {words}.")
        for key, words, count in sorted(things, key=lambda each: each[2])
        if surely_under(count, games, _SELDOM_SEEN)
    ]
    for name, verdict in scenario.verdicts.items():
        if surely_under(given := stats["verdict", name, "given"], wins, 2 * _SELDOM_SEEN):
            evidence = f"{given or 'None'} of {wins:,} victories earned “{verdict.name}”."
            found.append(Case(f"verdicts.{name}", f"“{verdict.name}”", evidence))
    return grouped_finding(
        "idle-ending",
        found,
        "The game hardly ever ends in {}",
        "Some endings hardly ever come: {}",
        "Bring such an ending nearer, unless it is meant only to punish careless play.",
        MINOR + 5,
    )


def towns(tally: Tally) -> Iterator[Finding]:
    games, found = tally.finished, []
    for name, town in tally.spec.scenario.board.towns.items():
        if surely_under(seen := tally.stats["town", name, "games"], games, _QUIET):
            evidence = f"{town.name} saw a band or an army in {in_games(seen, games)}."
            found.append((seen, Case(f"board.towns.{name}", town.name, evidence)))
    return grouped_finding(
        "quiet-town",
        (case for _, case in sorted(found, key=lambda each: each[0])),
        "Nothing happens in {}",
        "Nothing happens in {}",
        "Give such a town a weight in a faction's table, put it on a road that matters, or take it "
        "off the map.",
        MINOR + 15,
    )


# Not `endings`, which means nothing in a game that is nearly always won or lost.
CHECKS = (cards, abilities, offers, designs, leaders, dilemmas, triggers, absent_pieces, towns)
