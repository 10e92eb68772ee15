"""The part that each general, faction, port, card and so on played, as tables of text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...world.progress import Outcome
from ..critic.balance import luck
from ..intervals import wilson
from ..story import EARLY_TURNS, SURE
from ..tallies import Tally


class Part(NamedTuple):
    title: str
    note: str
    headings: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    names: int = 1  # the cells that say what a row is about


# A thing's names, and its figures in each run that has it, under "A" or "B".
Group = tuple[tuple[str, ...], dict[str, tuple[str, ...]]]


def outcomes(tallies: Sequence[Tally]) -> list[Outcome]:
    return max((tally.outcomes for tally in tallies), key=len)


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def _ratio(count: int, of: int, form: str = ".1f") -> str:
    return format(count / of, form) if of else "–"


def _win_rate(tally: Tally, kind: str, name: str) -> str:
    wins, games = (tally.story[kind, name, what] for what in ("wins", "games"))
    low, high = wilson(wins, games)
    return f"{wins / games:.0%} ({low:.0%}–{high:.0%})" if games else "–"


def generals(tally: Tally) -> Part:
    story, games = tally.story, tally.finished
    counted = ("ap", "spent", "dispersed", "pacified", "ability", "battles", "losses")
    return Part(
        "The generals",
        "In an average game.",
        (
            *("General", "AP", "AP spent", "Bands dispersed", "Towns pacified"),
            *("Ability used", "Battles", "Regiments lost", "Army destroyed"),
        ),
        [
            (
                commander.name,
                *(_ratio(story["general", name, what], games) for what in counted),
                _ratio(story["general", name, "lost"], games, ".0%"),
            )
            for name, commander in tally.trial.scenario.generals.items()
        ],
    )


def expeditions(tally: Tally) -> Part:
    rows = []
    for name, expedition in tally.trial.scenario.expeditions.items():
        count = {key[2]: n for key, n in tally.story.items() if key[:2] == ("expedition", name)}
        landed = count.get("Landed", 0)
        rows.append(
            (
                expedition.name,
                _ratio(count.get("Sailed", 0), tally.finished, ".0%"),
                _ratio(landed, tally.finished, ".0%"),
                *(
                    _ratio(count.get(what, 0), landed)
                    for what in ("FrenchMarched", "rounds", "losses")
                ),
                *(
                    _ratio(count.get(what, 0), landed, ".0%")
                    for what in ("FrenchDestroyed", "capital")
                ),
                _ratio(
                    count.get("sure", 0) + count.get("hopeless", 0), count.get("battles", 0), ".0%"
                ),
                _win_rate(tally, "expedition", name),
            )
        )
    return Part(
        "The expeditions",
        "From links marched to the capital taken, the figures are for each landing. "
        f"A foregone battle opens at {SURE:.0%} or better for one side.",
        (
            *(
                "Expedition",
                "Sailed",
                "Landed",
                "Links marched",
                "Rounds fought",
                "Regiments it cost",
            ),
            *("Destroyed", "Took the capital", "Foregone battles", "Win rate when it sailed"),
        ),
        rows,
    )


def ports(tally: Tally) -> Part:
    rows = []
    for name, town in tally.trial.scenario.board.towns.items():
        landed, marched, destroyed, taken = (
            tally.story["port", name, what]
            for what in ("landings", "FrenchMarched", "FrenchDestroyed", "capital")
        )
        if landed:
            means = _ratio(landed, tally.finished, ".2f"), _ratio(marched, landed)
            shares = (_ratio(count, landed, ".0%") for count in (destroyed, taken))
            rows.append((town.name, *means, *shares, _win_rate(tally, "port", name)))
    return Part(
        "The ports",
        "What became of the armies that landed at each.",
        (
            *("Port", "Landings in a game", "Links marched", "Destroyed", "Took the capital"),
            "Win rate after a landing",
        ),
        rows,
    )


def factions(tally: Tally) -> Part:
    story, games = tally.story, tally.finished
    defeats = games - tally.count(Outcome.VICTORY)
    return Part(
        "The factions",
        "Bands are in an average game. The last two columns are shares of the defeats.",
        (
            *("Faction", "Bands risen", "Dispersed by the generals", "Left at the end"),
            *("The largest, in a defeat", "Overran the country"),
        ),
        [
            (
                faction.name,
                *(_ratio(story["faction", name, w], games) for w in ("risen", "dispersed", "left")),
                *(
                    _ratio(story["faction", name, w], defeats, ".0%")
                    for w in ("largest", "overran")
                ),
            )
            for name, faction in tally.trial.scenario.factions.items()
        ],
    )


def musters(tally: Tally) -> Part:
    spans = {f"The first {EARLY_TURNS} turns": "early", "The whole game": "all"}
    return Part(
        "The luck of the musters",
        "The win rate in the quarter of games with the worst throws, and with the best.",
        ("Musters of", "Worst quarter", "Best quarter"),
        [
            (title, f"{found.worst:.0%}", f"{found.best:.0%}")
            for title, span in spans.items()
            if (found := luck(tally.story, span)).games >= 10
        ],
    )


def assets(tally: Tally) -> Part:
    rows = []
    for name, asset in tally.trial.scenario.assets.items():
        drawn, played = (tally.story["card", name, what] for what in ("drawn", "played"))
        each = (_ratio(count, tally.finished) for count in (drawn, played))
        rows.append((asset.name, str(asset.copies), *each, _ratio(played, drawn, ".0%")))
    return Part(
        "The asset cards",
        "In an average game. To learn what a card is worth, compare with its copies set to 0.",
        ("Card", "Copies", "Drawn", "Played", "Played when drawn"),
        rows,
    )


def events(tally: Tally) -> Part:
    return Part(
        "The events",
        "A long game draws more events, so a win rate here is not an event's effect.",
        ("Event", "Drawn in a game", "Win rate when it came"),
        [
            (
                event.name,
                _ratio(tally.story["event", name, "drawn"], tally.finished, ".2f"),
                _win_rate(tally, "event", name),
            )
            for name, event in tally.trial.scenario.events.items()
        ],
    )


def leaders(tally: Tally) -> Part:
    rows = []
    for name, leader in tally.trial.scenario.leaders.items():
        rose, marches, taken = (
            tally.story["leader", name, w] for w in ("rises", "marches", "captured")
        )
        shares = (
            _ratio(rose, tally.finished, ".0%"),
            _ratio(marches, rose),
            _ratio(taken, rose, ".0%"),
        )
        rows.append((leader.name, *shares, _win_rate(tally, "leader", name)))
    headings = ("Leader", "Rose", "Links marched", "Captured", "Win rate when he rose")
    return Part(
        "The leaders", "Marches and captures are for each time that he rose.", headings, rows
    )


def plots(tally: Tally) -> Part:
    rows = []
    for name, faction in tally.trial.scenario.factions.items():
        foiled, hatched = (tally.story["plot", name, what] for what in ("foiled", "hatched"))
        if laid := foiled + hatched:
            rows.append((faction.name, _ratio(laid, tally.finished), _ratio(foiled, laid, ".0%")))
    return Part("The plots", "In an average game.", ("Faction", "Plots", "Foiled"), rows)


def dilemmas(tally: Tally) -> Part:
    rows = []
    for name, event in tally.trial.scenario.events.items():
        chosen = {key: tally.story["course", f"{name}.{key}", "chosen"] for key in event.choices}
        for key, course in event.choices.items():
            share = _ratio(chosen[key], sum(chosen.values()), ".0%")
            rows.append(
                (event.name, course.name, share, _win_rate(tally, "course", f"{name}.{key}"))
            )
    note = "The bot chooses by its position, so a win rate here is not a course's effect."
    return Part("The dilemmas", note, ("Dilemma", "Course", "Chosen", "Win rate after it"), rows, 2)


def aims(tally: Tally) -> Part:
    scenario, story, rows = tally.trial.scenario, tally.story, list[tuple[str, ...]]()
    for name, track in scenario.tracks.items():
        total = sum(
            int(key[2]) * games for key, games in story.items() if key[:2] == ("track", name)
        )
        rows.append((f"{track.name}, on average", _ratio(total, tally.finished)))
    for name, objective in scenario.objectives.items():
        rows.append(
            (objective.name, _ratio(story["objective", name, "reached"], tally.finished, ".1%"))
        )
    return Part("Tracks and objectives", "As the game ends.", ("", "Result"), rows)


_PARTS = (
    *(generals, factions, expeditions, ports, leaders, plots, dilemmas, aims),
    *(musters, assets, events),
)


def together(tallies: Sequence[Tally]) -> Iterator[tuple[Part, list[Group]]]:
    """Each part of one run or two, with the rows that are about one thing brought together."""
    for make in _PARTS:
        groups: dict[object, Group] = {}
        for side, tally in zip("AB", tallies, strict=False):
            part, seen = make(tally), Counter[tuple[str, ...]]()
            for row in part.rows:
                seen[names := row[: part.names]] += 1  # two things may have one name
                groups.setdefault((names, seen[names]), (names, {}))[1][side] = row[part.names :]
        if groups:
            yield part, list(groups.values())
