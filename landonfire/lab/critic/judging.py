"""Gather the findings from a file and its games, leaving out mere symptoms."""

from collections.abc import Iterable, Sequence

from ..tallies import Tally
from . import balance, unused_content
from .cheap_strategies import CheapStrategy
from .findings import Finding
from .lint_findings import lint_findings

_CAREFUL = ("doctrine", "planner")
_FORESEEN = ("idle-trigger", "idle-ending", "never-comes")  # a warning may already cover these
# The advice against one strategy of a group is an argument for another.
_ANSWERING = {"first-choice", "last-choice", "always-terror", "never-terror"}
_MEETING = {"on-the-beach", "at-the-gate"}


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda each: -each.weight))


def is_unplayable(tally: Tally, findings: Iterable[Finding]) -> bool:
    """Tell whether most games end at once, or never end."""
    at_once = any(each.kind == "over-at-once" and each.gravity == "grave" for each in findings)
    return at_once or tally.unfinished > tally.finished


def from_games(tally: Tally, known: Sequence[Finding]) -> list[Finding]:
    """Return what the games show, without repeating the `known` findings from the file."""
    found = [*balance.unfinished(tally), *balance.over_at_once(tally)]
    if is_unplayable(tally, found):
        return found  # nothing has had time to happen, so nothing else can be blamed
    found += (lopsided := list(balance.lopsided(tally)))
    checks = [balance.foregone_battles, balance.dice_decide, *unused_content.CHECKS]
    if not lopsided:
        checks.append(unused_content.endings)
    told = {key for each in known for key in (each.key, *each.also)}
    for finding in (each for check in checks for each in check(tally)):
        if not (finding.kind in _FORESEEN and _all_told(finding, told)):
            found.append(finding)
    return found


def _all_told(finding: Finding, told: set[str]) -> bool:
    return all(
        any(f"{each}.".startswith(f"{key}.") for each in told)
        for key in (finding.key, *finding.also)
    )


def with_cheap_strategies(
    findings: Iterable[Finding], runners: Iterable[CheapStrategy], bot: str
) -> tuple[Finding, ...]:
    """Add the strategies that are proven, and leave out whatever would pull the other way."""
    proven = {each.bot: each for each in runners if each.proven}
    for rivals in (_ANSWERING, _MEETING):
        ranked = sorted(proven.keys() & rivals, key=lambda n: (-proven[n].difference.size, n))
        for name in ranked[1:]:
            del proven[name]
    blamed = {each.key for each in proven.values()}

    def is_overruled(finding: Finding) -> bool:
        if finding.kind == "one-answer":
            return bool(proven.keys() & _ANSWERING)
        if finding.kind == "unwinnable":
            return bool(proven)  # It is only this bot that cannot win.
        return finding.kind == "dud-card" and not blamed.isdisjoint((finding.key, *finding.also))

    kept = (each for each in findings if not is_overruled(each))
    return in_order([*kept, *(each.finding(bot) for each in proven.values())])


def findings_of(tally: Tally) -> tuple[Finding, ...]:
    """Return the findings for a run with statistics. A careless bot's games are ignored."""
    known = list(lint_findings(tally.spec.scenario))
    return in_order([*known, *(from_games(tally, known) if tally.spec.bot in _CAREFUL else ())])
