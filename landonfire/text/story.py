"""Plots, leaders, tracks and dilemmas in a player's words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..rules.queries import CallEvent, Order, Shift, View, marks
from ..scenario import Scenario
from ..scenario.effects import Effect
from ..world import reports as r
from ..world.kinds import PieceKind


class Mark(NamedTuple):
    """A value of a track at which a trigger or an objective begins to hold."""

    value: int
    name: str
    words: str
    rising: bool  # it holds from this value up, or else from it down
    outcome: str  # of the game, if it is an objective's
    fatal: bool  # it loses the game, whatever else holds

    def holds(self, value: int) -> bool:
        return value >= self.value if self.rising else value <= self.value

    def __str__(self) -> str:
        return f"{self.name}. {self.words}" if self.name else self.words


def marks_of(scenario: Scenario, track: str) -> list[Mark]:
    # In the order in which `marks` finds them, and then sorted as it sorts them.
    ways = [
        (each, outcome, outcome == "defeat" and len(conditions) == 1)
        for conditions, outcome in (
            *((trigger.if_, "") for trigger in scenario.triggers.values()),
            *((objective.if_, objective.outcome) for objective in scenario.objectives.values()),
        )
        for each in conditions
        if each.count and each.track == track
    ]
    ways.sort(key=lambda way: (way[0].at_most if way[0].at_least is None else way[0].at_least) or 0)
    return [
        Mark(*mark, condition.at_least is not None, outcome, fatal)
        for mark, (condition, outcome, fatal) in zip(marks(scenario, track), ways, strict=True)
    ]


def _shifts(scenario: Scenario, effects: Iterable[Effect], seen: Sequence[str] = ()) -> list[Shift]:
    found = []
    for effect in effects:
        if isinstance(effect, Shift):
            found.append(effect)
        elif isinstance(effect, CallEvent) and effect.event not in seen:
            called = scenario.events[effect.event].effects
            found += _shifts(scenario, called, (*seen, effect.event))
    return found


def _effects(view: View, order: Order) -> Sequence[Effect]:
    scenario = view.scenario
    if order.option:
        about = view.question.about if view.question else ""
        return scenario.scripts.get(f"choice:{about}.{order.option}", ())
    means = None
    if order.verb in ("play", "ability"):
        means = scenario.assets.get(order.card) or scenario.generals[order.general].ability
    return (means.effect, *means.do) if means else ()


class Move(NamedTuple):
    """What an order does to a track."""

    track: str
    before: int
    after: int
    reached: list[Mark]
    left: list[Mark]


def moves(view: View, order: Order) -> list[Move]:
    """Of a card, an ability or a course."""
    scenario, values = view.scenario, dict(view.tracks)
    for shift in _shifts(scenario, _effects(view, order)):
        spec = scenario.tracks[shift.track]
        values[shift.track] = max(spec.least, min(spec.most, values[shift.track] + shift.by))
    found = []
    for track, before in view.tracks.items():
        if (after := values[track]) != before:
            passed = [m for m in marks_of(scenario, track) if m.holds(before) != m.holds(after)]
            reached = [mark for mark in passed if mark.holds(after)]
            left = [mark for mark in passed if mark.holds(before)]
            found.append(Move(track, before, after, reached, left))
    return found


def crossings(view: View, order: Order) -> list[str]:
    """A warning for each mark that an order would bring into force."""
    return [
        f"{view.scenario.tracks[move.track].name} goes to {move.after}: {mark}"
        for move in moves(view, order)
        for mark in move.reached
    ]


def alarm(view: View, order: Order) -> str:
    """The same warning in a few words, for the face of a card."""
    reached = [(move, mark) for move in moves(view, order) for mark in move.reached]
    if is_fatal(view, order):
        return "This loses the game"
    if not reached:
        return ""
    move, mark = reached[-1]
    return f"{view.scenario.tracks[move.track].name} reaches {mark.value}"


def is_fatal(view: View, order: Order) -> bool:
    return any(mark.fatal for move in moves(view, order) for mark in move.reached)


def source(scenario: Scenario, cause: str) -> str:
    """The name of the trigger or the trait behind a report, which nothing else announces."""
    kind, _, name = cause.partition(":")
    spec = scenario.triggers.get(name) if kind == "trigger" else scenario.traits.get(name)
    return (spec.name or "") if spec and kind in ("trigger", "trait") else ""


def piece_news(scenario: Scenario, report: r.PieceSet | r.PieceRemoved) -> str:
    piece = report.piece
    news = PieceKind.kinds[piece.kind].news(scenario, piece, report.cause)
    if piece.kind == "track":
        before = piece.value - piece.by
        for mark in marks_of(scenario, piece.id):
            if mark.name and not mark.outcome and mark.holds(piece.value) != mark.holds(before):
                news += f" {mark.name}." if mark.holds(piece.value) else f" Ended: {mark.name}."
    return news


def choice_news(scenario: Scenario, report: r.Chose) -> str:
    event = scenario.events.get(report.about)
    course = event.choices.get(report.option) if event else None
    return f"You choose: {course.name if course else report.option.replace('-', ' ')}."
