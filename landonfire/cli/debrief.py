"""The `debrief` command."""

import json
from contextlib import closing
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated

import typer

from .. import saves
from ..lab.workers import LocalWorkers, all_cores
from ..scenario.phrasing import counted, printable
from . import options as o
from .batch_runner import progress_bar
from .terminal import BadInput, out, say

if TYPE_CHECKING:
    from ..lab.debrief import Debrief, Estimate, Lesson

_WIDEST = 100


def debrief(
    save: Annotated[Path, typer.Argument(help="A saved game, finished or not.")],
    workers: o.WorkerCount = None,
    as_json: o.AsJson = False,
) -> None:
    """Say how a game was won or lost: its luck, its judgement, and its worst mistakes."""
    from ..lab.debrief import CannotDebrief, debriefs, runner_on

    game = saves.load(save)
    with (
        closing(LocalWorkers(workers or all_cores())) as pool,
        progress_bar("Playing it over", counts=False) as bar,
    ):
        task = bar.add_task("", total=1)
        try:
            for found in debriefs(game, runner_on(pool)):
                bar.update(task, completed=found.done)
        except CannotDebrief as error:
            raise BadInput(f"{save}: cannot be debriefed: {error}") from None
    if as_json:
        about = {"scenario": game.scenario.title, "outcome": game.outcome, "bot": "doctrine"}
        print(json.dumps(about | _plain(found)))
    else:
        ended = f"{game.outcome} in" if game.outcome else "unfinished, at"
        say(f"{game.scenario.title}: {ended} turn {game.turn}.", "bold")
        _print(found)


def _figures(name: str, estimate: "Estimate | None") -> dict[str, float | None]:
    if estimate is None:
        return {name: None, f"{name}_doubt": None}
    return {name: round(float(estimate.value), 3), f"{name}_doubt": round(estimate.doubt, 3)}


def _plain(found: "Debrief") -> dict[str, object]:
    def lesson(each: "Lesson", name: str, worth: "Estimate") -> dict[str, object]:
        return {
            "turn": each.turn,
            **_figures(name, worth),
            "sentence": each.sentence,
            "orders": [*map(str, each.decision.orders)],
            "bots_orders": [*map(str, each.bots.orders)],
        }

    turns = [
        {"turn": each.turn}
        | _figures("chance", each.chance)
        | _figures("judgement", each.judgement)
        | _figures("luck", each.luck)
        for each in found.turns
    ]
    return {
        "turns": turns,
        "mistakes": [lesson(each, "cost", -each.gain) for each in found.mistakes],
        "turning_point": (turning := found.turning_point) and lesson(turning, "gain", turning.gain),
        "loosest": found.loosest and lesson(found.loosest, "gain", found.loosest.gain),
        "best": lesson(found.best, "gain", found.best.gain) if found.best else None,
        "summary": f"{found.summary} {found.habits}".strip(),
        "forks": found.forks,
    }


def _print(found: "Debrief") -> None:
    from ..lab.debrief import CAVEAT

    def paragraph(text: str, style: str | None = None) -> None:
        say(fill(printable(text), min(out.width, _WIDEST)), style)

    def change(each: "Estimate | None") -> str:
        return f"{round(100 * each.value):+4d} ±{100 * each.doubt:<3.0f}" if each else ""

    say("\nTurn   Chance to win   Your decisions   Luck")
    for turn, chance, judgement, luck, _ in found.turns:
        odds = f"{chance.value:4.0%} ±{100 * chance.doubt:.0f}"
        say(f"{turn:4}   {odds:<13}   {change(judgement):<14}   {change(luck)}".rstrip())
    say()
    paragraph(f"{found.summary} {found.habits}")
    for lesson in found.lessons:
        say()
        paragraph(lesson.heading, "bold red" if lesson in found.mistakes else "bold")
        paragraph(lesson.sentence)
    say()
    paragraph(f"{CAVEAT} It played {counted(found.forks, 'fork')}.", "dim")
