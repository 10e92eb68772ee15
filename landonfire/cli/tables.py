"""Print a batch's results as tables in the terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from ..lab.learning import learnt_words
from ..lab.scenario_diff import ChangedKey
from ..lab.tallies import Tally, quantile
from ..scenario.phrasing import counted, printable
from ..world.progress import Outcome
from .terminal import out, say

_MOST_CHANGES = 20
_WIN_RATE = "Win rate (95%)"


def win_rate(tally: Tally) -> str:
    low, high = tally.interval
    return "none" if tally.win_rate is None else f"{tally.win_rate:.1%} ({low:.1%} to {high:.1%})"


def _print(headings: Sequence[str], rows: Iterable[Sequence[str]], *, words: bool = False) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for place, heading in enumerate(headings):
        table.add_column(
            Text(heading),
            justify="right" if place and not words else "left",
            overflow="fold",
            no_wrap=heading == _WIN_RATE,
        )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    out.print(table, soft_wrap=False)


def print_endings(tally: Tally) -> None:
    say(f"{tally.label}, {counted(tally.finished, 'game')} by {tally.spec.bot}")
    if not tally.finished:
        return
    say(f"Win rate, with its 95% interval: {win_rate(tally)}", "bold")
    rows = []
    for outcome in (*tally.outcomes, None):
        turns = tally.lengths(outcome)
        span = f"{quantile(turns, 0.1)} to {quantile(turns, 0.9)}" if turns else ""
        mean = f"{tally.mean_turns(outcome):.1f}" if turns else ""
        share = f"{turns.total() / tally.finished:.1%}"
        rows.append((outcome or "all", f"{turns.total():,}", share, mean, span))
        for name, objective in tally.spec.scenario.objectives.items():
            if objective.outcome == outcome:
                games = tally.objectives[name]
                rows.append((f"  {name}", f"{games:,}", f"{games / tally.finished:.1%}", "", ""))
    _print(("Ending", "Games", "Share", "Mean last turn", "8 in 10 end on turns"), rows)
    if tally.spec.answers:
        say(printable(learnt_words(tally.spec)))


def _share(tally: Tally, outcome: str) -> str:
    return f"{tally.count(outcome) / tally.finished:.1%}" if tally.finished else ""


def print_differences(a: Tally, b: Tally, changes: Sequence[ChangedKey]) -> None:
    say(f"{a.full_label}\n{b.full_label}")
    if not changes:
        say("\nNothing differs: the two are the same in every key.\n")
        return
    _print(("What differs", "A", "B"), changes[:_MOST_CHANGES], words=True)
    if more := changes[_MOST_CHANGES:]:
        say(f"And {len(more):,} more, which --report and --json list.\n")


def print_side_by_side(a: Tally, b: Tally) -> None:
    played = (f"{counted(tally.finished, 'game')} by {tally.spec.bot}" for tally in (a, b))
    say(f"What that did, in {' and '.join(dict.fromkeys(played))}:")
    rows = [(_WIN_RATE, win_rate(a), win_rate(b))]
    rows += [
        (outcome, _share(a, outcome), _share(b, outcome))
        for outcome in max(a.outcomes, b.outcomes, key=len)[1:]
    ]
    rows.append(("Mean turns", f"{a.mean_turns() or 0:.1f}", f"{b.mean_turns() or 0:.1f}"))
    _print(("", "A", "B"), rows)


def print_sweep(tallies: Sequence[Tally]) -> None:
    rows = []
    for tally in tallies:
        worst = max(list(Outcome)[1:], key=tally.count)
        defeat = f"{worst} {_share(tally, worst)}" if tally.count(worst) else ""
        turns = f"{tally.mean_turns() or 0:.1f}"
        rows.append((*map(str, tally.settings.values()), win_rate(tally), turns, defeat))
    _print((*tallies[0].settings, _WIN_RATE, "Turns", "Commonest defeat"), rows)
